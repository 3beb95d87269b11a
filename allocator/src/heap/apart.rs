//! Keeps rare work out of line.
//!
//! Inlined, the rare paths would have their addresses computed ahead of the common one, and every
//! kernel that allocates would need over a hundred registers. The heap crosses each call in pieces,
//! because a struct would be passed through local memory.

use super::class::SizeClass;
use super::slab::Slab;
use super::{Heap, HeapLayout};
use crate::Machine;
use crate::group::Group;
use crate::layout::PageId;

impl<M: Machine> Heap<M> {
    /// Runs `work`, which must capture nothing, in a function of its own. It gets a heap that
    /// reaches the metadata but not the pages, and `a` and `b`.
    #[inline(always)]
    pub(super) fn apart<A, B, R>(
        self,
        group: Group<M>,
        a: A,
        b: B,
        work: impl FnOnce(Self, Group<M>, A, B) -> R,
    ) -> R {
        #[inline(never)]
        fn call<M: Machine, A, B, R>(
            group: Group<M>,
            (max_pages, page_shift): (u32, u32),
            first_item: u32,
            a: A,
            b: B,
            work: impl FnOnce(Heap<M>, Group<M>, A, B) -> R,
        ) -> R {
            let layout = HeapLayout {
                data: 0,
                max_pages,
                page_shift,
                first_item,
                seed: 0,
            };
            work(
                Heap {
                    machine: group.machine(),
                    layout,
                },
                group,
                a,
                b,
            )
        }
        let layout = self.layout;
        call(
            group,
            (layout.max_pages, layout.page_shift),
            layout.first_item,
            a,
            b,
            work,
        )
    }
}

impl<M: Machine> Slab<M> {
    /// As [`Heap::apart`], for work on this slab.
    #[inline(always)]
    pub(super) fn apart<R>(
        self,
        group: Group<M>,
        value: u32,
        work: impl FnOnce(Self, Group<M>, u32) -> R,
    ) -> R {
        self.heap.apart(
            group,
            (self.page.0, self.class.0),
            value,
            move |heap, group, (page, class), value| {
                work(heap.slab(PageId(page), SizeClass(class)), group, value)
            },
        )
    }
}
