//! The launches that tags refer to by number, and turning the device's words into findings.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use aleator_abi::checked::{Call, ENTRY_WORDS, RECORD_WORDS, Record, kind};

use super::finding::{Access, Finding, FindingKind, Site};
use crate::DevicePtr;
use crate::backend::Trespass;

/// The source file and line of each call in a module, by its PTX line.
/// Clones stand for one module, and only they are equal.
#[derive(Clone, Debug)]
pub(crate) struct Sources(pub(super) Arc<HashMap<u32, (String, u32)>>);

impl PartialEq for Sources {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Sources {}

impl Hash for Sources {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).hash(hasher);
    }
}

/// Launches that are alike share a number, so a long loop of them takes no more memory than one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Launch {
    /// The module and the kernel, or `None` for the host.
    pub kernel: Option<(Sources, String)>,
    pub grid: [u32; 3],
    pub block: [u32; 3],
}

#[derive(Default)]
pub(super) struct History {
    launches: Vec<Launch>,
    numbers: HashMap<Launch, u64>,
}

/// The coordinates of item `number` in a box, and how many whole boxes come before it.
fn unflatten(mut number: u64, extents: [u32; 3]) -> ([u32; 3], u64) {
    let place = extents.map(|extent| {
        let extent = u64::from(extent.max(1));
        let index = number % extent;
        number /= extent;
        index as u32
    });
    (place, number)
}

fn record([address, size, room, a, b, c, d]: [u64; RECORD_WORDS]) -> Record {
    Record {
        address,
        size,
        room,
        allocated: Call { site: a, thread: b },
        freed: Call { site: c, thread: d },
    }
}

impl History {
    /// The launch's number, from 1.
    pub fn number(&mut self, launch: Launch) -> u64 {
        *self.numbers.entry(launch).or_insert_with_key(|launch| {
            self.launches.push(launch.clone());
            self.launches.len() as u64
        })
    }

    /// A kernel may have written over the words, so they may name no call.
    pub fn site(&self, call: Call) -> Option<Site> {
        let launch = (self.launches).get((call.site >> 32).checked_sub(1)? as usize)?;
        let (thread, rest) = unflatten(call.thread, launch.block);
        let (block, beyond) = unflatten(rest, launch.grid);
        let line = Some(call.site as u32).filter(|&line| line != 0);
        let source = (launch.kernel.as_ref().zip(line))
            .and_then(|((sources, _), line)| sources.0.get(&line).cloned());
        (beyond == 0).then(|| Site {
            kernel: launch.kernel.as_ref().map(|(_, name)| name.clone()),
            block,
            thread,
            line,
            source,
        })
    }

    fn finding(&self, kind: FindingKind, address: u64, record: Option<Record>) -> Finding {
        let allocated = record.and_then(|record| self.site(record.allocated));
        Finding {
            kind,
            address: DevicePtr(address),
            allocation: record.map(|record| DevicePtr(record.address)),
            // A damaged tag has lost both.
            size: allocated.as_ref().and(record).map(|record| record.size),
            culprit: None,
            allocated,
            freed: record.and_then(|record| self.site(record.freed)),
            count: 1,
            access: None,
        }
    }

    /// What an entry of the ledger's table says, unless it is empty.
    pub fn read_entry(&self, words: [u64; ENTRY_WORDS]) -> Option<Finding> {
        let [_key, count, kind, offset, site, thread, rest @ ..] = words;
        let kind = match kind {
            kind::OVERRUN => FindingKind::Overrun,
            kind::USE_AFTER_FREE => FindingKind::UseAfterFree,
            kind::DAMAGED_TAG => FindingKind::DamagedTag,
            kind::DOUBLE_FREE => FindingKind::DoubleFree,
            kind::INVALID_FREE => FindingKind::InvalidFree,
            _ => return None,
        };
        let record = record(rest);
        let known = (kind != FindingKind::InvalidFree).then_some(record);
        Some(Finding {
            culprit: self.site(Call { site, thread }),
            count: count.max(1),
            ..self.finding(kind, record.address.wrapping_add(offset), known)
        })
    }

    /// What a poisoned access on the simulator was. Only the host's own poison has no record.
    pub fn read_trespass(&self, kernel: &str, trespass: Trespass) -> Finding {
        let record = trespass.tag[..].try_into().ok().map(record);
        let kind = match record {
            None => FindingKind::WildAccess,
            Some(record) if record.freed.site != 0 => FindingKind::UseAfterFree,
            Some(_) => FindingKind::Overrun,
        };
        let address = trespass.address;
        let neighbour = record.and_then(|record| {
            let [end, next] = [record.size, record.room].map(|at| record.address.wrapping_add(at));
            (next.checked_sub(address)? < address.checked_sub(end)?).then_some(DevicePtr(next))
        });
        let what = match trespass.shape {
            Some((bytes, writes)) => {
                let article = if bytes == 8 { "an" } else { "a" };
                let noun = if writes { "write" } else { "read" };
                format!("{article} {bytes}-byte {noun}")
            }
            None => "an access".into(),
        };
        Finding {
            culprit: Some(Site {
                kernel: Some(kernel.into()),
                block: trespass.block,
                thread: trespass.thread,
                line: Some(trespass.line),
                source: trespass.source,
            }),
            access: Some(Access {
                what,
                instruction: trespass.instruction,
                neighbour,
            }),
            ..self.finding(kind, address, record)
        }
    }
}
