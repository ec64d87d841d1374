//! Builds an executable from a source file, and tells a bad source from a broken toolchain.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::environment::{Environment, installation};
use super::executable::Executable;
use super::limits::Limits;
use super::modules::SourceFile;
use super::source::{self, Prepared};
use super::toolchain::{self, Resolved, Toolchain, Toolchains};
use super::{compiler, output, shims};
use crate::excerpt;
use crate::process::{self, Keep, Limit, ProcessError, TempFolder};
use crate::text::{cause, quote};

/// Why there is no program to run.
#[derive(Clone, Debug)]
pub(crate) enum BuildError {
    /// The source does not compile. This is the start of what the compiler said.
    Rejected(String),
    /// The file can't be read or is in no known language, or its toolchain is missing or broken.
    Impossible(String),
}

/// Everything that is needed to build a source.
pub(super) struct Recipe {
    /// The path as the user gave it.
    path: PathBuf,
    pub source: Prepared,
    pub toolchain: Arc<Toolchain>,
    /// The problem's limits, without the language's bonus.
    pub limits: Limits,
}

impl Recipe {
    /// None if the extension belongs to no language.
    pub(super) fn of(
        file: &SourceFile,
        toolchains: &Toolchains,
        limits: Limits,
    ) -> Result<Option<Self>, BuildError> {
        #[cfg(unix)]
        process::set_inherited_limits();
        let (path, extension) = (&file.shown, toolchain::extension(&file.path));
        let Some(mut toolchain) = toolchains.for_extension(&extension) else { return Ok(None) };
        let text = file.text().map_err(|why| impossible(path, why))?;
        if toolchain.name == "c" && source::includes_cpp_header(&text) {
            toolchain = toolchains.for_extension("cpp").unwrap_or(toolchain);
        }
        let modules = file.modules(toolchains);
        let source = source::prepare(text, modules, toolchain.language_name(), &extension);
        Ok(Some(Self { path: path.to_owned(), source, toolchain: toolchain.clone(), limits }))
    }

    pub(super) fn usual_build(&self) -> Result<Executable, BuildError> {
        let built = self.build(&[], self.limits);
        if let Err(BuildError::Rejected(_)) = built {
            self.check_toolchain().map_err(|why| impossible(&self.path, why))?;
        }
        built
    }

    /// `flags` are added to the command that compiles.
    pub(super) fn build(&self, flags: &[&str], limits: Limits) -> Result<Executable, BuildError> {
        let Self { path, source, toolchain, .. } = self;
        let no_room = |error| impossible(path, format!("it can't be copied: {}", cause(&error)));
        let temporary = TempFolder::new().map_err(no_room)?;
        let folder = temporary.path().to_owned();
        let copy = folder.join(&source.file_name);
        std::fs::write(&copy, &source.text).map_err(no_room)?;

        let limits = limits.with(toolchain.bonus);
        let binary = binary_in(&temporary);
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
        let Toolchain { home, is_custom, reads, resolved, .. } = &**toolchain;
        let mut environment =
            Environment { home: home.clone(), is_custom: *is_custom, ..Environment::default() };
        let Resolved { compile, run, packages } = resolved
            .get_or_init(|| compiler::resolve(toolchain, &environment, &folder, limits.sandbox));
        environment.variables =
            shims::add_to_build(source, toolchain.language_name(), &folder).map_err(no_room)?;
        environment.readable = limits.sandbox.then(|| {
            let installed = compile.iter().chain([run]).flat_map(|it| installation(it, home));
            installed.chain(reads.iter().chain(packages).cloned()).chain([folder.clone()]).collect()
        });
        let executable = Executable {
            command: run.map(fill),
            environment,
            limits,
            limits_own_heap: run.words().iter().any(|word| word.contains("{memory}")),
            built: Some((source.clone(), temporary)),
        };
        if let Some(compile) = compile {
            let mut linked: Vec<_> =
                source.linked().map(|it| folder.join(it).display().to_string()).collect();
            if !linked.is_empty() {
                // The linker uses a library only for the files that are named before it.
                linked.push("-lm".to_owned());
            }
            let compile = compile.map(fill).with_arguments(flags).with_arguments(&linked);
            let finished = compiler::run(&executable.environment, &compile, &folder)
                .map_err(|why| self.not_started(why))?;
            if finished.exceeded == Some(Limit::Wall) {
                return Err(impossible(path, "the compiler stalled; the machine may be too busy"));
            }
            if let Some(said) =
                compiler::complaint(finished, |said| executable.with_path(path, said))
            {
                return Err(BuildError::Rejected(said));
            }
            #[cfg(windows)]
            super::stack::enlarge(&binary).map_err(|error| {
                impossible(path, format!("its stack can't be enlarged: {}", cause(&error)))
            })?;
        }
        Ok(executable)
    }

    fn not_started(&self, why: ProcessError) -> BuildError {
        let name = &self.toolchain.name;
        let advice = format!("; install it, or set `[language.{name}]` in scn.toml");
        let advice = if matches!(why, ProcessError::Sandbox(_)) { "" } else { &advice };
        impossible(&self.path, format!("{why}{advice}"))
    }

    /// Tries the toolchain once on a trivial program, so that no source is blamed for a broken one.
    pub(super) fn check_toolchain(&self) -> Result<(), String> {
        let health = self.toolchain.health.get_or_init(|| {
            let Some(said) = self.failure_of_trivial_program() else { return Ok(()) };
            let name = &self.toolchain.name;
            let advice =
                if self.limits.sandbox { ", whose `reads` widens the sandbox" } else { "" };
            Err(format!(
                "the toolchain for {name} fails even on a trivial program; repair it, or set \
                 `[language.{name}]` in scn.toml{advice}: {said}"
            ))
        });
        health.clone()
    }

    fn failure_of_trivial_program(&self) -> Option<String> {
        let (toolchain, limits) = (self.toolchain.clone(), self.limits.relaxed());
        let (text, extension) = (toolchain.trivial.clone()? + "\n", toolchain.usual_extension()?);
        let source = source::prepare(text, Vec::new(), toolchain.language_name(), extension);
        let recipe = Self { path: source.file_name.clone().into(), source, toolchain, limits };
        let program = match recipe.build(&[], limits) {
            Ok(program) => program,
            Err(BuildError::Rejected(said) | BuildError::Impossible(said)) => return Some(said),
        };
        let finished = match program.run("", None, Keep::End) {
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

/// Where the compiler is told to put its output.
pub(super) fn binary_in(folder: &TempFolder) -> PathBuf {
    folder.path().join("main").with_extension(std::env::consts::EXE_EXTENSION)
}

pub(super) fn impossible(path: &Path, why: impl std::fmt::Display) -> BuildError {
    BuildError::Impossible(format!("{}: {why}", path.display()))
}
