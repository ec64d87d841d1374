//! The small games that show what a 2048 engine plays.

use std::sync::Arc;

use super::rules::{WIN, WIN_EXACT, WIN_FREEZES};
use super::{Board, LARGEST_TILE, Setup};
use crate::engine::Case;
use crate::model::{Action, Capabilities, Cell, Direction, LimitSpec, Mark, Rule, Size};
use crate::powers::probe::{Probe, Prober, Question};
use crate::powers::real_loop::SPAWNS_FOR_CHANCES;

/// The largest tile that a game on 4 x 4 can make.
const REACHABLE: u64 = 1 << 17;

pub(super) struct Probes;

impl Prober for Probes {
    fn room(&self) -> Size {
        Size::square(4)
    }

    fn openings(&self, size: Size) -> Vec<Case> {
        vec![game(size, &[2], [Direction::Right, Direction::Down].map(Action::Move))]
    }

    fn questions(&self) -> &'static [fn(Size, &Capabilities) -> Question] {
        &[winning, passing_the_goal, tiles, placing]
    }

    fn spawning(&self, size: Size, _: &Capabilities) -> Vec<Case> {
        let to_and_fro = [Direction::Right, Direction::Left].map(Action::Move);
        vec![game(size, &[2], to_and_fro.into_iter().cycle().take(SPAWNS_FOR_CHANCES))]
    }

    fn chances(&self) -> &'static [&'static [(u64, f64)]] {
        &[
            &[(2, 0.9), (4, 0.1)],
            &[(2, 0.8), (4, 0.2)],
            &[(2, 0.75), (4, 0.25)],
            &[(2, 0.5), (4, 0.5)],
            &[(2, 1.0)],
        ]
    }
}

/// These `tiles` fill the first cells.
fn game(size: Size, tiles: &[u64], steps: impl IntoIterator<Item = Action>) -> Case {
    let mut board = Board::filled(size, 0);
    board.cells_mut().iter_mut().zip(tiles).for_each(|(cell, &tile)| *cell = tile);
    Case::new(Arc::new(Setup::new(board)), steps)
}

/// Two halves make `tile`, and one more move follows.
fn making(size: Size, tile: u64) -> Probe {
    let game = game(size, &[tile / 2; 2], [Direction::Left, Direction::Down].map(Action::Move));
    Probe { readings: &["over"], ..Probe::new(format!("a move that makes {tile}"), game) }
}

fn tiles_up_to(largest: u64) -> impl Iterator<Item = u64> {
    (2..=largest.ilog2()).map(|power| 1 << power)
}

fn winning(size: Size, _: &Capabilities) -> Question {
    let wins = |tile| {
        let win = Rule { number: Some(tile), ..WIN.example() };
        vec![vec![win], vec![win, WIN_FREEZES.example()], vec![win, WIN_EXACT.example()]]
    };
    // A game that is over at 4 has a bug.
    let made = tiles_up_to(REACHABLE).skip(1);
    let probes = |tile| {
        // An engine that is sent a winning tile may count only that very tile. This probe comes
        // early, because an engine that breaks on a large tile gets no more probes.
        let goals = [tile].into_iter().chain((tile == 32).then_some(8));
        goals.map(move |goal| Probe { variants: wins(goal), ..making(size, tile) })
    };
    Question::Rules(made.flat_map(probes).collect())
}

fn passing_the_goal(size: Size, known: &Capabilities) -> Question {
    let probe = |goal: u64| {
        let game = game(size, &[2 * goal], [Action::Move(Direction::Down)]);
        let probe = Probe::new(format!("a {} with no {goal}", 2 * goal), game);
        Probe { readings: &["over"], variants: vec![vec![WIN_EXACT.example()]], ..probe }
    };
    Question::Rules(Vec::from_iter(
        WIN.number_in(known.rules.as_deref().unwrap_or_default()).map(probe),
    ))
}

fn tiles(size: Size, known: &Capabilities) -> Question {
    // No game gets past the winning or the reachable tile, so an engine need not hold larger tiles,
    // nor their score.
    let rules = known.rules.as_deref().unwrap_or_default();
    let needed = WIN.number_in(rules).unwrap_or(REACHABLE);
    let freezes = rules.contains(&WIN_FREEZES.example());
    let probe = |tile| {
        // An engine may be able to make a tile that it can't be given. On a frozen board nothing
        // is made, and a winning half would hide whether the whole counts as a win.
        let tiles =
            if freezes && tile > needed { [0, 0, tile] } else { [tile / 2, tile / 2, tile] };
        let game = game(size, &tiles, [Action::Move(Direction::Left)]);
        let probe = Probe::new(format!("tiles of {tile}"), game);
        Probe { may_go_wrong: tile > needed, readings: &["over", "score"], ..probe }
    };
    Question::Limit(&LimitSpec::MAX_TILE, tiles_up_to(LARGEST_TILE).map(probe).collect())
}

fn placing(size: Size, _: &Capabilities) -> Question {
    let game = game(size, &[2], [Action::Place(Mark::Number(2), Cell::new(size.rows, size.cols))]);
    let probe = Probe { may_go_wrong: true, ..Probe::new("a `place`", game) };
    Question::Limit(&LimitSpec::PLACE, vec![probe])
}
