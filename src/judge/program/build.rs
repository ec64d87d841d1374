//! From a source file to a command that runs it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::input_files::InputFiles;
use super::language::Bonus;
use super::launcher::{Launcher, installation};
use super::source::{self, Prepared};
use super::toolchain::{self, BrokenToolchain, Commands, Toolchain};
use super::{Built, Limits, Program, Toolchains, compiler, output, shims};
use crate::excerpt;
use crate::process::{self, Capture, CommandLine, ProcessError, TempFolder};
use crate::text::{cause, either, quote};

/// Why there is no program to run.
#[derive(Clone, Debug)]
pub(crate) enum BuildError {
    /// The source does not compile. This is the start of what the compiler said.
    Rejected(String),
    /// The file can't be read or is in no known language, or its toolchain is missing or broken.
    Impossible(String),
}

/// All that it takes to build a source.
pub(super) struct Recipe {
    /// As the user gave it.
    path: PathBuf,
    pub source: Prepared,
    pub toolchain: Arc<Toolchain>,
    /// The problem's.
    pub limits: Limits,
}

impl Program {
    /// Compiles `path`, or takes it as it is if it is an executable. `limits` are the problem's.
    pub(crate) fn build(
        path: &Path,
        toolchains: &Toolchains,
        limits: Limits,
    ) -> Result<Self, BuildError> {
        let Some(recipe) = Recipe::of(path, toolchains, limits)? else {
            return Self::of_executable(path, toolchains, limits);
        };
        let built = recipe.build(&[], limits);
        if let Err(BuildError::Rejected(_)) = built {
            recipe.check_toolchain().map_err(|why| impossible(path, why))?;
        }
        built
    }

    fn of_executable(
        path: &Path,
        toolchains: &Toolchains,
        limits: Limits,
    ) -> Result<Self, BuildError> {
        let unreadable = |error| impossible(path, format!("can't be read: {}", cause(&error)));
        if path.metadata().map_err(unreadable)?.is_dir() {
            return Err(impossible(path, "this is a folder, not a program"));
        }
        if !process::is_executable(path) {
            let known = either(toolchains.extensions().iter().map(|it| format!(".{it}")));
            let advice = "`[language.NAME]` in scn.toml adds a language";
            let why = format!("this is no executable, and no {known} file; {advice}");
            return Err(impossible(path, why));
        }
        let file = std::path::absolute(path).map_err(unreadable)?;
        Ok(Self {
            name: path.display().to_string(),
            run: CommandLine::of(&file),
            launcher: Launcher {
                home: PathBuf::new(),
                is_custom: true,
                variables: Vec::new(),
                readable: limits.sandbox.then(|| vec![file]),
            },
            limits: limits.with(Bonus::NONE),
            limits_own_heap: false,
            input_files: InputFiles::default(),
            built: None,
        })
    }
}

impl Recipe {
    /// None if the extension is that of no language.
    pub(super) fn of(
        path: &Path,
        toolchains: &Toolchains,
        limits: Limits,
    ) -> Result<Option<Arc<Self>>, BuildError> {
        #[cfg(unix)]
        process::set_inherited_limits();
        let extension = toolchain::extension(path);
        let Some(mut toolchain) = toolchains.for_extension(&extension) else { return Ok(None) };
        let text = source::read(path).map_err(|why| impossible(path, why))?;
        if toolchain.name == "c" && source::includes_cpp_header(&text) {
            toolchain = toolchains.for_extension("cpp").unwrap_or(toolchain);
        }
        let source = source::prepare(text, toolchain.language_name(), &extension);
        Ok(Some(Arc::new(Self {
            path: path.to_owned(),
            source,
            toolchain: toolchain.clone(),
            limits,
        })))
    }

    /// `flags` are added to the command that compiles.
    pub(super) fn build(
        self: &Arc<Self>,
        flags: &[&str],
        limits: Limits,
    ) -> Result<Program, BuildError> {
        let Self { path, source, toolchain, .. } = &**self;
        let no_room = |error| impossible(path, format!("it can't be copied: {}", cause(&error)));
        let temporary = TempFolder::new().map_err(no_room)?;
        let folder = temporary.path().to_owned();
        let copy = folder.join(&source.file_name);
        std::fs::write(&copy, &source.text).map_err(no_room)?;

        let limits = limits.with(toolchain.bonus);
        let binary = folder.join("main").with_extension(std::env::consts::EXE_EXTENSION);
        let values = [
            ("{source}", copy.display().to_string()),
            ("{binary}", binary.display().to_string()),
            ("{folder}", folder.display().to_string()),
            ("{class}", source.class.clone()),
            ("{memory}", limits.memory_mib.to_string()),
        ];
        let fill = |word: &str| {
            values.iter().fold(word.to_owned(), |word, (name, value)| word.replace(name, value))
        };
        let mut launcher = Launcher {
            home: toolchain.home.clone(),
            is_custom: toolchain.is_custom,
            variables: Vec::new(),
            readable: None,
        };
        let Commands { compile, run } = self.commands(&launcher, &folder);
        launcher.variables =
            shims::add_to_build(source, toolchain.language_name(), &folder).map_err(no_room)?;
        launcher.readable = limits.sandbox.then(|| {
            let installed =
                compile.iter().chain([run]).flat_map(|it| installation(it, &toolchain.home));
            installed.chain(toolchain.reads.iter().cloned()).chain([folder.clone()]).collect()
        });
        let mut program = Program {
            name: path.display().to_string(),
            run: run.map(fill),
            launcher,
            limits,
            limits_own_heap: run.mentions("{memory}"),
            input_files: InputFiles::named_in(&source.text),
            built: Some(Built {
                recipe: self.clone(),
                copy: copy.display().to_string(),
                checked: OnceLock::new(),
                _folder: temporary,
            }),
        };
        if let Some(compile) = compile {
            let compile = compile.map(fill).with_arguments(flags);
            let finished = compiler::run(&program.launcher, &compile, &folder)
                .map_err(|why| self.not_started(why))?;
            if let Some(said) = compiler::complaint(finished, |said| program.with_own_name(said)) {
                return Err(BuildError::Rejected(said));
            }
            #[cfg(windows)]
            super::stack::enlarge(&binary).map_err(|error| {
                impossible(path, format!("its stack can't be enlarged: {}", cause(&error)))
            })?;
            program.input_files.keep_compiled(&binary);
        }
        Ok(program)
    }

    fn commands(&self, launcher: &Launcher, folder: &Path) -> &Commands {
        self.toolchain.resolved.get_or_init(|| {
            let ask = |line: &_| compiler::run(launcher, line, folder).ok().map(|it| it.stdout);
            let resolve = |line| compiler::resolve(line, self.limits.sandbox, ask);
            let Commands { compile, run } = &self.toolchain.commands;
            Commands { compile: compile.as_ref().map(resolve), run: resolve(run) }
        })
    }

    fn not_started(&self, why: ProcessError) -> BuildError {
        let name = &self.toolchain.name;
        let advice = format!("; install it, or set `[language.{name}]` in scn.toml");
        let advice = if matches!(why, ProcessError::Sandbox(_)) { "" } else { &advice };
        impossible(&self.path, format!("{why}{advice}"))
    }

    /// To be asked before a failure is put down to the source. The answer is found once.
    pub(super) fn check_toolchain(&self) -> Result<(), BrokenToolchain> {
        let broken = |said| BrokenToolchain {
            name: self.toolchain.name.clone(),
            advice: if self.limits.sandbox { ", whose `reads` widens the sandbox" } else { "" },
            said,
        };
        let health = || self.failure_of_trivial_program().map(broken).map_or(Ok(()), Err);
        self.toolchain.health.get_or_init(health).clone()
    }

    fn failure_of_trivial_program(&self) -> Option<String> {
        let (toolchain, limits) = (self.toolchain.clone(), self.limits.relaxed());
        let (text, extension) = (toolchain.trivial.clone()? + "\n", toolchain.extensions.first()?);
        let source = source::prepare(text, toolchain.language_name(), extension);
        let recipe =
            Arc::new(Self { path: source.file_name.clone().into(), source, toolchain, limits });
        let program = match recipe.build(&[], limits) {
            Ok(program) => program,
            Err(BuildError::Rejected(said) | BuildError::Impossible(said)) => return Some(said),
        };
        let finished = match program.execute("", None, Capture::end_of) {
            Ok((finished, _)) => finished,
            Err(why) => return Some(why.to_string()),
        };
        let what = match output::tidy(&finished.stdout) {
            _ if !finished.status.success() => process::describe(finished.status),
            output if output == "1" => return None,
            output => format!("printed {} in place of `1`", quote(&output)),
        };
        Some(format!("it {what}\n{}", excerpt::end(&finished.stderr)).trim_end().to_owned())
    }
}

fn impossible(path: &Path, why: impl std::fmt::Display) -> BuildError {
    BuildError::Impossible(format!("{}: {why}", path.display()))
}
