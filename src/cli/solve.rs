//! `scn solve`

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::flags::seconds;
use super::{Exit, Fatal, Project};
use crate::games::game2048::{self, search};
use crate::games::input::Remark;
use crate::games::{Budget, BuiltIn, Engines, Fault, Game, Limits, Setup};
use crate::report::draw::{self, Severity};
use crate::syntax::{Diagnostic, Source, Span};

const EXAMPLES: &str = "\
Examples:
  scn solve snake case.in                      The second at which the game ends
  scn solve 2048 < case.in                     The largest tile within five moves
  scn solve 2048 case.in --depth 10 --moves    Within ten, and how to get there";

/// Read a judge's input and print its answer
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Which problem the input is for
    #[arg(value_name = "GAME", ignore_case = true)]
    problem: Game,

    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// 2048: how many moves may be made [default: 5]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(..=i64::from(game2048::DEEPEST_SEARCH)))]
    depth: Option<u32>,

    /// 2048: add a line with a shortest list of moves that gets there
    #[arg(long)]
    moves: bool,

    /// Give up after this time
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    if args.problem != Game::Game2048 && (args.depth.is_some() || args.moves) {
        return Err("`--depth` and `--moves` are for 2048 only".to_owned().into());
    }
    let (name, source) = match args.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => (path.display().to_string(), Source::open(path)),
        None => ("<stdin>".to_owned(), Source::read(io::stdin())),
    };
    let source = source.map_err(|error| Fatal::unreadable(&name, &error))?;
    let diagnose = |remark: Remark| Diagnostic::new(Span::new(remark.at), remark.message);
    let (setup, warnings) = args
        .problem
        .read_input(source.text())
        .map_err(|error| Fatal::in_file(&name, &source, diagnose(error)))?;
    for warning in source.warning().into_iter().chain(warnings.into_iter().map(diagnose)) {
        project
            .console
            .remark(|screen| draw::diagnostic(screen, &name, &source, &warning, Severity::Warning));
    }
    let answer = answer(args, &setup).map_err(|fault| fault.to_string())?;
    project.console.print(|out| writeln!(out, "{answer}"))?;
    Ok(Exit::Success)
}

fn answer(args: &Args, setup: &Setup) -> Result<String, Fault> {
    let mut budget = Budget::new(Limits { steps: u64::MAX, time: args.timeout });
    let Setup::Game2048(game2048::Setup { board, .. }) = setup else {
        return setup.answer(&BuiltIn, &mut budget).map(|time| time.to_string());
    };
    let depth = args.depth.unwrap_or(game2048::judge::MOVES);
    let tile = BuiltIn.best(board, depth, &budget)?;
    if !args.moves {
        return Ok(tile.to_string());
    }
    let way =
        budget.within_time(|out_of_time| search::shortest_way(board, tile, depth, out_of_time))?;
    Ok(format!(
        "{tile}\n{}",
        way.iter().map(|direction| direction.name()).collect::<Vec<_>>().join(" ")
    ))
}
