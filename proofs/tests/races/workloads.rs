//! Launches in which memory changes hands, with nothing but the allocator to order its owners.

use aleator_proofs::tenants::*;
use aleator_sim::{Config, Race, Schedule};
use fastrand::Rng;

const PAGE: u32 = 2048;
/// How often an arriving tenant asks, while those who are leaving have yet to.
const TRIES: u32 = 24;

#[derive(Clone, Copy, Debug)]
pub enum Workload {
    /// Tenants of one size leave, and tenants of another size arrive who need their memory. Those
    /// who leave acquire nothing, and those who arrive release nothing of their own, so that no
    /// other hand-over orders the two by luck.
    Handover {
        geometry: Geometry,
        /// The operation and size of those who leave, and of those who arrive.
        steps: [Step; 2],
        /// Threads in a block, of each.
        blocks: [u32; 2],
    },
    /// Tenants take many steps at random, in memory that is mostly in use.
    Churn {
        geometry: Geometry,
        steps: &'static [Step],
        /// This many adjacent tenants take the same steps.
        alike: u32,
        block: u32,
        threads: u32,
        rounds: u32,
    },
}

const HEAP_STEPS: &[Step] = &[
    Step(TAKE, 16),
    Step(TAKE, 48),
    Step(CALLOC, 48),
    Step(REALLOC, 200),
    Step(REALLOC, 16),
    Step(TAKE, 1024),
    Step(CALLOC, 700),
    Step(TAKE, PAGE),
    Step(REALLOC, 2 * PAGE),
    Step(REALLOC, 3 * PAGE),
    Step(CALLOC, PAGE + 100),
    Step(FREE, 1),
    Step(IDLE, 1),
];

const POOL_STEPS: &[Step] = &[
    Step(TAKE, 64),
    Step(TAKE, 64),
    Step(SEARCHES[0], 64),
    Step(SEARCHES[1], 64),
    Step(SEARCHES[2], 64),
    Step(TAKE, 128),
    Step(TAKE, 320),
    Step(FREE, 1),
];

const fn handover(geometry: Geometry, [from, to]: [u32; 2], blocks: [u32; 2]) -> Workload {
    Workload::Handover {
        geometry,
        steps: [Step(TAKE, from), Step(TAKE, to)],
        blocks,
    }
}

/// Each of these is aimed at one way in which a heap's memory changes hands.
pub fn aimed() -> Vec<Workload> {
    let small = Geometry::Heap(4, PAGE);
    vec![
        // Slots go to others, from a hint and by probing.
        handover(small, [16, 16], [32, 32]),
        // Slabs become runs, and slabs of another class.
        handover(small, [16, 2 * PAGE], [32, 1]),
        handover(small, [16, 48], [32, 13]),
        // The only page lends slots, and then has them freed in spans that cross words.
        handover(Geometry::Heap(1, 8192), [32, 16], [64, 5]),
        handover(Geometry::Heap(1, 8192), [16, 1000], [64, 3]),
        Workload::Churn {
            geometry: Geometry::Heap(1, 8192),
            steps: &[
                Step(TAKE, 16),
                Step(TAKE, 600),
                Step(TAKE, 1500),
                Step(FREE, 1),
            ],
            alike: 1,
            block: 4,
            threads: 32,
            rounds: 16,
        },
        // Runs go to others, whose lanes claim them together, and to slabs of several pages.
        handover(small, [2 * PAGE, 2 * PAGE], [1, 1]),
        handover(Geometry::Heap(32, PAGE), [PAGE, 9 * PAGE], [1, 4]),
        handover(Geometry::Heap(6, PAGE), [PAGE, 3 * PAGE / 2], [1, 2]),
        // The copy of `malloc` and `free` that `realloc` has.
        Workload::Churn {
            geometry: small,
            steps: &[Step(REALLOC, 16), Step(REALLOC, 48)],
            alike: 32,
            block: 32,
            threads: 192,
            rounds: 4,
        },
    ]
}

pub fn heap() -> Vec<Workload> {
    let sizes = [16, 48, 512, 2 * PAGE];
    let mut workloads = Vec::new();
    for blocks in [[13, 45], [45, 7]] {
        for pair in sizes.iter().flat_map(|from| sizes.map(|to| [*from, to])) {
            workloads.push(handover(Geometry::Heap(4, PAGE), pair, blocks));
        }
    }
    let churn = |pages, steps, alike, block| Workload::Churn {
        geometry: Geometry::Heap(pages, PAGE),
        steps,
        alike,
        block,
        threads: 192,
        rounds: 8,
    };
    workloads.extend([
        churn(2, &HEAP_STEPS[1..3], 32, 64),
        churn(12, HEAP_STEPS, 32, 64),
        churn(24, HEAP_STEPS, 5, 45),
        churn(48, HEAP_STEPS, 1, 96),
    ]);
    workloads
}

pub fn pool() -> Vec<Workload> {
    let mut workloads = Vec::new();
    let geometry = Geometry::Pool(200, 64);
    for blocks in [[32, 32], [45, 7]] {
        for from in [Step(TAKE, 64), Step(TAKE, 320)] {
            workloads.extend(POOL_STEPS[1..7].iter().map(|&to| Workload::Handover {
                geometry,
                steps: [from, to],
                blocks,
            }));
        }
    }
    workloads.extend(
        [(32, 64), (5, 45), (1, 96)].map(|(alike, block)| Workload::Churn {
            geometry,
            steps: POOL_STEPS,
            alike,
            block,
            threads: 192,
            rounds: 8,
        }),
    );
    workloads
}

pub fn config(schedule: Schedule, seed: u64) -> Config {
    let mut config = Config::default();
    (config.schedule, config.seed, config.step_limit) = (schedule, seed, 20_000_000);
    // The allocator must not need the order in which its `fence.sc` operations happen to run.
    (config.check_races, config.race_trusts_fence_order) = (true, false);
    config
}

/// A device for the workloads, with the linked module `ptx`.
pub fn estate(ptx: &str, schedule: Schedule) -> Estate {
    let mut config = config(schedule, 0);
    // Few blocks are resident, so that some have left before others come.
    (config.sms, config.warps_per_sm) = (2, 4);
    Estate::new(config, ptx, Geometry::Heap(1, PAGE))
}

/// What a run showed.
pub struct Outcome {
    pub races: Vec<Race>,
    /// Whether memory that was held at the start had another owner at the end.
    pub reused: bool,
}

impl Workload {
    /// Runs it in a new heap or pool, and checks the metadata afterwards.
    pub fn run(self, estate: &mut Estate, seed: u64) -> Outcome {
        let (Self::Handover { geometry, .. } | Self::Churn { geometry, .. }) = self;
        estate.renew(geometry, seed);
        let (pages, page_size) = geometry.pages();
        let fail = |why: String| panic!("{self:?}, seed {seed}: {why}");
        let (old, new, first, then) = match self {
            Self::Handover { steps, blocks, .. } => {
                let [old, new] = [0, 1].map(|side| {
                    // One too many, so that slabs are found full.
                    let threads = pages * page_size / steps[side].1 + 1;
                    estate.crew(threads, blocks[side])
                });
                // Hints written in this launch would pass order on. So have them there already.
                if seed % 2 == 1 {
                    (estate.everyone(new, |_| steps[1]))
                        .and_then(|()| estate.everyone(new, |_| Step(FREE, 1)))
                        .unwrap_or_else(fail);
                }
                let first = estate.orders(old, 1, |_, _| steps[0]);
                let leave = estate.orders(old, 1, |_, _| Step(FREE, 1));
                let arrive = estate.orders(new, TRIES, |_, _| {
                    Step(steps[1].0 + UNLESS_HOUSED, steps[1].1)
                });
                (old, new, first, vec![leave, arrive])
            }
            Self::Churn {
                steps,
                alike,
                block,
                threads,
                rounds,
                ..
            } => {
                let crew = estate.crew(threads, block);
                let script = |thread, round| {
                    let key = seed << 32 | u64::from(thread / alike) << 16 | u64::from(round);
                    steps[Rng::with_seed(key).usize(..steps.len())]
                };
                let first = estate.orders(crew, 1, |thread, _| script(thread, rounds));
                (crew, crew, first, vec![estate.orders(crew, rounds, script)])
            }
        };
        let mut run = |orders: &[&Orders], crew| {
            estate
                .run(orders)
                .and_then(|()| estate.audit(0))
                .unwrap_or_else(fail);
            estate.tenancies(crew)
        };
        let before = run(&[&first], old);
        let after = run(&then.iter().collect::<Vec<_>>(), new);
        let holds = |tenancy: &Tenancy, address| {
            tenancy.pointer != 0
                && (tenancy.pointer..tenancy.pointer + tenancy.size).contains(&address)
        };
        let reused = (after.iter().enumerate()).any(|(heir, now)| {
            let mut owners = before.iter().enumerate();
            owners.any(|(owner, was)| holds(was, now.pointer) && (then.len() > 1 || owner != heir))
        });
        Outcome {
            races: estate.simulator.take_races(),
            reused,
        }
    }
}
