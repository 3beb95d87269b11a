//! Standard output and standard error. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// The first error in writing standard output.
static LOST: OnceLock<io::Error> = OnceLock::new();

/// Whether an output file is being written to standard output.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Sends later results to standard error, as they would damage the file that standard output has.
pub fn leave_standard_output() {
    TAKEN.store(true, Relaxed);
}

/// Whether [`leave_standard_output`] has been called.
pub fn has_left_standard_output() -> bool {
    TAKEN.load(Relaxed)
}

fn print(bytes: &[u8]) {
    if has_left_standard_output() {
        return drop(io::stderr().write_all(bytes));
    }
    let mut out = io::stdout();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        // A reader that has seen enough, such as `head`, has lost nothing.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => drop(LOST.set(error)),
        _ => {}
    }
}

/// Fails if some results could not be written.
pub fn check() -> anyhow::Result<()> {
    LOST.get().map_or(Ok(()), |error| {
        Err(anyhow::anyhow!("cannot write standard output: {error}"))
    })
}

/// A line of results.
pub fn say(line: impl Display) {
    print(format!("{line}\n").as_bytes());
}

/// A line about the run itself.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Shows a spinner during `work`, if standard error is a terminal.
pub fn busy<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})");
    let spinner = ProgressBar::new_spinner()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    spinner.set_message(what.to_owned());
    spinner.enable_steady_tick(Duration::from_millis(200));
    let result = work();
    spinner.finish_and_clear();
    result
}

/// A bar for work of so many `steps`. It shows only if standard error is a terminal.
pub fn bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} ({elapsed}) {wide_msg}");
    let bar =
        ProgressBar::new(steps).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.enable_steady_tick(Duration::from_millis(500));
    bar
}

/// Passes on what kernels printed. Standard output is kept for the JSON object if there is one.
pub fn relay(output: &[u8], json: bool) {
    if json {
        let _ = io::stderr().write_all(output);
    } else {
        print(output);
    }
}

/// Runs `work` with the C library's standard output, where a GPU's driver prints, sent to standard error.
#[cfg(unix)]
pub fn diverted<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: these only duplicate the standard descriptors, and close the duplicate.
    unsafe {
        let saved = libc::dup(libc::STDOUT_FILENO);
        if saved < 0 {
            return work();
        }
        libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO);
        let result = work();
        libc::fflush(std::ptr::null_mut());
        libc::dup2(saved, libc::STDOUT_FILENO);
        libc::close(saved);
        result
    }
}

/// Runs `work`. What a GPU's driver prints stays on standard output on this system.
#[cfg(not(unix))]
pub fn diverted<T>(work: impl FnOnce() -> T) -> T {
    work()
}
