//! What each suite runs unless it is told otherwise. `docs/benchmarks.md` lists the same.

use super::{Case, Lister, chosen, rounded};
use crate::plan::{GIB, MIB, Suite, distinct};
use crate::targets::{self, TARGET_THREADS};
use crate::workloads::lists::{Finder, Lengths, Lists, Packing};
use crate::workloads::{
    Churn, Graph, Load, Obtainable, OutOfMemory, Pages, Sizes, Slowest, Stage, Survivors, Work,
    Write,
};

const KIB: u32 = 1 << 10;

/// The paper's pool, and its threads in whole warps.
const PAPER_PAGES: u32 = 1 << 20;
const PAPER_THREADS: u32 = 4992;
/// Enough for every baseline to hold that many pages.
const PAPER_HEAP: u64 = 28 * MIB;

fn powers(from: u32, to: u32) -> Vec<u32> {
    (from.ilog2()..=to.ilog2()).map(|it| 1 << it).collect()
}

impl Lister<'_> {
    pub fn lists(&self) -> Vec<Case> {
        let threads = self.threads(self.scale.pick(128, 1 << 13, 1 << 18))[0];
        // The size is what a list may come to take. Each of three ways has a third of the heap.
        let load = self.load(threads, Sizes::between(4, 4 * KIB));
        // A warm round would double a long simulation, and differs little.
        let cold_only = self.scale.simulated && self.scale.plan.rounds.is_none();
        let finding = |finder| {
            let case = self.case(Lists {
                finder,
                load,
                cold_only,
            });
            if cold_only { case.once() } else { case }
        };
        let mut cases = Vec::from(Finder::ALL.map(finding));
        let even = Sizes::one(256);
        let drawn = [
            Sizes::one(64),
            even,
            Sizes::one(KIB),
            Sizes::between(64, KIB),
            Sizes::between(64, 4 * KIB),
        ];
        for (sizes, lengths) in drawn
            .map(|it| (it, Lengths::Drawn))
            .into_iter()
            .chain([(even, Lengths::Skewed)])
        {
            let case = self.case(Packing {
                load: self.load(threads, sizes),
                lengths,
            });
            // Every round counts, since none is reported as cold.
            cases.push(Case {
                rounds: case.rounds - 1,
                ..case
            });
        }
        // Each round's result is read back and checked, which takes far longer than its launches.
        if self.scale.plan.rounds.is_none() {
            cases
                .iter_mut()
                .for_each(|case| case.rounds = case.rounds.min(3));
        }
        cases
    }

    pub fn pages(&self) -> Vec<Case> {
        let lanes = self
            .scale
            .pick(&[1, 8][..], &[1, 2, 4, 8, 16], &[1, 2, 4, 8, 16]);
        let each = |threads: u32| {
            let mut stages = Vec::new();
            for per_mille in [5, 10, 50, 100, 500] {
                let free = (PAPER_PAGES * per_mille + 500) / 1000;
                let stage = |name: &str, lanes| Stage {
                    case: self.name(name, threads),
                    free,
                    threads,
                    lanes,
                };
                stages.push(stage("full-warps", 32));
                if [10, 100].contains(&per_mille) {
                    let name = format!("lanes-at-{}-percent-free", per_mille / 10);
                    stages.extend(lanes.iter().chain(&[32]).map(|&lanes| stage(&name, lanes)));
                }
            }
            stages.retain(|stage| stage.threads < stage.free);
            let case = self.case(Pages {
                pages: PAPER_PAGES,
                heap_bytes: PAPER_HEAP,
                stages,
            });
            // Every round counts, since none is reported as cold.
            let rounds = case.rounds - 1;
            (case.workload.stages() != 0).then_some(Case { rounds, ..case })
        };
        self.threads(PAPER_THREADS)
            .into_iter()
            .filter_map(each)
            .collect()
    }

    pub fn single(&self) -> Vec<Case> {
        // Each power of two, and the next size up, where a cliff would be.
        let edges =
            |from, to| Vec::from_iter(powers(from, to).into_iter().flat_map(|it| [it, it + 16]));
        let small = distinct([4].into_iter().chain(edges(16, 4 * KIB)).chain([8 * KIB]));
        let small = self.sizes(&[4, 16, 64, 256, 272, KIB, 8 * KIB], &small);
        let few = self.sizes(&[16, 256, 8 * KIB], &powers(16, 8 * KIB));
        let mut cases = self.sweep("full-warps", &small, |threads, size| {
            self.load(threads, Sizes::one(size))
        });
        cases.extend(self.sweep("one-lane", &few, |threads, size| Load {
            lanes: 1,
            ..self.load(threads.div_ceil(32), Sizes::one(size))
        }));
        if self.scale.plan.sizes.is_empty() {
            let large = [edges(8 * KIB, 256 * KIB), powers(512 * KIB, 4096 * KIB)].concat();
            let large = self.sizes(
                &[8 * KIB, 8 * KIB + 16, 128 * KIB, 128 * KIB + 16, 1024 * KIB],
                &large,
            );
            // One count for all, so that neighbours can be compared.
            let threads = self.usual_threads()[0].min(512);
            let threads = self
                .load(threads, Sizes::one(large[large.len() - 1]))
                .threads;
            cases.extend(
                large
                    .iter()
                    .map(|&it| self.cycle("large", self.load(threads, Sizes::one(it)))),
            );
        }
        cases
    }

    pub fn mixed(&self) -> Vec<Case> {
        let limits = self.sizes(&[64, KIB, 8 * KIB], &powers(16, 8 * KIB));
        self.sweep("uniform", &limits, |threads, most| {
            self.load(threads, Sizes::between(4, most))
        })
    }

    pub fn scaling(&self) -> Vec<Case> {
        let default = self.scale.pick(
            vec![1, 32, 1024, 1 << 15],
            powers(1, 1 << 20),
            powers(1, 1 << 20),
        );
        let counts = &chosen(&self.scale.plan.threads, &default);
        let each = |sizes: Sizes| {
            counts
                .iter()
                .map(move |&it| self.cycle(&sizes.name(), self.load(it, sizes)))
        };
        let sizes = self.sizes(&[16], self.scale.pick(&[], &[16], &[16, KIB]));
        sizes.into_iter().map(Sizes::one).flat_map(each).collect()
    }

    pub fn fragmentation(&self) -> Vec<Case> {
        let sizes = self.sizes(&[16, 1040], &[16, 48, 256, 1040, 8 * KIB]);
        let mut cases = self.sweep("one-size", &sizes, |threads, size| {
            self.load(threads, Sizes::one(size))
        });
        let limits = self.sizes(&[256], &[256, 4 * KIB]);
        cases.extend(self.sweep("mixed", &limits, |threads, most| {
            self.load(threads, Sizes::between(4, most))
        }));
        cases
    }

    /// Every pointer is checked on the host, so small sizes get small heaps.
    pub fn capacity(&self) -> Vec<Case> {
        let objects = self.scale.pick(1 << 14, 1 << 18, 1 << 23);
        let new = |size| {
            let heap_bytes = self.small_heap((objects * rounded(size)).min(2 * GIB));
            self.case(OutOfMemory { size, heap_bytes }).once()
        };
        let churned = |size| {
            let usual = self.scale.pick(16 * MIB, 32 * MIB, 256 * MIB);
            let heap_bytes = self.small_heap(usual.max(8 * rounded(size)));
            self.case(Obtainable { size, heap_bytes }).once()
        };
        if self.suite == Suite::OutOfMemory {
            let sizes = self.sizes(&[64, 1040, 8 * KIB], &[16, 48, 256, 1040, 4 * KIB, 8 * KIB]);
            sizes.into_iter().map(new).collect()
        } else {
            let sizes = self.sizes(&[4 * KIB], &[256, 4 * KIB, 1024 * KIB]);
            sizes.into_iter().map(churned).collect()
        }
    }

    pub fn by_load(&self) -> Vec<Case> {
        let mixed = |most| Sizes::between(4, most);
        let sizes: Vec<_> = match self.suite {
            Suite::Work => self
                .sizes(&[64, 4 * KIB], &[64, 4 * KIB])
                .into_iter()
                .map(mixed)
                .collect(),
            Suite::Write => self
                .sizes(&[16, 128], &[16, 48, 128, 512])
                .into_iter()
                .map(Sizes::one)
                .collect(),
            _ if self.scale.plan.sizes.is_empty() => vec![Sizes::one(16), mixed(KIB)],
            _ => self.sizes(&[], &[]).into_iter().map(Sizes::one).collect(),
        };
        let mut cases = Vec::new();
        for threads in self.usual_threads() {
            for &sizes in &sizes {
                let (case, load) = (self.name(&sizes.name(), threads), self.load(threads, sizes));
                cases.push(match self.suite {
                    Suite::Work => self.case(Work { case, load }),
                    Suite::Write => self.case(Write {
                        case: self.name("one-size", threads),
                        load,
                    }),
                    _ => self.case(Slowest { case, load }),
                });
            }
        }
        cases
    }

    pub fn graph(&self) -> Vec<Case> {
        let each = |threads| {
            let vertices = self.load(threads, Sizes::one(Graph::LARGEST)).threads;
            let case = self.case(Graph {
                case: self.name("power-law", threads),
                vertices,
                batch: vertices.div_ceil(10),
                heap_bytes: self.scale.heap_bytes,
            });
            let rounds = self.scale.plan.rounds.unwrap_or(self.scale.pick(9, 99, 99));
            Case { rounds, ..case }
        };
        self.usual_threads().into_iter().map(each).collect()
    }

    /// A heap of at least four objects a thread.
    pub fn churning(&self, name: &str, threads: u32, sizes: Sizes, levels: &'static [u32]) -> Case {
        let each = 4 * rounded(sizes.most);
        let heap_bytes = self.small_heap(u64::from(threads) * each);
        let threads = (heap_bytes / each).clamp(1, threads.into()) as u32;
        self.case(Churn {
            case: name.into(),
            load: Load::full_warps(threads, sizes, heap_bytes),
            levels,
        })
    }

    pub fn churn(&self) -> Vec<Case> {
        let mut sizes = Vec::from_iter(self.sizes(&[128], &[64, KIB]).into_iter().map(Sizes::one));
        if self.scale.plan.sizes.is_empty() && !self.scale.plan.quick {
            sizes.push(Sizes::between(16, 256));
        }
        let each = |threads| {
            let case = move |it: &Sizes| {
                self.churning(&self.name(&it.name(), threads), threads, *it, &[99, 90, 50])
            };
            sizes.iter().map(case)
        };
        let threads = self.threads(self.scale.pick(4096, 1 << 15, 1 << 19));
        threads.into_iter().flat_map(each).collect()
    }

    pub fn survivors(&self) -> Vec<Case> {
        let heap_bytes = self.small_heap(self.scale.pick(16 * MIB, 128 * MIB, 512 * MIB));
        vec![self.case(Survivors { heap_bytes })]
    }

    /// The targets are set at 2^20 threads. The simulator's quick run affords that for one size.
    pub fn targets(&self) -> Vec<Case> {
        let brief = self.scale.plan.quick && self.scale.simulated;
        let count = |fewer: u32| self.threads(if brief { fewer } else { TARGET_THREADS })[0];
        let mut cases = Vec::new();
        for size in self.sizes(&[16, 256], &[16, 64, 256]) {
            let threads = count(if size == 16 { TARGET_THREADS } else { 1 << 16 });
            cases.push(self.cycle(targets::ONE_SIZE, self.load(threads, Sizes::one(size))));
        }
        for most in self.sizes(&[256], &[256, KIB]) {
            let load = self.load(count(1 << 15), Sizes::between(4, most));
            cases.push(self.cycle(targets::MIXED, load));
        }
        let edges = [
            16,
            64,
            128,
            256,
            KIB,
            4 * KIB,
            16 * KIB,
            128 * KIB,
            256 * KIB,
        ];
        for size in self.sizes(&[128, KIB, 128 * KIB], &edges) {
            let next = targets::neighbour(size.into()) as u32;
            // A simulator's memory is the host's, so it keeps to a GiB.
            let most = if self.scale.simulated {
                (GIB / rounded(next)).max(1) as u32
            } else {
                u32::MAX
            };
            let threads = self
                .load(count(1 << 14).min(most), Sizes::one(next))
                .threads;
            cases.extend([size, next].map(|it| {
                self.cycle(targets::NEIGHBOURS, self.load(threads, Sizes::one(it)))
                    .alone()
            }));
        }
        let (case, load) = (
            targets::WRITE.into(),
            self.load(count(1 << 15), Sizes::one(16)),
        );
        cases.push(self.case(Write { case, load }).alone());
        cases.push(
            self.churning(targets::CHURN, count(1 << 15), Sizes::one(64), &[99, 50])
                .alone(),
        );
        cases
    }
}
