//! The `scn` command.

/// A run is mostly small allocations on several threads, and takes a quarter less time with this.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    scn_runner::cli::main()
}
