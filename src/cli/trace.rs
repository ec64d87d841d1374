//! `scn trace`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use rayon::prelude::*;

use super::flags::{LimitFlags, SeedFlag, SelectionFlags};
use super::subject::{AgainstFlag, EngineFlags, gave_up};
use super::{Exit, Fatal, Project};
use crate::report::draw::Tone;
use crate::report::trace;
use crate::runner::trace::Trace;
use crate::runner::{Run, Tested};

const EXAMPLES: &str = "\
Examples:
  scn trace merge.scn                      Show every tick of every scenario in a file
  scn trace scenarios -k 'sample 1'        Show one scenario
  scn trace long.scn --ticks 38..42        Show ticks 38 to 42
  scn trace a.scn --engine 'node game.js'  Show what your own engine does
  scn trace a.scn --wire                   Also show each line to and from that engine";

/// Show the board, the readings and the checks of every tick
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Scenario files, folders of them, or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Only these ticks, both ends included; either end may be left out
    #[arg(long, value_name = "A..B", value_parser = ticks)]
    ticks: Option<RangeInclusive<u64>>,

    /// Also show each request to your engine, its reply, and what came on standard error
    #[arg(long)]
    wire: bool,

    #[command(flatten)]
    selection: SelectionFlags,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten, next_help_heading = "Your own code (no sandbox: it runs with your rights)")]
    engine: EngineFlags,

    #[command(flatten)]
    against: AgainstFlag,

    #[command(flatten)]
    limits: LimitFlags,
}

fn ticks(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let ends = match text.split_once("..") {
        Some((first, last)) => end(first, 0).zip(end(last, u64::MAX)),
        None => text.parse().ok().map(|tick| (tick, tick)),
    };
    match ends {
        Some((first, last)) if first <= last => Ok(first..=last),
        Some(_) => Err("the first tick is after the last"),
        None => Err("expected ticks such as 38..42, 38.., ..42 or 40"),
    }
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let engine = args.against.engine(&args.engine, project)?;
    if args.wire && engine.pool.is_none() {
        return Err(
            "`--wire` shows the lines to and from your engine, so it needs `--engine`".into()
        );
    }
    if project.settings.flag("program").is_some() && engine.pool.is_none() {
        let note = "`trace` plays the built-in engines, not the program that the settings name";
        project.console.warn(note);
    }
    let suite = project.load(&args.paths).with_seed(args.seed.seed);
    project.show_errors(&suite);
    let cases = args.selection.selection().cases(&suite);
    let play =
        |&case| Trace::play(case, &engine, args.limits.limits(), args.ticks.as_ref(), args.wire);
    let traces: Vec<_> = cases.par_iter().map(play).collect();
    gave_up(&engine).map_or(Ok(()), Err)?;
    let mut screen = project.console.screen();
    project
        .console
        .print(|out| traces.iter().try_for_each(|trace| trace::write(out, &mut screen, trace)))?;

    let results: Vec<_> = traces.into_iter().map(|trace| trace.tested).collect();
    let run = Run { invalid: suite.invalid().collect(), results, ..Run::default() };
    if run.invalid.is_empty() && !run.results.iter().any(Tested::ran) {
        let why = suite.why_nothing_ran(run.results.len());
        return Err(format!("nothing was traced: {why}").into());
    }
    project.console.line(Tone::Strong, &run.summary().to_string())?;
    Ok(run.verdict())
}
