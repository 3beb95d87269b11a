//! Memory, modules and launches, as the host sees them.

use aleator_sim::{Config, Error, FaultKind, Launch, Simulator};

use crate::rig::{HEADER, Rig, converged, kernel, noise};

const GIB: u64 = 1 << 30;

#[test]
fn a_simulator_can_move_between_threads() {
    let mut simulator = Simulator::new(Config::default()).unwrap();
    assert!(
        std::thread::spawn(move || simulator.allocate(1))
            .join()
            .unwrap()
            .is_ok()
    );
}

#[test]
fn a_config_out_of_range_is_refused() {
    let mut config = Config::default();
    config.warps_per_sm = 65;
    assert!(matches!(
        Simulator::new(config),
        Err(Error::Config {
            field: "warps_per_sm",
            ..
        })
    ));
}

#[test]
fn the_whole_device_can_be_allocated_again_and_again() {
    let mut rig = Rig::new(
        converged(),
        &kernel(
            ".global .u32 x;",
            "ld.u32 %r0, [%out]; add.u32 %r0, %r0, 1; st.u32 [%out], %r0;",
        ),
    );
    // More than the address space holds, so that it wraps.
    for _ in 0..500 {
        let all = rig.simulator.allocate(256 * GIB).unwrap();
        assert!(matches!(
            rig.simulator.allocate(1),
            Err(Error::OutOfMemory { available: 0, .. })
        ));
        let last = all + 256 * GIB - 4;
        rig.launch("k", 1, 1, &[&[0; 8], &last.to_le_bytes()])
            .unwrap();
        assert_eq!((all % 256, rig.download(last, 1)[0]), (0, 1));
        rig.simulator.free(all).unwrap();
    }
    assert!(rig.simulator.allocate(u64::MAX).is_err());
}

#[test]
fn freed_memory_is_gone_for_host_and_kernel() {
    let mut rig = Rig::new(converged(), &kernel("", "ld.u32 %r0, [%in];"));
    let old = rig.upload(&[1]);
    assert!(matches!(
        rig.simulator.free(old + 1),
        Err(Error::NotAllocated { .. })
    ));
    assert!(matches!(
        rig.simulator.write(old + 1, &[0; 4]),
        Err(Error::OutOfRange { .. })
    ));
    assert!(matches!(
        rig.simulator.fill(old, u64::MAX, 0),
        Err(Error::OutOfRange { .. })
    ));
    rig.simulator.free(old).unwrap();
    rig.upload(&[2]);
    assert!(rig.simulator.free(old).is_err() && rig.simulator.read(old, &mut [0]).is_err());
    let Err(Error::Fault(fault)) = rig.launch("k", 1, 1, &[&old.to_le_bytes(), &[0; 8]]) else {
        panic!()
    };
    assert!(matches!(fault.kind, FaultKind::OutOfBounds { .. }));
}

#[test]
fn fills_and_reads_agree_with_a_plain_array() {
    for seed in 0..8 {
        println!("seed {seed}");
        let mut next = noise(seed);
        let mut simulator = Simulator::new(Config::default()).unwrap();
        let mut model = vec![0; [1000, 400_001][seed as usize % 2]];
        let base = simulator.allocate(model.len() as u64).unwrap();
        for step in 0..60 {
            let start = next() as usize % model.len();
            let (length, value) = (
                next() as usize % (model.len() - start + 1),
                next() as u8 * (step % 2),
            );
            simulator
                .fill(base + start as u64, length as u64, value)
                .unwrap();
            model[start..][..length].fill(value);
            #[cfg(target_os = "linux")]
            if step == 30 {
                simulator.share(base).unwrap();
            }
            let mut found = vec![9; model.len() - start / 2];
            simulator.read(base + start as u64 / 2, &mut found).unwrap();
            assert!(found == model[start / 2..]);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn shared_memory_shows_each_sides_writes_and_stays_sparse() {
    use std::os::unix::fs::{FileExt, MetadataExt};

    let mut rig = Rig::new(
        converged(),
        &kernel("", "ld.u32 %r0, [%in]; red.add.u32 [%out], %r0;"),
    );
    let base = rig.simulator.allocate(80 * GIB).unwrap();
    rig.simulator.write(base + 70 * GIB, &[5]).unwrap();
    let file = rig.simulator.share(base).unwrap();
    file.write_all_at(&[2], GIB).unwrap();
    rig.launch(
        "k",
        1,
        3,
        &[
            &(base + GIB).to_le_bytes(),
            &(base + 70 * GIB).to_le_bytes(),
        ],
    )
    .unwrap();
    let mut byte = [0];
    file.read_exact_at(&mut byte, 70 * GIB).unwrap();
    assert_eq!(byte, [11]);
    rig.simulator.read(base, &mut vec![0; 32 << 20]).unwrap();
    assert!(file.metadata().unwrap().blocks() * 512 < 8 << 20);
    rig.simulator.fill(base, 80 * GIB, 0).unwrap();
    assert_eq!(file.metadata().unwrap().blocks(), 0);
}

#[test]
fn each_load_has_its_own_variables_until_it_is_unloaded() {
    let ptx = kernel(
        ".global .u32 total = 5; .const .u32 step;",
        "ld.const.u32 %r0, [step]; red.global.add.u32 [total], %r0;",
    );
    let mut rig = Rig::new(converged(), &ptx);
    let other = rig.simulator.load(&ptx).unwrap();
    let [total, step, untouched] = [
        (rig.module, "total"),
        (rig.module, "step"),
        (other, "total"),
    ]
    .map(|(module, name)| rig.simulator.global(module, name).unwrap());
    rig.simulator.write(step.0, &[10]).unwrap();
    rig.run("k", 1, 3, &[]);
    assert_eq!(
        (
            total.1,
            rig.download(total.0, 1)[0],
            rig.download(untouched.0, 1)[0]
        ),
        (4, 35, 5)
    );
    assert!(rig.simulator.free(total.0).is_err() && rig.simulator.global(other, "k").is_none());

    rig.simulator.unload(rig.module).unwrap();
    assert!(rig.simulator.read(total.0, &mut [0]).is_err());
    assert!(matches!(
        rig.try_run("k", 1, 1, &[]),
        Err(Error::UnknownModule)
    ));
    assert!(matches!(
        Rig::new(converged(), &ptx).simulator.unload(other),
        Err(Error::UnknownModule)
    ));
}

#[test]
fn a_strong_definition_replaces_a_weak_one() {
    let function =
        |linkage, value| format!("{linkage} .func (.reg .u32 x) f() {{ mov.u32 x, {value}; }}");
    let declarations = [
        function(".weak", 1),
        function(".visible", 2),
        function(".weak", 3),
    ]
    .concat();
    let ptx = kernel(&declarations, "call (%r0), f; st.u32 [%out], %r0;");
    assert_eq!(Rig::new(converged(), &ptx).run("k", 1, 1, &[])[0], 2);
}

#[test]
fn modules_that_cannot_be_loaded_say_why() {
    for (text, words) in [
        (String::new(), "empty"),
        (format!("{HEADER}.entry k() {{"), "truncated"),
        (
            HEADER.replace("64", "32"),
            "line 3: only `.address_size 64`",
        ),
        (
            format!("{HEADER}.func f() {{}}\n.func f() {{}}"),
            "line 5: `f` is already defined on line 4",
        ),
        (format!("{HEADER}.func f() {{ a: a: }}"), "defined twice"),
        (
            format!("{HEADER}.global .u64 p = nowhere;"),
            "`nowhere` is not defined",
        ),
        (
            format!("{HEADER}.global .b8 huge[1 << 60];"),
            "cannot allocate",
        ),
        (
            format!("{HEADER}.shared .b8 huge[1 << 20];"),
            "shared bytes",
        ),
        (
            format!("{HEADER}.func f() {{ .local .b8 huge[1 << 20]; }}"),
            "local memory",
        ),
        (
            format!("{HEADER}.entry k(.param .b8 huge[1 << 20]) {{}}"),
            "limit",
        ),
    ] {
        let message = Simulator::new(converged())
            .unwrap()
            .load(&text)
            .unwrap_err()
            .to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn launches_that_do_not_fit_say_why() {
    let rig = Rig::new(
        converged(),
        &kernel(
            ".entry small() .maxntid 8, 8 {} .entry exact() .reqntid 4, 2 {}",
            "",
        ),
    );
    let Rig {
        mut simulator,
        module,
        ..
    } = rig;
    let good = Launch {
        module,
        kernel: "k",
        grid: [1; 3],
        block: [1; 3],
        shared_bytes: 0,
        arguments: &[&[0; 8], &[0; 8]],
    };
    for (launch, words) in [
        (
            Launch {
                kernel: "nope",
                ..good
            },
            "[exact, k, small]",
        ),
        (
            Launch {
                grid: [0, 1, 1],
                ..good
            },
            "the grid is [0, 1, 1]",
        ),
        (
            Launch {
                grid: [u32::MAX; 3],
                ..good
            },
            "65535",
        ),
        (
            Launch {
                block: [64, 32, 1],
                ..good
            },
            "2048 threads",
        ),
        (
            Launch {
                kernel: "small",
                block: [65, 1, 1],
                ..good
            },
            ".maxntid allows at most 64",
        ),
        (
            Launch {
                kernel: "exact",
                block: [8, 1, 1],
                ..good
            },
            ".reqntid",
        ),
        (
            Launch {
                shared_bytes: u32::MAX,
                ..good
            },
            "shared memory",
        ),
        (
            Launch {
                arguments: &[],
                ..good
            },
            "takes 2 arguments",
        ),
        (
            Launch {
                arguments: &[&[0; 8], &[0; 4]],
                ..good
            },
            "argument 2 must be 8 bytes",
        ),
    ] {
        let message = simulator.launch(&launch).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(simulator.launch_together(&[]).unwrap(), []);
}

#[test]
fn printf_output_is_bounded() {
    let declarations = ".extern .func (.reg .u32 n) vprintf(.reg .u64 format, .reg .u64 values);
        .global .b8 wide[] = {37, 52, 48, 57, 54, 100, 0};";
    let mut rig = Rig::new(
        converged(),
        &kernel(
            declarations,
            "mov.u64 %d0, wide; call (%r0), vprintf, (%d0, %in);",
        ),
    );
    rig.run("k", 5, 1024, &[7]);
    let output = rig.simulator.take_output();
    assert!(
        output.len() < (16 << 20) + 100 && output[4095] == b'7' && output.ends_with(b"dropped]\n")
    );
}
