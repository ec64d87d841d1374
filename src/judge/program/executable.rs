//! One build of a program: how to run it, and what to say of a run that went wrong.

use std::io::{self, Seek, Write};
use std::path::Path;
use std::time::Duration;

use super::crash::Crash;
use super::environment::{Environment, Role};
use super::limits::Limits;
use super::source::Prepared;
use super::{input_files, shims};
use crate::model::Judgement;
use crate::process::{
    self, CommandLine, Finished, Keep, Limit, ProcessError, ResourceLimits, TempFolder,
};
use crate::text::cause;

pub(super) struct Executable {
    pub command: CommandLine,
    pub environment: Environment,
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
    /// The file that the program tried to read in place of standard input, if any.
    pub missing_file: Option<String>,
}

/// Why a program could not be tested at all, which is no fault of the program.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TestError {
    #[error("a temporary file can't be written: {}", cause(.0))]
    TempFile(#[from] io::Error),
    #[error(transparent)]
    Process(#[from] ProcessError),
    /// The toolchain is broken, or the right answer can't be worked out.
    #[error("{0}")]
    Other(String),
}

impl Executable {
    /// Runs in a new folder. The input is also written to `file`, if that lies inside the folder.
    /// The second result says whether the program read from standard input.
    pub(super) fn run(
        &self,
        input: &str,
        file: Option<&str>,
        keep: Keep,
    ) -> Result<(Finished, bool), TestError> {
        /// What the JVM or Node may need besides the heap.
        const RUNTIME_MIB: u64 = 192;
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
        let place = if cfg!(windows) { &std::env::temp_dir() } else { folder.path() };
        let mut stdin = tempfile::tempfile_in(place)?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = self.environment.command(&self.command, folder.path(), Role::Program)?;
        command.stdin(stdin.try_clone()?);
        let mut limits = self.resource_limits();
        if self.limits_own_heap {
            limits.memory_mib += RUNTIME_MIB;
        }
        let finished = process::run(&mut command, limits, keep)?;
        Ok((finished, stdin.stream_position()? > 0))
    }

    fn resource_limits(&self) -> ResourceLimits {
        let Limits { cpu, memory_mib, sandbox } = self.limits;
        let wall = cpu.saturating_mul(2).saturating_add(Duration::from_secs(1));
        ResourceLimits { cpu, wall, memory_mib, limits_tasks: sandbox }
    }

    pub(super) fn run_error(&self, finished: &Finished) -> Option<RunError> {
        /// What Java and Python, Node, C++ and Rust print when they run out of memory.
        const OUT_OF_MEMORY: [&str; 4] =
            ["MemoryError", "heap out of memory", "std::bad_alloc", "memory allocation of"];
        let refused = || OUT_OF_MEMORY.iter().any(|words| finished.stderr.contains(words));
        let exceeded = match finished.exceeded {
            None if finished.status.success() => return None,
            None => refused().then_some(Limit::Memory),
            limit => limit,
        };
        let kind = match exceeded {
            Some(Limit::Cpu | Limit::Wall) => Judgement::TimeLimit,
            Some(Limit::Output) => Judgement::OutputLimit,
            Some(Limit::Memory) => Judgement::MemoryLimit,
            Some(Limit::Tasks) | None => Judgement::RuntimeError,
        };
        let what = match exceeded {
            Some(limit) => self.resource_limits().describe(limit),
            None => {
                format!("{}{}", process::describe(finished.status), self.crash_in(&finished.stderr))
            }
        };
        Some(RunError { kind, message: format!("{kind}: the program {what}"), missing_file: None })
    }

    /// Reads the cause and the line of a crash from a run's standard error.
    pub(super) fn crash_in(&self, stderr: &str) -> Crash {
        Crash::in_stderr(stderr, self.built.as_ref().map(|(source, _)| source.file_name.as_str()))
    }

    /// Replaces the path of the compiled copy with the `path` of the user's file.
    pub(super) fn with_path(&self, path: &Path, text: &str) -> String {
        let Some((source, folder)) = &self.built else { return text.to_owned() };
        let copy = folder.path().join(&source.file_name);
        let [build, beside] = [folder.path(), path.parent().unwrap_or(path)].map(|it| it.join(""));
        text.replace(&*copy.to_string_lossy(), &path.to_string_lossy())
            .replace(&*build.to_string_lossy(), &beside.to_string_lossy())
    }
}
