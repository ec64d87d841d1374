//! `scn run`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::flags::{LimitFlags, SeedFlag, SelectionFlags};
use super::inputs::Inputs;
use super::progress::Progress;
use super::project::with_threads;
use super::reports::{ReportFile, ReportFlags, ReportKind};
use super::stale::{self, RawSettings};
use super::subject::{Subject, SubjectFlags};
use super::{Exit, Fatal, Project, update};
use crate::check::Scenario;
use crate::interpreter::Outcome;
use crate::report::draw::Tone;
use crate::report::human;
use crate::report::items::Item;
use crate::runner::{
    self, About, Baseline, Case, Gone, Problem, Run, Selection, Suite, Tested, UnderTest, Verdict,
    Warning,
};
use crate::text::count;

const EXAMPLES: &str = "\
Examples:
  scn run                          Run the paths of scn.toml, or this folder
  scn run a.scn more/ -v           Run a file and a folder, listing each scenario
  scn run --tag smoke -k merge     Run the tagged ones whose id contains `merge`
  scn run --update                 Fill in the blanks
  scn run --seed random            Play other random games than last time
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
    seed: SeedFlag,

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
    fn suite(&self, project: &Project) -> Suite {
        let plays_early = self.subject.is_built_in() && !self.update;
        let on_checked = |scenario: &mut Scenario| {
            if plays_early {
                runner::play_early(scenario, &project.config.plays, self.limits.limits());
            }
        };
        let paths = project.paths(&self.paths);
        self.seed.apply(Suite::load_some(&paths, &project.config.root, |_| true, &on_checked))
    }

    fn about(&self, project: &Project) -> About {
        About {
            subject: self.subject.under_test(),
            against: self.subject.against.command.as_ref().map(ToString::to_string),
            settings: project.config.file.as_deref().map(runner::shown),
            profile: project.config.profile.clone(),
            seed: self.seed.seed,
        }
    }

    /// What the run reads, as far as the flags and the settings tell. The baselines are not in it.
    pub(super) fn inputs(&self, project: &Project) -> Inputs {
        let mut inputs = Inputs::of(project, &self.paths);
        inputs.add(self.subject.files(project));
        inputs
    }

    pub(super) fn check_report_paths(&self, inputs: &Inputs) -> Result<(), Fatal> {
        for report in self.reports.files() {
            let is_baseline = report.kind != ReportKind::Json && self.gate.is_baseline(report);
            let lost =
                inputs.at(&report.path).or(is_baseline.then_some("a file that the run reads"));
            if let Some(lost) = lost {
                let path = report.path.display();
                return Err(format!("the report {path} would replace {lost}").into());
            }
        }
        self.reports.check_paths()
    }

    /// The reports that a run may write though it has no results.
    fn spare_reports(&self, inputs: &Inputs, settings: &RawSettings) -> Vec<&ReportFile> {
        let is_spare = |report: &&ReportFile| {
            !self.gate.is_baseline(report)
                && inputs.at(&report.path).is_none()
                && !settings.may_need(report)
                && report.is_safe_to_write()
        };
        self.reports.files().iter().filter(is_spare).collect()
    }
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let mut inputs = args.inputs(project);
    let settings = RawSettings::read(project.config.file.as_deref());
    let about = Some(args.about(project));
    // This stands if the run is killed. If it can't be written, the real report will say so.
    let unfinished = Run { about: about.clone(), ..stale::aborted("the run did not finish") };
    let reports = args.spare_reports(&inputs, &settings).into_iter();
    reports.filter(|it| it.holds_an_earlier_one()).for_each(|it| _ = it.write(&unfinished));

    with_threads(args.jobs, || load_and_run(args, project, &mut inputs)).inspect_err(|fatal| {
        let run = Run { about, ..stale::aborted(fatal.to_string()) };
        report_abort(args, project, &run, &args.spare_reports(&inputs, &settings));
    })
}

/// `path` is that of the settings, if there are any.
pub(super) fn report_bad_settings(
    args: &Args,
    project: &Project,
    path: Option<&Path>,
    fatal: &Fatal,
) {
    let mut inputs = args.inputs(project);
    inputs.add(path);
    let reports = args.spare_reports(&inputs, &RawSettings::read(path));
    report_abort(args, project, &stale::aborted(fatal.to_string()), &reports);
}

/// A run that never began still gets its reports, so that no green one from before is left.
fn report_abort(args: &Args, project: &Project, run: &Run<'_>, reports: &[&ReportFile]) {
    if !args.reports.is_for_people() {
        // The status is 2 whether or not this works.
        _ = args.reports.print(run, project);
    }
    reports.iter().for_each(|report| _ = report.save(run, project));
}

fn load_and_run(args: &Args, project: &Project, inputs: &mut Inputs) -> Result<Exit, Fatal> {
    let started = Instant::now();
    let mut suite = args.suite(project);
    inputs.add_suite(&suite);
    args.check_report_paths(inputs)?;
    let selection = args.selection.selection();
    let baseline = (!args.gate.baseline.is_empty())
        .then(|| Baseline::read(&args.gate.baseline))
        .transpose()?;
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
        suite = args.suite(project);
    }

    let mut run = test(args, project, &suite, &selection, baseline.as_ref())?;
    run.problems.extend(problems);
    run.warn_of_idle_play();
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
        about: Some(args.about(project)),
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
    let dropped = |case: &Case<'_>| baseline.is_some_and(|it| it.is_dropped(case, selection));
    if suite.cases().any(|case| dropped(&case)) {
        cases = suite.cases().filter(|case| selection.selects(case) || dropped(case)).collect();
    }
    if let (true, Some(first)) = (args.fail_fast, run.invalid.first()) {
        cases.retain(|case| case.file.name < first.name);
        run.invalid.truncate(1);
    }

    let (limits, frames) = (args.limits.limits(), args.reports.frames());
    let test = |case| {
        let outcome = match dropped(&case) {
            true => Outcome::Skipped("its new tags or game leave it out of this run".to_owned()),
            false if case.scenario.has_passed => Outcome::Passed,
            false => subject.test(&case, limits, frames),
        };
        let tested = Tested::new(case, outcome);
        let change = baseline.and_then(|baseline| baseline.change(&tested));
        Tested { change, suggest_update: tested.suggest_update && !args.update, ..tested }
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
    let is_whole = run.invalid.is_empty() && run.results.len() == cases.len();
    let mut is_idle = is_whole && !run.results.iter().any(Tested::ran);
    if is_idle && let Some(tried) = elsewhere.iter().map(|&case| test(case)).find(Tested::ran) {
        is_idle = false;
        if matches!(&tried.outcome, Outcome::Failed(evidence) if evidence.now.is_none()) {
            let why = Item::Tested(&tried).message();
            run.problems.push(Problem::trouble(format!("the engine starts no game: {why}")));
        }
    }
    if let Some(why) = subject.gave_up() {
        return Err(why);
    }
    let skipped = run.summary().skipped;
    if is_idle && !args.gate.allow_empty {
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
        if baseline.tested_own_code && matches!(args.about(project).subject, UnderTest::BuiltIn) {
            let why = "the baseline tested your own code, but this run tests the built-in engines";
            run.warnings.push(Warning::OfRun(why.to_owned()));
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
        args.reports.files().iter().partition(|report| args.gate.is_baseline(report));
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
