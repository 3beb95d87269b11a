//! Standard output and standard error. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// A line of results.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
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

/// Passes on what kernels printed. Standard output is kept for the JSON object if there is one.
pub fn relay(output: &[u8], json: bool) {
    let _ = if json {
        io::stderr().write_all(output)
    } else {
        io::stdout().write_all(output)
    };
    let _ = io::stdout().flush();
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
