//! The group-by. A batch that outgrows the heap runs again in a larger one. At the limit it is halved, and the
//! host merges the batches' groups.

use std::ops::Range;

use aleator_host::{Buffer, Error as HostError, Heap};

use crate::error::check_rows;
use crate::groups::{Batches, Groups, Kind, SIGN};
use crate::launch::{GROUPING, Job, Keys, Measure, striding};
use crate::{Error, Operators};

const FIRST_BYTES: u64 = 64 << 20;
const SIMULATED_THREADS: u32 = 1 << 13;
const MOST_AGGREGATES: usize = 256;

/// What to compute for each group, besides how many rows it has. A column has a value for each key, and
/// `None` is SQL's NULL, which is left out. [The crate](crate) has an example.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Aggregate<'a> {
    /// The sum. It is an error if that does not fit 64 bits, whatever the order of the rows.
    Sum(&'a [Option<i64>]),
    /// The least value.
    Min(&'a [Option<i64>]),
    /// The greatest value.
    Max(&'a [Option<i64>]),
    /// The exact sum, and how many values there are.
    Mean(&'a [Option<i64>]),
    /// The group's rows, in order. They give its values of any column, of any type.
    Collect,
}

impl<'a> Aggregate<'a> {
    fn split(self) -> (Kind, Option<&'a [Option<i64>]>) {
        match self {
            Self::Sum(column) => (Kind::Sum, Some(column)),
            Self::Min(column) => (Kind::Min, Some(column)),
            Self::Max(column) => (Kind::Max, Some(column)),
            Self::Mean(column) => (Kind::Mean, Some(column)),
            Self::Collect => (Kind::Collect, None),
        }
    }
}

impl Operators {
    /// Groups rows by their keys, with up to 256 aggregates. [The crate](crate) has an example.
    ///
    /// # Errors
    ///
    /// [`Error::Overflow`]; a column is of another length than the keys; or the device has failed.
    pub fn group_by(
        &mut self,
        keys: &[u64],
        aggregates: &[Aggregate<'_>],
    ) -> Result<Groups, Error> {
        check_rows(keys.len())?;
        let mut columns = aggregates.iter().filter_map(|it| it.split().1);
        if let Some(column) = columns.find(|column| column.len() != keys.len()) {
            return Err(Error::Rejected(format!(
                "a column has {} values for {} keys; give it one for each",
                column.len(),
                keys.len()
            )));
        }
        if aggregates.len() > MOST_AGGREGATES {
            return Err(Error::Rejected(format!(
                "{} aggregates are too many; ask for at most {MOST_AGGREGATES} at a time",
                aggregates.len()
            )));
        }
        let most = self.limits.memory_bytes;
        let heap = self.heap.take().map_or_else(
            || Heap::growable(&self.device, most.min(FIRST_BYTES), most),
            Ok,
        )?;
        let batches = self.group_batches(&heap, keys, aggregates);
        if batches.is_err() {
            // If this fails too, so has the device.
            let _ = heap.reset();
        }
        // What it has grown by may be wanted for the next call's tables.
        let _ = heap.trim();
        self.heap = Some(heap);
        batches?.merge()
    }

    fn group_batches(
        &mut self,
        heap: &Heap,
        keys: &[u64],
        aggregates: &[Aggregate<'_>],
    ) -> Result<Batches, HostError> {
        let mut batches = Batches::new(aggregates.iter().map(|it| it.split().0).collect());
        let (mut start, mut size) = (0, self.limits.batch_rows);
        while start < keys.len() {
            let rows = start..keys.len().min(start + size);
            match self.group_batch(heap, keys, aggregates, rows.clone()) {
                Ok((summaries, lists)) => {
                    batches.add(start as u32, &summaries, &lists);
                    start = rows.end;
                    (self.progress)(start as f64 / keys.len() as f64);
                }
                Err(
                    HostError::Exhausted(_)
                    | HostError::FixedSize(_)
                    | HostError::OutOfMemory { .. },
                ) if rows.len() > 1 => {
                    heap.reset()?;
                    heap.trim()?;
                    size = rows.len() / 2;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(batches)
    }

    fn group_batch(
        &self,
        heap: &Heap,
        keys: &[u64],
        aggregates: &[Aggregate<'_>],
        rows: Range<usize>,
    ) -> Result<(Vec<u64>, Vec<u32>), HostError> {
        let measure = |(kind, column): (Kind, Option<&[Option<i64>]>)| {
            Some(self.measure(kind, &column?[rows.clone()]))
        };
        let measures = aggregates
            .iter()
            .map(|it| it.split())
            .filter_map(measure)
            .collect::<Result<_, _>>()?;
        let collects = aggregates.iter().any(|it| matches!(it, Aggregate::Collect));
        let job = Job::new(
            Keys::new(&self.device, &keys[rows.clone()])?,
            measures,
            collects,
        )?;
        // Warps that start together race to make the same groups. The simulator takes every step of that, so it gets fewer.
        let threads = if self.device.is_simulator() {
            SIMULATED_THREADS
        } else {
            u32::MAX
        };
        let launch = || {
            self.module.launch(
                "group",
                striding(job.keys.rows().min(threads), GROUPING),
                &[heap.into(), job.argument()],
            )
        };
        heap.run_growing(launch, || heap.reset().and_then(|()| job.clear()))?;
        // The kernel's own word, besides the heap's record, keeps a result from being silently short.
        let short = || {
            HostError::Rejected("the kernel ran out of memory, though the heap recorded no failure; run `aleator selftest`".into())
        };
        job.drain(&self.module, heap, job.groups()?.ok_or_else(short)?)
    }

    fn measure(&self, kind: Kind, column: &[Option<i64>]) -> Result<Measure, HostError> {
        let flip = if kind == Kind::Min { !SIGN } else { SIGN };
        let values = Vec::from_iter(column.iter().map(|value| value.unwrap_or(0) as u64 ^ flip));
        let present = || {
            Buffer::from_slice(
                &self.device,
                &Vec::from_iter(column.iter().map(|it| u8::from(it.is_some()))),
            )
        };
        Ok(Measure {
            values: Buffer::from_slice(&self.device, &values)?,
            present: column.contains(&None).then(present).transpose()?,
            is_greatest: matches!(kind, Kind::Min | Kind::Max),
        })
    }
}
