//! The kernels of `aleator selftest`. Every pointer argument names an array of `count` elements.

#![no_std]
#![feature(abi_ptx)]
#![expect(
    clippy::missing_safety_doc,
    reason = "the crate's doc states the one rule"
)]

mod handles;
mod linked;
mod pattern;
#[path = "../../../../cli/src/selftest/script.rs"]
mod script;
