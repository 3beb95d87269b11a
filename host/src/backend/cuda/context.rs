//! The context and the stream that the back end works in, whether its own or the caller's.

use std::ptr::null_mut;
use std::sync::Arc;

use super::api::{CUcontext, CUdevice, CUstream};
use super::status::{Refusal, driver, insist};
use crate::Error;

/// The legacy stream cannot be used, since a stream that it waits for is being captured.
const STREAM_CAPTURE_IMPLICIT: u32 = 906;

/// Runs a closure when dropped, on every path out of a call.
pub(super) struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

/// One count on a device's primary context, which lasts as long as anyone holds one.
pub(super) struct Retained {
    device: CUdevice,
    context: usize,
}

impl Retained {
    fn new(device: CUdevice) -> Result<Arc<Self>, Refusal> {
        let mut context = null_mut();
        driver!(cuDevicePrimaryCtxRetain(&mut context, device))?;
        let context = context as usize;
        Ok(Arc::new(Self { device, context }))
    }
}

impl Drop for Retained {
    fn drop(&mut self) {
        let _ = insist(|| driver!(cuDevicePrimaryCtxRelease_v2(self.device)));
    }
}

pub(super) struct Context {
    pub device: CUdevice,
    pub stream: CUstream,
    context: CUcontext,
    /// Keeps the context alive, if it is a primary one.
    pub primary: Option<Arc<Retained>>,
}

pub(super) fn push(context: CUcontext) -> Result<impl Drop + use<>, Refusal> {
    driver!(cuCtxPushCurrent_v2(context))?;
    Ok(Finally(|| {
        let _ = insist(|| driver!(cuCtxPopCurrent_v2(&mut null_mut())));
    }))
}

/// Whether waiting for the stream would spoil a capture. Its context is current.
pub(super) fn is_captured(stream: CUstream) -> Result<bool, Refusal> {
    let mut status = 0;
    match driver!(cuStreamIsCapturing(stream, &mut status)) {
        Err(refusal) if refusal.code == STREAM_CAPTURE_IMPLICIT => Ok(true),
        result => result.map(|()| status != 0),
    }
}

impl Context {
    /// The device's primary context, and its default stream.
    pub fn primary(device: CUdevice) -> Result<Self, Refusal> {
        let primary = Retained::new(device)?;
        Ok(Self {
            device,
            stream: null_mut(),
            context: primary.context as CUcontext,
            primary: Some(primary),
        })
    }

    /// The caller's stream, and the context that it belongs to.
    pub fn of(stream: CUstream) -> Result<Self, Refusal> {
        let (mut context, mut device, mut active) = (null_mut(), 0, 0);
        driver!(cuStreamGetCtx(stream, &mut context))?;
        let _current = push(context)?;
        driver!(cuCtxGetDevice(&mut device))?;
        // Sharing a primary context lets its owner let go first. Asking for one that is not active
        // would make it, at a cost of hundreds of megabytes.
        driver!(cuDevicePrimaryCtxGetState(device, &mut 0, &mut active))?;
        let primary = (active != 0).then(|| Retained::new(device)).transpose()?;
        Ok(Self {
            device,
            stream,
            context,
            primary: primary.filter(|primary| primary.context == context as usize),
        })
    }

    pub fn handle(&self) -> CUcontext {
        self.context
    }

    /// Makes the context current until the result is dropped.
    pub fn enter(&self) -> Result<impl Drop + use<>, Refusal> {
        push(self.context)
    }

    /// As `enter`, for a call that gives something back and has nobody to report to.
    pub fn enter_to_release(&self) -> Result<impl Drop + use<>, Refusal> {
        self.enter().or_else(|_| self.enter())
    }

    /// As `enter`, for a call that will put work on the stream and wait for it.
    pub fn enter_stream(&self) -> Result<impl Drop + use<>, Error> {
        let current = self.enter()?;
        self.refuse_capture_of(self.stream).map(|()| current)
    }

    /// For a stream that is about to be waited for. The context is current.
    pub fn refuse_capture_of(&self, stream: CUstream) -> Result<(), Error> {
        match is_captured(stream)? {
            false => Ok(()),
            true => Err(Error::Rejected(
                "the stream is being captured, and waiting for it would spoil the graph; make this call before the capture or after it".into(),
            )),
        }
    }

    /// Waits for the stream, which also flushes kernels' `printf`. Even if this fails, the work is
    /// over, so that what it used may be dropped.
    pub fn wait(&self) -> Result<(), Refusal> {
        insist(|| driver!(cuStreamSynchronize(self.stream)))
    }
}
