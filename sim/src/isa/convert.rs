//! `cvt`: conversions between integer and floating-point types.

use super::decoder::{Decoded, Decoder, slot_of, wrong_type};
use super::float::{Finish, ROUNDINGS};
use super::lanewise::{Input, scalar, vector};
use super::softfloat::{F32, F64, Format, Number, Rounding, TF32};
use super::types::{B32, FLOAT, Kind, S32, Type};
use crate::program::op::Action;
use crate::registers::Place;

const INTEGER_ROUNDINGS: [(&str, Rounding); 4] = [
    ("rni", Rounding::Nearest),
    ("rzi", Rounding::Zero),
    ("rmi", Rounding::Down),
    ("rpi", Rounding::Up),
];

/// Replaces an infinity by the largest finite number.
fn finite(format: Format, bits: u64) -> u64 {
    bits - u64::from(bits & !format.sign() == format.infinity())
}

fn resize(result: Place, source: Place, to: Type, from: Type) -> Decoded<Action> {
    let slots = [
        slot_of(result)?,
        slot_of(source)?,
        slot_of(source)?,
        slot_of(source)?,
    ];
    // Unless a signed value widens into an unsigned type, the narrower type decides.
    let kept = if to.bits <= from.bits { to } else { from };
    let spare = 32u32.saturating_sub(kept.bits);
    let wide = matches!(result, Place::Wide(_));
    Ok(match (wide, kept.is_signed()) {
        _ if kept.bits == 64
            || (kept.is_signed() && !to.is_signed() && to.bits < if wide { 64 } else { 32 }) =>
        {
            scalar(result, vec![(source, from)], move |[a, ..]| to.extend(a))
        }
        (false, false) => vector(slots, move |a: u32, (), ()| a & !0 >> spare),
        (false, true) => vector(slots, move |a: i32, (), ()| a << spare >> spare),
        (true, false) => vector(slots, move |a: u32, (), ()| (a & !0 >> spare, 0)),
        (true, true) => vector(slots, move |a: i32, (), ()| i64::from(a << spare >> spare)),
    })
}

impl Decoder<'_, '_, '_> {
    pub fn convert(&mut self) -> Decoded<Action> {
        if self.has("tf32") {
            return self.convert_to_tf32();
        }
        if self.has("pack") {
            return self.convert_and_pack();
        }
        let (to, from) = (self.ty()?, self.ty()?);
        let is_scalar = |ty: Type| match ty.kind {
            Kind::Float(format) => format.bits() == ty.bits,
            kind => matches!(kind, Kind::Signed | Kind::Unsigned),
        };
        if let (Some(format), false, FLOAT) = (to.format(), is_scalar(to), from) {
            let convert = self.between_floats(format, F32)?;
            return self.scalar(to, &[FLOAT; 2], move |[a, b, ..]| {
                convert(a) << 16 | convert(b)
            });
        }
        if !is_scalar(to) || !is_scalar(from) {
            return wrong_type();
        }
        let [d, a] = self.operands()?;
        let result = self.extended_result(d, to)?;
        if to.is_integral()
            && from.is_integral()
            && let Some(register) = self.special(a)
        {
            let kept = if to.bits <= from.bits { to } else { from };
            return Ok(Action::Special(Box::new((result, kept, register))));
        }
        let source = self.source(a, from)?;
        let inputs: Vec<Input> = vec![(source, from)];
        match (to.format(), from.format()) {
            (None, None) if self.has("sat") => Ok(scalar(result, inputs, move |[a, ..]| {
                to.saturate(from.number(a))
            })),
            (None, None) => resize(result, source, to, from),
            (Some(format), None) => {
                let rounding = self.required(&ROUNDINGS)?;
                let finish = Finish {
                    flushes: self.has("ftz"),
                    saturates: self.has("sat"),
                    rectifies: false,
                };
                Ok(scalar(result, inputs, move |[a, ..]| {
                    finish.apply(
                        format,
                        format.pack(Number::from_integer(from.number(a)), rounding),
                    )
                }))
            }
            (None, Some(format)) => {
                let rounding = self.required(&INTEGER_ROUNDINGS)?;
                let flushes = format == F32 && self.has("ftz");
                // These conversions saturate whether or not they say so.
                self.has("sat");
                let of_nan = if format == F64 || to.bits == 64 {
                    1 << (to.bits - 1)
                } else {
                    0
                };
                Ok(scalar(result, inputs, move |[a, ..]| {
                    let number = format.unpack(if flushes { format.flush(a) } else { a });
                    number
                        .to_integer(rounding)
                        .map_or(to.extend(of_nan), |whole| to.saturate(whole))
                }))
            }
            (Some(to), Some(from)) => {
                let convert = self.between_floats(to, from)?;
                Ok(scalar(result, inputs, move |[a, ..]| convert(a)))
            }
        }
    }

    fn between_floats(&mut self, to: Format, from: Format) -> Decoded<impl Fn(u64) -> u64 + use<>> {
        let to_integer = if to == from {
            self.choice(&INTEGER_ROUNDINGS)
        } else {
            None
        };
        let rounding = if to.bits() < from.bits() {
            self.required(&ROUNDINGS)?
        } else {
            self.choice(&ROUNDINGS).unwrap_or(Rounding::Nearest)
        };
        // Only single-precision numbers are flushed, on either side.
        let flushes = (to == F32 || from == F32) && self.has("ftz");
        let finish = Finish {
            flushes: flushes && to == F32,
            saturates: self.has("sat"),
            rectifies: self.has("relu"),
        };
        let stays_finite = self.has("satfinite");
        Ok(move |bits| {
            let number = from.unpack(if flushes && from == F32 {
                from.flush(bits)
            } else {
                bits
            });
            let number = to_integer.map_or(number, |rounding| number.round_to_integer(rounding));
            let bits = finish.apply(to, to.pack(number, rounding));
            if stays_finite { finite(to, bits) } else { bits }
        })
    }

    fn convert_to_tf32(&mut self) -> Decoded<Action> {
        let rounding = self.required(&[("rna", Rounding::Away), ROUNDINGS[0], ROUNDINGS[1]])?;
        let finish = Finish {
            flushes: false,
            saturates: false,
            rectifies: self.has("relu"),
        };
        let stays_finite = self.has("satfinite");
        self.required(&[("f32", ())])?;
        self.scalar(B32, &[FLOAT], move |[a, ..]| {
            let bits = finish.apply(TF32, TF32.pack(F32.unpack(a), rounding));
            (if stays_finite {
                finite(TF32, bits)
            } else {
                bits
            }) << 13
        })
    }

    fn convert_and_pack(&mut self) -> Decoded<Action> {
        self.required(&[("sat", ())])?;
        let (to, from) = (self.ty()?, self.ty()?);
        if from != S32 || !matches!(to.kind, Kind::Signed | Kind::Unsigned) || to.bits > 16 {
            return wrong_type();
        }
        let count = if to.bits == 8 && self.has("b32") {
            3
        } else {
            2
        };
        let field = move |value| {
            B32.with_bits(to.bits)
                .extend(to.saturate(from.number(value)))
        };
        self.scalar(B32, &[S32, S32, B32][..count], move |[a, b, c, _]| {
            (c << to.bits | field(a)) << to.bits | field(b)
        })
    }
}
