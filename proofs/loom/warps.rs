//! Explores a model whose lanes cooperate. Loom cannot: all its ways to wait also order memory,
//! and a vote or a shuffle must not.
//!
//! In the plain execution the warps run one after another, a lane runs until it has to wait for its
//! fellows, and each load returns the newest value. A *detour* is a switch to another lane before an
//! access or a fence, or a load of an older value. This runs every execution with up to so many
//! detours, for every order of the warps.

use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, Yielder};

use crate::machine::{Lane, Meeting, Update, WARP};
use crate::memory::Memory;
use crate::model::{Ledger, Model, attempt, require};

/// Far more accesses than any model makes in one execution.
const MOST_STEPS: u32 = 10_000;

/// The choices of the current execution, for a depth-first search that replays from the start.
#[derive(Default)]
struct Path {
    /// The option taken at each choice, and how many there are.
    choices: Vec<(usize, usize)>,
    next: usize,
    detours_left: u32,
}

impl Path {
    fn choose(&mut self, options: usize) -> usize {
        if options <= 1 {
            return 0;
        }
        if self.next == self.choices.len() {
            self.choices.push((0, options));
        }
        self.next += 1;
        self.choices[self.next - 1].0
    }

    /// A choice in which every option but 0 is a detour.
    fn stray(&mut self, options: usize) -> usize {
        let option = self.choose(if self.detours_left == 0 { 1 } else { options });
        self.detours_left -= u32::from(option != 0);
        option
    }

    /// Moves on to the next execution, if there is one.
    fn advance(&mut self) -> bool {
        while let Some((taken, options)) = self.choices.pop() {
            if taken + 1 < options {
                self.choices.push((taken + 1, options));
                return true;
            }
        }
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Ready,
    /// At an `activemask`, which takes in all of the warp that can still get to the same one.
    Gathering(&'static Location<'static>),
    Meeting {
        lanes: u32,
        kind: Meeting,
    },
    Done,
}

#[derive(Clone, Copy)]
struct Thread {
    /// Where its warp's lane 0 is among all threads, and its own number in the warp.
    base: usize,
    number: usize,
    state: State,
    /// What it has brought to a meeting, and what it takes away from one.
    offered: u64,
    received: [u64; WARP],
}

struct World {
    memory: Memory,
    path: Path,
    threads: Vec<Thread>,
    running: usize,
    steps: u32,
}

impl World {
    fn find(&self, test: impl Fn(usize, &Thread) -> bool) -> impl Iterator<Item = usize> {
        (0..self.threads.len()).filter(move |&id| test(id, &self.threads[id]))
    }

    /// Perhaps makes another thread the running one, before this one's next step.
    fn preempt(&mut self) {
        self.steps += 1;
        require(self.steps < MOST_STEPS, "a call hangs");
        if self.path.detours_left == 0 {
            return;
        }
        let running = self.running;
        let other = |id, thread: &Thread| id != running && thread.state == State::Ready;
        if let Some(rank) = self.path.stray(self.find(other).count() + 1).checked_sub(1) {
            let chosen = self.find(other).nth(rank);
            self.running = chosen.unwrap();
        }
    }

    /// Chooses who runs, now that the running thread cannot. False if all are done.
    fn hand_over(&mut self) -> bool {
        let base = self.threads[self.running].base;
        let fellows =
            |state| move |_, thread: &Thread| thread.base == base && thread.state == state;
        if self.find(fellows(State::Ready)).next().is_none() {
            let gathers = |thread: &Thread| matches!(thread.state, State::Gathering(_));
            while let Some(first) = self
                .threads
                .iter()
                .find(|it| it.base == base && gathers(it))
            {
                let gathered = self.find(fellows(first.state));
                let lanes = gathered.fold(0, |lanes, id| lanes | 1 << (id - base));
                for number in members(lanes) {
                    let thread = &mut self.threads[base + number];
                    (thread.state, thread.received[0]) = (State::Ready, lanes.into());
                }
            }
        }
        let fellow = self.find(fellows(State::Ready)).next();
        fellow.map(|id| self.running = id).is_some() || self.start_a_warp()
    }

    fn start_a_warp(&mut self) -> bool {
        let mut ready: Vec<_> = self
            .find(|_, thread| thread.state == State::Ready)
            .collect();
        ready.dedup_by_key(|id| self.threads[*id].base);
        if ready.is_empty() {
            let done = self
                .threads
                .iter()
                .all(|thread| thread.state == State::Done);
            require(done, "lanes wait for each other for ever");
            return false;
        }
        self.running = ready[self.path.choose(ready.len())];
        true
    }

    /// The running thread comes to a meeting, and ends it if it is the last.
    fn arrive(&mut self, lanes: u32, value: u64, kind: Meeting) {
        let (state, me) = (
            State::Meeting { lanes, kind },
            &mut self.threads[self.running],
        );
        require(lanes >> me.number & 1 != 0, "a lane is not in its own mask");
        (me.state, me.offered) = (state, value);
        let base = me.base;
        let ids = members(lanes).map(|number| base + number);
        if !ids.clone().all(|id| self.threads[id].state == state) {
            return;
        }
        let mut values = [0; WARP];
        ids.clone()
            .for_each(|id| values[id - base] = self.threads[id].offered);
        if kind == Meeting::Barrier {
            self.memory.barrier(ids.clone());
        }
        for id in ids {
            (self.threads[id].state, self.threads[id].received) = (State::Ready, values);
        }
    }
}

fn members(lanes: u32) -> impl Iterator<Item = usize> + Clone {
    (0..WARP).filter(move |number| lanes >> number & 1 != 0)
}

struct Fibre<'a> {
    world: &'a RefCell<World>,
    yielder: &'a Yielder<(), ()>,
    id: usize,
}

impl Fibre<'_> {
    /// Lets others run until it is this thread's turn again, and then does `work`.
    fn resume<R>(&self, work: impl FnOnce(&mut World) -> R) -> R {
        while self.world.borrow().running != self.id {
            self.yielder.suspend(());
        }
        work(&mut self.world.borrow_mut())
    }

    fn step<R>(&self, work: impl FnOnce(&mut World) -> R) -> R {
        self.world.borrow_mut().preempt();
        self.resume(work)
    }

    /// What the thread receives, after `arrive` has perhaps made it wait.
    fn wait(&self, arrive: impl FnOnce(&mut World)) -> [u64; WARP] {
        self.resume(|world| {
            arrive(world);
            if world.threads[self.id].state != State::Ready {
                world.hand_over();
            }
        });
        self.resume(|world| world.threads[self.id].received)
    }
}

impl Lane for Fibre<'_> {
    fn load(&self, index: u32, order: Ordering) -> u64 {
        if (index as usize) < aleator::inspect::DESCRIPTOR_WORDS {
            // It never changes, so a switch here is the same as one at the next step.
            return self.resume(|world| world.memory.load(self.id, index, 0, order));
        }
        self.step(|world| {
            let age = world.path.stray(world.memory.readable(self.id, index));
            world.memory.load(self.id, index, age, order)
        })
    }

    fn store(&self, index: u32, value: u64) {
        self.step(|world| world.memory.store(self.id, index, value));
    }

    fn update(&self, index: u32, update: Update, order: Ordering) -> u64 {
        self.step(|world| world.memory.update(self.id, index, update, order))
    }

    fn fence(&self, order: Ordering) {
        self.step(|world| world.memory.fence(self.id, order));
    }

    fn write(&self, grain: usize) {
        self.resume(|world| world.memory.write(self.id, grain));
    }

    fn number(&self) -> u32 {
        self.world.borrow().threads[self.id].number as u32
    }

    fn active(&self, place: &'static Location<'static>) -> u32 {
        self.wait(|world| world.threads[self.id].state = State::Gathering(place))[0] as u32
    }

    fn meet(&self, lanes: u32, value: u64, kind: Meeting) -> [u64; WARP] {
        self.wait(|world| world.arrive(lanes, value, kind))
    }
}

/// Runs the execution that the world's path leads to. `stacks` are kept for the next.
fn execute(model: &Rc<Model>, world: &Rc<RefCell<World>>, stacks: &mut Vec<DefaultStack>) {
    let ledger = Rc::new(Ledger::new(model));
    let (mut threads, mut fibres) = (Vec::new(), Vec::new());
    for (warp, lanes) in model.warps.iter().enumerate() {
        let (base, mask) = (threads.len(), (1 << lanes.len()) - 1);
        for number in 0..lanes.len() {
            threads.push(Thread {
                base,
                number,
                state: State::Ready,
                offered: 0,
                received: [0; WARP],
            });
            let (model, world, ledger) = (model.clone(), world.clone(), ledger.clone());
            let body = move |yielder: &Yielder<(), ()>, ()| {
                let (world, id) = (&*world, base + number);
                let fibre = Fibre { world, yielder, id };
                ledger.perform(&model, &fibre, mask, &model.warps[warp][number]);
                let mut world = world.borrow_mut();
                world.threads[id].state = State::Done;
                world.hand_over();
            };
            fibres.push(Coroutine::with_stack(
                stacks.pop().unwrap_or_default(),
                body,
            ));
        }
    }
    world.borrow_mut().threads = threads;
    world.borrow_mut().start_a_warp();
    while !fibres.iter().all(Coroutine::done) {
        let running = world.borrow().running;
        fibres[running].resume(());
    }
    stacks.extend(fibres.into_iter().map(Coroutine::into_stack));
    ledger.close(model, world.borrow().memory.changes());
}

/// Runs every execution with up to so many `detours`, and returns how many that is.
pub fn explore(model: &Rc<Model>, detours: u32) -> Result<u64, String> {
    let world = Rc::new(RefCell::new(World {
        memory: Memory::new(&model.scene.words),
        path: Path::default(),
        threads: Vec::new(),
        running: 0,
        steps: 0,
    }));
    let mut stacks = Vec::new();
    for executions in 1.. {
        {
            let world = &mut *world.borrow_mut();
            world.memory.reset();
            (world.steps, world.path.next, world.path.detours_left) = (0, 0, detours);
        }
        attempt(|| execute(model, &world, &mut stacks))
            .map_err(|problem| format!("{problem} (execution {executions}, detours: {detours})"))?;
        if !world.borrow_mut().path.advance() {
            return Ok(executions);
        }
    }
    unreachable!()
}
