//! The types, constants and codes of `cuda.h` 13.0, as cudarc binds them, and safe ways to receive them.

mod codes;
mod types;

pub(crate) use cudarc::driver::sys::{
    self, CUcontext, CUctxCreateParams, CUdevice, CUdevice_attribute, CUdeviceptr,
    CUdriverProcAddressQueryResult, CUevent, CUexecAffinityParam, CUflushGPUDirectRDMAWritesScope,
    CUflushGPUDirectRDMAWritesTarget, CUfunc_cache, CUfunction, CUfunction_attribute, CUgraph,
    CUhostFn, CUjit_option, CUlimit, CUmemAccessDesc, CUmemAllocationGranularity_flags,
    CUmemAllocationHandleType, CUmemAllocationProp, CUmemLocation, CUmemRangeHandleType, CUmodule,
    CUoccupancyB2DSize, CUpointer_attribute, CUresult, CUresult::*, CUsharedconfig, CUstream,
    CUstreamAttrID, CUstreamAttrValue, CUstreamCaptureMode, CUstreamCaptureStatus,
    CUstreamCaptureStatus::*, CUuuid, cuuint64_t,
};
pub(crate) use {codes::*, types::*};

// These are macros in the header, which cudarc leaves out.
pub(crate) const NULL_STREAM: CUstream = std::ptr::null_mut();
pub(crate) const CU_STREAM_LEGACY: CUstream = std::ptr::without_provenance_mut(1);
pub(crate) const CU_STREAM_PER_THREAD: CUstream = std::ptr::without_provenance_mut(2);
