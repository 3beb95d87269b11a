//! Who takes part: allocators, the pool's searches, and references that use no allocator.

use std::sync::{Arc, OnceLock};

use crate::Error;
use crate::contender::{self, Interface, Setup};
use crate::footprint::Footprint;

pub(crate) const ALEATOR: &str = "aleator";
pub(crate) const BUMP: &str = "bump";
pub(crate) const OUROBOROS: &str = "ouroboros-style";
pub(crate) const SHARDED: &str = "sharded-queue";
pub(crate) const CUDA: &str = "cuda";
pub(crate) const ARRAY: &str = "array";
pub(crate) const PREFIX_SUM: &str = "prefix-sum";

const BASELINES: [(&str, &str); 4] = [
    (BUMP, include_str!("ptx/bump.ptx")),
    ("queue", include_str!("ptx/queue.ptx")),
    (OUROBOROS, include_str!("ptx/ouroboros-style.ptx")),
    (SHARDED, include_str!("ptx/sharded-queue.ptx")),
];
const SEARCHES: &str = include_str!("ptx/searches.ptx");
const LONGEST_NAME: usize = 40;

/// A way to search Aleator's page pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Search {
    Rw,
    RwBm,
    CoRw,
    Aleator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Allocator(Interface),
    Search(Search),
    /// `aleator.cuh` alone, with the kernels of the `lists` suite.
    Header,
    Reference,
}

/// A name, and the whole module that is run under it.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// Its name in results.
    pub name: String,
    /// The allocator and the workloads' kernels.
    pub ptx: String,
    pub(crate) role: Role,
    /// Whether it is a user's.
    pub(crate) guest: bool,
    footprint: Arc<OnceLock<Footprint>>,
}

impl Entrant {
    fn own(name: &str, ptx: String, role: Role) -> Self {
        Self {
            name: name.into(),
            ptx,
            role,
            guest: false,
            footprint: Arc::default(),
        }
    }

    /// Another entrant with the same module, which need not be assembled again.
    fn sibling(&self, name: &str, role: Role) -> Self {
        Self {
            name: name.into(),
            role,
            ..self.clone()
        }
    }

    /// A user's allocator.
    ///
    /// # Errors
    ///
    /// The name is unfit, or the module does not follow the contender interface.
    pub fn contender(name: &str, ptx: &str) -> Result<Self, Error> {
        let unfit = |letter: char| letter.is_control() || letter == ',';
        if !(1..=LONGEST_NAME).contains(&name.chars().count())
            || name.contains(unfit)
            || name.trim() != name
        {
            return Err(Error::Contender(format!(
                "{name:?} cannot name a contender; use 1 to {LONGEST_NAME} characters, with no \
                 comma or control character and no space at either end"
            )));
        }
        let (ptx, interface) = contender::join(ptx)?;
        Ok(Self {
            guest: true,
            ..Self::own(name, ptx, Role::Allocator(interface))
        })
    }

    /// All that is built in. `aleator` names the heap, the header and the pool's default search.
    ///
    /// # Errors
    ///
    /// The committed PTX is damaged.
    pub fn built_in() -> Result<Vec<Self>, Error> {
        let searches = [
            ("rw", Search::Rw),
            ("rw-bm", Search::RwBm),
            ("corw", Search::CoRw),
            (ALEATOR, Search::Aleator),
        ];
        let allocator = |name, ptx| {
            let (ptx, interface) = contender::join(ptx)?;
            Ok::<_, Error>(Self::own(name, ptx, Role::Allocator(interface)))
        };
        let mut all = vec![allocator(ALEATOR, aleator_ptx::PTX)?];
        let pool = Self::own("", aleator_ptx::link(SEARCHES)?, Role::Reference);
        all.extend(searches.map(|(name, search)| pool.sibling(name, Role::Search(search))));
        all.push(Self::own(
            ALEATOR,
            include_str!("ptx/lists.ptx").into(),
            Role::Header,
        ));
        for (name, ptx) in BASELINES {
            all.push(allocator(name, ptx)?);
        }
        let driver = Role::Allocator(Interface::general(Setup::Driver));
        all.push(Self::own(CUDA, contender::workloads()?, driver));
        let array = Self::own(ARRAY, contender::without_allocator()?, Role::Reference);
        let prefix_sum = array.sibling(PREFIX_SUM, Role::Reference);
        all.extend([array, prefix_sum]);
        Ok(all)
    }

    /// Its kernels' registers. The first call may run `ptxas`.
    pub(crate) fn footprint(&self) -> &Footprint {
        self.footprint.get_or_init(|| Footprint::of(&self.ptx))
    }

    pub(crate) fn interface(&self) -> Option<Interface> {
        match self.role {
            Role::Allocator(interface) => Some(interface),
            _ => None,
        }
    }

    pub(crate) fn is_cuda(&self) -> bool {
        self.interface().is_some_and(|it| it.setup == Setup::Driver)
    }

    /// Whether the score is taken against it: an allocator that frees, and is no build of Aleator.
    pub(crate) fn is_rival(&self) -> bool {
        (self.interface()).is_some_and(|it| it.frees && it.setup != Setup::InitAndBind)
    }

    pub(crate) fn is_queue(&self) -> bool {
        !self.never_frees() && BASELINES.iter().any(|&(name, _)| name == self.name)
    }

    /// Whether it is an allocator with no `free`.
    pub(crate) fn never_frees(&self) -> bool {
        self.interface().is_some_and(|it| !it.frees)
    }
}
