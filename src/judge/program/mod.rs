//! A solution to a judge's problem: compiled once, then run on any number of inputs.

mod build;
mod java;
mod language;
pub(crate) mod output;
mod scenario;
mod source;

use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub(crate) use build::BuildError;
pub(crate) use language::{Commands, LANGUAGES, Language, PLACEHOLDERS, Toolchains};

use crate::excerpt;
use crate::model::judge::Judge;
use crate::process::RunErrorKind::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit};
use crate::process::{
    self, Capture, CommandLine, Finished, Limit, ProcessError, ResourceLimits, RunErrorKind,
    TempFolder,
};
use crate::text::cause;
use language::Bonus;
use source::InputFiles;

const MOST_OUTPUT_MIB: usize = 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub cpu: Duration,
    pub memory_mib: u64,
}

impl Limits {
    /// The limits that the judge sets for the game's problem.
    pub(crate) fn of(judge: &dyn Judge) -> Self {
        Self { cpu: Duration::from_secs(1), memory_mib: judge.memory_mib() }
    }

    fn with(self, Bonus { seconds, mib }: Bonus) -> Self {
        Self {
            cpu: self.cpu.saturating_mul(seconds.0).saturating_add(Duration::from_secs(seconds.1)),
            memory_mib: self.memory_mib * mib.0 + mib.1,
        }
    }
}

/// Dropping it removes what was compiled.
pub(crate) struct Program {
    /// The path as the user gave it.
    name: String,
    /// The path of the copy that was compiled.
    copy: Option<String>,
    run: CommandLine,
    home: PathBuf,
    limits: Limits,
    /// Whether its runtime is told the memory limit, and applies it to the heap.
    limits_own_heap: bool,
    input_files: InputFiles,
    _folder: Option<TempFolder>,
}

/// One run of a program.
#[derive(Clone, Debug)]
pub(crate) struct ProgramRun {
    /// What it printed, made [tidy](output::tidy).
    pub output: String,
    /// The last lines of its standard error.
    pub stderr: String,
    /// If there is one, the output does not count.
    pub run_error: Option<RunError>,
}

#[derive(Clone, Debug)]
pub(crate) struct RunError {
    pub kind: RunErrorKind,
    /// What happened, as a sentence.
    pub message: String,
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
}

impl Program {
    /// Runs it in a fresh folder.
    pub(crate) fn run(&self, input: &str) -> Result<ProgramRun, TestError> {
        let folder = TempFolder::new()?;
        // A file, unlike a pipe, needs no writer that could block, and shows how far it was read.
        let mut stdin = file_with(input)?;
        let mut command = self.run.command(&self.home);
        confine(&mut command, &folder).stdin(stdin.try_clone()?);
        let finished = process::run(&mut command, self.resource_limits(), Capture::end_of)?;

        let untouched = stdin.stream_position().is_ok_and(|position| position == 0);
        let run_error = match self.input_files.culprit(&finished.stderr).filter(|_| untouched) {
            Some(file) => Some(RunError {
                kind: RuntimeError,
                message: format!(
                    "the program opens `{file}`, but the judge gives the input on standard input"
                ),
            }),
            None => self.run_error(&finished),
        };
        Ok(ProgramRun {
            output: output::tidy(&finished.stdout),
            stderr: excerpt::end(&self.with_own_name(&finished.stderr)),
            run_error,
        })
    }

    fn resource_limits(&self) -> ResourceLimits {
        /// What the JVM or Node may need besides the heap.
        const RUNTIME_MIB: u64 = 192;
        let Limits { cpu, memory_mib } = self.limits;
        ResourceLimits {
            cpu,
            wall: cpu.saturating_mul(2).saturating_add(Duration::from_secs(1)),
            memory: (memory_mib + if self.limits_own_heap { RUNTIME_MIB } else { 0 }) << 20,
            output: MOST_OUTPUT_MIB << 20,
        }
    }

    fn run_error(&self, finished: &Finished) -> Option<RunError> {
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
        let (kind, what) = match exceeded {
            Some(Limit::Cpu) => (TimeLimit, format!("used more than {cpu} s of CPU time")),
            Some(Limit::Wall) => (TimeLimit, format!("had not ended after {wall} s")),
            Some(Limit::Output) => {
                (OutputLimit, format!("printed more than {MOST_OUTPUT_MIB} MiB"))
            }
            Some(Limit::Memory) => (MemoryLimit, format!("needed more than {mib} MiB")),
            None => (RuntimeError, process::describe(finished.status)),
        };
        Some(RunError { kind, message: format!("{kind}: the program {what}") })
    }

    /// Replaces the path of the compiled copy with that of the user's file.
    fn with_own_name(&self, text: &str) -> String {
        self.copy.as_ref().map_or_else(|| text.to_owned(), |copy| text.replace(copy, &self.name))
    }
}

fn file_with(text: &str) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// Has `command` keep its files in `folder`. Without a UTF-8 locale, Java finds no class that has
/// a Korean name.
fn confine<'a>(command: &'a mut Command, folder: &TempFolder) -> &'a mut Command {
    command.current_dir(folder.path()).env("TMPDIR", folder.path()).env("LC_ALL", "C.UTF-8")
}
