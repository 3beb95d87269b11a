//! What stopped a kernel, and where.

use std::fmt;

/// The outcome of a thread's access. The box keeps it small on the paths that succeed.
pub(crate) type Faulting<T> = Result<T, Box<FaultKind>>;

/// A kernel's mistake, with the thread that made it and the instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The kernel that was launched.
    pub kernel: String,
    /// The thread's `blockIdx`.
    pub block: [u32; 3],
    /// The thread's `threadIdx`.
    pub thread: [u32; 3],
    /// The instruction's line in the PTX, counted from 1.
    pub line: u32,
    /// What went wrong.
    pub kind: FaultKind,
    /// The kernel or device function that holds the instruction.
    pub function: String,
    /// The instruction's text.
    pub instruction: String,
    /// The source file and line, where the PTX has line information.
    pub source: Option<(String, u32)>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([bx, by, bz], [tx, ty, tz]) = (self.block, self.thread);
        writeln!(f, "{}", self.kind)?;
        writeln!(
            f,
            "  in kernel `{}`, block ({bx},{by},{bz}), thread ({tx},{ty},{tz})",
            self.kernel
        )?;
        write!(f, "  at PTX line {}", self.line)?;
        if self.function != self.kernel {
            write!(f, ", in `{}`", self.function)?;
        }
        write!(f, ": {}", self.instruction)?;
        // A panic has given its own place, and the instruction's is the handler's.
        let is_panic =
            matches!(&self.kind, FaultKind::Assertion { function, .. } if function == PANIC[0]);
        match self.source.as_ref().filter(|_| !is_panic) {
            Some((file, line)) => write!(f, "\n  from {file}:{line}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Fault {}

/// The ways in which a kernel can go wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FaultKind {
    /// An access is not wholly inside one allocation or variable of its state space.
    #[error("out of bounds: a {bytes}-byte access at {address:#x}: {whereabouts}")]
    OutOfBounds {
        /// The address, as the instruction gave it.
        address: u64,
        /// The access's size.
        bytes: u32,
        /// Where the address lies.
        whereabouts: String,
    },
    /// An address is not a multiple of the access's size.
    #[error(
        "misaligned: a {bytes}-byte access at {address:#x}, which is not a multiple of {bytes}"
    )]
    Misaligned {
        /// The address, as the instruction gave it.
        address: u64,
        /// The access's size.
        bytes: u32,
    },
    /// An access touches a range that the host [poisoned](crate::Simulator::poison).
    #[error("an access at {address:#x} touches poisoned memory: {label}")]
    Poisoned {
        /// The address of the access.
        address: u64,
        /// The label that the range was given.
        label: String,
    },
    /// An access touches a range that a kernel poisoned, by calling `__aleator_sim_poison`.
    #[error(
        "a {bytes}-byte access at {address:#x} touches memory that a kernel poisoned, with the tag {tag:x?}"
    )]
    #[non_exhaustive]
    Tagged {
        /// The address of the access.
        address: u64,
        /// The access's size.
        bytes: u32,
        /// Whether it is a store or an atomic.
        writes: bool,
        /// The words that the range was given.
        tag: Vec<u64>,
    },
    /// A store to read-only memory, or an atomic outside global and shared memory.
    #[error("{access} at {address:#x} is not allowed, because that is {space} memory")]
    WrongSpace {
        /// The address, as the instruction gave it.
        address: u64,
        /// Such as "a store" or "an atomic".
        access: &'static str,
        /// The state space in which it lies.
        space: &'static str,
    },
    /// A lane ran a `.sync` instruction with a mask that leaves it out.
    #[error("wrong .sync mask: lane {lane} is not in its own mask {mask:#010x}")]
    NotInMask {
        /// The lane.
        lane: u32,
        /// The mask that it gave.
        mask: u32,
    },
    /// Lanes named in a `.sync` mask wait elsewhere, so they can never meet.
    #[error(
        "deadlock from a wrong .sync mask: {mask:#010x} names lanes {missing:#010x}, which wait \
         at PTX line {other_line} with another mask or instruction"
    )]
    MaskMismatch {
        /// The mask that this thread gave.
        mask: u32,
        /// The lanes in it that will never come.
        missing: u32,
        /// Where the first of those waits.
        other_line: u32,
    },
    /// Every thread left in a block waits at a barrier that cannot complete.
    #[error(
        "deadlock: barrier {barrier} has {arrived} of the {expected} warps that it waits for, \
         and no other warp of the block can reach it"
    )]
    Deadlock {
        /// The barrier's number.
        barrier: u32,
        /// Warps that have arrived.
        arrived: u32,
        /// Warps that it needs.
        expected: u32,
    },
    /// [`Config::step_limit`](crate::Config::step_limit) was reached.
    #[error(
        "step limit: no warp finished in {limit} steps; look for an endless loop or a \
         wait that nothing ends, or raise the limit"
    )]
    StepLimit {
        /// The limit.
        limit: u64,
    },
    /// The host [stopped](crate::Simulator::set_interrupt) the launch.
    #[error("the launch was interrupted")]
    Interrupted,
    /// The instruction is unknown to the simulator, or is not valid PTX.
    #[error("unsupported instruction: {reason}")]
    Unsupported {
        /// Which part was not understood.
        reason: String,
    },
    /// A call to a function that the module declares but does not define.
    #[error("call to `{name}`, which the module does not define; link its definition in first")]
    UndefinedFunction {
        /// The function's name.
        name: String,
    },
    /// An operand has a value for which the ISA defines no behaviour: a bad function pointer,
    /// branch index or barrier number, for example.
    #[error("invalid operand: {reason}")]
    InvalidOperand {
        /// Which value, and what it should be.
        reason: String,
    },
    /// Registers and local memory outgrew the limit for one thread or for the device.
    #[error("stack overflow: {reason}")]
    StackOverflow {
        /// Which limit, and the remedy.
        reason: &'static str,
    },
    /// The launch is more than the [race checker](crate::Config::check_races) can follow.
    #[error(
        "the race checker is past its limit of {} MiB of host memory, or of 2^32 atomics; check a \
         launch with fewer threads or less data",
        bytes >> 20
    )]
    RaceLimit {
        /// The most host memory that it may take.
        bytes: u64,
    },
    /// The kernel ran `trap` or `brkpt`.
    #[error("the kernel trapped")]
    Trap,
    /// The kernel trapped after it looked for the grid's barrier, as `grid.sync()` does.
    #[error(
        "the kernel trapped, as `grid.sync()` does without a cooperative launch, which is not simulated; \
         split the kernel in two at the barrier, or launch it on a GPU with cuLaunchCooperativeKernel"
    )]
    NotCooperative,
    /// An `assert` failed, or a Rust kernel panicked. Then the function is `panic`, and the expression its message.
    #[error("{}", assertion(expression, file, *line, function))]
    Assertion {
        /// The condition, as written in the source.
        expression: String,
        /// The source file.
        file: String,
        /// The line in it.
        line: u32,
        /// The source function.
        function: String,
    },
}

/// What `aleator::report_panic` gives as the function, and as a message that it cannot format.
const PANIC: [&str; 2] = ["panic", "panicked"];

fn assertion(expression: &str, file: &str, line: u32, function: &str) -> String {
    let file = file.trim_start_matches("./");
    match [function, expression] {
        PANIC => format!("the kernel panicked at {file}:{line}"),
        _ if function == PANIC[0] => format!("the kernel panicked at {file}:{line}: {expression}"),
        _ => format!("assertion `{expression}` failed in `{function}` at {file}:{line}"),
    }
}
