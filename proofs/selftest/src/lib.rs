//! The allocator's guarantees, as scenarios that run unchanged on a GPU and on the simulator.
//! `aleator selftest` runs them.
//!
//! ```
//! use aleator_host::{Device, SimulatorConfig};
//! use aleator_selftest::{GUARANTEES, Lab};
//!
//! let lab = Lab::new(Device::simulator(SimulatorConfig::default())?, 1)?;
//! let (_, scenario) = GUARANTEES.iter().find(|(name, _)| *name == "two_heaps").unwrap();
//! let finding = lab.run(*scenario);
//! assert!(finding.passed, "{}", finding.detail);
//! # anyhow::Ok(())
//! ```

mod capacity;
mod costs;
mod lab;
mod management;
mod misuse;
mod pools;
mod shadow;
mod sizes;
pub mod soak;

use anyhow::Result;

pub use lab::{Finding, Lab};

/// The simulator's step limit that the scenarios need. No warp of a fill finishes until the heap is
/// full, and split warps take up to 700 million steps for that.
pub const STEP_LIMIT: u64 = 4_000_000_000;

/// What [`Lab::run`] runs. It fails with an error or by missing a target, and otherwise says what it saw.
pub type Scenario = fn(&mut Lab) -> Result<String>;

/// Declares the correctness scenarios, and a test for each under each schedule.
macro_rules! guarantees {
    ($($module:ident::$name:ident,)*) => {
        /// The scenarios that check correctness, by name.
        pub const GUARANTEES: &[(&str, Scenario)] = &[$((stringify!($name), $module::$name)),*];

        #[cfg(test)]
        mod holds {
            $(mod $name {
                use aleator_frontend::device::ScheduleName;
                use crate::{lab::expect_pass, $module::$name};

                #[test]
                fn under_the_converged_schedule() {
                    expect_pass(ScheduleName::Converged, $name);
                }

                #[test]
                fn under_the_random_schedule() {
                    expect_pass(ScheduleName::Random, $name);
                }
            })*
        }
    };
}

guarantees! {
    sizes::class_boundaries,
    sizes::alignments,
    sizes::huge_heap,
    sizes::two_heaps,
    sizes::standalone_module,
    shadow::random_calls,
    misuse::invalid_frees,
    misuse::impossible_requests,
    capacity::half_full,
    capacity::fill_powers_of_two,
    capacity::fill_awkward_sizes,
    capacity::fill_any_size,
    capacity::survivors,
    capacity::gaps_among_survivors,
    capacity::growth_in_place,
    capacity::no_shredding,
    capacity::churn,
    pools::pool_searches,
    pools::pool_runs,
    pools::pool_misuse,
    management::managed_heaps,
    management::managed_pools,
}

/// The scenarios that check costs against their targets. They need the simulator, with converged warps.
pub const COSTS: &[(&str, Scenario)] = &[
    ("pool_costs", costs::pool),
    ("heap_costs", costs::heap),
    ("failure_costs", costs::failure),
    ("reclaim_costs", costs::reclaim),
];
