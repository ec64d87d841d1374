//! A solution to a judge's problem: compiled once, then run on any number of inputs.
//!
//! A [`toolchain`] and a [`source`] make a [`recipe`], which builds an [`executable`]. A [`Program`]
//! is the usual build together with what explains its failures, such as a [`checked`] build.

mod checked;
mod compiler;
mod crash;
mod environment;
mod executable;
mod input_files;
mod java;
mod language;
mod limits;
mod modules;
pub(crate) mod output;
mod recipe;
mod scenario;
mod settings;
mod shims;
mod source;
#[cfg(windows)]
mod stack;
mod tokens;
mod toolchain;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(crate) use checked::CheckedBuild;
pub(crate) use limits::Limits;
pub(crate) use modules::SourceFile;
pub(crate) use recipe::BuildError;
pub(crate) use settings::toolchains;
pub(crate) use toolchain::{Toolchains, extension, plain_name};

use crate::excerpt;
use crate::model::Judgement;
use crate::process::{self, CommandLine, Finished, Keep};
use crate::text::{cause, either};
use environment::Environment;
use executable::{Executable, RunError, TestError};
use input_files::InputFiles;
use recipe::{Recipe, impossible};

/// Dropping a program removes what was compiled.
pub(crate) struct Program {
    /// The path as the user gave it.
    path: PathBuf,
    executable: Executable,
    input_files: InputFiles,
    /// None for a user's binary.
    recipe: Option<Recipe>,
    /// Built when a crash first needs it.
    checked: OnceLock<Option<CheckedBuild>>,
}

/// One run of a program.
#[derive(Clone, Debug)]
pub(crate) struct ProgramRun {
    /// The standard output, made [tidy](output::tidy).
    pub output: String,
    /// The last lines of its standard error.
    pub stderr: String,
    /// If there is an error, the output does not count.
    pub run_error: Option<RunError>,
}

impl Program {
    /// Compiles `file`, or takes it as it is if it is an executable. `limits` are the problem's.
    pub(crate) fn build(
        file: &SourceFile,
        toolchains: &Toolchains,
        limits: Limits,
    ) -> Result<Self, BuildError> {
        let recipe = Recipe::of(file, toolchains, limits)?;
        let executable = match &recipe {
            Some(recipe) => recipe.usual_build()?,
            None => users_binary(&file.path, toolchains, limits)?,
        };
        let input_files = match &executable.built {
            Some((source, folder)) => InputFiles::of(source, &recipe::binary_in(folder)),
            None => InputFiles::default(),
        };
        let path = file.shown.clone();
        Ok(Self { path, executable, input_files, recipe, checked: OnceLock::new() })
    }

    /// Runs on `input`, which is also supplied under the name `file`, if there is one.
    pub(crate) fn run(&self, input: &str, file: Option<&str>) -> Result<ProgramRun, TestError> {
        let run = |file: Option<&str>| self.executable.run(input, file, Keep::End);
        let (finished, read_stdin) = run(file)?;
        let matters = |name: &str| {
            let result = |it: &Finished| (it.status, it.exceeded, it.stdout.clone());
            run(Some(name)).is_ok_and(|(again, _)| result(&again) != result(&finished))
        };
        let missed = match file.filter(|it| input_files::can_be_supplied(it)) {
            _ if read_stdin => None,
            // The program may look for the file beside its source, and not where it runs.
            Some(file) => {
                self.input_files.missed(&finished.stderr, |_| false).filter(|it| *it == file)
            }
            None => self.input_files.missed(&finished.stderr, matters),
        };
        let run_error = match missed {
            Some(file) => Some(RunError {
                kind: Judgement::RuntimeError,
                message: format!(
                    "the program opens `{file}`, but the judge gives the input on standard input"
                ),
                missing_file: Some(file.to_owned()),
            }),
            None => self.executable.run_error(&finished),
        };
        let output = output::tidy(&finished.stdout);
        let has_answered = finished.status.success() && output::answer(&output).is_some();
        if let Some(recipe) = self.recipe.as_ref().filter(|_| !has_answered) {
            recipe.check_toolchain().map_err(TestError::Other)?;
        }
        let stderr = excerpt::end(&self.executable.with_path(&self.path, &finished.stderr));
        Ok(ProgramRun { output, stderr, run_error })
    }

    /// Adds to the `message` of a crash what a checked build knows of its cause and its line.
    fn with_line_of_crash(&self, mut message: String, input: &str) -> String {
        if let Some(recipe) = self.recipe.as_ref().filter(|_| checked::lacks_line(&message))
            && let Some(checked) = self.checked.get_or_init(|| CheckedBuild::of(recipe))
        {
            checked.complete(&mut message, input, None);
        }
        message
    }
}

/// A file in no known language must be ready to run.
fn users_binary(
    path: &Path,
    toolchains: &Toolchains,
    limits: Limits,
) -> Result<Executable, BuildError> {
    let unreadable = |error| impossible(path, format!("can't be read: {}", cause(&error)));
    if path.metadata().map_err(unreadable)?.is_dir() {
        return Err(impossible(path, "this is a folder, not a program"));
    }
    if !process::is_executable(path) {
        let known = either(toolchains.usual_extensions().iter().map(|it| format!(".{it}")));
        let advice = "`[language.NAME]` in scn.toml adds a language";
        let why = format!("this is no executable, and no {known} file; {advice}");
        return Err(impossible(path, why));
    }
    let file = std::path::absolute(path).map_err(unreadable)?;
    let (command, readable) = (CommandLine::of(&file), limits.sandbox.then(|| vec![file]));
    let environment = Environment { readable, ..Environment::default() };
    Ok(Executable { command, environment, limits, limits_own_heap: false, built: None })
}
