//! Turns a plan into cases: a workload each, with its sizes, threads, heap and rounds.

mod score;
mod suites;

use crate::entrant::{ALEATOR, ARRAY, Entrant};
use crate::plan::{LEAST_HEAP, Plan, Suite, distinct};
use crate::workloads::{Cycle, Load, Sizes, Variant, Workload};

pub(crate) struct Case {
    pub suite: Suite,
    pub workload: Box<dyn Workload>,
    /// The most warm rounds of each stage.
    pub rounds: u32,
    /// Whether the baselines and contenders stay out.
    alone: bool,
}

impl Case {
    pub fn enters(&self, entrant: &Entrant) -> bool {
        let wanted = !self.alone || [ALEATOR, ARRAY].contains(&&entrant.name[..]);
        wanted && self.workload.enters(entrant)
    }

    /// The names that its rows have.
    pub fn names(&self) -> Vec<String> {
        distinct(self.workload.lines().into_iter().map(|line| line.case))
    }

    fn alone(self) -> Self {
        Self {
            alone: true,
            ..self
        }
    }

    fn once(self) -> Self {
        Self { rounds: 0, ..self }
    }
}

/// Chooses what the plan leaves open.
pub(crate) struct Scale<'a> {
    pub plan: &'a Plan,
    pub simulated: bool,
    pub heap_bytes: u64,
}

/// The suite whose cases are being listed.
struct Lister<'a> {
    scale: &'a Scale<'a>,
    suite: Suite,
}

impl Scale<'_> {
    pub fn cases(&self, suite: Suite) -> Vec<Case> {
        let lister = Lister { scale: self, suite };
        let mut cases = match suite {
            Suite::Score => lister.score(),
            Suite::Lists => lister.lists(),
            Suite::Pages => lister.pages(),
            Suite::Single => lister.single(),
            Suite::Mixed => lister.mixed(),
            Suite::Scaling => lister.scaling(),
            Suite::OutOfMemory | Suite::Obtainable => lister.capacity(),
            Suite::Fragmentation => lister.fragmentation(),
            Suite::Work | Suite::Write | Suite::Slowest => lister.by_load(),
            Suite::Graph => lister.graph(),
            Suite::Churn => lister.churn(),
            Suite::Survivors => lister.survivors(),
            Suite::Targets => lister.targets(),
        };
        // Thread counts that were cut down to fit the heap may have become equal.
        let mut seen = Vec::new();
        cases.retain(|case| {
            let first = case.workload.lines().swap_remove(0);
            let key = (first.case, first.operation, first.point);
            !seen.contains(&key) && {
                seen.push(key);
                true
            }
        });
        cases
    }

    /// The value for the quick run, the full run on the simulator, or the full run on a GPU.
    fn pick<T>(&self, quick: T, simulator: T, gpu: T) -> T {
        match (self.plan.quick, self.simulated) {
            (true, _) => quick,
            (false, true) => simulator,
            (false, false) => gpu,
        }
    }
}

/// What a request takes in an allocator that rounds to powers of two.
fn rounded(size: u32) -> u64 {
    size.max(16).next_power_of_two().into()
}

fn chosen(given: &[u64], default: &[u32]) -> Vec<u32> {
    match given {
        [] => default.into(),
        _ => distinct(given.iter().map(|&value| value as u32)),
    }
}

impl Lister<'_> {
    fn case(&self, workload: impl Workload + 'static) -> Case {
        let Scale {
            plan, simulated, ..
        } = *self.scale;
        let usual = self.scale.pick(if simulated { 1 } else { 10 }, 1, 100);
        Case {
            suite: self.suite,
            workload: Box::new(workload),
            rounds: plan.rounds.unwrap_or(usual),
            alone: false,
        }
    }

    fn sizes(&self, quick: &[u32], full: &[u32]) -> Vec<u32> {
        chosen(&self.scale.plan.sizes, self.scale.pick(quick, full, full))
    }

    fn threads(&self, default: u32) -> Vec<u32> {
        chosen(&self.scale.plan.threads, &[default])
    }

    fn usual_threads(&self) -> Vec<u32> {
        self.threads(self.scale.pick(8192, 1 << 15, 100_000))
    }

    /// A case's name, with the thread count if several were asked for, to keep their charts apart.
    fn name(&self, name: &str, threads: u32) -> String {
        match self.scale.plan.threads.len() {
            0 | 1 => name.into(),
            _ => format!("{name}-{threads}-threads"),
        }
    }

    /// As many of `threads` as take at most half of the heap.
    fn load(&self, threads: u32, sizes: Sizes) -> Load {
        let heap_bytes = self.scale.heap_bytes;
        let most = (heap_bytes / 2 / rounded(sizes.most)).max(1);
        Load::full_warps(most.min(threads.into()) as u32, sizes, heap_bytes)
    }

    /// A heap that is to be filled, of about `bytes`.
    fn small_heap(&self, bytes: u64) -> u64 {
        bytes.clamp(LEAST_HEAP, self.scale.heap_bytes)
    }

    fn cycle(&self, name: &str, load: Load) -> Case {
        self.case(Cycle {
            case: name.into(),
            load,
            variant: match self.suite {
                Suite::Fragmentation => Variant::Spans,
                _ => Variant::Plain,
            },
        })
    }

    /// A cycle for each of the usual thread counts and each of `sizes`.
    fn sweep(&self, name: &str, sizes: &[u32], load: impl Fn(u32, u32) -> Load) -> Vec<Case> {
        let each = |threads| {
            let (name, load) = (self.name(name, threads), &load);
            sizes
                .iter()
                .map(move |&size| self.cycle(&name, load(threads, size)))
        };
        self.usual_threads().into_iter().flat_map(each).collect()
    }
}
