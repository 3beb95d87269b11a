//! Kernels' calls and the host's, mixed with growth, trimming, resets and snapshots, against the host's
//! own record of what is live.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Deref;

use aleator_host::{Arena, Checkpoint, Contents, DevicePtr, Error, Heap, Pool, Snapshot};
use anyhow::{Context, Result, bail, ensure};

use super::lab::{KIB, Lab, MIB};
use super::pools;

const STEPS: usize = 120;

enum Subject {
    Heap(Heap),
    Pool(Pool),
}

impl Deref for Subject {
    type Target = Arena;

    fn deref(&self) -> &Arena {
        match self {
            Self::Heap(heap) => heap,
            Self::Pool(pool) => pool,
        }
    }
}

/// The usable size of each live allocation, and the stamp in its first and last words, by address.
type Live = BTreeMap<u64, (u64, u64)>;

#[derive(Default)]
struct Seen {
    growths: u64,
    trims: u64,
    restores: u64,
    moves: u64,
    nulls: u64,
}

struct Trial<'a> {
    lab: &'a mut Lab,
    subject: Subject,
    live: Live,
    /// Pointers that have been freed, perhaps into memory that has since been trimmed.
    stale: Vec<u64>,
    failures: u64,
    refusals: u64,
    earlier: (Checkpoint, Live),
    seen: &'a mut Seen,
}

impl<'a> Trial<'a> {
    fn new(lab: &'a mut Lab, subject: Subject, seen: &'a mut Seen) -> Result<Self> {
        let mut trial = Self {
            earlier: (subject.checkpoint()?, Live::new()),
            lab,
            subject,
            live: Live::new(),
            stale: Vec::new(),
            failures: 0,
            refusals: 0,
            seen,
        };
        trial.bind().map(|()| trial)
    }

    fn bind(&mut self) -> Result<()> {
        if let Subject::Heap(heap) = &self.subject {
            self.lab.module.bind(heap)?;
            self.lab.other.bind(heap)?;
        }
        Ok(())
    }

    fn rounded(&self, size: u64) -> u64 {
        match &self.subject {
            Subject::Heap(heap) => heap.layout().rounded_size(size).unwrap_or(0),
            Subject::Pool(pool) => size.next_multiple_of(pool.layout().page_size().into()),
        }
    }

    /// Mostly small, and at times a good part of the capacity.
    fn any_size(&mut self) -> u64 {
        let most = u64::from(self.subject.capacity().ilog2());
        let bits = if self.lab.below(8) == 0 {
            most - 2
        } else {
            most - 8
        };
        self.lab.any_size(bits)
    }

    fn ends(address: u64, size: u64) -> [DevicePtr; 2] {
        [address, address + size - 8].map(DevicePtr)
    }

    fn stamp(&mut self, address: u64, size: u64) -> Result<()> {
        let (stamp, buffer) = (self.lab.below(u64::MAX), self.subject.buffer());
        for end in Self::ends(address, size) {
            let offset = end.0.wrapping_sub(buffer.address().0);
            buffer
                .slice(offset..offset.wrapping_add(8))?
                .write(&stamp.to_le_bytes())?;
        }
        self.live.insert(address, (size, stamp));
        Ok(())
    }

    fn gain(&mut self, address: u64, size: u64) -> Result<()> {
        if address == 0 {
            (self.failures, self.seen.nulls) = (self.failures + 1, self.seen.nulls + 1);
            return Ok(());
        }
        ensure!(
            !self.live.contains_key(&address),
            "{address:#x} was handed out twice"
        );
        // A heap that is nearly full lends larger slots.
        let usable = (self.subject.allocation_at(DevicePtr(address))?).map_or(0, |it| it.size);
        ensure!(
            usable >= self.rounded(size),
            "{address:#x} has {usable} bytes for {size}"
        );
        self.stamp(address, usable)
    }

    fn expect_stamps(&self, addresses: impl IntoIterator<Item = u64>) -> Result<()> {
        for address in addresses {
            let ((size, stamp), mut word) = (self.live[&address], [0; 8]);
            for end in Self::ends(address, size) {
                self.lab.device.read(end, &mut word)?;
                ensure!(word == stamp.to_le_bytes(), "the word at {end} has changed");
            }
        }
        Ok(())
    }

    fn lose(&mut self, addresses: &[u64]) -> Result<()> {
        self.expect_stamps(addresses.iter().copied())?;
        addresses
            .iter()
            .for_each(|address| _ = self.live.remove(address));
        self.stale.extend(addresses);
        Ok(())
    }

    /// Frees `pointers`, and allocates `sizes` in their place, in a pool's kernel.
    fn renew(&self, pool: &Pool, pointers: &[u64], sizes: &[u64]) -> Result<Vec<u64>> {
        let page_size = pool.layout().page_size().into();
        let lengths: Vec<_> = sizes.iter().map(|size| size.div_ceil(page_size)).collect();
        pools::renew(self.lab, pool, pointers, &lengths, 1)
    }

    fn kernel_allocates(&mut self) -> Result<()> {
        let (usual, threads) = (self.any_size(), 1 + self.lab.below(70));
        let mut size = |_| {
            if self.lab.below(4) == 0 {
                self.any_size()
            } else {
                usual
            }
        };
        let sizes: Vec<_> = (0..threads).map(&mut size).collect();
        let pointers = match &self.subject {
            Subject::Heap(_) => self.lab.take_each(&sizes)?,
            Subject::Pool(pool) => self.renew(pool, &vec![0; sizes.len()], &sizes)?,
        };
        (pointers.into_iter().zip(sizes)).try_for_each(|(pointer, size)| self.gain(pointer, size))
    }

    /// Frees a stretch of the allocations, so that extents empty, or a scattering of them.
    fn kernel_frees(&mut self) -> Result<()> {
        let mut all: Vec<_> = self.live.keys().copied().collect();
        if self.lab.below(3) == 0 {
            self.lab.shuffle(&mut all);
        }
        let spared = all.len() as u64 / 4 + 1;
        let some =
            &all[self.lab.below(spared) as usize..all.len() - self.lab.below(spared) as usize];
        self.lose(some)?;
        match &self.subject {
            Subject::Heap(_) => self.lab.give(some).map(drop),
            Subject::Pool(pool) => self.renew(pool, some, &vec![0; some.len()]).map(drop),
        }
    }

    fn host_allocate(&mut self, size: u64) -> Result<u64> {
        let address = match self.subject.allocate(size) {
            Err(Error::Exhausted(_)) => 0,
            result => result?.0,
        };
        self.gain(address, size).map(|()| address)
    }

    fn host_free(&mut self, address: u64) -> Result<()> {
        self.lose(&[address])?;
        Ok(self.subject.free(DevicePtr(address))?)
    }

    /// The largest allocation that the statistics promise succeeds, and one byte more does not.
    fn probe_largest(&mut self) -> Result<()> {
        let largest = self.subject.statistics()?.largest_allocation;
        ensure!(
            self.host_allocate(largest + 1)? == 0,
            "more than {largest} bytes could be had"
        );
        if largest != 0 {
            let address = self.host_allocate(largest)?;
            ensure!(
                address != 0,
                "{largest} bytes were promised, and could not be had"
            );
            self.host_free(address)?;
        }
        Ok(())
    }

    fn host_accesses(&mut self) -> Result<()> {
        let size = self.any_size();
        self.host_allocate(size)?;
        let chosen = self.lab.below(self.live.len().max(1) as u64) as usize;
        let Some((&address, &(size, stamp))) = self.live.iter().nth(chosen) else {
            return Ok(());
        };
        let ([_, last], mut word) = (Self::ends(address, size), [0; 8]);
        self.subject.read(last, &mut word)?;
        ensure!(
            word == stamp.to_le_bytes(),
            "the host read another word at {last}"
        );
        ensure!(
            self.subject.write(last, &[0; 9]).is_err(),
            "the host wrote past an allocation's end"
        );
        self.host_free(address)
    }

    /// A stale pointer is refused, wherever it now lies, unless its place has been handed out again.
    fn free_stale(&mut self) -> Result<()> {
        self.lab.shuffle(&mut self.stale);
        for address in self.stale.split_off(self.stale.len().saturating_sub(4)) {
            let holder = (self.live.range(..=address).next_back())
                .filter(|&(start, (size, _))| address < start + size);
            let found = self.subject.allocation_at(DevicePtr(address))?;
            let expected = holder.map(|(&start, &(size, _))| (start, size));
            ensure!(
                found.map(|it| (it.address.0, it.size)) == expected,
                "{address:#x} is in {found:?}"
            );
            if !self.live.contains_key(&address) {
                let result = self.subject.free(DevicePtr(address));
                ensure!(
                    matches!(result, Err(Error::InvalidFree { .. })),
                    "a stale free gave {result:?}"
                );
                self.refusals += 1;
            }
        }
        Ok(())
    }

    fn grow(&mut self) -> Result<()> {
        let (before, maximum) = (
            self.subject.capacity(),
            self.subject.statistics()?.maximum_bytes,
        );
        let bytes = 1 + self.lab.below(maximum / 2);
        match self.subject.grow(bytes) {
            Ok(now) => ensure!(
                (before + bytes..=maximum).contains(&now),
                "{before} and {bytes} made {now}"
            ),
            Err(Error::Rejected(_) | Error::FixedSize(_)) if before + bytes > maximum => {
                ensure!(
                    self.subject.capacity() == before,
                    "a refused growth changed the capacity"
                );
            }
            Err(error) => bail!(error),
        }
        self.seen.growths += u64::from(self.subject.capacity() > before);
        Ok(())
    }

    fn trim(&mut self) -> Result<()> {
        let (before, bytes) = (self.subject.capacity(), self.subject.trim()?);
        ensure!(self.subject.trim()? == 0, "a second trim found more");
        ensure!(
            bytes != 0 || self.subject.capacity() == before,
            "a trim lost capacity, and gave nothing back"
        );
        self.seen.trims += u64::from(bytes != 0);
        Ok(())
    }

    fn reset(&mut self) -> Result<()> {
        self.subject.reset()?;
        self.lose(&Vec::from_iter(self.live.keys().copied()))?;
        (self.failures, self.refusals) = (0, 0);
        Ok(())
    }

    /// Goes on with a restored copy. Half of the time the original has gone first, and left its place.
    fn restore(&mut self) -> Result<()> {
        let contents = if self.lab.below(3) == 0 {
            Contents::Metadata
        } else {
            Contents::Data
        };
        let (mut file, is_heap) = (Vec::new(), matches!(self.subject, Subject::Heap(_)));
        self.subject.save_to(&mut file, contents)?;
        let (snapshot, statistics) = (
            Snapshot::read(Cursor::new(file))?.allow_move(),
            self.subject.statistics()?,
        );
        ensure!(
            *snapshot.statistics() == statistics,
            "the snapshot has {:?}",
            snapshot.statistics()
        );
        if self.lab.below(2) == 0 {
            self.subject = Subject::Heap(Heap::new(&self.lab.device, 64 * KIB)?);
            self.bind()?;
        }
        let device = &self.lab.device;
        let relocation;
        (self.subject, relocation) = match is_heap {
            true => Heap::restore(device, &snapshot).map(|(heap, to)| (Subject::Heap(heap), to))?,
            false => {
                Pool::restore(device, &snapshot).map(|(pool, to)| (Subject::Pool(pool), to))?
            }
        };
        self.bind()?;
        ensure!(
            self.subject.capacity() == statistics.capacity_bytes,
            "the capacity has changed"
        );
        let translate = |address| {
            relocation
                .translate(DevicePtr(address))
                .context("a pointer was lost")
        };
        for (address, (size, stamp)) in std::mem::take(&mut self.live) {
            self.live.insert(translate(address)?.0, (size, stamp));
            if contents == Contents::Metadata {
                self.stamp(translate(address)?.0, size)?;
            }
        }
        self.stale = self
            .stale
            .iter()
            .map(|&address| Ok(translate(address)?.0))
            .collect::<Result<_>>()?;
        self.earlier = (self.subject.checkpoint()?, self.live.clone());
        self.seen.restores += 1;
        self.seen.moves += u64::from(relocation.has_moved());
        self.expect_stamps(self.live.keys().copied())
    }

    fn compare_leaks(&mut self) -> Result<()> {
        let only_in = |one: &Live, other: &Live| -> Vec<(u64, u64)> {
            let all = one.iter().map(|(&address, &(size, _))| (address, size));
            all.filter(|(address, size)| {
                other.get(address).is_none_or(|(theirs, _)| theirs != size)
            })
            .collect()
        };
        let total = |all: &[(u64, u64)]| (all.len() as u64, all.iter().map(|(_, size)| size).sum());
        let (checkpoint, before) = &self.earlier;
        let (new, gone) = (only_in(&self.live, before), only_in(before, &self.live));
        let leaks = self.subject.leaks_since(checkpoint)?;
        let examples = leaks
            .examples
            .iter()
            .map(|leak| (leak.address.0, leak.size));
        ensure!(
            (leaks.allocations, leaks.bytes) == total(&new)
                && (leaks.freed_allocations, leaks.freed_bytes) == total(&gone)
                && examples.eq(new.iter().copied().take(100)),
            "{} are new and {} gone, but the report says {leaks}",
            new.len(),
            gone.len()
        );
        if self.lab.below(4) == 0 {
            self.earlier = (self.subject.checkpoint()?, self.live.clone());
        }
        Ok(())
    }

    fn compare(&mut self) -> Result<()> {
        let found = self
            .subject
            .allocations()?
            .into_iter()
            .map(|it| (it.address.0, it.size));
        ensure!(
            found.eq(self
                .live
                .iter()
                .map(|(&address, &(size, _))| (address, size))),
            "the bitmaps and the host disagree on what is live"
        );
        let (now, mut by_size) = (self.subject.statistics()?, BTreeMap::new());
        self.live
            .values()
            .for_each(|&(size, _)| *by_size.entry(size).or_insert(0) += 1);
        ensure!(
            now.classes
                .iter()
                .map(|class| (class.size, class.live_allocations))
                .eq(by_size)
                && (now.failed_allocations, now.invalid_frees) == (self.failures, self.refusals)
                && now.live_bytes + now.free_bytes <= now.capacity_bytes,
            "after {} failures and {} refusals, the statistics are {now:?}",
            self.failures,
            self.refusals
        );
        self.compare_leaks()
    }

    fn run(mut self) -> Result<()> {
        for step in 0..STEPS {
            let (name, act): (_, fn(&mut Self) -> Result<()>) = match self.lab.below(24) {
                0..7 => ("a kernel allocates", Self::kernel_allocates),
                7..10 => ("a kernel frees", Self::kernel_frees),
                10..12 => ("the host's accesses", Self::host_accesses),
                12..14 => ("the largest allocation", Self::probe_largest),
                14..16 => ("stale frees", Self::free_stale),
                16..18 => ("growth", Self::grow),
                18..21 => ("a trim", Self::trim),
                21..23 => ("a restore", Self::restore),
                _ => ("a reset", Self::reset),
            };
            (act(&mut self).and_then(|()| self.compare()))
                .with_context(|| format!("step {step}, {name}"))?;
        }
        self.expect_stamps(self.live.keys().copied())
    }
}

fn manage(lab: &mut Lab, subjects: impl IntoIterator<Item = Subject>) -> Result<String> {
    let mut seen = Seen::default();
    for (number, subject) in subjects.into_iter().enumerate() {
        Trial::new(lab, subject, &mut seen)?
            .run()
            .with_context(|| format!("trial {number}"))?;
    }
    let Seen {
        growths,
        trims,
        restores,
        moves,
        nulls,
    } = seen;
    Ok(format!(
        "{growths} growths, {trims} trims, {restores} restores of which {moves} moved, and {nulls} nulls"
    ))
}

pub fn managed_heaps(lab: &mut Lab) -> Result<String> {
    let heaps = [
        Heap::growable(&lab.device, MIB, 12 * MIB)?,
        Heap::growable(&lab.device, 4 * MIB, 80 * MIB)?,
        Heap::within(lab.dirty(3 * MIB, 48)?, lab.seed)?,
    ];
    manage(lab, heaps.map(Subject::Heap))
}

/// Pages of 48 bytes and of 3 MiB straddle the ends of extents.
pub fn managed_pools(lab: &mut Lab) -> Result<String> {
    let pools = [
        Pool::growable(&lab.device, 5000, 200_000, 48)?,
        Pool::growable(&lab.device, 2, 40, 3 << 20)?,
        Pool::new(&lab.device, 700, 4096)?,
    ];
    manage(lab, pools.map(Subject::Pool))
}
