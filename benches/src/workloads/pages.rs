//! The paper's experiment: threads each take one page of a pool whose free pages are scattered.
//!
//! The searches get a bitmap that the host sets. A queue takes all of its pages, and frees some
//! that are chosen at random.

use aleator_host::Pool;

use super::formulas::Occupancy;
use super::{Demand, Load, Sizes, Trial, Workload};
use crate::arena::{Arena, spanned};
use crate::array::Array;
use crate::entrant::{Entrant, Role, Search};
use crate::error::Stop;
use crate::ledger::Block;
use crate::log::{Line, Log};
use crate::results::{Point, Round};

const PAGE_SIZE: u32 = 16;

pub(crate) struct Pages {
    pub pages: u32,
    pub heap_bytes: u64,
    /// By rising `free`.
    pub stages: Vec<Stage>,
}

#[derive(Clone)]
pub(crate) struct Stage {
    pub case: String,
    pub free: u32,
    /// Fewer than `free`.
    pub threads: u32,
    pub lanes: u32,
}

impl Pages {
    fn load(&self, threads: u32) -> Load {
        Load::full_warps(threads, Sizes::one(PAGE_SIZE), self.heap_bytes)
    }
}

impl Workload for Pages {
    fn demand(&self) -> Demand {
        self.load(self.pages).filling()
    }

    fn lines(&self) -> Vec<Line> {
        let line = |stage: &Stage| {
            let point = Point {
                lanes: stage.lanes,
                pages: Some(self.pages.into()),
                free_pages: Some(stage.free.into()),
                ..self.load(stage.threads).point()
            };
            Line::new(&stage.case, "malloc", point).only(Round::Warm)
        };
        self.stages.iter().map(line).collect()
    }

    fn stages(&self) -> usize {
        self.stages.len()
    }

    fn enters(&self, entrant: &Entrant) -> bool {
        match entrant.role {
            Role::Search(_) => true,
            Role::Allocator(_) => entrant.guest || entrant.is_queue(),
            Role::Header | Role::Reference => false,
        }
    }

    fn start(&self, arena: &mut Arena<'_>) -> Result<Box<dyn Trial + '_>, Stop> {
        let Role::Search(search) = arena.rig.entrant.role else {
            let sizes = self.load(self.pages).draw(arena);
            let (held, _) = arena.take(&sizes, 32)?;
            // Whatever else the heap holds is never freed, so exactly `pages` are in play.
            arena.fill(Sizes::one(PAGE_SIZE))?;
            return Ok(Box::new(Queueing {
                workload: self,
                held,
            }));
        };
        let memory = arena
            .memory()?
            .slice(0..u64::from(self.pages * PAGE_SIZE))?;
        Ok(Box::new(Searching {
            workload: self,
            search,
            pool: Pool::within(memory, PAGE_SIZE, arena.random.u64(..))?,
            steps: Array::zeroed(&arena.rig.device, 0)?,
            order: (0..self.pages).collect(),
        }))
    }
}

struct Queueing<'a> {
    workload: &'a Pages,
    held: Vec<Block>,
}

impl Trial for Queueing<'_> {
    fn round(
        &mut self,
        arena: &mut Arena<'_>,
        stage: usize,
        log: &mut Log<'_>,
    ) -> Result<(), Stop> {
        let (pages, wanted) = (self.workload.pages, &self.workload.stages[stage]);
        let excess = self.held.len() - (pages - wanted.free) as usize;
        let freed = arena.pick(&mut self.held, excess);
        arena.give(&freed, 32)?;
        let sizes = self.workload.load(wanted.threads).draw(arena);
        let (blocks, sample) = arena.take(&sizes, wanted.lanes)?;
        log.sample(stage, sample);
        self.held.extend(blocks);
        Ok(())
    }
}

struct Searching<'a> {
    workload: &'a Pages,
    search: Search,
    pool: Pool,
    steps: Array<u32>,
    /// The pages, of which each round shuffles the free ones to the front.
    order: Vec<u32>,
}

impl Searching<'_> {
    /// Leaves `free` pages free, chosen uniformly, and returns the bitmap of those taken.
    fn scatter(&mut self, free: u32, random: &mut fastrand::Rng) -> Result<Vec<u64>, Stop> {
        let pages = self.order.len();
        let mut taken = vec![u64::MAX; pages / 64];
        for place in 0..free as usize {
            self.order.swap(place, random.usize(place..pages));
            taken[self.order[place] as usize / 64] &= !(1 << (self.order[place] % 64));
        }
        self.pool.occupy(&taken)?;
        Ok(taken)
    }

    /// Checks that every pointer is a page that was free, and that no two are the same.
    fn check(&self, pointers: &[u64], mut taken: Vec<u64>) -> Result<(), Stop> {
        for &pointer in pointers {
            let offset = pointer.wrapping_sub(self.pool.layout().data());
            let (page, inside) = (offset / u64::from(PAGE_SIZE), offset % u64::from(PAGE_SIZE));
            match taken.get_mut((page / 64) as usize) {
                Some(word) if inside == 0 && *word >> (page % 64) & 1 == 0 => {
                    *word |= 1 << (page % 64)
                }
                _ => return Err(Stop::Broke(format!("{pointer:#x} was not a free page"))),
            }
        }
        Ok(())
    }
}

impl Trial for Searching<'_> {
    fn round(
        &mut self,
        arena: &mut Arena<'_>,
        stage: usize,
        log: &mut Log<'_>,
    ) -> Result<(), Stop> {
        let Stage {
            free,
            threads,
            lanes,
            ..
        } = self.workload.stages[stage];
        let taken = self.scatter(free, &mut arena.random)?;
        arena.pointers.reserve(threads as usize)?;
        self.steps.reserve(threads as usize)?;
        let kernel = match self.search {
            Search::Rw => "search_rw",
            Search::RwBm => "search_rw_bm",
            Search::CoRw => "search_corw",
            Search::Aleator => "search_aleator",
        };
        let arguments = [
            (&self.pool).into(),
            arena.pointers.argument(),
            self.steps.argument(),
            lanes.into(),
            threads.into(),
        ];
        log.sample(
            stage,
            arena
                .rig
                .launch(kernel, spanned(threads, lanes), &arguments)?,
        );
        self.check(&arena.pointers.download(threads as usize)?, taken)?;

        let steps = self.steps.download(threads as usize)?;
        let slowest = steps
            .chunks(lanes as usize)
            .filter_map(|warp| warp.iter().max());
        let tas = steps.iter().map(|&it| f64::from(it)).sum::<f64>() / f64::from(threads);
        let was =
            slowest.map(|&it| f64::from(it)).sum::<f64>() / f64::from(threads.div_ceil(lanes));
        let rounds = f64::from(log.round + 1);
        let mean = |so_far: Option<f64>, new: f64| {
            Some(so_far.map_or(new, |old| old + (new - old) / rounds))
        };
        let figures = log.figures(stage);
        if figures.tas.is_none() {
            let occupancy = Occupancy {
                pages: self.workload.pages.into(),
                free: free.into(),
                threads,
                lanes,
            };
            (figures.tas_formula, figures.was_formula) = occupancy.steps(self.search).unzip();
        }
        (figures.tas, figures.was) = (mean(figures.tas, tas), mean(figures.was, was));
        Ok(())
    }
}
