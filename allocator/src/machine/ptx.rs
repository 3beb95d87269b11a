//! The device back end: every operation is one explicit PTX instruction at GPU scope.
//!
//! `core`'s atomics would be at system scope, which is slower, and some kernel toolchains reject
//! its fences.

use core::arch::asm;
use core::sync::atomic::Ordering;

use super::{GOLDEN, Gpu, LaneMask, Machine};

macro_rules! special {
    ($name:literal) => {{
        let value: u32;
        // SAFETY: reads a special register, and touches no memory.
        unsafe { asm!(concat!("mov.u32 {}, %", $name, ";"), out(reg32) value, options(nomem, nostack)) };
        value
    }};
}

macro_rules! atom {
    (@ $semantics:literal, $operation:literal, $address:expr, $($operand:expr),+) => {{
        let old: u64;
        // SAFETY: the layout keeps every index inside the metadata that the handle was made for.
        unsafe {
            asm!(
                concat!("atom.", $semantics, ".gpu.global.", $operation, ";"),
                out(reg64) old, in(reg64) $address, $(in(reg64) $operand,)+ options(nostack),
            )
        };
        old
    }};
    ($order:expr, $($rest:tt)+) => {
        match $order {
            Ordering::Relaxed => atom!(@ "relaxed", $($rest)+),
            Ordering::Acquire => atom!(@ "acquire", $($rest)+),
            Ordering::Release => atom!(@ "release", $($rest)+),
            _ => atom!(@ "acq_rel", $($rest)+),
        }
    };
}

// SAFETY: each method is the PTX instruction that the trait names, with the ordering asked for.
unsafe impl Machine for Gpu {
    #[inline(always)]
    fn address(self) -> u64 {
        self.metadata
    }

    #[inline(always)]
    fn word_address(self, index: u32) -> u64 {
        let address: u64;
        // SAFETY: arithmetic on registers, for which the compiler would emit two instructions.
        unsafe {
            asm!("mad.wide.u32 {}, {}, 8, {};", out(reg64) address, in(reg32) index, in(reg64) self.metadata, options(pure, nomem, nostack));
        }
        address
    }

    #[inline(always)]
    fn load(self, index: u32, order: Ordering) -> u64 {
        let (value, at): (u64, u64);
        at = self.word_address(index);
        // SAFETY: the layout keeps every index inside the metadata.
        unsafe {
            if matches!(order, Ordering::Relaxed) {
                asm!("ld.relaxed.gpu.global.b64 {}, [{}];", out(reg64) value, in(reg64) at, options(nostack));
            } else {
                asm!("ld.acquire.gpu.global.b64 {}, [{}];", out(reg64) value, in(reg64) at, options(nostack));
            }
        }
        value
    }

    #[inline(always)]
    fn load_pair(self, index: u32) -> [u64; 2] {
        let (low, high): (u64, u64);
        // SAFETY: as for `load`; an even index is aligned to 16 bytes.
        unsafe {
            asm!(
                "ld.relaxed.gpu.global.v2.b64 {{{}, {}}}, [{}];",
                out(reg64) low, out(reg64) high, in(reg64) self.word_address(index), options(nostack),
            );
        }
        [low, high]
    }

    #[inline(always)]
    fn store(self, index: u32, value: u64) {
        // SAFETY: as for `load`.
        unsafe {
            asm!("st.relaxed.gpu.global.b64 [{}], {};", in(reg64) self.word_address(index), in(reg64) value, options(nostack));
        }
    }

    #[inline(always)]
    fn compare_and_swap(self, index: u32, expected: u64, new: u64, order: Ordering) -> u64 {
        let at = self.word_address(index);
        atom!(order, "cas.b64 {}, [{}], {}, {}", at, expected, new)
    }

    #[inline(always)]
    fn swap(self, index: u32, value: u64) -> u64 {
        let at = self.word_address(index);
        atom!(@ "relaxed", "exch.b64 {}, [{}], {}", at, value)
    }

    #[inline(always)]
    fn fetch_or(self, index: u32, bits: u64, order: Ordering) -> u64 {
        let at = self.word_address(index);
        atom!(order, "or.b64 {}, [{}], {}", at, bits)
    }

    #[inline(always)]
    fn fetch_and(self, index: u32, bits: u64, order: Ordering) -> u64 {
        let at = self.word_address(index);
        atom!(order, "and.b64 {}, [{}], {}", at, bits)
    }

    #[inline(always)]
    fn fetch_add(self, index: u32, amount: u64) -> u64 {
        let at = self.word_address(index);
        atom!(@ "relaxed", "add.u64 {}, [{}], {}", at, amount)
    }

    #[inline(always)]
    fn fetch_add_acquire(self, index: u32, amount: u64) -> u64 {
        let at = self.word_address(index);
        atom!(@ "acquire", "add.u64 {}, [{}], {}", at, amount)
    }

    #[inline(always)]
    fn fence(self, order: Ordering) {
        // SAFETY: a fence has no operands.
        unsafe {
            if matches!(order, Ordering::SeqCst) {
                asm!("fence.sc.gpu;", options(nostack));
            } else {
                asm!("fence.acq_rel.gpu;", options(nostack));
            }
        }
    }

    #[inline(always)]
    fn entropy(self) -> u64 {
        let thread = (special!("smid") << 12) + (special!("warpid") << 5) + self.lane();
        (u64::from(thread) << 32) | u64::from(special!("clock"))
    }

    #[inline(always)]
    fn noise(self) -> u32 {
        let sm = special!("smid")
            .wrapping_mul(GOLDEN.wrapping_mul(127))
            .wrapping_add(special!("clock"));
        special!("warpid").wrapping_mul(GOLDEN).wrapping_add(sm)
    }

    #[inline(always)]
    fn launch_size(self) -> u32 {
        // Wrapping in a grid of 2^32 threads or more only misjudges its size.
        let blocks = special!("nctaid.x")
            .wrapping_mul(special!("nctaid.y"))
            .wrapping_mul(special!("nctaid.z"));
        let block = special!("ntid.x") * special!("ntid.y") * special!("ntid.z");
        blocks.wrapping_mul(block)
    }

    #[inline(always)]
    fn warp(self) -> u32 {
        // The third dimension is seldom long, so it is not worth its own product.
        let row = special!("ctaid.y") + special!("ctaid.z");
        let block = row
            .wrapping_mul(special!("nctaid.x"))
            .wrapping_add(special!("ctaid.x"));
        let row = block
            .wrapping_mul(special!("ntid.y"))
            .wrapping_add(special!("tid.y"));
        row.wrapping_mul(special!("ntid.x"))
            .wrapping_add(special!("tid.x"))
            / 32
    }

    #[inline(always)]
    fn thread(self) -> [u64; 2] {
        let pack = |x: u32, y: u32, z: u32| u64::from(x) | (u64::from(y | (z << 16)) << 32);
        [
            pack(
                special!("ctaid.x"),
                special!("ctaid.y"),
                special!("ctaid.z"),
            ),
            pack(special!("tid.x"), special!("tid.y"), special!("tid.z")),
        ]
    }

    #[inline(always)]
    fn lane(self) -> u32 {
        let lane: u32;
        // SAFETY: reads a special register that never changes, and is below the warp's size.
        unsafe {
            asm!("mov.u32 {}, %laneid;", out(reg32) lane, options(pure, nomem, nostack));
            core::hint::assert_unchecked(lane < 32);
        }
        lane
    }

    #[inline(always)]
    fn earlier_lanes(self) -> LaneMask {
        let lanes: u32;
        // SAFETY: reads a special register that never changes.
        unsafe {
            asm!("mov.u32 {}, %lanemask_lt;", out(reg32) lanes, options(pure, nomem, nostack))
        };
        LaneMask(lanes)
    }

    #[inline(always)]
    fn active(self) -> LaneMask {
        let lanes: u32;
        // SAFETY: has no operands.
        unsafe { asm!("activemask.b32 {};", out(reg32) lanes, options(nostack)) };
        LaneMask(lanes)
    }

    #[inline(always)]
    fn matching(self, lanes: LaneMask, key: u64) -> LaneMask {
        let same: u32;
        // SAFETY: every lane of a group makes each of its warp operations, with the group's mask.
        unsafe {
            asm!("match.any.sync.b64 {}, {}, {};", out(reg32) same, in(reg64) key, in(reg32) lanes.0, options(nostack));
        }
        LaneMask(same)
    }

    #[inline(always)]
    fn ballot(self, lanes: LaneMask, vote: bool) -> LaneMask {
        let ayes: u32;
        // SAFETY: as for `matching`.
        unsafe {
            asm!(
                "{{ .reg .pred %vote; setp.ne.u32 %vote, {1}, 0; vote.sync.ballot.b32 {0}, %vote, {2}; }}",
                out(reg32) ayes, in(reg32) u32::from(vote), in(reg32) lanes.0, options(nostack),
            );
        }
        LaneMask(ayes)
    }

    #[inline(always)]
    fn shuffle(self, lanes: LaneMask, value: u32, from: u32) -> u32 {
        let theirs: u32;
        // SAFETY: as for `matching`.
        unsafe {
            asm!(
                "shfl.sync.idx.b32 {}, {}, {}, 31, {};",
                out(reg32) theirs, in(reg32) value, in(reg32) from, in(reg32) lanes.0, options(nostack),
            );
        }
        theirs
    }

    #[inline(always)]
    fn sync(self, lanes: LaneMask) {
        // SAFETY: as for `matching`.
        unsafe { asm!("bar.warp.sync {};", in(reg32) lanes.0, options(nostack)) };
    }
}
