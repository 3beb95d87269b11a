//! The driver's functions that we call, as `cuda.h` declares them.
//!
//! They are found at run time, so no toolkit is needed to build. Every enum is a `u32`, because a newer
//! driver returns values that we do not know. Structures are `c_void`, and are defined where they are used.

use std::ffi::{c_char, c_void};

pub(super) type CUdevice = i32;
pub(super) type CUcontext = *mut c_void;
pub(super) type CUevent = *mut c_void;
pub(super) type CUfunction = *mut c_void;
pub(super) type CUmodule = *mut c_void;
pub(super) type CUstream = *mut c_void;

macro_rules! functions {
    ($($name:ident($($parameter:ty),*);)*) => {
        /// An older driver lacks some of them.
        #[derive(Debug)]
        #[expect(non_snake_case)]
        #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
        pub(super) struct Functions {
            $(pub $name: Option<unsafe extern "C" fn($($parameter),*) -> u32>,)*
        }

        impl Functions {
            /// # Safety
            ///
            /// `library` is the CUDA driver, and outlives the result.
            pub unsafe fn find(library: &libloading::Library) -> Self {
                // SAFETY: the caller's promise, and the types are those of cuda.h.
                unsafe { Self { $($name: library.get(stringify!($name)).ok().map(|found| *found),)* } }
            }
        }
    };
}

functions! {
    cuCtxGetCurrent(*mut CUcontext);
    cuCtxGetDevice(*mut CUdevice);
    cuCtxGetFlags(*mut u32);
    cuCtxPopCurrent_v2(*mut CUcontext);
    cuCtxPushCurrent_v2(CUcontext);
    cuCtxSetFlags(u32);
    cuCtxSetLimit(u32, usize);
    cuCtxSynchronize();
    cuDeviceGet(*mut CUdevice, i32);
    cuDeviceGetAttribute(*mut i32, u32, CUdevice);
    cuDeviceGetCount(*mut i32);
    cuDeviceGetName(*mut c_char, i32, CUdevice);
    cuDevicePrimaryCtxGetState(CUdevice, *mut u32, *mut i32);
    cuDevicePrimaryCtxRelease_v2(CUdevice);
    cuDevicePrimaryCtxRetain(*mut CUcontext, CUdevice);
    cuDeviceTotalMem_v2(*mut usize, CUdevice);
    cuDriverGetVersion(*mut i32);
    cuEventCreate(*mut CUevent, u32);
    cuEventDestroy_v2(CUevent);
    cuEventElapsedTime(*mut f32, CUevent, CUevent);
    cuEventRecord(CUevent, CUstream);
    cuFlushGPUDirectRDMAWrites(u32, u32);
    cuFuncSetAttribute(CUfunction, u32, i32);
    cuGetErrorString(u32, *mut *const c_char);
    cuInit(u32);
    cuLaunchKernel(CUfunction, u32, u32, u32, u32, u32, u32, u32, CUstream, *mut *mut c_void, *mut *mut c_void);
    cuMemAddressFree(u64, usize);
    cuMemAddressReserve(*mut u64, usize, usize, u64, u64);
    cuMemAlloc_v2(*mut u64, usize);
    cuMemCreate(*mut u64, usize, *const c_void, u64);
    cuMemExportToShareableHandle(*mut c_void, u64, u32, u64);
    cuMemFree_v2(u64);
    cuMemGetAddressRange_v2(*mut u64, *mut usize, u64);
    cuMemGetAllocationGranularity(*mut usize, *const c_void, u32);
    cuMemGetHandleForAddressRange(*mut c_void, u64, usize, u32, u64);
    cuMemGetInfo_v2(*mut usize, *mut usize);
    cuMemHostRegister_v2(*mut c_void, usize, u32);
    cuMemHostUnregister(*mut c_void);
    cuMemImportFromShareableHandle(*mut u64, *mut c_void, u32);
    cuMemMap(u64, usize, usize, u64, u64);
    cuMemRelease(u64);
    cuMemSetAccess(u64, usize, *const c_void, usize);
    cuMemUnmap(u64, usize);
    cuMemcpyDtoHAsync_v2(*mut c_void, u64, usize, CUstream);
    cuMemcpyHtoDAsync_v2(u64, *const c_void, usize, CUstream);
    cuMemsetD8Async(u64, u8, usize, CUstream);
    cuModuleGetFunction(*mut CUfunction, CUmodule, *const c_char);
    cuModuleGetGlobal_v2(*mut u64, *mut usize, CUmodule, *const c_char);
    cuModuleLoadDataEx(*mut CUmodule, *const c_void, u32, *mut u32, *mut *mut c_void);
    cuModuleUnload(CUmodule);
    cuPointerGetAttribute(*mut c_void, u32, u64);
    cuPointerSetAttribute(*const c_void, u32, u64);
    cuStreamGetAttribute(CUstream, u32, *mut c_void);
    cuStreamGetCtx(CUstream, *mut CUcontext);
    cuStreamIsCapturing(CUstream, *mut u32);
    cuStreamSynchronize(CUstream);
}
