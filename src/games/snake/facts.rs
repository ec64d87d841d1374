//! Facts about an input to the judge's problem, and about its correct game.

use super::Setup;
use super::replay::{Replay, Second};
use super::state::SnakeGame;
use super::walk::LATEST_TURN;
use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::model::{Cell, Turn};
use crate::powers::judge::Fact::{self, Flag, Number};

pub(super) fn of(setup: &Setup) -> Vec<Fact> {
    let game = Replay::of(setup);
    [ending(setup, &game), route(setup, &game), turns(setup, &game), apples(setup, &game)].concat()
}

fn total<T>(items: impl IntoIterator<Item = T>) -> u64 {
    items.into_iter().count() as u64
}

fn turns_at(setup: &Setup, second: u64) -> bool {
    setup.turns.iter().any(|&(time, _)| time == second)
}

/// Whether the game ends at another time once `change` is made to its input.
fn matters(setup: &Setup, game: &Replay, change: impl FnOnce(&mut Setup)) -> bool {
    let mut changed = setup.clone();
    change(&mut changed);
    SnakeGame::built_in(&changed).time_of_death() != game.end
}

#[rustfmt::skip]
fn ending(setup: &Setup, game: &Replay) -> Vec<Fact> {
    let &Replay { end, heading, bite, ref seconds } = game;
    let (side, area) = (setup.size.rows as u64, setup.size.area() as u64);
    let wall = |ways: &[Direction]| bite.is_none() && ways.contains(&heading);
    let bites = |test: &dyn Fn(Cell) -> bool| bite.is_some_and(|(cell, _)| test(cell));
    let from_tail = bite.map(|(_, cells)| cells);
    let length = 1 + total(seconds.iter().filter(|it| it.ate));
    vec![
        Flag("the snake hits a wall", bite.is_none()),
        Flag("the snake runs into itself", bite.is_some()),
        Flag("the snake runs into the tip of its tail", from_tail == Some(0)),
        Flag("the snake runs into itself, but not into the tip of its tail", from_tail > Some(0)),
        Flag("the snake runs into one of its last two cells", matches!(from_tail, Some(0 | 1))),
        Flag("the snake runs into itself at (1,1)", bites(&|cell| cell == Setup::START)),
        Flag("the snake runs into itself in the first row or column", bites(&|cell| cell.row == 1 || cell.col == 1)),
        Flag("the snake runs into itself where it ate an apple", bites(&|cell| setup.apples.contains(&cell))),
        Flag("the snake runs into itself where no apple was", bites(&|cell| !setup.apples.contains(&cell))),
        Flag("the snake runs into itself before its tail has moved", bite.is_some() && length == end),
        Flag("the snake hits the right wall", wall(&[Right])),
        Flag("the snake hits the bottom wall", wall(&[Down])),
        Flag("the snake hits the left wall", wall(&[Left])),
        Flag("the snake hits the top wall", wall(&[Up])),
        Flag("the snake hits the right or the bottom wall", wall(&[Right, Down])),
        Flag("the snake hits the left or the top wall", wall(&[Left, Up])),
        Flag("the snake hits the left or the right wall", wall(&[Left, Right])),
        Flag("the snake hits the top or the bottom wall", wall(&[Up, Down])),
        Flag("the snake crashes going right", heading == Right),
        Flag("the snake crashes going down", heading == Down),
        Flag("the snake crashes going left", heading == Left),
        Flag("the snake crashes going up", heading == Up),
        Flag("the snake outlives the last turn", end > setup.last_turn()),
        Flag("the snake lives on for a second or more after the last turn", end > setup.last_turn() + 1),
        Flag("the game ends with a turn still to come", end <= setup.last_turn()),
        Flag("the game ends before the second of the last turn", end < setup.last_turn()),
        Flag("the snake crashes right after a turn", turns_at(setup, end - 1)),
        Flag("the snake crashes without having just turned", !turns_at(setup, end - 1)),
        Flag("a turn is due in the second of the crash", turns_at(setup, end)),
        Flag("the snake crashes right after a meal", seconds.last().is_some_and(|it| it.ate)),
        Flag("the snake crashes without having just eaten", seconds.last().is_none_or(|it| !it.ate)),
        Flag("the game lasts more than N seconds", end > side),
        Flag("the game lasts more than N x N - 1 seconds", end >= area),
        Flag("the game lasts more than N x N seconds", end > area),
        Flag("the game lasts more than 10,000 seconds", end > LATEST_TURN as u64),
        Flag("the snake gets longer than N", length > side),
        Number("N is {}", side),
        Number("the game lasts {} second(s)", end),
        Number("the snake ends up {} cell(s) long", length),
        Number("the game goes on for {} second(s) after the last turn", end.saturating_sub(setup.last_turn())),
        Number("the game goes on for {} second(s) past second N", end.saturating_sub(side)),
    ]
}

#[rustfmt::skip]
fn route(setup: &Setup, game: &Replay) -> Vec<Fact> {
    let ever = |test: &dyn Fn(&Second) -> bool| game.seconds.iter().any(test);
    let goes = |way| game.heading == way || ever(&|it| it.heading == way);
    let side = setup.size.rows;
    let farthest = game.seconds.iter().map(|it| it.head.row.max(it.head.col)).max();
    vec![
        Flag("the head comes back to a cell where it has been", game.bite.is_some() || ever(&|it| it.free_for.is_some())),
        Flag("the head enters a cell that the tail has left", ever(&|it| it.free_for.is_some())),
        Flag("the head enters a cell that the tail has only just left", ever(&|it| it.free_for == Some(1))),
        Flag("the head enters or runs into the last cell that the tail was in", matches!(game.bite, Some((_, 0))) || ever(&|it| it.free_for == Some(1))),
        Flag("the head comes back to (1,1) after the tail has left it", ever(&|it| it.head == Setup::START)),
        Flag("the head comes back to (1,1)", ever(&|it| it.head == Setup::START) || matches!(game.bite, Some((Setup::START, _)))),
        Flag("the head comes back to where it ate an apple", ever(&|it| !it.ate && setup.apples.contains(&it.head))),
        Flag("the snake goes up at some time", goes(Up)),
        Flag("the snake goes left at some time", goes(Left)),
        Flag("the snake goes down at some time", goes(Down)),
        Flag("the snake enters row N", ever(&|it| it.head.row == side)),
        Flag("the snake enters column N", ever(&|it| it.head.col == side)),
        Flag("the snake enters row N or column N", farthest == Some(side)),
        Flag("the snake enters the corner (N,N)", ever(&|it| it.head == Cell::new(side, side))),
        Flag("the snake comes back to row 1 or column 1", ever(&|it| (it.heading, it.head.row) == (Up, 1) || (it.heading, it.head.col) == (Left, 1))),
        Number("the snake reaches a row or column of {}", farthest.unwrap_or(1) as u64),
    ]
}

#[rustfmt::skip]
fn turns(setup: &Setup, game: &Replay) -> Vec<Fact> {
    let made = &setup.turns[..setup.turns.partition_point(|&(time, _)| time < game.end)];
    let to_the = |way| total(made.iter().filter(|&&(_, turn)| turn == way));
    let in_a_row = |way| made.split(|&(_, turn)| turn != way).map(total).max().unwrap_or(0);
    // Right turns less left turns, after each turn.
    let balances = made.iter().scan(0_i64, |balance, &(_, turn)| {
        *balance += if turn == Turn::Right { 1 } else { -1 };
        Some(*balance)
    });
    let (lowest, highest) = balances.fold((0, 0), |(low, high), it| (it.min(low), it.max(high)));
    let turns_from = |heading, way| made.iter().any(|&(time, turn)| turn == way && game.seconds[time as usize - 1].heading == heading);
    let (side, listed) = (setup.size.rows as u64, total(&setup.turns));
    let steps_of_tail = total(game.seconds.iter().filter(|it| !it.ate));
    vec![
        Flag("a turn is at second 10,000", turns_at(setup, LATEST_TURN as u64)),
        Flag("a turn is at second 1", turns_at(setup, 1)),
        Flag("a turn is later than second N x N", setup.last_turn() > side * side),
        Flag("a turn is later than second N", setup.last_turn() > side),
        Flag("the snake turns", !made.is_empty()),
        Flag("the snake crashes before its first turn", made.is_empty()),
        Flag("the snake turns left", to_the(Turn::Left) > 0),
        Flag("the snake turns right", to_the(Turn::Right) > 0),
        Flag("the first turn in the list is to the left", matches!(setup.turns[..], [(_, Turn::Left), ..])),
        Flag("the snake turns in two seconds in a row", made.windows(2).any(|pair| pair[0].0 + 1 == pair[1].0)),
        Flag("the snake turns the same way twice in a row", made.windows(2).any(|pair| pair[0].1 == pair[1].1)),
        Flag("the snake turns left while going right", turns_from(Right, Turn::Left)),
        Flag("the snake turns left while going down", turns_from(Down, Turn::Left)),
        Flag("the snake turns left while going left", turns_from(Left, Turn::Left)),
        Flag("the snake turns left while going up", turns_from(Up, Turn::Left)),
        Flag("the snake turns right while going down", turns_from(Down, Turn::Right)),
        Flag("the snake turns right while going left", turns_from(Left, Turn::Right)),
        Flag("the snake turns right while going up", turns_from(Up, Turn::Right)),
        Flag("the tail goes round a corner", made.first().is_some_and(|&(time, _)| time < steps_of_tail)),
        Flag("the last turn in the list changes the answer", matters(setup, game, |it| _ = it.turns.pop())),
        Flag("there are more turns than apples", listed > total(&setup.apples)),
        Flag("there are more than N turns", listed > side),
        Number("the input has {} turn(s)", listed),
        Number("the snake makes {} turn(s)", total(made)),
        Number("the game ends with {} turn(s) still to come", listed - total(made)),
        Number("the time of the last turn is {}", setup.last_turn()),
        Number("the time of the last turn that is made is {}", made.last().map_or(0, |&(time, _)| time)),
        Number("the turns go on for {} second(s) past second N", setup.last_turn().saturating_sub(side)),
        Number("the time of the first turn is {}", setup.turns.first().map_or(0, |&(time, _)| time)),
        Number("the snake turns left {} time(s) in a row", in_a_row(Turn::Left)),
        Number("the snake turns right {} time(s) in a row", in_a_row(Turn::Right)),
        Number("the left turns get ahead of the right turns by {}", lowest.unsigned_abs()),
        Number("the right turns get ahead of the left turns by {}", highest.unsigned_abs()),
    ]
}

#[rustfmt::skip]
fn apples(setup: &Setup, game: &Replay) -> Vec<Fact> {
    let meals: Vec<_> = game.seconds.iter().filter(|it| it.ate).collect();
    let eats = |test: &dyn Fn(&Second) -> bool| meals.iter().any(|meal| test(meal));
    let lies = |test: &dyn Fn(&Cell) -> bool| setup.apples.iter().any(test);
    let place_in_list = |meal: &&Second| setup.apples.iter().position(|&apple| apple == meal.head);
    let (side, listed) = (setup.size.rows, total(&setup.apples));
    let farthest = setup.apples.iter().map(|apple| apple.row.max(apple.col)).max();
    vec![
        Flag("there is no apple", listed == 0),
        Flag("there is an apple", listed > 0),
        Flag("the snake eats an apple", !meals.is_empty()),
        Flag("the snake eats no apple", meals.is_empty()),
        Flag("the snake eats every apple", total(&meals) == listed),
        Flag("an apple is never eaten", total(&meals) < listed),
        Flag("the snake eats in second 1", eats(&|it| it.time == 1)),
        Flag("the snake does not eat in second 1", !eats(&|it| it.time == 1)),
        Flag("the snake eats in two seconds in a row", meals.windows(2).any(|pair| pair[0].time + 1 == pair[1].time)),
        Flag("the snake eats in the second of a turn", eats(&|it| turns_at(setup, it.time))),
        Flag("the snake eats right after a turn", eats(&|it| turns_at(setup, it.time - 1))),
        Flag("the snake eats after the last turn", eats(&|it| it.time > setup.last_turn())),
        Flag("the snake eats an apple in row 1 or column 1", eats(&|it| it.head.row == 1 || it.head.col == 1)),
        Flag("the snake eats an apple in row N or column N", eats(&|it| it.head.row == side || it.head.col == side)),
        Flag("the apples are eaten in another order than they are listed", !meals.iter().map(place_in_list).is_sorted()),
        Flag("an apple lies in row N", lies(&|it| it.row == side)),
        Flag("an apple lies in column N", lies(&|it| it.col == side)),
        Flag("an apple lies in row N or column N", farthest == Some(side)),
        Flag("two apples lie in one row", lies(&|a| lies(&|b| a != b && a.row == b.row))),
        Flag("the first apple in the list changes the answer", matters(setup, game, |it| _ = it.apples.drain(..it.apples.len().min(1)))),
        Flag("the last apple in the list changes the answer", matters(setup, game, |it| _ = it.apples.pop())),
        Flag("there are more apples than turns", listed > total(&setup.turns)),
        Flag("there are more than N apples", listed > side as u64),
        Number("the input has {} apple(s)", listed),
        Number("the largest row or column of an apple is {}", farthest.unwrap_or(0) as u64),
    ]
}
