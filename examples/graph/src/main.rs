//! Changes a graph on the device in batches, and checks its triangles against a copy on the CPU.

use std::collections::BTreeSet;

use aleator_host::{Buffer, Device, Error, Heap, Shape, SimulatorConfig};

const PTX: &str = include_str!(concat!(env!("OUT_DIR"), "/kernels.ptx"));
const VERTICES: u32 = 512;
const BATCHES: u64 = 4;
const EDGES_IN_A_BATCH: usize = 600;

/// Random edges in both directions, in order. Low vertices get many, so no one size suits all lists.
fn batch(seed: u64) -> BTreeSet<[u32; 2]> {
    let mut state = seed;
    let mut below = |limit: u32| {
        state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        (state >> 33) as u32 % limit
    };
    let mut edges = BTreeSet::new();
    while edges.len() < 2 * EDGES_IN_A_BATCH {
        let [from, to] = [(); 2].map(|()| below(VERTICES) * below(VERTICES) / VERTICES);
        if from != to {
            edges.extend([[from, to], [to, from]]);
        }
    }
    edges
}

fn triangles(edges: &BTreeSet<[u32; 2]>, vertex: u32) -> u32 {
    let around = |from| edges.range([from, 0]..[from + 1, 0]).map(|&[_, to]| to);
    let two_away = around(vertex).flat_map(around);
    two_away
        .filter(|&far| edges.contains(&[vertex, far]))
        .count() as u32
        / 2
}

fn main() -> Result<(), Error> {
    let device = match Device::cuda(0) {
        Err(Error::NoGpu(_)) => Device::simulator(SimulatorConfig::default())?,
        gpu => gpu?,
    };
    println!("device: {}", device.name());
    let heap = Heap::new(&device, 16 << 20)?;
    let module = heap.load(PTX)?;
    let shape = Shape::new(VERTICES.div_ceil(128), 128);
    let graph = Buffer::zeroed(&device, 8 * u64::from(VERTICES))?;
    let counts = Buffer::zeroed(&device, 4 * u64::from(VERTICES))?;

    let mut copy = BTreeSet::new();
    // The last batch is the first again, so it removes edges.
    for seed in (0..BATCHES).chain([0]) {
        let batch = batch(seed);
        let edges = Buffer::from_slice(&device, &Vec::from_iter(batch.iter().copied()))?;
        let count = batch.len() as u32;
        let arguments = [
            (&graph).into(),
            VERTICES.into(),
            (&edges).into(),
            count.into(),
        ];
        module.launch("toggle", shape, &arguments)?;
        copy = &copy ^ &batch;

        module.launch(
            "triangles",
            shape,
            &[(&graph).into(), VERTICES.into(), (&counts).into()],
        )?;
        let mut corners = 0;
        for (vertex, found) in (0..).zip(counts.read::<u32>()?) {
            assert_eq!(found, triangles(&copy, vertex), "vertex {vertex}");
            corners += found;
        }
        let (edges, bytes) = (copy.len() / 2, heap.statistics()?.live_bytes);
        println!(
            "{edges} edges in {bytes} bytes make {} triangles",
            corners / 3
        );
    }

    module.launch("clear", shape, &[(&graph).into(), VERTICES.into()])?;
    let statistics = heap.statistics()?;
    assert_eq!(
        (statistics.live_allocations, statistics.invalid_frees),
        (0, 0)
    );
    println!("every count agrees with the CPU, and nothing leaked");
    Ok(())
}
