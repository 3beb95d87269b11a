//! `compile` in a real build script, under a real outer cargo.

use std::fs;
use std::process::Command;

use aleator_build::KernelCrate;

use crate::project::{HERE, Project, manifest, shared, writing};

/// A program that prints the PTX in `outputs`, and whose build script is `calls`.
fn host(name: &str, workspace: &str, calls: &str, outputs: &[&str]) -> Project {
    let project = Project::new(name);
    let rest = format!(
        "[build-dependencies]\naleator-build = {{ path = '{HERE}' }}\n[features]\nhost = []\n[workspace]\n{workspace}"
    );
    let prints: String = (outputs.iter())
        .map(|file| {
            format!("print!(\"{{}}\", include_str!(concat!(env!(\"OUT_DIR\"), \"/{file}\")));")
        })
        .collect();
    project.write("Cargo.toml", &manifest(name, &rest));
    project.write("src/main.rs", &format!("fn main() {{ {prints} }}"));
    project.write(
        "build.rs",
        &format!("fn main() -> Result<(), aleator_build::Error> {{ {calls} }}"),
    );
    // The versions that the examples have built already.
    fs::copy(
        format!("{HERE}/../../examples/graph/Cargo.lock"),
        project.0.join("Cargo.lock"),
    )
    .unwrap();
    project
}

fn cargo(project: &Project, subcommand: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args([subcommand, "--verbose"])
        .current_dir(&project.0);
    // As `.ci/rust-projects` builds the examples, whose dependencies these are.
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false");
    cargo.env("CARGO_TARGET_DIR", shared("examples"));
    cargo.env("ALEATOR_KERNEL_TARGET_DIR", shared("kernels"));
    cargo
}

/// Standard output and standard error.
fn finish(command: &mut Command, success: bool) -> (String, String) {
    let output = command.output().unwrap();
    let [out, log] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.success(), success, "{log}");
    (out, log)
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn the_ptx_follows_each_input_and_nothing_else() {
    let project = host(
        "follows",
        "",
        "aleator_build::compile(\"gpu code\")",
        &["gpu code.ptx"],
    );
    let kernels = |features: &str| {
        let rest = format!(
            "[dependencies]\nnumbers = {{ path = '../numbers', features = [{features}] }}\n[workspace]"
        );
        project.write("gpu code/Cargo.toml", &manifest("kernels", &rest));
    };
    let numbers = |default: &str| {
        let rest = format!("[features]\ndefault = [{default}]\nmore = []\n[workspace]");
        project.write("numbers/Cargo.toml", &manifest("numbers", &rest));
    };
    let base = |number: u32| {
        let text = format!(
            "#![no_std]\npub const BASE: u64 = {number} + cfg!(feature = \"more\") as u64 * 100;"
        );
        project.write("numbers/src/lib.rs", &text);
    };
    let value = "numbers::BASE + include!(\"a part.in\") + option_env!(\"EXTRA\").map_or(0, str::len) as u64";
    project
        .write("gpu code/src/lib.rs", &writing(value))
        .write("gpu code/src/a part.in", "10");
    kernels("");
    numbers("");
    base(7000);
    let expect = |extra: &str, value: u32| {
        let (ptx, log) = finish(cargo(&project, "run").env("EXTRA", extra), true);
        assert!(ptx.contains(&format!(" {value};")), "{value}\n{ptx}\n{log}");
        assert!(!log.contains("warning"), "{log}");
        log
    };

    expect("", 7010);
    project.write("gpu code/notes.txt", "not an input");
    let log = expect("", 7010);
    assert!(log.contains("Fresh follows"), "{log}");
    project.write("gpu code/src/a part.in", "20");
    expect("", 7020);
    base(8000);
    expect("", 8020);
    numbers("'more'");
    expect("", 8120);
    // Cargo still has this build, but its PTX has been written over.
    numbers("");
    expect("", 8020);
    kernels("'more'");
    expect("", 8120);
    expect("abc", 8123);
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn two_crates_build_from_inside_and_outside_the_workspace_whatever_the_host_is_built_with() {
    let calls = "aleator_build::compile(\"inside\")?;
        // As if the host had been given these. Giving them to it would rebuild its dependencies.
        unsafe {
            for name in [\"RUSTFLAGS\", \"CARGO_ENCODED_RUSTFLAGS\"] { std::env::set_var(name, \"--wrong\") }
            for name in [\"RUSTC_WRAPPER\", \"RUSTC_WORKSPACE_WRAPPER\"] { std::env::set_var(name, \"false\") }
            std::env::set_var(\"CARGO_PROFILE_RELEASE_OPT_LEVEL\", \"wrong\");
            std::env::set_var(\"CARGO_BUILD_TARGET\", \"wrong\");
            std::env::set_var(\"CARGO_BUILD_BUILD_DIR\", \"/dev/null/wrong\");
        }
        aleator_build::KernelCrate::new(\"outside\").features([\"big\"]).output(\"sub/big.ptx\").compile()?;
        aleator_build::compile(\"outside\")";
    let workspace =
        "members = ['inside']\n[profile.release]\ndebug = true\nlto = false\npanic = 'unwind'";
    let project = host(
        "two",
        workspace,
        calls,
        &["inside.ptx", "sub/big.ptx", "outside.ptx"],
    );
    project.write("inside/Cargo.toml", &manifest("inside", ""));
    let only_for_the_device = "#![cfg(target_arch = \"nvptx64\")]\n";
    project.write(
        "inside/src/lib.rs",
        &(only_for_the_device.to_owned() + &writing("1111") + "fn idle() {}"),
    );
    project.write(
        "outside/Cargo.toml",
        &manifest("outside", "[features]\nbig = []\n[workspace]"),
    );
    project.write(
        "outside/src/lib.rs",
        &writing("if cfg!(feature = \"big\") { 9999 } else { 2222 }"),
    );
    project.write(
        "outside/build.rs",
        "fn main() { assert!(std::env::var_os(\"CARGO_FEATURE_HOST\").is_none()) }",
    );

    let (ptx, log) = finish(
        cargo(&project, "run").args(["--features=host", "--jobs=1"]),
        true,
    );
    let places = [" 1111;", " 9999;", " 2222;"].map(|value| ptx.find(value).expect(&ptx));
    assert!(places.is_sorted() && !ptx.contains("debug"), "{ptx}");
    assert!(log.contains("function `idle` is never used"), "{log}");
    // The handler's empty loop would fail this if clippy reached the device's code.
    finish(
        cargo(&project, "clippy").args(["--workspace", "--", "-Dclippy::empty_loop"]),
        true,
    );
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn a_build_script_that_fails_says_why_in_plain_lines() {
    let calls = "aleator_build::compile(\"a/kernels\")?; aleator_build::compile(\"b/kernels\")";
    let project = host("fails", "", calls, &[]);
    for (folder, value) in [("a", "1"), ("b", "tow")] {
        project.write(
            &format!("{folder}/kernels/Cargo.toml"),
            &manifest("kernels", "[workspace]"),
        );
        project.write(&format!("{folder}/kernels/src/lib.rs"), &writing(value));
    }
    let (_, log) = finish(&mut cargo(&project, "build"), false);
    assert!(
        log.contains("\n  error[E0425]: cannot find value `tow`"),
        "{log}"
    );
    project.write("b/kernels/src/lib.rs", &writing("2"));
    let (_, log) = finish(&mut cargo(&project, "build"), false);
    assert!(log.contains("two calls would both write"), "{log}");
    let (_, log) = finish(
        cargo(&project, "build").env("ALEATOR_KERNEL_TARGET_DIR", "here"),
        false,
    );
    assert!(log.contains("give an absolute path"), "{log}");
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn projects_whose_crates_have_the_same_names_can_share_a_target_folder() {
    let projects = [3333, 4444].map(|value| {
        let project = Project::new(&format!("twin {value}"));
        let rest = "[dependencies]\npart = { path = 'part' }\n[workspace]";
        project
            .write("Cargo.toml", &manifest("twin", rest))
            .write("src/lib.rs", &writing("part::VALUE"));
        project.write("part/Cargo.toml", &manifest("part", ""));
        project.write(
            "part/src/lib.rs",
            &format!("#![no_std]\npub const VALUE: u64 = {value};"),
        );
        (project, value)
    });
    for (project, value) in projects.iter().chain(&projects) {
        let ptx = KernelCrate::new(&project.0)
            .build(&shared("kernels"))
            .unwrap();
        assert!(ptx.contains(&format!(" {value};")), "{ptx}");
    }
}

#[test]
#[ignore = "needs rust-src; .ci/rust-projects runs it"]
fn deleted_output_is_made_again() {
    let kernels = KernelCrate::new(Project::kernels("deleted", &writing("5566778899")).0);
    let ptx = kernels.build(&shared("kernels")).unwrap();
    let files = fs::read_dir(shared("kernels/ptx"))
        .unwrap()
        .map(|file| file.unwrap().path());
    let ours = |file: &_| fs::read_to_string(file).is_ok_and(|text| text.contains("5566778899"));
    let removed = files
        .filter(ours)
        .map(|file| fs::remove_file(file).unwrap());
    assert!(removed.count() > 0);
    assert_eq!(kernels.build(&shared("kernels")).unwrap(), ptx);
}
