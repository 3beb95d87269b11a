//! Decoded instructions.

use super::order::{Fence, Order};
use crate::isa::types::Type;
use crate::memory::window::Space;
use crate::registers::{Flag, Frame, Mask, Place, Slot};

/// An index into a program's instructions.
pub(crate) type Pc = u32;

/// An instruction that only reads and writes the registers of the lanes that run it.
pub(crate) struct Compute(Box<dyn Run>);

/// As `Fn`, whose `dyn` would compile a second copy of every instruction, for `FnOnce`.
trait Run: Send + Sync {
    /// # Safety
    ///
    /// The processor has the features that it was compiled for.
    unsafe fn run(&self, frame: &mut Frame<'_>, mask: Mask);
}

impl<F: Fn(&mut Frame<'_>, Mask) + Send + Sync> Run for F {
    unsafe fn run(&self, frame: &mut Frame<'_>, mask: Mask) {
        self(frame, mask);
    }
}

#[cfg(target_arch = "x86_64")]
struct Wide<F>(F);

#[cfg(target_arch = "x86_64")]
impl<F: Fn(&mut Frame<'_>, Mask) + Send + Sync> Run for Wide<F> {
    #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
    unsafe fn run(&self, frame: &mut Frame<'_>, mask: Mask) {
        self.0(frame, mask);
    }
}

impl Compute {
    #[inline(always)]
    pub fn run(&self, frame: &mut Frame<'_>, mask: Mask) {
        // SAFETY: only `accelerate` makes one that needs features, and it has checked for them.
        unsafe { self.0.run(frame, mask) }
    }
}

impl Action {
    pub fn compute(run: impl Fn(&mut Frame<'_>, Mask) + Send + Sync + 'static) -> Self {
        Self::Compute(Compute(Box::new(run)))
    }

    /// As `compute`, with `run` compiled for the widest vectors that this processor has.
    pub fn accelerate(run: impl Fn(&mut Frame<'_>, Mask) + Send + Sync + 'static) -> Self {
        #[cfg(target_arch = "x86_64")]
        if crate::registers::has_wide_vectors() {
            return Self::Compute(Compute(Box::new(Wide(run))));
        }
        Self::compute(run)
    }
}

pub(crate) struct Op {
    pub guard: Flag,
    /// Its place in the order in which divergent lanes run (see `flow`).
    pub rank: u32,
    /// The rank of lanes that come here by a loop's back edge: just after the loop's body.
    pub lap_rank: u32,
    /// Where its entries start in the program's list of row uses, which guides prefetching.
    pub first_use: u32,
    /// Whether lanes may be made to wait just before it. They may not within a stretch of
    /// arithmetic, where scratch rows are live and no other thread could tell the difference.
    pub interruptible: bool,
    pub action: Action,
}

pub(crate) enum Action {
    Compute(Compute),
    Branch(Pc),
    BranchTable(Box<BranchTable>),
    Call(Box<Call>),
    Return,
    Exit,
    Trap,
    Load(Box<Transfer>),
    Store(Box<Transfer>),
    Atomic(Box<Atomic>),
    Copy(Box<AsyncCopy>),
    Collective(Box<Collective>),
    /// Reads a special register as a type.
    Special(Box<(Place, Type, Special)>),
    Stack(Box<Stack>),
    ActiveMask(Slot),
    Sleep(Slot),
    Fence(Fence),
    /// A hint, which changes no result.
    Nothing,
    /// Faults with this reason when it is run.
    Unsupported(Box<str>),
}

pub(crate) struct BranchTable {
    pub index: Slot,
    pub targets: Vec<Pc>,
}

/// Consecutive rows that hold one argument or result.
#[derive(Clone, Copy)]
pub(crate) struct Rows {
    pub first: Slot,
    pub count: u32,
}

pub(crate) enum Callee {
    Direct(u32),
    Indirect(Place),
}

pub(crate) struct Call {
    pub callee: Callee,
    /// The index of the function that holds the call.
    pub caller: u32,
    pub arguments: Vec<Rows>,
    pub results: Vec<Rows>,
}

#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub space: Space,
    pub base: Place,
    pub offset: u64,
}

/// A load or a store.
pub(crate) struct Transfer {
    pub address: Address,
    /// The size of each of `values` in memory: 1, 2, 4 or 8.
    pub element: u32,
    pub signed: bool,
    pub values: Vec<Place>,
    pub order: Order,
}

/// From the old value and the operands `b` and `c` to the new value. The flag says whether the
/// memory is global.
pub(crate) type Update = Box<dyn Fn(u128, u128, u128, bool) -> u128 + Send + Sync>;

/// `atom` or `red`. Each operand is a list of parts of `element` bytes, least significant first.
pub(crate) struct Atomic {
    pub address: Address,
    pub element: u32,
    pub result: Vec<Place>,
    pub b: Vec<Place>,
    pub c: Vec<Place>,
    pub update: Update,
    /// From the old value and `b` to the result, where that is not the old value itself.
    pub answer: Option<fn(u128, u128) -> u128>,
    pub order: Order,
}

/// `cp.async`, from global to shared memory.
pub(crate) struct AsyncCopy {
    pub to: Address,
    pub from: Address,
    pub bytes: u32,
    /// How many bytes to read, or a predicate that says to read none. The rest become zero.
    pub extent: Place,
}

/// An instruction at which lanes wait for each other.
pub(crate) struct Collective {
    pub kind: CollectiveKind,
    /// The lanes to wait for.
    pub members: Slot,
    /// What each lane shows to the others.
    pub value: Option<Place>,
    /// A shuffle's lane and clamp, or a barrier's number and thread count.
    pub controls: [Slot; 2],
    pub result: Option<Place>,
    pub predicate: Option<Flag>,
}

/// Lanes meet only at instructions of the same kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CollectiveKind {
    Sync,
    Elect,
    Shuffle(Shuffle),
    Vote(Vote),
    Match {
        all: bool,
        wide: bool,
    },
    Reduce(Reduction),
    Barrier {
        waits: bool,
        counted: bool,
        vote: Option<Vote>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shuffle {
    Up,
    Down,
    Butterfly,
    Index,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Vote {
    All,
    Any,
    Uniform,
    Ballot,
    Count,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reduction {
    Add,
    And,
    Or,
    Xor,
    Min { signed: bool },
    Max { signed: bool },
}

/// A special register. The `usize` is an axis.
#[derive(Clone, Copy)]
pub(crate) enum Special {
    Thread(usize),
    BlockSize(usize),
    Block(usize),
    GridSize(usize),
    Lane,
    /// The lanes below, at and above this one, each included or not.
    LaneMask {
        below: bool,
        own: bool,
        above: bool,
    },
    Warp,
    Warps,
    Sm,
    Sms,
    Grid,
    Clock {
        shift: u32,
        bits: u32,
    },
    DynamicShared,
    TotalShared,
    /// A half of the address of the grid's barrier. It is 0, as no launch here is cooperative.
    GridBarrier,
    Fixed(u32),
}

pub(crate) enum Stack {
    Allocate {
        pointer: Place,
        size: Place,
        alignment: u32,
    },
    Save(Place),
    Restore(Place),
}
