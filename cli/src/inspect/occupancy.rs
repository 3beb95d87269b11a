//! A snapshot's pages, summed into few enough cells to draw.

use std::ops::Range;

use aleator_host::{Error, Snapshot};

const MOST_CELLS: u64 = 4096;

/// Bytes of some adjacent pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Those that have memory behind them.
    pub present: u64,
    /// Those that are live in slabs, and in whole pages.
    pub in_slots: u64,
    pub in_pages: u64,
}

pub struct Occupancy {
    /// The bytes that a cell stands for: a power of two of pages.
    pub cell_bytes: u64,
    /// From the first page to the last that has memory.
    pub cells: Vec<Cell>,
}

impl Occupancy {
    pub fn of(snapshot: &Snapshot) -> Result<Self, Error> {
        let (page_size, present) = snapshot.pages();
        let pages = present.last().map_or(1, |last| u64::from(last.end));
        let each = pages.div_ceil(MOST_CELLS).next_power_of_two();
        let mut map = Self {
            cell_bytes: each * page_size,
            cells: vec![Cell::default(); pages.div_ceil(each) as usize],
        };
        for pages in present {
            let [start, end] = [pages.start, pages.end].map(|page| u64::from(page) * page_size);
            map.add(start..end, |cell| &mut cell.present);
        }
        for row in snapshot.rows()? {
            match row? {
                row if row.slot != 0 => map.add(row.offset..row.end(), |cell| &mut cell.in_slots),
                row => map.add(row.offset..row.end(), |cell| &mut cell.in_pages),
            }
        }
        Ok(map)
    }

    fn add(&mut self, Range { start, end }: Range<u64>, sum: fn(&mut Cell) -> &mut u64) {
        let each = self.cell_bytes;
        for number in start / each..end.div_ceil(each) {
            *sum(&mut self.cells[number as usize]) +=
                end.min((number + 1) * each) - start.max(number * each);
        }
    }
}
