//! `scn check`

use std::path::PathBuf;

use super::flags::Format;
use super::{Exit, Fatal, Project};
use crate::report::{human, json};
use crate::runner::{Problem, Run};

const EXAMPLES: &str = "\
Examples:
  scn check                  Check the paths of scn.toml, or this folder
  scn check new.scn          Check one file
  scn check --format json    List the errors for another program";

/// Report every error in scenario files, without running them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Scenario files, folders of them, or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// What goes to standard output
    #[arg(long, default_value = "human")]
    format: Format,

    /// Succeed also if there is no scenario
    #[arg(long)]
    allow_empty: bool,

    /// Make any warning status 2
    #[arg(long)]
    strict: bool,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let suite = project.suite(&args.paths);
    let (invalid, warnings) = (suite.invalid().collect(), suite.warnings(&project.settings));
    let mut run = Run { invalid, warnings, ..Run::default() };
    if run.invalid.is_empty() && suite.cases().next().is_none() && !args.allow_empty {
        let why = suite.why_nothing_ran(0);
        run.problems.push(Problem::trouble(format!("nothing was checked: {why}")));
    }
    if args.strict {
        run.refuse_warnings();
    }
    project.console.remark(|screen| human::warnings(screen, &run.warnings));
    match args.format {
        Format::Human => project.console.show(|screen| human::checked(screen, &suite))?,
        Format::Json => project.console.print(|out| json::write(out, &run))?,
    }
    project.console.remark(|screen| human::problems(screen, &run));
    Ok(run.verdict())
}
