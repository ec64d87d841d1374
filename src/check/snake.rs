//! Reads the set-up of a game of Snake.

use std::collections::{HashMap, HashSet};

use super::attributes::misplaced;
use super::scope::{Empty, LARGEST, Scope};
use super::setup::{self, Parts};
use super::{Checked, drawing};
use crate::games::snake::map::{self, Flaw};
use crate::games::snake::{LONGEST_SIDE, Rules, Setup};
use crate::games::{Cell, Game, Size};
use crate::syntax::Diagnostic;
use crate::syntax::tree::{self, Drawing, Kind, List, Statement};

/// What a `size` or a `map` gives.
pub(super) fn base(scope: &Scope<'_>, statement: &Statement, rules: Rules) -> Checked<Setup> {
    match &statement.kind {
        Kind::Size(size) => {
            let size = scope.value(size)?;
            let side = |arg| {
                scope
                    .number(arg, "a side of the board", 1..=LONGEST_SIDE as u64)
                    .map(|side| side as usize)
            };
            let rows = side(&size.rows)?;
            Ok(Setup::new(Size { rows, cols: size.cols.as_ref().map_or(Ok(rows), side)? }))
        }
        Kind::Map(drawing) => drawn(scope, statement, *drawing, rules),
        other => unreachable!("{other:?} gives no snake"),
    }
}

fn drawn(
    scope: &Scope<'_>,
    statement: &Statement,
    drawing: Drawing,
    rules: Rules,
) -> Checked<Setup> {
    let (picture, written) = setup::picture(scope, statement, drawing, Game::Snake)?;
    let at = |cell, message| {
        Diagnostic::new(drawing::locate(scope.source, written, Game::Snake, cell), message)
    };
    let chain = "each body cell points at the next one toward the head";
    map::read(&picture, rules).map_err(|flaw| match flaw {
        Flaw::NoHead => {
            misplaced(scope.source, statement, "has no head").advise("mark it with `H`")
        }
        Flaw::SecondHead(cell) => at(cell, "this map has a second head"),
        Flaw::Fork(cell) => at(cell, "this arrow and another point at the same cell").advise(chain),
        Flaw::Stray(cell) => at(cell, "this arrow does not lead to the head").advise(chain),
    })
}

/// Adds the rest of the set-up to its board.
pub(super) fn furnish(
    scope: &Scope<'_>,
    parts: &Parts<'_>,
    setup: &mut Setup,
    errors: &mut Vec<Diagnostic>,
) {
    setup.rules = parts.rules;
    // The body comes first wherever it is written: it sets a heading, and takes up cells.
    let mut extras = parts.extras.clone();
    extras.sort_by_key(|statement| !matches!(statement.kind, Kind::Body(_)));
    let mut taken = HashMap::new();
    for statement in extras {
        let base = parts.base.unwrap_or(statement);
        let refuse = |complaint| {
            Err(misplaced(scope.source, statement, complaint).also(base.span, "given here"))
        };
        let added = match (&statement.kind, &base.kind) {
            (_, Kind::Input(_) | Kind::InputFile(_)) => {
                refuse("can't be added to `input`, which is a whole set-up")
            }
            (Kind::Body(_), Kind::Map(_)) => {
                refuse("goes with `size` only, since a map draws its own snake")
            }
            (Kind::Body(cells), _) => body(scope, cells, setup),
            (Kind::Apples(cells), _) => free_cells(scope, cells, "an apple", setup, &mut taken)
                .map(|cells| setup.apples.extend(cells)),
            (Kind::Walls(cells), _) => free_cells(scope, cells, "a wall", setup, &mut taken)
                .map(|cells| setup.walls.extend(cells)),
            (Kind::Heading(word), _) => scope
                .value(word)
                .and_then(|word| scope.direction(&word))
                .map(|heading| setup.heading = heading),
            (Kind::Turns(turns), _) => scope.each(turns, Empty::Allowed, &mut |turn| {
                let (time, at) = scope.number_at(&turn.time, "a time", 0..=LARGEST)?;
                setup
                    .add_turn(time, scope.turn(&turn.side)?)
                    .map_err(|message| Diagnostic::new(at, message))
            }),
            (other, _) => unreachable!("{other:?} is no part of a snake's set-up"),
        };
        scope.report(statement, added, errors);
    }
}

fn body(scope: &Scope<'_>, cells: &List<tree::Cell>, setup: &mut Setup) -> Checked<()> {
    let (size, wraps) = (setup.size, setup.rules.wrap);
    let (mut body, mut seen) = (Vec::new(), HashSet::new());
    scope.each(cells, Empty::Refused, &mut |written| {
        let cell = scope.cell(written, Some(size))?;
        if !seen.insert(cell) {
            return Err(Diagnostic::new(
                written.span,
                format!("the body passes through {cell} twice"),
            ));
        }
        if let Some(&ahead) = body.last() {
            let apart = || {
                Diagnostic::new(written.span, format!("{cell} is not next to {ahead}"))
                    .advise("list the cells head first, each beside the one before")
            };
            let way = size.way(cell, ahead, wraps).ok_or_else(apart)?;
            if body.len() == 1 {
                setup.heading = way;
            }
        }
        body.push(cell);
        Ok(())
    })?;
    setup.body = body;
    Ok(())
}

/// `taken` says what is on each cell. It is filled on first use, as most maps need none.
fn free_cells(
    scope: &Scope<'_>,
    cells: &List<tree::Cell>,
    what: &'static str,
    setup: &Setup,
    taken: &mut HashMap<Cell, &'static str>,
) -> Checked<Vec<Cell>> {
    if taken.is_empty() {
        for (cells, what) in
            [(&setup.body, "the snake"), (&setup.apples, "an apple"), (&setup.walls, "a wall")]
        {
            taken.extend(cells.iter().map(|&cell| (cell, what)));
        }
    }
    let mut free = Vec::new();
    scope.each(cells, Empty::Allowed, &mut |written| {
        let cell = scope.cell(written, Some(setup.size))?;
        free.push(cell);
        taken.insert(cell, what).map_or(Ok(()), |other| {
            Err(Diagnostic::new(written.span, format!("{cell} is taken by {other}")))
        })
    })?;
    Ok(free)
}
