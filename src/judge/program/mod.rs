//! A solution to a judge's problem: compiled once, then run on any number of inputs.

mod build;
mod checked;
mod compiler;
mod crash;
mod input_files;
mod java;
mod language;
mod launcher;
pub(crate) mod output;
mod scenario;
mod shims;
mod source;
#[cfg(windows)]
mod stack;
mod tokens;
mod toolchain;

use std::io::{self, Seek, Write};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub(crate) use build::BuildError;
pub(crate) use checked::CheckedBuild;
pub(crate) use language::{LANGUAGES, PLACEHOLDERS};
pub(crate) use toolchain::{LanguageSettings, Toolchains};

use crate::excerpt;
use crate::model::Judgement;
use crate::model::Judgement::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit};
use crate::model::judge::Judge;
use crate::process::{
    self, Capture, CommandLine, Finished, Limit, ProcessError, ResourceLimits, Sandbox, TempFolder,
};
use crate::text::cause;
use build::Recipe;
use crash::Crash;
use input_files::InputFiles;
use language::Bonus;
use launcher::{Launcher, Role};

const MOST_OUTPUT_MIB: usize = 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub cpu: Duration,
    pub memory_mib: u64,
    /// Whether the program and its compiler run in a sandbox.
    pub sandbox: bool,
}

impl Limits {
    /// The limits that the judge sets for the game's problem.
    pub(crate) fn of(judge: &dyn Judge) -> Self {
        Self { cpu: Duration::from_secs(1), memory_mib: judge.memory_mib(), sandbox: false }
    }

    /// For a run whose time and memory are not judged.
    fn relaxed(self) -> Self {
        Self { cpu: Duration::from_secs(10), memory_mib: 1024, ..self }
    }

    fn with(self, Bonus { seconds, mib }: Bonus) -> Self {
        Self {
            cpu: self.cpu.saturating_mul(seconds.0).saturating_add(Duration::from_secs(seconds.1)),
            memory_mib: self.memory_mib * mib.0 + mib.1,
            ..self
        }
    }
}

/// Dropping it removes what was compiled.
pub(crate) struct Program {
    /// The path as the user gave it.
    name: String,
    run: CommandLine,
    launcher: Launcher,
    limits: Limits,
    /// Whether its runtime is told the memory limit, and applies it to the heap.
    limits_own_heap: bool,
    input_files: InputFiles,
    /// None for an executable.
    built: Option<Built>,
}

/// What a program has that was built from a source.
struct Built {
    recipe: Arc<Recipe>,
    /// The path of the copy that was compiled.
    copy: String,
    /// Made when a crash first needs it.
    checked: OnceLock<Option<Box<CheckedBuild>>>,
    _folder: TempFolder,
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
    Toolchain(#[from] toolchain::BrokenToolchain),
}

impl Program {
    /// Runs it in a fresh folder.
    pub(crate) fn run(&self, input: &str) -> Result<ProgramRun, TestError> {
        self.run_with_file(input, None)
    }

    /// Runs it in a fresh folder that has the input in `file` too, if that name lies inside.
    pub(crate) fn run_with_file(
        &self,
        input: &str,
        file: Option<&str>,
    ) -> Result<ProgramRun, TestError> {
        let (finished, read_stdin) = self.execute(input, file, Capture::end_of)?;
        let matters = |name: &str| {
            let result = |it: &Finished| (it.status, it.exceeded, it.stdout.clone());
            let again = self.execute(input, Some(name), Capture::end_of);
            again.is_ok_and(|(again, _)| result(&again) != result(&finished))
        };
        let culprit = match read_stdin || file.is_some_and(input_files::can_be_supplied) {
            true => None,
            false => self.input_files.culprit(&finished.stderr, matters),
        };
        let run_error = match culprit {
            Some(file) => Some(RunError {
                kind: RuntimeError,
                message: format!(
                    "the program opens `{file}`, but the judge gives the input on standard input"
                ),
                missing_file: Some(file.to_owned()),
            }),
            None => self.run_error(&finished),
        };
        let output = output::tidy(&finished.stdout);
        let has_answered = finished.status.success() && output::answer(&output).is_some();
        if let Some(built) = self.built.as_ref().filter(|_| !has_answered) {
            built.recipe.check_toolchain()?;
        }
        let stderr = excerpt::end(&self.with_own_name(&finished.stderr));
        Ok(ProgramRun { output, stderr, run_error })
    }

    /// Also returns whether it read from standard input.
    fn execute(
        &self,
        input: &str,
        file: Option<&str>,
        keep: fn(std::process::ChildStderr) -> Capture,
    ) -> Result<(Finished, bool), TestError> {
        let folder = TempFolder::new()?;
        if let Some(name) = file.filter(|name| input_files::can_be_supplied(name)) {
            shims::write(&folder.path().join(name), input)?;
        }
        if let Some(built) = &self.built {
            shims::add_to_run(&built.recipe.source, input, folder.path())?;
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
        let mut command = self.launcher.command(&self.run, folder.path(), Role::Program)?;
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
            Some(Limit::Tasks) => (
                RuntimeError,
                format!("had more than {} processes and threads", Sandbox::MOST_TASKS),
            ),
            None => {
                let crash = Crash::in_stderr(&finished.stderr, self.file_name());
                (RuntimeError, format!("{}{crash}", process::describe(finished.status)))
            }
        };
        Some(RunError { kind, message: format!("{kind}: the program {what}"), missing_file: None })
    }

    /// The name of the compiled copy, as a stack trace has it.
    fn file_name(&self) -> Option<&str> {
        self.built.as_ref().map(|built| built.recipe.source.file_name.as_str())
    }

    /// Replaces the path of the compiled copy with that of the user's file.
    fn with_own_name(&self, text: &str) -> String {
        self.built.as_ref().map_or_else(|| text.to_owned(), |it| text.replace(&it.copy, &self.name))
    }
}
