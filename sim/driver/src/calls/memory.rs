//! Calls that allocate, free and describe memory.

use std::ffi::c_void;

use crate::abi::{CUpointer_attribute::*, sys::CUmemAttach_flags::*, sys::CUmemorytype::*, *};
use crate::driver::{Driver, demand};
use crate::entry::calls;
use crate::memory::{Kind, Ordered, Range};
use crate::work::Work;

/// The bytes of an attribute, if the stand-in has it.
fn attribute(range: &Range, address: u64, which: Raw<CUpointer_attribute>) -> Option<Vec<u8>> {
    let long = |number: u64| number.to_ne_bytes().to_vec();
    let int = |number: u32| number.to_ne_bytes().to_vec();
    let context = range.context.map_or(0, |context| context as u64);
    let kind = match range.is_pinned() {
        true => CU_MEMORYTYPE_HOST,
        false => CU_MEMORYTYPE_DEVICE,
    };
    let managed = range.is_managed().into();
    which.look_up([
        (CU_POINTER_ATTRIBUTE_CONTEXT, long(context)),
        (CU_POINTER_ATTRIBUTE_MEMORY_TYPE, int(kind as u32)),
        (CU_POINTER_ATTRIBUTE_DEVICE_POINTER, long(address)),
        (CU_POINTER_ATTRIBUTE_HOST_POINTER, long(address)),
        (CU_POINTER_ATTRIBUTE_BUFFER_ID, long(range.id)),
        (
            CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
            int(range.device as u32),
        ),
        (CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, long(range.start)),
        (CU_POINTER_ATTRIBUTE_RANGE_SIZE, long(range.bytes)),
        (CU_POINTER_ATTRIBUTE_IS_MANAGED, int(managed)),
        (CU_POINTER_ATTRIBUTE_MAPPED, int(1)),
    ])
}

fn allocate_pinned(driver: &mut Driver, out: &Out<*mut c_void>, bytes: usize) -> Outcome {
    out.require()?;
    out.put(driver.allocate_pinned(bytes)? as *mut c_void)
}

calls! { driver;
    fn cuMemAlloc_v2(out: Out<CUdeviceptr>, bytes: usize) {
        let context = driver.current()?;
        out.require().and(demand(bytes > 0, "the size is 0"))?;
        let start = driver.allocate(context, bytes as u64, Kind::Plain)?;
        out.put(start)
    }

    fn cuMemFree_v2(address: CUdeviceptr) {
        driver.current()?;
        if address != 0 {
            // Stream-ordered memory has no context, and its free waits for nothing.
            if let Some(owner) = driver.to_free(address, false)?.context {
                driver.wait_for_context(owner)?;
            }
            driver.release(address);
        }
        Ok(())
    }

    fn cuMemAllocAsync | cuMemAllocAsync_ptsz(out: Out<CUdeviceptr>, bytes: usize, on: CUstream) {
        let lane = driver.lane(on)?;
        out.require()?;
        if bytes == 0 {
            return out.put(0);
        }
        let start = driver.allocate(lane.context, bytes as u64, Kind::Ordered(Ordered::default()))?;
        driver.submit(lane, Work::Allocate(start));
        out.put(start)
    }

    fn cuMemFreeAsync | cuMemFreeAsync_ptsz(address: CUdeviceptr, on: CUstream) {
        let lane = driver.lane(on)?;
        if address != 0 {
            let range = driver.to_free(address, false)?;
            demand(!range.is_managed(), "managed memory is freed with cuMemFree")?;
            let reached = range.is_reached();
            let kind = Kind::Ordered(Ordered { reached, freed: true });
            driver.ranges.0.entry(address).and_modify(|range| range.kind = kind);
            driver.submit(lane, Work::Free(address));
        }
        Ok(())
    }

    fn cuMemAllocManaged(out: Out<CUdeviceptr>, bytes: usize, flags: u32) {
        let context = driver.current()?;
        out.require().and(demand(bytes > 0, "the size is 0"))?;
        let known = [CU_MEM_ATTACH_GLOBAL as u32, CU_MEM_ATTACH_HOST as u32].contains(&flags);
        demand(known, "the flags are not those of managed memory")?;
        out.put(driver.allocate_managed(context, bytes)?)
    }

    // On a device with concurrent access, as this one has, attaching is only a hint.
    fn cuStreamAttachMemAsync | cuStreamAttachMemAsync_ptsz(
        on: CUstream, address: CUdeviceptr, bytes: usize, _flags: u32,
    ) {
        driver.lane(on)?;
        let range = driver.ranges.given(address, bytes as u64)?;
        demand(range.is_managed(), "the memory is not managed")
    }

    fn cuMemAllocHost_v2(out: Out<*mut c_void>, bytes: usize) {
        allocate_pinned(driver, &out, bytes)
    }

    fn cuMemHostAlloc(out: Out<*mut c_void>, bytes: usize, flags: u32) {
        let known =
            sys::CU_MEMHOSTALLOC_PORTABLE | sys::CU_MEMHOSTALLOC_DEVICEMAP | sys::CU_MEMHOSTALLOC_WRITECOMBINED;
        demand(flags & !known == 0, "the flags are not those of pinned memory")?;
        allocate_pinned(driver, &out, bytes)
    }

    fn cuMemFreeHost(pointer: *mut c_void) {
        let current = driver.current()?;
        if !pointer.is_null() {
            let owner = driver.to_free(pointer as u64, true)?.context;
            driver.wait_for_context(owner.unwrap_or(current))?;
            driver.release(pointer as u64);
        }
        Ok(())
    }

    fn cuMemGetInfo_v2(free: Out<usize>, total: Out<usize>) {
        let device = driver.current_state()?.device;
        free.offer(driver.free_bytes(device) as usize);
        total.offer(driver.settings.memory_bytes as usize);
        Ok(())
    }

    fn cuMemGetAddressRange_v2(start: Out<CUdeviceptr>, bytes: Out<usize>, address: CUdeviceptr) {
        driver.current()?;
        let range = driver.ranges.given(address, 1).map_err(|_| CUDA_ERROR_NOT_FOUND)?;
        let mapping = match &range.kind {
            Kind::Reserved(mappings) => mappings.memory.range(..=address).next_back(),
            _ => None,
        };
        start.offer(mapping.map_or(range.start, |(&start, _)| start));
        bytes.offer(mapping.map_or(range.bytes, |(_, memory)| memory.bytes) as usize);
        Ok(())
    }

    // Asking about an unknown address is how programs learn that it is one, so it is no misuse.
    fn cuPointerGetAttribute(out: *mut c_void, which: Raw<CUpointer_attribute>, address: CUdeviceptr) {
        demand(!out.is_null(), "the pointer for the result is null")?;
        let known = which.0 > 0 && which <= CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE;
        demand(known, "there is no such attribute")?;
        let view = (which == CU_POINTER_ATTRIBUTE_DEVICE_POINTER).then(|| driver.current());
        let view = view.transpose()?;
        let range = driver.ranges.given(address, 1).map_err(|_| CUDA_ERROR_INVALID_VALUE)?;
        let mapped = |context| range.is_mapped_in(context, driver.contexts[&context].device);
        if view.is_some_and(|context| range.is_pinned() || !mapped(context))
            || which == CU_POINTER_ATTRIBUTE_HOST_POINTER && !range.is_on_host()
        {
            return Err(CUDA_ERROR_INVALID_VALUE.into());
        }
        let Some(value) = attribute(range, address, which) else {
            return Err(driver.ledger.refuse_unsupported(format!("CUpointer_attribute({})", which.0)));
        };
        // SAFETY: the caller gives room for the attribute's type.
        unsafe { out.cast::<u8>().copy_from(value.as_ptr(), value.len()) };
        Ok(())
    }
}
