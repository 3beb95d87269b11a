//! The simulator, through its public interface.

mod compiled;
mod rig;
