//! A thread's list, given up for the host to pack.

use core::ptr;

/// A list that a thread has given up: a pointer and a 64-bit length. All zeros is an empty row.
/// `aleator_host::Rows` is an array of these, which it packs into offsets and values, and frees.
///
/// With the feature `alloc`, a row is made from a `Vec` in the [`Global`](crate::Global) allocator, or
/// collected from an iterator. With `allocator-api2`, it is also made from a `Vec` in an explicit heap.
/// Dropping a row does not free it.
///
/// ```
/// use aleator::Row;
/// use std::collections::TryReserveError;
///
/// let row: Row<u32> = (2..12).filter(|d| 12 % d == 0).collect();
/// assert_eq!((row.len(), row.has_failed()), (4, false));
///
/// let huge = || -> Result<Vec<u32>, TryReserveError> {
///     let mut list = Vec::new();
///     list.try_reserve(usize::MAX)?;
///     Ok(list)
/// };
/// assert!(Row::from(huge()).has_failed());
/// ```
#[derive(Debug)]
#[repr(C, align(16))]
pub struct Row<T> {
    data: *mut T,
    /// Negative if the row has failed.
    length: i64,
}

impl<T> Default for Row<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T> Row<T> {
    /// The row with no items.
    pub const EMPTY: Self = Self {
        data: ptr::null_mut(),
        length: 0,
    };

    /// Stands for a list that could not grow. Packing it is an error.
    pub const FAILED: Self = Self {
        data: ptr::null_mut(),
        length: -1,
    };

    /// The first `length` items of an allocation.
    ///
    /// # Safety
    ///
    /// `data` is null and `length` 0, or it is the start of a live allocation that has that many
    /// items. The caller gives it up.
    #[inline(always)]
    pub unsafe fn from_raw_parts(data: *mut T, length: usize) -> Self {
        Self {
            data,
            length: length as i64,
        }
    }

    /// Its items, or null.
    #[inline(always)]
    pub fn as_ptr(&self) -> *mut T {
        self.data
    }

    /// How many items it has. One that has failed has none.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length.max(0) as usize
    }

    /// Whether it has no items.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.length <= 0
    }

    /// Whether its list could not grow.
    #[inline(always)]
    pub fn has_failed(&self) -> bool {
        self.length < 0
    }
}

/// An error gives [`Row::FAILED`].
impl<T, V: Into<Row<T>>, E> From<Result<V, E>> for Row<T> {
    #[inline(always)]
    fn from(list: Result<V, E>) -> Self {
        list.map_or(Self::FAILED, V::into)
    }
}

/// The bytes to give a list that is full, and `needs` so many. C++'s `aleator::Vector` and a collected [`Row`] grow
/// by this. A lane that grows alone holds up its warp, so the first steps are large.
///
/// ```
/// assert_eq!([4, 68, 260, 1028, 1 << 20].map(aleator::room_to_grow), [64, 256, 1024, 2048, 3 << 19]);
/// ```
#[inline(always)]
pub fn room_to_grow(needs: usize) -> usize {
    let least = needs.saturating_add(needs / 2).max(64);
    let bits = (least - 1).ilog2() + 1;
    match least {
        ..=1024 => 1 << bits.next_multiple_of(2),
        1025..0x10_0000 => 1 << bits,
        _ => least,
    }
}

#[cfg(feature = "alloc")]
mod lists {
    extern crate alloc;

    use core::mem::ManuallyDrop;

    use super::{Row, room_to_grow};

    macro_rules! from_vec {
        ([$($generics:tt)*] $vec:ty) => {
            impl<T: Copy, $($generics)*> From<$vec> for Row<T> {
                #[inline(always)]
                fn from(list: $vec) -> Self {
                    const { assert!(size_of::<T>() != 0, "a row's items must have a size") };
                    let mut list = ManuallyDrop::new(list);
                    match list.capacity() {
                        0 => Self::EMPTY,
                        // SAFETY: the allocation is the vector's, which is forgotten.
                        _ => unsafe { Self::from_raw_parts(list.as_mut_ptr(), list.len()) },
                    }
                }
            }
        };
    }

    from_vec!([] alloc::vec::Vec<T>);
    #[cfg(feature = "allocator-api2")]
    from_vec!([M: crate::Machine] allocator_api2::vec::Vec<T, crate::Heap<M>>);

    /// Collects in the global allocator. If that has no room, it gives [`Row::FAILED`] and does not panic.
    impl<T: Copy> FromIterator<T> for Row<T> {
        #[inline(always)]
        fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
            let (mut items, mut list) = (items.into_iter(), alloc::vec::Vec::<T>::new());
            let promised = items.size_hint().0;
            let filled = items.try_for_each(|item| {
                if list.len() == list.capacity() {
                    let wanted = (room_to_grow(size_of_val(&list[..]) + size_of::<T>())
                        / size_of::<T>())
                    .max(promised);
                    list.try_reserve_exact(wanted - list.len())?;
                }
                // SAFETY: there is room now. Unlike `push`, this has no second way to grow.
                unsafe {
                    list.as_mut_ptr().add(list.len()).write(item);
                    list.set_len(list.len() + 1);
                }
                Ok::<(), alloc::collections::TryReserveError>(())
            });
            filled.map(|()| list).into()
        }
    }
}
