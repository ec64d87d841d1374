//! `scn stress`

use std::sync::{Mutex, PoisonError};

use super::game::GameArg;
use super::judge::{SearchFlags, conclude};
use super::mutants::Format;
use super::progress::Progress;
use super::project::with_threads;
use super::subject::EngineFlags;
use super::{Exit, Fatal, Project};
use crate::check::parse_rules;
use crate::engine::{Disorder, Launcher};
use crate::games;
use crate::interpreter::SkipCause;
use crate::model::{Cells, LimitSpec, Playable, Size, Sizes};
use crate::process::engine::Pool;
use crate::report::draw::Severity;
use crate::report::findings::{Findings, Row, data, human};
use crate::runner::EngineSkips;
use crate::search::stress::Stress;
use crate::search::{Effort, EngineGames, RunLock};

const EXAMPLES: &str = "\
The engine runs with your rights: this is no sandbox.

Examples:
  scn stress 2048 --engine 'node adapter.js'            Boards of many sizes
  scn stress 2048 --engine ./game --size 4 --rule 'win 2048'
  scn stress snake --engine 'python3 adapter.py' --rule wrap,tail-follow";

/// Compare an engine with the built-in one, tick by tick; find and shrink a game that differs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Which game it plays
    #[arg(value_name = "GAME", ignore_case = true)]
    played: GameArg,

    #[command(flatten)]
    engine: EngineFlags,

    /// Only boards of this size, such as 4 or 10x20 [default: those of scn.toml, or many]
    #[arg(long, value_parser = size)]
    size: Option<Size>,

    /// No tile is ever larger than this [default: 131072]
    #[arg(long, value_name = "TILE")]
    max_tile: Option<String>,

    /// A rule that the engine plays by, as in a scenario (repeatable)
    #[arg(long)]
    rule: Vec<String>,

    /// Go on after a fault, and report each different one once
    #[arg(long)]
    keep_going: bool,

    /// Accept that the engine declines this many games, or leaves out a reading in them
    #[arg(long, value_name = "N")]
    max_skipped: Option<usize>,

    /// What goes to standard output
    #[arg(long, default_value = "human")]
    format: Format,

    #[command(flatten)]
    search: SearchFlags,
}

const LONGEST_SIDE: usize = 64;

#[derive(Debug, thiserror::Error)]
#[error("expected a side or ROWSxCOLUMNS, each from 1 to {LONGEST_SIDE}")]
pub(super) struct BadSize;

pub(super) fn size(text: &str) -> Result<Size, BadSize> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    side(rows).zip(side(cols)).map(|(rows, cols)| Size { rows, cols }).ok_or(BadSize)
}

/// `--size` and `--max-tile` take the place of the table's keys, and `--rule` adds to its rules.
fn playable(args: &Args, project: &Project) -> Result<Playable, Fatal> {
    let spec = args.played.0.spec();
    let mut playable =
        Playable { size: args.size, ..Playable::of(project.settings.plays.of(spec)) };
    if args.size.is_some() {
        playable.table.sizes = Sizes::Any;
    }
    if args.max_tile.is_some() {
        args.played.must_take("`--max-tile` is", |game| {
            matches!(game.spec().cells, Cells::Numbers { .. })
        })?;
    }
    if let (Some(text), Cells::Numbers { read, largest }) = (&args.max_tile, &spec.cells) {
        playable.max_tile =
            read(text, *largest).map_err(|why| format!("invalid `--max-tile`: {why}"))?;
        playable.table.limits.retain(|limit| limit.spec.key != LimitSpec::MAX_TILE.key);
        if playable.max_tile < 4 {
            return Err("invalid `--max-tile`: no tiles could merge; expected 4 or more"
                .to_owned()
                .into());
        }
    }
    for text in &args.rule {
        playable.rules.extend(
            parse_rules(text, games::ALL, spec)
                .map_err(|why| format!("invalid `--rule`: {why}"))?,
        );
    }
    playable.table.rules = playable.table.rules.map(|_| playable.rules.clone());
    Ok(playable)
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let Some(pool) = args.engine.pool(project)?.map(Pool::patient) else {
        return Err("`--engine CMD` is missing: it says what to test".to_owned().into());
    };
    let (game, playable) = (args.played.0, playable(args, project)?);
    let generator =
        game.generator().ok_or_else(|| format!("no games of {} can be generated", game.spec()))?;

    let (seed, cases) = (args.search.seed(), args.search.cases());
    let path = |number| match number {
        1 => args.search.path(&format!("{}-engine-{seed}", game.spec())),
        _ => args.search.path(&format!("{}-engine-{seed}-{number}", game.spec())),
    };
    let games = EngineGames { game, generator, seed, playable };
    let skips = Mutex::new(EngineSkips::default());
    let skipped = |cause: &SkipCause| {
        skips.lock().unwrap_or_else(PoisonError::into_inner).add(game.spec(), cause)
    };
    let findings = with_threads(args.search.jobs, || {
        Progress::during(cases, |progress| {
            let (lock, after_case) = (RunLock::default(), || progress.advance(false));
            let effort = Effort { cases, lock: &lock, progress: &after_case };
            let stress =
                Stress { games: &games, launcher: &pool, effort, path: &path, skipped: &skipped };
            stress.run(args.keep_going).map_err(|why| {
                let attachments = pool.gave_up().map(|why| why.attachments.clone());
                Fatal::WithAttachments(why.to_string(), attachments.unwrap_or_default())
            })
        })
    })?;
    let rows = findings.into_iter().map(|finding| Row::Judged(Box::new(finding))).collect();
    let rerun = args.search.rerun(project, args.engine.limit_flags());
    let Disorder { extra_reply, bad_exit } = pool.finish();
    let skips = skips.into_inner().unwrap_or_else(PoisonError::into_inner);
    let untested = skips.beyond(args.max_skipped.or(project.settings.max_skipped), "game", true);
    let mut problems: Vec<_> = untested.into_iter().map(|(_, sentence)| sentence).collect();
    problems.extend(extra_reply.map(|error| error.to_string()));
    project.console.remark(|screen| {
        bad_exit.iter().for_each(|warning| Severity::Warning.say(screen, warning));
        problems.iter().for_each(|problem| Severity::Error.say(screen, problem));
    });
    let least = if problems.is_empty() { Exit::Success } else { Exit::Failure };
    let report = Findings { seed, rows, rerun, problems };
    let exit = conclude(project, &report).max(least);
    match args.format {
        Format::Human => project.console.show(|screen| human::details(screen, &report)),
        Format::Json => project.console.print(|out| data::json(out, &report)),
    }?;
    Ok(exit)
}
