//! The judge's bounds, and its exact layout of an input.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::{Rules, Setup, Turn};
use crate::games::Direction;

pub(crate) const SIDES: RangeInclusive<usize> = 2..=100;
pub(crate) const MOST_APPLES: usize = 100;
pub(crate) const TURNS: RangeInclusive<usize> = 1..=100;
pub(crate) const LATEST_TURN: u64 = 10_000;
pub(crate) const MEMORY_MIB: u64 = 128;

/// Says why the judge would never give this game.
pub(crate) fn check(setup: &Setup) -> Result<(), String> {
    let Setup { size, body, heading, apples, walls, rules, turns } = setup;
    let latest = turns.last().map_or(0, |&(time, _)| time);
    let mut taken = HashSet::from([Setup::START]);
    let why = if *rules != Rules::default() {
        "game has no `rule`".to_owned()
    } else if size.rows != size.cols || !SIDES.contains(&size.rows) {
        format!(
            "boards are square, with a side from {} to {}, not {size}",
            SIDES.start(),
            SIDES.end()
        )
    } else if !walls.is_empty() {
        "boards have no walls inside".to_owned()
    } else if body[..] != [Setup::START] || *heading != Direction::Right {
        format!("snake starts as one cell at {}, facing right", Setup::START)
    } else if apples.len() > MOST_APPLES {
        format!("boards have up to {MOST_APPLES} apples, not {}", apples.len())
    } else if let Some(apple) = apples.iter().find(|&&apple| !taken.insert(apple)) {
        format!("apples lie on free cells, and {apple} is taken")
    } else if !TURNS.contains(&turns.len()) {
        format!("games have from {} to {} turns, not {}", TURNS.start(), TURNS.end(), turns.len())
    } else if latest > LATEST_TURN {
        format!("turns come by time {LATEST_TURN}, not at {latest}")
    } else {
        return Ok(());
    };
    Err(format!("the judge's {why}"))
}

/// N; K; a line for each apple; L; a line for each turn. Nothing else of the set-up is written.
pub(crate) fn input(setup: &Setup) -> String {
    let apples = setup.apples.iter().map(|cell| format!("{} {}\n", cell.row, cell.col));
    let turns = setup.turns.iter().map(|(time, turn)| match turn {
        Turn::Left => format!("{time} L\n"),
        Turn::Right => format!("{time} D\n"),
    });
    format!(
        "{}\n{}\n{}{}\n{}",
        setup.size.rows,
        setup.apples.len(),
        apples.collect::<String>(),
        setup.turns.len(),
        turns.collect::<String>()
    )
}
