//! What `aleator run` says of the kernels in `cuda/diagnosis.cu`.

use serde_json::json;

use super::Folder;

const DIAGNOSIS: &str = include_str!("../cuda/diagnosis.ptx");

#[test]
fn a_leak_has_its_size_its_thread_and_the_users_line() {
    let folder = Folder::with(DIAGNOSIS);
    let run = |who: u32| {
        folder.run(&format!(
            "--check --leaks --json --launch leak<<<1,32>>>({who})"
        ))
    };
    let leaks = &run(5).expect(1, "leak: 6 bytes in 1 allocation").json()["leaks"];
    assert_eq!(leaks[0]["by_size"], json!([{"size": 6, "allocations": 1}]));
    assert_eq!(leaks[0]["allocated"]["thread"], json!([5, 0, 0]));
    assert_eq!(leaks[0]["allocated"]["source"], "diagnosis.cu:9");
    assert_eq!(run(32).expect(0, "or leak").json()["leaks"], json!([]));
    folder.run("--leaks").expect(2, "--check");
}

#[test]
fn cuda_malloc_and_cuda_free_use_the_heap() {
    let folder = Folder::with(DIAGNOSIS);
    folder.aleator("link k.ptx -o linked.ptx").ok();
    assert_eq!(
        folder.aleator("doctor linked.ptx --json").report()["verdict"],
        "aleator"
    );
    for module in ["k.ptx", "linked.ptx", "k.ptx --check"] {
        for (arguments, status, live) in [
            ("64,0", [0, 1, 0], 1),
            ("64,1", [0, 1, 0], 0),
            ("1G,1", [2, 0, 0], 0),
        ] {
            let launch = format!("--launch through_the_runtime<<<1,1>>>({arguments},s)");
            let ran = folder.aleator(&format!(
                "run {module} --json --buffer s=12 --save s=s {launch}"
            ));
            assert_eq!(ran.report()["heap"]["live_allocations"], live);
            assert_eq!(folder.read("s", u32::from_le_bytes), status);
        }
    }
    let leaky =
        "--check --leaks --json --buffer s=12 --launch through_the_runtime<<<1,1>>>(64,0,s)";
    let site = &folder.run(leaky).json()["leaks"][0]["allocated"];
    assert!(site["ptx_line"].as_u64().unwrap() < DIAGNOSIS.lines().count() as u64);
}

#[test]
fn a_bad_alignment_is_named_and_no_larger_heap_is_advised() {
    let folder = Folder::with(DIAGNOSIS);
    for (alignment, words) in [
        ("768", "not a power of two"),
        ("0", "not a power of two"),
        ("0x10000000000", "smaller alignment"),
        ("-16", "2^48"),
    ] {
        let ran = folder
            .run(&format!(
                "--json --snapshot s --launch align<<<1,1>>>({alignment})"
            ))
            .expect(0, words);
        assert!(!ran.err.contains("--heap"), "{}", ran.err);
        let failure = &ran.json()["heap"]["failure"];
        assert_eq!(failure["cause"], "bad_alignment");
        assert_eq!(
            folder.aleator("inspect s --json").report()["heap"]["failure"],
            *failure
        );
    }
}

#[test]
fn recursion_overflows_a_gpus_stack_and_a_bounded_frame_never_does() {
    let folder = Folder::with(DIAGNOSIS);
    let run = |more: &str| folder.run(&format!("--buffer out=4 {more}"));
    // ptxas gives each level 16 to 24 bytes.
    run("--launch recurse<<<1,32>>>(40,out)").ok();
    run("--launch recurse<<<1,32>>>(70,out)").expect(1, "`--stack`");
    run("--launch recurse<<<1,32>>>(70,out) --stack 2k").ok();
    run("--launch large_frame<<<1,1>>>(out)").ok();
}

#[test]
fn a_barrier_of_the_grid_is_said_to_need_a_cooperative_launch() {
    let folder = Folder::with(DIAGNOSIS);
    let run = |waits| {
        folder.run(&format!(
            "--buffer out=256 --launch whole_grid<<<2,32>>>({waits},out)"
        ))
    };
    run(true).expect(1, "cooperative launch");
    run(false).ok();
}

#[test]
fn a_module_linked_for_a_block_size_launches_with_it_and_no_larger() {
    let folder = Folder::with(super::LISTS);
    folder
        .aleator("link k.ptx -o linked.ptx --max-block 512")
        .ok();
    let run = |threads: u32| {
        let launch = format!("--launch build<<<1,{threads}>>>(heads,1000)");
        folder.aleator(&format!("run linked.ptx --buffer heads=8000 {launch}"))
    };
    run(512).ok();
    assert!(run(1024).err.contains("512"));
}
