//! Decides whose heap each call reaches.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::contents::{Contents, Image, Kind};
use super::fatbin::Form;

/// Why some code uses CUDA's heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    NotRelocatable,
    NotLinked,
    Module,
    PartlyLinked,
}

impl Cause {
    /// Its name in JSON, what happened, and the remedy.
    pub fn words(self) -> [&'static str; 3] {
        match self {
            Self::NotRelocatable => [
                "not_relocatable",
                "Built without -rdc, or device-linked apart from Aleator",
                "compile the source with -rdc=true (or -dc) and device-link it with aleator.ptx; \
                 in CMake, link its own target to aleator::device",
            ],
            Self::NotLinked => [
                "not_linked",
                "Device-linked without Aleator for these architectures",
                "compile aleator.ptx with `nvcc -dc -maxrregcount=32` for the same architectures and \
                 link that in; in CMake, link the target to aleator::device",
            ],
            Self::Module => [
                "module_not_linked",
                "In a module that is not linked with Aleator",
                "run `aleator link` on its PTX and load the result, or link it with aleator.ptx as it is loaded",
            ],
            Self::PartlyLinked => [
                "module_partly_linked",
                "In a module that is linked with Aleator, but not for these calls",
                "run this release's `aleator link` on the compiler's original PTX, and load the result",
            ],
        }
    }
}

/// The calls of one kernel or function, in all the architectures that have the fault.
#[derive(Default)]
pub struct Finding<'a> {
    pub file: Option<&'a str>,
    pub targets: BTreeSet<&'a str>,
    pub calls: BTreeSet<&'static str>,
}

/// By cause, by the archive's member, and by the function's symbol.
pub type Findings<'a> = BTreeMap<(Cause, Option<&'a str>, Option<&'a str>), Finding<'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    CudaHeap,
    Unread,
    /// Relocatable code calls the heap, and its device link is still to come.
    Undecided,
    Aleator,
    NoHeap,
}

/// Whether a link of `image` can take the relocatable allocator in `ours`.
fn serves(ours: &Image, image: &Image) -> bool {
    let same_family =
        image.form == Form::Cubin && ours.architecture / 10 == image.architecture / 10;
    ours.architecture <= image.architecture && (ours.form == Form::Ptx || same_family)
}

pub fn judge(contents: &Contents) -> (Verdict, Findings<'_>) {
    let (relocatable, finished): (Vec<_>, Vec<_>) =
        (contents.images.iter()).partition(|image| image.relocatable);
    let ours: Vec<_> = (relocatable.iter().filter(|image| image.code.aleator)).collect();
    // A program keeps the inputs of its device link, which the driver links again for a GPU that
    // has no finished code. So a finished kernel that is among them came from such a link.
    let inputs = (relocatable.iter().copied())
        .filter(|image| !image.code.device_runtime && !image.code.calls.is_empty());
    let linked: HashSet<_> = (inputs.clone().flat_map(|image| image.code.calls.keys())).collect();
    let unserved = inputs.clone().filter(|image| {
        contents.kind == Kind::Program && !ours.iter().any(|ours| serves(ours, image))
    });

    let mut findings = Findings::new();
    for image in finished.into_iter().chain(unserved) {
        for (function, calls) in &image.code.calls {
            let cause = match contents.kind {
                Kind::Module if image.code.aleator => Cause::PartlyLinked,
                Kind::Module => Cause::Module,
                _ if linked.contains(function) => Cause::NotLinked,
                _ => Cause::NotRelocatable,
            };
            // In a program, only some of a kernel's images may name its source.
            let file = image.file.as_deref();
            let member = file.filter(|_| contents.kind != Kind::Program);
            let finding = findings
                .entry((cause, member, function.as_deref()))
                .or_default();
            finding.file = finding.file.or(file);
            finding.targets.insert(&image.target);
            finding.calls.extend(calls);
        }
    }
    let verdict = if !findings.is_empty() {
        Verdict::CudaHeap
    } else if !contents.unread.is_empty() {
        Verdict::Unread
    } else if contents.kind != Kind::Program && !linked.is_empty() {
        Verdict::Undecided
    } else if contents
        .images
        .iter()
        .any(|image| image.code.aleator || image.code.header)
    {
        Verdict::Aleator
    } else {
        Verdict::NoHeap
    };
    (verdict, findings)
}
