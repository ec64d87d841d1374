//! The command line. Only the `scn` binary calls this; it is no part of the library's interface.

mod check;
mod class_report;
mod completions;
mod config;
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
mod languages;
mod list;
mod lsp;
mod mutants;
mod play;
mod probe;
mod progress;
mod project;
mod reports;
mod run;
mod solve;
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

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::panics::catch;
use crate::syntax::encoding;
use config::Config;
use console::{Color, Console};
use exit::{Exit, Fatal};
use project::Project;

const EXAMPLES: &str = "\
Examples:
  scn run scenarios          Run every .scn file under a folder
  scn run -k merge -v        Run the scenarios whose id contains `merge`
  scn check                  Find errors without running anything
  scn solve snake case.in    Print the judge's answer to an input";

/// Runs scenarios for games on a grid: draw a board, script the moves, say what must be true
#[derive(Parser)]
#[command(name = "scn", version, after_help = EXAMPLES, disable_help_subcommand = true, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to colour the output
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Settings"
    )]
    color: Color,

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
            Self::Check(args) => check::execute(args, project),
            Self::List(args) => list::execute(args, project),
            Self::Solve(args) => solve::execute(args, project),
            Self::Trace(args) => trace::execute(args, project),
            Self::Play(args) => play::execute(args, project),
            Self::Fmt(args) => fmt::execute(args, project),
            Self::Import(args) => import::execute(args, project),
            Self::Export(args) => export::execute(args, project),
            Self::Judge(args) => judge::execute(args, project),
            Self::Probe(args) => probe::execute(args, project),
            Self::Stress(args) => stress::execute(args, project),
            Self::Mutants(args) => mutants::execute(args, project),
            Self::Lsp(args) => lsp::execute(args, project),
            Self::Init(args) => init::execute(args, project),
            Self::Completions(args) => completions::execute(args, project),
        }
    }
}

pub fn main() -> ExitCode {
    once(std::env::args_os().collect()).into()
}

/// Carries out a command line, and reports whatever goes wrong.
fn once(words: Vec<OsString>) -> Exit {
    let mut console = Console::new(Color::Auto);
    let exit =
        catch(|| start(words, &mut console)).unwrap_or_else(|panic| Err(panic.to_string().into()));
    exit.unwrap_or_else(|fatal| fatal.report(&console))
}

fn start(mut words: Vec<OsString>, console: &mut Console) -> Result<Exit, Fatal> {
    let mut command = Cli::command();
    let typed =
        command.try_get_matches_from_mut(&words).map_err(game_names::explain).map_err(Fatal::from);
    let typed = typed.inspect_err(|fatal| stale::refused(&words, &command, fatal))?;
    let mut cli = Cli::from_arg_matches(&typed)?;
    *console = Console::new(cli.color);
    encoding::assume(cli.encoding);

    let without_settings = Project { config: Config::default(), console: *console };
    // These have no use for the settings, so a mistake in there must not stop them.
    if matches!(cli.command, Command::Lsp(_) | Command::Init(_) | Command::Completions(_)) {
        return cli.command.execute(&without_settings);
    }
    let config = Config::load(cli.config.as_deref(), cli.profile.as_deref(), &command);
    if let (Err(fatal), Command::Run(args)) = (&config, &cli.command) {
        stale::refused(&words, &command, fatal);
        let path = stale::settings_path(cli.config.as_deref());
        run::report_bad_settings(args, &without_settings, path.as_deref(), fatal);
    }
    let config = config?;
    if config.add_flags(&mut words, &command, &typed) {
        let merged = Cli::try_parse_from(&words).map_err(Fatal::from);
        cli = merged.inspect_err(|fatal| stale::refused(&words, &command, fatal))?;
        *console = Console::new(cli.color);
        encoding::assume(cli.encoding);
    }
    let project = Project { config, console: *console };
    if let Command::Run(args) = &cli.command
        && args.watch
    {
        args.check_report_paths(&args.inputs(&project))?;
        return watch::forever(&project, &args.paths, args.subject.source(), &command, once);
    }
    cli.command.execute(&project)
}
