//! The calls that only refuse, and finding any call by its name.

use std::ffi::c_void;

use crate::abi::{CUdriverProcAddressQueryResult::*, *};
use crate::driver::{Driver, demand};
use crate::entry::{calls, enter, is_per_thread};

/// In C's convention the caller removes the arguments, so one signature serves for all of these.
macro_rules! unsupported {
    ($($name:ident)*) => {
        $(
            #[unsafe(no_mangle)]
            extern "C" fn $name() -> u32 {
                refuse(stringify!($name))
            }
        )*
        const UNSUPPORTED: &[(&str, *const ())] = &[$((stringify!($name), $name as *const ())),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/unsupported.rs"));

#[inline(never)]
fn refuse(name: &'static str) -> u32 {
    enter(name, &mut |driver| {
        Err(driver.ledger.refuse_unsupported(name))
    })
}

/// Each export's name, and the CUDA version that brought it. That is 0 if the header does not say.
pub(crate) fn listed() -> impl Iterator<Item = (&'static str, i32)> {
    include_str!("../../functions.txt")
        .lines()
        .filter_map(|line| {
            let mut words = line.split(' ');
            Some((words.next()?, words.next()?.parse().ok()?))
        })
}

/// An export's name without its version and its kind of default stream.
pub(crate) fn stem(name: &str) -> &str {
    name.split('_').next().unwrap_or(name)
}

fn find(
    driver: &Driver,
    name: &Text,
    version: i32,
    flags: cuuint64_t,
) -> Outcome<Result<*mut c_void, CUdriverProcAddressQueryResult>> {
    let known = version <= driver.settings.version;
    demand(known, "the version is newer than the driver")?;
    let last = sys::CUdriverProcAddress_flags::CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM as u64;
    demand(flags <= last, "the flags are not a search's")?;
    let (name, per_thread) = (name.string()?, flags == last);
    let forms: Vec<_> = listed()
        .filter(|&(export, since)| since > 0 && stem(export) == name)
        .filter(|(export, _)| per_thread || !is_per_thread(export))
        .collect();
    let usable = forms.iter().filter(|form| form.1 <= version);
    let newest = usable.max_by_key(|(export, since)| (is_per_thread(export), *since));
    let working = super::working().map(|call| (call.name, call.address));
    let mut exports = working.chain(UNSUPPORTED.iter().copied());
    let found = newest.and_then(|form| exports.find(|export| export.0 == form.0));
    Ok(match found {
        Some((_, address)) => Ok(address.cast_mut().cast()),
        None if forms.is_empty() => Err(CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND),
        None => Err(CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT),
    })
}

calls! { driver;
    fn cuGetProcAddress(name: Text, out: Out<*mut c_void>, version: i32, flags: cuuint64_t) {
        let found = find(driver, &name, version, flags)?;
        out.put(found.unwrap_or_default())?;
        found.map(drop).map_err(|_| CUDA_ERROR_NOT_FOUND.into())
    }

    fn cuGetProcAddress_v2(
        name: Text, out: Out<*mut c_void>, version: i32, flags: cuuint64_t,
        status: Out<CUdriverProcAddressQueryResult>,
    ) {
        let found = find(driver, &name, version, flags)?;
        status.offer(found.err().unwrap_or(CU_GET_PROC_ADDRESS_SUCCESS));
        out.put(found.unwrap_or_default())
    }
}
