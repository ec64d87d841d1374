//! `scn stress`

use super::judge::{SearchFlags, conclude};
use super::mutants::Format;
use super::progress::Progress;
use super::project::with_threads;
use super::subject::EngineFlags;
use super::{Exit, Fatal, Project};
use crate::counterexample::arena::{Arena, Range};
use crate::counterexample::report::{Report, Row, data, human};
use crate::counterexample::{Effort, RunLock};
use crate::games::{Game, Size, game2048};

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
    played: Game,

    #[command(flatten)]
    engine: EngineFlags,

    /// Only boards of this size, such as 4 or 10x20 [default: many sizes]
    #[arg(long, value_parser = size)]
    size: Option<Size>,

    /// 2048: no tile is ever larger than this [default: 131072]
    #[arg(long, value_name = "TILE", value_parser = tile)]
    max_tile: Option<u64>,

    /// A rule that the engine plays by, as in a scenario (repeatable)
    #[arg(long)]
    rule: Vec<String>,

    /// What goes to standard output
    #[arg(long, default_value = "human")]
    format: Format,

    #[command(flatten)]
    search: SearchFlags,
}

fn size(text: &str) -> Result<Size, String> {
    const LONGEST: usize = game2048::LONGEST_SIDE;
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST).contains(side));
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = side(rows).zip(side(cols)).map(|(rows, cols)| Size { rows, cols });
    size.ok_or_else(|| format!("expected a side or ROWSxCOLUMNS, each from 1 to {LONGEST}"))
}

fn tile(text: &str) -> Result<u64, String> {
    match game2048::read_tile(text, game2048::LARGEST_TILE)? {
        tile @ 4.. => Ok(tile),
        _ => Err("no tiles could merge: expected 4 or more".to_owned()),
    }
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let Some(pool) = args.engine.pool(project) else {
        return Err("`--engine CMD` is missing: it says what to test".to_owned().into());
    };
    if args.played != Game::Game2048 && args.max_tile.is_some() {
        return Err("`--max-tile` is for 2048 only".to_owned().into());
    }
    let max_tile = args.max_tile.unwrap_or(Range::USUAL_MAX_TILE);
    let mut range = Range { size: args.size, max_tile, ..Range::whole(args.played) };
    range.set_rules(&args.rule).map_err(|why| format!("invalid `--rule`: {why}"))?;

    let (seed, cases) = (args.search.seed(), args.search.cases());
    let path = args.search.path(&format!("{}-engine-{seed}", args.played));
    let finding = with_threads(args.search.jobs, || {
        Progress::during(cases, |progress| {
            let (lock, after_case) = (RunLock::default(), || progress.advance(false));
            let effort = Effort { cases, lock: &lock, progress: &after_case };
            Arena { seed, range }.stress(&pool, &path, effort).map_err(|why| {
                let attachments = pool.gave_up().map(|(_, attachments)| attachments.clone());
                Fatal::WithAttachments(why, attachments.unwrap_or_default())
            })
        })
    })?;
    let limit_flags = args.engine.limit_flags();
    let report = Report { seed, rows: vec![Row::Judged(Box::new(finding))], limit_flags };
    let exit = conclude(project, &report);
    match args.format {
        Format::Human => project.console.show(|screen| human::details(screen, &report)),
        Format::Json => project.console.print(|out| data::json(out, &report)),
    }?;
    Ok(exit)
}
