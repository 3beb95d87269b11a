//! The `aleator` command: runs and links GPU kernels that allocate.

fn main() -> std::process::ExitCode {
    aleator_cli::main(std::env::args_os()).into()
}
