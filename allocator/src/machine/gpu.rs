//! The device back end's state. It is plain data, so that a host can build handles.

/// Metadata in a GPU's global memory. It is a [`Machine`](crate::Machine) only when compiled to PTX.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Gpu {
    pub(crate) metadata: u64,
}
