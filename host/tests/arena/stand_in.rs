//! The stand-in's controls: what it has seen, and failing a call.

use std::sync::LazyLock;

use aleator_host::Error;
use libloading::Library;
use serde_json::Value;

use crate::device::{Driver, driver, skip};

/// Out of memory, which some calls treat specially, and a code that is newer than any `cuda.h`.
const CODES: [u32; 2] = [2, 4321];

/// The calls that give something back, or wait before that. Nobody is left to be told, so they are
/// made again. So is a reservation at a wished address, without the wish, and a mapping, without GPUDirect.
const RETRIED: [&str; 15] = [
    "cuCtxPopCurrent",
    "cuCtxPushCurrent",
    "cuCtxSynchronize",
    "cuDevicePrimaryCtxRelease",
    "cuEventDestroy",
    "cuMemAddressFree",
    "cuMemAddressReserve",
    "cuMemCreate",
    "cuMemFree",
    "cuMemMap",
    "cuMemRelease",
    "cuMemSetAccess",
    "cuMemUnmap",
    "cuModuleUnload",
    "cuStreamIsCapturing",
];

/// Runs `test` if the driver is the stand-in.
pub fn on_the_stand_in(test: impl FnOnce(&StandIn)) {
    match &driver().stand_in {
        Some(stand_in) => test(stand_in),
        None => skip("it needs the stand-in driver, and this one is real"),
    }
}

impl Driver {
    /// Runs `work`, after which the stand-in's report must have the same values for `keys`.
    #[track_caller]
    pub fn keeping<T>(&self, keys: &[&str], work: impl FnOnce() -> T) -> T {
        let before = self.stand_in.as_ref().map(|it| (it, it.report()));
        let result = work();
        if let Some((stand_in, before)) = before {
            stand_in.expect_as(&before, keys, "afterwards");
        }
        result
    }
}

/// When it is dropped, all that the driver has given out since it was found must be back.
pub struct StandIn {
    start: Value,
}

fn function<F: Copy>(name: &str) -> Option<F> {
    // SAFETY: it is the library that the code under test loads.
    static LIBRARY: LazyLock<Library> =
        LazyLock::new(|| unsafe { Library::new("libcuda.so.1") }.expect("no CUDA driver"));
    // SAFETY: each caller gives the type that the stand-in documents.
    unsafe { LIBRARY.get(name) }.ok().map(|found| *found)
}

fn report() -> Option<Value> {
    let report: extern "C" fn(*mut u8, usize) -> usize = function("aleator_stand_in_report")?;
    let mut text = vec![0; 1 << 22];
    let length = report(text.as_mut_ptr(), text.len());
    Some(serde_json::from_slice(&text[..length]).unwrap())
}

impl StandIn {
    pub fn find() -> Option<Self> {
        let start = report()?;
        let seed = std::env::var("ALEATOR_STAND_IN_SEED");
        println!("seed {}", seed.as_deref().unwrap_or("0"));
        Some(Self { start })
    }

    pub fn report(&self) -> Value {
        report().unwrap()
    }

    fn calls(&self) -> u64 {
        function::<extern "C" fn() -> u64>("aleator_stand_in_calls").unwrap()()
    }

    fn fail(&self, call: u64, code: u32) {
        function::<extern "C" fn(u64, u32)>("aleator_stand_in_fail").unwrap()(call, code);
    }

    #[track_caller]
    fn expect_as(&self, before: &Value, keys: &[&str], when: &str) {
        let now = self.report();
        for &key in keys {
            assert_eq!(now[key], before[key], "{key}, {when}");
        }
    }

    /// Runs `work` once for each driver call that it makes, with that call failing. It must give a
    /// typed error, and leave the driver as it found it.
    pub fn fail_each_call(&self, work: impl FnMut() -> Result<(), Error>) {
        self.fail_each_call_with(CODES, work);
    }

    pub fn fail_each_call_with(
        &self,
        codes: [u32; 2],
        mut work: impl FnMut() -> Result<(), Error>,
    ) {
        let first = self.calls();
        work().unwrap();
        let calls = self.calls() - first;
        assert!(calls > 20);
        let before = self.report();
        let mut errors = 0;
        for (call, code) in (1..=calls).flat_map(|call| codes.map(|code| (call, code))) {
            self.fail(call, code);
            let result = work();
            let report = self.report();
            self.fail(0, 0);
            let name = report["injected"].as_str().expect("no call was failed");
            let when = format!("with error {code} from call {call}, {name}: {result:?}");
            match &result {
                Err(Error::Driver {
                    call, code: given, ..
                }) => {
                    let named = name.starts_with(call) || call.contains("::");
                    assert!(named && *given == code, "{when}");
                }
                Err(Error::OutOfMemory { .. }) => assert!(
                    matches!((name, code), ("cuMemAlloc_v2" | "cuMemCreate", 2)),
                    "{when}"
                ),
                Err(Error::NoGpu(_)) => {
                    assert!(matches!(name, "cuInit" | "cuDeviceGetCount"), "{when}")
                }
                Err(_) => panic!("the wrong kind of error {when}"),
                Ok(()) => assert!(
                    RETRIED.iter().any(|known| name.starts_with(known)),
                    "no error {when}"
                ),
            }
            errors += u64::from(result.is_err());
            let kept = [
                "live",
                "context_stack_depth",
                "destroyed_with_context",
                "misuses",
            ];
            self.expect_as(&before, &kept, &when);
        }
        println!("{calls} calls were failed in turn, with each code: {errors} typed errors");
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.expect_as(&self.start, &["live", "unsupported"], "at the end");
        }
    }
}
