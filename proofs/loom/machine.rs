//! The `Machine` that every model runs on. Any one of its orderings can be weakened.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::panic::Location;
use std::sync::atomic::Ordering::{self, AcqRel, Acquire, Relaxed, Release, SeqCst};

use aleator::{LaneMask, Machine};

/// The most lanes that a model's warp has.
pub const WARP: usize = 3;

#[derive(Clone, Copy)]
pub enum Update {
    Swap { expected: u64, new: u64 },
    Or(u64),
    And(u64),
    Add(u64),
}

impl Update {
    /// What it writes over `old`, if anything.
    pub fn apply(self, old: u64) -> Option<u64> {
        match self {
            Self::Swap { expected, new } => (old == expected).then_some(new),
            Self::Or(bits) => Some(old | bits),
            Self::And(bits) => Some(old & bits),
            Self::Add(amount) => Some(old.wrapping_add(amount)),
        }
    }
}

/// What lanes wait for each other to do. All must come to the same kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meeting {
    Vote,
    Match,
    Shuffle,
    /// The only kind that orders memory.
    Barrier,
    /// They only wait.
    Wait,
}

/// One lane's view of memory and of its warp. The provided methods describe a warp of one lane.
pub trait Lane {
    fn load(&self, index: u32, order: Ordering) -> u64;
    fn store(&self, index: u32, value: u64);
    fn update(&self, index: u32, update: Update, order: Ordering) -> u64;
    fn fence(&self, order: Ordering);
    /// A plain write to 16 bytes of the data, which must happen after the one before.
    fn write(&self, grain: usize);

    fn number(&self) -> u32 {
        0
    }

    fn active(&self, _place: &'static Location<'static>) -> u32 {
        1
    }

    /// Waits for `lanes`, and returns the value of each.
    fn meet(&self, _lanes: u32, value: u64, _kind: Meeting) -> [u64; WARP] {
        [value; WARP]
    }
}

/// A line of the allocator that asks for an ordering, and something less that it could be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weakening {
    pub file: &'static str,
    pub line: u32,
    pub loss: Loss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Acquire,
    Release,
    /// A sequentially consistent fence only acquires and releases.
    Sequence,
    /// Lanes still wait for each other, as at a shuffle, but that orders no memory.
    Barrier,
}

// Both explorers run all of a model's lanes on the calling thread.
thread_local! {
    /// The weakenings of every line that has run.
    pub static POSSIBLE: RefCell<BTreeSet<Weakening>> = const { RefCell::new(BTreeSet::new()) };
    pub static APPLIED: Cell<Option<Weakening>> = const { Cell::new(None) };
}

/// Whether the calling line suffers `loss`.
#[track_caller]
fn loses(loss: Loss) -> bool {
    let (file, line) = (Location::caller().file(), Location::caller().line());
    let weakening = Weakening { file, line, loss };
    match APPLIED.get() {
        Some(applied) => applied.line == line && applied == weakening,
        None => {
            POSSIBLE.with_borrow_mut(|possible| possible.insert(weakening));
            false
        }
    }
}

/// The ordering that the calling line really gets.
#[track_caller]
fn granted(order: Ordering) -> Ordering {
    match order {
        SeqCst if loses(Loss::Sequence) => AcqRel,
        AcqRel if loses(Loss::Acquire) => Release,
        AcqRel if loses(Loss::Release) => Acquire,
        Acquire if loses(Loss::Acquire) => Relaxed,
        Release if loses(Loss::Release) => Relaxed,
        _ => order,
    }
}

/// The lane is behind a trait object so that the allocator is compiled once for all explorers.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub lane: &'a dyn Lane,
    pub launch_size: u32,
}

impl Probe<'_> {
    /// Those of `lanes` whose value passes `test`.
    fn poll(
        self,
        kind: Meeting,
        lanes: LaneMask,
        value: u64,
        test: impl Fn(u64) -> bool,
    ) -> LaneMask {
        let values = self.lane.meet(lanes.0, value, kind);
        let passing = (0..WARP).filter(|&lane| test(values[lane]));
        LaneMask(passing.fold(0, |mask, lane| mask | 1 << lane) & lanes.0)
    }
}

// SAFETY: each operation is the lane's, with the ordering asked for unless a test wants the breakage.
unsafe impl Machine for Probe<'_> {
    fn address(self) -> u64 {
        0
    }

    #[track_caller]
    fn load(self, index: u32, order: Ordering) -> u64 {
        self.lane.load(index, granted(order))
    }

    fn store(self, index: u32, value: u64) {
        self.lane.store(index, value);
    }

    #[track_caller]
    fn compare_and_swap(self, index: u32, expected: u64, new: u64, order: Ordering) -> u64 {
        let swap = Update::Swap { expected, new };
        self.lane.update(index, swap, granted(order))
    }

    #[track_caller]
    fn fetch_or(self, index: u32, bits: u64, order: Ordering) -> u64 {
        self.lane.update(index, Update::Or(bits), granted(order))
    }

    #[track_caller]
    fn fetch_and(self, index: u32, bits: u64, order: Ordering) -> u64 {
        self.lane.update(index, Update::And(bits), granted(order))
    }

    fn fetch_add(self, index: u32, amount: u64) -> u64 {
        self.lane.update(index, Update::Add(amount), Relaxed)
    }

    #[track_caller]
    fn fetch_add_acquire(self, index: u32, amount: u64) -> u64 {
        self.lane
            .update(index, Update::Add(amount), granted(Acquire))
    }

    #[track_caller]
    fn fence(self, order: Ordering) {
        match granted(order) {
            Relaxed => {}
            order => self.lane.fence(order),
        }
    }

    /// Always the same, so that all lanes go for the same places.
    fn entropy(self) -> u64 {
        0
    }

    fn launch_size(self) -> u32 {
        self.launch_size
    }

    fn lane(self) -> u32 {
        self.lane.number()
    }

    #[track_caller]
    fn active(self) -> LaneMask {
        LaneMask(self.lane.active(Location::caller()))
    }

    fn matching(self, lanes: LaneMask, key: u64) -> LaneMask {
        self.poll(Meeting::Match, lanes, key, |other| other == key)
    }

    fn ballot(self, lanes: LaneMask, vote: bool) -> LaneMask {
        self.poll(Meeting::Vote, lanes, vote.into(), |vote| vote != 0)
    }

    fn shuffle(self, lanes: LaneMask, value: u32, from: u32) -> u32 {
        let values = self.lane.meet(lanes.0, value.into(), Meeting::Shuffle);
        match lanes.0 >> (from % 32) & 1 {
            0 => 0xDEAD_BEEF,
            _ => values[from as usize % 32] as u32,
        }
    }

    #[track_caller]
    fn sync(self, lanes: LaneMask) {
        let lost = !lanes.0.is_power_of_two() && loses(Loss::Barrier);
        self.lane.meet(
            lanes.0,
            0,
            if lost {
                Meeting::Wait
            } else {
                Meeting::Barrier
            },
        );
    }
}
