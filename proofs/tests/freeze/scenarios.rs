//! The states from which a victim calls, chosen so that between them its calls take every path.

use aleator_proofs::tenants::Geometry::{Heap, Pool};
use aleator_proofs::tenants::*;

/// So many tenants ask for one size. Then every `keep`th stays, or with 0 none does.
#[derive(Clone, Copy, Debug)]
pub struct Wave {
    pub threads: u32,
    pub size: u32,
    pub keep: u32,
}

const fn wave(threads: u32, size: u32, keep: u32) -> Wave {
    Wave {
        threads,
        size,
        keep,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    pub name: &'static str,
    pub geometry: Geometry,
    /// How many of the lowest pages are never freed.
    pub ballast: u32,
    /// Who comes before and after the victim and its rivals get what they hold.
    pub before: Option<Wave>,
    pub after: Option<Wave>,
    /// The victim's lanes, and how many threads call beside it.
    pub lanes: u32,
    pub rivals: u32,
    /// The size of their launches, as the allocator sees it.
    pub launch_size: u32,
    /// Their threads take these in turn: the sizes that they hold at first, and their calls.
    pub holds: &'static [u32],
    pub calls: &'static [Step],
}

const PAGE: u32 = 2048;
const LEAVE: &[Step] = &[Step(FREE, 1)];

const BASE: Scenario = Scenario {
    name: "",
    geometry: Heap(8, PAGE),
    ballast: 0,
    before: None,
    after: None,
    lanes: 32,
    rivals: 64,
    launch_size: 0,
    holds: &[],
    calls: &[Step(TAKE, 16)],
};

/// Ten pages in play, on both sides of the end of a summary's row.
const DEEP: Scenario = Scenario {
    geometry: Heap(38, PAGE),
    ballast: 28,
    ..BASE
};

/// Slabs of the smallest class have several words.
const LONG: Scenario = Scenario {
    geometry: Heap(3, 8192),
    ..BASE
};

#[rustfmt::skip]
pub const HEAPS: &[Scenario] = &[
    Scenario { name: "a warm heap", before: Some(wave(64, 16, 0)), ..BASE },
    Scenario { name: "a new heap, one lane", lanes: 1, rivals: 3, ..BASE },
    Scenario { name: "a new heap", ..DEEP },
    Scenario { name: "a new heap, in a large launch", launch_size: 8192, ..DEEP },
    Scenario { name: "mixed sizes", lanes: 7, rivals: 14, calls: &[Step(TAKE, 16), Step(TAKE, 200), Step(TAKE, 1000), Step(TAKE, PAGE)], ..DEEP },
    Scenario { name: "large slots", lanes: 12, rivals: 12, before: Some(wave(20, 256, 3)), calls: &[Step(TAKE, 256)], ..DEEP },
    Scenario { name: "scattered room", before: Some(wave(256, 16, 2)), ..BASE },
    Scenario { name: "unlisting short slabs", before: Some(wave(160, 64, 1)), calls: &[Step(TAKE, 64)], ..DEEP },
    Scenario { name: "unlisting long slabs", before: Some(wave(1010, 16, 1)), ..LONG },
    Scenario { name: "a full heap", geometry: Heap(3, PAGE), lanes: 1, rivals: 2, before: Some(wave(96, 64, 1)), calls: &[Step(TAKE, 64)], ..BASE },
    Scenario { name: "the last slots", before: Some(wave(300, 64, 1)), calls: &[Step(TAKE, 64)], launch_size: 4096, ..DEEP },
    Scenario { name: "hints that may not open a slab", geometry: Heap(64, 512), before: Some(wave(480, 16, 1)), launch_size: 4096, ..BASE },
    Scenario { name: "another class's empty slabs", geometry: Heap(2, PAGE), before: Some(wave(256, 16, 0)), calls: &[Step(TAKE, 48)], rivals: 40, ..BASE },
    Scenario { name: "the same, one lane", geometry: Heap(3, PAGE), lanes: 1, rivals: 2, before: Some(wave(192, 32, 0)), calls: &[Step(TAKE, 1000)], ..BASE },
    Scenario { name: "empty slabs among survivors", before: Some(wave(320, 64, 75)), calls: &[Step(TAKE, 48)], launch_size: 2048, ..DEEP },
    Scenario { name: "empty slabs for a run", lanes: 1, rivals: 2, before: Some(wave(320, 64, 150)), calls: &[Step(TAKE, 2 * PAGE)], ..DEEP },
    Scenario { name: "stale offers", geometry: Heap(3, PAGE), lanes: 2, rivals: 1, before: Some(wave(96, 64, 0)), after: Some(wave(96, 64, 1)), calls: &[Step(TAKE, 64)], ..BASE },
    Scenario { name: "a survivor in every slab", lanes: 1, rivals: 1, before: Some(wave(640, 32, 0)), after: Some(wave(640, 32, 63)), calls: &[Step(TAKE, 100), Step(TAKE, PAGE)], ..DEEP },
    Scenario { name: "survivors in the way of a run", lanes: 1, rivals: 1, before: Some(wave(640, 32, 0)), after: Some(wave(640, 32, 63)), calls: &[Step(TAKE, PAGE)], ..DEEP },
    Scenario { name: "runs that collide", lanes: 2, rivals: 5, calls: &[Step(TAKE, 3 * PAGE), Step(TAKE, 2 * PAGE), Step(TAKE, PAGE)], ..DEEP },
    Scenario { name: "runs among slabs", lanes: 1, rivals: 4, before: Some(wave(12, 1000, 5)), holds: &[PAGE], calls: &[Step(TAKE, 2 * PAGE), Step(TAKE, 600)], launch_size: 2048, ..DEEP },
    Scenario { name: "a run of several rows", geometry: Heap(70, 256), lanes: 1, rivals: 2, calls: &[Step(TAKE, 40 * 256), Step(TAKE, 3 * 256)], ..BASE },
    Scenario { name: "too large a request", lanes: 1, rivals: 1, calls: &[Step(TAKE, 9 * PAGE)], ..BASE },
    Scenario { name: "plain frees", before: Some(wave(40, 16, 3)), holds: &[16], calls: LEAVE, ..BASE },
    Scenario { name: "frees that list", holds: &[64], lanes: 9, rivals: 20, after: Some(wave(320, 64, 1)), calls: LEAVE, launch_size: 2048, ..DEEP },
    Scenario { name: "a slab's last free", lanes: 1, rivals: 1, holds: &[1000], after: Some(wave(24, 1000, 0)), calls: LEAVE, ..DEEP },
    Scenario { name: "borrowing slots", lanes: 2, rivals: 4, before: Some(wave(1536, 16, 200)), calls: &[Step(TAKE, 700), Step(TAKE, 48)], ..LONG },
    Scenario { name: "spans that collide", geometry: Heap(1, PAGE), lanes: 1, rivals: 3, before: Some(wave(128, 16, 128)), calls: &[Step(TAKE, 600), Step(TAKE, 16)], ..BASE },
    Scenario { name: "freeing spans", lanes: 2, rivals: 2, before: Some(wave(1536, 16, 200)), holds: &[1500], after: Some(wave(9, 3000, 0)), calls: LEAVE, ..LONG },
    Scenario { name: "slabs of several pages", geometry: Heap(24, PAGE), lanes: 2, rivals: 4, calls: &[Step(TAKE, 1200), Step(TAKE, 3000)], ..BASE },
    Scenario { name: "their last free", lanes: 2, rivals: 1, holds: &[3000], after: Some(wave(8, PAGE, 0)), calls: LEAVE, ..BASE },
    Scenario { name: "no room for such a slab", geometry: Heap(2, PAGE), lanes: 1, rivals: 0, calls: &[Step(TAKE, 3000)], ..BASE },
    Scenario { name: "evicting a run", geometry: Heap(4, PAGE), lanes: 1, rivals: 6, before: Some(wave(4, 1000, 0)), calls: &[Step(TAKE, 16), Step(TAKE, 4 * PAGE), Step(TAKE, 3 * PAGE)], ..BASE },
    Scenario { name: "long runs side by side", geometry: Heap(64, 256), lanes: 3, rivals: 3, calls: &[Step(TAKE, 9 * 256)], ..BASE },
    Scenario { name: "freeing runs", lanes: 1, rivals: 2, holds: &[3 * PAGE], after: Some(wave(3, PAGE, 1)), calls: LEAVE, ..DEEP },
    Scenario { name: "refused frees", lanes: 4, rivals: 0, holds: &[64, PAGE], calls: &[Step(MISFREE, 8), Step(MISFREE, 16), Step(MISFREE, 1 << 30)], ..BASE },
    Scenario { name: "frees of slots that are not live", lanes: 3, rivals: 0, holds: &[64], calls: &[Step(MISFREE, 1024), Step(MISFREE, 960), Step(MISFREE, 1024)], ..BASE },
    Scenario { name: "churn", lanes: 5, rivals: 45, holds: &[200, 48, 48], calls: &[Step(TAKE, 48), Step(TAKE, 400), Step(TAKE, 16), Step(TAKE, 200)], launch_size: 1024, ..DEEP },
];

/// A hundred pages in play, on both sides of the end of a window.
const POOL: Scenario = Scenario {
    geometry: Pool(4146, 16),
    ballast: 4046,
    rivals: 32,
    ..BASE
};

const PUBLISHED: &[Step] = &[
    Step(SEARCHES[0], 16),
    Step(SEARCHES[1], 16),
    Step(SEARCHES[2], 16),
];

#[rustfmt::skip]
pub const POOLS: &[Scenario] = &[
    Scenario { name: "an empty pool", geometry: Pool(200, 16), ballast: 0, ..POOL },
    Scenario { name: "one lane", lanes: 1, rivals: 3, before: Some(wave(97, 16, 1)), ..POOL },
    Scenario { name: "the last pages", before: Some(wave(100, 16, 2)), launch_size: 2048, ..POOL },
    Scenario { name: "pruning", geometry: Pool(131_122, 16), ballast: 131_022, lanes: 8, before: Some(wave(70, 16, 1)), ..POOL },
    Scenario { name: "the published searches", geometry: Pool(100, 16), ballast: 0, lanes: 9, before: Some(wave(50, 16, 1)), calls: PUBLISHED, ..POOL },
    Scenario { name: "runs that collide", lanes: 2, rivals: 6, calls: &[Step(TAKE, 16 * 20), Step(TAKE, 16 * 7)], ..POOL },
    Scenario { name: "freeing pages", holds: &[16], before: Some(wave(60, 16, 2)), after: Some(wave(20, 16, 1)), calls: LEAVE, ..POOL },
    Scenario { name: "freeing runs", lanes: 1, rivals: 1, holds: &[16 * 45], after: Some(wave(20, 16, 1)), calls: LEAVE, ..POOL },
];
