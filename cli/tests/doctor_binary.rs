//! `aleator doctor BINARY`, on nvcc's fatbins and on files put together here. `.ci/cuda-projects`
//! gives it whole programs.

use std::fs;
use std::process::{Command, Output};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};
use tempfile::TempDir;

/// `nvcc -fatbin -Xfatbin=-compress-all -arch=sm_75 examples/lists/lists.cu`
const WHOLE: &[u8] = include_bytes!("cuda/lists_zstd.fatbin");
/// The same with `-arch=sm_120 -rdc=true --compress-mode=speed`.
const RELOCATABLE: &[u8] = include_bytes!("cuda/lists_rdc_lz4.fatbin");
/// The same from nvcc 13.5, with `--concat -rdc=true -lineinfo` and code and PTX for sm_80 and sm_90a.
const CONCATENATED: &[u8] = include_bytes!("cuda/lists_concat_rdc.fatbin");
const FEATURES: &str = include_str!("cuda/features.ptx");
const HEAD: &str = ".version 8.0\n.target sm_80\n.address_size 64\n";
const OBJECT: u16 = 1;
const PROGRAM: u16 = 3;

fn run(path: &std::path::Path, flags: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
    command.arg("doctor").args(flags).arg(path);
    command.output().unwrap()
}

fn doctor(bytes: impl AsRef<[u8]>, flags: &[&str]) -> (i32, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, bytes).unwrap();
    let output = run(&path, flags);
    let text = [output.stdout, output.stderr].concat();
    let status = output.status.code().unwrap_or(-1);
    (status, String::from_utf8(text).unwrap())
}

#[track_caller]
fn expect(bytes: impl AsRef<[u8]>, status: i32, verdict: &str) -> Value {
    let (found, text) = doctor(bytes, &["--json"]);
    let report: Value = serde_json::from_str(text.lines().next().unwrap()).expect(&text);
    assert!(found == status && report["verdict"] == verdict, "{text}");
    report
}

fn column(report: &Value, key: &str) -> Value {
    let findings = report["findings"].as_array().unwrap();
    findings.iter().map(|item| item[key].clone()).collect()
}

/// `size` zeros, with each field's value at its offset and width.
fn record(size: usize, fields: &[(usize, usize, usize)]) -> Vec<u8> {
    let mut bytes = vec![0; size];
    for &(offset, width, value) in fields {
        bytes[offset..][..width].copy_from_slice(&(value as u64).to_le_bytes()[..width]);
    }
    bytes
}

/// A fatbin of one uncompressed entry.
fn fatbin(kind: usize, architecture: usize, payload: &str) -> Vec<u8> {
    let size = payload.len();
    let head = [
        (0, 4, 0xba55_ed50),
        (4, 2, 1),
        (6, 2, 16),
        (8, 8, 64 + size),
    ];
    let entry = [
        (0, 2, kind),
        (4, 4, 64),
        (8, 8, size),
        (28, 4, architecture),
    ];
    [record(16, &head), record(64, &entry), payload.into()].concat()
}

/// A host's ELF file, with nvcc's sections for finished and for relocatable code.
fn elf(kind: u16, finished: &[u8], relocatable: &[u8]) -> Vec<u8> {
    let names = b"\0.nv_fatbin\0__nv_relfatbin\0";
    let (mut table, mut at) = (vec![0; 64], 5 * 64);
    for (name, kind, data) in [(0, 3, &names[..]), (1, 1, finished), (12, 1, relocatable)] {
        let fields = [(0, 4, name), (4, 4, kind), (24, 8, at), (32, 8, data.len())];
        table.extend(record(64, &fields));
        at += data.len();
    }
    let identity = (0, 7, 0x0001_0102_464c_457f);
    let fields = [(16, 2, kind.into()), (18, 2, 62), (40, 8, 64)];
    let sections = [(58, 2, 64), (60, 2, 4), (62, 2, 1)];
    let header = record(64, &[&[identity][..], &fields, &sections].concat());
    [&header, &table, &names[..], finished, relocatable].concat()
}

fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = b"!<arch>\n".to_vec();
    for (name, data) in members {
        let (name, size) = (format!("{name}/"), data.len());
        bytes.extend(format!("{name:<48}{size:<10}`\n").bytes());
        bytes.extend(*data);
        bytes.resize(bytes.len().next_multiple_of(2), b'\n');
    }
    bytes
}

fn allocator(architecture: usize) -> Vec<u8> {
    fatbin(1, architecture, aleator_ptx::PTX)
}

#[test]
fn code_built_without_rdc_is_named_with_its_calls_and_architectures_even_beside_aleator() {
    for file in [WHOLE.into(), elf(PROGRAM, WHOLE, &allocator(75))] {
        let report = expect(file, 1, "cuda_heap");
        let functions = [
            "sum(Node**, unsigned int*, unsigned int)",
            "build(Node**, unsigned int)",
        ];
        assert_eq!(column(&report, "function"), json!(functions));
        assert_eq!(column(&report, "calls"), json!([["free"], ["malloc"]]));
        let finding = &report["findings"][0];
        assert_eq!(finding["architectures"], json!(["compute_75", "sm_75"]));
        assert_eq!(finding["cause"], "not_relocatable");
    }
}

#[test]
fn relocatable_code_is_undecided_until_it_is_in_a_program() {
    expect(RELOCATABLE, 0, "undecided");
    expect(elf(OBJECT, &[], RELOCATABLE), 0, "undecided");
    let report = expect(elf(PROGRAM, &[], RELOCATABLE), 1, "cuda_heap");
    assert_eq!(column(&report, "cause"), json!(vec!["not_linked"; 2]));
}

#[test]
fn a_program_needs_aleator_for_the_architecture_of_its_code() {
    let with = |sm| elf(PROGRAM, &[], &[RELOCATABLE, &allocator(sm)].concat());
    expect(with(75), 0, "aleator");
    expect(with(121), 1, "cuda_heap");
}

#[test]
fn a_static_library_names_its_members_and_those_it_cannot_read() {
    let (object, idle) = (elf(OBJECT, WHOLE, &[]), elf(OBJECT, &[], &[]));
    let bitcode = ("thin.o", &b"BC\xc0\xde"[..]);
    let library = archive(&[("idle.o", &idle), bitcode, ("lists.o", &object)]);
    let report = expect(library, 1, "cuda_heap");
    assert_eq!(column(&report, "file"), json!(["lists.o", "lists.o"]));
    assert_eq!(report["unread"][0]["file"], "thin.o");
}

#[test]
fn ptx_uses_cudas_heap_until_it_is_linked() {
    let report = expect(FEATURES, 1, "cuda_heap");
    assert_eq!(report["findings"][0]["cause"], "module_not_linked");
    expect(aleator_ptx::link(FEATURES).unwrap(), 0, "aleator");
    let own_free = format!("{HEAD}// malloc\n.func free() {{ ret; }}");
    expect(own_free, 0, "no_heap");
}

#[test]
fn a_call_is_put_down_to_the_kernels_that_reach_it_or_else_to_its_function() {
    let module = format!(
        "{HEAD}.extern .func malloc(); .extern .func free(); .extern .func __cuda_syscall_aligned_malloc();
         .func inner() {{ call inner; call malloc; }} .func virtual() {{ call free; }}
         .entry outer() {{ call inner; }} .entry idle() {{ ret; }}"
    );
    let functions = column(&expect(module, 1, "cuda_heap"), "function");
    assert_eq!(functions, json!([null, "outer", "virtual"]));
}

#[test]
fn code_that_cannot_be_read_is_never_called_clean() {
    let clean = fatbin(1, 80, HEAD);
    expect(&clean, 0, "no_heap");
    let broken = fatbin(1, 80, &format!("{HEAD}.extern .func malloc("));
    let unknown = [8, 2, 99].map(|kind| fatbin(kind, 80, "?"));
    let others = [
        broken,
        fatbin(1, 80, "?"),
        b"rubbish".into(),
        WHOLE[..200].into(),
    ];
    for part in unknown.into_iter().chain(others) {
        expect([&clean[..], &part].concat(), 2, "unread");
    }
}

#[test]
fn what_is_no_cuda_binary_is_refused_with_the_cause() {
    let program = elf(PROGRAM, WHOLE, &[]);
    let thin = [b"!<thin>", &archive(&[("a.o", b"")])[7..]].concat();
    for (bytes, cause) in [
        (&b""[..], "it is empty"),
        (b"__global__ void k() {}", "not a CUDA binary"),
        (&elf(PROGRAM, &[], &[]), "no device code"),
        (&program[..400], "truncated"),
        (&thin, "thin archive"),
        (b".version 8.0\n.target sm_80\n.entry k(", "line 3"),
    ] {
        let (status, text) = doctor(bytes, &[]);
        assert!(status == 2 && text.contains(cause), "{cause}: {text}");
    }
    let folder = TempDir::new().unwrap();
    for (name, cause) in [("", "is a folder"), ("absent", "cannot read")] {
        let output = run(&folder.path().join(name), &[]);
        let text = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && text.contains(cause),
            "{text}"
        );
    }
}

#[test]
fn a_members_name_cannot_steer_the_terminal() {
    let (status, text) = doctor(archive(&[("\x1b[2J.o", WHOLE)]), &[]);
    assert!(status == 1 && text.contains("in ?[2J.o"), "{text}");
}

#[test]
fn no_damage_makes_it_crash() {
    let seed = std::env::var("ALEATOR_SEED").map_or(1, |text| text.parse().unwrap());
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let whole = archive(&[("a.o", &elf(OBJECT, WHOLE, RELOCATABLE))]);
    for round in 0..200 {
        let mut bytes = whole.clone();
        // Half of the rounds stay among the headers.
        let reach = if round % 2 == 0 { 512 } else { bytes.len() };
        for _ in 0..3 {
            bytes[dice.next_u32() as usize % reach] = dice.next_u32() as u8;
        }
        let (status, text) = doctor(bytes, &[]);
        assert!(
            (0..=2).contains(&status),
            "seed {seed}, round {round}: {text}"
        );
    }
}

#[test]
fn every_entry_of_a_concatenated_fatbin_is_read() {
    assert_eq!(expect(CONCATENATED, 0, "undecided")["unread"], json!([]));
    let mut miscounted = CONCATENATED.to_vec();
    miscounted[16 + 64] = 1;
    expect(miscounted, 2, "unread");
}

#[test]
fn a_linked_module_is_not_sent_to_be_linked_again() {
    let free = ".extern .func (.param .b32 r) __cudaCDP2Free(.param .b64 p);\n.entry k() { call (%r), __cudaCDP2Free, (0); }";
    let report = expect(aleator_ptx::link(HEAD).unwrap() + free, 1, "cuda_heap");
    assert_eq!(column(&report, "cause"), json!(["module_partly_linked"]));
}
