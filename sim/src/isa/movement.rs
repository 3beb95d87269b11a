//! Moves between registers, special registers, and addresses as values.

use aleator_ptx_syntax::Operand;

use super::decoder::{Decoded, Decoder, slot_of, wrong_type};
use super::lanewise::{copy, scalar, scalars, vector};
use super::types::{B32, B64, Kind, PRED, Type};
use crate::memory::window::{SHARED_STRIDE, Space};
use crate::program::liveness::Use;
use crate::program::op::{Action, Special};
use crate::program::scope::Binding;
use crate::program::symbols::RESERVED_SHARED;
use crate::registers::{Place, Slot};

pub(super) const SPACES: [(&str, Space); 8] = [
    ("global", Space::Global),
    ("shared", Space::Shared),
    ("shared::cta", Space::Shared),
    ("local", Space::Local),
    ("const", Space::Constant),
    ("param", Space::Param),
    ("param::entry", Space::Param),
    ("param::func", Space::Param),
];

/// The rows of some places, in order.
pub(super) fn rows_of(places: &[Place]) -> Vec<Slot> {
    let rows = |place: &Place| match *place {
        Place::Wide(slot) => [Some(slot), Some(slot.plus(1))],
        Place::Narrow(slot) => [Some(slot), None],
        Place::Flag(_) => [None, None],
    };
    places.iter().flat_map(rows).flatten().collect()
}

/// Every block is a cluster of one, as it is when a launch does not ask for clusters.
fn special_with_axis(name: &str, axis: usize) -> Option<Special> {
    Some(match name {
        "%tid" => Special::Thread(axis),
        "%ntid" => Special::BlockSize(axis),
        "%ctaid" | "%clusterid" => Special::Block(axis),
        "%nctaid" | "%nclusterid" => Special::GridSize(axis),
        "%cluster_ctaid" => Special::Fixed(0),
        "%cluster_nctaid" => Special::Fixed(1),
        _ => return None,
    })
}

fn special_named(name: &str) -> Option<Special> {
    let lane_mask = |below, own, above| Special::LaneMask { below, own, above };
    let clock = |shift, bits| Special::Clock { shift, bits };
    Some(match name {
        "%laneid" => Special::Lane,
        "%lanemask_eq" => lane_mask(false, true, false),
        "%lanemask_lt" => lane_mask(true, false, false),
        "%lanemask_le" => lane_mask(true, true, false),
        "%lanemask_gt" => lane_mask(false, false, true),
        "%lanemask_ge" => lane_mask(false, true, true),
        "%warpid" => Special::Warp,
        "%nwarpid" => Special::Warps,
        "%smid" => Special::Sm,
        "%nsmid" => Special::Sms,
        "%gridid" => Special::Grid,
        "%clock" | "%globaltimer_lo" => clock(0, 32),
        "%clock_hi" | "%globaltimer_hi" => clock(32, 32),
        "%clock64" | "%globaltimer" => clock(0, 64),
        "%dynamic_smem_size" => Special::DynamicShared,
        "%total_smem_size" | "%aggr_smem_size" => Special::TotalShared,
        "%envreg1" | "%envreg2" => Special::GridBarrier,
        "%cluster_ctarank" => Special::Fixed(0),
        "%cluster_nctarank" => Special::Fixed(1),
        _ => return None,
    })
}

impl<'a> Decoder<'a, '_, '_> {
    pub fn special(&mut self, operand: &Operand<'a>) -> Option<Special> {
        match *operand {
            Operand::Component(name, axis) => {
                special_with_axis(name, ["x", "y", "z"].iter().position(|a| *a == axis)?)
            }
            // Cooperative groups keep the scratch space of their large tiles here.
            Operand::Name("%reserved_smem_offset_1") => {
                self.context.function.shared.push(RESERVED_SHARED);
                Some(Special::Fixed(RESERVED_SHARED * SHARED_STRIDE as u32))
            }
            Operand::Name(name) => special_named(name),
            _ => None,
        }
    }

    pub fn vector_length(&mut self) -> u32 {
        self.choice(&[("v2", 2), ("v4", 4), ("v8", 8)]).unwrap_or(1)
    }

    pub fn mov(&mut self) -> Decoded<Action> {
        if self.has("pred") {
            return self.predicate_logic();
        }
        let (count, ty) = (self.vector_length(), self.ty()?);
        let [d, a] = self.operands()?;
        if let Some(register) = self.special(a).filter(|_| count == 1 && ty.is_integral()) {
            let result = self.result(d, ty)?;
            return Ok(Action::Special(Box::new((result, ty, register))));
        }
        if let Some(offset) = self.local_offset(a) {
            return self.local_address(d, ty, offset);
        }
        // Each side's type and number of parts. They differ where a value is packed or unpacked.
        let (mut target, mut source) = ((ty, count), (ty, count));
        if let (Operand::Vector(parts), _) | (_, Operand::Vector(parts)) = (d, a)
            && count == 1
        {
            let count = parts.len() as u32;
            if ty.kind != Kind::Bits || !matches!(count, 1 | 2 | 4) || ty.bits / count < 8 {
                return wrong_type();
            }
            match d {
                Operand::Vector(_) => target = (ty.with_bits(ty.bits / count), count),
                _ => source = (ty.with_bits(ty.bits / count), count),
            }
        }
        let to = self.parts(d, target.0, target.1, Use::Replace)?;
        let from = self.parts(a, source.0, source.1, Use::Read)?;
        let inputs = from.iter().map(|place| (*place, source.0)).collect();
        let packs = count == 1 && [d, a].iter().any(|it| matches!(it, Operand::Vector(_)));
        if let bits @ ..32 = target.0.bits.min(source.0.bits)
            && packs
        {
            return Ok(scalars(
                to,
                inputs,
                Box::new(move |parts| repack(parts, bits)),
            ));
        }
        if count > 1 && to.len() <= 4 {
            // Every element is read before any is written, as a swap needs.
            return Ok(scalars(to, inputs, Box::new(|values| values)));
        }
        let (to, from) = (rows_of(&to), rows_of(&from));
        if to.len() != from.len() {
            return Err("its registers differ in size".into());
        }
        Ok(copy(to.into_iter().zip(from).collect()))
    }

    /// The offset in the function's locals, if the operand is a local variable's address.
    fn local_offset(&mut self, operand: &Operand<'a>) -> Option<u64> {
        let (name, extra) = match *operand {
            Operand::Name(name) => (name, 0),
            Operand::Offset(name, extra) => (name, extra),
            _ => return None,
        };
        match self.find(name) {
            Ok(Binding::Local(offset)) => Some(u64::from(offset).wrapping_add_signed(extra)),
            _ => None,
        }
    }

    fn local_address(&mut self, d: &Operand<'a>, ty: Type, offset: u64) -> Decoded<Action> {
        let (result, inputs) = (
            self.result(d, ty)?,
            vec![(Place::Narrow(Slot::LOCALS), B32)],
        );
        Ok(scalar(result, inputs, move |[locals, ..]| {
            locals.wrapping_add(offset)
        }))
    }

    pub fn cvta(&mut self) -> Decoded<Action> {
        let (from_generic, space, ty) = (self.has("to"), self.required(&SPACES)?, self.ty()?);
        if !ty.is_integral() || ty.bits != 64 {
            return wrong_type();
        }
        let [d, a] = self.operands()?;
        let base = if from_generic {
            space.base().wrapping_neg()
        } else {
            space.base()
        };
        if let Some(offset) = self.local_offset(a).filter(|_| !from_generic) {
            return self.local_address(d, ty, offset.wrapping_add(Space::Local.base()));
        }
        let (a, d) = (slot_of(self.source(a, ty)?)?, slot_of(self.result(d, ty)?)?);
        Ok(match base {
            0 => copy(vec![(d, a), (d.plus(1), a.plus(1))]),
            _ => vector([d, a, a, a], move |a: u64, (), ()| a.wrapping_add(base)),
        })
    }

    pub fn isspacep(&mut self) -> Decoded<Action> {
        let wanted = if self.has("shared::cluster") {
            Space::Shared
        } else {
            self.required(&SPACES)?
        };
        self.scalar(PRED, &[B64], move |[address, ..]| {
            // A GPU's parameter window lies inside its global one.
            let found = Space::of(address);
            (found == wanted || (found, wanted) == (Space::Param, Space::Global)).into()
        })
    }
}

/// Packs parts narrower than a row into one value, or unpacks them.
fn repack([a, b, c, d]: [u64; 4], bits: u32) -> [u64; 4] {
    let whole = a | b << bits | c << (2 * bits) | d << (3 * bits);
    [0, 1, 2, 3].map(|index| whole >> (index * bits))
}
