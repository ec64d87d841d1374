//! One build of a program: how it is run, and how a run that went wrong is worded.

use std::io::{self, Seek, Write};
use std::path::Path;
use std::time::Duration;

use super::crash::Crash;
use super::launcher::{Launcher, Role};
use super::limits::Limits;
use super::source::Prepared;
use super::toolchain::BrokenToolchain;
use super::{input_files, shims};
use crate::model::Judgement::{self, MemoryLimit, OutputLimit, RuntimeError, TimeLimit};
use crate::process::{
    self, Capture, CommandLine, Finished, Limit, ProcessError, ResourceLimits, Sandbox, TempFolder,
};
use crate::text::cause;

const MOST_OUTPUT_MIB: usize = 1;

pub(super) struct Executable {
    pub command: CommandLine,
    pub launcher: Launcher,
    pub limits: Limits,
    /// Whether its runtime is told the memory limit, and applies it to the heap.
    pub limits_own_heap: bool,
    /// The source, and the folder in which a copy of it was compiled. None for a user's binary.
    pub built: Option<(Prepared, TempFolder)>,
}

#[derive(Clone, Debug)]
pub(crate) struct RunError {
    pub kind: Judgement,
    /// What happened, as a sentence.
    pub message: String,
    /// The file that it read in place of standard input, if that is what went wrong.
    pub missing_file: Option<String>,
}

/// Why a program could not be tested at all, which is no fault of the program.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TestError {
    #[error("a temporary file can't be written: {}", cause(.0))]
    TempFile(#[from] io::Error),
    #[error(transparent)]
    Process(#[from] ProcessError),
    #[error("{0}")]
    NoAnswer(crate::model::Fault),
    #[error(transparent)]
    Toolchain(#[from] BrokenToolchain),
}

impl Executable {
    /// Runs in a fresh folder, which has the input in `file` too if that name lies inside. Also
    /// returns whether the program read from standard input.
    pub(super) fn run(
        &self,
        input: &str,
        file: Option<&str>,
        keep: fn(std::process::ChildStderr) -> Capture,
    ) -> Result<(Finished, bool), TestError> {
        let folder = TempFolder::new()?;
        if let Some(name) = file.filter(|name| input_files::can_be_supplied(name)) {
            shims::write(&folder.path().join(name), input)?;
        }
        if let Some((source, _)) = &self.built {
            shims::add_to_run(source, input, folder.path())?;
        }
        // A file, unlike a pipe, needs no writer that could block, and shows how far it was read.
        // It lies in the folder so that `/dev/stdin` can be opened in a sandbox. On Windows it would
        // keep that folder from being removed at Ctrl-C.
        let mut stdin = if cfg!(windows) {
            tempfile::tempfile()
        } else {
            tempfile::tempfile_in(folder.path())
        }?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = self.launcher.command(&self.command, folder.path(), Role::Program)?;
        command.stdin(stdin.try_clone()?);
        let finished = process::run(&mut command, self.resource_limits(), keep)?;
        Ok((finished, stdin.stream_position()? > 0))
    }

    fn resource_limits(&self) -> ResourceLimits {
        /// What the JVM or Node may need besides the heap.
        const RUNTIME_MIB: u64 = 192;
        let Limits { cpu, memory_mib, sandbox } = self.limits;
        ResourceLimits {
            cpu,
            wall: cpu.saturating_mul(2).saturating_add(Duration::from_secs(1)),
            memory: (memory_mib + if self.limits_own_heap { RUNTIME_MIB } else { 0 }) << 20,
            output: MOST_OUTPUT_MIB << 20,
            tasks: sandbox.then_some(Sandbox::MOST_TASKS),
        }
    }

    pub(super) fn run_error(&self, finished: &Finished) -> Option<RunError> {
        /// What Java and Python, Node, C++ and Rust print when they run out of memory.
        const OUT_OF_MEMORY: [&str; 4] =
            ["MemoryError", "heap out of memory", "std::bad_alloc", "memory allocation of"];
        let ResourceLimits { cpu, wall, .. } = self.resource_limits();
        let [cpu, wall] = [cpu, wall].map(|time| time.as_millis() as f64 / 1000.0);
        let mib = self.limits.memory_mib;
        let refused = || OUT_OF_MEMORY.iter().any(|words| finished.stderr.contains(words));
        let exceeded = match finished.exceeded {
            None if finished.status.success() => return None,
            None => refused().then_some(Limit::Memory),
            limit => limit,
        };
        let (tasks, ending) = (Sandbox::MOST_TASKS, process::describe(finished.status));
        let (kind, what) = match exceeded {
            Some(Limit::Cpu) => (TimeLimit, format!("used more than {cpu} s of CPU time")),
            Some(Limit::Wall) => (TimeLimit, format!("had not ended after {wall} s")),
            Some(Limit::Output) => {
                (OutputLimit, format!("printed more than {MOST_OUTPUT_MIB} MiB"))
            }
            Some(Limit::Memory) => (MemoryLimit, format!("needed more than {mib} MiB")),
            Some(Limit::Tasks) => {
                (RuntimeError, format!("had more than {tasks} processes and threads"))
            }
            None => (RuntimeError, format!("{ending}{}", self.crash_in(&finished.stderr))),
        };
        Some(RunError { kind, message: format!("{kind}: the program {what}"), missing_file: None })
    }

    /// Reads the cause and the line of a crash from a run's standard error.
    pub(super) fn crash_in(&self, stderr: &str) -> Crash {
        Crash::in_stderr(stderr, self.built.as_ref().map(|(source, _)| source.file_name.as_str()))
    }

    /// Replaces the path of the compiled copy with `path`, which is that of the user's file.
    pub(super) fn with_path(&self, path: &Path, text: &str) -> String {
        let Some((source, folder)) = &self.built else { return text.to_owned() };
        let copy = folder.path().join(&source.file_name);
        let [build, beside] = [folder.path(), path.parent().unwrap_or(path)].map(|it| it.join(""));
        text.replace(&*copy.to_string_lossy(), &path.to_string_lossy())
            .replace(&*build.to_string_lossy(), &beside.to_string_lossy())
    }
}
