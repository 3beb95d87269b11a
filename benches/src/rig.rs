//! An entrant's module on a device, and the one place where a launch becomes a sample.

use std::ops::Add;

use aleator_host::{Argument, Device, Launched, Module, Shape};

use crate::entrant::Entrant;
use crate::error::Stop;
use crate::model::Model;
use crate::results::Sample;

/// Threads a block, in every launch that has so many.
pub(crate) const BLOCK: u32 = 256;

pub(crate) struct Rig<'a> {
    pub entrant: &'a Entrant,
    pub device: Device,
    module: Module,
    model: &'a Model,
}

impl<'a> Rig<'a> {
    pub fn load(device: &Device, entrant: &'a Entrant, model: &'a Model) -> Result<Self, Stop> {
        device.set_profiling(Some(model.timing()));
        device.exclude_submission_time()?;
        Ok(Self {
            entrant,
            device: device.clone(),
            module: Module::load(device, &entrant.ptx)?,
            model,
        })
    }

    /// Runs a kernel in whole warps, with at least `threads` threads.
    pub fn launch(
        &self,
        kernel: &str,
        threads: u32,
        arguments: &[Argument],
    ) -> Result<Sample, Stop> {
        let block = threads.clamp(1, BLOCK).next_multiple_of(32);
        let shape = Shape::new(threads.max(1).div_ceil(block), block);
        let launched = self.module.launch(kernel, shape, arguments);
        // What a contender prints would otherwise pile up in the simulator.
        self.device.take_output();
        Ok(self.sample(&self.module.kernel(kernel)?.name, &launched?))
    }

    fn sample(&self, kernel: &str, launched: &Launched) -> Sample {
        let estimate = launched.profile.as_ref().map(|profile| {
            let registers = self.entrant.footprint().registers(kernel);
            self.model.estimate(profile, registers)
        });
        Sample {
            measured_us: launched.elapsed.map(|time| time.as_nanos() as f64 / 1e3),
            modelled_us: estimate.map(|it| it.modelled_us),
            modelled_bound: estimate.map(|it| it.bound),
            counters: launched.counters,
        }
    }
}

/// The cost of two launches, one after the other.
impl Add for Sample {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        let longer = if next.modelled_us > self.modelled_us {
            next
        } else {
            self
        };
        let sum = |a: Option<f64>, b: Option<f64>| Some(a? + b?);
        Self {
            measured_us: sum(self.measured_us, next.measured_us),
            modelled_us: sum(self.modelled_us, next.modelled_us),
            modelled_bound: longer.modelled_bound,
            counters: self.counters.zip(next.counters).map(|(a, b)| a + b),
        }
    }
}
