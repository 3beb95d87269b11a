//! `aleator run --snapshot` and `--restore`, and `aleator inspect`.

use serde_json::json;

use super::{FEATURES, Folder, LISTS, divisor_sums};

const TAKE: &str = "--heap 8M --buffer p=4k --launch take<<<1,32>>>(p,100)";

impl Folder {
    /// Runs `TAKE`, and then what `more` says.
    fn take(&self, more: &str) -> super::Ran {
        self.run(&format!("{TAKE} {more}"))
    }
}

#[test]
fn inspect_gives_the_heap_object_of_the_run() {
    let folder = Folder::with(FEATURES);
    let launches =
        "--launch give<<<1,8>>>(p) --launch give<<<1,1>>>(p) --launch take<<<1,1>>>(p,1G)";
    let ran = folder.take(&format!("{launches} --snapshot s --json"));
    let heap = &ran.expect(1, "double free").json()["heap"];
    assert_eq!(folder.aleator("inspect s --json").report()["heap"], *heap);
    assert_eq!(heap["classes"][0]["size"], 112);
    assert_eq!(heap["classes"][0]["live_allocations"], 24);
    assert_eq!(heap["failure"]["cause"], "too_large");
    assert_eq!(heap["failure"]["thread"], json!([0, 0, 0]));
    assert_eq!(heap["refused_frees"][0]["kind"], "not_allocated");
    let text = folder.aleator("inspect s").ok().out;
    for words in [
        "without its data",
        "2.62 KiB in 24 allocations",
        "112 B",
        "double free",
        "the invariants hold",
    ] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_diff_shows_what_the_later_run_has_left() {
    let folder = Folder::with(FEATURES);
    folder.take("--snapshot a").ok();
    let later = "--launch give<<<1,2>>>(p) --launch take<<<1,12>>>(p,1000) --snapshot b";
    folder.take(later).ok();
    let diff = &folder.aleator("inspect a --diff b --json").report()["diff"];
    assert_eq!(diff["by_size"], json!([{"size": 1024, "allocations": 12}]));
    assert_eq!(diff["leaked_bytes"], 12288);
    assert_eq!(diff["freed_allocations"], 2);
    let text = folder.aleator("inspect a --diff b").out;
    let summary = "from a to b: leaked 12.00 KiB in 12 allocations; freed 224 B";
    assert!(text.starts_with(summary), "{text}");
    assert!(text.contains("and 2 more"), "{text}");
    folder.aleator("inspect a --diff b --html page").ok();
    let page = String::from_utf8(folder.bytes("page")).unwrap();
    let parts = [
        "<h1>b<",
        "leaked 12.00 KiB",
        "in 42 allocations",
        "Occupancy",
    ];
    assert!(parts.map(|part| page.find(part).expect(part)).is_sorted());
    folder.run("--heap 8M --snapshot empty").ok();
    folder
        .aleator("inspect a --diff empty")
        .expect(0, "swap the two");
}

#[test]
fn a_later_run_goes_on_from_a_snapshot() {
    let folder = Folder::with(LISTS);
    let build = "--buffer heads=800 --launch build<<<1,100>>>(heads,100) --save heads=heads";
    folder
        .run(&format!("{build} --snapshot s --snapshot-data"))
        .ok();
    let sum = "--buffer heads=@heads --buffer sums=400 --launch sum<<<1,100>>>(heads,sums,100) --save sums=sums";
    let ran = folder
        .run(&format!("{sum} --restore s --snapshot s --json"))
        .ok();
    assert!(!ran.err.contains("warning") && ran.json()["heap"]["live_allocations"] == 0);
    assert_eq!(folder.read("sums", u32::from_le_bytes), divisor_sums(100));
    assert_eq!(
        folder.aleator("inspect s --json").report()["has_data"],
        true
    );
    folder.run("--restore s --snapshot bare").ok();
    folder.run("--restore bare").expect(0, "has no data");
}

#[test]
fn data_is_restored_at_a_new_address_only_if_that_is_allowed() {
    use aleator_host::{Contents, Device, Heap};

    let folder = Folder::with(FEATURES);
    let device = Device::simulator(Default::default()).unwrap();
    let heap = Heap::new(&device, 1 << 20).unwrap();
    heap.allocate(8).unwrap();
    heap.save(folder.0.path().join("s"), Contents::Data)
        .unwrap();
    let mut file = folder.bytes("s");
    // The pages' address is the header's third number. This takes it far below any of the device's.
    let length = u32::from_le_bytes(file[16..20].try_into().unwrap()) as usize;
    let last = 22 + file[22..].iter().position(|byte| byte & 0x80 == 0).unwrap();
    file[last] = 1;
    let mut sum = crc32fast::Hasher::new();
    for (start, end) in [(0, 20 + length), (24 + length, 28 + length)] {
        sum.update(&file[start..end]);
        file[end..end + 4].copy_from_slice(&sum.clone().finalize().to_le_bytes());
    }
    folder.write("s", &file);
    folder
        .run("--restore s --snapshot s")
        .expect(2, "--allow-move");
    assert_eq!(folder.bytes("s"), file);
    folder.run("--restore s --allow-move").expect(0, "instead");
}

#[test]
fn the_page_stands_alone_and_a_files_name_stays_text() {
    let folder = Folder::with(FEATURES);
    let name = if cfg!(unix) { "<script>&\"" } else { "&" };
    let more = format!("--launch take<<<1,2>>>(p,1M) --snapshot {name}");
    folder.take(&more).ok();
    folder
        .aleator(&format!("inspect {name} --diff {name} --html page"))
        .ok();
    let page = String::from_utf8(folder.bytes("page")).unwrap();
    for sign in ["<script", "src=", "href=", "url("] {
        assert!(!page.contains(sign), "{sign}");
    }
    assert!(page.contains("&amp;"));
    // Pages are 32 KiB.
    let full = page.matches("class=pages style=\"--full:100\" title");
    assert_eq!(full.count(), 64);
    assert!(page.contains("<th>112 B<td>32<") && page.contains("<h2>Leaks"));
    folder
        .aleator(&format!("inspect {name} --html {name}"))
        .expect(2, "would replace");
}

#[test]
fn a_bad_file_is_status_2_with_its_cause() {
    let folder = Folder::with(FEATURES);
    folder.take("--snapshot s --snapshot-data").ok();
    let good = folder.bytes("s");
    let changed = |at: usize| [&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat();
    for (file, cause) in [
        (good[..good.len() - 1].to_vec(), "truncated"),
        (changed(500), "checksum"),
        (changed(12), "version 3"),
        (changed(19), "damaged"),
        (FEATURES.into(), "not a snapshot"),
        (Vec::new(), "empty"),
    ] {
        folder.write("bad", file);
        for command in [
            "inspect bad --json",
            "inspect s --diff bad --html page",
            "run k.ptx --restore bad",
        ] {
            assert_eq!(folder.aleator(command).expect(2, cause).out, "");
        }
    }
    assert!(!folder.0.path().join("page").exists());
    folder
        .aleator("inspect missing")
        .expect(2, "cannot read missing");
    for clash in [
        "--snapshot k.ptx",
        "--buffer b=8 --save b=x --snapshot x",
        "--buffer b=@s --snapshot s",
    ] {
        folder.run(clash).expect(2, "name another");
    }
    folder
        .run("--snapshot nowhere/s")
        .expect(2, "folder does not exist");
}

#[test]
fn broken_invariants_are_status_1() {
    use aleator_host::{Contents, Device, Heap};

    let folder = Folder::with("");
    let heap = Heap::new(&Device::simulator(Default::default()).unwrap(), 1 << 20).unwrap();
    heap.buffer().slice(1152..1160).unwrap().fill(0xFF).unwrap();
    heap.save(folder.0.path().join("s"), Contents::Metadata)
        .unwrap();
    let ran = folder.aleator("inspect s --json");
    assert!(ran.expect(1, "damaged at page 0").json()["damage"].is_string());
}

#[test]
#[cfg(target_os = "linux")]
fn a_kill_or_a_full_disk_leaves_the_earlier_snapshot_and_nothing_else() {
    let folder = Folder::with(FEATURES);
    folder.take("--snapshot s").ok();
    let earlier = folder.bytes("s");
    // Passing the limit on a file's size kills the process, or if that is ignored fails the write.
    for (setting, status) in [("trap '' XFSZ", Some(2)), ("ulimit -c 0", None)] {
        let run = "run k.ptx --device sim --buffer p=8 --launch 'take<<<1,1>>>(p,4M)' --snapshot s --snapshot-data";
        let mut shell = std::process::Command::new("sh");
        let script = format!("{setting}; ulimit -f 1000; exec \"$0\" {run}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_aleator")]);
        let output = shell.current_dir(folder.0.path()).output().unwrap();
        assert_eq!(output.status.code(), status);
        assert_eq!(folder.bytes("s"), earlier);
        assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
    }
}

#[test]
fn a_restored_run_answers_only_for_itself_and_keeps_its_snapshot() {
    let folder = Folder::with(FEATURES);
    let twice = "--launch give<<<1,1>>>(p) --launch give<<<1,1>>>(p)";
    folder
        .run(&format!("{TAKE} {twice} --snapshot s"))
        .expect(1, "double free");
    let heap = &folder.run("--restore s --json").report()["heap"];
    assert_eq!(heap["invalid_frees"], 0);
    assert_eq!(heap["live_allocations"], 31);
    folder
        .run("--restore s --buffer p=8 --save p=s")
        .expect(2, "the snapshot to restore");
    folder.run("--restore s --check").expect(2, "--check");
}

#[test]
#[cfg(target_os = "linux")]
fn a_snapshot_that_cannot_be_written_does_not_lose_the_report() {
    let ran = Folder::with(FEATURES).take("--json --snapshot /dev/full");
    let json = ran.expect(2, "No space").json();
    assert_eq!(json["heap"]["live_allocations"], 32);
}
