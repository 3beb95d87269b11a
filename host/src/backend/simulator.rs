//! The simulator as a device.

use std::fs::File;
use std::ops::Range;

use aleator_sim::{Config, FaultKind, Launch, ModuleId, Race, Simulator, Timing};

use super::{Backend, Call, ModuleKey, Reading, Trespass};
use crate::{DevicePtr, Error, Launched};

pub(crate) struct Simulated {
    simulator: Simulator,
    /// Every module that has been loaded, by its key. The simulator knows which still are.
    modules: Vec<ModuleId>,
    trespass: Option<Trespass>,
}

/// Not a `From`, which would make the simulator's error type part of this crate's interface.
fn convert(error: aleator_sim::Error) -> Error {
    match error {
        aleator_sim::Error::Fault(fault) => Error::Fault(fault.to_string()),
        aleator_sim::Error::OutOfMemory {
            requested,
            available,
            ..
        } => Error::OutOfMemory {
            requested,
            available,
        },
        other => Error::Rejected(other.to_string()),
    }
}

fn trespass(error: &aleator_sim::Error) -> Option<Trespass> {
    let aleator_sim::Error::Fault(fault) = error else {
        return None;
    };
    let (address, shape, tag) = match fault.kind {
        FaultKind::Poisoned { address, .. } => (address, None, Vec::new()),
        FaultKind::Tagged {
            address,
            bytes,
            writes,
            ref tag,
            ..
        } => (address, Some((bytes, writes)), tag.clone()),
        _ => return None,
    };
    Some(Trespass {
        address,
        shape,
        tag,
        block: fault.block,
        thread: fault.thread,
        line: fault.line,
        instruction: fault.instruction.clone(),
        source: fault.source.clone(),
    })
}

impl Simulated {
    pub fn new(config: Config) -> Result<Self, Error> {
        Ok(Self {
            simulator: Simulator::new(config).map_err(convert)?,
            modules: Vec::new(),
            trespass: None,
        })
    }
}

impl Backend for Simulated {
    fn allocate(&mut self, bytes: u64) -> Result<DevicePtr, Error> {
        Ok(DevicePtr(self.simulator.allocate(bytes).map_err(convert)?))
    }

    fn free(&mut self, buffer: DevicePtr) -> Result<(), Error> {
        self.simulator.free(buffer.0).map_err(convert)
    }

    fn admit(&mut self, start: DevicePtr, bytes: u64) -> Result<(), Error> {
        // No hole in a reservation is smaller than a granule.
        let offsets = (0..bytes).step_by(Simulator::GRANULARITY as usize);
        (offsets.chain([bytes - 1]))
            .try_for_each(|offset| self.read(DevicePtr(start.0.saturating_add(offset)), &mut [0]))
    }

    unsafe fn lend(
        &mut self,
        host: *mut u8,
        bytes: u64,
        writable: bool,
    ) -> Result<DevicePtr, Error> {
        // SAFETY: the caller's promise.
        let start = unsafe { self.simulator.lend(host, bytes, writable) };
        start.map(DevicePtr).map_err(convert)
    }

    fn end_loan(&mut self, start: DevicePtr, bytes: u64, writable: bool) {
        // A buffer ends its own loan, once.
        let _ = self.simulator.end_loan(start.0, bytes, writable);
    }

    fn set_interrupt(&mut self, wanted: fn() -> bool) {
        self.simulator.set_interrupt(wanted);
    }

    fn granularity(&mut self) -> Result<Option<u64>, Error> {
        Ok(Some(Simulator::GRANULARITY))
    }

    fn reserve(&mut self, bytes: u64, alignment: u64, wish: u64) -> Result<DevicePtr, Error> {
        let start = self.simulator.reserve(bytes, alignment, wish);
        start.map(DevicePtr).map_err(convert)
    }

    fn unreserve(&mut self, start: DevicePtr, _bytes: u64) -> Result<(), Error> {
        self.free(start)
    }

    fn map(&mut self, Range { start, end }: Range<u64>, from: Option<&File>) -> Result<(), Error> {
        (self.simulator.attach(start, end - start, from)).map_err(convert)
    }

    fn unmap(&mut self, Range { start, end }: Range<u64>) -> Result<(), Error> {
        self.simulator.detach(start, end - start).map_err(convert)
    }

    fn export(&mut self, Range { start, end }: Range<u64>) -> Result<File, Error> {
        (self.simulator.share_piece(start, end - start)).map_err(convert)
    }

    #[cfg(target_os = "linux")]
    fn dma_file(&mut self, start: DevicePtr, _bytes: u64) -> Result<(File, u64), Error> {
        self.simulator.share_at(start.0).map_err(convert)
    }

    fn read(&mut self, from: DevicePtr, out: &mut [u8]) -> Result<(), Error> {
        self.simulator.read(from.0, out).map_err(convert)
    }

    fn write(&mut self, to: DevicePtr, data: &[u8]) -> Result<(), Error> {
        self.simulator.write(to.0, data).map_err(convert)
    }

    fn fill(&mut self, start: DevicePtr, bytes: u64, value: u8) -> Result<(), Error> {
        self.simulator.fill(start.0, bytes, value).map_err(convert)
    }

    fn load(&mut self, ptx: &str, _block: Option<u32>) -> Result<ModuleKey, Error> {
        let id = self.simulator.load(ptx).map_err(convert)?;
        self.modules.push(id);
        Ok(ModuleKey(self.modules.len() - 1))
    }

    fn unload(&mut self, module: ModuleKey) -> Result<(), Error> {
        let id = self.modules[module.0];
        self.simulator.unload(id).map_err(convert)
    }

    fn variable(&mut self, module: ModuleKey, name: &str) -> Result<DevicePtr, Error> {
        match self.simulator.global(self.modules[module.0], name) {
            Some((address, _)) => Ok(DevicePtr(address)),
            None => Err(Error::Name(format!(
                "`{name}` has no storage in this module; define it there"
            ))),
        }
    }

    fn launch(
        &mut self,
        module: ModuleKey,
        call: Call<'_>,
        then: Option<Reading<'_>>,
    ) -> Result<Launched, Error> {
        let (kernel, shape, arguments) = call;
        let launch = Launch {
            module: self.modules[module.0],
            kernel,
            grid: shape.grid,
            block: shape.block,
            shared_bytes: shape.shared_bytes,
            arguments,
        };
        let outcome = self.simulator.launch(&launch);
        self.trespass = outcome.as_ref().err().and_then(trespass);
        let counters = Some(outcome.map_err(convert)?);
        if let Some((from, out)) = then {
            self.read(from, out)?;
        }
        Ok(Launched {
            counters,
            elapsed: None,
            profile: self.simulator.profiles().first().copied(),
        })
    }

    fn set_stack(&mut self, bytes: u64) -> Result<(), Error> {
        self.simulator.set_stack_size(bytes as u32);
        Ok(())
    }

    fn set_poison(&mut self, Range { start, end }: Range<u64>, on: bool) -> Result<(), Error> {
        let label = "it is in a checked heap, and not allocated";
        match on {
            true => self.simulator.poison(start, end - start, label),
            false => self.simulator.unpoison(start, end - start),
        }
        .map_err(convert)
    }

    fn take_trespass(&mut self) -> Option<Trespass> {
        self.trespass.take()
    }

    fn set_profiling(&mut self, timing: Option<Timing>) {
        self.simulator.set_profiling(timing);
    }

    fn take_races(&mut self) -> Vec<Race> {
        self.simulator.take_races()
    }

    fn take_output(&mut self) -> Vec<u8> {
        self.simulator.take_output()
    }
}
