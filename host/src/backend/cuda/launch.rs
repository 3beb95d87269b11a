//! Loading modules and launching kernels on a GPU.

use std::ffi::{CString, c_void};
use std::ptr::null_mut;
use std::time::Duration;

use super::api::{CUevent, CUfunction, CUmodule};
use super::context::Finally;
use super::status::{INVALID_VALUE, LAUNCH_OUT_OF_RESOURCES, Refusal, driver, insist};
use super::{Cuda, until_nul};
use crate::backend::{Call, Reading};
use crate::{Error, Launched, Shape};

const JIT_MAX_REGISTERS: u32 = 0;
const JIT_ERROR_LOG_BUFFER: u32 = 5;
const JIT_ERROR_LOG_BUFFER_SIZE_BYTES: u32 = 6;
const MAX_DYNAMIC_SHARED_SIZE_BYTES: u32 = 8;

/// The most registers that a thread can have.
const MOST_REGISTERS: u32 = 255;

/// Keeps the stream busy for 150,000 cycles, about 75 microseconds, while the host submits more.
const DELAY: &str = ".version 7.0\n.target sm_70\n.address_size 64
.visible .entry delay() {
    .reg .b64 %end, %now;
    .reg .pred %early;
    mov.u64 %now, %clock64;
    add.u64 %end, %now, 150000;
again:
    nanosleep.u32 2000;
    mov.u64 %now, %clock64;
    setp.lt.u64 %early, %now, %end;
    @%early bra again;
    ret;
}";

/// The most registers a thread that let a block of `threads` start. An SM has four parts, each
/// with 16,384 registers for its share of the block's warps, and gives them out eight a thread.
fn registers_for(threads: u32) -> u32 {
    16384 / (32 * threads.div_ceil(4 * 32).max(1)) / 8 * 8
}

pub(super) fn c_string(text: &str) -> Result<CString, Error> {
    // NVIDIA's assembler refuses other characters even in comments.
    let ascii = (text.trim_end_matches('\0')).replace(|letter: char| !letter.is_ascii(), "?");
    CString::new(ascii)
        .map_err(|_| Error::Rejected("the text has a NUL byte inside it; remove that".into()))
}

fn event() -> Result<(CUevent, impl Drop), Refusal> {
    let mut event = null_mut();
    driver!(cuEventCreate(&mut event, 0))?;
    let destroy = Finally(move || {
        let _ = insist(|| driver!(cuEventDestroy_v2(event)));
    });
    Ok((event, destroy))
}

impl Cuda {
    pub(super) fn compile(&self, ptx: &str, block: Option<u32>) -> Result<CUmodule, Error> {
        let _current = self.context.enter()?;
        let (text, mut module, mut log) = (c_string(ptx)?, null_mut(), vec![0u8; 16 << 10]);
        let registers = block.map_or(MOST_REGISTERS, registers_for);
        let mut options = [
            JIT_ERROR_LOG_BUFFER,
            JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
            JIT_MAX_REGISTERS,
        ];
        let mut values = [
            log.as_mut_ptr().cast::<c_void>(),
            (log.len() - 1) as *mut c_void,
            registers as usize as *mut c_void,
        ];
        let count = if registers < MOST_REGISTERS { 3 } else { 2 };
        match driver!(cuModuleLoadDataEx(
            &mut module,
            text.as_ptr().cast(),
            count,
            options.as_mut_ptr(),
            values.as_mut_ptr()
        )) {
            Ok(()) => Ok(module),
            Err(refusal) if refusal.is_about_ptx() => {
                let remedy = "define all that it calls, and compile it for this GPU's architecture with a toolkit no newer than the driver";
                let log = until_nul(&log);
                let message = format!("the driver refused the module: {refusal}; {remedy}\n{log}");
                Err(Error::Rejected(message.trim_end().into()))
            }
            Err(refusal) => Err(refusal.into()),
        }
    }

    pub(super) fn function(&self, module: CUmodule, kernel: &str) -> Result<CUfunction, Error> {
        let _current = self.context.enter()?;
        let (name, mut function) = (c_string(kernel)?, null_mut());
        driver!(cuModuleGetFunction(&mut function, module, name.as_ptr()))?;
        Ok(function)
    }

    pub(super) fn load_delay(&mut self) -> Result<(), Error> {
        if self.delay.is_none() {
            self.delay = Some(self.compile(DELAY, None)?);
        }
        Ok(())
    }

    /// Runs a kernel to its end, after the work that is already on the stream.
    pub(super) fn run(
        &self,
        function: CUfunction,
        (kernel, shape, arguments): Call<'_>,
        then: Option<Reading<'_>>,
    ) -> Result<Launched, Error> {
        let _current = self.context.enter_stream()?;
        // The caller's own work ends first, so that a fault in it is not laid on this kernel.
        self.context.wait()?;
        let shared = shape.shared_bytes;
        let refused = |refusal: Refusal| match refusal.code {
            INVALID_VALUE | LAUNCH_OUT_OF_RESOURCES => {
                let remedy = "try fewer threads a block or less shared memory, or give the kernel __launch_bounds__";
                Error::Rejected(format!("cannot launch `{kernel}`: {refusal}; {remedy}"))
            }
            _ => refusal.into(),
        };
        // A kernel must opt in to over 48 KiB of shared memory, and its static share counts too.
        if shared > 0 {
            let limit = MAX_DYNAMIC_SHARED_SIZE_BYTES;
            driver!(cuFuncSetAttribute(function, limit, shared as i32)).map_err(refused)?;
        }
        // The driver only reads through these, as many bytes as each parameter has.
        let mut pointers: Vec<*mut c_void> = arguments
            .iter()
            .map(|bytes| bytes.as_ptr().cast_mut().cast())
            .collect();
        let ((start, _destroy_start), (end, _destroy_end)) = (event()?, event()?);
        let stream = self.context.stream;
        let submit = |function, shape: Shape, arguments| {
            let ([gx, gy, gz], [bx, by, bz]) = (shape.grid, shape.block);
            driver!(cuLaunchKernel(
                function,
                gx,
                gy,
                gz,
                bx,
                by,
                bz,
                shape.shared_bytes,
                stream,
                arguments,
                null_mut()
            ))
        };
        if let Some(module) = self.delay {
            let delay = self.function(module, "delay")?;
            submit(delay, Shape::new(1, 1), null_mut())?;
        }
        driver!(cuEventRecord(start, stream))?;
        submit(function, shape, pointers.as_mut_ptr()).map_err(refused)?;
        let recorded = driver!(cuEventRecord(end, stream));
        let copied = then.map_or(Ok(()), |(from, out)| {
            driver!(cuMemcpyDtoHAsync_v2(
                out.as_mut_ptr().cast(),
                from.0,
                out.len(),
                stream
            ))
        });
        (self.context.wait().and(recorded).and(copied))
            .map_err(|refusal| refusal.blame(&format!("kernel `{kernel}`")))?;
        let mut milliseconds = 0.0;
        driver!(cuEventElapsedTime(&mut milliseconds, start, end))?;
        Ok(Launched {
            #[cfg(feature = "sim")]
            profile: None,
            counters: None,
            // No kernel takes no time. The stand-in driver says so because it measures nothing.
            elapsed: Duration::try_from_secs_f32(milliseconds / 1e3)
                .ok()
                .filter(|time| !time.is_zero()),
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn larger_blocks_leave_each_thread_fewer_registers() {
        assert_eq!(
            [256, 512, 520, 768, 1024].map(super::registers_for),
            [256, 128, 96, 80, 64]
        );
    }

    #[test]
    fn the_driver_is_given_only_ascii() {
        let text = super::c_string("// Größe\nret;\0").unwrap();
        assert_eq!(text.to_str(), Ok("// Gr??e\nret;"));
    }
}
