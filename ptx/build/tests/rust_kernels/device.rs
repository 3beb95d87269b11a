//! Rust's allocators on the simulator, and their PTX under `ptxas`.

use std::process::Command;
use std::sync::LazyLock;

use aleator_build::KernelCrate;
use aleator_host::{
    Buffer, Device, DevicePtr, Heap, Module, Rows, Schedule, Shape, SimulatorConfig,
};
use aleator_ptx_syntax::{Operand, Statement};

use crate::project::{HERE, Project, shared, writing};

static COLLECTIONS: LazyLock<String> = LazyLock::new(|| build(fixture()));

fn fixture() -> KernelCrate {
    KernelCrate::new(format!("{HERE}/tests/fixture"))
}

fn build(kernels: KernelCrate) -> String {
    kernels.build(&shared("kernels")).unwrap()
}

fn only(feature: &str) -> String {
    build(fixture().default_features(false).features([feature]))
}

/// What `ptxas` says, if it refuses. Optimising would take it several times as long.
fn assemble(name: &str, ptx: &str) -> Result<(), String> {
    let project = Project::new(name);
    let mut ptxas = Command::new("ptxas");
    ptxas.args(["-arch=sm_90", "-O0", "module.ptx"]);
    let output = ptxas
        .current_dir(&project.write("module.ptx", ptx).0)
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    if output.status.success() {
        Ok(())
    } else {
        Err(said)
    }
}

/// A module bound to a heap of dirty memory.
fn load(ptx: &str, bytes: u64, schedule: Schedule) -> (Device, Heap, Module) {
    let mut config = SimulatorConfig::default();
    config.schedule = schedule;
    let device = Device::simulator(config).unwrap();
    let memory = Buffer::zeroed(&device, bytes).unwrap();
    memory.fill(0xA5).unwrap();
    let heap = Heap::within(memory, 0).unwrap();
    let module = heap.load(ptx).unwrap();
    (device, heap, module)
}

fn words(bytes: &[u8]) -> Vec<u64> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&word| u64::from_le_bytes(word))
        .collect()
}

/// Live allocations, failed allocations and invalid frees.
fn counts(heap: &Heap) -> [u64; 3] {
    let found = heap.statistics().unwrap();
    [
        found.live_allocations,
        found.failed_allocations,
        found.invalid_frees,
    ]
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn the_global_allocator_keeps_any_alignment_through_zeroing_and_resizing() {
    for (schedule, most) in [(Schedule::Converged, 3000u64), (Schedule::Random, 200)] {
        let (_, heap, module) = load(&COLLECTIONS, 64 << 20, schedule);
        module
            .launch("any_layout", Shape::new(2, 50), &[most.into()])
            .unwrap();
        assert_eq!(counts(&heap), [0; 3]);
    }
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn rows_that_outgrow_the_heap_are_made_again_in_a_larger_one() {
    let heap = Heap::growable(
        &Device::simulator(Default::default()).unwrap(),
        1 << 20,
        1 << 30,
    )
    .unwrap();
    let (module, first) = (heap.load(&COLLECTIONS).unwrap(), heap.capacity());
    let packed = heap.pack_growing(40, |rows: &Rows<u32>| {
        module.launch(
            "count_up",
            Shape::new(1, 40),
            &[(&heap).into(), rows.into(), 1000u32.into()],
        )
    });
    let expected = Vec::from_iter((0..40).map(|thread| Vec::from_iter(0..thread * 1000)));
    assert!(packed.unwrap().to_vecs().unwrap() == expected && heap.capacity() > first);
    assert_eq!(counts(&heap), [0; 3]);
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn rust_and_c_free_each_others_allocations() {
    let (_, heap, module) = load(&COLLECTIONS, 1 << 20, Schedule::Converged);
    let launched = module
        .launch("trade_with_c", Shape::new(1, 32), &[])
        .unwrap();
    assert!(launched.counters.unwrap().atomics > 0);
    assert_eq!(counts(&heap), [0; 3]);
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn on_a_full_heap_try_reserve_fails_softly_and_push_stops_the_launch() {
    for kernel in ["fill_global", "fill_explicit"] {
        let (device, heap, module) = load(&COLLECTIONS, 64 << 10, Schedule::Converged);
        let out = Buffer::zeroed(&device, 16).unwrap();
        let launch = |softly: u8| {
            let arguments = [(&heap).into(), softly.into(), (&out).into()];
            module.launch(
                kernel,
                Shape::new(1, 1),
                &arguments[usize::from(kernel == "fill_global")..],
            )
        };
        launch(1).unwrap();
        let intact = words(&out.to_vec().unwrap());
        // A list doubles, so one that is whole has a power of two, and a map has 7/8 of one.
        assert!(
            intact[0] >= 128 && intact[0].is_power_of_two(),
            "{intact:?}"
        );
        let second = if kernel == "fill_global" {
            intact[1]
        } else {
            intact[1] * 8 / 7
        };
        assert!(second >= 64 && second.is_power_of_two(), "{intact:?}");
        assert_eq!(counts(&heap), [0, 2, 0], "{kernel}");
        let fault = launch(0).unwrap_err().to_string();
        assert!(
            fault.contains("memory allocation failed: the heap is full"),
            "{fault}"
        );
    }
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn a_kernel_that_uses_only_a_handle_needs_no_linking_and_gets_null_from_a_full_heap() {
    let ptx = only("handle");
    assert!(
        !ptx.contains("aleator_") && !ptx.replace("malloc.rs", "").contains("malloc"),
        "{ptx}"
    );
    let device = Device::simulator(SimulatorConfig::default()).unwrap();
    let heap = Heap::new(&device, 64 << 10).unwrap();
    let refused = Buffer::zeroed(&device, 1).unwrap();
    let arguments = [(&heap).into(), (&refused).into()];
    let module = Module::load(&device, &ptx).unwrap();
    module
        .launch("exhaust", Shape::new(1, 1), &arguments)
        .unwrap();
    assert_eq!(refused.to_vec().unwrap(), [1]);
    assert!(matches!(counts(&heap), [(100..), 2, 0]));
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn a_panic_tells_its_thread_place_and_plain_message() {
    let (_, _, module) = load(&COLLECTIONS, 64 << 10, Schedule::Converged);
    let source = include_str!("../fixture/src/collections.rs");
    for (way, message) in [
        (0u64, "100% plain %s"),
        (1, "panicked"),
        (2, "goes on and on"),
    ] {
        let launch = module.launch("panic_in", Shape::new(2, 32), &[37u64.into(), way.into()]);
        let fault = launch.unwrap_err().to_string();
        let line = source
            .lines()
            .position(|line| line.contains(&format!("{way} => panic!")));
        let place = line.map_or("src/collections.rs".into(), |line| {
            format!("src/collections.rs:{}", line + 1)
        });
        assert!(fault.starts_with("the kernel panicked at src/"), "{fault}");
        let parts = [message, &place, "block (1,0,0), thread (5,0,0)"];
        assert!(
            parts.iter().all(|part| fault.contains(part)) && !fault.contains("END"),
            "{fault}"
        );
    }
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn reporting_a_panic_neither_recurses_nor_calls_through_a_pointer() {
    fn reaches_report(module: &aleator_ptx_syntax::Module<'_>, name: &str, depth: u32) -> bool {
        assert!(!name.starts_with('%') && depth < 30, "{name}, {depth} deep");
        let named = module.functions.iter().filter(|one| one.name == name);
        let mut found = name == "__assertfail";
        for statement in named.flat_map(|one| one.body.iter().flatten()) {
            if let Statement::Instruction(call) = statement
                && call.opcode == "call"
                && let [Operand::Name(callee), ..] | [_, Operand::Name(callee), ..] =
                    call.operands[..]
            {
                found |= reaches_report(module, callee, depth + 1);
            }
        }
        found
    }
    let module = aleator_ptx_syntax::parse(&COLLECTIONS).unwrap();
    for kernel in ["any_layout", "fill_global", "panic_in"] {
        assert!(reaches_report(&module, kernel, 0), "{kernel}");
    }
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn both_styles_assemble() {
    assemble("collections", &aleator_host::link(&COLLECTIONS).unwrap()).unwrap();
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn a_module_that_is_not_linked_is_refused_even_if_it_only_allocates_or_only_frees() {
    for feature in ["make", "discard"] {
        let said = assemble(feature, &only(feature)).unwrap_err();
        assert!(
            said.contains("Unresolved extern function 'aleator_"),
            "{said}"
        );
    }
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn a_module_that_is_not_bound_fails_to_allocate() {
    let device = Device::simulator(SimulatorConfig::default()).unwrap();
    let module = Module::load(&device, &aleator_host::link(&COLLECTIONS).unwrap()).unwrap();
    let fault = module
        .launch("trade_with_c", Shape::new(1, 1), &[])
        .unwrap_err();
    assert!(fault.to_string().contains("not bound"), "{fault}");
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn strings_wide_integers_and_formatting_give_what_the_cpu_does_and_assemble() {
    let ptx = only("language");
    let (device, heap, module) = load(&ptx, 16 << 20, Schedule::Converged);
    let seeds: Vec<_> = (0..160u64)
        .map(|at| at.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(20))
        .collect();
    let bytes: Vec<_> = seeds.iter().flat_map(|seed| seed.to_le_bytes()).collect();
    let buffer = Buffer::from_bytes(&device, &bytes).unwrap();
    let launch = |buffer: &Buffer| module.launch("language", Shape::new(5, 32), &[buffer.into()]);
    device.set_stack_size(16 << 10).unwrap();
    launch(&buffer).unwrap();
    for (thread, found) in words(&buffer.to_vec().unwrap()).into_iter().enumerate() {
        let (case, seed) = (thread % language::CASES, seeds[thread]);
        assert_eq!(
            found,
            language::case(case, seed),
            "case {case}, seed {seed}"
        );
    }
    assert_eq!(counts(&heap), [0; 3]);
    // `sort` recurses, with frames of over 4 KiB.
    device.set_stack_size(1 << 10).unwrap();
    let overflow = launch(&Buffer::from_bytes(&device, &bytes).unwrap()).unwrap_err();
    assert!(
        overflow.to_string().contains("stack overflow"),
        "{overflow}"
    );
    assemble("language", &aleator_host::link(&ptx).unwrap()).unwrap();
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn a_kernel_that_allocates_as_rust_cuda_does_reaches_the_heap_by_linking_alone() {
    let ptx = only("rust-cuda");
    let externals = ptx.lines().filter(|line| line.starts_with(".extern"));
    assert_eq!(
        externals.collect::<Vec<_>>(),
        [
            ".extern .func free(.param .b64 free_param_0);",
            ".extern .func (.param .b64 func_retval0) malloc(.param .b64 malloc_param_0);"
        ]
    );
    // Rust-CUDA can compile for GPUs older than Aleator's oldest.
    let ptx = ptx.replace(".target sm_70", ".target sm_61");
    assemble("rust-cuda", &aleator_host::link(&ptx).unwrap()).unwrap();

    let (device, heap, module) = load(&ptx, 1 << 20, Schedule::Converged);
    let out = Buffer::zeroed(&device, 8 * 64).unwrap();
    let launch = |limit: u64| {
        module.launch(
            "odd_numbers",
            Shape::new(1, 64),
            &[(&out).into(), limit.into()],
        )
    };
    launch(40).unwrap();
    assert_eq!(counts(&heap), [64, 0, 0]);
    for address in words(&out.to_vec().unwrap()) {
        let mut list = [0; 8 * 20];
        device.read(DevicePtr(address), &mut list).unwrap();
        assert_eq!(words(&list), Vec::from_iter((1..40).step_by(2)));
    }
    let fault = launch(1 << 20).unwrap_err();
    assert!(fault.to_string().contains("trap"), "{fault}");
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn a_newer_architecture_has_its_own_instructions() {
    let value = "{ let sum: u32; unsafe { core::arch::asm!(\"redux.sync.add.u32 {}, 3, -1;\", out(reg32) sum) }; sum.into() }";
    let source = writing(value).replace("abi_ptx", "abi_ptx, asm_experimental_arch");
    let ptx = build(KernelCrate::new(Project::kernels("newer", &source).0).architecture("sm_86"));
    assert!(ptx.contains(".target sm_86"), "{ptx}");
    assemble("redux", &aleator_host::link(&ptx).unwrap()).unwrap();
    let (device, _, module) = load(&ptx, 64 << 10, Schedule::Converged);
    let out = Buffer::zeroed(&device, 8).unwrap();
    module
        .launch("write", Shape::new(1, 32), &[(&out).into()])
        .unwrap();
    assert_eq!(words(&out.to_vec().unwrap()), [96]);
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn leaks_and_findings_have_the_users_lines() {
    let source = include_str!("../fixture/src/collections.rs");
    let marked = |mark| {
        let line = source
            .lines()
            .position(|line| line.ends_with(mark))
            .unwrap();
        Some(("src/collections.rs".to_owned(), line as u32 + 1))
    };
    let heap = Heap::new(&Device::simulator(Default::default()).unwrap(), 1 << 20).unwrap();
    let (module, start) = (
        heap.load_checked(&COLLECTIONS).unwrap(),
        heap.checkpoint().unwrap(),
    );
    let launch = |length: u64, overruns: u8| {
        module.launch(
            "mistakes",
            Shape::new(1, 1),
            &[length.into(), overruns.into()],
        )
    };
    launch(9, 0).unwrap();
    let leaks = heap.leaks_since(&start).unwrap().by_line.into_iter();
    let leaks = Vec::from_iter(leaks.map(|it| (it.bytes, it.allocated.unwrap().source)));
    assert_eq!(
        leaks,
        [(128, marked("// Grows.")), (2, marked("// Boxes."))]
    );
    launch(1, 1).unwrap_err();
    let finding = heap.take_findings().remove(0);
    assert_eq!(finding.culprit.unwrap().source, marked("// Overruns."));
    assert!(!COLLECTIONS.contains(HERE) && !COLLECTIONS.contains(".file 1 \"/"));
}
