//! `aleator doctor`'s report on a machine, whose programs here are scripts.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;

/// The report when `PATH` holds only these programs, each of which prints its text.
fn report(programs: &[(&str, &str)]) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in programs {
        let path = folder.path().join(name);
        fs::write(&path, format!("#!/bin/sh\necho '{text}'\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
    command.args(["doctor", "--json"]).env_clear();
    let output = command.env("PATH", folder.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    report["parts"].as_array().unwrap().clone()
}

#[track_caller]
fn expect(parts: &[Value], name: &str, key: &str, words: &str) {
    let part = parts.iter().find(|part| part["name"] == name).unwrap();
    assert!(
        part["found"].is_null() != part["problem"].is_null(),
        "{part}"
    );
    assert!(
        part[key].as_str().is_some_and(|text| text.contains(words)),
        "{part}"
    );
}

/// One test, since a script that another thread has open for writing cannot be run.
#[test]
fn each_part_is_found_or_has_its_remedy() {
    let bare = report(&[]);
    expect(&bare, "cargo", "problem", "rustup");
    expect(&bare, "cmake", "problem", "pip install");
    expect(&bare, "nvidia-cuda-nvrtc", "problem", "cuda-toolkit[nvrtc");
    expect(&bare, "cupy", "problem", "install Python 3");

    let old = report(&[
        ("nvcc", "Cuda compilation tools, release 10.1, V10.1.243"),
        ("cmake", "cmake version 3.10.2"),
        ("python3", "numba 0.60.0"),
    ]);
    expect(&old, "nvcc", "problem", "install CUDA 11 or later");
    expect(&old, "cmake", "problem", "is older than");
    expect(&old, "numba-cuda", "problem", "pip install 'numba-cuda[cu1");

    let odd = report(&[("cmake", "something else")]);
    expect(&odd, "cmake", "problem", "does not tell its version");

    let ready = report(&[
        ("nvcc", "Cuda compilation tools, release 11.0, V11.0.194"),
        ("cmake", "cmake version 4.1.0"),
        ("python3", "numba_cuda 0.20.0\ncupy-cuda12x 13.6.0"),
    ]);
    expect(&ready, "nvcc", "found", "11.0, at /");
    expect(&ready, "cmake", "found", "4.1");
    expect(&ready, "numba-cuda", "found", "0.20.0");
    expect(&ready, "cupy", "found", "13.6.0");
}
