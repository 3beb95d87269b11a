//! Correctly rounded arithmetic in any binary format and rounding mode, which the host's own
//! floating point cannot give.
//!
//! Operations work on [`Number`]s with at least 60 significant bits. Where they drop more they set
//! the lowest bit, so that the one rounding in [`Format::pack`] sees that the result was inexact.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Format {
    exponent: u8,
    fraction: u8,
}

pub(crate) const F16: Format = Format {
    exponent: 5,
    fraction: 10,
};
pub(crate) const BF16: Format = Format {
    exponent: 8,
    fraction: 7,
};
pub(crate) const TF32: Format = Format {
    exponent: 8,
    fraction: 10,
};
pub(crate) const F32: Format = Format {
    exponent: 8,
    fraction: 23,
};
pub(crate) const F64: Format = Format {
    exponent: 11,
    fraction: 52,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rounding {
    Nearest,
    /// To nearest, with ties away from zero.
    Away,
    Zero,
    Down,
    Up,
}

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Nan,
    /// True if negative.
    Infinite(bool),
    /// The sign, and a significand to multiply by two to the power of the exponent.
    Finite(bool, u128, i32),
}

use Number::{Finite, Infinite, Nan};

/// Shifts right, and sets the lowest bit if a one was lost.
fn shift_sticky(value: u128, by: u32) -> u128 {
    let kept = value.checked_shr(by).unwrap_or(0);
    kept | u128::from(kept.checked_shl(by).unwrap_or(0) != value)
}

/// Moves a significand's leading one up to bit `top`.
fn normalize(significand: u128, exponent: i32, top: u32) -> (u128, i32) {
    let by = top - significand.ilog2();
    (significand << by, exponent - by as i32)
}

/// Divides by two to the power of `by`, which is positive, and rounds to an integer.
fn round_off(negative: bool, significand: u128, by: u32, rounding: Rounding) -> u128 {
    let guarded = if by == 1 {
        significand << 1
    } else {
        shift_sticky(significand, by - 2)
    };
    let (whole, quarters) = (guarded >> 2, guarded & 3);
    let increment = match rounding {
        Rounding::Nearest => quarters + (whole & 1) > 2,
        Rounding::Away => quarters >= 2,
        Rounding::Zero => false,
        Rounding::Down => negative && quarters != 0,
        Rounding::Up => !negative && quarters != 0,
    };
    whole + u128::from(increment)
}

impl Format {
    pub fn bits(self) -> u32 {
        u32::from(self.exponent + self.fraction) + 1
    }

    pub fn sign(self) -> u64 {
        1 << (self.bits() - 1)
    }

    pub fn infinity(self) -> u64 {
        ((1 << self.exponent) - 1) << self.fraction
    }

    pub fn one(self) -> u64 {
        (self.bias() as u64) << self.fraction
    }

    /// The NaN that a GPU's arithmetic gives.
    pub fn nan(self) -> u64 {
        if self == F64 {
            0xfff8 << 48
        } else {
            self.sign() - 1
        }
    }

    pub fn is_nan(self, bits: u64) -> bool {
        bits & (self.sign() - 1) > self.infinity()
    }

    /// Replaces a subnormal number by zero of the same sign.
    pub fn flush(self, bits: u64) -> u64 {
        if bits & self.infinity() == 0 {
            bits & self.sign()
        } else {
            bits
        }
    }

    /// A key by which numbers sort, with -0 just below +0.
    pub fn order(self, bits: u64) -> i64 {
        let magnitude = (bits & (self.sign() - 1)) as i64;
        if bits & self.sign() == 0 {
            magnitude
        } else {
            !magnitude
        }
    }

    fn bias(self) -> i32 {
        (1 << (self.exponent - 1)) - 1
    }

    /// The exponent of the smallest subnormal number.
    fn least(self) -> i32 {
        1 - self.bias() - i32::from(self.fraction)
    }

    pub fn unpack(self, bits: u64) -> Number {
        let negative = bits & self.sign() != 0;
        let fraction = u128::from(bits & ((1 << self.fraction) - 1));
        match (bits & self.infinity()) >> self.fraction {
            _ if self.is_nan(bits) => Nan,
            _ if bits & self.infinity() == self.infinity() => Infinite(negative),
            0 => Finite(negative, fraction, self.least()),
            field => Finite(
                negative,
                fraction | 1 << self.fraction,
                self.least() + field as i32 - 1,
            ),
        }
    }

    pub fn pack(self, number: Number, rounding: Rounding) -> u64 {
        let sign = |negative| if negative { self.sign() } else { 0 };
        let (negative, significand, exponent) = match number {
            Nan => return self.nan(),
            Infinite(negative) => return sign(negative) | self.infinity(),
            Finite(negative, 0, _) => return sign(negative),
            Finite(negative, significand, exponent) => (negative, significand, exponent),
        };
        let unit =
            (exponent + significand.ilog2() as i32 - i32::from(self.fraction)).max(self.least());
        let rounded = match unit - exponent {
            by @ 1.. => round_off(negative, significand, by as u32, rounding),
            by => significand << -by,
        };
        // The leading one adds to the exponent field, as does a carry out of the rounding.
        let magnitude = (((unit - self.least()) as u128) << self.fraction) + rounded;
        let stays_finite = matches!(
            (rounding, negative),
            (Rounding::Zero, _) | (Rounding::Down, false) | (Rounding::Up, true)
        );
        sign(negative) | magnitude.min((self.infinity() - u64::from(stays_finite)).into()) as u64
    }

    pub fn widen(self, bits: u64) -> f64 {
        match self {
            F64 => f64::from_bits(bits),
            F32 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(F64.pack(self.unpack(bits), Rounding::Nearest)),
        }
    }

    pub fn nearest(self, value: f64) -> u64 {
        match self {
            _ if value.is_nan() => self.nan(),
            F32 => (value as f32).to_bits().into(),
            _ => self.pack(F64.unpack(value.to_bits()), Rounding::Nearest),
        }
    }
}

impl Number {
    pub fn from_integer(value: i128) -> Self {
        Finite(value < 0, value.unsigned_abs(), 0)
    }

    pub fn round_to_integer(self, rounding: Rounding) -> Self {
        match self {
            Finite(negative, significand, exponent @ ..0) => Finite(
                negative,
                round_off(negative, significand, -exponent as u32, rounding),
                0,
            ),
            _ => self,
        }
    }

    /// The nearest integer in the direction given, held within 120 bits. NaN has none.
    pub fn to_integer(self, rounding: Rounding) -> Option<i128> {
        let (negative, magnitude) = match self.round_to_integer(rounding) {
            Nan => return None,
            Infinite(negative) => (negative, 1 << 120),
            Finite(negative, significand, exponent) => {
                (negative, (significand as i128) << exponent.min(64))
            }
        };
        Some(if negative { -magnitude } else { magnitude })
    }

    /// The rounding mode decides only the sign of an exact zero.
    pub fn plus(self, other: Self, rounding: Rounding) -> Self {
        let zero = Finite(rounding == Rounding::Down, 0, 0);
        match (self, other) {
            (Nan, _) | (_, Nan) => Nan,
            (Infinite(a), Infinite(b)) if a != b => Nan,
            (Finite(a, 0, _), Finite(b, 0, _)) if a != b => zero,
            (Infinite(_), _) | (_, Finite(_, 0, _)) => self,
            (_, Infinite(_)) | (Finite(_, 0, _), _) => other,
            (Finite(a_negative, a, a_exponent), Finite(b_negative, b, b_exponent)) => {
                let (a, a_exponent) = normalize(a, a_exponent, 124);
                let (b, b_exponent) = normalize(b, b_exponent, 124);
                let exponent = a_exponent.max(b_exponent);
                let aligned = |negative, value, own: i32| {
                    let value = shift_sticky(value, (exponent - own) as u32) as i128;
                    if negative { -value } else { value }
                };
                match aligned(a_negative, a, a_exponent) + aligned(b_negative, b, b_exponent) {
                    0 => zero,
                    sum => Finite(sum < 0, sum.unsigned_abs(), exponent),
                }
            }
        }
    }

    pub fn times(self, other: Self) -> Self {
        match (self, other) {
            (Nan, _) | (_, Nan) => Nan,
            (Infinite(_), Finite(_, 0, _)) | (Finite(_, 0, _), Infinite(_)) => Nan,
            (Finite(a, x, e), Finite(b, y, f)) => Finite(a != b, x * y, e + f),
            (Infinite(a) | Finite(a, ..), Infinite(b) | Finite(b, ..)) => Infinite(a != b),
        }
    }

    pub fn over(self, other: Self) -> Self {
        match (self, other) {
            (Nan, _) | (_, Nan) => Nan,
            (Infinite(_), Infinite(_)) | (Finite(_, 0, _), Finite(_, 0, _)) => Nan,
            (Infinite(a), Finite(b, ..)) | (Finite(a, ..), Finite(b, 0, _)) => Infinite(a != b),
            (Finite(a, ..), Infinite(b)) | (Finite(a, 0, _), Finite(b, ..)) => Finite(a != b, 0, 0),
            (Finite(a, x, e), Finite(b, y, f)) => {
                let (x, e) = normalize(x, e, 124);
                Finite(a != b, (x / y) | u128::from(x % y != 0), e - f)
            }
        }
    }

    pub fn square_root(self) -> Self {
        match self {
            Finite(_, 0, _) | Infinite(false) => self,
            Nan | Infinite(true) | Finite(true, ..) => Nan,
            Finite(false, significand, exponent) => {
                let (significand, exponent) = normalize(significand, exponent, 124);
                let square = significand << (exponent & 1);
                let root = square.isqrt();
                Finite(
                    false,
                    root | u128::from(root * root != square),
                    exponent >> 1,
                )
            }
        }
    }
}
