//! The cases of `protocol/heap.pml`.

use super::case::{Call, Case, FREE_MINE, run};

/// A page has four grains. These classes take one, two, and unless a case says otherwise three, in
/// slabs of two pages.
const SMALL: u8 = 1;
const MEDIUM: u8 = 2;
const LONG: u8 = 3;

/// The options of `heap/state.pml`.
const LONG_GRAINS: usize = 0;
const LONG_PAGES: usize = 1;
const SHUNNED: usize = 2;

const fn hint(class: u8, page: u8) -> Call {
    Call::new("HINT", [class, page, 0])
}

const fn adopt(class: u8, page: u8) -> Call {
    Call::new("ADOPT", [class, page, 0])
}

const fn unhint(page: u8) -> Call {
    Call::new("UNHINT", [page, 0, 0])
}

const fn search(class: u8) -> Call {
    Call::new("SEARCH", [class, 0, 0])
}

const fn run_at(first: u8, pages: u8) -> Call {
    Call::new("RUN_AT", [pages, first, 0])
}

const fn grow(first: u8, from: u8, to: u8) -> Call {
    Call::new("GROW", [to, first, from])
}

const fn shrink(first: u8, from: u8, to: u8) -> Call {
    Call::new("SHRINK", [to, first, from])
}

const fn free(address: u8) -> Call {
    Call::new("FREE", [address, 0, 0])
}

/// Setups for page 0. Each allocation takes the lowest address that it can.
const EMPTY: &[Call] = &[adopt(MEDIUM, 0)];
const ONE_LIVE: &[Call] = &[search(SMALL)];
const FULL: &[Call] = &[adopt(MEDIUM, 0), hint(MEDIUM, 0).by(2)];
const UNLISTED: &[Call] = &[search(MEDIUM), search(MEDIUM), search(SMALL)];
/// Slot 0 is live, and so is a span of slots 1 and 2.
const LENT: &[Call] = &[search(SMALL), search(MEDIUM)];

fn heap(name: &str, pages: u8) -> Case {
    Case {
        name: name.to_owned(),
        pages,
        options: [3, 2, 0, 0, 0, 0, 0, 0, 0, 0],
        probes: [search(SMALL), search(MEDIUM)]
            .into_iter()
            .chain((1..=pages).map(run))
            .collect(),
        ..Case::default()
    }
}

#[rustfmt::skip]
pub fn cases() -> Vec<Case> {
    vec![
        heap("lanes reserve and probe", 1).after(&[adopt(SMALL, 0), hint(SMALL, 0)])
            .race(&[&[hint(SMALL, 0).by(3)], &[hint(SMALL, 0).by(2)], &[free(0), hint(SMALL, 0)]]),
        heap("a slab changes owner under stale hints", 1).after(EMPTY)
            .race(&[&[hint(MEDIUM, 0), FREE_MINE], &[adopt(SMALL, 0), hint(SMALL, 0), FREE_MINE], &[run_at(0, 1), FREE_MINE], &[unhint(0)]]),
        heap("two callers want an empty slab", 1).after(EMPTY)
            .race(&[&[search(SMALL), FREE_MINE], &[search(SMALL)]]),
        heap("three callers want an empty slab", 1).after(EMPTY)
            .race(&[&[search(SMALL)], &[search(SMALL)], &[search(SMALL)]]),
        heap("a stale hint disturbs two who want an empty slab", 1).after(EMPTY)
            .race(&[&[search(SMALL)], &[search(SMALL)], &[hint(SMALL, 0)]]),
        heap("two classes want an empty slab", 1).after(&[search(LONG), free(0)])
            .race(&[&[search(SMALL), FREE_MINE], &[search(MEDIUM)]]),
        heap("a full slab is unlisted", 1).after(FULL)
            .race(&[&[search(MEDIUM)], &[free(0)], &[hint(SMALL, 0)]]),
        heap("a flag is cleared late", 1).after(UNLISTED)
            .race(&[&[free(0)], &[hint(MEDIUM, 0), run(1)], &[free(2)]]),
        heap("lists of two levels", 2).rows_of(1).after(&[search(MEDIUM), search(MEDIUM), run_at(1, 1)])
            .race(&[&[search(SMALL)], &[search(SMALL)], &[free(4)]]),
        heap("spans overlap", 1).after(ONE_LIVE)
            .race(&[&[search(MEDIUM), FREE_MINE], &[search(MEDIUM)], &[hint(SMALL, 0)]]),
        heap("a slot is freed twice", 1).after(FULL)
            .race(&[&[free(0)], &[free(0)], &[free(1)], &[free(2)]]),
        heap("a span is freed twice", 1).after(LENT)
            .race(&[&[free(1)], &[free(1)], &[free(2)], &[free(0)]]),
        heap("a span's end is claimed while it is freed twice", 1).with(SHUNNED, 1 << 1).after(&[search(SMALL), search(MEDIUM), search(SMALL)])
            .race(&[&[free(1)], &[free(1)], &[search(SMALL)]]),
        heap("runs overlap", 3)
            .race(&[&[run(2), FREE_MINE], &[run(2)], &[run_at(0, 3)]]),
        heap("a run meets a run's free", 1).after(&[run(1)])
            .race(&[&[free(0)], &[run(1)], &[hint(SMALL, 0)]]),
        heap("a run is freed twice", 3).rows_of(2).after(&[run(3), run(1)])
            .race(&[&[free(0)], &[free(0)], &[free(4)]]),
        heap("a small request evicts a run", 2)
            .race(&[&[run_at(0, 2), FREE_MINE], &[search(MEDIUM), FREE_MINE], &[run_at(0, 1)]]),
        heap("a run is evicted as it is freed", 1).after(&[run(1)])
            .race(&[&[free(0)], &[search(SMALL)], &[search(SMALL)]]),
        heap("runs that fail make no small request fail", 3).ample().after(&[run_at(1, 1), run_at(2, 1)])
            .race(&[&[run_at(0, 2)], &[run_at(0, 3)], &[search(SMALL), search(SMALL)]]),
        heap("a run that fails makes neither of two requests fail", 2).ample().after(&[run_at(1, 1)])
            .race(&[&[run_at(0, 2)], &[search(MEDIUM)], &[search(MEDIUM)]]),
        heap("growth that fails makes no small request fail", 3).ample().after(&[run(1)])
            .race(&[&[grow(0, 1, 3)], &[run_at(2, 1)], &[search(MEDIUM), search(MEDIUM)]]),
        heap("a scan passes a row that is being listed", 2).rows_of(1).after(&[run(1), run(1), run(1)])
            .race(&[&[free(4)], &[run(1)], &[hint(SMALL, 0)]]),
        heap("a run grows", 3).after(&[run(1)])
            .race(&[&[grow(0, 1, 3), FREE_MINE], &[search(MEDIUM)]]),
        heap("a run shrinks", 3).after(&[run(3), run(1)])
            .race(&[&[shrink(0, 3, 1)], &[search(MEDIUM), FREE_MINE], &[run_at(1, 2)]]),
        heap("a slab of two pages opens and dissolves", 2)
            .race(&[&[search(LONG), FREE_MINE], &[adopt(LONG, 0), hint(LONG, 0), FREE_MINE], &[hint(SMALL, 1)]]),
        heap("a slab of two pages is emptied twice", 2).after(&[search(LONG)])
            .race(&[&[free(0)], &[free(0)]]),
        heap("a slab of two pages lends", 2).after(&[search(LONG)])
            .race(&[&[free(0)], &[search(MEDIUM), FREE_MINE], &[run_at(0, 1)]]),
        heap("slots are larger than a page", 3).with(LONG_GRAINS, 6).with(LONG_PAGES, 3).after(&[search(LONG), search(LONG)])
            .race(&[&[free(0)], &[free(6), search(LONG)]]),
    ]
}

/// Each way for three callers to pick from a menu, in each stage of a page's life.
pub fn every_trio() -> Vec<Case> {
    let stages: [(&str, &[Call], &[u8]); 4] = [
        ("empty", EMPTY, &[]),
        ("unlisted", UNLISTED, &[0, 2]),
        ("lent", LENT, &[0, 1]),
        ("a run", &[run(1), search(SMALL)], &[0]),
    ];
    let mut cases = Vec::new();
    for (stage, setup, live) in stages {
        let mut menu = vec![
            vec![adopt(SMALL, 0), hint(SMALL, 0)],
            vec![search(MEDIUM)],
            vec![run_at(0, 1), FREE_MINE],
        ];
        let repeatable = menu.len();
        menu.extend(live.iter().map(|&address| vec![free(address)]));
        // A second free of memory that is handed out again would be the stale pointer of promise 7.
        let from = |index: usize| index + usize::from(index >= repeatable)..menu.len();
        for first in 0..menu.len() {
            for second in from(first) {
                for third in from(second) {
                    let name = format!("{stage}: {first}, {second} and {third} of the menu");
                    let callers = [&menu[first][..], &menu[second], &menu[third]];
                    cases.push(heap(&name, 1).after(setup).race(&callers));
                }
            }
        }
    }
    cases
}

#[rustfmt::skip]
pub fn large_cases() -> Vec<Case> {
    vec![
        heap("a slab of three pages dissolves under a search", 3).with(LONG_GRAINS, 6).with(LONG_PAGES, 3).after(&[search(LONG), search(LONG)])
            .race(&[&[free(0)], &[free(6)], &[search(LONG)]]),
    ]
}
