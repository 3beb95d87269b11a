//! One scenario, run again and again with its victim frozen at different moments.

use std::collections::BTreeSet;

use aleator::HeapLayout;
use aleator::inspect::Row;
use aleator_proofs::tenants::*;
use aleator_sim::{FrozenWarp, Schedule};

use super::scenarios::{Scenario, Wave};

/// The rules of a heap or pool at rest that a call in flight may break: see `HeapCensus::check`.
const BROKEN_IN_FLIGHT: [&str; 7] = [
    // A new slab of several pages gets its first slot while it is still a run.
    "a slot word that is not in use has bits set",
    "a call was left unfinished",
    "a page's room is hidden from searches",
    "a slab's count is not that of its allocations",
    "a free page is hidden from searches",
    "a run has no start",
    // A run's pages are released one by one.
    "a run has a hole",
];

/// A scenario, set up.
pub struct Trial<'a> {
    estate: &'a mut Estate,
    scenario: Scenario,
    schedule: Schedule,
    seed: u64,
    /// How many pages the victim holds something in before its call.
    held: u32,
    start: Snapshot,
    /// Every crew but the victim.
    others: Vec<Crew>,
    filler: Crew,
    /// The victim's call, and its rivals' calls at the same time.
    contest: [Orders; 2],
    /// The rivals make the same calls while the victim is frozen.
    again: Orders,
    /// Everyone else frees everything.
    departures: Vec<Orders>,
    /// The filler asks for every page; and then gives each up for a slot of a class of its own.
    fill: Orders,
    convert: Orders,
}

fn nth<T: Copy>(items: &[T], thread: u32) -> Option<T> {
    items.iter().copied().cycle().nth(thread as usize)
}

fn admit(estate: &mut Estate, wave: Wave, launch_size: u32) -> Result<Crew, String> {
    let crew = estate.crew(wave.threads, 64);
    estate.everyone(crew.amid(launch_size), |_| Step(TAKE, wave.size))?;
    let stays = |thread: u32| thread.checked_rem(wave.keep) == Some(0);
    estate.everyone(crew, |it| Step(if stays(it) { IDLE } else { FREE }, 1))?;
    Ok(crew)
}

impl<'a> Trial<'a> {
    pub fn new(
        estate: &'a mut Estate,
        scenario: Scenario,
        schedule: Schedule,
        seed: u64,
    ) -> Result<Self, String> {
        estate.renew(scenario.geometry, seed);
        let (pages, page_size) = scenario.geometry.pages();
        let ballast = estate.lay_ballast(scenario.geometry, scenario.ballast)?;
        let victim = estate.crew(scenario.lanes, 32).amid(scenario.launch_size);
        let rivals = estate.crew(scenario.rivals.max(1), scenario.lanes.max(2));
        let rivals = rivals.amid(scenario.launch_size * scenario.lanes / 32);
        let filler = estate.crew(pages - scenario.ballast, 32);

        let mut others = vec![rivals];
        let wave = |estate: &mut _, wave: Option<_>| {
            wave.map(|it| admit(estate, it, scenario.launch_size))
        };
        others.extend(wave(estate, scenario.before).transpose()?);
        let idle = Step(IDLE, 1);
        let hold = |thread| nth(scenario.holds, thread).map_or(idle, |size| Step(TAKE, size));
        estate.everyone(victim, hold)?;
        estate.everyone(rivals, hold)?;
        others.extend(wave(estate, scenario.after).transpose()?);
        estate.audit(0)?;
        let holdings = estate.holdings(&[victim])?.into_iter();
        let held: BTreeSet<_> = holdings
            .flat_map(|(start, size)| (start..start + size).step_by(page_size as usize))
            .map(|address| address / u64::from(page_size))
            .collect();

        let call = |thread| nth(scenario.calls, thread).unwrap_or(idle);
        let rival = |thread, round| match thread < scenario.rivals {
            true => call(thread + round),
            false => idle,
        };
        // Those who only freed at first come back for the same size.
        let again = |thread, round| match rival(thread, round) {
            Step(FREE, _) => hold(thread),
            step => step,
        };
        let leave = |crew: &Crew| estate.orders(crew.amid(0), 1, |_, _| Step(FREE, 1));
        let departures = others.iter().map(leave).collect();
        let start = estate.snapshot(&[&others[..], &[victim]].concat());
        others.extend([filler, ballast]);
        Ok(Self {
            contest: [
                estate.orders(victim, 1, |thread, _| call(thread)),
                estate.orders(rivals, 1, rival),
            ],
            again: estate.orders(rivals, 1, again),
            departures,
            fill: estate.orders(filler, 1, |_, _| Step(TAKE, page_size)),
            convert: estate.orders(filler, 1, |_, _| Step(TAKE, page_size / 4)),
            estate,
            scenario,
            schedule,
            held: held.len() as u32,
            seed,
            start,
            others,
            filler,
        })
    }

    /// The pages of the run or the slab that `size` bytes get.
    fn pages_for(&self, size: u32) -> u32 {
        let (pages, page_size) = self.scenario.geometry.pages();
        let slab = || {
            let layout = HeapLayout::new(page_size.into(), pages, page_size, 0).ok()?;
            let slot = layout.rounded_size(size.max(1).into())?;
            Row {
                offset: 0,
                size: slot,
                count: 1,
                slot,
            }
            .slab(&layout)
        };
        match self.scenario.geometry {
            Geometry::Heap(..) if size != 0 => slab().map_or(size, |slab| slab.end as u32),
            _ => size,
        }
        .div_ceil(page_size)
    }

    /// Promise 3, in pages. A lane works on one slab or one run at a time, and a group of lanes
    /// has a slab in hand only while one of them still lacks a slot.
    pub fn bound(&self) -> u32 {
        let Scenario { holds, calls, .. } = self.scenario;
        let pages = |size: u32| self.pages_for(size);
        let each = (0..self.scenario.lanes).map(|lane| {
            let wanted = nth(calls, lane).filter(|step| step.0 != MISFREE);
            pages(
                nth(holds, lane)
                    .unwrap_or(0)
                    .max(wanted.map_or(0, |step| step.1)),
            )
        });
        each.sum()
    }

    /// A closer bound for a heap, when lanes that want the same stay together: the pages that the
    /// victim held, the `claimed` slabs with a slot of its own, its runs, and a slab in hand for each
    /// group. A class has one group, or for large slots one for each part of the warp that a slab can serve.
    fn bound_for_groups(&self, claimed: u32) -> Option<u32> {
        let (Geometry::Heap(_, page_size), Schedule::Converged) =
            (self.scenario.geometry, self.schedule)
        else {
            return None;
        };
        let calls = (0..self.scenario.lanes).filter_map(|lane| nth(self.scenario.calls, lane));
        let sizes = calls.filter(|step| step.0 == TAKE).map(|step| step.1);
        let (runs, slots): (Vec<_>, Vec<_>) = sizes.partition(|size| *size > page_size / 3);
        let runs: u32 = runs.iter().map(|size| self.pages_for(*size)).sum();
        let classes = BTreeSet::from_iter(slots).into_iter();
        let groups: u32 = classes
            .map(|size| (32u32 >> (page_size / size).ilog2()).max(1))
            .sum();
        Some(self.held + claimed + runs + groups)
    }

    fn contest(&mut self, issues: usize) -> Result<(Vec<u32>, Option<FrozenWarp>), String> {
        self.estate.restore(&self.start);
        self.estate.simulator.reseed(self.seed);
        let outcome = self
            .estate
            .with_launches(&self.contest.each_ref(), |simulator, launches| {
                simulator.launch_freezing(launches, issues)
            });
        outcome.map_err(|error| error.to_string())
    }

    /// The PTX line of each instruction that the victim issues, when it is left alone.
    pub fn trace(&mut self) -> Result<Vec<u32>, String> {
        Ok(self.contest(usize::MAX)?.0)
    }

    /// Freezes the victim after the `issued` lines. Returns how many pages it withheld.
    pub fn freeze(&mut self, issued: &[u32]) -> Result<u32, String> {
        let (trace, frozen) = self.contest(issued.len())?;
        let frozen = frozen.filter(|_| trace == issued);
        let frozen = frozen.ok_or("the run did not repeat itself")?;
        self.estate.holdings(&self.others)?;
        self.estate.run(&[&self.again])?;
        self.estate.holdings(&self.others)?;
        self.estate
            .run(&self.departures.iter().collect::<Vec<_>>())?;
        self.estate.run(&[&self.fill])?;
        self.estate.holdings(&self.others)?;
        let withheld = self.check_withheld()?;

        // The victim wakes in a heap whose other pages are all runs, or else of another class.
        if issued.len() % 2 == 1 {
            self.estate.run(&[&self.convert])?;
        }
        let thawed = (self.estate).with_launches(&[&self.contest[0]], |simulator, launches| {
            simulator.thaw(&launches[0], frozen)
        });
        thawed.map_err(|error| format!("once thawed: {error}"))?;
        let misfrees = (0..self.scenario.lanes)
            .filter(|lane| matches!(nth(self.scenario.calls, *lane), Some(Step(MISFREE, _))));
        (self.estate.audit(misfrees.count() as u64))
            .map_err(|why| format!("once thawed: {why}"))?;
        Ok(withheld)
    }

    /// For when the filler has all the pages that it can get, and nobody else has any.
    fn check_withheld(&self) -> Result<u32, String> {
        let tenancies = self.estate.tenancies(self.filler);
        let withheld = tenancies.iter().filter(|it| it.pointer == 0).count() as u32;
        let census = self.estate.census();
        let slots: u32 = census.slots.values().sum();
        let closer = self.bound_for_groups(census.slots.len() as u32);
        let bound = self.bound().min(closer.unwrap_or(u32::MAX));
        match census.live {
            Err(unsound) if !BROKEN_IN_FLIGHT.contains(&unsound.problem) => {
                Err(format!("{unsound:?}"))
            }
            _ if slots > self.scenario.lanes => Err(format!("it withholds {slots} slots")),
            _ if withheld > bound => Err(format!("it withholds {withheld} pages")),
            _ => Ok(withheld),
        }
    }
}
