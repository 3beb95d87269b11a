//! Leaks in a checked heap, whose tags say what was asked for and by whom.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use aleator_abi::checked::{Call, OVERHEAD, TAG_BYTES, TAG_SIZE_WORD};

use super::{Checker, Site};
use crate::blocks::Blocks;
use crate::report::EXAMPLES;
use crate::{Allocation, Arena, Error, Leaks};

/// The most sizes that a leak's text lists.
const SIZES_SHOWN: usize = 8;

/// A live allocation's address, the size asked for, and the two words of its [`Call`].
pub(crate) type Tagged = [u64; 4];

/// The leaked allocations of one line, in a [checked](crate::Heap::load_checked) heap. It displays as a whole report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leak {
    /// The line, and the thread that made the `example`. It is `None` if a kernel has overwritten the tags.
    pub allocated: Option<Site>,
    /// The one with the lowest address.
    pub example: Allocation,
    /// How many there are.
    pub allocations: u64,
    /// The bytes that they asked for.
    pub bytes: u64,
    /// How many asked for each size.
    pub by_size: BTreeMap<u64, u64>,
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bytes, address) = (super::finding::bytes(self.bytes), self.example.address);
        if self.allocations == 1 {
            write!(f, "leak: {bytes} in 1 allocation, at {address}")?;
        } else {
            write!(
                f,
                "leak: {bytes} in {} allocations, the first at {address}",
                self.allocations
            )?;
            let sizes = self
                .by_size
                .iter()
                .map(|(size, count)| format!("{count} of {size} B"));
            let more = if self.by_size.len() > SIZES_SHOWN {
                ", and larger ones"
            } else {
                ""
            };
            write!(
                f,
                "\n  {}{more}",
                Vec::from_iter(sizes.take(SIZES_SHOWN)).join(", ")
            )?;
        }
        (self.allocated.iter()).try_for_each(|site| site.write(f, "allocated ", ""))
    }
}

impl Arena {
    /// Every live allocation of a checked heap, in address order.
    pub(crate) fn tagged(&self) -> Result<Vec<Tagged>, Error> {
        let (mut data, mut all) = (Blocks::new(self.data().clone()), Vec::new());
        self.rows(|row| {
            for offset in (row.offset..row.end()).step_by(row.size as usize) {
                let mut words = [[0; 8]; 3];
                if row.size >= OVERHEAD {
                    data.read(
                        offset + row.size - TAG_BYTES + 8 * TAG_SIZE_WORD,
                        words.as_flattened_mut(),
                    )?;
                }
                let [size, site, thread] = words.map(u64::from_le_bytes);
                all.push([
                    self.geometry().data() + offset,
                    size.min(row.size),
                    site,
                    thread,
                ]);
            }
            Ok(())
        })?;
        Ok(all)
    }
}

impl Checker {
    /// What is among `now`, and is not among `earlier`.
    pub fn leaks(&self, earlier: &[Tagged], now: &[Tagged]) -> Leaks {
        let (mut leaks, mut places) = (Leaks::default(), HashMap::new());
        for [_, size, ..] in earlier.iter().filter(|it| now.binary_search(it).is_err()) {
            leaks.freed_allocations += 1;
            leaks.freed_bytes += size;
        }
        for &[address, size, site, thread] in
            now.iter().filter(|it| earlier.binary_search(it).is_err())
        {
            let (example, allocated) = (
                Allocation::new(address, size),
                self.site(Call { site, thread }),
            );
            leaks.allocations += 1;
            leaks.bytes += size;
            *leaks.by_size.entry(size).or_default() += 1;
            leaks
                .examples
                .extend((leaks.examples.len() < EXAMPLES).then_some(example));
            // One line of source may have become many of PTX, in several kernels.
            let line = allocated
                .clone()
                .map(|site| site.source.ok_or((site.kernel, site.line)));
            let place = *places.entry(line).or_insert_with(|| {
                let by_size = BTreeMap::new();
                leaks.by_line.push(Leak {
                    allocated,
                    example,
                    allocations: 0,
                    bytes: 0,
                    by_size,
                });
                leaks.by_line.len() - 1
            });
            let leak = &mut leaks.by_line[place];
            leak.allocations += 1;
            leak.bytes += size;
            *leak.by_size.entry(size).or_default() += 1;
        }
        leaks
            .by_line
            .sort_by_key(|leak| std::cmp::Reverse(leak.bytes));
        leaks
    }
}
