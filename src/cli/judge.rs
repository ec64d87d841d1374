//! `scn judge`

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};
use rayon::prelude::*;

use super::game::{GameArg, searches};
use super::inputs::Inputs;
use super::progress::Progress;
use super::project::with_threads;
use super::reports::ReportFile;
use super::subject::ProgramFlags;
use super::{Exit, Fatal, Project};
use crate::files::write_whole;
use crate::judge::class::{self, Class, Solution};
use crate::judge::inputs::JudgeInputs;
use crate::judge::program::Limits;
use crate::judge::solution::Submission;
use crate::model::Judgement;
use crate::powers::judge::Judge;
use crate::process::{Sandbox, for_shell};
use crate::report::findings::{Findings, Rerun, Row, data, human};
use crate::report::html;
use crate::search::{Effort, Finding, RunLock, SAVED, USUAL_CASES};
use crate::text::{all_of, cause, quote};

const EXAMPLES: &str = "\
The code runs in a sandbox, where the system has one (Linux 6.2 or later).

Examples:
  scn judge snake main.py                       Find a small input on which it is wrong
  scn judge 2048 Main.java --cases 3000         Look for longer
  scn judge 2048 class/ --report html=all.html  Judge each student in a folder or a zip";

/// Find and explain a small input that a solution gets wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Which problem they solve
    #[arg(value_name = "GAME", ignore_case = true)]
    problem: GameArg,

    /// Source files, executables, or folders or zips of a class
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,

    /// In a search: how many moves may be made, up to 10 [default: the judge's]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..=10))]
    depth: Option<u32>,

    /// What goes to standard output
    #[arg(long, default_value = "human")]
    format: Format,

    /// Also write an html, csv or json report (repeatable)
    #[arg(long, value_name = "KIND=FILE", value_parser = OsStringValueParser::new().try_map(ReportFile::<ReportKind>::parse))]
    report: Vec<ReportFile<ReportKind>>,

    #[command(flatten)]
    search: SearchFlags,

    #[command(flatten)]
    limits: ProgramFlags,

    /// Run the code with your own rights
    #[arg(long, overrides_with = "sandbox")]
    no_sandbox: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Csv,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ReportKind {
    Html,
    Csv,
    Json,
}

/// The flags that `judge` and `stress` share.
#[derive(clap::Args)]
pub(super) struct SearchFlags {
    /// The same seed gives the same cases [default: a new one, which is printed]
    #[arg(long, value_name = "N", value_parser = super::flags::seed)]
    seed: Option<u64>,

    /// How many cases to try [default: 300; in `stress`, 3000 for a declared game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub cases: Option<u32>,

    /// How many runs go side by side [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// Where counterexamples are saved
    #[arg(long, value_name = "DIR", default_value = "scn-failures")]
    out: PathBuf,

    #[arg(from_global)]
    config: Option<PathBuf>,

    #[arg(from_global)]
    profile: Option<String>,
}

impl SearchFlags {
    pub(super) fn rerun(&self, project: &Project, mut flags: Vec<String>) -> Rerun {
        let config = self.config.as_ref().map(|path| path.display().to_string());
        for (flag, value) in [("--config", &config), ("--profile", &self.profile)] {
            flags.extend(value.iter().map(|value| for_shell(&[flag, value])));
        }
        Rerun { flags, engine_is_a_setting: project.is_from_settings("engine") }
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(super::flags::new_seed)
    }

    pub(super) fn cases(&self) -> usize {
        self.cases.map_or(USUAL_CASES, |it| it as usize)
    }

    /// The path for a counterexample. It is never the path of a file that the user wrote.
    pub(super) fn path(&self, stem: &str) -> String {
        let (mut path, mut number) = (self.out.join(format!("{stem}.scn")), 1);
        while path.symlink_metadata().is_ok() && !was_saved_by_us(&path) {
            number += 1;
            path = self.out.join(format!("{stem}.{number}.scn"));
        }
        path.display().to_string()
    }
}

fn was_saved_by_us(path: &Path) -> bool {
    let mut start = [0; SAVED.len()];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == SAVED.as_bytes()
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    if args.depth.is_some() {
        args.problem.must_take("`--depth` is", searches)?;
    }
    let judge = args.problem.judge()?;
    let is_class = args.sources.len() > 1 || class::is_collection(&args.sources[0]);
    let limits = limits(args, judge, project, is_class)?;
    let Class { solutions, warnings, .. } =
        &class::gather(&args.sources, &project.toolchains, &args.search.out)?;
    warnings.iter().for_each(|it| project.console.warn(it));
    let mut inputs = Inputs::of(project, &args.sources);
    for Solution { source, .. } in solutions {
        let modules = source.others.iter().filter(|it| project.toolchains.know(it));
        inputs.add(modules.chain([&source.path]));
    }
    ReportFile::check_paths(&args.report, &inputs)?;
    let seed = args.search.seed();
    let rows = with_threads(args.search.jobs, || {
        Ok(judge_all(args, judge, project, solutions, limits, seed))
    })?;
    let report = Findings {
        seed,
        rows,
        problems: Vec::new(),
        rerun: args.search.rerun(project, limit_flags(limits, judge)),
    };
    let saved = args.report.iter().map(|file| {
        file.save_with(project, |out, _| match file.kind {
            ReportKind::Html => html::class::write(out, &report, &args.problem.0.spec().name),
            ReportKind::Csv => data::csv_file(out, &report),
            ReportKind::Json => data::json(out, &report),
        })
    });
    let exit = saved.fold(conclude(project, &report), Exit::max);
    match args.format {
        Format::Human if is_class => project.console.show(|screen| human::table(screen, &report)),
        Format::Human => project.console.show(|screen| human::details(screen, &report)),
        Format::Json => project.console.print(|out| data::json(out, &report)),
        Format::Csv => project.console.print(|out| data::csv(out, &report)),
    }?;
    Ok(exit)
}

/// The sandbox is on unless the user turns it off. If the system has none, a single source runs
/// with a warning, and a class does not run.
fn limits(
    args: &Args,
    judge: &dyn Judge,
    project: &Project,
    is_class: bool,
) -> Result<Limits, Fatal> {
    let limits = args.limits.limits(judge);
    if limits.sandbox || args.no_sandbox || project.is_from_settings("sandbox") {
        return Ok(limits);
    }
    let Err(why) = Sandbox::check() else { return Ok(Limits { sandbox: true, ..limits }) };
    let lack = format!("the sandbox can't be enforced here ({why})");
    if is_class {
        return Err(format!("{lack}; `--no-sandbox` runs these programs with your rights").into());
    }
    let note = format!("{lack}, so the program runs with your rights");
    project.console.warn(&note);
    Ok(limits)
}

fn limit_flags(limits: Limits, judge: &dyn Judge) -> Vec<String> {
    let usual = Limits::of(judge);
    let flags = [
        (limits.cpu != usual.cpu).then(|| format!("--time-limit {}", limits.cpu.as_secs_f64())),
        (limits.memory_mib != usual.memory_mib)
            .then(|| format!("--memory-limit {}", limits.memory_mib)),
        limits.sandbox.then(|| "--sandbox".to_owned()),
    ];
    flags.into_iter().flatten().collect()
}

fn judge_all(
    args: &Args,
    judge: &'static dyn Judge,
    project: &Project,
    solutions: &[Solution],
    limits: Limits,
    seed: u64,
) -> Vec<Row> {
    let problem = &JudgeInputs::new(args.problem.0, judge, seed, args.depth);
    let (lock, cases) = (RunLock::default(), args.search.cases());
    // The bar counts the cases of a single program, or else the programs.
    let alone = solutions.len() == 1;
    Progress::during(if alone { cases } else { solutions.len() }, |progress| {
        let after_case = || _ = alone.then(|| progress.advance(false));
        let effort = Effort { cases, lock: &lock, progress: &after_case };
        let judge = |Solution { source, stem, unusable, unused }: &Solution| {
            let subject = source.shown.display().to_string();
            let (toolchains, save_as) = (&project.toolchains, &args.search.path(stem));
            let submission = Submission { problem, source, toolchains, limits, save_as, effort };
            let row = match unusable {
                Some(why) => Row::NotJudged { why: format!("{subject}: {why}"), subject },
                None => match submission.judge() {
                    Ok(mut finding) => {
                        if finding.verdict != Judgement::Passed && !unused.is_empty() {
                            let names = all_of(unused.iter().map(|it| quote(it)));
                            finding.facts.push(format!("Also handed in, but not judged: {names}."));
                        }
                        Row::Judged(Box::new(finding))
                    }
                    Err(why) => Row::NotJudged { subject, why: why.to_string() },
                },
            };
            progress.advance(!row.passed());
            row
        };
        solutions.par_iter().with_max_len(1).map(judge).collect()
    })
}

/// Saves the counterexamples, and says what could not be done.
pub(super) fn conclude(project: &Project, report: &Findings) -> Exit {
    let trouble = |row: &Row| match row {
        Row::NotJudged { why, .. } => Some(why.clone()),
        Row::Judged(finding) => {
            let example = finding.counterexample.as_ref()?;
            save(example.path.as_ref(), &example.scenario).err()
        }
    };
    let troubles: Vec<_> = report.rows.iter().filter_map(trouble).collect();
    for Finding { subject, missed_run, .. } in report.findings() {
        if let Some(why) = missed_run {
            project.console.warn(&format!(
                "{subject}: the search was cut short after a case had failed: {why}"
            ));
        }
    }
    troubles.iter().for_each(|why| project.console.error(why));
    match report.rows.iter().all(Row::passed) {
        _ if !troubles.is_empty() => Exit::Trouble,
        true => Exit::Success,
        false => Exit::Failure,
    }
}

pub(super) fn save(path: &Path, text: &str) -> Result<(), String> {
    write_whole(path, |out| out.write_all(text.as_bytes()))
        .map_err(|error| format!("{} can't be written: {}", path.display(), cause(&error)))
}
