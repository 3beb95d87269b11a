//! Settings, injected failures, the report, and finding calls.

use std::ffi::{CStr, c_char};

use serde_json::{Value, json};
use sys::CUdevice_attribute::*;

use crate::rig::*;

#[test]
fn the_armed_call_fails_once_and_has_no_effect() {
    started(&[], |_| {
        let fail: extern "C" fn(u64, u32) = export("aleator_stand_in_fail");
        let calls: extern "C" fn() -> u64 = export("aleator_stand_in_calls");
        let before = calls();
        fail(2, 2);
        let at = get!(cuMemAlloc_v2(4));
        let mut name = std::ptr::null();
        call!(cuGetErrorName(CUDA_ERROR_ASSERT, &mut name));
        // SAFETY: the driver gave a static string.
        assert_eq!(unsafe { CStr::from_ptr(name) }, c"CUDA_ERROR_ASSERT");
        assert_eq!(report()["injected"], Value::Null);
        call!(cuMemFree_v2(at) => CUDA_ERROR_OUT_OF_MEMORY);
        assert_eq!(report()["injected"], "cuMemFree_v2");
        fail(1, 2);
        fail(0, 0);
        call!(cuMemFree_v2(at));
        assert_eq!((calls() - before, &report()["injected"]), (3, &Value::Null));
        fail(1, 12345);
        assert_eq!(
            export::<extern "C" fn() -> u32>("cuCtxSynchronize")(),
            12345
        );
    });
}

#[test]
fn a_whole_program_is_failed_and_reported_through_the_environment() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let settings = [("FAIL", "4:304"), ("REPORT", file.path().to_str().unwrap())];
    let output = started(&settings, |_| {
        call!(cuMemAlloc_v2(&mut 0, 4) => CUDA_ERROR_OPERATING_SYSTEM);
        call!(cuMemAlloc_v2(&mut 0, 100));
        load(KERNELS);
        recorded(PER_THREAD);
        call!(cuStreamDestroy_v2(stream(BLOCKING)));
        call!(cuStreamCreate(null_mut(), 0) => CUDA_ERROR_INVALID_VALUE);
        call!(cuGraphCreate(&mut null_mut(), 0) => CUDA_ERROR_NOT_SUPPORTED);
        call!(cuCtxSynchronize());
    });
    if output.is_some() {
        let expected = json!({
            "calls": 13,
            "injected": "cuMemAlloc_v2",
            "live": {
                "allocations": 1, "bytes": 100, "memory_handles": 0, "modules": 1, "streams": 0, "events": 1,
                "contexts": 1, "primary_retains": 1,
            },
            // The thread that exits is not the test's.
            "context_stack_depth": 0,
            "destroyed_with_context": 0,
            "misuses": ["cuStreamCreate: the pointer for the result is null"],
            "unsupported": ["cuGraphCreate"],
            "streams_used": [2],
            "context_synchronisations": 1,
            "gpu_direct": [],
        });
        assert_eq!(serde_json::from_reader::<_, Value>(file).unwrap(), expected);
    }
}

#[test]
fn with_no_devices_init_says_so() {
    alone(&[("DEVICES", "0")], || {
        call!(cuInit(0) => CUDA_ERROR_NO_DEVICE);
        call!(cuDeviceGetCount(&mut 0) => CUDA_ERROR_NOT_INITIALIZED);
    });
}

#[test]
fn the_list_of_visible_devices_ends_at_its_first_bad_entry() {
    let settings = [("DEVICES", "4"), ("CUDA_VISIBLE_DEVICES", "3,0,9,1")];
    started(&settings, |_| assert_eq!(2, get!(cuDeviceGetCount())));
}

#[test]
fn the_devices_are_as_set() {
    let settings = [("DEVICES", "2"), ("CAPABILITY", "6.1"), ("VERSION", "11.8")];
    started(&settings, |_| {
        assert_eq!(2, get!(cuDeviceGetCount()));
        assert_eq!(11080, get!(cuDriverGetVersion()));
        let attribute = |which| get!(cuDeviceGetAttribute(which, 1));
        assert_eq!(6, attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR));
        assert_eq!(1, attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
    });
}

#[test]
fn a_number_that_is_no_value_of_its_enum_is_refused() {
    started(&[], |_| {
        type Code = sys::CUresult;
        let attribute: extern "C" fn(&mut i32, u32, i32) -> Code = export("cuDeviceGetAttribute");
        let limit: extern "C" fn(u32, usize) -> Code = export("cuCtxSetLimit");
        let name: extern "C" fn(u32, &mut usize) -> Code = export("cuGetErrorName");
        let create: extern "C" fn(&mut u64, usize, &[u64; 4], u64) -> Code = export("cuMemCreate");
        for number in [555, u32::MAX] {
            assert_eq!(attribute(&mut 0, number, 0), CUDA_ERROR_INVALID_VALUE);
            assert_eq!(limit(number, 0), CUDA_ERROR_UNSUPPORTED_LIMIT);
            assert_eq!(name(number, &mut 0), CUDA_ERROR_INVALID_VALUE);
            // As the type of the allocation, and as that of its location.
            for properties in [[number.into(), 1, 0, 0], [1, number.into(), 0, 0]] {
                let code = create(&mut 0, 2 << 20, &properties, 0);
                assert_eq!(code, CUDA_ERROR_INVALID_VALUE);
            }
        }
    });
}

#[test]
fn each_bad_setting_fails_init_and_is_named() {
    let bad = [
        ("DEVICES", "17"),
        ("CAPABILITY", "90"),
        ("VERSION", "12.40"),
        ("MEMORY", "99999999999GiB"),
        ("SEED", "-1"),
        ("SCHEDULE", "fast"),
        ("STREAMS", "1"),
        ("STEPS", "0"),
        ("FAIL", "3:0"),
    ];
    let output = alone(&bad, || call!(cuInit(0) => CUDA_ERROR_INVALID_VALUE));
    let notes = bad.map(|(name, value)| format!("ALEATOR_STAND_IN_{name} is \"{value}\"; give "));
    assert_noted(output, &notes.each_ref().map(String::as_str));
}

/// A digest of the order in which the threads of a block ran.
fn race() -> u32 {
    const RACE: &str = ".version 7.0\n.target sm_70\n.address_size 64\n.global .u32 last, sum;
        .entry race() {
            .reg .b32 %id, %old;
            mov.u32 %id, %tid.x;
            atom.global.exch.b32 %old, [last], %id;
            mad.lo.u32 %old, %old, %id, %old;
            red.global.add.u32 [sum], %old;
        }";
    let module = load(RACE);
    launch(function(module, c"race"), 1024, 0, LEGACY);
    read(variable(module, c"sum"), LEGACY)
}

#[test]
fn the_schedule_starts_afresh_when_the_last_context_ends() {
    started(&[("SCHEDULE", "random")], |_| {
        let first = race();
        call!(cuCtxDestroy_v2(create(0)));
        assert_ne!(race(), first);
        call!(cuDevicePrimaryCtxRelease_v2(0));
        get!(cuDevicePrimaryCtxRetain(0));
        assert_eq!(race(), first);
    });
}

#[test]
fn the_seed_and_the_schedule_decide_the_order_of_threads() {
    let order = |seed, schedule| {
        let settings = [("SEED", seed), ("SCHEDULE", schedule)];
        started(&settings, |_| eprintln!("{}", race())).map(|output| output.stderr)
    };
    if let Some(first) = order("1", "random") {
        assert_eq!(order("1", "random").unwrap(), first);
        assert_ne!(order("2", "random").unwrap(), first);
        assert_ne!(order("1", "converged").unwrap(), first);
    }
}

#[test]
fn every_listed_call_is_exported_and_those_that_do_nothing_say_so() {
    started(&[], |_| {
        let lines = include_str!("../../functions.txt").lines();
        for line in lines.filter(|line| !line.starts_with('#')) {
            let call: extern "C" fn() -> sys::CUresult = export(line.split(' ').next().unwrap());
            let as_listed = line.ends_with(" works") || call() == CUDA_ERROR_NOT_SUPPORTED;
            assert!(as_listed, "{line}");
        }
    });
}

#[test]
fn a_call_is_found_by_its_name_version_and_default_stream() {
    alone(&[], || {
        type Find = extern "C" fn(*const c_char, &mut usize, i32, u64, &mut u32) -> u32;
        let find = |name: &CStr, version, flags| {
            let (mut address, mut status) = (1, 9);
            let find: Find = export("cuGetProcAddress_v2");
            let code = find(name.as_ptr(), &mut address, version, flags, &mut status);
            (code, address, status)
        };
        for (name, version, flags, found) in [
            (c"cuMemAlloc", 12000, 0, "cuMemAlloc_v2"),
            (c"cuMemAlloc", 12000, 2, "cuMemAlloc_v2"),
            (c"cuCtxCreate", 12040, 0, "cuCtxCreate_v3"),
            (c"cuCtxCreate", 12050, 1, "cuCtxCreate_v4"),
            (c"cuLaunchKernel", 12000, 2, "cuLaunchKernel_ptsz"),
            (c"cuGraphCreate", 12000, 0, "cuGraphCreate"),
        ] {
            assert_eq!(find(name, version, flags), (0, export(found), 0), "{found}");
        }
        assert_eq!(find(c"cuMemAlloc_v2", 12000, 0), (0, 0, 1));
        assert_eq!(find(c"cuMemAllocAsync", 11000, 0), (0, 0, 2));
        assert_eq!(find(c"cuInit", 13010, 0).0, 1);
        let old: extern "C" fn(*const c_char, &mut usize, i32, u64) -> sys::CUresult =
            export("cuGetProcAddress");
        let code = old(c"cuNothing".as_ptr(), &mut 0, 11030, 0);
        assert_eq!(code, CUDA_ERROR_NOT_FOUND);
    });
}

#[test]
fn both_names_of_the_library_are_one_driver_which_closing_does_not_reset() {
    alone(&[], || {
        let call = |library: &CStr, name: &CStr, argument: usize| {
            // SAFETY: each of the two calls takes one argument in a register.
            unsafe {
                let library = libc::dlopen(library.as_ptr(), libc::RTLD_NOW);
                assert!(!library.is_null());
                let call: extern "C" fn(usize) -> u32 =
                    std::mem::transmute(libc::dlsym(library, name.as_ptr()));
                let code = call(argument);
                libc::dlclose(library);
                code
            }
        };
        assert_eq!(call(c"libcuda.so", c"cuInit", 0), 0);
        let mut count = 0;
        let out = pointer(&mut count) as usize;
        assert_eq!(call(c"libcuda.so.1", c"cuDeviceGetCount", out), 0);
    });
}
