//! Simpler scripts for an engine.

use super::{boards, thinned};
use crate::counterexample::Weight;
use crate::counterexample::script::{Script, Step};
use crate::games::{Cell, Mark, Setup, Size, game2048, snake};

pub(in crate::counterexample) fn weight(script: &Script) -> Weight {
    let (things, sum) = match &script.setup {
        Setup::Game2048(setup) => {
            let [_, tiles, sum, _] = boards::weight(&setup.board);
            (tiles, sum + setup.score)
        }
        Setup::Snake(setup) => {
            ((setup.body.len() + setup.apples.len() + setup.walls.len()) as u64, 0)
        }
    };
    let size = script.setup.size();
    let checks = u64::from(script.checks_every_step);
    [script.steps.len() as u64, size.area() as u64 + things, sum, checks]
}

/// Some of them may not be playable. The board keeps its size unless it `may_crop`.
pub(in crate::counterexample) fn simpler(script: &Script, may_crop: bool) -> Vec<Script> {
    let with_setup = |setup| Script { setup, ..script.clone() };
    let mut scripts = Vec::new();
    // Most faults show in one step, from the state just before it.
    for played in (1..=script.steps.len()).rev() {
        let steps = script.steps[played..].to_vec();
        scripts.extend(script.after(played).map(|setup| Script { setup, steps, ..script.clone() }));
    }
    scripts.extend(thinned(&script.steps).map(|steps| Script { steps, ..script.clone() }));
    if may_crop {
        let size = script.setup.size();
        let [rows, cols] = [size.rows, size.cols].map(|side| (1..=side).collect::<Vec<_>>());
        scripts.extend(thinned(&rows).filter_map(|rows| cropped(script, &rows, &cols)));
        scripts.extend(thinned(&cols).filter_map(|cols| cropped(script, &rows, &cols)));
    }
    match &script.setup {
        Setup::Game2048(setup) => {
            let boards = boards::lighter(&setup.board).into_iter();
            let setups = boards.map(|board| game2048::Setup { board, ..setup.clone() });
            let from_nothing = game2048::Setup { score: 0, ..setup.clone() };
            scripts.extend(setups.chain([from_nothing]).map(Setup::Game2048).map(with_setup));
        }
        Setup::Snake(setup) => {
            let same = || setup.clone();
            let setups = (thinned(&setup.apples).map(|apples| snake::Setup { apples, ..same() }))
                .chain(thinned(&setup.walls).map(|walls| snake::Setup { walls, ..same() }))
                .chain(
                    (1..setup.body.len())
                        .map(|length| setup.body[..length].to_vec())
                        .map(|body| snake::Setup { body, ..same() }),
                );
            scripts.extend(setups.map(Setup::Snake).map(with_setup));
        }
    }
    scripts.push(Script { checks_every_step: false, ..script.clone() });
    scripts
}

/// The script on these rows and columns alone. None if that would tear the snake.
fn cropped(script: &Script, rows: &[usize], cols: &[usize]) -> Option<Script> {
    let size = Some(Size { rows: rows.len(), cols: cols.len() }).filter(|size| size.area() > 0)?;
    let moved = |cell: &Cell| {
        let (row, col) = (rows.binary_search(&cell.row).ok()?, cols.binary_search(&cell.col).ok()?);
        Some(Cell::new(row + 1, col + 1))
    };
    let setup = match &script.setup {
        Setup::Game2048(setup) => Setup::Game2048(game2048::Setup {
            board: boards::part(&setup.board, rows, cols),
            ..setup.clone()
        }),
        Setup::Snake(setup) => Setup::Snake(snake::Setup {
            size,
            body: setup.body.iter().map(moved).collect::<Option<_>>()?,
            apples: setup.apples.iter().filter_map(moved).collect(),
            walls: setup.walls.iter().filter_map(moved).collect(),
            ..setup.clone()
        }),
    };
    let place = |piece: Mark, cell| moved(cell).map(|cell| Step::Place(piece, cell));
    let steps = script.steps.iter().filter_map(|step| match step {
        Step::Move(_) => Some(*step),
        Step::Place(piece, cell) => place(*piece, cell),
    });
    Some(Script { setup, steps: steps.collect(), ..script.clone() })
}
