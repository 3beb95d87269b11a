//! Labelled ranges that kernels must not touch.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// Disjoint ranges, by their start.
#[derive(Default)]
pub(super) struct Poison(BTreeMap<u64, (u64, Arc<str>)>);

impl Poison {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The label of a poisoned range that overlaps `range`.
    pub fn find(&self, range: Range<u64>) -> Option<&str> {
        let (_, (end, label)) = self.0.range(..range.end).next_back()?;
        (*end > range.start).then_some(label)
    }

    /// Gives `range` a label, or with `None` makes it accessible.
    pub fn set(&mut self, range: Range<u64>, label: Option<&str>) {
        if range.is_empty() {
            return;
        }
        while let Some((&start, (end, old))) = self.0.range(..range.end).next_back() {
            if *end <= range.start {
                break;
            }
            let (end, old) = (*end, Arc::clone(old));
            self.0.remove(&start);
            if end > range.end {
                self.0.insert(range.end, (end, Arc::clone(&old)));
            }
            if start < range.start {
                self.0.insert(start, (range.start, old));
            }
        }
        if let Some(label) = label {
            self.0.insert(range.start, (range.end, label.into()));
        }
    }
}
