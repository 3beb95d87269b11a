//! The search for slots: pick a slab that the class's summary lists, and claim what it has.

use core::sync::atomic::Ordering::{AcqRel, Relaxed};

use super::Heap;
use super::class::SizeClass;
use super::header::{Header, State};
use super::slab::{Probe, Slab};
use crate::Machine;
use crate::bits::scale;
use crate::dice::{Dice, await_turn};
use crate::group::{Group, Hunt};
use crate::layout::PageId;

/// Stands for "no page" when the leader tells its group.
const NOWHERE: u32 = u32::MAX;
/// Slabs tried with one read each, before a large one is scanned from end to end.
const GLANCES: u32 = 3;

impl<M: Machine> Heap<M> {
    /// A slot's address for each lane of `group`, or 0 for those that the heap has no room for.
    #[inline(always)]
    pub(super) fn claim_slots(self, group: Group<M>, class: SizeClass) -> u64 {
        let mut dice = Dice::new(self.machine, self.layout.seed);
        let mut hunt = Hunt::new(group);
        // Low pages first, so that a few objects do not pin slabs all over a heap that was once full.
        let mut reach = self.demand(class).min(self.layout.max_pages / 4);
        let (mut address, mut misses, mut growths) = (0, 0, 0);
        loop {
            let page = group.lead(|| self.rooms(class).find(&mut dice, reach).unwrap_or(NOWHERE));
            if page == NOWHERE {
                if !self.grow(group, class, growths) {
                    return address;
                }
                growths += 1;
                continue;
            }
            let slab = self.slab(PageId(page), class);
            let random = group.agree(dice.roll());
            match slab.visit(&mut hunt, random, misses >= GLANCES) {
                Probe::Miss => misses += 1,
                Probe::Tried(None) => {}
                Probe::Tried(Some(slot)) => {
                    address = self.layout.address(slab.page) + u64::from(slot * class.size());
                }
            }
            if hunt.wanted() == 0 {
                return address;
            }
            reach = (2 * reach + 1).min(self.layout.max_pages);
        }
    }
}

impl<M: Machine> Slab<M> {
    /// Claims slots from a page that the class's summary lists, or unlists it if it has none.
    #[inline(always)]
    fn visit(self, hunt: &mut Hunt<M>, random: u32, thorough: bool) -> Probe {
        let (heap, group) = (self.heap, hunt.group);
        let mut header = heap.header(self.page, Relaxed);
        let mut adopted = false;
        if group.any(!header.serves(self.class)) {
            (header, adopted) = self.adopt(group);
        }
        let mut outcome = Probe::Miss;
        let ours = header.serves(self.class);
        if ours {
            // The high bits of `random` choose the word, so the lane is chosen by the low ones.
            let mut start = Some(scale(random, self.words()));
            let mut scanned = self.words() <= group.size();
            while let Some(word) = start.take() {
                outcome = self.probe(hunt, word, header, random.rotate_left(16));
                if matches!(outcome, Probe::Tried(_)) {
                    break;
                }
                if !scanned {
                    if !thorough && !adopted && self.words() > 16 * group.size() {
                        return outcome;
                    }
                    (start, scanned) = (self.find_room(group, random), true);
                }
            }
        }
        if matches!(outcome, Probe::Miss) {
            self.unlist(group, ours, random);
        }
        if adopted {
            heap.sweep_vacancies(group, self.page.row());
        }
        outcome
    }

    /// Makes the page a slab of this class if it is vacant. Returns its header, and whether this
    /// call changed the owner. One swap both claims and publishes, so those who lose it share the slab.
    #[inline(always)]
    fn adopt(self, group: Group<M>) -> (Header, bool) {
        let heap = self.heap;
        let mut header = Header(group.lead64(|| heap.header(self.page, Relaxed).0));
        if header.is_unsettled() && !header.serves(self.class) {
            header = heap.settle(group, self.page, header);
        }
        if !header.is(State::Free) {
            return (header, false);
        }
        let (free, slab) = (header, header.given(State::Slab, self.class.0));
        let mut adopted = false;
        if group.is_leader() {
            let index = heap.layout.header(self.page);
            header = Header(await_turn(heap.machine, index, free.0, 1, |now| {
                now != free.0
            }));
            if header == free {
                // Acquires from whoever freed the page, and releases to those who open its words.
                header = heap.replace_header(self.page, free, slab, AcqRel);
                adopted = header == free;
            }
            if adopted {
                header = slab;
                // The page may have been unlisted while it had another owner.
                heap.rooms(self.class)
                    .announce(self.page.row(), self.page.bit());
            }
        }
        group.sync();
        (Header(group.agree64(header.0)), group.any(adopted))
    }

    /// Takes this page off the class's summary if it is `ours` and full. If it is another's, takes
    /// off all such pages of its row: classes that grow at once list the same pages.
    #[inline(always)]
    fn unlist(self, group: Group<M>, ours: bool, random: u32) {
        let (heap, row) = (self.heap, self.page.row());
        let pages = if ours { self.page.bit() } else { !0 };
        heap.rooms(self.class)
            .withdraw(group, row, pages, |listed| {
                let mut header = Header(0);
                if ours {
                    header = Header(group.lead64(|| heap.header(self.page, Relaxed).0));
                }
                if header.serves(self.class) && self.find_room(group, random).is_none() {
                    if header.is(State::Drained) {
                        // Or it would pass for vacant, and be listed again for ever.
                        heap.settle(group, self.page, header);
                    }
                    return 0;
                }
                group.filter(listed, |bit| {
                    let header = heap.header(PageId(32 * row + bit), Relaxed);
                    header.is_vacant() || header.serves(self.class)
                })
            });
    }
}
