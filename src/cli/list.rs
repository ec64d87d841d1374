//! `scn list`

use std::path::PathBuf;

use serde_json::json;

use super::flags::{Format, SelectionFlags};
use super::{Exit, Fatal, Project};
use crate::report::draw::Tone;
use crate::report::json::write_pretty;
use crate::runner::Case;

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

    /// What goes to standard output
    #[arg(long, default_value = "human")]
    format: Format,
    /// Succeed also if no scenario is selected
    #[arg(long)]
    allow_empty: bool,

    #[command(flatten)]
    selection: SelectionFlags,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let (suite, selection) = (project.load(&args.paths), args.selection.selection());
    let cases = selection.cases(&suite);
    let entry = |case: &Case<'_>| json!({ "id": case.id(), "file": case.file.name, "name": case.scenario.name });
    match args.format {
        Format::Human => project
            .console
            .show(|screen| cases.iter().for_each(|case| _ = screen.line(Tone::Plain, &case.id()))),
        Format::Json => {
            project.console.print(|out| write_pretty(out, &Vec::from_iter(cases.iter().map(entry))))
        }
    }?;
    project.show_errors(&suite);
    if suite.invalid().next().is_some() {
        return Ok(Exit::Trouble);
    }
    // A shard may be empty, as long as another one has work.
    if selection.in_all_shards(&suite).is_empty() && !args.allow_empty {
        return Err(format!("nothing to list: {}", suite.why_nothing_ran(0)).into());
    }
    Ok(Exit::Success)
}
