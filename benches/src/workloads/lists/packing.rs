//! `offsets` and `pack` alone, beside a plain copy of the same values.

use aleator_host::Buffer;

use super::Packer;
use crate::arena::Arena;
use crate::entrant::{Entrant, Role};
use crate::error::Stop;
use crate::log::Line;
use crate::results::Round;
use crate::workloads::{Demand, Load, Trial, Workload, each_round};

pub(super) const OPERATIONS: [&str; 4] = ["offsets", "copy", "free", "plain-copy"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lengths {
    /// The load's sizes.
    Drawn,
    /// As many bytes in all, but one row has nearly all of them, and the others an item each.
    Skewed,
}

pub(crate) struct Packing {
    pub load: Load,
    pub lengths: Lengths,
}

impl Workload for Packing {
    fn demand(&self) -> Demand {
        self.load.demand()
    }

    fn lines(&self) -> Vec<Line> {
        let skewed = if self.lengths == Lengths::Skewed {
            "-skewed"
        } else {
            ""
        };
        let case = format!("pack-{}{skewed}", self.load.sizes.name());
        OPERATIONS
            .map(|it| Line::new(&case, it, self.load.point()).only(Round::Warm))
            .into()
    }

    fn enters(&self, entrant: &Entrant) -> bool {
        entrant.role == Role::Header
    }

    fn start(&self, arena: &mut Arena<'_>) -> Result<Box<dyn Trial + '_>, Stop> {
        let (count, mut lengths) = (self.load.threads, self.load.draw(arena));
        lengths.iter_mut().for_each(|it| *it = it.div_ceil(4));
        if self.lengths == Lengths::Skewed {
            let rest = lengths.iter().sum::<u32>() - (count - 1);
            lengths.fill(1);
            lengths[count as usize / 3] = rest;
        }
        let (packer, wanted) = (
            Packer::new(arena.memory()?.clone(), count)?,
            Buffer::from_slice(&arena.rig.device, &lengths)?,
        );
        each_round(move |arena, log| {
            let rig = arena.rig;
            packer.launch(rig, "make_rows", &[(&packer.heap).into(), (&wanted).into()])?;
            rig.launch(
                "stamp_rows",
                32 * count,
                &[count.into(), (&packer.rows).into()],
            )?;
            let rows = packer.rows.read::<[u64; 2]>()?;
            let (scanning, values) = packer.scan(rig, 4)?;
            let [copying, freeing] = packer.pack(rig, &values, 4)?;
            let stamps = rows.iter().flat_map(|&[data, length]| {
                (0..length).map(move |index| (data + 4 * index) as u32)
            });
            if !values.read::<u32>()?.into_iter().eq(stamps) {
                return Err(Stop::Broke("the values are not the rows' items".into()));
            }
            let (grains, copy) = (
                (values.size() / 16) as u32,
                Buffer::zeroed(&rig.device, values.size())?,
            );
            let plain = rig.launch(
                "plain_copy",
                grains,
                &[grains.into(), (&values).into(), (&copy).into()],
            )?;
            for (line, sample) in [scanning, copying, freeing, plain].into_iter().enumerate() {
                log.sample(line, sample);
            }
            Ok(())
        })
    }
}
