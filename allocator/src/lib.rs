//! `malloc` and `free` for GPU kernels, with no queue, counter or lock.
//!
//! The lanes of a warp that want the same thing form a group. The group reads a bitmap at a random
//! place, claims what it needs with one atomic, and deals the result out by rank. A tree of summary
//! bitmaps says where a search is worth making, and proves when none is. [`Pool`] hands out pages
//! of one size this way, and [`Heap`] serves any size.
//!
//! A kernel takes a [`Heap`] or a [`Pool`] as an argument, or installs [`Global`] and uses `Vec` and
//! `Box`. With the feature `allocator-api2`, a heap is also a collection's explicit allocator. For output
//! of unknown size, a thread gives its list up as a [`Row`], or a [`PageWriter`] appends a warp's items to a list of pages.
//!
//! The algorithm is written once, over the [`Machine`] trait: inline PTX on a device ([`Gpu`]), and
//! `core`'s atomics on CPU threads ([`Cpu`]).
//!
//! The modules are layers, each using only those before it: `machine`, `bits`, `layout`, `dice`,
//! `group`, `control`, `summary`, `fit`, `pool` and `heap`, and last [`inspect`] and `adapters`.

#![no_std]
#![cfg_attr(target_arch = "nvptx64", feature(asm_experimental_arch))]

#[cfg(test)]
extern crate std;

mod adapters;
mod bits;
mod control;
mod dice;
mod fit;
mod group;
mod heap;
pub mod inspect;
mod layout;
mod machine;
mod panic;
mod pool;
mod summary;

pub use adapters::{Global, OutOfPages, PageList, PageSource, PageWriter, Row, room_to_grow};
/// The version of `allocator-api2` whose `Allocator` a [`Heap`] is. It is the one that `hashbrown` uses.
#[cfg(feature = "allocator-api2")]
pub use allocator_api2;
pub use control::InvalidFree;
pub use heap::{Heap, HeapLayout, HeapRef};
pub use layout::LayoutError;
pub use machine::{Cpu, Gpu, LaneMask, Machine};
pub use panic::report_panic;
pub use pool::{Pool, PoolLayout, Search};
