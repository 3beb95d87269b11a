//! A model is a scene and the calls that race on it. Every execution of it must pass the same checks.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::machine::{Lane, Meeting};
use crate::scene::{DATA, GRAIN, Scene, enter};

/// Ends the execution. It is not a panic, since thousands are expected and none needs a backtrace.
pub fn fail(problem: &str) -> ! {
    resume_unwind(Box::new(problem.to_owned()))
}

pub fn require(holds: bool, problem: &str) {
    if !holds {
        fail(problem);
    }
}

/// What `work` returns, or why it failed.
pub fn attempt<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| match payload.downcast::<String>() {
        Ok(text) => *text,
        Err(other) => other.downcast_ref::<&str>().unwrap_or(&"").to_string(),
    })
}

#[derive(Clone, Copy)]
pub enum Call {
    /// Allocates so many bytes, a whole class or run, and writes to them.
    Take(u64),
    /// Writes to an allocation of the scene's, and frees it.
    Give(u64),
    /// Frees what this lane took last, if it got anything.
    GiveBack,
    /// Frees a pointer that another lane frees too. Exactly one of them must be accepted.
    GiveToo(u64),
}

/// The calls of each lane. The lanes of a warp make theirs together.
pub type Warp = Vec<Vec<Call>>;

/// The words that an execution has changed, and what it has left live.
type Ending = (Vec<(u32, u64)>, BTreeMap<u64, u64>);

pub struct Model {
    pub scene: Scene,
    pub warps: Vec<Warp>,
    /// How many `Take`s may get memory.
    pub served: RangeInclusive<u32>,
    /// Whether they must take all that there is.
    fills: bool,
    /// What must be there to be had afterwards, if none was served.
    leaves: Option<u64>,
    audited: RefCell<HashSet<Ending>>,
}

impl Model {
    pub fn of_warps(scene: Scene, warps: &[&[&[Call]]], served: RangeInclusive<u32>) -> Self {
        let lanes = |warp: &&[&[Call]]| warp.iter().map(|calls| calls.to_vec()).collect();
        Self {
            scene,
            warps: warps.iter().map(lanes).collect(),
            served,
            fills: false,
            leaves: None,
            audited: RefCell::default(),
        }
    }

    /// A model whose warps have one lane each.
    pub fn new(scene: Scene, threads: &[&[Call]], served: RangeInclusive<u32>) -> Self {
        let warps: Vec<_> = threads.iter().map(std::slice::from_ref).collect();
        Self::of_warps(scene, &warps, served)
    }

    pub fn filling(self) -> Self {
        Self {
            fills: true,
            ..self
        }
    }

    pub fn leaving(self, bytes: u64) -> Self {
        Self {
            leaves: Some(bytes),
            ..self
        }
    }

    /// How many different ways its executions have ended so far.
    pub fn endings(&self) -> usize {
        self.audited.borrow().len()
    }
}

/// What one execution has handed out. It is outside the modelled memory, so it orders nothing.
pub struct Ledger {
    live: RefCell<BTreeMap<u64, u64>>,
    served: Cell<u32>,
    /// Refused frees, less those that should be.
    refused: Cell<i32>,
}

impl Ledger {
    pub fn new(model: &Model) -> Self {
        Self {
            live: RefCell::new(model.scene.live.clone()),
            served: Cell::new(0),
            refused: Cell::new(0),
        }
    }

    /// Makes one lane's `calls`. `warp` is the mask of its warp's lanes.
    pub fn perform(&self, model: &Model, lane: &dyn Lane, warp: u32, calls: &[Call]) {
        let (arena, mut taken) = (model.scene.arena, 0);
        let write = |address, bytes| {
            let first = (address - DATA) / GRAIN;
            (first..first + bytes / GRAIN).for_each(|grain| lane.write(grain as usize));
        };
        let give = |address, bytes: Option<u64>| {
            self.live.borrow_mut().remove(&address);
            bytes.inspect(|&bytes| write(address, bytes));
            let refused = !arena.give(lane, address);
            self.refused.update(|count| count + i32::from(refused));
        };
        let size = |address| self.live.borrow().get(&address).copied();
        for &call in calls {
            lane.meet(warp, 0, Meeting::Wait);
            match call {
                Call::Take(bytes) => {
                    taken = arena.take(lane, bytes);
                    if taken != 0 {
                        enter(&mut self.live.borrow_mut(), arena, taken, bytes);
                        self.served.update(|count| count + 1);
                        write(taken, bytes);
                    }
                }
                Call::Give(address) => give(address, size(address)),
                Call::GiveBack => give(taken, size(taken)),
                Call::GiveToo(address) => {
                    let second = size(address).is_none();
                    self.refused.update(|count| count - i32::from(second));
                    give(address, None);
                }
            }
        }
    }

    /// Checks the ending, given the last value of each word that may have `changed`.
    pub fn close(&self, model: &Model, changed: impl Iterator<Item = (u32, u64)>) {
        let served = self.served.get();
        let full = self.live.borrow().values().sum::<u64>() == model.scene.arena.capacity();
        require(
            served >= *model.served.start() && (full || !model.fills),
            "null, though there was room",
        );
        require(served <= *model.served.end(), "more was served than fits");
        require(self.refused.get() == 0, "a free got the wrong verdict");

        let differs = |&(index, value): &(u32, u64)| model.scene.words[index as usize] != value;
        let mut changed: Vec<_> = changed.filter(differs).collect();
        changed.sort_unstable();
        let ending = (changed, self.live.take());
        if model.audited.borrow().contains(&ending) {
            return;
        }
        let mut scene = model.scene.clone();
        for &(index, value) in &ending.0 {
            scene.words[index as usize] = value;
        }
        scene.live = ending.1.clone();
        if let (0, Some(bytes)) = (served, model.leaves) {
            scene.clone().take(bytes);
        }
        scene.audit();
        model.audited.borrow_mut().insert(ending);
    }
}
