//! The host's own memory, which kernels use in place.
//!
//! A byte's device address is its host address plus a constant. So views of one array are as far
//! apart, and as aligned, as they are on the host, and have the same addresses whenever they are lent.

use std::ops::Range;

use super::backing::Backing;
use super::{Memory, Region, window};
use crate::Error;

/// Loans may overlap, so a region is the union of those that do.
pub(super) struct Loan {
    range: Range<u64>,
    writable: bool,
}

fn overlap(one: &Range<u64>, other: &Range<u64>) -> bool {
    one.start < other.end && other.start < one.end
}

impl Memory {
    /// # Safety
    ///
    /// As for [`Simulator::lend`](crate::Simulator::lend).
    pub unsafe fn lend(&mut self, host: *mut u8, bytes: u64, writable: bool) -> Result<u64, Error> {
        let start = window::LENT
            .start
            .saturating_add(host.expose_provenance() as u64);
        let range = start..start.saturating_add(bytes);
        if host.is_null() || range.is_empty() || range.end > window::LENT.end {
            return Err(Error::OutOfRange {
                address: host as u64,
                bytes,
                whereabouts: "that is not the host's memory".into(),
            });
        }
        self.loans.push(Loan {
            range: range.clone(),
            writable,
        });
        self.regroup(range);
        Ok(start)
    }

    pub fn end_loan(&mut self, address: u64, bytes: u64, writable: bool) -> Result<(), Error> {
        let range = address..address.saturating_add(bytes);
        let is_it = |loan: &Loan| loan.range == range && loan.writable == writable;
        let index = self.loans.iter().position(is_it);
        self.loans
            .swap_remove(index.ok_or(Error::NotAllocated { address })?);
        self.regroup(range);
        Ok(())
    }

    /// Makes the regions around `changed` those of the loans. They keep their poison.
    fn regroup(&mut self, changed: Range<u64>) {
        let first = (self.regions).partition_point(|it| it.start + it.size <= changed.start);
        let end = (self.regions).partition_point(|it| it.start < changed.end);
        let mut old = Vec::from_iter(self.regions.drain(first..end));
        let around = (old.iter()).fold(changed, |all, it| {
            all.start.min(it.start)..all.end.max(it.start + it.size)
        });
        let mut loans = Vec::from_iter(self.loans.iter().filter(|it| overlap(&it.range, &around)));
        loans.sort_by_key(|loan| loan.range.start);
        let mut unions: Vec<Range<u64>> = Vec::new();
        for Loan { range, .. } in &loans {
            match unions.last_mut() {
                Some(last) if overlap(last, range) => last.end = last.end.max(range.end),
                _ => unions.push(range.clone()),
            }
        }
        let regions = unions.into_iter().map(|range| {
            let (start, size) = (range.start, range.end - range.start);
            if let Some(same) = old
                .iter()
                .position(|it| (it.start, it.size) == (start, size))
            {
                return old.swap_remove(same);
            }
            let poison = old.iter().flat_map(|it| it.poison.overlapping(&range));
            let host = std::ptr::with_exposed_provenance_mut((start - window::LENT.start) as usize);
            Region {
                start,
                size,
                // SAFETY: each byte is in a loan, and the region ends when any of them does.
                backing: unsafe { Backing::lent(host, size as usize) },
                poison: poison
                    .map(|(at, label)| (at.clone(), label.clone()))
                    .collect(),
                variable: None,
                pieces: None,
                guarded: false,
            }
        });
        let mut regions = Vec::from_iter(regions);
        for region in &mut regions {
            let range = region.start..region.start + region.size;
            region.guarded = (loans.iter()).any(|it| !it.writable && overlap(&it.range, &range));
        }
        self.regions.splice(first..first, regions);
    }

    /// Whether some loan lets a range of a guarded region be written.
    pub(super) fn is_writable(&self, address: u64, bytes: u64) -> bool {
        let covers = |it: &Range<u64>| it.start <= address && address + bytes <= it.end;
        (self.loans.iter()).any(|loan| loan.writable && covers(&loan.range))
    }
}
