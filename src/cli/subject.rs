//! Whose code a run tests.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::flags::seconds;
use super::{Fatal, Project};
use crate::engine::{Disorder, Launcher};
use crate::games;
use crate::interpreter::Outcome;
use crate::judge::program::{self, BuildError, Program, SourceFile};
use crate::model::Limits;
use crate::powers::judge::Judge;
use crate::process::engine::Pool;
use crate::process::{CommandLine, Replica, build};
use crate::runner::{Case, Engine, UnderTest, shown};
use crate::search::tour::Tour;
use crate::text::{cause, either};

pub(super) const NO_ENGINE: &str = "`--engine CMD` is missing: it says what to test";
/// In seconds.
const USUAL_REPLY_TIMEOUT: &str = "5";

#[derive(clap::Args)]
#[command(next_help_heading = "Your own code (it runs with your rights, unless in `--sandbox`)")]
pub(super) struct SubjectFlags {
    #[command(flatten)]
    pub engine: EngineFlags,

    #[command(flatten)]
    pub against: AgainstFlag,

    /// Check what this solution to the judge's problem prints: a source file or an executable
    #[arg(long, value_name = "SOURCE", conflicts_with_all = ["engine", "against"])]
    program: Option<PathBuf>,

    #[command(flatten)]
    limits: ProgramFlags,
}

impl SubjectFlags {
    /// The source file of the code under test, if it has one.
    pub(super) fn source(&self) -> Option<&Path> {
        self.program.as_deref()
    }

    /// The program, or those words of the engines' commands that are files.
    pub(super) fn files(&self, project: &Project) -> Vec<PathBuf> {
        let program = Vec::from_iter(self.program.clone());
        [self.engine.files(project), self.against.files(project), program].concat()
    }

    pub(super) fn is_built_in(&self) -> bool {
        self.engine.engine.is_none() && self.against.command.is_none() && self.program.is_none()
    }

    pub(super) fn under_test(&self) -> UnderTest {
        match (&self.program, &self.engine.engine) {
            (Some(path), _) => UnderTest::Program { path: shown(path) },
            (_, Some(command)) => UnderTest::Engine { command: command.to_string() },
            (None, None) => UnderTest::BuiltIn,
        }
    }
}

#[derive(clap::Args)]
pub(super) struct EngineFlags {
    /// Play on the engine that this command starts, which speaks JSON Lines
    #[arg(long, value_name = "CMD")]
    engine: Option<CommandLine>,

    /// Run this command once before the engine starts, to compile it
    #[arg(long, value_name = "CMD")]
    build: Option<CommandLine>,

    #[arg(skip)]
    is_built: OnceLock<()>,

    /// How long the engine may take over one reply
    #[arg(long, value_name = "SECONDS", default_value = USUAL_REPLY_TIMEOUT, value_parser = seconds)]
    reply_timeout: Duration,
}

impl EngineFlags {
    /// The flags that repeat this limit in a suggested command.
    pub(super) fn limit_flags(&self) -> Vec<String> {
        let seconds = self.reply_timeout.as_secs_f64().to_string();
        Vec::from_iter(
            (seconds != USUAL_REPLY_TIMEOUT).then(|| format!("--reply-timeout {seconds}")),
        )
    }

    pub(super) fn engine(&self, project: &Project) -> Result<Engine, Fatal> {
        Ok(Engine {
            pool: self.pool(project)?.map(|it| Box::new(it) as _),
            plays: project.settings.plays.clone(),
            ..Engine::default()
        })
    }

    /// Builds the engine, the first time. None if no engine was named.
    pub(super) fn pool(&self, project: &Project) -> Result<Option<Pool>, Fatal> {
        let Some(command) = &self.engine else {
            // Without this error, the built-in engines would pass in place of the user's game.
            let why = "`build` compiles an engine, but no `engine` says how to start it";
            return if self.build.is_some() { Err(why.into()) } else { Ok(None) };
        };
        if let Some(line) = self.build.as_ref().filter(|_| self.is_built.set(()).is_ok()) {
            build(line, &project.home_of("build"))?;
        }
        Ok(Some(Pool::new(command.clone(), project.home_of("engine"), self.reply_timeout)))
    }

    pub(super) fn files(&self, project: &Project) -> Vec<PathBuf> {
        files_of(self.engine.as_ref(), &project.home_of("engine"))
    }

    /// The engine as the same command starts it in a `copy` of the project.
    fn in_copy(&self, copy: &Replica, project: &Project) -> Result<Pool, Fatal> {
        let command = self.engine.clone().ok_or(NO_ENGINE)?;
        let home = copy.place(&project.home_of("engine"));
        std::fs::create_dir_all(&home).map_err(uncopied)?;
        Ok(Pool::new(command, home, self.reply_timeout).patient())
    }

    pub(super) fn built_in_copy(&self, copy: &Replica, project: &Project) -> Result<Pool, Fatal> {
        let pool = self.in_copy(copy, project)?;
        if let Some(line) = &self.build {
            build(line, &copy.place(&project.home_of("build")))?;
        }
        Ok(pool)
    }

    /// Fails if the command starts an engine even without the files of the project at `top`.
    pub(super) fn require_relative(
        &self,
        top: &Path,
        project: &Project,
        tours: &[Tour],
    ) -> Result<(), Fatal> {
        let nothing = Replica::empty(top).map_err(uncopied)?;
        let pool = self.in_copy(&nothing, project)?;
        if tours.iter().any(|tour| tour.why_no_start(&pool).is_none()) {
            let why = "a change does not reach the engine in a copy of the project, since its command works even in \
                       an empty folder. Start it by a relative path, and not from an installed package";
            return Err(why.into());
        }
        Ok(())
    }
}

/// The words of a `command` that are files.
fn files_of(command: Option<&CommandLine>, home: &Path) -> Vec<PathBuf> {
    let paths = command.into_iter().flat_map(CommandLine::words).map(|word| home.join(word));
    paths.filter(|path| path.is_file()).collect()
}

pub(super) fn uncopied(why: std::io::Error) -> Fatal {
    format!("the project can't be copied: {}", cause(&why)).into()
}

#[derive(clap::Args)]
pub(super) struct AgainstFlag {
    /// Play on this second engine too, and fail where the two differ
    #[arg(id = "against", long = "against", value_name = "CMD")]
    pub command: Option<CommandLine>,
}

impl AgainstFlag {
    pub(super) fn pool(&self, first: &EngineFlags, project: &Project) -> Option<Pool> {
        Some(Pool::new(self.command.clone()?, project.home_of("against"), first.reply_timeout))
    }

    pub(super) fn files(&self, project: &Project) -> Vec<PathBuf> {
        files_of(self.command.as_ref(), &project.home_of("against"))
    }

    /// The engine of the `first` flags, compared with this one.
    pub(super) fn engine(&self, first: &EngineFlags, project: &Project) -> Result<Engine, Fatal> {
        let against = self.pool(first, project).map(|it| Box::new(it) as _);
        Ok(Engine { against, ..first.engine(project)? })
    }
}

/// The limits of the judge's problem. Some languages get more than these.
#[derive(clap::Args)]
pub(super) struct ProgramFlags {
    /// CPU time for one input; Java, Python and JavaScript get more [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Memory for one input; those three get more [default: the judge's]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,

    /// Keep a program and its compiler from your files and the network (Linux)
    #[arg(long)]
    sandbox: bool,
}

impl ProgramFlags {
    pub(super) fn limits(&self, judge: &dyn Judge) -> program::Limits {
        let usual = program::Limits::of(judge);
        program::Limits {
            cpu: self.time_limit.unwrap_or(usual.cpu),
            memory_mib: self.memory_limit.unwrap_or(usual.memory_mib),
            sandbox: self.sandbox,
        }
    }
}

pub(super) enum Subject {
    Engine(Engine),
    /// With the reason why it could not be started, once there is one.
    Program(Box<Program>, OnceLock<String>),
}

impl Subject {
    pub(super) fn prepare(
        flags: &SubjectFlags,
        project: &Project,
        cases: &[Case<'_>],
    ) -> Result<Self, Fatal> {
        if flags.limits.sandbox
            && (flags.engine.engine.is_some() || flags.against.command.is_some())
        {
            return Err("`--sandbox` is for `--program`, and can't hold an engine".into());
        }
        let (Some(path), Some(first)) = (&flags.program, cases.first()) else {
            return Ok(Self::Engine(flags.against.engine(&flags.engine, project)?));
        };
        let game = first.scenario.game();
        if cases.iter().any(|case| case.scenario.game().name != game.name) {
            let flags = either(games::ALL.iter().map(|game| format!("`--game {}`", game.spec())));
            return Err(format!(
                "a program solves one problem, but the scenarios are of several games: pick one with {flags}"
            )
            .into());
        }
        if game.is_declared() {
            return Err(super::game_names::needs_built_in("`--program`").into());
        }
        let judge = games::named(&game.name).and_then(|game| game.judge());
        let judge = judge.ok_or_else(|| format!("no judge has a problem about {game}"))?;
        let limits = flags.limits.limits(judge);
        match Program::build(&SourceFile::at(path), &project.toolchains, limits) {
            Ok(program) => Ok(Self::Program(Box::new(program), OnceLock::new())),
            Err(BuildError::Impossible(why)) => Err(why.into()),
            Err(BuildError::Rejected(said)) => Err(Fatal::WithAttachments(
                format!("{} does not compile", path.display()),
                vec![("compiler".to_owned(), said)],
            )),
        }
    }

    /// Called from many threads. A failure comes with up to `frames` of the boards before it.
    pub(super) fn test(&self, case: &Case<'_>, limits: Limits, frames: usize) -> Outcome {
        let scenario = case.scenario;
        match self {
            Self::Engine(engine) => engine.run(scenario, limits, frames),
            Self::Program(program, trouble) => program.test(scenario).unwrap_or_else(|why| {
                Outcome::error(scenario.place(), trouble.get_or_init(|| why.to_string()))
            }),
        }
    }

    /// Ends the engines' processes. If one had a reply too many, each scenario gets processes of its
    /// own from now on, which shows whose reply that is.
    pub(super) fn finish(&mut self) -> Vec<Disorder> {
        let Self::Engine(engine) = self else { return Vec::new() };
        let disorders = engine.finish();
        engine.isolates = disorders.iter().any(|it| it.extra_reply.is_some());
        disorders
    }

    /// Why the run must end now, with status 2.
    pub(super) fn gave_up(&self) -> Option<Fatal> {
        match self {
            Self::Engine(engine) => gave_up(engine),
            Self::Program(_, trouble) => trouble.get().cloned().map(Fatal::Message),
        }
    }
}

/// Why `engine` can no longer be played on, if that is so.
pub(super) fn gave_up(engine: &Engine) -> Option<Fatal> {
    let of = |pool: &Option<Box<dyn Launcher>>, flag: &str| {
        let why = pool.as_ref()?.gave_up()?;
        Some(Fatal::WithAttachments(format!("{flag}{why}"), why.attachments.clone()))
    };
    of(&engine.pool, "").or_else(|| of(&engine.against, "`--against`: "))
}
