//! Takes every entrant through every case.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use aleator_host::{Device, Schedule, SimulatorConfig};

use crate::Error;
use crate::cases::{Case, Scale};
use crate::entrant::Entrant;
use crate::error::Stop;
use crate::footprint::Source;
use crate::log::cost;
use crate::plan::{Plan, Suite, Venue, distinct};
use crate::results::{Cost, Parameters, Results, Row, VERSION};
use crate::rig::{BLOCK, Rig};
use crate::score;
use crate::session::Session;
use crate::targets;
use crate::workloads::{Demand, admit, lists};

/// Is told, from any thread, how many of [`Run::steps`] are done and what starts next.
pub type Progress<'a> = &'a (dyn Fn(u64, &str) + Sync);

/// A plan that has been checked and laid out.
pub struct Run {
    plan: Plan,
    venue: Venue,
    entrants: Vec<Entrant>,
    cases: Vec<Case>,
    heap_bytes: u64,
}

impl Run {
    /// Checks a plan. Nothing is launched yet.
    ///
    /// # Errors
    ///
    /// The plan is out of range, names no allocator that can take part, or does not fit the device.
    pub fn new(plan: Plan, venue: Venue) -> Result<Self, Error> {
        plan.check()?;
        let mut entrants = plan.entrants(&venue)?;
        let heap_bytes = plan.heap(&venue, &entrants)?;
        let scale = Scale {
            plan: &plan,
            simulated: venue.is_simulated(),
            heap_bytes,
        };
        let mut cases = Vec::new();
        for suite in plan.chosen_suites() {
            let before = cases.len();
            let entered = |case: &Case| entrants.iter().any(|entrant| case.enters(entrant));
            cases.extend(scale.cases(suite).into_iter().filter(entered));
            if cases.len() == before && !plan.suites.is_empty() {
                return Err(Error::Plan(format!(
                    "`{}` has no case for these --allocators and --threads; \
                     choose others, or leave the suite out",
                    suite.name()
                )));
            }
        }
        let known = distinct(cases.iter().flat_map(Case::names));
        if let Some(name) = plan.cases.iter().find(|name| !known.contains(name)) {
            return Err(Error::Plan(format!(
                "there is no case {name:?}; choose from {}",
                known.join(", ")
            )));
        }
        let chosen = |name: &String| plan.cases.is_empty() || plan.cases.contains(name);
        cases.retain(|case| case.names().iter().any(chosen));
        entrants.retain(|entrant| cases.iter().any(|case| case.enters(entrant)));
        if entrants.is_empty() {
            let problem = "no suite has a case for these --allocators and --threads; choose others";
            return Err(Error::Plan(problem.into()));
        }
        Ok(Self {
            plan,
            venue,
            entrants,
            cases,
            heap_bytes,
        })
    }

    /// Each case with each of its entrants, by their places.
    fn pairs(&self) -> Vec<(&Case, usize)> {
        let places = 0..self.entrants.len();
        let all = (self.cases.iter()).flat_map(|case| places.clone().map(move |it| (case, it)));
        all.filter(|&(case, it)| case.enters(&self.entrants[it]))
            .collect()
    }

    /// How much work there is, in the units of [`Progress`].
    pub fn steps(&self) -> u64 {
        self.pairs().len() as u64
    }

    /// Runs every case. An entrant that breaks a rule or faults only has rows that say so.
    pub fn execute(&self, progress: Progress<'_>) -> Results {
        progress(0, "checking the allocators");
        let (empty_launch, rows) = match &self.venue {
            Venue::Shared(device) => self.in_turns(device, progress),
            Venue::Simulators { config, jobs } => self.apart(config, *jobs, progress),
        };
        let (plan, simulated) = (&self.plan, self.venue.is_simulated());
        let names = |keep: &dyn Fn(&&Entrant) -> bool| {
            distinct(self.entrants.iter().filter(keep).map(|it| it.name.clone()))
        };
        let (device, schedule) = match &self.venue {
            Venue::Shared(device) => (device.name(), None),
            Venue::Simulators { config, .. } => match config.schedule {
                Schedule::Converged => ("simulator", Some("converged".into())),
                Schedule::Random => ("simulator", Some("random".into())),
            },
        };
        let mut verdicts = lists::judge(&rows, simulated);
        if self.cases.iter().any(|case| case.suite == Suite::Targets) {
            verdicts.extend(targets::judge(&rows, &self.entrants, plan.seed, simulated));
        }
        Results {
            version: VERSION,
            aleator: env!("CARGO_PKG_VERSION").into(),
            device: device.into(),
            simulated,
            seed: plan.seed,
            parameters: Parameters {
                quick: plan.quick,
                suites: distinct(self.cases.iter().map(|case| case.suite.name().into())),
                allocators: names(&|_| true),
                sizes: plan.sizes.clone(),
                threads: plan.threads.clone(),
                heap_bytes: self.heap_bytes,
                rounds: self.cases.iter().map(|case| case.rounds).max().unwrap_or(0),
                block: BLOCK,
                schedule,
                assumed_registers: names(&|it| {
                    simulated && it.footprint().source == Source::Assumed
                }),
            },
            model: simulated.then(|| plan.model.clone()),
            empty_launch,
            targets: verdicts,
            score: score::of(&rows, &self.entrants),
            rows,
        }
    }

    fn simulate<'a>(
        &'a self,
        config: &SimulatorConfig,
        entrant: &'a Entrant,
    ) -> Result<Rig<'a>, Stop> {
        Rig::load(
            &Device::simulator(config.clone())?,
            entrant,
            &self.plan.model.constants,
        )
    }

    /// Each pair on a simulator of its own.
    fn apart(
        &self,
        config: &SimulatorConfig,
        jobs: usize,
        progress: Progress<'_>,
    ) -> (Cost, Vec<Row>) {
        let admitted = in_parallel(&self.entrants, jobs, |entrant| {
            // These launches are small, so a hang can be told much sooner than in a case.
            let mut config = config.clone();
            config.step_limit = config.step_limit.min(SimulatorConfig::default().step_limit);
            admit(&self.simulate(&config, entrant)?, self.plan.seed)
        });
        let done = AtomicUsize::new(0);
        let rows = in_parallel(&self.pairs(), jobs, |&(case, place)| {
            let entrant = &self.entrants[place];
            progress(
                done.load(Relaxed) as u64,
                &format!("{}: {}", describe(case), entrant.name),
            );
            let rig = admitted[place]
                .clone()
                .and_then(|()| self.simulate(config, entrant));
            let rows = Session::new(self.plan.seed, false).play(case, &[(entrant, &rig)]);
            done.fetch_add(1, Relaxed);
            rows
        });
        let rigs = self
            .entrants
            .iter()
            .filter_map(|it| self.simulate(config, it).ok());
        let empty = rigs
            .map(|rig| empty_launch(&rig, 1))
            .find(|it| !it.samples.is_empty());
        (empty.unwrap_or_default(), rows.concat())
    }

    /// All on one device, each with its module loaded once.
    fn in_turns(&self, device: &Device, progress: Progress<'_>) -> (Cost, Vec<Row>) {
        let paced = !device.is_simulator() && self.plan.rounds.is_none();
        let mut session = Session::new(self.plan.seed, paced);
        let rigs = Vec::from_iter(
            self.entrants
                .iter()
                .map(|it| self.enrol(device, it, &mut session)),
        );
        let costs = rigs.iter().flatten().map(|rig| empty_launch(rig, 100));
        let empty = costs.into_iter().find(|it| !it.samples.is_empty());
        let (mut rows, mut done) = (Vec::new(), 0);
        for case in &self.cases {
            progress(done, &describe(case));
            let field = Vec::from_iter(
                self.entrants
                    .iter()
                    .zip(&rigs)
                    .filter(|it| case.enters(it.0)),
            );
            rows.extend(session.play(case, &field));
            done += field.len() as u64;
        }
        (empty.unwrap_or_default(), rows)
    }

    /// Loads an entrant's module, and checks the entrant.
    fn enrol<'a>(
        &'a self,
        device: &Device,
        entrant: &'a Entrant,
        session: &mut Session,
    ) -> Result<Rig<'a>, Stop> {
        session.alive()?;
        if entrant.guest && !device.is_simulator() {
            // A fault on the GPU would take everyone's results with it, so look for one first.
            // It needs no modelled times, for which `ptxas` would have to count registers.
            let rehearsal = (self.simulate(&SimulatorConfig::default(), entrant))
                .inspect(|rig| rig.device.set_profiling(None));
            if let Err(Stop::Faulted(why)) = rehearsal.and_then(|rig| admit(&rig, self.plan.seed))
                && !why.starts_with("unsupported instruction")
            {
                return Err(Stop::Broke(format!(
                    "kept off the GPU, since on the simulator: {why}"
                )));
            }
        }
        if entrant.is_cuda() {
            device.set_cuda_heap(self.heap_bytes)?;
        }
        let rig = Rig::load(device, entrant, &self.plan.model.constants)?;
        session.attempt(&rig, || admit(&rig, self.plan.seed))?;
        Ok(rig)
    }
}

fn describe(case: &Case) -> String {
    let Demand {
        largest, threads, ..
    } = case.workload.demand();
    let (suite, names) = (case.suite.name(), case.names());
    format!("{suite}, {}, {largest} B, {threads} threads", names[0])
}

/// The cost of `count` launches of one warp that does nothing, after as many to warm up. A module
/// that has no such kernel gives no samples.
fn empty_launch(rig: &Rig<'_>, count: usize) -> Cost {
    let samples = (0..2 * count).filter_map(|_| rig.launch("bench_empty", 1, &[]).ok());
    cost(samples.skip(count).collect())
}

/// `work` on each of `items`, in `jobs` threads, with the results in the items' order.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let (next, results) = (Mutex::new(items.iter().enumerate()), Mutex::new(Vec::new()));
    let worker = || {
        while let Some((place, item)) = next.lock().ok().and_then(|mut next| next.next()) {
            let result = work(item);
            if let Ok(mut results) = results.lock() {
                results.push((place, result));
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..jobs.min(items.len()) {
            // Without another thread, this one does more of the work.
            drop(std::thread::Builder::new().spawn_scoped(scope, worker));
        }
        worker();
    });
    let mut results = results
        .into_inner()
        .unwrap_or_else(|poisoned| poisoned.into_inner());
    results.sort_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}
