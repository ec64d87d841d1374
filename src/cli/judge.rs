//! `scn judge`

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};
use rayon::prelude::*;

use super::game::{GameArg, searches};
use super::progress::Progress;
use super::project::with_threads;
use super::reports::ReportFile;
use super::subject::ProgramFlags;
use super::{Exit, Fatal, Project};
use crate::files::{discard, write_whole};
use crate::judge::class::{self, Class, Solution};
use crate::judge::inputs::JudgeInputs;
use crate::judge::program::Limits;
use crate::judge::solution::Submission;
use crate::powers::judge::Judge;
use crate::process::for_shell;
use crate::report::draw::Severity;
use crate::report::findings::{Findings, Rerun, Row, data, human};
use crate::report::html;
use crate::search::{Effort, Finding, RunLock, SAVED, USUAL_CASES};
use crate::text::cause;

const EXAMPLES: &str = "\
The code runs with your rights, unless you give `--sandbox`.

Examples:
  scn judge snake main.py                       Find a small input on which it is wrong
  scn judge 2048 Main.java --cases 3000         Look for longer
  scn judge 2048 class/ --report html=all.html  Judge every source under a folder";

/// Test solutions to the judge's problem; find, shrink and explain a failing input
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Which problem they solve
    #[arg(value_name = "GAME", ignore_case = true)]
    problem: GameArg,

    /// Source files, executables, or folders of sources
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

    /// How many cases to try
    #[arg(long, value_name = "N", default_value_t = USUAL_CASES as u32, value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,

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
        self.cases as usize
    }

    /// Where a counterexample goes: never over a file that someone wrote.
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
    let Class { solutions, left_out } =
        class::gather(&args.sources, &project.toolchains, &args.search.out)
            .map_err(|error| error.to_string())?;
    project.console.remark(|screen| {
        for path in &left_out {
            let warning = format!("{} is left out: it is no source file", path.display());
            Severity::Warning.say(screen, &warning);
        }
    });
    if let Some(file) =
        args.report.iter().find(|it| solutions.iter().any(|source| it.is_at(&source.path)))
    {
        return Err(format!(
            "the report would replace {}, which is to be judged",
            file.path.display()
        )
        .into());
    }
    ReportFile::check_paths(&args.report)?;
    let is_class = args.sources.len() > 1 || args.sources[0].is_dir();
    let seed = args.search.seed();
    let rows =
        with_threads(args.search.jobs, || Ok(judge_all(args, judge, project, &solutions, seed)))?;
    let report = Findings {
        seed,
        rows,
        problems: Vec::new(),
        rerun: args.search.rerun(project, limit_flags(args, judge)),
    };
    let saved = args.report.iter().map(|file| {
        let write = match file.kind {
            ReportKind::Html => html::class::write,
            ReportKind::Csv => data::csv_file,
            ReportKind::Json => data::json,
        };
        let written = write_whole(&file.path, |out| write(out, &report));
        file.exit(written.inspect_err(|_| discard(&file.path)), project)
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

fn limit_flags(args: &Args, judge: &dyn Judge) -> Vec<String> {
    let (limits, usual) = (args.limits.limits(judge), Limits::of(judge));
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
    seed: u64,
) -> Vec<Row> {
    let problem = &JudgeInputs::new(args.problem.0, judge, seed, args.depth);
    let (lock, cases, limits) =
        (RunLock::default(), args.search.cases(), args.limits.limits(judge));
    // The bar counts the cases of a single program, or else the programs.
    let alone = solutions.len() == 1;
    Progress::during(if alone { cases } else { solutions.len() }, |progress| {
        let after_case = || _ = alone.then(|| progress.advance(false));
        let effort = Effort { cases, lock: &lock, progress: &after_case };
        let judge = |Solution { path, stem, unusable }: &Solution| {
            let subject = path.display().to_string();
            let (toolchains, save_as) = (&project.toolchains, &args.search.path(stem));
            let submission =
                Submission { problem, source: path, toolchains, limits, save_as, effort };
            let row = match unusable {
                Some(why) => Row::NotJudged { why: format!("{subject}: {why}"), subject },
                None => match submission.judge() {
                    Ok(finding) => Row::Judged(Box::new(finding)),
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
    let missed_runs = report.findings().filter_map(|Finding { subject, missed_run, .. }| {
        let why = missed_run.as_ref()?;
        Some(format!("{subject}: the search was cut short after a case had failed: {why}"))
    });
    project.console.remark(|screen| {
        missed_runs.for_each(|warning| Severity::Warning.say(screen, &warning));
        troubles.iter().for_each(|why| Severity::Error.say(screen, why));
    });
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
