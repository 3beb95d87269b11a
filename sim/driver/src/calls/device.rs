//! Starting the driver, and asking about devices.

use std::ffi::c_char;

use crate::abi::{CUdevice_attribute::*, *};
use crate::driver::{demand, limit, note};
use crate::entry::calls;
use crate::settings::Settings;

const NAME: &str = "Aleator stand-in (simulator, not a GPU)";

/// Clocks, caches and every feature that is not simulated are 0.
fn attribute(settings: &Settings, device: usize, which: Raw<CUdevice_attribute>) -> u32 {
    use sys::CUGPUDirectRDMAWritesOrdering::CU_GPU_DIRECT_RDMA_WRITES_ORDERING_OWNER as OWNER;
    use sys::CUflushGPUDirectRDMAWritesOptions::CU_FLUSH_GPU_DIRECT_RDMA_WRITES_OPTION_HOST as HOST;

    macro_rules! table {
        ($($name:ident $(| $same:ident)* => $value:expr,)*) => {
            [$(($name, $value), $(($same, $value),)*)*]
        };
    }
    let (direct, reserves) = (u32::from(settings.rdma.direct), settings.virtual_memory);
    let table = table! {
        CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK
        | CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X
        | CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y => limit::THREADS_PER_BLOCK,
        CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z => 64,
        CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X => i32::MAX as u32,
        CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y | CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z => 65535,
        CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK => limit::SHARED_PER_BLOCK,
        CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN => limit::SHARED_OPTED_IN,
        CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR => limit::SHARED_PER_SM,
        CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK => limit::SHARED_RESERVED,
        CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY => limit::CONSTANT_BYTES,
        CU_DEVICE_ATTRIBUTE_WARP_SIZE => 32,
        CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK
        | CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR => limit::REGISTERS_PER_SM,
        CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT => limit::SMS,
        CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR => limit::THREADS_PER_SM,
        CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR => limit::BLOCKS_PER_SM,
        CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR => settings.capability.0,
        CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR => settings.capability.1,
        CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED
        | CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED => reserves.into(),
        CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED => settings.rdma.dma_buf.into(),
        CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_SUPPORTED
        | CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED => direct,
        CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS => direct * HOST as u32,
        CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WRITES_ORDERING => u32::from(settings.rdma.ordered) * OWNER as u32,
        CU_DEVICE_ATTRIBUTE_MEM_SYNC_DOMAIN_COUNT => if settings.capability.0 >= 9 { 4 } else { 1 },
        CU_DEVICE_ATTRIBUTE_PCI_BUS_ID => device as u32,
        CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING
        | CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY
        | CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS
        | CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH
        | CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED => 1,
    };
    which.look_up(table).unwrap_or(0)
}

calls! { driver;
    fn cuInit(flags: u32) {
        demand(flags == 0, "the flags are not 0")?;
        if !driver.settings.complaints.is_empty() {
            driver.settings.complaints.iter().for_each(note);
            return Err(CUDA_ERROR_INVALID_VALUE.into());
        }
        driver.initialised = driver.settings.devices > 0;
        driver.initialised.then_some(()).ok_or(CUDA_ERROR_NO_DEVICE.into())
    }

    fn cuDriverGetVersion(out: Out<i32>) {
        out.put(driver.settings.version)
    }

    fn cuDeviceGetCount(out: Out<i32>) {
        out.put(driver.settings.devices as i32)
    }

    fn cuDeviceGet(out: Out<CUdevice>, ordinal: i32) {
        driver.device(ordinal)?;
        out.put(ordinal)
    }

    fn cuDeviceGetName(buffer: *mut c_char, room: i32, device: CUdevice) {
        driver.device(device)?;
        demand(!buffer.is_null() && room > 0, "there is no room for the name")?;
        // SAFETY: the caller says that the buffer has this much room.
        unsafe { put_text(buffer.cast(), room as usize, NAME) };
        Ok(())
    }

    fn cuDeviceGetUuid | cuDeviceGetUuid_v2(out: Out<CUuuid>, device: CUdevice) {
        let mut bytes = *b"not a real GPU\0\0";
        bytes[15] = driver.device(device)? as u8;
        out.put(CUuuid { bytes: bytes.map(|byte| byte as c_char) })
    }

    fn cuDeviceTotalMem_v2(out: Out<usize>, device: CUdevice) {
        driver.device(device)?;
        out.put(driver.settings.memory_bytes as usize)
    }

    fn cuDeviceGetAttribute(out: Out<i32>, which: Raw<CUdevice_attribute>, device: CUdevice) {
        let device = driver.device(device)?;
        demand(which.0 > 0 && which < CU_DEVICE_ATTRIBUTE_MAX, "there is no such attribute")?;
        out.put(attribute(&driver.settings, device, which) as i32)
    }

    fn cuDeviceCanAccessPeer(out: Out<i32>, device: CUdevice, peer: CUdevice) {
        driver.device(device).and(driver.device(peer))?;
        out.put(0)
    }
}
