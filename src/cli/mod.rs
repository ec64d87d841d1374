//! The command line. Only the `scn` binary calls this; it is no part of the library's interface.

mod check;
mod completions;
mod console;
mod exit;
mod export;
mod flags;
mod fmt;
mod game;
mod game_names;
mod import;
mod init;
mod inputs;
mod judge;
mod list;
mod lsp;
mod mutants;
mod overview;
mod play;
mod probe;
mod progress;
mod project;
mod reports;
mod run;
mod search_reports;
mod setting_flags;
mod since;
mod solve;
mod source_mutants;
mod stale;
mod stamps;
mod stress;
mod subject;
mod trace;
mod update;
mod watch;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::judge::program::toolchains;
use crate::panics::catch;
use crate::paths::canonical;
use crate::settings::{SETTINGS_FILE, Settings, nearest_settings};
use crate::syntax::encoding;
use crate::text::{cause, quote};
use console::Console;
use exit::{Exit, Fatal};
use project::{Project, with_threads};

const EXAMPLES: &str = "\
Examples:
  scn init --adapter python --game maze   Start testing your own game
  scn run                                 Run the scenarios
  scn stress --since main                 See what a change plays differently
  scn judge snake main.py                 Find the bug in a solution
  scn run --help                          List the flags of a command";

/// Tests games on a grid: draw a board, script the moves, say what must be true
#[derive(Parser)]
#[command(name = "scn", version, after_help = EXAMPLES, disable_help_subcommand = true, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to colour the output
    #[arg(long, global = true, value_name = "WHEN", default_value_t, help_heading = "Settings")]
    color: ColorChoice,

    /// The encoding of files that are not UTF-8, such as cp949 [default: a guess]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding::by_name, help_heading = "Settings")]
    encoding: Option<&'static encoding_rs::Encoding>,

    /// The settings file [default: the nearest scn.toml]
    #[arg(long, global = true, value_name = "FILE", help_heading = "Settings")]
    config: Option<PathBuf>,

    /// A profile in the settings file
    #[arg(long, global = true, value_name = "NAME", help_heading = "Settings")]
    profile: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Check(check::Args),
    List(list::Args),
    Solve(solve::Args),
    Trace(trace::Args),
    Play(play::Args),
    Fmt(fmt::Args),
    Import(import::Args),
    Export(export::Args),
    Judge(judge::Args),
    Probe(probe::Args),
    Stress(stress::Args),
    Mutants(mutants::Args),
    Lsp(lsp::Args),
    Init(init::Args),
    Completions(completions::Args),
}

impl Command {
    fn execute(&self, project: &Project) -> Result<Exit, Fatal> {
        match self {
            Self::Run(args) => run::execute(args, project),
            Self::Check(args) => with_threads(None, || check::execute(args, project)),
            Self::List(args) => with_threads(None, || list::execute(args, project)),
            Self::Solve(args) => solve::execute(args, project),
            Self::Trace(args) => with_threads(None, || trace::execute(args, project)),
            Self::Play(args) => play::execute(args, project),
            Self::Fmt(args) => with_threads(None, || fmt::execute(args, project)),
            Self::Import(args) => import::execute(args, project),
            Self::Export(args) => export::execute(args, project),
            Self::Judge(args) => judge::execute(args, project),
            Self::Probe(args) => probe::execute(args, project),
            Self::Stress(args) => stress::execute(args, project),
            Self::Mutants(args) => mutants::execute(args, project),
            Self::Lsp(args) => lsp::execute(args, project),
            Self::Init(args) => init::execute(args, project),
            Self::Completions(args) => completions::execute(args, project, Cli::command()),
        }
    }
}

pub fn main() -> ExitCode {
    ExitCode::from(carry_out(&Vec::from_iter(std::env::args_os()), false) as u8)
}

/// Carries out a command line, and reports whatever goes wrong. `is_watched` is true for each run that
/// `--watch` starts.
fn carry_out(words: &[OsString], is_watched: bool) -> Exit {
    let mut console = Console::default();
    let exit = catch(|| start(words, is_watched, &mut console))
        .unwrap_or_else(|panic| Err(panic.to_string().into()));
    exit.unwrap_or_else(|fatal| fatal.report(&console))
}

fn start(words: &[OsString], is_watched: bool, console: &mut Console) -> Result<Exit, Fatal> {
    let mut scn = overview::with_groups(Cli::command());
    let typed =
        scn.try_get_matches_from_mut(words).map_err(game_names::explain).map_err(Fatal::from);
    let typed = typed.inspect_err(|fatal| stale::refused(words, &scn, fatal))?;
    let cli = Cli::from_arg_matches(&typed)?;
    console.color = cli.color;

    let mut without_settings = Project { console: *console, ..Project::default() };
    // These commands do not use the settings, so a mistake in the settings must not stop them.
    if matches!(cli.command, Command::Lsp(_) | Command::Init(_) | Command::Completions(_)) {
        encoding::assume(cli.encoding);
        return cli.command.execute(&without_settings);
    }
    let load = || with_settings(words, &typed, &scn);
    let (merged, project) = load().inspect_err(|fatal| {
        stale::refused(words, &scn, fatal);
        if let Command::Run(args) = &cli.command {
            without_settings.settings.file = stale::settings_path(cli.config.as_deref());
            let inputs = args.inputs(&without_settings);
            run::report_abort(args, &without_settings, &inputs, &stale::aborted(fatal, None));
        }
    })?;
    *console = project.console;
    match merged {
        Command::Run(args) if args.watch && !is_watched => {
            args.check_report_paths(&args.inputs(&project))?;
            let reload = || match load() {
                Ok((Command::Run(args), project)) => Some((args, project)),
                _ => None,
            };
            watch::forever(args, project, cli.config.as_deref(), reload, || carry_out(words, true))
        }
        command => command.execute(&project),
    }
}

/// Reads the settings, and parses the command line again with the flags that they add to it.
fn with_settings(
    words: &[OsString],
    typed: &ArgMatches,
    scn: &clap::Command,
) -> Result<(Command, Project), Fatal> {
    let mut cli = Cli::from_arg_matches(typed)?;
    encoding::assume(cli.encoding);
    let root = canonical(".")
        .map_err(|error| format!("the current directory can't be read: {}", cause(&error)))?;
    let named = cli.config.as_ref().map(|path| root.join(path));
    let settings = match (named.or_else(|| nearest_settings(&root)), cli.profile.as_deref()) {
        (Some(path), profile) => Settings::read(&path, profile)?,
        (None, None) => Settings::empty(root),
        (None, Some(profile)) => {
            let why = format!("no {SETTINGS_FILE} was found");
            return Err(format!("there is no profile {}, since {why}", quote(profile)).into());
        }
    };
    let toolchains = toolchains(&settings).map_err(|why| settings.error(why))?;
    let added =
        setting_flags::missing_from(typed, &settings, scn).map_err(|why| settings.error(why))?;
    if !added.is_empty() {
        cli = Cli::try_parse_from(setting_flags::insert(&added, words, typed))?;
        encoding::assume(cli.encoding);
    }
    let console = Console { color: cli.color };
    Ok((cli.command, Project { settings, toolchains, added, console }))
}
