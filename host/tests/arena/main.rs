//! Heaps and pools, through the public interface. `aleator selftest managed_heaps managed_pools` mixes
//! these calls at random.
//!
//! The tests run on the simulator. This runs them on the CUDA driver, real or the stand-in, together
//! with those that need one:
//!
//! ```sh
//! ALEATOR_TEST_DEVICE=gpu cargo test --test arena -- --include-ignored --skip on_the_simulator
//! ```
#![cfg(feature = "sim")]

mod access;
mod checked;
mod device;
mod driver;
#[cfg(target_os = "linux")]
mod export;
mod format;
mod growth;
mod ownership;
mod reports;
mod rig;
mod rows;
mod snapshots;
mod stand_in;
