//! The `lists` suite: `Vector` and `pack` against count, scan and fill, and `pack` against a plain copy.
//!
//! Both sides use the header's scan. Neither is charged for reading the total, or for allocating the values.

mod finders;
mod packing;
mod verdicts;

use aleator_abi::rows::{COPYING_BLOCKS, THREADS, freeing_blocks, report, summing_blocks};
use aleator_host::{Argument, Buffer, Heap};

pub(crate) use finders::Finder;
pub(crate) use packing::{Lengths, Packing};
pub(crate) use verdicts::judge;

use super::{Demand, Load, Trial, Workload, each_round};
use crate::arena::Arena;
use crate::entrant::{Entrant, Role};
use crate::error::Stop;
use crate::log::Line;
use crate::results::{Round, Sample};
use crate::rig::Rig;

/// A heap, rows in it, and the launches that `aleator::offsets` and `aleator::pack` make.
struct Packer {
    heap: Heap,
    count: u32,
    rows: Buffer,
    offsets: Buffer,
}

impl Packer {
    fn new(memory: Buffer, count: u32) -> Result<Self, Stop> {
        let device = &memory.device().clone();
        Ok(Self {
            heap: Heap::within(memory, 0)?,
            count,
            rows: Buffer::zeroed(device, 16 * u64::from(count))?,
            offsets: Buffer::zeroed(device, 8 * u64::from(count + 1))?,
        })
    }

    /// Runs a kernel whose parameters are the count, the rows, and then `more`.
    fn launch(&self, rig: &Rig<'_>, kernel: &str, more: &[Argument]) -> Result<Sample, Stop> {
        rig.launch(
            kernel,
            self.count,
            &[&[self.count.into(), (&self.rows).into()], more].concat(),
        )
    }

    /// Makes the offsets, and room for the values.
    fn scan(&self, rig: &Rig<'_>, item_bytes: u64) -> Result<(Sample, Buffer), Stop> {
        let count = u64::from(self.count);
        let (arguments, threads) = (
            [(&self.rows).into(), count.into(), (&self.offsets).into()],
            THREADS * summing_blocks(count),
        );
        let sample = rig.launch("aleator_sum_rows", threads, &arguments)?
            + rig.launch("aleator_carry_offsets", threads, &arguments[1..])?;
        let total = self
            .offsets
            .slice(8 * count..8 * count + 8)?
            .read::<u64>()?[0];
        Ok((sample, Buffer::zeroed(&rig.device, total * item_bytes)?))
    }

    /// The costs of copying and of freeing.
    fn pack(&self, rig: &Rig<'_>, values: &Buffer, item_bytes: u64) -> Result<[Sample; 2], Stop> {
        let (count, found) = (
            u64::from(self.count),
            Buffer::zeroed(&rig.device, 8 * report::WORDS as u64)?,
        );
        let (first, last) = (
            [(&self.heap).into(), (&self.rows).into(), count.into()],
            [(&found).into()],
        );
        let middle = [(&self.offsets).into(), values.into(), item_bytes.into()];
        let samples = [
            rig.launch(
                "aleator_copy_rows",
                THREADS * COPYING_BLOCKS,
                &[&first[..], &middle, &last].concat(),
            )?,
            rig.launch(
                "aleator_free_rows",
                THREADS * freeing_blocks(count),
                &[&first[..], &middle[2..], &last].concat(),
            )?,
        ];
        match found.read::<u64>()?.iter().position(|&word| word != 0) {
            None => Ok(samples),
            Some(report::FAILED) => Err(Stop::Unsupported(
                "a list could not grow; use a larger --heap".into(),
            )),
            Some(_) => Err(Stop::Broke("`pack` refused a row".into())),
        }
    }
}

/// Every thread finds a list, in four ways.
pub(crate) struct Lists {
    pub finder: Finder,
    pub load: Load,
    pub cold_only: bool,
}

const VECTOR: &str = "vector";
/// As `VECTOR`, with room reserved for a length that is a guess, and that some lists pass.
const RESERVED: &str = "reserved";
/// As `RESERVED`, with at most 64 registers. The time model does not charge for what that spills.
const CAPPED: &str = "capped";
const TWO_PASSES: &str = "two-passes";

impl Workload for Lists {
    fn demand(&self) -> Demand {
        self.load.demand()
    }

    fn lines(&self) -> Vec<Line> {
        let lines = [VECTOR, RESERVED, CAPPED, TWO_PASSES]
            .map(|it| Line::new(self.finder.case(), it, self.load.point()));
        lines
            .map(|line| {
                if self.cold_only {
                    line.only(Round::Cold)
                } else {
                    line
                }
            })
            .into()
    }

    fn enters(&self, entrant: &Entrant) -> bool {
        entrant.role == Role::Header
    }

    fn start(&self, arena: &mut Arena<'_>) -> Result<Box<dyn Trial + '_>, Stop> {
        let input = self
            .finder
            .input(&arena.rig.device, self.load.threads, &mut arena.random)?;
        // Each way with a vector has a heap of its own, so that each has a cold round.
        let (size, memory) = (self.load.heap_bytes / 3, arena.memory()?);
        let packer = |part| {
            Packer::new(
                memory.slice(part * size..(part + 1) * size)?,
                self.load.threads,
            )
        };
        let usual = self.finder.usual();
        let ways = [
            (packer(0)?, "vector", 0),
            (packer(1)?, "vector", usual),
            (packer(2)?, "capped", usual),
        ];
        each_round(move |arena, log| {
            let (rig, item_bytes, packer) = (arena.rig, input.item_bytes, &ways[0].0);
            let kernel = |verb| format!("{}_{verb}", input.kernel);
            let result = |packer: &Packer, values: Buffer| {
                Ok::<_, Stop>((packer.offsets.read::<u64>()?, values.read::<u32>()?))
            };

            let counting =
                packer.launch(rig, &kernel("count"), std::slice::from_ref(&input.finder))?;
            let (scanning, values) = packer.scan(rig, item_bytes)?;
            let arguments = [
                packer.count.into(),
                (&packer.offsets).into(),
                input.finder.clone(),
                (&values).into(),
            ];
            log.sample(
                ways.len(),
                counting + scanning + rig.launch(&kernel("fill"), packer.count, &arguments)?,
            );
            let filled = result(packer, values)?;
            input.check(&filled.0, &filled.1)?;

            for (line, (packer, verb, usual)) in ways.iter().enumerate() {
                let finding = packer.launch(
                    rig,
                    &kernel(verb),
                    &[input.finder.clone(), (&packer.heap).into(), (*usual).into()],
                )?;
                let (scanning, values) = packer.scan(rig, item_bytes)?;
                let [copying, freeing] = packer.pack(rig, &values, item_bytes)?;
                log.sample(line, finding + scanning + copying + freeing);
                if result(packer, values)? != filled {
                    return Err(Stop::Broke(
                        "the packed lists are not those that two passes give".into(),
                    ));
                }
            }
            Ok(())
        })
    }
}
