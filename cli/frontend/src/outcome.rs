//! Exit statuses.

use crate::console;

/// How a command ended, if its input was good.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// It did what was asked.
    Success,
    /// A kernel faulted, a free was refused, a race was found, or a check failed. The command has said which.
    Failure,
    /// Ctrl-C cut it short, and it has reported what it had.
    Interrupted,
}

impl Outcome {
    /// Success if everything has `passed`, and otherwise failure.
    pub fn of(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failure }
    }
}

/// Gives the exit status, and reports an error. That is bad input, unless it is a kernel's fault or `is_failure` says otherwise.
pub fn finish(result: anyhow::Result<Outcome>, is_failure: fn(&anyhow::Error) -> bool) -> u8 {
    match result.and_then(|outcome| console::check().map(|()| outcome)) {
        Ok(Outcome::Success) => 0,
        Ok(Outcome::Failure) => 1,
        Ok(Outcome::Interrupted) => 130,
        Err(error) => {
            console::note(format!("error: {error:#}"));
            let faulted = matches!(error.downcast_ref(), Some(aleator_host::Error::Fault(_)));
            if faulted || is_failure(&error) { 1 } else { 2 }
        }
    }
}
