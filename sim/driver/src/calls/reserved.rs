//! The calls of virtual memory management. None waits for queued work.

use std::ffi::c_void;
use std::fs::File;
use std::os::fd::{AsRawFd, BorrowedFd, IntoRawFd};
use std::sync::Arc;

use crate::abi::*;
use crate::driver::{Driver, demand};
use crate::entry::calls;
use crate::memory::{Kind, Range};
use crate::reserved::{GRANULARITY, Mappings, Physical};

const DESCRIPTOR: CUmemAllocationHandleType =
    CUmemAllocationHandleType::CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;

/// The device that a location names.
///
/// # Safety
///
/// `location` points to one, though its type may be any number.
unsafe fn located(driver: &Driver, location: *const CUmemLocation) -> Outcome<usize> {
    // SAFETY: the caller's promise.
    let (kind, id) = unsafe { (Raw::read(&raw const (*location).type_), (*location).id) };
    let device = sys::CUmemLocationType::CU_MEM_LOCATION_TYPE_DEVICE;
    demand(kind == device, "the location is not a device")?;
    driver.device(id)
}

/// The device that properties name, and whether they allow exporting and GPUDirect RDMA.
fn properties(driver: &Driver, given: *const CUmemAllocationProp) -> Outcome<(usize, bool, bool)> {
    driver.require_virtual_memory()?;
    demand(!given.is_null(), "the properties are null")?;
    // SAFETY: the caller gives the structure. It is read by fields, as its enums may be any numbers.
    unsafe {
        let pinned = sys::CUmemAllocationType::CU_MEM_ALLOCATION_TYPE_PINNED;
        let is_pinned = Raw::read(&raw const (*given).type_) == pinned;
        demand(is_pinned, "the type is not pinned")?;
        let handles = (*given).requestedHandleTypes;
        let flags = (&raw const (*given).allocFlags).cast::<[u8; 8]>().read();
        let direct = driver.settings.rdma.direct && flags == [0, 1, 0, 0, 0, 0, 0, 0];
        let plain = (*given).win32HandleMetaData.is_null() && (direct || flags == [0; 8]);
        if !plain || !(handles == DESCRIPTOR || handles.0 == 0) {
            return Err(CUDA_ERROR_NOT_SUPPORTED.into());
        }
        let device = located(driver, &raw const (*given).location)?;
        Ok((device, handles == DESCRIPTOR, direct))
    }
}

fn hand_out(driver: &mut Driver, out: &Out<u64>, memory: Arc<Physical>) -> Outcome {
    let handle = driver.new_number();
    driver.physicals.handles.insert(handle, memory);
    out.put(handle)
}

fn granular(bytes: u64) -> Outcome {
    let whole = bytes.is_multiple_of(GRANULARITY);
    demand(whole, "a size or address is no multiple of the granularity")
}

calls! { driver;
    fn cuMemGetAllocationGranularity(
        out: Out<usize>, given: *const CUmemAllocationProp, option: Raw<CUmemAllocationGranularity_flags>,
    ) {
        properties(driver, given)?;
        let last = CUmemAllocationGranularity_flags::CU_MEM_ALLOC_GRANULARITY_RECOMMENDED;
        demand(option <= last, "there is no such granularity")?;
        out.put(GRANULARITY as usize)
    }

    fn cuMemAddressReserve(out: Out<CUdeviceptr>, bytes: usize, alignment: usize, wish: CUdeviceptr, flags: u64) {
        driver.require_virtual_memory()?;
        out.require().and(granular(bytes as u64 | wish))?;
        demand(bytes > 0 && flags == 0, "the size is 0, or the flags are not")?;
        demand(alignment == 0 || alignment.is_power_of_two(), "the alignment is no power of two")?;
        let (bytes, alignment) = (bytes as u64, GRANULARITY.max(alignment as u64));
        let start = driver.simulator.reserve(bytes, alignment, wish).map_err(|_| CUDA_ERROR_OUT_OF_MEMORY)?;
        let (kind, id) = (Kind::Reserved(Mappings::default()), driver.new_number());
        driver.ranges.0.insert(start, Range { start, bytes, device: 0, context: None, kind, id });
        out.put(start)
    }

    fn cuMemAddressFree(address: CUdeviceptr, bytes: usize) {
        let (mappings, _) = driver.reservation(address, bytes as u64)?;
        demand(mappings.memory.is_empty(), "the reservation still has a mapping")?;
        let whole = driver.ranges.0.get(&address).is_some_and(|range| range.bytes == bytes as u64);
        demand(whole, "the address and size are not those of the reservation")?;
        driver.release(address);
        Ok(())
    }

    fn cuMemCreate(out: Out<u64>, bytes: usize, given: *const CUmemAllocationProp, flags: u64) {
        let ((device, exportable, direct), bytes) = (properties(driver, given)?, bytes as u64);
        out.require().and(granular(bytes))?;
        demand(bytes > 0 && flags == 0, "the size is 0, or the flags are not")?;
        if bytes > driver.free_bytes(device) {
            return Err(CUDA_ERROR_OUT_OF_MEMORY.into());
        }
        let file = Physical::new_file(bytes).map_err(|_| CUDA_ERROR_OUT_OF_MEMORY)?;
        let memory = Arc::new(Physical { file, bytes, device, exportable, direct });
        driver.physicals.made.retain(|memory| memory.strong_count() > 0);
        driver.physicals.made.push(Arc::downgrade(&memory));
        hand_out(driver, &out, memory)
    }

    fn cuMemRelease(handle: u64) {
        driver.physicals.get(handle)?;
        driver.physicals.handles.remove(&handle);
        Ok(())
    }

    fn cuMemMap(address: CUdeviceptr, bytes: usize, offset: usize, handle: u64, flags: u64) {
        let (memory, bytes) = (driver.physicals.get(handle)?.clone(), bytes as u64);
        granular(address)?;
        demand(offset == 0 && flags == 0, "the offset or the flags are not 0")?;
        demand(bytes == memory.bytes, "the size is not the allocation's")?;
        let (mappings, _) = driver.reservation(address, bytes)?;
        demand(mappings.touching(address, bytes).next().is_none(), "a part of the range is mapped already")?;
        mappings.memory.insert(address, memory);
        Ok(())
    }

    fn cuMemSetAccess(address: CUdeviceptr, bytes: usize, given: *const CUmemAccessDesc, count: usize) {
        demand(!given.is_null() && count > 0, "there is no descriptor")?;
        // SAFETY: the caller gives at least one.
        let (device, flags) = unsafe { (located(driver, &raw const (*given).location)?, Raw::read(&raw const (*given).flags)) };
        if count > 1 || flags != sys::CUmemAccess_flags::CU_MEM_ACCESS_FLAGS_PROT_READWRITE {
            return Err(driver.ledger.refuse_unsupported("access other than one device's, to read and write"));
        }
        let rdma_is_false = driver.settings.rdma.is_false;
        for (start, size) in driver.reservation(address, bytes as u64)?.0.whole(address, bytes as u64)? {
            let (mappings, user) = driver.reservation(start, size)?;
            if mappings.admit(start, size) {
                continue;
            }
            let memory = mappings.memory[&start].clone();
            if memory.direct && rdma_is_false {
                return Err(CUDA_ERROR_UNKNOWN.into());
            }
            if memory.device != device {
                return Err(CUDA_ERROR_INVALID_DEVICE.misuse("the memory is on another device, which is no peer"));
            }
            mappings.accessible.insert(start..start + size);
            *user = device;
            driver.simulator.attach(start, size, Some(&memory.file)).map_err(|_| CUDA_ERROR_OUT_OF_MEMORY)?;
        }
        Ok(())
    }

    fn cuMemUnmap(address: CUdeviceptr, bytes: usize) {
        for (start, size) in driver.reservation(address, bytes as u64)?.0.whole(address, bytes as u64)? {
            let (mappings, _) = driver.reservation(start, size)?;
            mappings.memory.remove(&start);
            mappings.accessible.remove(start..start + size);
            // This fails only if access was never set.
            let _ = driver.simulator.detach(start, size);
            driver.ledger.note_gpu_direct(format!("cuMemUnmap {start:#x} {size}"));
        }
        Ok(())
    }

    fn cuMemExportToShareableHandle(out: *mut c_void, handle: u64, kind: CUmemAllocationHandleType, flags: u64) {
        let memory = driver.physicals.get(handle)?;
        demand(!out.is_null() && flags == 0, "the result's pointer is null, or the flags are not 0")?;
        let asked = memory.exportable && kind == DESCRIPTOR;
        demand(asked, "the memory was not created for that type of handle")?;
        let file = memory.file.try_clone().map_err(|_| CUDA_ERROR_OPERATING_SYSTEM)?;
        // SAFETY: for this type of handle the caller gives room for an `int`.
        unsafe { out.cast::<i32>().write_unaligned(file.into_raw_fd()) };
        Ok(())
    }

    // A file does not say which device it came from, so it is taken to be the current context's.
    fn cuMemImportFromShareableHandle(out: Out<u64>, given: *mut c_void, kind: CUmemAllocationHandleType) {
        driver.require_virtual_memory().and(out.require())?;
        let (device, descriptor) = (driver.current_state()?.device, given as usize as i32);
        demand(kind == DESCRIPTOR && descriptor >= 0, "that is no file descriptor")?;
        // SAFETY: it is only duplicated, which fails if it is not open.
        let copy = unsafe { BorrowedFd::borrow_raw(descriptor) }.try_clone_to_owned();
        let file = File::from(copy.map_err(|_| CUDA_ERROR_OPERATING_SYSTEM)?);
        let name = std::fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd()));
        let ours = name.is_ok_and(|name| name.to_string_lossy().starts_with("/memfd:aleator-stand-in"));
        demand(ours, "the descriptor was not exported by this driver")?;
        let bytes = file.metadata().map_err(|_| CUDA_ERROR_OPERATING_SYSTEM)?.len();
        hand_out(driver, &out, Arc::new(Physical { file, bytes, device, exportable: false, direct: false }))
    }
}
