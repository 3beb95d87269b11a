//! The simulator, through its public interface.

mod compiled;
mod counters;
mod faults;
mod floats;
mod host;
mod integers;
mod maths;
mod nonsense;
mod rig;
mod schedules;
mod warps;
