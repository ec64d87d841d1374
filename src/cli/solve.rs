//! `scn solve`

use std::path::PathBuf;
use std::time::Duration;

use super::flags::seconds;
use super::game::{GameArg, searches};
use super::{Exit, Fatal, Project, import};
use crate::model::input::Remark;
use crate::model::{Budget, DEEPEST_SEARCH, Fault, Limits};
use crate::powers::judge::Input;
use crate::report::draw::{self, Severity};
use crate::syntax::{Diagnostic, Span};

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
    problem: GameArg,

    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// In a search: how many moves may be made [default: the judge's]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(..=i64::from(DEEPEST_SEARCH)))]
    depth: Option<u32>,

    /// In a search: add a line with a shortest list of moves that gets there
    #[arg(long)]
    moves: bool,

    /// Give up after this time
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    if args.depth.is_some() || args.moves {
        args.problem.must_take("`--depth` and `--moves` are", searches)?;
    }
    let (name, source) = import::read(args.file.as_deref().unwrap_or("-".as_ref()));
    let source = source.map_err(|error| Fatal::unreadable(&name, &error))?;
    let diagnose = |remark: Remark| Diagnostic::new(Span::new(remark.at), remark.message);
    let read = args.problem.judge()?.read(source.text());
    let (setup, warnings) =
        read.map_err(|error| Fatal::in_file(&name, &source, diagnose(error)))?;
    for warning in source.warning().into_iter().chain(warnings.into_iter().map(diagnose)) {
        project
            .console
            .remark(|screen| draw::diagnostic(screen, &name, &source, &warning, Severity::Warning));
    }
    let answer = answer(args, &setup).map_err(|fault| fault.to_string())?;
    project.console.print(|out| writeln!(out, "{answer}"))?;
    Ok(Exit::Success)
}

fn answer(args: &Args, setup: &Input) -> Result<String, Fault> {
    let mut budget = Budget::new(Limits { steps: u64::MAX, time: args.timeout });
    let answer = setup.solve(args.depth, &mut budget)?;
    if !args.moves {
        return Ok(answer.to_string());
    }
    let way: Vec<_> =
        setup.way(answer, args.depth, &budget)?.iter().map(|way| way.name()).collect();
    Ok(format!("{answer}\n{}", way.join(" ")))
}
