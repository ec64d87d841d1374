//! Runs a compiler or another tool, and reads what it says.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use super::launcher::{Launcher, Role};
use crate::excerpt;
use crate::process::{
    self, Capture, CommandLine, Finished, Limit, ProcessError, ResourceLimits, Sandbox,
};

const LIMITS: ResourceLimits = ResourceLimits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(120),
    memory: 2 << 30,
    output: 1 << 20,
    tasks: None,
};

pub(super) fn run(
    launcher: &Launcher,
    line: &CommandLine,
    folder: &Path,
) -> Result<Finished, ProcessError> {
    let mut command = launcher.command(line, folder, Role::Compiler)?;
    let tasks = launcher.readable.as_ref().map(|_| Sandbox::MOST_TASKS);
    let keep = |stderr| Capture::start_of(stderr, LIMITS.output);
    process::run(command.stdin(Stdio::null()), ResourceLimits { tasks, ..LIMITS }, keep)
}

/// Why the compiler made no program, if it did not. `rename` is applied to what it said.
pub(super) fn complaint(compiler: Finished, rename: impl Fn(&str) -> String) -> Option<String> {
    let said = rename(&(compiler.stderr + &compiler.stdout));
    Some(match compiler.exceeded {
        None if compiler.status.success() => return None,
        Some(Limit::Cpu) => {
            format!("the compiler did not finish within {} s", LIMITS.cpu.as_secs())
        }
        Some(Limit::Memory) => format!("the compiler needed more than {} MiB", LIMITS.memory >> 20),
        Some(Limit::Tasks) => {
            format!("the compiler had more than {} processes and threads", Sandbox::MOST_TASKS)
        }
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

/// Replaces a version manager's stand-in with the program that it would start. Python's takes longer
/// to start than Python does, and in a sandbox none can read its settings.
pub(super) fn resolve(
    line: &CommandLine,
    sandbox: bool,
    ask: impl Fn(&CommandLine) -> Option<String>,
) -> CommandLine {
    let (question, rest) = match line.program() {
        "python3" | "pypy3" => (["-c", "import sys; print(sys.executable)"], ""),
        "node" if sandbox => (["-p", "process.execPath"], ""),
        "rustc" if sandbox => (["--print", "sysroot"], "/bin/rustc"),
        _ => return line.clone(),
    };
    let answer = ask(&CommandLine::of(line.program().as_ref()).with_arguments(&question));
    match answer.map(|answer| format!("{}{rest}", answer.trim())) {
        Some(path) if Path::new(&path).is_file() => line.clone().with_program(path),
        _ => line.clone(),
    }
}

/// The folders into which `pip` installs for this command, if it starts Python.
pub(super) fn packages(
    line: &CommandLine,
    ask: impl Fn(&CommandLine) -> Option<String>,
) -> Vec<PathBuf> {
    const QUESTION: &str =
        "import site; print(site.getusersitepackages(), *site.getsitepackages(), sep='\\n')";
    let name = Path::new(line.program()).file_name().unwrap_or_default().to_string_lossy();
    let is_python = name.starts_with("python") || name.starts_with("pypy");
    let question = CommandLine::of(line.program().as_ref()).with_arguments(&["-c", QUESTION]);
    is_python
        .then(|| ask(&question))
        .flatten()
        .unwrap_or_default()
        .lines()
        .map(PathBuf::from)
        .collect()
}
