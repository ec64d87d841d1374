//! A solution to a judge's problem: compiled once, then run on any number of inputs.

mod build;
mod java;
mod language;
pub(crate) mod output;
mod source;
mod trial;

use std::fmt;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub(crate) use build::BuildError;
pub(crate) use language::{Commands, LANGUAGES, Language, PLACEHOLDERS, Toolchains};

use crate::excerpt;
use crate::games::{Game, game2048, snake};
use crate::process::CommandLine;
use crate::process::{self, Allowance, Capture, Excess, Finished, Scratch};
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
    /// As the judge has them.
    pub(crate) fn of(game: Game) -> Self {
        let memory_mib = match game {
            Game::Game2048 => game2048::bounds::MEMORY_MIB,
            Game::Snake => snake::bounds::MEMORY_MIB,
        };
        Self { cpu: Duration::from_secs(1), memory_mib }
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
    _folder: Option<Scratch>,
}

/// One run of a program.
#[derive(Clone, Debug)]
pub(crate) struct Ran {
    /// What it printed, made [tidy](output::tidy).
    pub output: String,
    /// The last lines of its standard error.
    pub stderr: String,
    /// If there is one, the output does not count.
    pub run_error: Option<RunError>,
}

#[derive(Clone, Debug)]
pub(crate) struct RunError {
    pub verdict: Verdict,
    /// A sentence that names the verdict.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
            Self::RuntimeError => "runtime error",
        })
    }
}

impl Program {
    /// Runs it in a fresh folder. An error means that it could not be started at all.
    pub(crate) fn run(&self, input: &str) -> Result<Ran, String> {
        let no_room = |error| format!("a temporary file can't be written: {}", cause(&error));
        let folder = Scratch::new().map_err(no_room)?;
        // A file, unlike a pipe, needs no writer that could block, and shows how far it was read.
        let mut stdin = file_with(input).map_err(no_room)?;
        let mut command = self.run.command(&self.home);
        confine(&mut command, &folder).stdin(stdin.try_clone().map_err(no_room)?);
        let finished = process::run(&mut command, self.allowance(), Capture::end_of)?;

        let untouched = stdin.stream_position().is_ok_and(|position| position == 0);
        let run_error = match self.input_files.culprit(&finished.stderr).filter(|_| untouched) {
            Some(file) => Some(RunError {
                verdict: Verdict::RuntimeError,
                message: format!(
                    "the program opens `{file}`, but the judge gives the input on standard input"
                ),
            }),
            None => self.run_error(&finished),
        };
        Ok(Ran {
            output: output::tidy(&finished.stdout),
            stderr: excerpt::end(&self.with_own_name(&finished.stderr)),
            run_error,
        })
    }

    fn allowance(&self) -> Allowance {
        /// What the JVM or Node may need besides the heap.
        const RUNTIME_MIB: u64 = 192;
        let Limits { cpu, memory_mib } = self.limits;
        Allowance {
            cpu,
            wall: cpu.saturating_mul(2).saturating_add(Duration::from_secs(1)),
            memory: (memory_mib + if self.limits_own_heap { RUNTIME_MIB } else { 0 }) << 20,
            output: MOST_OUTPUT_MIB << 20,
        }
    }

    fn run_error(&self, finished: &Finished) -> Option<RunError> {
        /// The last words of Java and Python, Node, C++ and Rust when memory is refused.
        const OUT_OF_MEMORY: [&str; 4] =
            ["MemoryError", "heap out of memory", "std::bad_alloc", "memory allocation of"];
        let Allowance { cpu, wall, .. } = self.allowance();
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        let too_large =
            || (Verdict::MemoryLimit, format!("needed more than {} MiB", self.limits.memory_mib));
        let (verdict, what) = match finished.excess {
            Some(Excess::Cpu) => {
                (Verdict::TimeLimit, format!("used more than {} s of CPU time", seconds(cpu)))
            }
            Some(Excess::Wall) => {
                (Verdict::TimeLimit, format!("had not ended after {} s", seconds(wall)))
            }
            Some(Excess::Output) => {
                (Verdict::OutputLimit, format!("printed more than {MOST_OUTPUT_MIB} MiB"))
            }
            Some(Excess::Memory) => too_large(),
            None if finished.status.success() => return None,
            None if OUT_OF_MEMORY.iter().any(|words| finished.stderr.contains(words)) => {
                too_large()
            }
            None => (Verdict::RuntimeError, process::describe(finished.status)),
        };
        Some(RunError { verdict, message: format!("{verdict}: the program {what}") })
    }

    /// Messages about the copy are to point at the user's file.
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
fn confine<'a>(command: &'a mut Command, folder: &Scratch) -> &'a mut Command {
    command.current_dir(folder.path()).env("TMPDIR", folder.path()).env("LC_ALL", "C.UTF-8")
}
