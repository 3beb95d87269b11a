//! Outputs, as a shell sets them up.

use std::process::Command;

use super::{Folder, LISTS};

/// Runs a script in which `$0` is the command, and gives its status.
fn shell(folder: &Folder, script: &str) -> i32 {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_aleator")]);
    let output = shell.current_dir(folder.0.path()).output().unwrap();
    output.status.code().unwrap()
}

#[test]
fn an_open_descriptor_is_written_through() {
    let folder = Folder::with(LISTS);
    folder.aleator("link k.ptx -o plain").ok();
    let expected = [b"before\n", &folder.bytes("plain")[..], b"after\n"].concat();
    assert_eq!(shell(&folder, "ln -s /dev/stdout alias"), 0);
    for name in [
        "/dev/stdout",
        "/dev/stderr 2>&1",
        "/dev/fd/7 7>&1",
        "/proc/self/fd/1",
        "/proc/thread-self/fd/1",
        "alias",
    ] {
        let link = format!("\"$0\" link k.ptx -o {name}");
        for script in [
            format!("echo before >log; ({link}; echo after) >>log"),
            format!("(echo before; {link}; echo after) >log"),
        ] {
            assert_eq!(shell(&folder, &script), 0);
            assert!(folder.bytes("log") == expected, "{script}");
        }
    }
    for name in ["/dev/stdin <log", "/dev/fd/9"] {
        assert_eq!(shell(&folder, &format!("\"$0\" link k.ptx -o {name}")), 2);
        assert!(folder.bytes("log") == expected);
    }
}

#[test]
fn a_link_to_a_file_that_is_still_to_come_stays_a_link() {
    let script = "ln -s later out && \"$0\" link k.ptx -o out && test -L out -a -s later";
    assert_eq!(shell(&Folder::with(LISTS), script), 0);
}

#[test]
fn nothing_else_goes_into_a_file_that_is_written_through_a_descriptor() {
    let folder = Folder::with(LISTS);
    let run = "\"$0\" run k.ptx --device sim --buffer b=4 --save b";
    assert_eq!(shell(&folder, &format!("{run}=/dev/stdout --json >b")), 0);
    assert_eq!(folder.bytes("b"), [0; 4]);
    // The command itself opens these.
    for number in 3..6 {
        let script = format!("{run}=b --snapshot /dev/fd/{number} 3>&- 4>&- 5>&-");
        assert_eq!(shell(&folder, &script), 2);
    }
}
