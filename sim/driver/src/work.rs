//! What a job does when its turn comes, and what a fault then becomes.

use std::ffi::c_void;

use aleator_ptx_syntax::HEAP_FUNCTIONS;
use aleator_sim::{Error, FaultKind, Launch, ModuleId};

use crate::abi::*;
use crate::context::Context;
use crate::driver::{Driver, note};
use crate::memory::Kind;

/// The most that a copy or a fill holds in a buffer at once. It is a multiple of every pattern.
const CHUNK: u64 = 1 << 20;

/// One end of a copy.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Device(u64),
    /// Or managed: the host can reach it, and the driver knows how long it lives.
    Pinned(u64),
    /// The caller's own memory, so the job must be done before the call returns.
    Pageable(u64),
}

pub(crate) struct Kernel {
    pub module: ModuleId,
    pub name: String,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
    pub arguments: Vec<Vec<u8>>,
}

impl Kernel {
    pub fn as_launch<T>(&self, then: impl FnOnce(&Launch<'_>) -> T) -> T {
        let arguments: Vec<_> = self.arguments.iter().map(Vec::as_slice).collect();
        then(&Launch {
            module: self.module,
            kernel: &self.name,
            grid: self.grid,
            block: self.block,
            shared_bytes: self.shared_bytes,
            arguments: &arguments,
        })
    }
}

pub(crate) enum Work {
    /// An event's record, or a wait for one.
    Mark,
    Allocate(u64),
    Free(u64),
    Copy {
        to: End,
        from: End,
        bytes: u64,
    },
    /// A copy of data that was taken from pageable memory during the call.
    Write {
        to: u64,
        data: Vec<u8>,
    },
    Fill {
        to: u64,
        bytes: u64,
        pattern: Vec<u8>,
    },
    Launch(Kernel),
    Call {
        function: unsafe extern "C" fn(*mut c_void),
        data: usize,
    },
}

impl Work {
    /// Where a copy or a memset starts, on the device.
    pub fn addresses(&self) -> impl Iterator<Item = u64> {
        let on_device = |end| match end {
            End::Device(address) => Some(address),
            _ => None,
        };
        let ends = match *self {
            Self::Copy { to, from, .. } => [on_device(to), on_device(from)],
            Self::Write { to, .. } | Self::Fill { to, .. } => [Some(to), None],
            _ => [None; 2],
        };
        ends.into_iter().flatten()
    }
}

/// A sticky code, and the words that explain it.
struct Stopped(CUresult, String);

impl From<Error> for Stopped {
    fn from(error: Error) -> Self {
        let Error::Fault(fault) = &error else {
            return Self(CUDA_ERROR_ILLEGAL_ADDRESS, error.to_string());
        };
        let code = match fault.kind {
            FaultKind::OutOfBounds { .. }
            | FaultKind::Poisoned { .. }
            | FaultKind::Tagged { .. } => CUDA_ERROR_ILLEGAL_ADDRESS,
            FaultKind::Misaligned { .. } => CUDA_ERROR_MISALIGNED_ADDRESS,
            FaultKind::WrongSpace { .. } => CUDA_ERROR_INVALID_ADDRESS_SPACE,
            FaultKind::Assertion { .. } => CUDA_ERROR_ASSERT,
            FaultKind::StackOverflow { .. } => CUDA_ERROR_HARDWARE_STACK_ERROR,
            FaultKind::NotInMask { .. } | FaultKind::InvalidOperand { .. } => {
                CUDA_ERROR_ILLEGAL_INSTRUCTION
            }
            // A GPU would hang, until a watchdog ended the kernel.
            FaultKind::StepLimit { .. }
            | FaultKind::Deadlock { .. }
            | FaultKind::MaskMismatch { .. } => CUDA_ERROR_LAUNCH_TIMEOUT,
            FaultKind::Unsupported { .. } | FaultKind::UndefinedFunction { .. } => {
                CUDA_ERROR_NOT_SUPPORTED
            }
            _ => CUDA_ERROR_LAUNCH_FAILED,
        };
        Self(code, error.to_string())
    }
}

/// Writes through the C library, as the driver does, which keeps the order with a C program's own.
fn print(output: &[u8]) {
    unsafe extern "C" {
        static stdout: *mut libc::FILE;
    }
    if !output.is_empty() {
        // SAFETY: the pointer and length are a slice's, and the stream is the C library's own.
        unsafe {
            libc::fwrite(output.as_ptr().cast(), 1, output.len(), stdout);
            libc::fflush(stdout);
        }
    }
}

fn chunks(bytes: u64) -> impl Iterator<Item = (u64, usize)> {
    let offsets = (0..bytes).step_by(CHUNK as usize);
    offsets.map(move |offset| (offset, CHUNK.min(bytes - offset) as usize))
}

impl Driver {
    pub fn perform(&mut self, context: CUcontext, work: Work) {
        let done = match work {
            Work::Free(start) => {
                self.release(start);
                Ok(())
            }
            Work::Allocate(start) => {
                self.reach(start);
                Ok(())
            }
            Work::Mark => Ok(()),
            _ if self.healthy(context).is_err() => Ok(()),
            Work::Copy { to, from, bytes } => self.copy(to, from, bytes),
            Work::Write { to, data } => {
                let from = End::Pageable(data.as_ptr() as u64);
                self.copy(End::Device(to), from, data.len() as u64)
            }
            Work::Fill { to, bytes, pattern } => self.fill(to, bytes, &pattern),
            Work::Launch(kernel) => self.run(context, &kernel),
            Work::Call { function, data } => {
                // SAFETY: the caller of `cuLaunchHostFunc` vouched for both.
                unsafe { function(data as *mut c_void) };
                Ok(())
            }
        };
        if let (Err(Stopped(code, why)), Ok(context)) = (done, self.alive(context)) {
            note(format_args!("{code:?}: {why}"));
            context.sticky = Some(code);
        }
    }

    fn reach(&mut self, start: u64) {
        if let Some(range) = self.ranges.0.get_mut(&start)
            && let Kind::Ordered(state) = &mut range.kind
        {
            state.reached = true;
        }
    }

    /// The call checked this too, but another stream may have allocated or freed out of order.
    fn check_still_there(&self, end: End, bytes: u64) -> Result<(), Stopped> {
        let (End::Device(address) | End::Pinned(address)) = end else {
            return Ok(());
        };
        match self.ranges.holding(address, bytes) {
            Some(range) if range.is_reached() => Ok(()),
            _ => Err(Stopped(
                CUDA_ERROR_ILLEGAL_ADDRESS,
                format!(
                    "a copy or memset used {address:#x} before its allocation or after its free; make its stream wait"
                ),
            )),
        }
    }

    fn copy(&mut self, to: End, from: End, bytes: u64) -> Result<(), Stopped> {
        self.check_still_there(to, bytes)?;
        self.check_still_there(from, bytes)?;
        let mut buffer = vec![0; bytes.min(CHUNK) as usize];
        for (offset, length) in chunks(bytes) {
            let buffer = &mut buffer[..length];
            match from {
                End::Device(at) => self.simulator.read(at + offset, buffer)?,
                // SAFETY: pinned memory was just found, and pageable memory is the caller's word.
                End::Pinned(at) | End::Pageable(at) => unsafe {
                    ((at + offset) as *const u8).copy_to(buffer.as_mut_ptr(), length);
                },
            }
            match to {
                End::Device(at) => self.simulator.write(at + offset, buffer)?,
                // SAFETY: as above.
                End::Pinned(at) | End::Pageable(at) => unsafe {
                    buffer.as_ptr().copy_to((at + offset) as *mut u8, length);
                },
            }
        }
        Ok(())
    }

    fn fill(&mut self, to: u64, bytes: u64, pattern: &[u8]) -> Result<(), Stopped> {
        self.check_still_there(End::Device(to), bytes)?;
        if pattern.iter().all(|&byte| byte == pattern[0]) {
            return Ok(self.simulator.fill(to, bytes, pattern[0])?);
        }
        let buffer = pattern.repeat(bytes.min(CHUNK) as usize / pattern.len());
        let write = |(offset, length)| self.simulator.write(to + offset, &buffer[..length]);
        Ok(chunks(bytes).try_for_each(write)?)
    }

    fn run(&mut self, context: CUcontext, kernel: &Kernel) -> Result<(), Stopped> {
        let Context {
            device,
            limits: [(_, stack), ..],
            ..
        } = self.contexts[&context];
        self.simulator.set_stack_size(stack as u32);
        let on_devices = self.ranges.0.values().filter(|range| !range.is_pinned());
        let hidden: Vec<_> = on_devices
            .filter(|range| !range.is_mapped_in(context, device) || !range.is_reached())
            .collect();
        for range in &hidden {
            let label = match range.is_reached() {
                true => "it belongs to another context",
                false => "its stream has not reached its allocation; make this one wait",
            };
            self.simulator.poison(range.start, range.bytes, label)?;
        }
        let outcome = kernel.as_launch(|launch| self.simulator.launch(launch));
        for range in hidden {
            self.simulator.unpoison(range.start, range.bytes)?;
        }
        print(&self.simulator.take_output());
        if let Err(Error::Fault(fault)) = &outcome {
            let lacking = match &fault.kind {
                FaultKind::UndefinedFunction { name } => Some(name),
                FaultKind::Unsupported { .. } => Some(&fault.instruction),
                _ => None,
            };
            if lacking.is_some_and(|name| HEAP_FUNCTIONS.contains(&name.as_str())) {
                note("CUDA's own device heap is not simulated. On a GPU, this call would use it:");
            }
            self.ledger.unsupported.extend(lacking.cloned());
        }
        Ok(outcome.map(drop)?)
    }
}
