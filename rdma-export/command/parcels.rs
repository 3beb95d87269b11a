//! A heap whose kernels fill and check allocations: those of `rdma-export/kernels`.

use aleator_host::{Argument, Buffer, Device, DevicePtr, Heap, Module, Shape};
use aleator_rdma::{Exposure, Nic, Registration};
use anyhow::{Result, ensure};

const INITIAL: u64 = 1 << 20;
const MAXIMUM: u64 = 256 << 20;
const THREADS: u32 = 64;

/// An allocation's address and size.
pub type Parcel = (u64, u64);

pub struct Depot {
    pub heap: Heap,
    pub registration: Registration,
    module: Module,
}

impl Depot {
    pub fn new(device: &Device, nic: &Nic, exposure: Exposure) -> Result<Self> {
        let mut heap = Heap::growable(device, INITIAL, MAXIMUM)?;
        if !heap.can_grow() {
            heap = Heap::new(device, MAXIMUM / 4)?;
        }
        Ok(Self {
            registration: nic.register(&heap, exposure)?,
            module: Module::load(device, &aleator_host::link(include_str!("parcels.ptx"))?)?,
            heap,
        })
    }

    fn table(&self, parcels: impl Iterator<Item = Parcel>) -> Result<(Buffer, Shape)> {
        let parcels = Vec::from_iter(parcels.map(<[u64; 2]>::from));
        let shape = Shape::new(parcels.len() as u32, THREADS);
        Ok((Buffer::from_slice(self.heap.device(), &parcels)?, shape))
    }

    /// Has one kernel allocate and fill parcels of these sizes. The heap must be empty, and grows as needed.
    pub fn pack(&self, sizes: &[u64], seed: u64) -> Result<Vec<Parcel>> {
        let (table, shape) = self.table(sizes.iter().map(|&bytes| (0, bytes)))?;
        let arguments = [Argument::from(&self.heap), (&table).into(), seed.into()];
        let launch = || self.module.launch("pack", shape, &arguments);
        self.heap.run_growing(launch, || self.heap.reset())?;
        let words = table.read::<u64>()?.into_iter();
        Ok(words.step_by(2).zip(sizes.iter().copied()).collect())
    }

    /// Has another check and free them, and requires that the heap is then empty.
    pub fn unpack(&self, parcels: &[Parcel], seed: u64) -> Result<()> {
        let (table, shape) = self.table(parcels.iter().copied())?;
        let counter = Buffer::zeroed(self.heap.device(), 8)?;
        let arguments = [
            Argument::from(&self.heap),
            (&table).into(),
            seed.into(),
            (&counter).into(),
        ];
        self.module.launch("unpack", shape, &arguments)?;
        let wrong = counter.read::<u64>()?[0];
        ensure!(
            wrong == 0,
            "{wrong} words are not as they were sent, with seed {seed}"
        );
        let heap = self.heap.statistics()?;
        ensure!(
            (heap.live_allocations, heap.invalid_frees) == (0, 0),
            "{} allocations are left, and {} frees were refused",
            heap.live_allocations,
            heap.invalid_frees
        );
        Ok(())
    }

    /// One allocation, with any contents. The heap must be empty.
    pub fn room(&self, bytes: u64) -> Result<DevicePtr> {
        if self.heap.capacity() < bytes {
            self.heap.grow(bytes - self.heap.capacity())?;
        }
        Ok(self.heap.allocate(bytes)?)
    }
}
