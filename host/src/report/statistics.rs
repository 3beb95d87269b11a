//! Counting what is live and what is free.

use std::collections::BTreeMap;

use aleator::inspect::Row;

use super::{Failure, Outline, Record, RefusedFree};
use crate::DevicePtr;

/// The state of a heap or pool between launches.
///
/// ```
/// use aleator_host::{Device, Heap, Shortage};
///
/// let heap = Heap::new(&Device::simulator(Default::default())?, 1 << 20)?;
/// heap.allocate(100)?;
/// assert!(heap.allocate(1 << 30).is_err());
///
/// let statistics = heap.statistics()?;
/// assert_eq!((statistics.classes[0].size, statistics.live_bytes), (112, 112));
/// let failure = statistics.failure.ok_or("none failed")?;
/// assert_eq!(failure.shortage, Shortage::TooLarge);
/// assert_eq!(failure.thread.map(|thread| thread.block), Some([0, 0, 0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The bytes of the pages that it has now, which leaves out the metadata.
    pub capacity_bytes: u64,
    /// The capacity that it can grow to.
    pub maximum_bytes: u64,
    /// The device memory that its metadata takes.
    pub metadata_bytes: u64,
    /// Allocations not yet freed.
    pub live_allocations: u64,
    /// Their usable bytes.
    pub live_bytes: u64,
    /// The bytes that could still be handed out: in empty pages, and in the free slots of slabs.
    pub free_bytes: u64,
    /// The largest allocation that would succeed, or 0.
    pub largest_allocation: u64,
    /// Each usable size of which something is live, from the smallest.
    pub classes: Vec<SizeClass>,
    /// Allocations that have returned null.
    pub failed_allocations: u64,
    /// The first of those, and its cause.
    pub failure: Option<Failure>,
    /// Frees that have been refused.
    pub invalid_frees: u64,
    /// The first of those, for each reason that has occurred.
    pub refused_frees: Vec<RefusedFree>,
}

impl Statistics {
    /// The share of the free bytes that lie outside the largest free piece, from 0 to 1.
    pub fn fragmentation(&self) -> f64 {
        self.free_bytes.saturating_sub(self.largest_allocation) as f64
            / self.free_bytes.max(1) as f64
    }
}

/// The live allocations of one usable size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SizeClass {
    /// The usable size of each.
    pub size: u64,
    /// How many there are.
    pub live_allocations: u64,
    /// Their usable bytes.
    pub live_bytes: u64,
    /// The free slots in slabs of this size, which other sizes get only when nothing else is left. Whole pages have none.
    pub free_slots: u64,
}

/// A live allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Allocation {
    /// Where it starts.
    pub address: DevicePtr,
    /// Its usable size in bytes. In a checked heap's [`Leaks`](crate::Leaks), it is the size asked for.
    pub size: u64,
}

impl Allocation {
    pub(crate) fn new(address: u64, size: u64) -> Self {
        Self {
            address: DevicePtr(address),
            size,
        }
    }
}

/// Makes statistics of rows, which come in address order.
pub(crate) struct Tally<'a> {
    outline: &'a Outline,
    classes: BTreeMap<u64, SizeClass>,
    /// The first page that no row has touched yet.
    next_page: u32,
    /// Empty pages so far, and the most of them side by side.
    empty: u64,
    longest: u32,
    /// Where the last row ends, and its slab if it has one.
    end: u64,
    slab_end: u64,
    /// The free bytes in slabs, by the size of their slots, and the most side by side.
    in_slabs: BTreeMap<u64, u64>,
    widest_gap: u64,
}

impl<'a> Tally<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        Self {
            outline,
            classes: BTreeMap::new(),
            next_page: 0,
            empty: 0,
            longest: 0,
            end: 0,
            slab_end: 0,
            in_slabs: BTreeMap::new(),
            widest_gap: 0,
        }
    }

    /// Counts the pages up to `end` as empty, as far as they have memory.
    fn skip_to(&mut self, end: u32) {
        let passed = self.next_page..end.max(self.next_page);
        for range in self.outline.present.overlapping(&passed) {
            let pages = range.end.min(passed.end) - range.start.max(passed.start);
            self.empty += u64::from(pages);
            self.longest = self.longest.max(pages);
        }
    }

    pub fn add(&mut self, row: Row) {
        let (pages, slab) = (
            self.outline.geometry.pages(row),
            self.outline.geometry.slab(row),
        );
        if pages.start >= self.next_page {
            self.skip_to(pages.start);
            self.widest_gap = self.widest_gap.max(self.slab_end - self.end);
            let whole = slab.unwrap_or(row.offset..row.end());
            (self.end, self.slab_end) = (whole.start, whole.end);
            *self.in_slabs.entry(row.slot).or_default() += whole.end - whole.start;
        }
        self.widest_gap = self.widest_gap.max(row.offset - self.end);
        (self.next_page, self.end) = (pages.end, row.end());
        *self.in_slabs.entry(row.slot).or_default() -= row.count * row.size;
        let class = self.classes.entry(row.size).or_default();
        class.size = row.size;
        class.live_allocations += row.count;
        class.live_bytes += row.count * row.size;
    }

    pub fn finish(mut self) -> Statistics {
        self.skip_to(u32::MAX);
        let (geometry, record) = (self.outline.geometry, self.outline.record);
        let with_slots = |class: SizeClass| SizeClass {
            free_slots: self
                .in_slabs
                .get(&class.size)
                .map_or(0, |bytes| bytes / class.size),
            ..class
        };
        let classes: Vec<_> = self.classes.into_values().map(with_slots).collect();
        let sum = |of: fn(&SizeClass) -> u64| classes.iter().map(of).sum::<u64>();
        // A gap serves the largest class that fits in it.
        let gap = self.widest_gap.max(self.slab_end - self.end);
        let sizes = std::iter::successors(Some(0), |&size| geometry.rounded(size + 1));
        let largest_slot = sizes.take_while(|&size| size <= gap).last().unwrap_or(0);
        let mut statistics = Statistics {
            capacity_bytes: geometry.capacity(&self.outline.present),
            maximum_bytes: geometry.maximum(),
            metadata_bytes: self.outline.metadata_bytes,
            live_allocations: sum(|class| class.live_allocations),
            live_bytes: sum(|class| class.live_bytes),
            free_bytes: self.empty * geometry.page_size() + self.in_slabs.values().sum::<u64>(),
            largest_allocation: largest_slot.max(geometry.bytes(self.longest)),
            classes,
            failed_allocations: record.failures,
            failure: None,
            invalid_frees: record.refusals,
            refused_frees: record.refused(),
        };
        statistics.failure = (record.failures_since(&Record::default())).map(|(count, size)| {
            Failure::judge(count, size, record.failed_thread(), geometry, &statistics)
        });
        statistics
    }
}
