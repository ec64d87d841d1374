//! From a source file to a command that runs it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::language::Bonus;
use super::source::{self, InputFiles};
use super::{LANGUAGES, Language, Limits, Program, Toolchains};
use crate::excerpt;
use crate::process::{
    self, Capture, CommandLine, Finished, Limit, ProcessError, ResourceLimits, TempFolder,
};
use crate::text::{cause, either};

/// Why there is no program to run.
#[derive(Clone, Debug)]
pub(crate) enum BuildError {
    /// The source does not compile. This is the start of what the compiler said.
    Rejected(String),
    /// The file can't be read or is in no known language, or a compiler is missing.
    Impossible(String),
}

const COMPILER: ResourceLimits = ResourceLimits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(60),
    memory: 2 << 30,
    output: 1 << 20,
};

impl Program {
    /// Compiles `path`, or takes it as it is if it is an executable. `limits` are the problem's.
    pub(crate) fn build(
        path: &Path,
        toolchains: &Toolchains,
        limits: Limits,
    ) -> Result<Self, BuildError> {
        process::set_inherited_limits();
        let Some(language) = Language::of(path) else {
            return Self::of_executable(path, limits);
        };
        let source = source::prepare(path, language).map_err(|why| impossible(path, why))?;
        let language = source.language;
        let no_room = |error| impossible(path, format!("it can't be copied: {}", cause(&error)));
        let folder = TempFolder::new().map_err(no_room)?;
        let copy = folder.path().join(&source.file_name);
        std::fs::write(&copy, &source.text).map_err(no_room)?;

        let limits = limits.with(language.bonus);
        let binary = folder.path().join("main").with_extension(std::env::consts::EXE_EXTENSION);
        let values = [
            ("{source}", copy.display().to_string()),
            ("{binary}", binary.display().to_string()),
            ("{folder}", folder.path().display().to_string()),
            ("{class}", source.class),
            ("{memory}", limits.memory_mib.to_string()),
        ];
        let fill = |word: &str| {
            values.iter().fold(word.to_owned(), |word, (name, value)| word.replace(name, value))
        };
        let (compile, run) = toolchains.commands(language);
        let mut program = Self {
            name: path.display().to_string(),
            copy: Some(copy.display().to_string()),
            limits_own_heap: run.mentions("{memory}"),
            run: run.map(fill),
            home: toolchains.home.clone(),
            limits,
            input_files: InputFiles::named_in(&source.text),
            _folder: None,
        };
        let missing = |why: ProcessError| {
            let name = language.name;
            impossible(path, format!("{why}; install it, or set `[language.{name}]` in scn.toml"))
        };
        if let Some(compile) = compile {
            let command = compile.map(fill).command(&program.home);
            program.check_compiled(run_tool(command, &folder).map_err(missing)?)?;
        }
        if program.run.program() == "python3" {
            program.run = real_python(program.run, &folder);
        }
        Ok(Self { _folder: Some(folder), ..program })
    }

    fn of_executable(path: &Path, limits: Limits) -> Result<Self, BuildError> {
        let unreadable = |error| impossible(path, format!("can't be read: {}", cause(&error)));
        if path.metadata().map_err(unreadable)?.is_dir() {
            return Err(impossible(path, "this is a folder, not a program"));
        }
        if !process::is_executable(path) {
            let known = LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0]));
            let why = format!("this is no executable, and no {} file", either(known));
            return Err(impossible(path, why));
        }
        Ok(Self {
            name: path.display().to_string(),
            copy: None,
            run: CommandLine::of(&std::path::absolute(path).map_err(unreadable)?),
            home: Default::default(),
            limits: limits.with(Bonus::NONE),
            limits_own_heap: false,
            input_files: InputFiles::default(),
            _folder: None,
        })
    }

    fn check_compiled(&self, compiler: Finished) -> Result<(), BuildError> {
        let said = self.with_own_name(&(compiler.stderr + &compiler.stdout));
        Err(BuildError::Rejected(match compiler.exceeded {
            None if compiler.status.success() => return Ok(()),
            Some(Limit::Cpu | Limit::Wall) => {
                format!("the compiler did not finish within {} s", COMPILER.wall.as_secs())
            }
            Some(Limit::Memory) => {
                format!("the compiler needed more than {} MiB", COMPILER.memory >> 20)
            }
            _ if said.trim().is_empty() => {
                format!("the compiler {}", process::describe(compiler.status))
            }
            _ => excerpt::start(&said),
        }))
    }
}

fn impossible(path: &Path, why: impl std::fmt::Display) -> BuildError {
    BuildError::Impossible(format!("{}: {why}", path.display()))
}

fn run_tool(mut command: Command, folder: &TempFolder) -> Result<Finished, ProcessError> {
    super::confine(&mut command, folder).stdin(Stdio::null());
    process::run(&mut command, COMPILER, |stderr| Capture::start_of(stderr, COMPILER.output))
}

/// `python3` is often a version manager's script, which takes longer to start than Python does.
fn real_python(run: CommandLine, folder: &TempFolder) -> CommandLine {
    let mut ask = Command::new(run.program());
    ask.args(["-c", "import sys; print(sys.executable)"]);
    match run_tool(ask, folder).map(|python| python.stdout.trim().to_owned()) {
        Ok(path) if Path::new(&path).is_file() => run.with_program(path),
        _ => run,
    }
}
