//! The `scn` command.

/// A run is mostly small allocations on several threads, and takes a quarter less time with this.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    if cfg!(windows) {
        // There the first thread has 1 MiB of stack. This is what it has on other systems.
        let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(scn_runner::cli::main);
        return thread.ok().and_then(|thread| thread.join().ok()).unwrap_or(2.into());
    }
    scn_runner::cli::main()
}
