//! What a search does about a listed page that had nothing for it: adopt it, or unlist it.

use core::sync::atomic::Ordering::{AcqRel, Relaxed};

use super::header::{Header, State};
use super::slab::Slab;
use crate::Machine;
use crate::dice::{Dice, await_turn};
use crate::group::Group;
use crate::layout::PageId;

/// A slab of at most this many words is short enough for one lane to read.
const SHORT: u32 = 32;
/// A turn to look over a row lasts this many polls.
const PATIENCE: u32 = 3;

impl<M: Machine> Slab<M> {
    /// Makes the page a slab of this class if it is vacant, and else unlists it. Says whether it
    /// now serves the class. One swap both claims and publishes, so those who lose it share the slab.
    #[inline(always)]
    pub fn adopt(self, group: Group<M>) -> bool {
        let heap = self.heap;
        let mut header = heap.agreed_header(group, self.page);
        if header.is_unsettled() && !header.serves(self.class) {
            header = heap.settle(group, self.page, header);
        }
        if header.is(State::Free) {
            let old = Header(group.lead64(|| self.take_over(header).0));
            group.sync();
            if old == header {
                heap.sweep_vacancies(group, self.page.row());
                return true;
            }
            header = old;
        }
        if !header.serves(self.class) {
            self.unlist_row(group);
        }
        header.serves(self.class)
    }

    /// Swaps a `free` header for this class's, and returns what it was. For one lane.
    #[inline(always)]
    fn take_over(self, free: Header) -> Header {
        let heap = self.heap;
        let now = await_turn(heap.machine, heap.layout.header(self.page), free.0, |now| {
            now != free.0
        });
        if now != free.0 {
            return Header(now);
        }
        // Acquires from whoever freed the page, and releases to those who open its words.
        let old = heap.replace_header(
            self.page,
            free,
            free.given(State::Slab, self.class.0),
            AcqRel,
        );
        if old == free {
            // The page may have been unlisted while it had another owner.
            heap.rooms(self.class)
                .announce(self.page.row(), self.page.bit());
        }
        old
    }

    /// A word with a spare slot. If there is none, the slab is unlisted.
    #[inline(always)]
    pub fn room_or_unlist(self, group: Group<M>) -> Option<u32> {
        if self.words() > group.size() {
            let start = group.agree(Dice::new(self.heap.machine, 0).below(self.words()));
            if let Some(word) = self.find_room(group, start) {
                return Some(word);
            }
        }
        if self.words() > SHORT {
            self.unlist_alone(group);
        } else {
            self.unlist_row(group);
        }
        let header = self.heap.agreed_header(group, self.page);
        if header.is(State::Drained) && self.find_room(group, 0).is_none() {
            // Or a full slab would pass for vacant, and be listed again for ever.
            self.heap.settle(group, self.page, header);
        }
        None
    }

    /// Unlists this slab if it is full, which takes the whole group to tell.
    #[inline(always)]
    fn unlist_alone(self, group: Group<M>) {
        let (heap, page) = (self.heap, self.page);
        heap.rooms(self.class)
            .withdraw(group, page.row(), page.bit(), |listed| {
                let ours = heap.agreed_header(group, page).serves(self.class);
                if ours && self.find_room(group, 0).is_none() {
                    0
                } else {
                    listed
                }
            });
    }

    /// Unlists all pages of this one's row that others hold, since classes that grow at once list
    /// the same pages, and all short slabs that are full, since they fill at the same pace.
    #[inline(always)]
    fn unlist_row(self, group: Group<M>) {
        self.apart(group, 0, |slab, group, _| {
            let (heap, class, row) = (slab.heap, slab.class, slab.page.row());
            if group.lead(|| heap.rooms(class).await_unlisting(slab.page.0, PATIENCE) as u32) != 0 {
                return;
            }
            heap.rooms(class).withdraw(group, row, !0, |listed| {
                group.filter(listed, |bit| {
                    let slab = Slab {
                        page: PageId(32 * row + bit),
                        ..slab
                    };
                    let header = heap.header(slab.page, Relaxed);
                    if !header.serves(class) {
                        return header.is_vacant();
                    }
                    let has_room = |word| slab.read(word).spare(word, slab.slots) != 0;
                    slab.words() > SHORT || (0..slab.words()).any(has_room)
                })
            });
        });
    }
}
