//! What the program has asked of the driver, and the failure that is to be injected.

use std::collections::{BTreeSet, VecDeque};

use crate::abi::{CUDA_ERROR_NOT_SUPPORTED, Refusal};

/// A program that repeats a mistake for ever must not fill the memory.
const MOST_KEPT: usize = 1000;

#[derive(Default)]
pub(crate) struct Ledger {
    pub calls: u64,
    /// The value of `calls` at which to fail, and the code.
    armed: Option<(u64, u32)>,
    pub injected: Option<&'static str>,
    pub destroyed_with_context: usize,
    pub misuses: Vec<String>,
    pub unsupported: BTreeSet<String>,
    pub streams_used: BTreeSet<usize>,
    pub context_synchronisations: u64,
    /// The latest calls that bear on GPUDirect RDMA, with their arguments.
    pub gpu_direct: VecDeque<String>,
}

impl Ledger {
    /// Makes the `call`-th call from now fail, or with 0 none.
    pub fn arm(&mut self, call: u64, code: u32) {
        self.armed = (call > 0).then(|| (self.calls.saturating_add(call), code));
        // Disarming keeps the name, so that a test can disarm first and read it afterwards.
        if call > 0 {
            self.injected = None;
        }
    }

    /// Counts a call, and gives the code if it is the one to fail. That may be newer than `cuda.h`.
    pub fn count(&mut self, name: &'static str) -> Option<u32> {
        self.calls += 1;
        let (_, code) = self.armed.take_if(|armed| armed.0 == self.calls)?;
        self.injected = Some(name);
        Some(code)
    }

    pub fn record(&mut self, name: &str, refusal: &Refusal) {
        if let Some(what) = &refusal.misuse
            && self.misuses.len() < MOST_KEPT
        {
            self.misuses.push(format!("{name}: {what}"));
        }
    }

    pub fn note_gpu_direct(&mut self, call: String) {
        if self.gpu_direct.len() == MOST_KEPT {
            self.gpu_direct.pop_front();
        }
        self.gpu_direct.push_back(call);
    }

    pub fn refuse_unsupported(&mut self, what: impl Into<String>) -> Refusal {
        self.unsupported.insert(what.into());
        CUDA_ERROR_NOT_SUPPORTED.into()
    }
}
