//! `scn stress`

use std::io::Write;
use std::path::PathBuf;

use parking_lot::Mutex;

use super::flags::SelectionFlags;
use super::game::GameArg;
use super::game_names::AnyGame;
use super::judge::{SearchFlags, conclude};
use super::progress::Progress;
use super::project::with_threads;
use super::search_reports::SearchReports;
use super::since::Revision;
use super::subject::{AgainstFlag, EngineFlags, NO_ENGINE};
use super::{Exit, Fatal, Project};
use crate::capabilities::parse_size;
use crate::engine::{Disorder, Launcher};
use crate::games;
use crate::interpreter::SkipCause;
use crate::model::{Cells, Judgement, LimitSpec, Playable, Size, Sizes};
use crate::process::engine::Pool;
use crate::report::findings::cards::Cards;
use crate::report::findings::{Findings, Row, data, human};
use crate::runner::{Case, EngineSkips};
use crate::search::stress::Stress;
use crate::search::tour::Tour;
use crate::text::{all_of, quote};

const EXAMPLES: &str = "\
The engine runs with your rights: this is no sandbox.

Examples:
  scn stress                                            The games and the engine of scn.toml
  scn stress sokoban --since main                       See what your change plays differently
  scn stress 2048 --engine 'node adapter.js'            Boards of many sizes
  scn stress 2048 --engine ./game --size 4 --rule 'win 2048'
  scn stress snake --engine 'python3 adapter.py' --rule wrap,tail-follow";

/// Search for a game that your engine, or a change, gets wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Which game it plays [default: every game of the suite]
    #[arg(value_name = "GAME", value_parser = AnyGame, hide_possible_values = true)]
    played: Option<String>,

    /// The scenarios that the search of a declared game starts from [default: the suite]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    engine: EngineFlags,

    #[command(flatten)]
    against: AgainstFlag,

    /// Fail where the engine plays differently than it did at this git revision
    #[arg(long, value_name = "REV", conflicts_with = "against")]
    since: Option<String>,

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

    #[command(flatten)]
    search: SearchFlags,

    #[command(flatten)]
    reports: SearchReports,

    #[command(flatten)]
    selection: SelectionFlags,
}

pub(super) fn size(text: &str) -> Result<Size, String> {
    const LONGEST_SIDE: usize = 64;
    size_up_to(text, LONGEST_SIDE)
}

pub(super) fn size_up_to(text: &str, longest: usize) -> Result<Size, String> {
    parse_size(text, longest)
        .map_err(|_| format!("expected a side or ROWSxCOLUMNS, each from 1 to {longest}"))
}

/// `--size` and `--max-tile` take the place of the table's keys, and `--rule` adds to its rules.
fn playable(args: &Args, game: GameArg, project: &Project) -> Result<Playable, Fatal> {
    let spec = game.0.spec();
    let mut playable =
        Playable { size: args.size, ..Playable::of(project.settings.plays.of(spec)) };
    if args.size.is_some() {
        playable.table.sizes = Sizes::Any;
    }
    if args.max_tile.is_some() {
        game.must_take("`--max-tile` is", |game| {
            matches!(game.spec().cells, Cells::Numbers { .. })
        })?;
    }
    if let (Some(text), Cells::Numbers { read, largest }) = (&args.max_tile, &spec.cells) {
        playable.max_tile =
            read(text, *largest).map_err(|why| format!("invalid `--max-tile`: {why}"))?;
        playable.table.limits.retain(|limit| limit.spec.key != LimitSpec::MAX_TILE.key);
        if playable.max_tile < 4 {
            return Err("invalid `--max-tile`: no tiles could merge; expected 4 or more".into());
        }
    }
    playable.rules.extend(super::flags::rules(&args.rule, spec)?);
    playable.table.rules = playable.table.rules.map(|_| playable.rules.clone());
    Ok(playable)
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let search = || with_threads(args.search.jobs, || search(args, project));
    let inputs = [args.engine.files(project), args.against.files(project)].concat();
    args.reports.around("scn stress", &inputs, project, search)
}

/// A tour of the game that was named, or else of each game of the suite.
fn tours(
    args: &Args,
    project: &Project,
    cases: &[Case<'_>],
    engine: &Pool,
    seed: u64,
) -> Result<Vec<Tour>, Fatal> {
    let games = args.search.cases.map(|it| it as usize);
    if let Some(game) = args.played.as_deref().and_then(games::named) {
        let playable = playable(args, GameArg(game), project)?;
        return Ok(vec![Tour::new(&game.spec().name, playable, &[], engine, seed, games)]);
    } else if args.size.is_some() || args.max_tile.is_some() || !args.rule.is_empty() {
        return Err("`--size`, `--max-tile` and `--rule` need the name of a built-in game".into());
    }
    if cases.is_empty() {
        let game = args.played.as_deref().map_or("a game".to_owned(), quote);
        let built_in = all_of(games::ALL.iter().map(|it| it.spec()));
        let why = format!(
            "no scenario plays {game}, so the search has nowhere to start; only {built_in} need none"
        );
        return Err(why.into());
    }
    // An engine need not play every game of the suite. `scn run` judges those skips.
    let all = project.tours(cases, engine, seed, games).into_iter();
    let (declined, played): (Vec<_>, Vec<_>) = all.partition(|tour| tour.is_declined_by(engine));
    for Tour { game, .. } in declined.iter().filter(|_| !played.is_empty()) {
        let warning = format!("{} is left out, since the engine does not play it", quote(game));
        project.console.warn(&warning);
    }
    Ok(if played.is_empty() { declined } else { played })
}

fn search(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let pool = args.engine.pool(project)?.ok_or(NO_ENGINE)?.patient();
    let needs_suite = args.played.as_deref().and_then(games::named).is_none();
    let suite = needs_suite.then(|| project.load(&args.paths));
    suite.iter().try_for_each(|suite| project.require_valid(suite))?;
    let mut selection = args.selection.selection();
    selection.game = args.played.clone().or(selection.game);
    let cases: Vec<_> = suite.iter().flat_map(|it| selection.cases(it)).collect();
    let seed = args.search.seed();
    let mut tours = tours(args, project, &cases, &pool, seed)?;
    let gave_up = |why: &dyn ToString| {
        let attachments = pool.gave_up().map(|why| why.attachments.clone());
        Fatal::WithAttachments(why.to_string(), attachments.unwrap_or_default())
    };
    pool.gave_up().map_or(Ok(()), |why| Err(gave_up(why)))?;

    let (revision, other) = match (&args.since, args.against.pool(&args.engine, project)) {
        (Some(name), _) => {
            let (revision, engine) = Revision::check_out(name, &args.engine, project, &tours)?;
            (Some(revision), Some((engine, format!("the engine at {}", quote(name)))))
        }
        (None, Some(engine)) => {
            let (engine, name) = (engine.patient(), "the engine of `--against`");
            if let Some(said) = tours.iter().find_map(|tour| tour.why_no_start(&engine)) {
                return Err(Fatal::WithAttachments(format!("{name} starts no game"), said));
            }
            (None, Some((engine, name.to_owned())))
        }
        (None, None) => (None, None),
    };

    let (mut findings, skips) = (Vec::new(), Mutex::new(EngineSkips::default()));
    for tour in &mut tours {
        let name = tour.game.clone();
        let of_suite = cases.iter().map(|it| it.scenario.game()).find(|it| it.name == name);
        let spec =
            games::named(&name).map(|it| it.spec()).or(of_suite).expect("the game has a scenario");
        let path = |number| match number {
            1 => args.search.path(&format!("{name}-engine-{seed}")),
            _ => args.search.path(&format!("{name}-engine-{seed}-{number}")),
        };
        let skipped = |cause: &SkipCause| skips.lock().add(spec, cause);
        // A built-in game is compared with the built-in engine, and then with any second one.
        let passes = if tour.generated.is_some() && other.is_some() { 2 } else { 1 };
        let found = Progress::during(passes * tour.wanted, |progress| {
            let stress = Stress {
                engine: &pool,
                other: other.as_ref().map(|(engine, name)| (engine as _, &**name)),
                keep_going: args.keep_going,
                path: &path,
                skipped: &skipped,
                progress: &|games| progress.advance_by(games),
            };
            stress.run(tour)
        });
        findings.extend(found.map_err(|why| gave_up(&why))?);
    }
    if let Some((revision, (engine, _))) = revision.zip(other)
        && findings.iter().all(|it| it.verdict == Judgement::Passed)
        && let Some(remark) = revision.confirm(&tours, engine)?
    {
        let message = &mut findings[0].message;
        *message = Some(message.iter().fold(remark, |all, more| all + " " + more));
    }

    let rows = findings.into_iter().map(|finding| Row::Judged(Box::new(finding))).collect();
    let rerun = args.search.rerun(project, args.engine.limit_flags());
    let Disorder { extra_reply, bad_exit } = pool.finish();
    let skips = skips.into_inner();
    let untested = skips.beyond(args.max_skipped.or(project.settings.max_skipped), "game", true);
    let mut problems: Vec<_> = untested.into_iter().map(|(_, sentence)| sentence).collect();
    problems.extend(extra_reply.map(|error| error.to_string()));
    bad_exit.iter().for_each(|warning| project.console.warn(warning));
    problems.iter().for_each(|problem| project.console.error(problem));
    let least = if problems.is_empty() { Exit::Success } else { Exit::Failure };
    let report = Findings { seed, rows, rerun, problems };
    let exit = conclude(project, &report).max(least);
    let (cards, json) = (Cards::of_stress(&report), |out: &mut dyn Write| data::json(out, &report));
    Ok(exit.max(args.reports.publish(project, &cards, |it| human::details(it, &report), &json)?))
}
