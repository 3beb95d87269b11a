//! The `aleator` command, as users run it, on nvcc's output.

#[path = "command/diagnosis.rs"]
mod diagnosis;
#[cfg(target_os = "linux")]
#[path = "command/outputs.rs"]
mod outputs;
#[path = "command/snapshots.rs"]
mod snapshots;

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const FEATURES: &str = include_str!("cuda/features.ptx");
const DEBUG: &str = include_str!("cuda/features_debug.ptx");
const LINES: &str = include_str!("cuda/features_lines.ptx");
const LISTS: &str = include_str!("../../examples/lists/lists.ptx");

/// A scratch folder that holds the module `k.ptx`.
struct Folder(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).expect(&self.err)
    }

    #[track_caller]
    fn ok(self) -> Self {
        self.expect(0, "")
    }

    /// The JSON of a run that succeeded.
    #[track_caller]
    fn report(self) -> Value {
        self.ok().json()
    }

    #[track_caller]
    fn expect(self, status: i32, message: &str) -> Self {
        assert_eq!(self.status, status, "{}", self.err);
        assert!(self.err.contains(message), "{}", self.err);
        self
    }
}

impl Folder {
    fn with(module: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("k.ptx", module);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn read<const N: usize, T>(&self, name: &str, decode: fn([u8; N]) -> T) -> Vec<T> {
        Vec::from_iter(self.bytes(name).as_chunks().0.iter().copied().map(decode))
    }

    /// Runs the command with no GPU in sight, splitting `arguments` at white space.
    fn aleator(&self, arguments: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
        command
            .args(arguments.split_whitespace())
            .env("CUDA_VISIBLE_DEVICES", "-1");
        let output = command.current_dir(self.0.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    fn run(&self, arguments: &str) -> Ran {
        self.aleator(&format!("run k.ptx {arguments}"))
    }
}

/// What the lists example gives for `count` threads.
fn divisor_sums(count: u32) -> Vec<u32> {
    let sum = |n: u32| (1..=n).filter(|divisor| n.is_multiple_of(*divisor)).sum();
    (1..=count).map(sum).collect()
}

/// What `measure` gives for `count` shapes.
fn areas(count: u32) -> Vec<u32> {
    Vec::from_iter((0..count).map(|n| if n % 3 == 0 { 2 * n } else { n * n }))
}

#[test]
fn an_unchanged_cuda_program_runs_under_both_schedules() {
    let folder = Folder::with(LISTS);
    for schedule in ["converged", "random"] {
        let ran = folder.run(&format!(
            "--schedule {schedule} --seed 5 --json --buffer heads=8000 --buffer sums=4000 --save sums=sums.bin
             --launch build<<<4,256>>>(heads,1000) --launch sum<<<8,128>>>(heads,sums,1000)"
        ));
        let json = ran.expect(0, "device: simulator").json();
        let sums = folder.read("sums.bin", u32::from_le_bytes);
        assert_eq!(sums, divisor_sums(1000), "seed 5");
        assert_eq!(json["heap"]["live_allocations"], 0);
        assert_eq!(json["launches"][1]["kernel"], "_Z3sumPP4NodePjj");
    }
}

#[test]
fn check_finds_nothing_in_correct_programs_and_changes_no_result() {
    let shapes = "--buffer p=1k --buffer areas=384 --buffer ok=384 --save areas=areas --save ok=ok
                  --launch make<<<2,48>>>(p) --launch measure<<<2,48>>>(p,areas) --launch extras<<<2,48>>>(ok)";
    for module in [FEATURES, DEBUG] {
        let folder = Folder::with(module);
        let ran = folder.run(&format!(
            "--check --races --schedule random --seed 2 --json {shapes}"
        ));
        let json = ran.expect(0, "no memory error").json();
        assert_eq!(json["findings"], Value::Array(Vec::new()));
        assert_eq!(json["heap"]["live_allocations"], 0);
        assert_eq!(folder.read("areas", u32::from_le_bytes), areas(96));
        assert_eq!(folder.read("ok", u32::from_le_bytes), [1; 96]);
    }
}

#[test]
fn check_gives_status_1_and_names_the_lines_of_what_it_finds() {
    let folder = Folder::with(include_str!("../../host/tests/cuda/bugs.ptx"));
    let take = "--buffer s=1k --launch take<<<2,32>>>(s,100)";
    let give = "--launch give<<<2,32>>>(s,0)";
    let poke = "--launch poke<<<2,32>>>(s,35,100)";
    let unchecked = folder.run(&format!("--json {take} {poke}")).ok();
    assert_eq!(unchecked.json()["findings"], Value::Null);
    for (launches, kind, source) in [
        (poke.to_owned(), "overrun", "bugs.cu:19"),
        (format!("{give} {poke}"), "use_after_free", "bugs.cu:19"),
        (format!("{give} {give}"), "double_free", "bugs.cu:15"),
    ] {
        let ran = folder.run(&format!("--check --json {take} {launches}"));
        assert_eq!(ran.err.matches("100-byte allocation").count(), 1);
        let finding = &ran.expect(1, source).json()["findings"][0];
        assert_eq!(finding["kind"], kind);
        assert_eq!(finding["size"], 100);
        assert_eq!(finding["culprit"]["source"], source);
        assert_eq!(finding["allocated"]["source"], "bugs.cu:11");
    }
    folder.aleator("link k.ptx -o linked.ptx").ok();
    folder
        .aleator("run linked.ptx --check")
        .expect(2, "original PTX");
}

#[test]
fn malloc_takes_the_cooperative_path_and_the_counters_repeat() {
    let folder = Folder::with(FEATURES);
    let arguments = "--json --seed 3 --buffer p=64k --launch take<<<32,256>>>(p,20) --launch give<<<32,256>>>(p)
                     --launch take<<<32,256>>>(p,20)";
    let json = folder.run(arguments).report();
    assert_eq!(json["heap"]["live_allocations"], 8192);
    assert_eq!(json["heap"]["live_bytes"], 8192 * 32);
    let count = |launch: usize, key| json["launches"][launch]["counters"][key].as_u64().unwrap();
    let keys = "warp_instructions global_loads atomics sectors hottest_word hottest_sector fences";
    for key in keys.split(' ') {
        assert!(count(2, key) > 0, "{key}");
    }
    for warm in [1, 2] {
        assert!(count(warm, "atomics") <= 3 * 256, "seed 3: {json}");
    }
    assert_eq!(folder.run(arguments).json(), json);
}

#[test]
fn new_and_delete_work_with_virtual_and_over_aligned_types_in_every_kind_of_build() {
    for module in [FEATURES, DEBUG, LINES] {
        let folder = Folder::with(module);
        let ran = folder.run(
            "--json --buffer p=800 --buffer areas=400 --buffer ok=400 --save areas=areas --save ok=ok
             --launch shapes::make<<<2,50>>>(p) --launch measure<<<1,100>>>(p,areas) --launch extras<<<1,100>>>(ok)",
        );
        assert_eq!(ran.report()["heap"]["live_allocations"], 0);
        assert_eq!(folder.read("areas", u32::from_le_bytes), areas(100));
        assert_eq!(folder.read("ok", i32::from_le_bytes), [1; 100]);
    }
}

#[test]
fn arguments_and_variables_take_their_types_from_the_module() {
    let folder = Folder::with(FEATURES);
    let pair = [(-7i64).to_le_bytes(), 0.25f64.to_le_bytes()];
    folder.write("pair", pair.concat());
    folder.write("table", [1f32.to_le_bytes(), 9.5f32.to_le_bytes()].concat());
    folder.write("seed", [0xEE; 88]);
    let ran = folder.run(
        "--buffer out=@seed --set target=out --set offset=-0x10 --set table=@table --save out=out
         --launch echo<<<1,(10,1),80>>>(-128,4294967295u,-1e6,1.5f,3,@pair,true)",
    );
    ran.ok();
    let out = folder.read("out", f64::from_le_bytes);
    assert_eq!(out[..5], [-128.0, 4294967295.0, -1e6, 1.5, 3.0]);
    assert_eq!(out[5..10], [-7.0, 0.25, 1.0, -16.0, 9.5]);
    assert_eq!(out[10..], [f64::from_le_bytes([0xEE; 8])]);
}

#[test]
fn failed_allocations_are_reported_but_are_no_error() {
    let ran = Folder::with(FEATURES)
        .run("--json --heap 1mib --buffer p=256 --launch take<<<1,32>>>(p,2M)");
    let ran = ran.expect(0, "2097152 bytes in block (0,0,0), thread (");
    assert_eq!(ran.json()["heap"]["failed_allocations"], 32);
}

#[test]
fn an_invalid_free_is_status_1_with_its_cause() {
    let ran = Folder::with(FEATURES).run("--json --buffer p=256 --launch take<<<1,32>>>(p,8) --launch give<<<1,32>>>(p) --launch give<<<1,3>>>(p)");
    let json = ran.expect(1, "double free").json();
    assert_eq!(json["heap"]["invalid_frees"], 3);
}

#[test]
fn a_fault_is_status_1_names_the_line_in_the_users_file_and_saves_nothing() {
    let folder = Folder::with(LINES);
    let mut lines = (1..).zip(LINES.lines());
    lines.find(|(_, line)| line.contains(".entry overrun"));
    let (line, _) = lines.find(|(_, line)| line.contains("st.global")).unwrap();
    let ran = folder.run("--json --buffer out=124 --launch overrun<<<1,32>>>(out) --save out=out");
    let ran = ran.expect(1, &format!("line {line}"));
    let json = ran.expect(1, "thread (31,0,0)").json();
    assert!(json["fault"].is_string() && json["heap"]["live_bytes"] == 0);
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 1);
    folder
        .run("--step-limit 1e5 --buffer flag=4 --launch spin<<<1,1>>>(flag)")
        .expect(1, "--step-limit");
}

#[test]
fn what_kernels_print_never_spoils_the_json() {
    let folder = Folder::with(FEATURES);
    let ran = folder.run("--launch greet<<<1,1>>>(-4)");
    assert!(ran.out.starts_with("thread 0 says -4\n"));
    let ran = folder.run("--json --launch greet<<<1,1>>>(-4)");
    assert!(ran.expect(0, "thread 0 says -4").json().is_object());
}

#[test]
#[cfg(target_os = "linux")]
fn results_that_cannot_be_written_are_an_error() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
    command
        .args(["demo", "--device", "sim", "--threads", "1"])
        .stdout(fs::File::create("/dev/full").unwrap());
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("standard output"));
}

#[test]
fn ptx_saved_in_other_ways_just_works() {
    for module in [
        FEATURES.replace('\n', "\r\n"),
        FEATURES.replace('\n', "\r"),
        format!("\u{feff}{FEATURES}"),
        format!("{FEATURES}\0"),
        format!("{FEATURES}// end"),
    ] {
        let ran = Folder::with(module).run("--json --buffer p=8 --launch take<<<1,1>>>(p,0)");
        assert_eq!(ran.report()["heap"]["live_allocations"], 1);
    }
}

#[test]
fn what_is_not_ptx_is_status_2_with_the_cause() {
    let truncated = &FEATURES.as_bytes()[..FEATURES.find(".entry overrun").unwrap() + 90];
    let source = include_bytes!("cuda/features.cu");
    for (bytes, cause) in [
        (&b""[..], "empty"),
        (truncated, "truncated"),
        (b"\x7fELF\x02\x01\0", "binary"),
        (source, "nvcc -ptx"),
    ] {
        let folder = Folder::with(bytes);
        folder.run("").expect(2, cause).expect(2, "k.ptx");
        folder.aleator("link k.ptx -o out.ptx").expect(2, cause);
    }
    Folder::with("")
        .aleator("run missing.ptx")
        .expect(2, "cannot read missing.ptx");
}

#[test]
fn wrong_flags_are_status_2_before_anything_runs() {
    let folder = Folder::with(FEATURES);
    folder.write("short", [0; 3]);
    for (arguments, cause) in [
        ("--launch nope<<<1,1>>>()", "`shapes::make(Shape**)`"),
        (
            "--launch take<<<1,1>>>(p)",
            "takes 2 arguments, but was given 1",
        ),
        ("--launch take<<<1,1>>>(q,1)", "no buffer `q`"),
        (
            "--launch greet<<<1,1>>>(p)",
            "is a buffer, but an integer of 32 bits",
        ),
        ("--launch greet<<<1,1>>>(1.5)", "not an integer"),
        ("--launch greet<<<1,1>>>(4294967296)", "does not fit"),
        ("--launch greet<<<1,1>>>(@short)", "has 3 bytes"),
        ("--launch echo<<<1,1>>>(0,0,0,1e39,0,0,0)", "too large"),
        ("--launch echo<<<1,1>>>(0,0,0,0,0,0,0)", "@FILE"),
        ("--launch greet<<<1,2048>>>(1)", "use 1 to 1024"),
        ("--launch greet<<<1,1>>>(010)", "octal"),
        ("--launch greet<<<1,1,1M>>>(1)", "shared memory"),
        ("--launch bounded<<<1,65>>>()", "launch bounds"),
        ("--save p=@out", "no `@`"),
        ("--save p=out --save p=./out", "named twice"),
        ("--save p=k.ptx", "the module itself"),
        ("--save p=-", "not a file"),
        ("--heap 0", "between 64 KiB and 1 TiB"),
        ("--heap 900GiB", "the device has"),
        ("--heap lots", "not a size"),
        ("--buffer p=8", "given twice"),
        ("--buffer q=@missing", "cannot read missing"),
        ("--set nope=1", "`offset`"),
        ("--set offset=@k.ptx", "larger than 4 B"),
        ("--save q=out", "no buffer `q`"),
        ("--save p=nowhere/out", "folder does not exist"),
        ("--device gpu", "no GPU can be used"),
    ] {
        let sound = "--buffer p=8 --launch greet<<<1,1>>>(1)";
        let ran = folder.run(&format!("{sound} {arguments}"));
        assert_eq!(ran.expect(2, cause).out, "", "{arguments}");
    }
}

#[test]
fn a_linked_module_stands_alone_and_cannot_be_linked_again() {
    let folder = Folder::with(FEATURES);
    folder.aleator("link k.ptx -o k.ptx").ok();
    folder
        .aleator("link k.ptx -o twice.ptx")
        .expect(2, "already linked");
    let ran = folder.run(
        "--buffer own=2M --buffer p=512 --buffer figures=40 --save figures=figures
         --launch aleator_init<<<4,64>>>(own,2M) --launch aleator_bind<<<1,1>>>(own)
         --launch take<<<1,64>>>(p,100) --launch aleator_statistics<<<4,64>>>(figures)",
    );
    ran.ok();
    let figures = folder.read("figures", u64::from_le_bytes);
    assert_eq!(figures[..4], [64, 64 * 112, 0, 0]);
}

#[test]
fn the_demo_checks_its_lists_even_when_the_heap_runs_out() {
    let folder = Folder::with("");
    let ran = folder.aleator("demo --threads 2000").expect(0, "simulator");
    assert!(ran.out.contains("2,000 of 2,000 lists match"));
    let ran = folder.aleator("demo --threads 2000 --heap 1MiB --json");
    let lists = &ran.expect(0, "returned null").json()["lists"];
    assert!(lists["missing"].as_u64() > Some(0), "{lists}");
    assert_eq!(lists["wrong"], 0);
}

#[test]
fn the_selftest_runs_what_is_named_under_both_schedules() {
    let folder = Folder::with("");
    let json = folder.aleator("selftest two_heaps --json").report();
    assert_eq!(json["passed"], 2);
    folder
        .aleator("selftest two_heaps --step-limit 10")
        .expect(1, "");
    folder.aleator("selftest nope").expect(2, "two_heaps");
}

#[test]
fn a_soak_reports_its_seeds_and_a_failure_gives_the_command_that_repeats_it() {
    let folder = Folder::with("");
    let soak = |flags: &str, status| {
        let command = format!("selftest --soak 1.5h --device sim --json {flags}");
        folder.aleator(&command).expect(status, "").json()
    };
    let passed = soak("--seeds 1 --seed 2", 0);
    assert!(passed["soak"]["seeds"] == 1 && passed["failure"].is_null());
    assert!(passed["soak"]["operations"].as_u64() >= Some(100_000));

    let failed = soak("--seed 18446744073709551613 --step-limit 10", 1);
    assert_eq!(failed["failure"]["seed"], u64::MAX - 2);
    let replay = failed["failure"]["replay"].as_str().unwrap();
    let again = folder.aleator(&format!("{} --json", &replay["aleator ".len()..]));
    assert_eq!(again.expect(1, "").json()["failure"], failed["failure"]);

    folder.aleator("selftest --soak 90").expect(2, "its unit");
    folder.aleator("selftest --seeds 3").expect(2, "--soak");
}

#[cfg(unix)]
#[test]
fn a_soak_that_is_interrupted_reports_what_has_passed() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let mut soak = Command::new(env!("CARGO_BIN_EXE_aleator"))
        .args(["selftest", "--soak", "5m", "--json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It listens for the signal before it says which device it has chosen.
    let mut notes = BufReader::new(soak.stderr.take().unwrap());
    notes.read_line(&mut String::new()).unwrap();
    // SAFETY: it signals our own child, which has not been waited for.
    unsafe { libc::kill(soak.id() as i32, libc::SIGINT) };
    let output = soak.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["interrupted"] == true && report["soak"]["seeds"].as_u64() >= Some(1));
}

#[test]
fn races_names_both_accesses_with_a_remedy_and_passes_the_mended_kernel() {
    let folder = Folder::with(include_str!("cuda/races.ptx"));
    let launches = [
        "rotate<<<1,64>>>(",
        "post<<<2,1>>>(box,",
        "count<<<4,64>>>(",
    ];
    let places = [
        "of the shared variable",
        "of the heap\n",
        "offset 12 of the buffer `out`",
    ];
    let remedies = ["__syncthreads()", "__threadfence()", "atomicAdd_block"];
    for ((launch, place), remedy) in launches.into_iter().zip(places).zip(remedies) {
        for schedule in ["converged", "random"] {
            let run = |flags: &str, careful: bool| {
                folder.run(&format!(
                    "{flags} --schedule {schedule} --buffer out=256 --buffer box=8 --launch {launch}out,{careful})"
                ))
            };
            let ran = run("--races", false).expect(1, place).expect(1, remedy);
            assert!(ran.err.contains("at PTX line") && ran.err.contains("from "));
            let mended = run("--races --json", true).expect(0, "no data race");
            assert_eq!(mended.json()["races"], serde_json::json!([]));
            assert_eq!(run("--json", false).report()["races"], Value::Null);
        }
    }
}

#[test]
fn races_are_in_the_json_once_for_each_pair_of_lines_over_all_launches() {
    let module = include_str!("cuda/races.ptx");
    let launch = "--launch count<<<4,64>>>(out,false)";
    let folder = Folder::with(module);
    let ran = folder.run(&format!(
        "--races --json --buffer out=16 --save out=o {launch} {launch}"
    ));
    let json = ran.expect(1, "simulator, since --races").json();
    let [race] = &json["races"].as_array().unwrap()[..] else {
        panic!("{json}");
    };
    for side in [&race["earlier"], &race["later"]] {
        let line = side["ptx_line"].as_u64().unwrap() as usize;
        assert!(module.lines().nth(line - 1).unwrap().contains(".cta"));
        assert_eq!(side["writes"], true);
    }
    assert_ne!(race["earlier"]["block"], race["later"]["block"]);
    assert_eq!(folder.read("o", u32::from_le_bytes)[3], 512);
}

#[test]
fn races_passes_an_unchanged_program_that_allocates_and_is_refused_on_a_gpu() {
    let folder = Folder::with(LISTS);
    let launches = "--races --buffer heads=8000 --buffer sums=4000
        --launch build<<<2,256>>>(heads,500) --launch sum<<<4,128>>>(heads,sums,500)";
    folder.run(launches).expect(0, "no data race");
    let on_gpu = folder.run(&format!("--device gpu {launches}"));
    on_gpu.expect(2, "compute-sanitizer");
}

#[test]
fn the_argument_heap_is_the_handle_unless_a_buffer_has_that_name() {
    let folder = Folder::with(
        ".version 7.0\n.target sm_70\n.address_size 64
        .entry by_value(.param .align 8 .b8 heap[32], .param .u64 out) {
            .reg .b64 %word, %out;
            ld.param.u64 %word, [heap]; ld.u64 %word, [%word];
            ld.param.u64 %out, [out]; st.u64 [%out], %word;
        }
        .entry by_address(.param .u64 out) {}",
    );
    let by_value = "--buffer out=8 --save out=out --launch by_value<<<1,1>>>(heap,out)";
    folder.run(by_value).ok();
    assert!(folder.bytes("out").starts_with(b"ALEH"));
    folder
        .run(&format!("{by_value} --buffer heap=8"))
        .expect(2, "`heap` is a buffer");
    folder
        .run(&format!("{by_value} --check"))
        .expect(2, "would bypass its checks");
    folder
        .run("--launch by_address<<<1,1>>>(heap)")
        .expect(2, "is the heap's handle");
    folder
        .run("--buffer heap=8 --launch by_address<<<1,1>>>(heap)")
        .ok();
}
