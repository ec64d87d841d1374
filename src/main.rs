//! The `scn` command.

fn main() -> std::process::ExitCode {
    scn_runner::cli::main()
}
