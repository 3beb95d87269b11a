//! Other interfaces to a heap or pool: Rust's allocator traits, rows and paged output, and kernel arguments.

#[cfg(any(feature = "cudarc", feature = "cust"))]
mod arguments;
#[cfg(any(target_arch = "nvptx64", feature = "allocator-api2"))]
mod contents;
#[cfg(feature = "allocator-api2")]
mod explicit;
mod global;
mod pages;
mod row;

pub use global::Global;
pub use pages::{OutOfPages, PageList, PageSource, PageWriter};
pub use row::{Row, room_to_grow};
