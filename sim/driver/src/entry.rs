//! The C boundary: the lock, the count of calls, and the guard against panics.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::abi::*;
use crate::driver::{Driver, note};
use crate::settings::Settings;

static DRIVER: LazyLock<Option<Mutex<Driver>>> = LazyLock::new(|| {
    let driver = Driver::new(Settings::from_environment());
    driver.inspect_err(|error| note(error)).ok().map(Mutex::new)
});

/// Runs `then` with the driver locked.
pub(crate) fn locked<T>(then: impl FnOnce(&mut Driver) -> T) -> Result<T, CUresult> {
    thread_local!(static INSIDE: Cell<bool> = const { Cell::new(false) });
    // A host function has called back in, and would wait for its own lock.
    if INSIDE.replace(true) {
        return Err(CUDA_ERROR_NOT_PERMITTED);
    }
    let result = catch_unwind(AssertUnwindSafe(|| {
        let driver = DRIVER.as_ref()?.lock();
        Some(then(&mut driver.unwrap_or_else(PoisonError::into_inner)))
    }));
    INSIDE.set(false);
    result.ok().flatten().ok_or(CUDA_ERROR_UNKNOWN)
}

/// Makes one call of the driver's interface.
pub(crate) fn enter(name: &'static str, body: &mut dyn FnMut(&mut Driver) -> Outcome) -> u32 {
    let code = locked(|driver| {
        driver.per_thread = is_per_thread(name);
        if let Some(code) = driver.ledger.count(name) {
            return code;
        }
        let Err(refusal) = body(driver) else {
            return CUDA_SUCCESS as u32;
        };
        driver.ledger.record(name, &refusal);
        refusal.code as u32
    });
    code.unwrap_or_else(|code| code as u32)
}

/// Whether this is the form of a call that takes the null stream for the thread's own.
pub(crate) fn is_per_thread(name: &str) -> bool {
    name.ends_with("_ptsz") || name.ends_with("_ptds")
}

pub(crate) fn check_initialised(driver: &Driver, name: &str) -> Outcome {
    let early =
        matches!(name, "cuInit" | "cuDriverGetVersion") || name.starts_with("cuGetProcAddress");
    match driver.initialised || early {
        true => Ok(()),
        false => Err(CUDA_ERROR_NOT_INITIALIZED.misuse("cuInit has not succeeded")),
    }
}

/// An exported function.
pub(crate) struct Call {
    pub name: &'static str,
    pub address: *const (),
    /// Its parameters' types, as they are written here.
    #[cfg(test)]
    pub parameters: &'static [&'static str],
}

/// Exports functions, each under all its names, and lists them in `CALLS`. A body has the driver
/// under the name given first, and returns an [`Outcome`].
macro_rules! calls {
    ($driver:ident; $(fn $($name:ident)|+ ($($parameters:tt)*) $body:block)*) => {
        $crate::entry::calls!(@all $driver $([$($name)+] ($($parameters)*) $body)*);
    };
    (@all $driver:ident $([$($name:ident)+] $parameters:tt $body:block)*) => {
        $($($crate::entry::calls!(@export $driver $name $parameters $body);)+)*
        pub(super) const CALLS: &[$crate::entry::Call] =
            &[$($($crate::entry::calls!(@list $name $parameters),)+)*];
    };
    (@export $driver:ident $name:ident ($($parameter:ident: $type:ty),* $(,)?) $body:block) => {
        /// # Safety
        ///
        /// Pointers must be as `cuda.h` requires.
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $type),*) -> u32 {
            $crate::entry::enter(stringify!($name), &mut |$driver| {
                $crate::entry::check_initialised($driver, stringify!($name))?;
                $body
            })
        }
    };
    (@list $name:ident ($($parameter:ident: $type:ty),* $(,)?)) => {
        $crate::entry::Call {
            name: stringify!($name),
            address: $name as *const (),
            #[cfg(test)]
            parameters: &[$(stringify!($type)),*],
        }
    };
}

pub(crate) use calls;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_the_next_call_works() {
        let code = enter("cuInit", &mut |_| panic!("planted"));
        assert_eq!(code, CUDA_ERROR_UNKNOWN as u32);
        assert_eq!(enter("cuInit", &mut |_| Ok(())), 0);
    }
}
