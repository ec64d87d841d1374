//! `scn mutants`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use rayon::prelude::*;

use super::flags::{LimitFlags, SelectionFlags};
use super::game_names::needs_built_in;
use super::project::with_threads;
use super::search_reports::SearchReports;
use super::source_mutants::{self, SourceFlags, catchers};
use super::{Exit, Fatal, Project};
use crate::engine::Backend;
use crate::interpreter::Status;
use crate::judge::inputs::scenario_that_catches;
use crate::report::findings::mutants::{cards, human, json};
use crate::runner::Case;
use crate::search::mutants::{self, Mutant};
use crate::text::count;

const EXAMPLES: &str = "\
Examples:
  scn mutants                   Try the paths of scn.toml, or this folder
  scn mutants --tag smoke       See what the smoke tests alone would miss
  scn mutants --format json     List every mistake, with a scenario that catches it
  scn mutants --source game.py --write scenarios/more.scn
                                Change your own engine, and add the scenarios that are missing";

/// List the mistakes in a game that your scenarios would miss
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Scenario files, folders of them, or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How many mutants are tried side by side [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    own: SourceFlags,

    #[command(flatten)]
    reports: SearchReports,

    #[command(flatten)]
    selection: SelectionFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let inputs = [args.own.source.clone(), args.own.engine.files(project)].concat();
    args.reports.around("scn mutants", &inputs, project, || {
        let (selection, limits) = (args.selection.selection(), args.limits.limits());
        let (mutants, trusted) = with_threads(args.jobs, || {
            if args.own.source.is_empty() {
                return try_known(args, project);
            }
            Ok((
                source_mutants::try_all(&args.own, project, &args.paths, &selection, limits)?,
                true,
            ))
        })?;
        let mut cards = cards(&mutants);
        let exit = match cards.passed {
            _ if !trusted => Exit::Trouble,
            true => Exit::Success,
            false => Exit::Failure,
        };
        cards.passed &= trusted;
        let json = |out: &mut dyn Write| json(out, &mutants);
        Ok(exit.max(args.reports.publish(project, &cards, |it| human(it, &mutants), &json)?))
    })
}

/// Tries the known mistakes of the built-in games. The flag is false if a file is invalid, or if a
/// scenario fails without any mistake.
fn try_known(args: &Args, project: &Project) -> Result<(Vec<Mutant>, bool), Fatal> {
    let suite = project.load(&args.paths);
    let (cases, limits) = (args.selection.selection().cases(&suite), args.limits.limits());
    if !cases.is_empty() && cases.iter().all(|case| case.scenario.game().is_declared()) {
        return Err(needs_built_in("without `--source FILE`, `scn mutants`").into());
    }
    let tables = &project.settings.plays;
    let status = |&Case { scenario, .. }: &Case<'_>| {
        mutants::outcome(scenario, Backend::BuiltIn, tables.of(scenario.game()), limits).status()
    };
    let tried: Vec<_> = cases.par_iter().map(|case| (*case, status(case))).collect();
    let those = |wanted: fn(Status) -> bool| -> Vec<_> {
        tried.iter().filter(|(_, status)| wanted(*status)).map(|&(case, _)| case).collect()
    };
    // A scenario that fails on the right rules would seem to catch every mistake.
    let (mut sound, failing) = (those(|status| status == Status::Passed), those(Status::is_bad));
    let unplayable = cases.iter().filter(|case| case.scenario.needs_engine.is_some()).count();
    project.show_errors(&suite);
    if unplayable > 0 {
        let why = "no built-in engine has the declared games, readings or actions";
        project.console.warn(&format!("{} left out: {why}", count(unplayable, "scenario")));
    }
    for case in &failing {
        let why = "does not pass on the built-in engine, so it is left out";
        project.console.error(&format!("{} {why}", case.id()));
    }
    let trusted = failing.is_empty() && suite.invalid().next().is_none();
    if sound.is_empty() && trusted {
        return Err(format!("no scenario ran: {}", suite.why_nothing_ran(cases.len())).into());
    }
    Ok((mutants::try_all(&catchers(&mut sound), tables, limits, scenario_that_catches), trusted))
}
