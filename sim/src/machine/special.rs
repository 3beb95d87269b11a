//! The values of special registers.

use super::paths::Group;
use super::turn::Turn;
use crate::isa::types::Type;
use crate::launch::coordinates;
use crate::program::op::Special;
use crate::program::symbols::DYNAMIC_SHARED;
use crate::registers::Place;

impl Turn<'_, '_> {
    #[inline(always)]
    pub fn read_special(&mut self, &(result, ty, special): &(Place, Type, Special), group: Group) {
        let (grid, config) = (&*self.grid, &self.device.config);
        let value = match special {
            Special::Thread(_) | Special::Lane | Special::LaneMask { .. } => {
                let values = self.by_lane(special).map(|value| ty.extend(value.into()));
                return self.frame(group.base).scatter(result, &values, group.mask);
            }
            Special::BlockSize(axis) => grid.block_size[axis].into(),
            Special::Block(axis) => self.block.position[axis].into(),
            Special::GridSize(axis) => grid.size[axis].into(),
            Special::Warp => self.warp.slot.into(),
            Special::Warps => config.warps_per_sm.into(),
            Special::Sm => self.block.sm as u64,
            Special::Sms => config.sms.into(),
            Special::Grid => grid.id,
            Special::Clock { shift, bits } => {
                self.device.time.wrapping_add(self.device.steps) >> shift & u64::MAX >> (64 - bits)
            }
            Special::DynamicShared => grid.shared.variables[DYNAMIC_SHARED as usize].1.into(),
            Special::TotalShared => grid.shared.charged.into(),
            Special::GridBarrier => {
                self.warp.sought_grid_barrier = true;
                0
            }
            Special::Fixed(value) => value.into(),
        };
        self.frame(group.base)
            .broadcast(result, ty.extend(value), group.mask);
    }

    #[inline(always)]
    fn by_lane(&self, special: Special) -> [u32; 32] {
        match special {
            Special::Thread(axis) => {
                let size = self.grid.block_size;
                let mut thread = coordinates(u64::from(self.warp.index) * 32, size);
                std::array::from_fn(|_| {
                    let [x, y, z] = thread;
                    let value = thread[axis];
                    thread = match (x + 1 < size[0], y + 1 < size[1]) {
                        (true, _) => [x + 1, y, z],
                        (false, true) => [0, y + 1, z],
                        (false, false) => [0, 0, z + 1],
                    };
                    value
                })
            }
            Special::LaneMask { below, own, above } => {
                let [below, own, above] =
                    [below, own, above].map(|wanted| u32::from(wanted).wrapping_neg());
                std::array::from_fn(|lane| {
                    (below & !(!0 << lane)) | (own & 1 << lane) | (above & !1 << lane)
                })
            }
            _ => std::array::from_fn(|lane| lane as u32),
        }
    }
}
