//! Arithmetic on the set bits of a word.

/// On a device, one PTX instruction for which the compiler would emit several. Elsewhere, `plain`.
macro_rules! instruction {
    ($name:literal, $($operand:ident),+ => $plain:expr) => {{
        #[cfg(not(target_arch = "nvptx64"))]
        let result = $plain;
        #[cfg(target_arch = "nvptx64")]
        let result: u32;
        #[cfg(target_arch = "nvptx64")]
        // SAFETY: arithmetic on registers.
        unsafe {
            core::arch::asm!($name, out(reg32) result, $(in(reg32) $operand,)+ options(pure, nomem, nostack))
        };
        result
    }};
}

/// Tells the compiler to lay the calling branch out of the common path's way.
#[cold]
#[inline(always)]
pub(crate) fn rarely() {}

/// `dividend / divisor`, for a dividend below 2^21 and a divisor that is not 0.
///
/// A device has no integer division. It multiplies by a reciprocal, whose error is under one part in
/// 2^22, and the half that it adds keeps the product further than that from a whole number.
#[inline(always)]
pub(crate) fn divide(dividend: u32, divisor: u32) -> u32 {
    debug_assert!(dividend < 1 << 21 && divisor != 0);
    instruction!(
        "{{ .reg .f32 %over, %under; cvt.rn.f32.u32 %over, {1}; cvt.rn.f32.u32 %under, {2}; add.f32 %over, %over, 0f3F000000; rcp.approx.ftz.f32 %under, %under; mul.f32 %over, %over, %under; cvt.rzi.u32.f32 {0}, %over; }}",
        dividend, divisor => dividend / divisor.max(1)
    )
}

/// A shift that gives 0 from 32 places on.
#[inline(always)]
pub(crate) fn left(bits: u32, places: u32) -> u32 {
    instruction!("shl.b32 {}, {}, {};", bits, places => bits.unbounded_shl(places))
}

/// A shift that gives 0 from 32 places on.
#[inline(always)]
pub(crate) fn right(bits: u32, places: u32) -> u32 {
    instruction!("shr.u32 {}, {}, {};", bits, places => bits.unbounded_shr(places))
}

/// The address of item number `index`, in an array at `base` of items of `size` bytes.
#[inline(always)]
pub(crate) fn item(base: u64, index: u32, size: u32) -> u64 {
    #[cfg(not(target_arch = "nvptx64"))]
    let address = base + u64::from(index) * u64::from(size);
    #[cfg(target_arch = "nvptx64")]
    let address: u64;
    #[cfg(target_arch = "nvptx64")]
    // SAFETY: arithmetic on registers.
    unsafe {
        core::arch::asm!("mad.wide.u32 {}, {}, {}, {};", out(reg64) address, in(reg32) index, in(reg32) size, in(reg64) base, options(pure, nomem, nostack))
    };
    address
}

/// The lowest `count` bits, or all 64 if `count` is larger.
#[inline(always)]
pub(crate) fn low64(count: u32) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// The lowest `count` bits, or all 32 if `count` is larger.
#[inline(always)]
pub(crate) fn low32(count: u32) -> u32 {
    !left(!0, count)
}

/// The bits for items `start..end`, in a word whose bit 0 stands for item `base`.
#[inline(always)]
pub(crate) fn span(base: u32, start: u32, end: u32) -> u64 {
    low64(end.saturating_sub(base)) & !low64(start.saturating_sub(base))
}

/// The bits for items `start..end`, in row number `row` of 32. The row must hold one of them.
#[inline(always)]
pub(crate) fn row_bits(row: u32, start: u32, end: u32) -> u32 {
    low32(end - 32 * row) & !low32(start.saturating_sub(32 * row))
}

/// The position of a non-zero word's lowest set bit. `trailing_zeros` would branch on zero.
#[inline(always)]
pub(crate) fn first(bits: u32) -> u32 {
    (bits | 1 << 31).trailing_zeros()
}

/// The position of a non-zero word's highest set bit, which is cheaper to find than the lowest.
#[inline(always)]
pub(crate) fn last(bits: u32) -> u32 {
    instruction!("bfind.u32 {}, {};", bits => 31u32.wrapping_sub(bits.leading_zeros()))
}

/// The position of the set bit that has `rank` set bits below it. There must be one.
#[inline(always)]
pub(crate) fn nth(bits: u64, rank: u32) -> u32 {
    let start = (bits | 1 << 63).trailing_zeros();
    // Free bits are mostly adjacent, and PTX's `fns` expands to some fifty instructions.
    if !(bits >> start) & ((2 << rank) - 1) == 0 {
        return start + rank;
    }
    let below = (bits as u32).count_ones();
    let (half, rank, base) = if rank < below {
        (bits as u32, rank, 0)
    } else {
        ((bits >> 32) as u32, rank - below, 32)
    };
    base + bisect(half, rank)
}

#[inline(always)]
fn bisect(bits: u32, rank: u32) -> u32 {
    let mut position = 0;
    for width in [16, 8, 4, 2, 1] {
        if left(bits, 32 - width - position).count_ones() <= rank {
            position += width;
        }
    }
    position
}

/// The lowest `count` set bits, or all if there are fewer. `count` is at most 32.
#[inline(always)]
pub(crate) fn lowest(bits: u64, count: u32) -> u64 {
    if bits.count_ones() <= count {
        bits
    } else {
        bits & ((1 << nth(bits, count)) - 1)
    }
}

/// Scales a uniform 32-bit number to `0..bound`.
#[inline(always)]
pub(crate) fn scale(random: u32, bound: u32) -> u32 {
    instruction!("mul.hi.u32 {}, {}, {};", random, bound => ((u64::from(random) * u64::from(bound)) >> 32) as u32)
}

/// A set bit of a non-zero word: the first at or after a random one of the `reach` positions that
/// start at its lowest set bit. The choice is uniform where the set bits are adjacent.
#[inline(always)]
pub(crate) fn pick(bits: u32, reach: u32, random: u32) -> u32 {
    let lowest = last(bits & bits.wrapping_neg());
    let from = lowest + scale(random, (last(bits) + 1 - lowest).min(reach));
    let above = right(bits, from);
    from + last(above & above.wrapping_neg())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn ranks_count_set_bits_from_the_bottom(a: u64, b: u64, shift in 0..64u32) {
            for bits in [a, a & b, a | b, !0 << shift, !0 >> shift] {
                let mut below = 0;
                for (rank, bit) in (0..64).filter(|bit| bits >> bit & 1 == 1).take(32).enumerate() {
                    prop_assert_eq!(nth(bits, rank as u32), bit, "seed 1");
                    prop_assert_eq!(lowest(bits, rank as u32), below, "seed 1");
                    below |= 1 << bit;
                }
            }
        }

        #[test]
        fn the_first_and_last_are_the_outermost_set_bits(word in 1..=u32::MAX, shift in 0..32u32) {
            for bits in [word, word >> shift | 1, word << shift | 1 << 31, 1 << shift] {
                prop_assert_eq!((first(bits), last(bits)), (bits.trailing_zeros(), bits.ilog2()), "seed 1");
            }
        }

        #[test]
        fn a_span_has_exactly_its_items(base in 0..99u32, start in 0..200u32, end in 0..200u32) {
            for end in [end, u32::MAX] {
                let inside = (0..64).filter(|bit| (start..end).contains(&(base + bit)));
                prop_assert_eq!(span(base, start, end), inside.map(|bit| 1 << bit).sum::<u64>(), "seed 1");
            }
        }

        #[test]
        fn a_pick_is_always_a_set_bit(bits in 1..=u32::MAX, reach in 1..40u32, random: u32) {
            prop_assert_eq!(bits >> pick(bits, reach, random) & 1, 1, "seed 1");
        }
    }
}
