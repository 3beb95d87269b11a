//! What checked mode reports, and how it reads.

use std::fmt;

use crate::DevicePtr;

/// A mistake that a checked heap has found. It displays as a whole report, with a remedy.
/// [`Heap::load_checked`](crate::Heap::load_checked) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Which mistake.
    pub kind: FindingKind,
    /// The address that was accessed, the first that has changed, or the pointer that was freed.
    pub address: DevicePtr,
    /// Where the allocation starts, if there is one.
    pub allocation: Option<DevicePtr>,
    /// The size that was asked for, if that is known.
    pub size: Option<u64>,
    /// The access or the free that was wrong. A GPU does not show which access it was.
    pub culprit: Option<Site>,
    /// The call that made the allocation.
    pub allocated: Option<Site>,
    /// The call that freed it.
    pub freed: Option<Site>,
    /// How often it happened with these same lines. The other fields tell of one of those times.
    pub count: u64,
    pub(super) access: Option<Access>,
}

/// The mistakes that a checked heap finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindingKind {
    /// An access past the end of a live allocation.
    Overrun,
    /// An access to an allocation that was freed.
    UseAfterFree,
    /// An access to a part of the heap that has not been allocated since it was made, grown or reset.
    WildAccess,
    /// A write to an allocation's tag: far past its end, or just before the next allocation.
    DamagedTag,
    /// A second free of an allocation that is still in quarantine.
    DoubleFree,
    /// A free of any other pointer that is not live.
    InvalidFree,
}

/// A thread, and the instruction that it ran.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site {
    /// The PTX name of the kernel that was launched, or `None` for a call by the host.
    pub kernel: Option<String>,
    /// The thread's `blockIdx`.
    pub block: [u32; 3],
    /// The thread's `threadIdx`.
    pub thread: [u32; 3],
    /// The line in the PTX, counted from 1. A call through a function pointer has none.
    pub line: Option<u32>,
    /// The source file and line, where the PTX has line information.
    pub source: Option<(String, u32)>,
}

/// An access that the simulator stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Access {
    /// Such as "a 4-byte read".
    pub what: String,
    pub instruction: String,
    /// Where the next slot starts, if the access is nearer to that than to the allocation's end.
    pub neighbour: Option<DevicePtr>,
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overrun => "overrun",
            Self::UseAfterFree => "use after free",
            Self::WildAccess => "wild access",
            Self::DamagedTag => "damaged tag",
            Self::DoubleFree => "double free",
            Self::InvalidFree => "invalid free",
        })
    }
}

impl FindingKind {
    fn remedy(self) -> &'static str {
        match self {
            Self::Overrun => "check the index, or allocate more",
            Self::UseAfterFree => "free it after its last use, and keep no pointer across realloc",
            Self::WildAccess => "check the index, and where the pointer came from",
            Self::DamagedTag => "run it on the simulator, which stops at the write",
            Self::DoubleFree => "free each pointer once",
            Self::InvalidFree => "free only what malloc returned, and only once",
        }
    }
}

impl Site {
    pub(super) fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        verb: &str,
        instruction: &str,
    ) -> fmt::Result {
        let Some(kernel) = &self.kernel else {
            return write!(f, "\n  {verb}by the host");
        };
        let ([bx, by, bz], [tx, ty, tz]) = (self.block, self.thread);
        write!(
            f,
            "\n  {verb}in kernel `{kernel}`, block ({bx},{by},{bz}), thread ({tx},{ty},{tz})"
        )?;
        if let Some(line) = self.line {
            let colon = if instruction.is_empty() { "" } else { ": " };
            write!(f, "\n    at PTX line {line}{colon}{instruction}")?;
        }
        match &self.source {
            Some((file, line)) => write!(f, "\n    from {file}:{line}"),
            None => Ok(()),
        }
    }
}

pub(super) fn bytes(count: u64) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

impl Finding {
    /// Whether the two are one mistake, made twice.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let lines = |finding: &Self| {
            [&finding.culprit, &finding.allocated, &finding.freed]
                .map(|site| site.as_ref().map(|site| (site.kernel.clone(), site.line)))
        };
        self.kind == other.kind && lines(self) == lines(other)
    }

    fn headline(&self) -> String {
        let (address, start) = (self.address, self.allocation.unwrap_or(self.address));
        let allocation = match self.size {
            Some(size) => format!("the {size}-byte allocation at {start}"),
            None => format!("the allocation at {start}"),
        };
        let what = (self.access.as_ref()).map_or("a write", |access| &access.what);
        let offset = address.0.wrapping_sub(start.0);
        let extent = match self.size.and_then(|size| offset.checked_sub(size)) {
            Some(0) => ", just past its end".into(),
            Some(past) => format!(", {} past its end", bytes(past)),
            None if self.kind == FindingKind::Overrun => ", and runs past its end".into(),
            None => String::new(),
        };
        match self.kind {
            FindingKind::Overrun | FindingKind::UseAfterFree => {
                format!("{what} at {address} is at offset {offset} of {allocation}{extent}")
            }
            FindingKind::WildAccess => {
                format!("{what} at {address} is in the heap, where nothing is allocated")
            }
            FindingKind::DamagedTag => format!(
                "something wrote well past the end of {allocation}, or just before the next one"
            ),
            FindingKind::DoubleFree => format!("{allocation} was freed already"),
            FindingKind::InvalidFree => format!("no live allocation starts at {address}"),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.headline())?;
        let access = self.access.as_ref();
        if let Some(next) = access.and_then(|access| access.neighbour) {
            let distance = bytes(next.0.wrapping_sub(self.address.0));
            write!(f, "\n  or it is an underrun, {distance} before {next}")?;
        }
        if let Some(site) = &self.culprit {
            site.write(f, "", access.map_or("", |access| &access.instruction))?;
        }
        for (verb, site) in [("allocated ", &self.allocated), ("freed ", &self.freed)] {
            if let Some(site) = site {
                site.write(f, verb, "")?;
            }
        }
        if self.count > 1 {
            write!(f, "\n  found {} times with these lines", self.count)?;
        }
        write!(f, "\n  remedy: {}", self.kind.remedy())
    }
}
