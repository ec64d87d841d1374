//! `scn run`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use super::flags::{LimitFlags, SelectionFlags};
use super::progress::Progress;
use super::project::with_threads;
use super::subject::{Subject, SubjectFlags};
use super::{Exit, Fatal, Project, update, watch};
use crate::report::html;
use crate::report::human::{self, Detail};
use crate::report::json;
use crate::runner::{self, Case, Run, Suite, Tested};
use crate::text::count;

const EXAMPLES: &str = "\
Examples:
  scn run                        Run the paths of scn.toml, or this folder
  scn run a.scn more/ -v         Run a file and a folder, a line for each scenario
  scn run --tag smoke -k merge   Run the tagged scenarios whose id contains `merge`
  scn run --format json          Print a report for other programs";

/// Run scenarios, and show what differs where a check fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Scenario files, folders of them, or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Stop at the first failure or error
    #[arg(long)]
    fail_fast: bool,

    /// Succeed also if no scenario ran
    #[arg(long)]
    allow_empty: bool,

    /// Fill in blanks, and rewrite failed expectations with what the built-in engines give
    #[arg(long)]
    update: bool,

    /// Run again whenever a file changes
    #[arg(long)]
    watch: bool,

    /// Print a line for each scenario
    #[arg(short, long, overrides_with = "quiet", help_heading = "Output")]
    verbose: bool,

    /// Print only the failures and the summary
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,

    /// What goes to standard output
    #[arg(long, default_value = "human", help_heading = "Output")]
    format: Format,

    /// Also write a report to a file (repeatable)
    #[arg(long, value_name = "KIND=FILE", help_heading = "Output")]
    report: Vec<String>,

    #[command(flatten)]
    subject: SubjectFlags,

    #[command(flatten)]
    selection: SelectionFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Human,
    Json,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    if args.watch {
        return watch::forever(project, &args.paths, args.subject.source());
    }
    with_threads(args.jobs, || {
        let started = Instant::now();
        let mut suite = project.load(&args.paths);
        let mut updated = Exit::Success;
        if args.update {
            if !args.subject.is_built_in() {
                return Err("`--update` takes its values from the built-in engines only"
                    .to_owned()
                    .into());
            }
            updated = update::apply(
                project,
                &suite,
                &args.selection.selection(),
                args.limits.limits(),
                args.format == Format::Human,
            )?;
            suite = Suite::load(&project.paths(&args.paths), &project.config.root);
        }
        let run = test(args, project, &suite, started)?;
        for path in args.report.iter().filter_map(|report| report.strip_prefix("html=")) {
            crate::files::write_whole(path.as_ref(), |out| html::write(out, &run))
                .map_err(|error| error.to_string())?;
        }
        let detail = match (args.verbose, args.quiet) {
            (true, _) => Detail::Verbose,
            (_, true) => Detail::Quiet,
            _ => Detail::Normal,
        };
        project.console.print(|out| match args.format {
            Format::Human => human::write(out, &run, project.console.screen(), detail),
            Format::Json => json::write(out, &run),
        })?;
        let summary = run.summary();
        match summary {
            _ if summary.errors > 0 || updated == Exit::Trouble => Ok(Exit::Trouble),
            _ if summary.failed > 0 => Ok(Exit::Failure),
            _ if summary.passed > 0 || args.allow_empty => Ok(Exit::Success),
            _ => Err(format!(
                "no scenario ran: {}; `--allow-empty` accepts that",
                why_empty(&suite, summary.skipped)
            )
            .into()),
        }
    })
}

fn test<'a>(
    args: &Args,
    project: &Project,
    suite: &'a Suite,
    started: Instant,
) -> Result<Run<'a>, Fatal> {
    let (selection, limits) = (args.selection.selection(), args.limits.limits());
    let mut invalid: Vec<_> = suite.invalid().collect();
    let mut cases: Vec<_> = suite.cases().filter(|case| selection.selects(case)).collect();
    if let (true, Some(first)) = (args.fail_fast, invalid.first()) {
        cases.retain(|case| case.file.name < first.name);
        invalid.truncate(1);
    }
    let subject = Subject::prepare(&args.subject, project, &cases)?;
    let frames = if args.report.is_empty() { 1 } else { html::FRAMES };
    let results = Progress::during(cases.len(), |progress| {
        let test = |case: &Case<'_>| subject.test(case, limits, frames);
        runner::execute(&cases, test, |tested: &Tested<'_>| {
            let bad = tested.outcome.status().is_bad();
            progress.advance(bad);
            bad && (args.fail_fast || subject.gave_up().is_some())
        })
    });
    subject
        .gave_up()
        .map_or(Ok(Run { invalid, results, elapsed: started.elapsed() }), |why| Err(why.into()))
}

pub(super) fn why_empty(suite: &Suite, skipped: usize) -> String {
    match suite.cases().count() {
        _ if skipped > 0 => "every selected scenario was skipped".to_owned(),
        _ if suite.files.is_empty() => "no .scn file was found".to_owned(),
        0 => "the files hold no scenario".to_owned(),
        all => format!("the filters leave none of {}", count(all, "scenario")),
    }
}
