//! The inputs from which threads find their lists, and the right answers.

use std::collections::BTreeMap;

use aleator_host::{Argument, Buffer, Device};

use crate::error::Stop;
use crate::workloads::product::{multiply, starts};

/// A cell's side, and the radius. Coordinates are whole numbers, so that a CPU gets the same distances.
const SIDE: u32 = 256;
/// The host checks one list in so many. The others are compared between the ways.
const SAMPLED: usize = 61;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Finder {
    /// Twelve points a cell, and 27 cells to search: about 320 candidates for 45 neighbours.
    Cells,
    /// Clouds of 2,048 points, searched whole, as point-cloud networks do: about 30 neighbours.
    Clouds,
    /// The same in 16 dimensions, as for a graph of features.
    Features,
    /// Rows of 1 to 10 entries, within 256 of the diagonal. Nearly every product is an entry of its own.
    Sparse,
    /// Rows of 27 entries within 64, as a stencil has: 729 products for about 115 entries.
    Stencil,
}

pub(super) struct Input {
    /// How its kernels' names start.
    pub kernel: String,
    pub item_bytes: u64,
    /// The struct that they take.
    pub finder: Argument,
    _arrays: [Buffer; 2],
    /// Some of the lists, by their rows, as words.
    expected: Vec<(usize, Vec<u32>)>,
}

impl Input {
    pub fn check(&self, offsets: &[u64], words: &[u32]) -> Result<(), Stop> {
        let place = |row: usize| (offsets[row] * self.item_bytes / 4) as usize;
        match self
            .expected
            .iter()
            .find(|(row, list)| words.get(place(*row)..place(row + 1)) != Some(list))
        {
            None => Ok(()),
            Some((row, _)) => Err(Stop::Broke(format!("list {row} is wrong"))),
        }
    }
}

impl Finder {
    /// The first takes longest to simulate.
    pub const ALL: [Self; 5] = [
        Self::Stencil,
        Self::Sparse,
        Self::Features,
        Self::Clouds,
        Self::Cells,
    ];

    pub fn case(self) -> &'static str {
        match self {
            Self::Cells => "neighbours-in-cells",
            Self::Clouds => "neighbours-in-clouds",
            Self::Features => "neighbours-in-16d",
            Self::Sparse => "product-sparse",
            Self::Stencil => "product-stencil",
        }
    }

    /// Whether a list takes many steps of search for each item.
    pub fn is_mostly_finding(self) -> bool {
        matches!(self, Self::Features | Self::Clouds | Self::Stencil)
    }

    /// What a user might reserve: the power of two above the mean length.
    pub fn usual(self) -> u32 {
        if self == Self::Stencil { 128 } else { 64 }
    }

    pub(super) fn input(
        self,
        device: &Device,
        rows: u32,
        random: &mut fastrand::Rng,
    ) -> Result<Input, Stop> {
        match self {
            Self::Cells => {
                let across = (f64::from(rows) / 12.0).cbrt().round().max(1.0) as u32;
                let mut points = Vec::from_iter((0..rows).map(|_| {
                    let [x, y, z] = [(); 3].map(|()| random.u32(..across * SIDE));
                    vec![x, y, z, (z / SIDE * across + y / SIDE) * across + x / SIDE]
                }));
                points.sort_by_key(|point| point[3]);
                let start = |cell: u32| points.partition_point(|point| point[3] < cell) as u32;
                let around = |cell: u32| {
                    let [x, y, z] = [
                        cell % across,
                        cell / across % across,
                        cell / across / across,
                    ];
                    (0..9).map(move |line| {
                        match [
                            (y + line % 3).wrapping_sub(1),
                            (z + line / 3).wrapping_sub(1),
                        ] {
                            [y, z] if y < across && z < across => {
                                [x.saturating_sub(1), across.min(x + 2)]
                                    .map(|x| start((z * across + y) * across + x))
                            }
                            _ => [0, 0],
                        }
                    })
                };
                neighbours(
                    device,
                    &points,
                    &Vec::from_iter((0..across.pow(3)).flat_map(around)),
                    9,
                )
            }
            Self::Clouds | Self::Features => {
                let (dimensions, extent) = if self == Self::Clouds {
                    (3, 6 * SIDE)
                } else {
                    (16, 241)
                };
                let point = |row| {
                    Vec::from_iter(
                        (0..dimensions)
                            .map(|_| random.u32(..extent))
                            .chain([row / 2048]),
                    )
                };
                let clouds = (0..rows)
                    .step_by(2048)
                    .map(|first| [first, rows.min(first + 2048)]);
                neighbours(
                    device,
                    &Vec::from_iter((0..rows).map(point)),
                    &Vec::from_iter(clouds),
                    1,
                )
            }
            Self::Sparse | Self::Stencil => {
                let row = |number| {
                    let (length, band) = if self == Self::Sparse {
                        (random.usize(1..=10), 256)
                    } else {
                        (27, 64)
                    };
                    let mut entries = BTreeMap::new();
                    while entries.len() < length.min(rows as usize) {
                        entries.insert((number + random.u32(..band)) % rows, random.u32(1..8));
                    }
                    Vec::from_iter(entries.into_iter().map(<[u32; 2]>::from))
                };
                product(device, &Vec::from_iter((0..rows).map(row)))
            }
        }
    }
}

/// A point is its coordinates and its cell, which has `each` of the `ranges`.
fn neighbours(
    device: &Device,
    points: &[Vec<u32>],
    ranges: &[[u32; 2]],
    each: u32,
) -> Result<Input, Stop> {
    let dimensions = points[0].len() - 1;
    let list = |row: usize| {
        let own = &points[row];
        let step =
            |other: u32, axis: usize| points[other as usize][axis].abs_diff(own[axis]).pow(2);
        let is_near = |&other: &u32| {
            (0..dimensions).map(|axis| step(other, axis)).sum::<u32>() <= SIDE * SIDE
        };
        let candidates = ranges[(own[dimensions] * each) as usize..][..each as usize]
            .iter()
            .flat_map(|&[first, end]| first..end);
        (row, candidates.filter(is_near).collect())
    };
    let (float, mut words) = (|number: u32| (number as f32).to_bits(), Vec::new());
    for point in points {
        words.extend(
            point[..dimensions]
                .iter()
                .copied()
                .map(float)
                .chain([point[dimensions]]),
        );
        words.resize(words.len().next_multiple_of(4), 0);
    }
    let arrays = [
        Buffer::from_slice(device, &words)?,
        Buffer::from_slice(device, ranges)?,
    ];
    let fields = [
        arrays[0].address().0,
        arrays[1].address().0,
        u64::from(float(SIDE * SIDE)) << 32 | u64::from(each),
    ];
    Ok(Input {
        kernel: format!("neighbours_{dimensions}"),
        item_bytes: 4,
        finder: bytemuck::bytes_of(&fields).into(),
        _arrays: arrays,
        expected: (0..points.len()).step_by(SAMPLED).map(list).collect(),
    })
}

fn product(device: &Device, matrix: &[Vec<[u32; 2]>]) -> Result<Input, Stop> {
    let list = |row: usize| (row, multiply(matrix, &matrix[row]).concat());
    let arrays = [
        Buffer::from_slice(device, &starts(matrix))?,
        Buffer::from_slice(device, &matrix.concat())?,
    ];
    Ok(Input {
        kernel: "product".into(),
        item_bytes: 8,
        finder: bytemuck::bytes_of(&[arrays[0].address().0, arrays[1].address().0]).into(),
        _arrays: arrays,
        expected: (0..matrix.len()).step_by(SAMPLED).map(list).collect(),
    })
}
