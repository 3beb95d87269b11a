//! The stand-in's own exports, through which a test injects a failure and looks for leaks.

use serde_json::json;

use crate::abi::put_text;
use crate::driver::{Driver, note};
use crate::entry::locked;

fn report(driver: &mut Driver) -> String {
    let depth = driver.stack().len();
    let owed = || driver.ranges.0.values().filter(|range| range.is_owed());
    let (ledger, contexts) = (&driver.ledger, || driver.contexts.values());
    let report = json!({
        "calls": ledger.calls,
        "injected": ledger.injected,
        "live": {
            "allocations": owed().count(),
            "bytes": owed().map(|range| range.bytes).sum::<u64>(),
            "memory_handles": driver.physicals.handles.len(),
            "modules": driver.modules.0.len(),
            "streams": driver.streams.0.len(),
            "events": driver.events.0.len(),
            "contexts": contexts().filter(|context| context.active).count(),
            "primary_retains": contexts().map(|context| context.retains).sum::<u64>(),
        },
        "context_stack_depth": depth,
        "destroyed_with_context": ledger.destroyed_with_context,
        "misuses": ledger.misuses,
        "unsupported": ledger.unsupported,
        "streams_used": ledger.streams_used,
        "context_synchronisations": ledger.context_synchronisations,
        "gpu_direct": ledger.gpu_direct,
    });
    report.to_string()
}

/// Makes the `call`-th driver call from now return `code` and do nothing. 0 disarms.
#[unsafe(no_mangle)]
extern "C" fn aleator_stand_in_fail(call: u64, code: u32) {
    let _ = locked(|driver| driver.ledger.arm(call, code.max(1)));
}

/// How many driver calls there have been.
#[unsafe(no_mangle)]
extern "C" fn aleator_stand_in_calls() -> u64 {
    locked(|driver| driver.ledger.calls).unwrap_or(0)
}

/// Writes the report as `snprintf` would: it returns the whole length, and all of the text and a
/// NUL were written if that is less than `length`.
///
/// # Safety
///
/// `buffer` is null, or has `length` writable bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn aleator_stand_in_report(buffer: *mut u8, length: usize) -> usize {
    let text = locked(report).unwrap_or_default();
    // SAFETY: the caller's promise.
    unsafe { put_text(buffer, length, &text) };
    text.len()
}

extern "C" fn write_report() {
    let path = std::env::var_os("ALEATOR_STAND_IN_REPORT").filter(|path| !path.is_empty());
    if let Some(path) = path
        && let Ok(text) = locked(report)
        && let Err(error) = std::fs::write(&path, text + "\n")
    {
        note(format_args!(
            "cannot write ALEATOR_STAND_IN_REPORT to {path:?}: {error}"
        ));
    }
}

/// The loader calls this at exit, after the program's own destructors.
#[used]
#[unsafe(link_section = ".fini_array")]
static AT_EXIT: extern "C" fn() = write_report;
