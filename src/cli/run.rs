//! `scn run`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use super::flags::{LimitFlags, SelectionFlags};
use super::progress::Progress;
use super::project::with_threads;
use super::reports::{ReportFile, ReportFlags, ReportKind};
use super::subject::{Subject, SubjectFlags};
use super::{Exit, Fatal, Project, update};
use crate::report::draw::Tone;
use crate::report::human;
use crate::runner::{
    self, Baseline, Gone, Problem, Run, Selection, Suite, Tested, Verdict, Warning,
};
use crate::text::count;

const EXAMPLES: &str = "\
Examples:
  scn run                          Run the paths of scn.toml, or this folder
  scn run a.scn more/ -v           Run a file and a folder, listing each scenario
  scn run --tag smoke -k merge     Run the tagged ones whose id contains `merge`
  scn run --update                 Fill in the blanks
  scn run --engine 'node game.js'  Test your own engine
  scn run --baseline main.json --shard 1/4 --report junit=scn.xml
                                   In CI: fail on what is new in a quarter of it";

/// Run scenarios, and show what differs where a check fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Scenario files, folders of them, or `-` for standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Stop at the first failure or error
    #[arg(long)]
    fail_fast: bool,

    /// Fill in blanks, and rewrite failed expectations with what the engine gives
    #[arg(long)]
    update: bool,

    /// Run again whenever a file changes
    #[arg(long)]
    pub watch: bool,

    #[command(flatten)]
    selection: SelectionFlags,

    #[command(flatten)]
    reports: ReportFlags,

    #[command(flatten)]
    gate: GateFlags,

    #[command(flatten)]
    pub subject: SubjectFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Gate")]
struct GateFlags {
    /// Fail only on what got worse since this JSON report (repeatable)
    #[arg(long, value_name = "FILE")]
    baseline: Vec<PathBuf>,

    /// Accept that scenarios of the baseline were removed or renamed
    #[arg(long)]
    allow_gone: bool,

    /// Fail if more scenarios than this are skipped
    #[arg(long, value_name = "N")]
    max_skipped: Option<usize>,

    /// Succeed also if no scenario ran
    #[arg(long)]
    allow_empty: bool,

    /// Make any warning status 2
    #[arg(long)]
    strict: bool,
}

impl GateFlags {
    fn is_baseline(&self, report: &ReportFile) -> bool {
        self.baseline.iter().any(|path| report.is_at(path))
    }
}

impl Args {
    pub(super) fn check_report_paths(&self) -> Result<(), Fatal> {
        let is_read = |report: &&ReportFile| {
            self.subject.source().is_some_and(|source| report.is_at(source))
                || (report.kind != ReportKind::Json && self.gate.is_baseline(report))
        };
        let Some(report) = self.reports.files()?.iter().find(is_read) else { return Ok(()) };
        let path = report.path.display();
        Err(format!("the report {path} would replace a file that the run reads").into())
    }
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    args.check_report_paths()?;
    with_threads(args.jobs, || load_and_run(args, project)).inspect_err(|fatal| {
        report_abort(args, project, fatal, |report| !args.gate.is_baseline(report));
    })
}

/// The settings might have named any JSON file as the baseline, so none is replaced.
pub(super) fn report_bad_settings(args: &Args, project: &Project, fatal: &Fatal) {
    report_abort(args, project, fatal, |report| {
        !args.gate.is_baseline(report) && (report.kind != ReportKind::Json || !report.path.exists())
    });
}

/// A run that never began still gets its reports, so that no green one from before is left.
fn report_abort(
    args: &Args,
    project: &Project,
    fatal: &Fatal,
    may_write: impl Fn(&ReportFile) -> bool,
) {
    let run = Run { problems: vec![Problem::trouble(fatal.to_string())], ..Run::default() };
    if !args.reports.is_for_people() {
        // The status is 2 whether or not this works.
        _ = args.reports.print(&run, project);
    }
    for report in args.reports.files().unwrap_or_default().iter().filter(|report| may_write(report))
    {
        report.save(&run, project);
    }
}

fn load_and_run(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let started = Instant::now();
    let selection = args.selection.selection();
    let baseline = (!args.gate.baseline.is_empty())
        .then(|| Baseline::read(&args.gate.baseline))
        .transpose()?;
    let mut suite = project.suite(&args.paths);
    let mut problems = Vec::new();
    if args.update {
        // A program that the settings name is tested afterwards, as in any other run.
        if args.subject.source().is_some() && !project.config.supplied("program") {
            return Err("`--update` takes its values from an engine, not from `--program`"
                .to_owned()
                .into());
        }
        let (engine, limits) = (args.subject.engine.engine(project), args.limits.limits());
        let for_people = args.reports.is_for_people();
        problems.extend(update::apply(project, &suite, &selection, &engine, limits, for_people)?);
        suite = project.suite(&args.paths);
    }

    let mut run = test(args, project, &suite, &selection, baseline.as_ref())?;
    run.problems.extend(problems);
    if args.gate.strict {
        run.refuse_warnings();
    }
    run.elapsed = started.elapsed();
    let whole =
        selection.is_everything() && baseline.is_some_and(|baseline| baseline.lies_within(&suite));
    let exit = publish(args, project, &run, whole);
    // Freeing a large suite takes a while, and the process need not wait for that.
    drop(run);
    rayon::spawn(move || drop(suite));
    exit
}

fn test<'a>(
    args: &Args,
    project: &Project,
    suite: &'a Suite,
    selection: &Selection,
    baseline: Option<&Baseline>,
) -> Result<Run<'a>, Fatal> {
    let mut run = Run {
        about: Some(project.config.about(args.subject.under_test())),
        invalid: suite.invalid().collect(),
        warnings: warnings(args, project, suite, selection),
        ..Run::default()
    };
    // Every shard prepares for the whole selection, so that all of them refuse the same things.
    let unsharded = Selection { shard: None, ..selection.clone() };
    let selected: Vec<_> = suite.cases().filter(|case| unsharded.selects(case)).collect();
    let subject = Subject::prepare(&args.subject, project, &selected)?;
    let (mut cases, elsewhere): (Vec<_>, Vec<_>) =
        selected.into_iter().partition(|case| selection.selects(case));
    if let (true, Some(first)) = (args.fail_fast, run.invalid.first()) {
        cases.retain(|case| case.file.name < first.name);
        run.invalid.truncate(1);
    }

    let (limits, frames) = (args.limits.limits(), args.reports.frames());
    let test = |case| {
        let tested = Tested::new(case, subject.test(&case, limits, frames));
        let change = baseline.and_then(|baseline| baseline.change(&tested));
        Tested { change, suggest_update: !args.update, ..tested }
    };
    run.results = Progress::during(cases.len(), |progress| {
        runner::execute(&cases, test, |tested| {
            let red = tested.verdict() != Verdict::Success;
            progress.advance(red);
            red && (args.fail_fast || subject.gave_up().is_some())
        })
    });

    // An empty shard is fine if another one has work. An outside engine may skip all of that work,
    // which only playing it can show.
    let anything_runs =
        || run.results.iter().any(Tested::ran) || elsewhere.iter().any(|&case| test(case).ran());
    let is_idle = run.invalid.is_empty() && !args.gate.allow_empty && !anything_runs();
    if let Some(why) = subject.gave_up() {
        return Err(why);
    }
    let skipped = run.summary().skipped;
    if is_idle {
        let why = suite.why_nothing_ran(skipped + elsewhere.len());
        run.problems.push(Problem::trouble(format!(
            "no scenario ran: {why}; `--allow-empty` accepts that"
        )));
    }
    if let Some(most) = args.gate.max_skipped.filter(|&most| skipped > most) {
        let message =
            format!("{} skipped, and `--max-skipped` allows {most}", count(skipped, "scenario"));
        run.problems.push(Problem { verdict: Verdict::Failure, message });
    }
    if let Some(baseline) = baseline {
        if run.invalid.is_empty() && !baseline.shares_an_id_with(suite) {
            run.problems.push(Problem::trouble("the baseline shares no id with this suite: was it made from other files, or in another folder?"));
        }
        run.gone = Some(Gone {
            scenarios: baseline.gone(suite, selection),
            allowed: args.gate.allow_gone,
        });
    }
    Ok(run)
}

fn warnings<'a>(
    args: &Args,
    project: &Project,
    suite: &'a Suite,
    selection: &Selection,
) -> Vec<Warning<'a>> {
    let mut asked = selection.clone();
    // The settings speak of the whole suite, and a part of it need not have their tags.
    if !args.paths.is_empty() && project.config.supplied("skip-tag") {
        asked.skip_tags.clear();
    }
    [asked.unused(suite), project.warnings(suite)].concat()
}

fn publish(args: &Args, project: &Project, run: &Run<'_>, whole: bool) -> Result<Exit, Fatal> {
    project.console.remark(|screen| human::warnings(screen, &run.warnings));
    let printed = args
        .reports
        .print(run, project)
        .map_or_else(|fatal| fatal.report(&project.console), |()| Exit::Success);
    project.console.remark(|screen| human::problems(screen, run));

    let (baselines, others): (Vec<_>, Vec<_>) =
        args.reports.files()?.iter().partition(|report| args.gate.is_baseline(report));
    let mut exit = others
        .iter()
        .map(|report| report.save(run, project))
        .fold(printed.max(run.verdict().into()), Exit::max);
    for report in baselines {
        // If a failed run became the baseline, its retry would succeed.
        if whole && exit == Exit::Success {
            exit = report.save(run, project);
        } else {
            let note = format!(
                "note: {} is the baseline, so only a whole run that succeeds replaces it",
                report.path.display()
            );
            project.console.remark(|screen| _ = screen.line(Tone::Warning, &note));
        }
    }
    Ok(exit)
}
