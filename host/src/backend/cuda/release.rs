//! Giving things back. During a stream capture that would spoil the graph, so they are kept for later.

use std::sync::Arc;

use parking_lot::Mutex;

use super::Cuda;
use super::api::CUmodule;
use super::context::{Retained, is_captured};
use super::reserved::Mapping;
use super::status::{Refusal, driver, insist, twice};
use crate::Error;
use crate::backend::Keepsake;

pub(super) enum Resource {
    Memory(u64),
    Module(usize),
    /// A reservation's start and size, and what is mapped in it.
    Addresses(u64, u64, Vec<(u64, Mapping)>),
    /// If this is its last owner, its library frees it in whatever context is current.
    Lent(Keepsake),
}

struct Postponed {
    context: usize,
    /// Only to compare: it may have been destroyed.
    stream: usize,
    resource: Resource,
    _retained: Option<Arc<Retained>>,
}

/// These outlive their back end, which a heap is often the last to hold. Any other of the same context
/// releases them.
static POSTPONED: Mutex<Vec<Postponed>> = Mutex::new(Vec::new());

impl Resource {
    /// Its context is current.
    fn release(self) -> Result<(), Refusal> {
        match self {
            Self::Memory(start) => insist(|| driver!(cuMemFree_v2(start))),
            Self::Module(module) => insist(|| driver!(cuModuleUnload(module as CUmodule))),
            Self::Addresses(start, bytes, mappings) => {
                for (at, mut mapping) in mappings {
                    let _ = mapping.undo(at);
                }
                twice(|| driver!(cuMemAddressFree(start, bytes as usize)))
            }
            Self::Lent(keepsake) => {
                drop(keepsake);
                Ok(())
            }
        }
    }
}

impl Cuda {
    pub(super) fn release(&self, resource: Resource) -> Result<(), Error> {
        let _current = self.context.enter_to_release()?;
        let must_wait = match resource {
            // Unlike `cuMemFree`, unmapping need not wait for kernels.
            Resource::Addresses(..) => !matches!(self.synchronise(), Ok(()) | Err(Error::Fault(_))),
            // The rest end with their context, and only a primary one can be kept from ending.
            _ => {
                self.context.primary.is_some() && is_captured(self.context.stream).unwrap_or(false)
            }
        };
        if !must_wait {
            return Ok(resource.release()?);
        }
        POSTPONED.lock().push(Postponed {
            context: self.context.handle() as usize,
            stream: self.context.stream as usize,
            resource,
            _retained: self.context.primary.clone(),
        });
        Ok(())
    }

    /// Waits for every stream of the context, and releases what was kept for that.
    pub(super) fn synchronise(&self) -> Result<(), Error> {
        let _current = (self.context.enter_stream()).or_else(|_| self.context.enter_stream())?;
        let ready = Vec::from_iter(POSTPONED.lock().extract_if(.., |it| self.owns(it)));
        match twice(|| driver!(cuCtxSynchronize())) {
            Err(refusal) if !refusal.is_fault() => {
                POSTPONED.lock().extend(ready);
                Err(refusal.into())
            }
            waited => {
                for postponed in ready {
                    let _ = postponed.resource.release();
                }
                Ok(waited?)
            }
        }
    }

    /// Releases what was kept for this stream's capture, if that is over. That waits for the whole context,
    /// so copies and launches do not call this: a running kernel may be waiting for them.
    pub(super) fn catch_up(&self) {
        let is_ours = |it: &Postponed| self.owns(it) && it.stream == self.context.stream as usize;
        if POSTPONED.lock().iter().any(is_ours) {
            let _ = self.synchronise();
        }
    }

    fn owns(&self, postponed: &Postponed) -> bool {
        postponed.context == self.context.handle() as usize
    }
}
