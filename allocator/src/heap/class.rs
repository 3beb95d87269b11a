//! Size classes.
//!
//! Up to 128 bytes they are 16 apart, and then there are four to each doubling. Above a sixteenth
//! of a page, what counts is how many fit, so there is one class for each of 15 down to 3 slots a
//! page. Above a third of a page, the gaps between those are too wide, so some classes have slabs
//! of several pages. Every power of two up to two pages is a class.

use crate::bits::{divide, last, left, rarely, right};

/// Every allocation is aligned to this many bytes, and is a multiple of it.
pub(crate) const GRAIN: u32 = 16;
/// The last of the classes that go by size. They reach 16 KiB, a sixteenth of the largest page.
const BY_SIZE: u32 = 36;
/// The last of the classes that go by how many fit in a page.
const BY_COUNT: u32 = BY_SIZE + 13;
/// The pages and slots of each larger class, by rising size.
const SHAPES: [(u32, u32); 9] = [
    (2, 5),
    (1, 2),
    (2, 3),
    (3, 4),
    (1, 1),
    (4, 3),
    (3, 2),
    (2, 1),
    (5, 2),
];
/// `SHAPES` as two numbers with an octal digit for each class, since a device has no cheap tables.
/// The lowest digit stands for all the smaller classes.
const DIGITS: (u32, u32) = {
    let (mut pages, mut slots, mut index) = (1, 0, 0);
    while index < SHAPES.len() {
        pages |= SHAPES[index].0 << (3 * index + 3);
        slots |= SHAPES[index].1 << (3 * index + 3);
        index += 1;
    }
    (pages, slots)
};
/// The highest class number.
pub(crate) const CLASSES: u32 = BY_COUNT + SHAPES.len() as u32;

/// The slots that requests of some range of sizes get: `number << 16 | grains`. A class with one
/// slot to a slab is served as a run of pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SizeClass(pub u32);

impl SizeClass {
    /// Stands for a request that only whole pages can serve.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    fn new(number: u32, grains: u32) -> Self {
        Self((number << 16) + grains)
    }

    /// The class whose slot is one whole page.
    #[inline(always)]
    pub fn page(page_shift: u32) -> Self {
        Self::new(BY_COUNT + 5, (1 << page_shift) / GRAIN)
    }

    /// The class for `size` bytes.
    #[inline(always)]
    pub fn of(size: u64, page_shift: u32) -> Self {
        let (page, last_byte) = (1u32 << page_shift, size.saturating_sub(1));
        if (last_byte | u64::from(GRAIN - 1)) < u64::from(page / 16) {
            let step = last(last_byte as u32 | (4 * GRAIN)) - 2;
            let steps = right(last_byte as u32, step) + 1;
            return Self::new(4 * (step - 4) + steps, left(steps, step - 4));
        }
        rarely();
        if last_byte >= u64::from(5 * (page / 2)) {
            return Self::NONE;
        }
        let (page, grains) = (page / GRAIN, last_byte as u32 / GRAIN + 1);
        let (mut pages, mut slots) = (1, divide(page, grains));
        let mut number = BY_SIZE + 16 - slots.max(3);
        if slots < 3 {
            loop {
                number += 1;
                (pages, slots) = (digit(DIGITS.0, number), digit(DIGITS.1, number));
                if slots * grains <= pages * page {
                    break;
                }
            }
        }
        Self::new(number, divide(pages * page, slots))
    }

    /// The class for `size` bytes at a multiple of `alignment`, a power of two. Slabs start at a
    /// multiple of the page size, so it is enough that the slots' size is a multiple too.
    #[inline(always)]
    pub fn aligned(mut size: u64, alignment: u64, page_shift: u32) -> Self {
        if alignment > GRAIN.into() {
            let last_byte = size.saturating_sub(1) | (alignment - 1);
            if last_byte >= (1 << page_shift) / 2 {
                return if last_byte >> page_shift == 0 {
                    Self::page(page_shift)
                } else {
                    Self::NONE
                };
            }
            size = if last_byte >= (1 << page_shift) / 16 {
                left(2, last(last_byte as u32)).into()
            } else {
                last_byte + 1
            };
        }
        Self::of(size, page_shift)
    }

    /// From 1 to `CLASSES`, or 0 for `NONE`.
    #[inline(always)]
    pub fn number(self) -> u32 {
        self.0 >> 16
    }

    /// A slot's size in bytes.
    #[inline(always)]
    pub fn size(self) -> u32 {
        (self.0 & 0xFFFF) * GRAIN
    }

    /// How many pages a slab has.
    #[inline(always)]
    pub fn pages(self) -> u32 {
        digit(DIGITS.0, self.number().max(BY_COUNT))
    }

    /// How many slots a slab has. The class must not be `NONE`.
    #[inline(always)]
    pub fn slots(self, page_shift: u32) -> u32 {
        divide(left(self.pages(), page_shift), self.size())
    }

    /// How many of its slots hold one of `other`.
    #[inline(always)]
    pub fn slots_for(self, other: Self) -> u32 {
        divide(other.size() - 1, self.size()) + 1
    }

    /// Whether it is one of the usual classes, with many slots in a slab of one page.
    #[inline(always)]
    pub fn is_small(self) -> bool {
        (1..=BY_COUNT).contains(&self.number())
    }

    /// Whether requests get slots, and not whole pages.
    #[inline(always)]
    pub fn has_slabs(self) -> bool {
        self != Self::NONE && digit(DIGITS.1, self.number().max(BY_COUNT)) != 1
    }
}

#[inline(always)]
fn digit(digits: u32, number: u32) -> u32 {
    right(digits, 3 * (number - BY_COUNT)) % 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_has_a_class_that_holds_it_and_a_number_names_one_size() {
        for page_shift in 6..=18 {
            let (mut sizes, largest) = ([0; CLASSES as usize], 5 << (page_shift - 1));
            for size in 0..=largest {
                let class = SizeClass::of(size.into(), page_shift);
                assert!(class.size() >= size.max(1));
                assert_eq!(SizeClass::of(class.size().into(), page_shift), class);
                if size.is_power_of_two() && size >= GRAIN {
                    assert_eq!(class.size(), size);
                }
                assert_eq!(class.has_slabs(), class.slots(page_shift) > 1);
                let known = &mut sizes[class.number() as usize - 1];
                assert!(*known == 0 || *known == class.size());
                *known = class.size();
            }
            let of = |size: u32| SizeClass::of(size.into(), page_shift);
            assert_eq!(of(largest + 1), SizeClass::NONE);
            assert_eq!(of(1 << page_shift), SizeClass::page(page_shift));
        }
    }

    #[test]
    fn an_aligned_class_is_a_multiple_of_its_alignment() {
        for page_shift in [12, 15, 18] {
            for alignment in (0..page_shift).map(|shift| 1 << shift) {
                for size in (0..=1 << (page_shift - 1)).step_by(8) {
                    let slot = u64::from(SizeClass::aligned(size, alignment, page_shift).size());
                    assert!(slot >= size.max(1) && slot.is_multiple_of(alignment));
                }
            }
        }
    }

    #[test]
    fn a_full_slab_is_three_quarters_used_for_any_size_from_48_bytes() {
        for page_shift in [15, 18] {
            for size in 48..=5 << (page_shift - 1) {
                let class = SizeClass::of(size, page_shift);
                let used = u64::from(class.slots(page_shift)) * size;
                assert!(
                    4 * used >= u64::from(3 * (class.pages() << page_shift)),
                    "{size}"
                );
            }
        }
    }
}
