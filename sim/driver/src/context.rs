//! Contexts: which is current, whether it can be used, and what ends with it.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::abi::{CUlimit::*, *};
use crate::driver::{Driver, stale};

/// Unlike the standard library's, this can still be had while a thread's locals are destroyed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Thread(u64);

impl Thread {
    pub fn current() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        thread_local!(static NUMBER: Cell<u64> = const { Cell::new(0) });
        if NUMBER.get() == 0 {
            NUMBER.set(NEXT.fetch_add(1, Ordering::Relaxed));
        }
        Self(NUMBER.get())
    }
}

pub(crate) struct Context {
    pub device: usize,
    pub flags: u32,
    /// Only a primary context is ever inactive. It keeps its handle, as on a real driver.
    pub active: bool,
    pub retains: u64,
    /// What every call returns, once work has faulted.
    pub sticky: Option<CUresult>,
    /// The stack's is first.
    pub limits: [(CUlimit, usize); 6],
    pub cache: Raw<CUfunc_cache>,
}

impl Context {
    pub fn new(device: usize, flags: u32) -> Self {
        Self {
            device,
            flags,
            active: false,
            retains: 0,
            sticky: None,
            limits: [
                (CU_LIMIT_STACK_SIZE, 1 << 10),
                (CU_LIMIT_PRINTF_FIFO_SIZE, 1 << 20),
                (CU_LIMIT_MALLOC_HEAP_SIZE, 8 << 20),
                (CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT, 2048),
                (CU_LIMIT_MAX_L2_FETCH_GRANULARITY, 64),
                (CU_LIMIT_PERSISTING_L2_CACHE_SIZE, 0),
            ],
            cache: Raw::of(CUfunc_cache::CU_FUNC_CACHE_PREFER_NONE),
        }
    }
}

impl Driver {
    pub fn stack(&mut self) -> &mut Vec<CUcontext> {
        self.stacks.entry(Thread::current()).or_default()
    }

    /// A context that the caller names.
    pub fn named(&mut self, handle: CUcontext) -> Outcome<&mut Context> {
        (self.contexts.get_mut(&handle)).ok_or_else(|| stale(CUDA_ERROR_INVALID_CONTEXT, handle))
    }

    pub fn alive(&mut self, handle: CUcontext) -> Outcome<&mut Context> {
        let context = self.contexts.get_mut(&handle).filter(|it| it.active);
        context.ok_or_else(|| CUDA_ERROR_CONTEXT_IS_DESTROYED.misuse("the context is destroyed"))
    }

    /// A context that is alive and has had no fault.
    pub fn healthy(&mut self, handle: CUcontext) -> Outcome<&mut Context> {
        let context = self.alive(handle)?;
        context.sticky.map_or(Ok(context), |code| Err(code.into()))
    }

    /// The top of the thread's stack, in whatever state.
    pub fn top(&mut self) -> Outcome<CUcontext> {
        let top = self.stack().last().copied();
        top.ok_or_else(|| CUDA_ERROR_INVALID_CONTEXT.misuse("no context is current"))
    }

    /// The current context, if it is healthy.
    pub fn current(&mut self) -> Outcome<CUcontext> {
        let handle = self.top()?;
        self.healthy(handle).map(|_| handle)
    }

    pub fn current_state(&mut self) -> Outcome<&mut Context> {
        let handle = self.top()?;
        self.healthy(handle)
    }

    /// Finishes a context's work, and destroys all that it owns.
    pub fn clear_context(&mut self, handle: CUcontext) {
        self.finish_where(|job| job.lane.context == handle);
        self.functions.evict(handle);
        let modules = self.modules.evict(handle);
        self.ledger.destroyed_with_context += modules.len()
            + self.streams.evict(handle).len()
            + self.events.evict(handle).len()
            + self.release_all_of(handle);
        for module in modules {
            // It was in the table, so it is loaded.
            let _ = self.simulator.unload(module.id);
        }
        if let Some(context) = self.contexts.get_mut(&handle) {
            *context = Context {
                retains: context.retains,
                ..Context::new(context.device, 0)
            };
        }
        // Tests that take turns in one process must not inherit each other's schedule.
        if !self.contexts.values().any(|context| context.active) {
            self.simulator.reseed(self.settings.seed);
        }
    }
}
