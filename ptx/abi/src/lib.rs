//! The structures and constants that Aleator's own kernels share with the hosts that launch them.
//! Both sides compile this crate, so the two cannot disagree. Each module serves one kernel crate.

#![no_std]

pub mod checked;
pub mod graph;
pub mod rows;
pub mod selftest;
pub mod tenants;
