//! The kernels' arguments, laid out as `operators/kernels` has them, with the buffers that they point at.
//!
//! They are for launching the kernels one at a time, as the benchmark does, and may change in any release.

use aleator_host::{Argument, Buffer, Device, Error, Module, Shape};
use bytemuck::cast_slice;

/// The operators' kernels, to be linked with [`aleator_host::link`].
pub const PTX: &str = include_str!("kernels.ptx");
/// The size of a page of matches. Each warp may leave one nearly empty.
pub const PAGE_BYTES: u32 = 4096;
const BLOCK: u32 = 128;
/// An H100's. They only set how many warps share the rows.
const SMS: u32 = 132;
/// As many warps of each pass as an SM has the registers for. More would only crowd the allocator, and
/// leave more pages unfilled.
pub const PROBING: u32 = 28;
pub(crate) const GROUPING: u32 = 24;

/// A launch whose warps take the tiles of `rows` in strides.
pub fn striding(rows: u32, warps_an_sm: u32) -> Shape {
    covering(rows.min(32 * warps_an_sm * SMS))
}

/// A launch with at least this many threads.
pub(crate) fn covering(threads: u32) -> Shape {
    Shape::new(threads.div_ceil(BLOCK), BLOCK)
}

fn pack(words: &[u64]) -> Argument {
    Argument::from(cast_slice::<u64, u8>(words))
}

/// A column of keys on the device.
pub struct Keys(Buffer);

impl Keys {
    /// Copies them there.
    pub fn new(device: &Device, keys: &[u64]) -> Result<Self, Error> {
        Buffer::from_slice(device, keys).map(Self)
    }

    /// How many there are.
    pub fn rows(&self) -> u32 {
        (self.0.size() / 8) as u32
    }

    fn words(&self) -> [u64; 2] {
        [self.0.address().0, self.rows().into()]
    }

    /// As a kernel takes it.
    pub fn argument(&self) -> Argument {
        pack(&self.words())
    }
}

/// A join's table.
pub struct Table {
    buckets: Buffer,
    nodes: Buffer,
}

impl Table {
    /// Also gives what its launch cost.
    pub fn build(module: &Module, keys: &Keys) -> Result<(Self, aleator_host::Launched), Error> {
        let (device, rows) = (keys.0.device(), u64::from(keys.rows()));
        let table = Self {
            buckets: Buffer::zeroed(device, 4 * (2 * rows).next_power_of_two())?,
            nodes: Buffer::zeroed(device, 16 * rows)?,
        };
        let launched = module.launch(
            "join_build",
            covering(keys.rows()),
            &[table.argument(), keys.argument()],
        )?;
        Ok((table, launched))
    }

    /// As a kernel takes it.
    pub fn argument(&self) -> Argument {
        pack(&[
            self.buckets.address().0,
            self.nodes.address().0,
            self.buckets.size() / 4 - 1,
        ])
    }
}

/// Each warp's list of pages, and where it stopped.
pub struct Output {
    /// The address of each warp's newest page.
    pub lists: Buffer,
    tiles: Buffer,
    links: Buffer,
}

impl Output {
    /// For a launch of this shape.
    pub fn new(keys: &Keys, shape: Shape) -> Result<Self, Error> {
        let warps = u64::from(shape.grid[0] * BLOCK / 32);
        let zeroed = |bytes_a_warp: u64| Buffer::zeroed(keys.0.device(), warps * bytes_a_warp);
        Ok(Self {
            lists: zeroed(8)?,
            tiles: zeroed(4)?,
            links: zeroed(4 * 32)?,
        })
    }

    /// The device memory that it takes, without the pages.
    pub fn bytes(&self) -> u64 {
        self.lists.size() + self.tiles.size() + self.links.size()
    }

    /// As a kernel takes it. One that is `resuming` goes on from where the last one stopped.
    pub fn argument(&self, resuming: bool) -> Argument {
        let [lists, tiles, links] =
            [&self.lists, &self.tiles, &self.links].map(|it| it.address().0);
        pack(&[lists, tiles, links, resuming.into()])
    }

    /// Whether every warp has got to its end.
    pub fn is_complete(&self) -> Result<bool, Error> {
        Ok(self.tiles.read::<u32>()?.iter().all(|&tile| tile == 0))
    }

    /// Frees the pages of every list.
    pub fn free(&self, module: &Module, pool: &aleator_host::Pool) -> Result<(), Error> {
        let count = (self.lists.size() / 8) as u32;
        module
            .launch(
                "join_free",
                covering(count),
                &[pool.into(), (&self.lists).into(), count.into()],
            )
            .map(drop)
    }
}

/// A column of a group-by, as the kernel wants it.
pub struct Measure {
    pub(crate) values: Buffer,
    pub(crate) present: Option<Buffer>,
    pub(crate) is_greatest: bool,
}

/// One batch of a group-by.
pub struct Job {
    pub(crate) keys: Keys,
    root: Buffer,
    measures: Vec<Measure>,
    descriptions: Buffer,
    collects: bool,
    tally: Buffer,
}

impl Job {
    /// An empty table for these keys. If it `collects`, it lists each group's rows.
    pub fn new(keys: Keys, measures: Vec<Measure>, collects: bool) -> Result<Self, Error> {
        let describe = |it: &Measure| {
            [
                it.values.address().0,
                it.present.as_ref().map_or(0, |it| it.address().0),
                it.is_greatest.into(),
            ]
        };
        // The root follows the rows, and takes 2 to 4 bytes for each. Nodes make up for however many groups there are.
        let (device, slots) = (
            keys.0.device(),
            (keys.rows() / 4).next_power_of_two().clamp(BLOCK, 1 << 22),
        );
        Ok(Self {
            root: Buffer::zeroed(device, 8 * u64::from(slots))?,
            descriptions: Buffer::from_slice(
                device,
                &Vec::from_iter(measures.iter().flat_map(describe)),
            )?,
            tally: Buffer::zeroed(device, 16)?,
            keys,
            measures,
            collects,
        })
    }

    /// The words of a group before its list.
    pub(crate) fn summary_words(&self) -> usize {
        2 + 3 * self.measures.len()
    }

    /// As a kernel takes it.
    pub fn argument(&self) -> Argument {
        let group_bytes =
            (8 * self.summary_words() as u64 + 48 * u64::from(self.collects)).next_multiple_of(16);
        let trie = [
            self.root.address().0,
            (self.root.size() / 8).ilog2().into(),
            group_bytes,
        ];
        let rest = [
            self.descriptions.address().0,
            self.measures.len() as u64,
            self.collects.into(),
            self.tally.address().0,
        ];
        pack(&[&trie[..], &self.keys.words(), &rest].concat())
    }

    /// Makes it as it was before any launch.
    pub fn clear(&self) -> Result<(), Error> {
        self.root.fill(0).and_then(|()| self.tally.fill(0))
    }

    /// How many groups the launch made, unless it ran out of memory.
    pub fn groups(&self) -> Result<Option<u64>, Error> {
        let tally = self.tally.read::<u64>()?;
        Ok(Some(tally[0]).filter(|_| tally[1] == 0))
    }

    /// Frees the table, and gives the summaries of its `groups` and their rows.
    pub fn drain(
        &self,
        module: &Module,
        heap: &aleator_host::Heap,
        groups: u64,
    ) -> Result<(Vec<u64>, Vec<u32>), Error> {
        let zeroed = |bytes| Buffer::zeroed(heap.device(), bytes);
        let summaries = zeroed(8 * groups * self.summary_words() as u64)?;
        let (rows, cursor) = (
            zeroed(4 * u64::from(self.keys.rows()) * u64::from(self.collects))?,
            zeroed(8)?,
        );
        let harvest = pack(&[&summaries, &rows, &cursor].map(|it| it.address().0));
        module.launch(
            "group_drain",
            covering((self.root.size() / 8) as u32),
            &[heap.into(), self.argument(), harvest],
        )?;
        Ok((summaries.read()?, rows.read()?))
    }
}
