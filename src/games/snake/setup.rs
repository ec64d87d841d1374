//! Reads the set-up of a game of Snake.

use std::collections::{HashMap, HashSet};

use super::map::{self, BadMap};
use super::{LONGEST_SIDE, Rules, Setup, input, opening};
use crate::check::{Checked, Empty, LARGEST, Scope, SetupLines};
use crate::model::{Cell, Chance, Size};
use crate::syntax::Diagnostic;
use crate::syntax::tree::{self, Drawing, Kind, List};

pub(super) fn read(lines: &mut SetupLines<'_>) -> Option<Setup> {
    let rules = Rules::of(&lines.rules);
    let chance = Chance::new(matches!(lines.base.kind, Kind::New), &lines.rules);
    let setup = match &lines.base.kind {
        Kind::New => Ok(Setup::new(Size::square(1)).opened(opening::opening(chance))),
        Kind::Size(size) => lines.scope.size(size, LONGEST_SIDE).map(Setup::new),
        Kind::Random(size) => lines.random_size(size).map(Setup::new),
        Kind::Map(drawing) => drawn(lines, *drawing, rules),
        _ => lines.input(input::read),
    };
    let mut setup = Setup { rules, chance, ..lines.report(lines.base, setup)? };
    apply_extras(lines, &mut setup);
    Some(setup)
}

fn drawn(lines: &SetupLines<'_>, drawing: Drawing, rules: Rules) -> Checked<Setup> {
    let mut lists = [map::APPLE, map::WALL].map(|mark| (mark, Vec::new()));
    let (picture, written) = lines.picture_and_lists(drawing, &mut lists)?;
    let at = |cell, message| Diagnostic::new(lines.locate(written, cell), message);
    let chain = "each body cell points at the next one toward the head";
    let rest = map::read(&picture, rules).map_err(|bad| match bad {
        BadMap::NoHead => lines.base.error("has no head").advise("mark it with `H`"),
        BadMap::SecondHead(cell) => at(cell, "this map has a second head"),
        BadMap::Fork(cell) => {
            at(cell, "this arrow and another point at the same cell").advise(chain)
        }
        BadMap::Stray(cell) => at(cell, "this arrow does not lead to the head").advise(chain),
    })?;
    let [(_, mut apples), (_, mut walls)] = lists;
    apples.extend(&rest.apples);
    walls.extend(&rest.walls);
    Ok(Setup { apples, walls, ..rest })
}

fn apply_extras(lines: &mut SetupLines<'_>, setup: &mut Setup) {
    let (scope, base, mut extras) = (lines.scope, lines.base, lines.extras.clone());
    // The body comes first wherever it is written: it sets a heading, and takes up cells.
    extras.sort_by_key(|statement| !matches!(statement.kind, Kind::Body(_)));
    let mut taken = HashMap::new();
    for statement in extras {
        let refuse = |complaint| Err(statement.error(complaint).also(base.span, "given here"));
        let added = match (&statement.kind, &base.kind) {
            (_, Kind::Input(_) | Kind::InputFile(_)) => {
                refuse("can't be added to `input`, which is a whole set-up")
            }
            (_, Kind::New) => refuse("can't be added to `map new`, which is a whole set-up"),
            (_, Kind::Random(_)) => {
                refuse("can't be added to `map random`, which is a whole set-up")
            }
            (Kind::Body(cells), Kind::Size(_)) => body(scope, cells, setup),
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
                let added = setup.add_turn(time, scope.turn(&turn.side)?);
                added.map_err(|bad| Diagnostic::new(at, bad.to_string()))
            }),
            _ => refuse("goes with `size` only, since a map draws its own snake"),
        };
        lines.report(statement, added);
    }
}

fn body(scope: &Scope<'_>, cells: &List<tree::Cell>, setup: &mut Setup) -> Checked<()> {
    let (size, wraps) = (setup.size, setup.rules.wrap);
    let (mut body, mut seen) = (Vec::new(), HashSet::new());
    // Where the body first repeats a cell, which has to be its last one.
    let mut stacked = None;
    scope.each(cells, Empty::Refused, &mut |written| {
        let cell = scope.cell(written, Some(size))?;
        let twice =
            |span, cell| Diagnostic::new(span, format!("the body passes through {cell} twice"));
        if setup.rules.grow_stacked && body.last() == Some(&cell) {
            stacked.get_or_insert((written.span, cell));
            body.push(cell);
            return Ok(());
        }
        if let Some((span, cell)) = stacked {
            return Err(twice(span, cell).advise("only its last cell may be repeated"));
        }
        if !seen.insert(cell) {
            return Err(twice(written.span, cell));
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
