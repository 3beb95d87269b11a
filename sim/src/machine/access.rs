//! Loads, stores and atomics, and what they count for.

use super::Stop;
use super::paths::Group;
use super::spaces::{Mode, resolve};
use super::turn::{Effect, Turn};
use crate::FaultKind;
use crate::memory::window::Space;
use crate::program::op::{Address, AsyncCopy, Atomic, Transfer};
use crate::registers::{Frame, Mask, Place, first_lane, lanes, mask_of};

/// Element `index` of an access, extended to 64 bits.
#[inline(always)]
fn element(bytes: &[u8], index: usize, size: u32, signed: bool) -> u64 {
    fn part<const N: usize>(bytes: &[u8], index: usize) -> [u8; N] {
        bytes.as_chunks().0[index]
    }
    let value = match size {
        8 => return u64::from_le_bytes(part(bytes, index)),
        4 => u32::from_le_bytes(part(bytes, index)).into(),
        2 => u16::from_le_bytes(part(bytes, index)).into(),
        _ => u64::from(bytes[index]),
    };
    let spare = 64 - 8 * size;
    if signed {
        ((value << spare) as i64 >> spare) as u64
    } else {
        value
    }
}

#[inline(always)]
fn set_element(bytes: &mut [u8], index: usize, size: u32, value: u64) {
    match size {
        8 => bytes.as_chunks_mut().0[index] = value.to_le_bytes(),
        4 => bytes.as_chunks_mut().0[index] = (value as u32).to_le_bytes(),
        2 => bytes.as_chunks_mut().0[index] = (value as u16).to_le_bytes(),
        _ => bytes[index] = value as u8,
    }
}

/// Each lane's address. A 32-bit base wraps at 32 bits.
#[inline(always)]
fn addresses(frame: &Frame<'_>, address: Address, mask: Mask) -> [u64; 32] {
    let mut addresses = frame.gather(address.base, mask);
    let narrow = matches!(
        (address.base, address.space),
        (Place::Narrow(_), Space::Shared | Space::Local)
    );
    let keep = if narrow { u32::MAX.into() } else { u64::MAX };
    addresses
        .iter_mut()
        .for_each(|base| *base = base.wrapping_add(address.offset) & keep);
    addresses
}

/// The global addresses that one issue touches.
struct Touched {
    addresses: [u64; 32],
    count: usize,
    shared: bool,
}

impl Touched {
    #[inline(always)]
    fn by(space: Space, addresses: &[u64; 32], mask: Mask) -> Self {
        let mut touched = Self {
            addresses: *addresses,
            count: 0,
            shared: space == Space::Shared,
        };
        match space {
            Space::Global if mask == !0 => touched.count = 32,
            Space::Global | Space::Generic => {
                for lane in lanes(mask) {
                    let space = resolve(space, addresses[lane]).0;
                    touched.addresses[touched.count % 32] = addresses[lane];
                    touched.count += usize::from(space == Space::Global);
                    touched.shared |= space == Space::Shared;
                }
            }
            _ => {}
        }
        touched
    }

    #[inline(always)]
    fn global(&self) -> &[u64] {
        &self.addresses[..self.count]
    }
}

impl Turn<'_, '_> {
    /// Counts an access, and ends the turn if other warps should get to see it.
    #[inline(always)]
    fn account(&mut self, touched: &Touched, strong: bool, orders: bool) -> Effect {
        self.grid.tally.counters.fences += u64::from(orders);
        if touched.count > 0 {
            self.grid.tally.count_sectors(touched.global());
            return Effect::Yield;
        }
        let chance = &mut self.device.chance;
        let yields = touched.shared && (strong || (chance.is_random && chance.below(4) == 0));
        if yields {
            Effect::Yield
        } else {
            Effect::Proceed
        }
    }

    #[inline(always)]
    pub fn load(
        &mut self,
        load: &Transfer,
        Group { pc, base, mask }: Group,
    ) -> Result<Effect, Stop> {
        let (mut frame, mut spaces) = self.frame_and_spaces(base);
        let (space, size) = (load.address.space, load.element * load.values.len() as u32);
        let addresses = addresses(&frame, load.address, mask);
        let first = first_lane(mask);
        let uniform = resolve(space, addresses[first]).0 != Space::Local
            && mask & !mask_of(|lane| addresses[lane] == addresses[first]) == 0;
        let readers = if uniform { 1 << first } else { mask };
        for lane in lanes(readers) {
            let bytes = spaces.locate(space, addresses[lane], size, lane, Mode::Read);
            let bytes = bytes.map_err(|kind| Stop::new(pc, lane, kind))?;
            for (index, place) in load.values.iter().enumerate() {
                let value = element(bytes, index, load.element, load.signed);
                if uniform {
                    frame.broadcast(*place, value, mask)
                } else {
                    frame.set(*place, lane, value)
                }
            }
        }
        if load.strong {
            let value = frame.get(load.values[0], first);
            self.warp.paths.poll(mask, pc, addresses[first], value);
        }
        let touched = Touched::by(space, &addresses, readers);
        self.grid.tally.counters.global_loads += u64::from(touched.count > 0);
        Ok(self.account(&touched, load.strong, load.orders))
    }

    #[inline(always)]
    pub fn store(
        &mut self,
        store: &Transfer,
        Group { pc, base, mask }: Group,
    ) -> Result<Effect, Stop> {
        // Which lane wins when several store to one address is undefined.
        let chance = &mut self.device.chance;
        let start = if chance.is_random {
            chance.below(32)
        } else {
            0
        };
        let (frame, mut spaces) = self.frame_and_spaces(base);
        let (space, size) = (
            store.address.space,
            store.element * store.values.len() as u32,
        );
        let addresses = addresses(&frame, store.address, mask);
        for lane in lanes(mask.rotate_right(start)).map(|lane| (lane + start as usize) % 32) {
            let bytes = spaces.locate(space, addresses[lane], size, lane, Mode::Write);
            let bytes = bytes.map_err(|kind| Stop::new(pc, lane, kind))?;
            for (index, place) in store.values.iter().enumerate() {
                set_element(bytes, index, store.element, frame.get(*place, lane));
            }
        }
        Ok(self.account(
            &Touched::by(space, &addresses, mask),
            store.strong,
            store.orders,
        ))
    }

    pub fn copy(
        &mut self,
        copy: &AsyncCopy,
        Group { pc, base, mask }: Group,
    ) -> Result<Effect, Stop> {
        let (frame, mut spaces) = self.frame_and_spaces(base);
        let (to, from) = (
            addresses(&frame, copy.to, mask),
            addresses(&frame, copy.from, mask),
        );
        let (size, mut readers) = (copy.bytes, 0);
        for lane in lanes(mask) {
            let stop = |kind| Stop::new(pc, lane, kind);
            let extent = match (copy.extent, frame.get(copy.extent, lane)) {
                (Place::Flag(_), ignored) => {
                    if ignored == 0 {
                        size.into()
                    } else {
                        0
                    }
                }
                (_, extent) if extent <= size.into() => extent,
                (_, extent) => {
                    return Err(Stop::invalid(
                        pc,
                        lane,
                        format!("{extent} bytes do not fit a copy of {size}"),
                    ));
                }
            };
            if extent > 0 && !from[lane].is_multiple_of(size.into()) {
                return Err(stop(
                    FaultKind::Misaligned {
                        address: from[lane],
                        bytes: size,
                    }
                    .into(),
                ));
            }
            let mut bytes = [0; 16];
            for offset in 0..extent {
                let byte = spaces.locate(Space::Global, from[lane] + offset, 1, lane, Mode::Read);
                bytes[offset as usize] = byte.map_err(stop)?[0];
            }
            let target = spaces.locate(Space::Shared, to[lane], size, lane, Mode::Write);
            target
                .map_err(stop)?
                .copy_from_slice(&bytes[..size as usize]);
            readers |= u32::from(extent > 0) << lane;
        }
        self.grid.tally.counters.global_loads += u64::from(readers != 0);
        Ok(self.account(&Touched::by(Space::Global, &from, readers), false, false))
    }

    pub fn atomic(
        &mut self,
        atomic: &Atomic,
        Group { pc, base, mask }: Group,
    ) -> Result<Effect, Stop> {
        let mut order = [0u8; 32];
        order
            .iter_mut()
            .zip(lanes(mask))
            .for_each(|(place, lane)| *place = lane as u8);
        let order = &mut order[..mask.count_ones() as usize];
        if self.device.chance.is_random {
            self.device.chance.shuffle(order);
        }
        let (mut frame, mut spaces) = self.frame_and_spaces(base);
        let (space, width, parts) = (atomic.address.space, atomic.element, atomic.b.len());
        let addresses = addresses(&frame, atomic.address, mask);
        let (first, keep) = (first_lane(mask), u64::MAX >> (64 - 8 * width));
        let mut polled = 0;
        for lane in order.iter().map(|lane| usize::from(*lane) % 32) {
            let bytes = spaces.locate(
                space,
                addresses[lane],
                width * parts as u32,
                lane,
                Mode::Atomic,
            );
            let bytes = bytes.map_err(|kind| Stop::new(pc, lane, kind))?;
            let join = |whole: u128, part: u64| whole << (8 * width) | u128::from(part & keep);
            let operand = |places: &[Place]| {
                places
                    .iter()
                    .rev()
                    .map(|place| frame.get(*place, lane))
                    .fold(0, join)
            };
            let old = (0..parts)
                .rev()
                .map(|index| element(bytes, index, width, false))
                .fold(0, join);
            let global = resolve(space, addresses[lane]).0 == Space::Global;
            let b = operand(&atomic.b);
            let new = (atomic.update)(old, b, operand(&atomic.c), global);
            let result = atomic.answer.map_or(old, |answer| answer(old, b));
            for index in 0..parts {
                let shift = 8 * width * index as u32;
                set_element(bytes, index, width, (new >> shift) as u64);
                if let Some(place) = atomic.result.get(index) {
                    frame.set(*place, lane, (result >> shift) as u64);
                }
            }
            if lane == first {
                polled = old as u64;
            }
        }
        if !atomic.result.is_empty() {
            self.warp.paths.poll(mask, pc, addresses[first], polled);
        }
        let touched = Touched::by(space, &addresses, mask);
        self.grid.tally.count_atomics(touched.global());
        Ok(self.account(&touched, true, atomic.orders))
    }
}
