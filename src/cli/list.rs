//! `scn list`

use std::path::PathBuf;

use super::flags::SelectionFlags;
use super::project::with_threads;
use super::{Exit, Fatal, Project};
use crate::report::draw::{self, Severity, Tone};
use crate::runner::Selection;

const EXAMPLES: &str = "\
Examples:
  scn list scenarios      List every scenario under a folder
  scn list --tag smoke    See what `scn run --tag smoke` would run";

/// Print the ids of the selected scenarios, one a line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Scenario files, folders of them, or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Succeed also if no scenario is selected
    #[arg(long)]
    allow_empty: bool,

    #[command(flatten)]
    selection: SelectionFlags,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let suite = with_threads(None, || Ok(project.load(&args.paths)))?;
    let selection = args.selection.selection();
    let cases: Vec<_> = suite.cases().filter(|case| selection.selects(case)).collect();
    project
        .console
        .show(|screen| cases.iter().for_each(|case| _ = screen.line(Tone::Plain, &case.id())))?;
    project.console.remark(|screen| {
        suite.invalid().for_each(|file| draw::diagnostics(screen, file, Severity::Error))
    });
    if suite.invalid().next().is_some() {
        return Ok(Exit::Trouble);
    }
    // A shard may be empty, as long as another one has work.
    let unsharded = Selection { shard: None, ..selection };
    if !suite.cases().any(|case| unsharded.selects(&case)) && !args.allow_empty {
        return Err(format!("nothing to list: {}", suite.why_nothing_ran(0)).into());
    }
    Ok(Exit::Success)
}
