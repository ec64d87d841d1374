//! Runs a compiler or another tool, and reads what it says.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use super::environment::{Environment, Role};
use super::toolchain::{Resolved, Toolchain};
use crate::excerpt;
use crate::process::{self, CommandLine, Finished, Keep, Limit, ProcessError, ResourceLimits};

const LIMITS: ResourceLimits = ResourceLimits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(120),
    memory_mib: 2 << 10,
    limits_tasks: false,
};

pub(super) fn run(
    environment: &Environment,
    line: &CommandLine,
    folder: &Path,
) -> Result<Finished, ProcessError> {
    let mut command = environment.command(line, folder, Role::Compiler)?;
    let limits = ResourceLimits { limits_tasks: environment.readable.is_some(), ..LIMITS };
    process::run(command.stdin(Stdio::null()), limits, Keep::Start)
}

/// Why the compiler failed, if it did. `rename` is applied to the compiler's output.
pub(super) fn complaint(compiler: Finished, rename: impl Fn(&str) -> String) -> Option<String> {
    let said = rename(&(compiler.stderr + &compiler.stdout));
    Some(match compiler.exceeded {
        None if compiler.status.success() => return None,
        Some(limit) if limit != Limit::Output => format!("the compiler {}", LIMITS.describe(limit)),
        _ if said.trim().is_empty() => {
            format!("the compiler {}", process::describe(compiler.status))
        }
        _ => excerpt::start(&without_warnings(&said)),
    })
}

/// Warnings, with their notes and quoted lines, could push the first error out of the excerpt.
fn without_warnings(said: &str) -> String {
    let (mut kept, mut in_warning) = (Vec::new(), false);
    for line in said.lines() {
        if !line.starts_with(' ') && !line.contains(": note: ") {
            in_warning = line.contains(": warning: ");
        }
        match in_warning {
            // A heading such as "In function …:" goes with the warning below it.
            true => _ = kept.pop_if(|last: &mut &str| last.ends_with(':')),
            false => kept.push(line),
        }
    }
    if kept.iter().any(|line| line.contains("error")) { kept.join("\n") } else { said.to_owned() }
}

/// Asks the programs of `toolchain` where they and their packages are installed.
///
/// A version manager's shim is replaced with the program that it would start. Python's shim takes
/// longer to start than Python does, and in a sandbox no shim can read its settings.
pub(super) fn resolve(
    toolchain: &Toolchain,
    environment: &Environment,
    folder: &Path,
    sandbox: bool,
) -> Resolved {
    const PACKAGES: &str =
        "import site; print(site.getusersitepackages(), *site.getsitepackages(), sep='\\n')";
    let ask = |line: &CommandLine, question: [&str; 2]| {
        let line = CommandLine::of(line.program().as_ref()).with_arguments(&question);
        run(environment, &line, folder).map(|it| it.stdout).unwrap_or_default()
    };
    let without_shim = |line: &CommandLine| {
        let (question, rest) = match line.program() {
            "python3" | "pypy3" => (["-c", "import sys; print(sys.executable)"], ""),
            "node" if sandbox => (["-p", "process.execPath"], ""),
            "rustc" if sandbox => (["--print", "sysroot"], "/bin/rustc"),
            _ => return line.clone(),
        };
        match PathBuf::from(format!("{}{rest}", ask(line, question).trim())) {
            path if path.is_file() => CommandLine::of(&path).with_arguments(&line.words()[1..]),
            _ => line.clone(),
        }
    };
    let (compile, run) =
        (toolchain.compile.as_ref().map(without_shim), without_shim(&toolchain.run));
    let name = Path::new(run.program()).file_name().unwrap_or_default().to_string_lossy();
    let is_python = name.starts_with("python") || name.starts_with("pypy");
    let packages = if sandbox && is_python { ask(&run, ["-c", PACKAGES]) } else { String::new() };
    Resolved { compile, run, packages: packages.lines().map(PathBuf::from).collect() }
}
