//! Calls on streams. One that names a stream works in that stream's context.

use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::abi::*;
use crate::driver::{Driver, Stream, demand};
use crate::entry::{calls, locked};
use crate::queue::NON_BLOCKING;
use crate::work::Work;

/// A program may wait for a host function without calling the driver, so one that nothing has
/// waited for runs after this long.
const PATIENCE: Duration = Duration::from_millis(200);

/// A new stream's: the map has 0 for the default domain and 1 for the remote one, and it uses the first.
const DOMAINS: [u32; 2] = [0x0100, 0];

/// Which of [`Stream::domains`] an attribute is.
fn domain_word(
    driver: &mut Driver,
    which: Raw<CUstreamAttrID>,
    value: *const CUstreamAttrValue,
) -> Outcome<usize> {
    demand(!value.is_null(), "the pointer to the value is null")?;
    let word = which.look_up([
        (CUstreamAttrID::CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP, 0),
        (CUstreamAttrID::CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN, 1),
    ]);
    word.ok_or_else(|| {
        driver
            .ledger
            .refuse_unsupported(format!("CUstreamAttrID({})", which.0))
    })
}

fn run_host_functions_soon() -> Outcome {
    // Read and written only with the driver locked.
    static PLANNED: AtomicBool = AtomicBool::new(false);
    if !PLANNED.load(Ordering::Relaxed) {
        let later = std::thread::Builder::new().spawn(|| {
            std::thread::sleep(PATIENCE);
            locked(|driver| {
                PLANNED.store(false, Ordering::Relaxed);
                driver.finish_where(|job| matches!(job.work, Work::Call { .. }));
            })
        });
        later.map_err(|_| CUDA_ERROR_OPERATING_SYSTEM)?;
        PLANNED.store(true, Ordering::Relaxed);
    }
    Ok(())
}

fn create(driver: &mut Driver, out: &Out<CUstream>, flags: u32) -> Outcome {
    let context = driver.current()?;
    demand(flags & !NON_BLOCKING == 0, "the flags are not a stream's")?;
    let (handle, capture) = (driver.new_handle(), CU_STREAM_CAPTURE_STATUS_NONE);
    out.put(handle)?;
    let stream = Stream {
        flags,
        capture,
        domains: DOMAINS,
    };
    driver.streams.0.insert(handle, (context, stream));
    Ok(())
}

calls! { driver;
    fn cuStreamCreate(out: Out<CUstream>, flags: u32) {
        create(driver, &out, flags)
    }

    // A priority is clamped to the device's range, which holds only 0.
    fn cuStreamCreateWithPriority(out: Out<CUstream>, flags: u32, _priority: i32) {
        create(driver, &out, flags)
    }

    // Its work stays in the queue.
    fn cuStreamDestroy_v2(stream: CUstream) {
        let (context, _) = driver.streams.get(stream)?;
        driver.healthy(context)?;
        driver.streams.0.remove(&stream);
        Ok(())
    }

    fn cuStreamSynchronize | cuStreamSynchronize_ptsz(stream: CUstream) {
        let lane = driver.lane(stream)?;
        driver.wait(lane.context, driver.queue.awaited(lane))
    }

    fn cuStreamQuery | cuStreamQuery_ptsz(stream: CUstream) {
        let lane = driver.lane(stream)?;
        driver.poll(lane.context, driver.queue.awaited(lane))
    }

    fn cuStreamWaitEvent | cuStreamWaitEvent_ptsz(stream: CUstream, event: CUevent, flags: u32) {
        let lane = driver.lane(stream)?;
        let recorded = driver.events.get(event)?.1.recorded;
        demand(flags == 0, "flags are only for a stream that is being captured")?;
        driver.submit_after(lane, Work::Mark, recorded);
        Ok(())
    }

    fn cuStreamGetCtx | cuStreamGetCtx_ptsz(stream: CUstream, out: Out<CUcontext>) {
        out.put(driver.resolve(stream)?.context)
    }

    fn cuStreamGetDevice | cuStreamGetDevice_ptsz(stream: CUstream, out: Out<CUdevice>) {
        let context = driver.resolve(stream)?.context;
        out.put(driver.alive(context)?.device as CUdevice)
    }

    fn cuStreamGetFlags | cuStreamGetFlags_ptsz(stream: CUstream, out: Out<u32>) {
        out.put(driver.resolve(stream)?.flags())
    }

    fn cuStreamGetPriority | cuStreamGetPriority_ptsz(stream: CUstream, out: Out<i32>) {
        driver.resolve(stream)?;
        out.put(0)
    }

    fn cuStreamGetAttribute | cuStreamGetAttribute_ptsz(
        stream: CUstream, which: Raw<CUstreamAttrID>, value: *mut CUstreamAttrValue,
    ) {
        driver.resolve(stream)?;
        let word = domain_word(driver, which, value)?;
        let domains = driver.streams.get(stream).map_or(DOMAINS, |(_, made)| made.domains);
        // SAFETY: the caller gives the union, which is longer.
        unsafe { value.cast::<u32>().write_unaligned(domains[word]) };
        Ok(())
    }

    fn cuStreamSetAttribute | cuStreamSetAttribute_ptsz(
        stream: CUstream, which: Raw<CUstreamAttrID>, value: *const CUstreamAttrValue,
    ) {
        let word = domain_word(driver, which, value)?;
        // SAFETY: the caller gives the union. Either value has all its meaning in its first two bytes.
        driver.streams.get(stream)?.1.domains[word] = unsafe { value.cast::<u16>().read_unaligned() }.into();
        Ok(())
    }

    fn cuLaunchHostFunc | cuLaunchHostFunc_ptsz(
        stream: CUstream, function: CUhostFn, data: *mut c_void,
    ) {
        let lane = driver.lane(stream)?;
        let function = function.ok_or(CUDA_ERROR_INVALID_VALUE.misuse("the function is null"))?;
        run_host_functions_soon()?;
        driver.submit(lane, Work::Call { function, data: data as usize });
        Ok(())
    }
}
