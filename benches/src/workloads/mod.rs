//! The workloads. Each is written once, against an [`Arena`], for every entrant and device.

mod admission;
mod capacity;
mod churn;
mod cycle;
mod formulas;
mod graph;
pub(crate) mod lists;
mod loops;
mod pages;
mod product;
mod program;
mod slowest;
mod writing;

pub(crate) use admission::admit;
pub(crate) use capacity::{Obtainable, OutOfMemory, Survivors};
pub(crate) use churn::Churn;
pub(crate) use cycle::{Cycle, Variant};
pub(crate) use graph::Graph;
pub(crate) use loops::{Loop, Pattern};
pub(crate) use pages::{Pages, Stage};
pub(crate) use product::Product;
pub(crate) use slowest::Slowest;
pub(crate) use writing::{Work, Write};

use crate::arena::Arena;
use crate::entrant::Entrant;
use crate::error::Stop;
use crate::ledger::Block;
use crate::log::{Line, Log};
use crate::results::Point;

/// What is measured in one case.
pub(crate) trait Workload: Sync {
    fn demand(&self) -> Demand;

    /// What it reports. A [`Log`] takes places in this list.
    fn lines(&self) -> Vec<Line>;

    /// How many states of the heap it goes through. Each has a cold round and warm ones.
    fn stages(&self) -> usize {
        1
    }

    fn enters(&self, entrant: &Entrant) -> bool {
        entrant.interface().is_some()
    }

    /// Whether CUDA's `malloc` takes part however slow it is.
    fn waits_for_cuda(&self) -> bool {
        false
    }

    /// Prepares a new heap for the rounds.
    fn start(&self, arena: &mut Arena<'_>) -> Result<Box<dyn Trial + '_>, Stop>;
}

/// One entrant's way through a workload, in steps so that entrants can take turns.
pub(crate) trait Trial {
    fn round(&mut self, arena: &mut Arena<'_>, stage: usize, log: &mut Log<'_>)
    -> Result<(), Stop>;

    /// Checks what is still live.
    fn finish(&mut self, _arena: &mut Arena<'_>, _log: &mut Log<'_>) -> Result<(), Stop> {
        Ok(())
    }
}

/// A trial that has one stage, and leaves nothing live between rounds.
fn each_round<'a>(
    round: impl FnMut(&mut Arena<'_>, &mut Log<'_>) -> Result<(), Stop> + 'a,
) -> Result<Box<dyn Trial + 'a>, Stop> {
    each_round_then(round, |_| Ok(()))
}

/// A trial that has one stage, and something to do after its last round.
fn each_round_then<'a>(
    round: impl FnMut(&mut Arena<'_>, &mut Log<'_>) -> Result<(), Stop> + 'a,
    finish: impl FnMut(&mut Arena<'_>) -> Result<(), Stop> + 'a,
) -> Result<Box<dyn Trial + 'a>, Stop> {
    Ok(Box::new((round, finish)))
}

impl<R, F> Trial for (R, F)
where
    R: FnMut(&mut Arena<'_>, &mut Log<'_>) -> Result<(), Stop>,
    F: FnMut(&mut Arena<'_>) -> Result<(), Stop>,
{
    fn round(&mut self, arena: &mut Arena<'_>, _: usize, log: &mut Log<'_>) -> Result<(), Stop> {
        self.0(arena, log)
    }

    fn finish(&mut self, arena: &mut Arena<'_>, _: &mut Log<'_>) -> Result<(), Stop> {
        self.1(arena)
    }
}

/// What a workload asks of an allocator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    pub heap_bytes: u64,
    pub largest: u32,
    /// The most calls in one launch.
    pub threads: u32,
    /// Whether it makes no sense without `free`.
    pub frees: bool,
    /// Whether it allocates until null comes.
    pub fills: bool,
}

/// Request sizes, uniform from `least` to `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sizes {
    pub least: u32,
    pub most: u32,
}

impl Sizes {
    pub fn one(size: u32) -> Self {
        Self::between(size, size)
    }

    pub fn between(least: u32, most: u32) -> Self {
        let least = least.min(most);
        Self { least, most }
    }

    pub fn is_mixed(self) -> bool {
        self.least != self.most
    }

    pub fn draw(self, count: u32, random: &mut fastrand::Rng) -> Vec<u32> {
        if !self.is_mixed() {
            return vec![self.most; count as usize];
        }
        (0..count)
            .map(|_| random.u32(self.least..=self.most))
            .collect()
    }

    /// `64-bytes` or `4-to-64-bytes`, to name a case.
    pub fn name(self) -> String {
        if self.is_mixed() {
            format!("{}-to-{}-bytes", self.least, self.most)
        } else {
            format!("{}-bytes", self.most)
        }
    }
}

/// Threads that each make one request of a heap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Load {
    pub threads: u32,
    pub lanes: u32,
    pub sizes: Sizes,
    pub heap_bytes: u64,
}

impl Load {
    pub fn full_warps(threads: u32, sizes: Sizes, heap_bytes: u64) -> Self {
        Self {
            threads,
            lanes: 32,
            sizes,
            heap_bytes,
        }
    }

    fn draw(self, arena: &mut Arena<'_>) -> Vec<u32> {
        self.sizes.draw(self.threads, &mut arena.random)
    }

    pub fn demand(self) -> Demand {
        Demand {
            heap_bytes: self.heap_bytes,
            largest: self.sizes.most,
            threads: self.threads,
            frees: false,
            fills: false,
        }
    }

    /// The demand of a workload that also fills the heap, and frees in it.
    fn filling(self) -> Demand {
        Demand {
            frees: true,
            fills: true,
            ..self.demand()
        }
    }

    fn point(self) -> Point {
        Point {
            threads: self.threads.into(),
            lanes: self.lanes,
            size: self.sizes.most.into(),
            min_size: self.sizes.is_mixed().then_some(self.sizes.least.into()),
            heap_bytes: self.heap_bytes,
            ..Point::default()
        }
    }
}

fn bytes(blocks: &[Block]) -> u64 {
    blocks.iter().map(|block| u64::from(block.size)).sum()
}

/// From the lowest address to the end of the highest block.
fn span(blocks: &[Block]) -> Option<u64> {
    let end = blocks.iter().map(|block| block.end()).max()?;
    Some(end - blocks.iter().map(|block| block.address).min()?)
}
