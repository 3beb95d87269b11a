//! Launching the kernels of `host/kernels/rows`.

use std::sync::{Arc, Weak};

use aleator_abi::rows::{COPYING_BLOCKS, THREADS, freeing_blocks, report, summing_blocks};
use parking_lot::Mutex;

use crate::{Arena, Argument, Buffer, Error, Module, Shape};

/// What a heap keeps for its rows.
#[derive(Default)]
pub(crate) struct Packing {
    kernels: Mutex<Option<Arc<Kernels>>>,
    /// Each with the number of times that its lists have been freed.
    rows: Mutex<Vec<(Weak<Buffer>, u64)>>,
}

struct Kernels {
    module: Module,
    /// Used only with the device's turn held.
    report: Buffer,
}

impl Packing {
    pub(super) fn watch(&self, rows: &Arc<Buffer>) {
        let mut all = self.rows.lock();
        all.retain(|it| it.0.strong_count() != 0);
        all.push((Arc::downgrade(rows), 0));
    }

    pub fn rows(&self) -> Vec<(Arc<Buffer>, u64)> {
        let all = self.rows.lock();
        Vec::from_iter(all.iter().filter_map(|it| Some((it.0.upgrade()?, it.1))))
    }

    fn count_release(&self, rows: &Buffer) {
        let mut all = self.rows.lock();
        let own = all
            .iter_mut()
            .filter(|it| std::ptr::eq(it.0.as_ptr(), rows));
        own.for_each(|it| it.1 += 1);
    }

    /// Empties all rows. After a reset their pointers would name other allocations.
    pub fn forget_rows(&self) -> Result<(), Error> {
        self.rows().iter().try_for_each(|(rows, _)| {
            self.count_release(rows);
            rows.fill(0)
        })
    }
}

impl Arena {
    /// The kernels, with an empty report.
    fn packing_kernels(&self) -> Result<Arc<Kernels>, Error> {
        let mut kept = self.packing().kernels.lock();
        let kernels = match &*kept {
            Some(kernels) => kernels,
            None => kept.insert(Arc::new(Kernels {
                module: Module::load(self.device(), include_str!("kernels.ptx"))?,
                report: Buffer::uninitialised(self.device(), 8 * report::WORDS as u64)?,
            })),
        };
        kernels.report.fill(0).map(|()| kernels.clone())
    }

    /// Frees the rows, unless the report says not to, and gives the report.
    fn release(
        &self,
        kernels: &Kernels,
        rows: &Buffer,
        count: u64,
        item_bytes: u64,
    ) -> Result<Vec<u64>, Error> {
        self.packing().count_release(rows);
        let shape = Shape::new(freeing_blocks(count), THREADS);
        let arguments = [
            Argument::from(&*self.handle_bytes()),
            rows.into(),
            count.into(),
            item_bytes.into(),
            (&kernels.report).into(),
        ];
        match self.checker() {
            Some(checker) => checker.free_rows(self, shape, &arguments[1..])?,
            None => drop(
                kernels
                    .module
                    .launch("aleator_free_rows", shape, &arguments)?,
            ),
        }
        kernels.report.read()
    }

    pub(super) fn discard(&self, rows: &Buffer, count: u64) -> Result<(), Error> {
        // A kernel on another stream may still be writing them.
        let _rest = self.rest()?;
        self.release(&*self.packing_kernels()?, rows, count, 0)
            .map(drop)
    }

    /// The offsets and the values.
    pub(super) fn pack(
        &self,
        rows: &Buffer,
        count: u64,
        item_bytes: u64,
    ) -> Result<[Buffer; 2], Error> {
        let (device, _turn) = (self.device(), self.device().turn());
        let (kernels, offsets) = (
            self.packing_kernels()?,
            Buffer::uninitialised(device, 8 * (count + 1))?,
        );
        let shape = Shape::new(summing_blocks(count), THREADS);
        let arguments = [rows.into(), count.into(), (&offsets).into()];
        kernels
            .module
            .launch("aleator_sum_rows", shape, &arguments)?;
        kernels
            .module
            .launch("aleator_carry_offsets", shape, &arguments[1..])?;

        let total = offsets.slice(8 * count..offsets.size())?.read::<u64>()?[0];
        // More than the heap holds is rubbish. With null values, the copy says which row is at fault.
        let bytes = total
            .checked_mul(item_bytes)
            .filter(|&bytes| bytes <= self.capacity());
        let values = Buffer::uninitialised(device, bytes.unwrap_or(0))?;
        let target = bytes.map_or(0, |_| values.address().0);
        let more = [target.into(), item_bytes.into(), (&kernels.report).into()];
        let arguments = [
            &[Argument::from(&*self.handle_bytes())],
            &arguments[..],
            &more,
        ]
        .concat();
        // A small job needs few of the blocks, which a simulator would take long to start.
        let blocks = ((values.size() + 64 * count) >> 15).min(COPYING_BLOCKS.into()) as u32 + 1;
        kernels
            .module
            .launch("aleator_copy_rows", Shape::new(blocks, THREADS), &arguments)?;

        let found = self.release(&kernels, rows, count, item_bytes)?;
        let noted = |word: usize| (found[word] != 0).then(|| count - found[word]);
        let refuse = |message: String| Err(Error::Rejected(message));
        if let Some(row) = noted(report::FOREIGN) {
            refuse(format!(
                "row {row} is not in this heap; pack rows with the heap that the kernel allocated from, and with its type of item"
            ))
        } else if noted(report::MISMATCHED).is_some() {
            refuse("the rows hold more than the heap does, or changed while they were packed; store each row once, with the type of item that is packed, and wait for the kernel".into())
        } else if let Some(row) = noted(report::REFUSED) {
            refuse(format!(
                "row {row} is no live allocation; store each row once, and leave the freeing to `pack`"
            ))
        } else if let Some(row) = noted(report::OVERLONG) {
            refuse(format!(
                "row {row} is longer than its allocation; pack the type of item that the kernel stored, and count a row's length in items"
            ))
        } else if let Some(row) = noted(report::FAILED) {
            let failure = self.statistics()?.failure;
            Err(Error::FailedRow { row, failure })
        } else {
            Ok([offsets, values])
        }
    }
}
