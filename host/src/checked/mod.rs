//! Checked mode: a heap whose modules are linked with the runtime of `ptx/kernels/checked`.
//!
//! Freed allocations wait in a quarantine, where the heap's metadata still has them as live. They
//! stay there from launch to launch, and leave whenever the host is about to count what is live.

mod checker;
mod finding;
mod history;
mod leaks;
mod ledger;

use std::sync::{Arc, OnceLock};

pub(crate) use checker::Checker;
pub use finding::{Finding, FindingKind, Site};
pub(crate) use history::Sources;
pub use leaks::Leak;
pub(crate) use leaks::Tagged;

use crate::{Arena, Error, Heap, Module};

/// Whether an arena is checked. The first module that uses it decides that for good.
#[derive(Default)]
pub(crate) struct Mode(OnceLock<Option<Checker>>);

fn refuse<T>(message: &str) -> Result<T, Error> {
    Err(Error::Rejected(message.into()))
}

impl Arena {
    pub(crate) fn checker(&self) -> Option<&Checker> {
        self.mode().0.get()?.as_ref()
    }

    /// Makes the metadata show exactly what the program holds.
    pub(crate) fn drain_quarantine(&self) -> Result<(), Error> {
        self.checker().map_or(Ok(()), |checker| checker.drain(self))
    }

    /// Lets a plain module be bound, unless the heap is checked.
    pub(crate) fn admit_unchecked(&self) -> Result<(), Error> {
        self.stay_unchecked("the heap is checked, and this module is not; load it with `Heap::load_checked`, or use another heap")
    }

    fn stay_unchecked(&self, otherwise: &str) -> Result<(), Error> {
        let _turn = self.device().turn();
        match self.mode().0.get_or_init(|| None) {
            None => Ok(()),
            Some(_) => refuse(otherwise),
        }
    }

    /// Lets a checked module be bound, and makes the heap checked if it is not yet.
    pub(crate) fn admit_checked(&self) -> Result<(), Error> {
        let _turn = self.device().turn();
        match self.mode().0.get() {
            Some(Some(_)) => Ok(()),
            Some(None) => refuse(
                "an unchecked module has used this heap; load all of its modules with `Heap::load_checked`, or use a new heap",
            ),
            None if self.statistics()?.live_allocations != 0 => refuse(
                "the heap has live allocations, which have no red zones; load the checked module first, or reset the heap",
            ),
            None => {
                let checker = Checker::new(self)?;
                self.mode().0.get_or_init(|| Some(checker));
                Ok(())
            }
        }
    }

    /// Lets a kernel have the handle, unless the heap is checked.
    pub(crate) fn admit_handle(&self) -> Result<(), Error> {
        self.stay_unchecked("a checked heap's handle would bypass its checks; have the kernel call `malloc`, or use `aleator::Global` or C++'s `aleator::Heap`, or pass an unchecked heap")
    }
}

impl Heap {
    /// As [`load`](Self::load), in checked mode: allocations get red zones and tags, and freed memory
    /// is poisoned and held back from reuse. The heap is checked from then on.
    ///
    /// On the simulator an overrun or a use after free stops its launch with [`Error::Fault`]. On a
    /// GPU the launch runs on, and only writes are found. Either way, see
    /// [`take_findings`](Self::take_findings). `docs/memory-bugs.md` has the costs and limits.
    ///
    /// ```
    /// use aleator_host::{Device, FindingKind, Heap, Shape};
    ///
    /// let ptx = ".version 7.0\n.target sm_70\n.address_size 64
    ///     .extern .func (.param .b64 result) malloc(.param .b64 size);
    ///     .entry overrun() {
    ///         .reg .b64 %pointer;
    ///         call (%pointer), malloc, (10);
    ///         st.u8 [%pointer+10], 1;
    ///     }";
    /// let heap = Heap::new(&Device::simulator(Default::default())?, 1 << 20)?;
    /// let module = heap.load_checked(ptx)?;
    /// assert!(module.launch("overrun", Shape::new(1, 1), &[]).is_err());
    ///
    /// let finding = heap.take_findings().remove(0);
    /// assert_eq!((finding.kind, finding.size), (FindingKind::Overrun, Some(10)));
    /// assert_eq!(finding.allocated.and_then(|site| site.line), Some(7));
    /// assert_eq!(finding.culprit.and_then(|site| site.line), Some(8));
    /// # Ok::<(), aleator_host::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load). Also if the text is linked already, or if the heap is not yet
    /// checked and has live allocations or has had an unchecked module.
    pub fn load_checked(&self, ptx: &str) -> Result<Module, Error> {
        let linked = match aleator_ptx::checked::link(ptx) {
            Err(aleator_ptx::Error::AlreadyLinked) => refuse(
                "the module is already linked with the unchecked allocator; check the compiler's original PTX",
            ),
            linked => Ok(linked?),
        }?;
        let mut module = Module::load(self.device(), &linked.ptx)?;
        module.checks_handles = linked.has_handles;
        module.sources = Some(Sources(Arc::new(linked.sources)));
        module.bind(self)?;
        Ok(module)
    }

    /// The mistakes that checked mode has found since the last call, in order: one for each set of
    /// lines, and at most 1,000. A heap that is not checked has none.
    /// [`load_checked`](Self::load_checked) has an example.
    pub fn take_findings(&self) -> Vec<Finding> {
        self.checker().map_or(Vec::new(), Checker::take_findings)
    }
}
