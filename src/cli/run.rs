//! `scn run`

use std::num::NonZeroUsize;
use std::path::PathBuf;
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
use crate::runner::{self, About, Baseline, Case, Gate, PlayedAhead, Problem, Run, Suite, Warning};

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

    /// Accept this many skips, also if the engine causes them, and fail on more
    #[arg(long, value_name = "N")]
    max_skipped: Option<usize>,

    /// Succeed also if no scenario ran, or a tag, filter or game selects none
    #[arg(long)]
    allow_empty: bool,

    /// Make any warning status 2
    #[arg(long)]
    strict: bool,
}

impl Args {
    fn suite(&self, project: &Project) -> Suite {
        let plays_early = self.subject.is_built_in() && !self.update;
        let on_checked = |scenario: &mut Scenario| {
            if plays_early {
                runner::play_early(scenario, &project.settings.plays, self.limits.limits());
            }
        };
        let paths = project.paths(&self.paths);
        let suite = Suite::load_some(&paths, &project.settings.root, |_| true, &on_checked);
        suite.with_seed(self.seed.seed)
    }

    fn about(&self, project: &Project) -> About {
        let against = self.subject.against.command.as_ref().map(ToString::to_string);
        let about = About::new(self.subject.under_test(), &project.settings);
        About { against, seed: self.seed.seed, ..about }
    }

    fn gate(&self, project: &Project) -> Result<Gate, Fatal> {
        let GateFlags { ref baseline, allow_gone, max_skipped, allow_empty, .. } = self.gate;
        Ok(Gate {
            selection: self.selection.selection(),
            baseline: (!baseline.is_empty()).then(|| Baseline::read(baseline)).transpose()?,
            max_skipped: max_skipped.or(project.settings.max_skipped),
            allow_gone,
            allow_empty,
            // The settings are meant for the whole suite. The typed paths need not have every tag.
            allow_unused_skip_tags: !self.paths.is_empty() && project.is_from_settings("skip-tag"),
            fail_fast: self.fail_fast,
            is_command_line: true,
        })
    }

    fn is_baseline(&self, report: &ReportFile) -> bool {
        self.gate.baseline.iter().any(|path| report.is_at(path))
    }

    /// What the run reads, as far as the flags and the settings tell. This leaves out the baselines.
    pub(super) fn inputs(&self, project: &Project) -> Inputs {
        let mut inputs = Inputs::of(project, &self.paths);
        inputs.add(self.subject.files(project));
        inputs
    }

    pub(super) fn check_report_paths(&self, inputs: &Inputs) -> Result<(), Fatal> {
        let mut reports = self.reports.report.iter();
        if let Some(report) = reports.find(|it| it.kind != ReportKind::Json && self.is_baseline(it))
        {
            let path = report.path.display();
            return Err(format!("the report {path} would replace a file that the run reads").into());
        }
        ReportFile::check_paths(&self.reports.report, inputs)
    }

    /// The reports that a run without results may write: all except those that could replace an input.
    fn writable_reports(&self, inputs: &Inputs, project: &Project) -> Vec<&ReportFile> {
        let settings = RawSettings::read(project.settings.file.as_deref());
        let is_safe = |report: &&ReportFile| {
            !self.is_baseline(report)
                && inputs.at(&report.path).is_none()
                && !settings.may_need(report)
                && report.is_safe_to_write()
        };
        self.reports.report.iter().filter(is_safe).collect()
    }
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let (mut inputs, about) = (args.inputs(project), Some(args.about(project)));
    // This report remains if the run is killed. A write error is ignored, since the final write reports
    // it.
    let unfinished = stale::aborted("the run did not finish", about.clone());
    let reports = args.writable_reports(&inputs, project).into_iter();
    reports.filter(|it| it.holds_a_report()).for_each(|it| _ = it.write(&unfinished));

    with_threads(args.jobs, || load_and_run(args, project, &mut inputs))
        .inspect_err(|fatal| report_abort(args, project, &inputs, &stale::aborted(fatal, about)))
}

/// A run that never began still gets its reports, so that no earlier green report is left.
pub(super) fn report_abort(args: &Args, project: &Project, inputs: &Inputs, run: &Run<'_>) {
    if !args.reports.is_for_people() {
        // The status is 2 whether or not this works.
        _ = args.reports.print(run, project);
    }
    args.writable_reports(inputs, project).iter().for_each(|report| _ = report.save(run, project));
}

fn load_and_run(args: &Args, project: &Project, inputs: &mut Inputs) -> Result<Exit, Fatal> {
    let started = Instant::now();
    let mut suite = args.suite(project);
    inputs.add_suite(&suite);
    args.check_report_paths(inputs)?;
    let gate = args.gate(project)?;
    let (limits, frames) = (args.limits.limits(), args.reports.frames());
    let mut not_updated = None;
    if args.update {
        // A program that the settings name is tested afterwards, as in any other run.
        if args.subject.source().is_some() && !project.is_from_settings("program") {
            return Err("`--update` takes its values from an engine, not from `--program`".into());
        }
        let engine = args.subject.against.engine(&args.subject.engine, project)?;
        let (selection, for_people) = (&gate.selection, args.reports.is_for_people());
        // Under `--watch` only blanks are filled in, so that a value that was just typed is not lost.
        not_updated =
            update::apply(project, &suite, selection, &engine, limits, for_people, args.watch)?;
        suite = args.suite(project);
    }

    // Every shard prepares for the whole selection, so that all of them refuse the same things.
    let mut subject =
        Subject::prepare(&args.subject, project, &gate.selection.in_all_shards(&suite))?;
    if let Subject::Engine(engine) = &mut subject {
        // Any JSON report may become a baseline.
        engine.lists_all_failures = gate.baseline.is_some() || args.reports.has_json();
    }
    let cases = gate.cases(&suite);
    let run_on = |subject: &Subject, ahead: &PlayedAhead| {
        let play = |case: Case<'_>| match case.scenario.has_passed || ahead.has_passed(&case) {
            true => Outcome::Passed { is_turned: false },
            false => subject.test(&case, limits, frames),
        };
        let run = Progress::during(cases.len(), |progress| {
            gate.run(&suite, &cases, &project.settings, args.about(project), play, |red| {
                progress.advance(red);
                red && subject.gave_up().is_some()
            })
        });
        subject.gave_up().map_or(Ok(run), Err)
    };
    let ahead = match &subject {
        Subject::Engine(engine) => Progress::during(cases.len(), |progress| {
            PlayedAhead::play(engine, &cases, limits, |has_failed| {
                progress.advance(has_failed);
                !(has_failed && gate.fail_fast)
            })
        }),
        Subject::Program(..) => PlayedAhead::default(),
    };
    let mut run = run_on(&subject, &ahead)?;
    if ahead.is_contradicted_by(&run) {
        run = run_on(&subject, &PlayedAhead::default())?;
    }
    let disorders = subject.finish();
    if let Some(error) = disorders.iter().find_map(|it| it.extra_reply.as_ref()) {
        run = run_on(&subject, &PlayedAhead::default())?;
        if run.verdict() == Exit::Success {
            let message = format!("after an earlier game in the same process, {error}");
            run.problems.push(Problem::failure(message));
        }
    }
    drop(subject);
    run.warnings.extend(disorders.into_iter().filter_map(|it| it.bad_exit).map(Warning::OfRun));
    if args.gate.strict {
        run.refuse_warnings();
    }
    run.results.iter_mut().for_each(|tested| tested.suggest_update &= !args.update);
    run.problems.extend(not_updated);
    run.elapsed = started.elapsed();
    let exit = publish(args, project, &run, gate.covers_baseline(&suite));
    // Freeing a large suite takes a while, and the process need not wait for that.
    drop(run);
    rayon::spawn(move || drop(suite));
    Ok(exit)
}

fn publish(args: &Args, project: &Project, run: &Run<'_>, whole: bool) -> Exit {
    project.console.remark(|screen| human::warnings(screen, &run.warnings));
    let printed = args.reports.print(run, project).err().map(|it| it.report(&project.console));
    project.console.remark(|screen| human::problems(screen, run));

    let (baselines, others): (Vec<_>, Vec<_>) =
        args.reports.report.iter().partition(|report| args.is_baseline(report));
    let saved = others.iter().map(|report| report.save(run, project));
    let mut exit = saved.chain(printed).fold(run.verdict(), Exit::max);
    for report in baselines {
        // If a failed run became the baseline, its retry would succeed.
        if whole && exit == Exit::Success {
            exit = report.exit(report.write_or_keep(run), project);
        } else {
            let path = report.path.display();
            let note = format!(
                "note: {path} is the baseline, so only a whole run that succeeds replaces it"
            );
            project.console.remark(|screen| _ = screen.line(Tone::Warning, &note));
        }
    }
    exit
}
