//! Copying adjacent pieces with only whole, aligned accesses to global memory.
//!
//! A row starts at a multiple of 16, but its place among the values does not. So a warp loads 16-byte
//! *grains* of the rows, puts their bytes in a *window* in shared memory, and stores the window once it is full.

use core::arch::asm;
use core::ops::Range;

use aleator_abi::rows::THREADS;
use device::warp::{Lanes, lane, running_sum};

const GRAIN: u32 = 16;
const WINDOW: u32 = 2048;
/// A lane has this many loads in flight: enough for a window, and the grains that its pieces only begin.
const DEPTH: usize = 5;

/// One warp's window. The fields are the same in every lane.
pub struct Stage {
    /// Its address in shared memory.
    shared: u32,
    /// The address that its first byte goes to, or 0 before the first piece.
    target: u64,
    /// The part of it that has been filled.
    filled: Range<u32>,
    /// Whether every piece starts and ends at a multiple of 4.
    in_words: bool,
}

impl Stage {
    #[inline(always)]
    pub fn new(in_words: bool) -> Self {
        let windows: u32;
        // SAFETY: this declares the block's shared memory. It is used once in a kernel.
        unsafe {
            asm!(
                ".shared .align 16 .b8 packing_windows[{bytes}]; mov.u32 {}, packing_windows;",
                out(reg32) windows, bytes = const THREADS / 32 * WINDOW, options(nomem, nostack),
            );
        }
        Self {
            shared: windows + device::line_position().0 % THREADS / 32 * WINDOW,
            target: 0,
            filled: 0..0,
            in_words,
        }
    }

    /// Takes a piece from each of the first `lanes` lanes, whose bytes for `places` are `distance` further on.
    ///
    /// # Safety
    ///
    /// The whole warp calls it. The pieces follow each other, and those of earlier calls, with no gap.
    /// Every grain that a piece touches is readable, and its places are the warp's to write.
    #[inline(always)]
    pub unsafe fn add(&mut self, places: Range<u64>, distance: u64, lanes: u32) {
        let has_piece = Lanes::ALL.ballot(lane() < lanes && !places.is_empty());
        if has_piece == 0 {
            return;
        }
        if self.target == 0 {
            let start = Lanes::ALL.shuffle_wide(places.start, has_piece.trailing_zeros());
            self.target = start / 128 * 128;
            self.filled = start as u32 % 128..start as u32 % 128;
        }
        let end = Lanes::ALL.shuffle_wide(places.end, 31 - has_piece.leading_zeros());
        loop {
            let target = self.target;
            let within = |place: u64| place.saturating_sub(target).min(WINDOW.into()) as u32;
            let part = if lane() < lanes {
                within(places.start)..within(places.end)
            } else {
                0..0
            };
            // SAFETY: the caller's promise.
            unsafe { self.load(part, target.wrapping_add(distance)) };
            self.filled.end = within(end);
            if self.filled.end == WINDOW {
                // SAFETY: as above.
                unsafe { self.finish() };
                (self.target, self.filled) = (target + u64::from(WINDOW), 0..0);
            }
            if end <= target + u64::from(WINDOW) {
                return;
            }
        }
    }

    /// Fills each lane's `part` of the window, whose first byte would be at `source` for that lane.
    /// The grains of all the parts are numbered through, and dealt to the lanes in turn.
    #[inline(always)]
    unsafe fn load(&self, part: Range<u32>, source: u64) {
        let skew = (source as u32).wrapping_add(part.start) % GRAIN;
        let grains = if part.is_empty() {
            0
        } else {
            (skew + part.len() as u32).div_ceil(GRAIN)
        };
        let through_me = running_sum(grains);
        // Where in the window grain 0 would start, if it were of this lane's part.
        let origin = part
            .start
            .wrapping_sub(skew + GRAIN * (through_me - grains));
        let (all, mut first) = (Lanes::ALL.share(through_me), 0);
        while first < all {
            // Each grain, its place in the window, and the bounds of its part, which are zeros if there is none.
            let mut loaded = [([0; 4], 0, 0); DEPTH];
            unrolled!(turn in [0, 1, 2, 3, 4] {
                let (grain, mut owner) = (first + 32 * turn as u32 + lane(), 0);
                if grain - lane() < all {
                    for step in [16, 8, 4, 2, 1] {
                        if Lanes::ALL.shuffle(through_me, owner + step - 1) <= grain {
                            owner += step;
                        }
                    }
                    let at = Lanes::ALL.shuffle(origin, owner).wrapping_add(GRAIN * grain);
                    let address = Lanes::ALL.shuffle_wide(source, owner).wrapping_add_signed((at as i32).into());
                    let bounds = Lanes::ALL.shuffle(part.start << 16 | part.end, owner);
                    if grain < all {
                        // SAFETY: the caller's promise.
                        loaded[turn] = (unsafe { load_grain(address) }, at, bounds);
                    }
                }
            });
            unrolled!(turn in [0, 1, 2, 3, 4] {
                if let (words, at, bounds @ 1..) = loaded[turn] {
                    self.put(words, at, bounds >> 16..bounds & 0xFFFF);
                }
            });
            first += 32 * DEPTH as u32;
        }
    }

    /// Puts a grain in the window at `at`, as far as it lies in `part`.
    #[inline(always)]
    fn put(&self, words: [u32; 4], at: u32, part: Range<u32>) {
        let (into, length) = (at.wrapping_sub(part.start), part.end - part.start);
        let address = self.shared.wrapping_add(at);
        macro_rules! store {
            ($width:literal, $value:expr, $offset:expr) => {
                // SAFETY: only a place in the warp's own window is written.
                unsafe {
                    asm!(
                        concat!("{{ .reg .pred %in; setp.lt.u32 %in, {}, {}; @%in st.shared.", $width, " [{}], {}; }}"),
                        in(reg32) into.wrapping_add($offset), in(reg32) length,
                        in(reg32) address.wrapping_add($offset), in(reg32) $value, options(nostack),
                    )
                }
            };
        }
        if self.in_words {
            unrolled!(word in [0, 1, 2, 3] { store!("b32", words[word], 4 * word as u32) });
            return;
        }
        for byte in 0..4 {
            unrolled!(word in [0, 1, 2, 3] { store!("b8", words[word] >> (8 * byte), 4 * word as u32 + byte) });
        }
    }

    /// Stores what the window holds.
    ///
    /// # Safety
    ///
    /// As for [`add`](Self::add).
    #[inline(always)]
    pub unsafe fn finish(&self) {
        let Range { start, end } = self.filled;
        let head = start.next_multiple_of(GRAIN).min(end);
        let tail = (end / GRAIN * GRAIN).max(head);
        Lanes::ALL.sync();
        // SAFETY: these are places that the pieces have filled.
        unsafe {
            for turn in 0..WINDOW / (32 * GRAIN) {
                let at = GRAIN * (32 * turn + lane());
                if (head..tail).contains(&at) {
                    asm!(
                        "{{ .reg .b64 %low, %high; ld.shared.v2.b64 {{%low, %high}}, [{}]; st.global.v2.b64 [{}], {{%low, %high}}; }}",
                        in(reg32) self.shared + at, in(reg64) self.target + u64::from(at), options(nostack),
                    );
                }
            }
            // Half of the lanes take the bytes before the first whole grain, and half those after the last.
            let (at, limit) = if lane() < 16 {
                (start + lane(), head)
            } else {
                (tail + lane() - 16, end)
            };
            if at < limit {
                asm!(
                    "{{ .reg .b32 %byte; ld.shared.u8 %byte, [{}]; st.global.u8 [{}], %byte; }}",
                    in(reg32) self.shared + at, in(reg64) self.target + u64::from(at), options(nostack),
                );
            }
        }
        Lanes::ALL.sync();
    }
}

#[inline(always)]
unsafe fn load_grain(address: u64) -> [u32; 4] {
    let [a, b, c, d]: [u32; 4];
    // SAFETY: the caller gives a readable grain.
    unsafe {
        asm!(
            "ld.global.v4.b32 {{{}, {}, {}, {}}}, [{}];",
            out(reg32) a, out(reg32) b, out(reg32) c, out(reg32) d, in(reg64) address, options(nostack),
        );
    }
    [a, b, c, d]
}
