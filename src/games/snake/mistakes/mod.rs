//! The catalogue of known mistakes in Snake.

mod wrong_engine;

use std::sync::LazyLock;

use super::Setup;
use super::replay::Replay;
use super::state::SnakeGame;
use crate::engine::Mistake;
use crate::model::Direction::{Down, Left, Right, Up};
use crate::model::{Cell, Turn};
use wrong_engine::{TickFlaw as Tick, WrongEngine};

enum Flaw {
    Tick(Tick),
    /// The ticks are right, but not the input, the turns or the clock around them.
    Answer(fn(&Setup) -> u64),
}

static CATALOGUE: LazyLock<Vec<(Mistake, Flaw)>> =
    LazyLock::new(|| Mistake::number(catalogue(), |flaw| matches!(flaw, Flaw::Tick(_))));

pub(super) fn all() -> Vec<&'static Mistake> {
    CATALOGUE.iter().map(|(mistake, _)| mistake).collect()
}

/// None for a mistake that does not lie within a tick.
pub(super) fn wrong_board(setup: &Setup, mistake: &Mistake) -> Option<WrongEngine> {
    match CATALOGUE[mistake.index].1 {
        Flaw::Tick(flaw) => Some(WrongEngine::new(setup, flaw)),
        Flaw::Answer(_) => None,
    }
}

/// What a solution with this mistake prints.
pub(super) fn answer(setup: &Setup, mistake: &Mistake) -> u64 {
    match CATALOGUE[mistake.index].1 {
        Flaw::Answer(answer) => answer(setup),
        Flaw::Tick(flaw) => SnakeGame::on(setup, WrongEngine::new(setup, flaw)).time_of_death(),
    }
}

/// This mistake has two forms, and no answer tells them apart.
const NEVER_BITES: &str = "Only walls end the game. Usual causes: apples don't make the snake longer, the body is never marked, or the head is not checked against it.";

#[rustfmt::skip]
fn catalogue() -> Vec<(&'static str, &'static str, Flaw)> {
    let tick = |name, flaw, message| (name, message, Flaw::Tick(flaw));
    let answer = |name, answer, message| (name, message, Flaw::Answer(answer));
    vec![
        tick("tail-moves-first", Tick::TailFirst,
            "The head may enter the cell that the tail is about to leave. Usual causes: the tail moves before the check for a crash, or the body starts empty and so is one cell short."),
        tick("tail-lingers", Tick::TailLingers,
            "A cell stays deadly for one second after the tail has left it, as if the snake were one cell longer."),
        tick("apple-stays", Tick::AppleStays,
            "An eaten apple stays on the board, and feeds the snake again when it comes back."),
        tick("grows-late", Tick::GrowsLate,
            "The tail stays in the second after a meal, instead of in the second of the meal."),
        tick("never-bites-itself", Tick::NoGrowth, NEVER_BITES),
        tick("never-bites-itself", Tick::BodyHarmless, NEVER_BITES),
        tick("trail-stays", Tick::TrailStays,
            "Cells stay marked as snake after the tail has left them."),
        tick("start-not-marked", Tick::StartUnmarked,
            "The head passes through the cell where the snake starts, while the tail is still there. Usual causes: that cell is never marked as taken, or gets a mark that also means empty, such as time 0."),
        tick("start-lingers", Tick::StartLingers,
            "The cell where the snake starts is freed one second late, as when it is stamped with time 1 instead of 0."),
        tick("start-stays-marked", Tick::StartStays,
            "The cell where the snake starts stays marked as taken after the tail has left it."),
        tick("right-wall-too-far", Tick::WallTooFar(&[Right]), "The snake may enter column N + 1."),
        tick("bottom-wall-too-far", Tick::WallTooFar(&[Down]), "The snake may enter row N + 1."),
        tick("top-wall-too-far", Tick::WallTooFar(&[Up]), "The snake may enter row 0, above the board."),
        tick("left-wall-too-far", Tick::WallTooFar(&[Left]), "The snake may enter column 0, left of the board."),
        tick("far-walls-too-far", Tick::WallTooFar(&[Right, Down]),
            "The snake may enter row N + 1 and column N + 1, as when cells count from 0 but the check is `> N`."),
        tick("near-walls-too-far", Tick::WallTooFar(&[Left, Up]),
            "The snake may enter row 0 and column 0, as when cells count from 1 but the check is `< 0`."),
        tick("right-wall-too-near", Tick::WallTooNear(&[Right]), "The snake dies on entering column N, which is on the board."),
        tick("bottom-wall-too-near", Tick::WallTooNear(&[Down]), "The snake dies on entering row N, which is on the board."),
        tick("far-walls-too-near", Tick::WallTooNear(&[Right, Down]),
            "The snake dies on entering row N or column N, as when cells count from 1 but the check is `>= N`."),
        answer("rows-and-columns-swapped", |setup| with_apples(setup, |apple| Cell::new(apple.col, apple.row)),
            "It plays as if each apple's row and column were swapped; the input gives the row first. Usual causes: x and y are mixed up where the apples are read, in the steps, or in an index."),
        answer("apples-counted-from-0", |setup| with_apples(setup, |apple| Cell::new(apple.row + 1, apple.col + 1)),
            "It plays as if each apple lay one cell further down and right. The usual cause is a snake that counts from 0, while the input counts from 1."),
        answer("turns-early", turns_early,
            "Each turn is made one second early; a turn at time X comes after the move of second X. Usual causes: the turn comes before the move, or the clock is one ahead when it is compared with X."),
        answer("turns-late", |setup| with_turns(setup, |turns| turns.iter_mut().for_each(|(time, _)| *time += 1)),
            "Each turn is made one second late; a turn at time X comes before the move of second X + 1. Usual causes: the clock is one behind when it is compared with X, or the next cell is chosen before the turn."),
        answer("turns-swapped", |setup| with_turns(setup, |turns| turns.iter_mut().for_each(|(_, turn)| *turn = turn.opposite())),
            "The snake turns right at L and left at D. Usual causes: the two letters are swapped, or the list of directions runs the other way round."),
        answer("turns-as-directions", turns_as_directions,
            "The snake heads down at D and left at L, but they are turns: right and left of the way that it is going."),
        answer("turn-times-add-up", |setup| with_turns(setup, |turns| add_up(turns)),
            "Each turn comes X seconds after the turn before, but times count from the start of the game."),
        answer("last-turn-dropped", |setup| with_turns(setup, |turns| _ = turns.pop()),
            "The last turn in the list is never made."),
        answer("starts-heading-down", |setup| right(&Setup { heading: Down, ..setup.clone() }),
            "The snake starts out heading down instead of right."),
        answer("ends-at-last-turn", |setup| right(setup).min(setup.last_turn()),
            "The answer is never later than the last turn, but the snake goes straight on until it crashes. Usual causes: the loop ends with the list of turns, or the seconds after it are not counted."),
        answer("no-growth-after-last-turn", no_growth_after_last_turn,
            "After the last turn the snake no longer grows. The usual cause is a second loop for that stretch, which treats apples otherwise."),
        answer("no-body-after-last-turn", no_body_after_last_turn,
            "After the last turn only a wall ends the game, but the snake can still meet its body. Usual causes: the rest is worked out from the distance to the wall, or a second loop lacks the check."),
        answer("clock-runs-on", |setup| right(setup).max(setup.last_turn()),
            "The answer is never earlier than the last turn, although the snake may be dead by then. The usual cause is a crash that does not stop the clock."),
        answer("one-second-short", |setup| right(setup) - 1,
            "The answer is always one too small. Usual causes: the second of the crash is not counted, or the clock ticks after the check."),
        answer("one-second-long", |setup| right(setup) + 1,
            "The answer is always one too large. Usual causes: the clock starts at 1, or ticks once more after the crash."),
        answer("stops-after-n-squared", |setup| right(setup).min(setup.size.area() as u64),
            "The answer is never more than N x N seconds, but a snake that circles can live longer. The usual cause is a bound on the loop."),
        answer("stops-after-n-squared", |setup| right(setup).min(setup.size.area() as u64 - 1),
            "The answer is never more than N x N - 1 seconds, but a snake that circles can live longer. The usual cause is a bound on the loop."),
        answer("stops-after-n-squared", |setup| right(setup).min(setup.size.area() as u64 + 1),
            "The answer is never more than N x N + 1 seconds, but a snake that circles can live longer. The usual cause is a bound on the loop."),
    ]
}

/// The right answer.
fn right(setup: &Setup) -> u64 {
    SnakeGame::built_in(setup).time_of_death()
}

fn with_apples(setup: &Setup, misplace: fn(Cell) -> Cell) -> u64 {
    let apples = setup.apples.iter().copied().map(misplace);
    let apples = apples.filter(|&apple| setup.size.contains(apple)).collect();
    right(&Setup { apples, ..setup.clone() })
}

fn with_turns(setup: &Setup, change: fn(&mut Vec<(u64, Turn)>)) -> u64 {
    let mut setup = setup.clone();
    change(&mut setup.turns);
    right(&setup)
}

fn add_up(turns: &mut [(u64, Turn)]) {
    (1..turns.len()).for_each(|at| turns[at].0 += turns[at - 1].0);
}

fn turns_early(setup: &Setup) -> u64 {
    let mut setup = setup.clone();
    setup.turns.iter_mut().for_each(|(time, _)| *time -= 1);
    if let Some(&(0, turn)) = setup.turns.first() {
        setup.heading = turn.applied_to(setup.heading);
        setup.turns.remove(0);
    }
    right(&setup)
}

fn turns_as_directions(setup: &Setup) -> u64 {
    let mut game = SnakeGame::built_in(setup);
    while matches!(game.tick(), Ok(true)) {
        if let Some(&(_, turn)) = setup.turns.iter().find(|(time, _)| *time == game.time) {
            game.heading = if turn == Turn::Left { Left } else { Down };
        }
    }
    game.time
}

fn no_growth_after_last_turn(setup: &Setup) -> u64 {
    let early = Replay::of(setup).seconds.into_iter().take(setup.last_turn() as usize);
    let apples = early.filter(|second| second.ate).map(|second| second.head).collect();
    right(&Setup { apples, ..setup.clone() })
}

fn no_body_after_last_turn(setup: &Setup) -> u64 {
    match right(setup) {
        time if time <= setup.last_turn() => time,
        _ => right(&Setup { apples: Vec::new(), ..setup.clone() }),
    }
}
