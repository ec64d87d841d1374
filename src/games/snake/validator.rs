//! Checks the replies of a user's engine for Snake.

use std::collections::HashSet;

use super::codec::{NewBoard, Reply};
use super::map::APPLE;
use super::rules::{Shown, View};
use super::{Death, Fate, Opening, Setup};
use crate::engine::{self, Pair, Request, Validator};
use crate::excerpt;
use crate::model::{Action, Cell, Direction, EngineError, Mark, Size};

/// The cells that a reply lists.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Listed {
    /// At least one cell.
    body: Vec<Cell>,
    /// Sorted, and distinct.
    apples: Vec<Cell>,
}

impl View for Listed {
    fn length(&self) -> usize {
        self.body.len()
    }

    fn segment(&self, index: usize) -> Cell {
        self.body[index]
    }

    fn apples(&self) -> Vec<Cell> {
        self.apples.clone()
    }
}

pub(super) struct SnakeValidator {
    /// After `new`, this holds the engine's own opening.
    pub setup: Setup,
    must_spawn: bool,
    shown: Shown<Listed>,
    /// Whether a reply in this game has had `spawned`, and whether one has named a cell.
    reports_spawns: bool,
    has_spawned: bool,
}

fn illegal(message: impl std::fmt::Display) -> Result<(), EngineError> {
    Err(EngineError::illegal(message))
}

/// What `reply` shows, and its `spawned`. If the snake is dead, a field that is left out keeps its
/// `last` value.
fn read(
    reply: Reply,
    size: Size,
    last: &Listed,
) -> Result<(Shown<Listed>, Option<Vec<Cell>>), EngineError> {
    let word = reply.death.map(|why| why.as_str().map_or(why.to_string(), excerpt::start));
    let word = word.filter(|word| !reply.alive && !word.is_empty());
    let cause =
        [Death::Wall, Death::Body].into_iter().find(|it| Some(it.name()) == word.as_deref());
    let fate = if reply.alive { Fate::Alive } else { Fate::Dead(cause) };
    let cells = |field, given: Option<Vec<Pair>>, last: &[Cell]| match given {
        Some(pairs) => engine::cells(field, &pairs, size),
        None if fate == Fate::Alive => Err(EngineError::broken(format!(
            "the engine's reply has no `{field}`, and the snake lives"
        ))),
        None => Ok(last.to_vec()),
    };
    let body = cells("body", reply.body, &last.body)?;
    if body.is_empty() {
        return Err(EngineError::broken("the engine's `body` is empty"));
    }
    let mut apples = cells("apples", reply.apples, &last.apples)?;
    apples.sort_unstable();
    if let Some(twice) = apples.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(EngineError::broken(format!("the engine's `apples` has {} twice", twice[0])));
    }
    let spawned = reply.spawned.map(|pairs| engine::cells("spawned", &pairs, size)).transpose()?;
    Ok((Shown { view: Listed { body, apples }, fate, other_death: word }, spawned))
}

fn opening(board: &NewBoard, reply: &Reply) -> Result<Opening, EngineError> {
    let size = Size { rows: board.rows.0 as usize, cols: board.cols.0 as usize };
    let heading = Direction::named(&board.heading).ok_or_else(|| {
        EngineError::broken("the engine's `heading` is not `up`, `down`, `left` or `right`")
    })?;
    if !reply.alive {
        return Err(EngineError::illegal("the engine's new game begins with a dead snake"));
    }
    let cells =
        |field, pairs: Option<&[Pair]>| engine::cells(field, pairs.unwrap_or_default(), size);
    let opening = Opening {
        size,
        body: cells("body", reply.body.as_deref())?,
        heading,
        apples: cells("apples", reply.apples.as_deref())?,
        walls: cells("walls", Some(&board.walls))?,
    };
    opening.check().map(|()| opening)
}

impl Validator for SnakeValidator {
    type Setup = Setup;
    type State = Shown<Listed>;

    fn start(setup: &Setup, reply: Reply, must_spawn: bool) -> Result<Self, EngineError> {
        let setup = match &reply.board {
            Some(board) => setup.opened(opening(board, &reply)?),
            None => setup.clone(),
        };
        let mut asked = Listed { body: setup.body.clone(), apples: setup.apples.clone() };
        asked.apples.sort_unstable();
        let (shown, spawned) = read(reply, setup.size, &asked)?;
        if shown.fate != Fate::Alive || shown.view != asked {
            return Err(EngineError::broken(
                "the engine's reply to `start` is not the game that it got",
            ));
        }
        Ok(Self { setup, must_spawn, shown, reports_spawns: spawned.is_some(), has_spawned: false })
    }

    fn accept(
        &mut self,
        request: Request<'_>,
        reply: Reply,
    ) -> Result<Vec<(Cell, Mark)>, EngineError> {
        let (mut next, mut spawned) = read(reply, self.setup.size, &self.shown.view)?;
        match request {
            Request::Act(Action::Move(_)) => {
                if self.setup.rules.extra_apples && next.fate != Fate::Alive {
                    // An apple that spawns after the snake's death is ignored. It may lie where the
                    // snake was, and a game that is over need not take it back.
                    let late: HashSet<_> = spawned.take().into_iter().flatten().collect();
                    next.view.apples.retain(|apple| !late.contains(apple));
                }
                self.check_tick(&next, spawned.as_deref()).map_err(EngineError::of_spawn)?;
                self.reports_spawns |= spawned.is_some();
                self.has_spawned |= spawned.as_ref().is_some_and(|cells| !cells.is_empty());
            }
            Request::Act(&Action::Place(_, cell)) => {
                self.check_apple(&next, cell, true)?;
                spawned = None;
            }
            // No rule says what a declared action may spawn.
            Request::Act(_) => {}
            Request::Remove(cell) => self.check_apple(&next, cell, false)?,
        }
        self.shown = next;
        Ok(spawned.into_iter().flatten().map(|cell| (cell, APPLE)).collect())
    }

    fn accept_refusal(&mut self, reply: Reply) -> Result<(), EngineError> {
        let (left, _) = read(reply, self.setup.size, &self.shown.view)?;
        if self.shown.fate == Fate::Alive && left.fate != Fate::Alive {
            return illegal("the snake has died, though no tick has passed");
        }
        self.shown.view = left.view;
        Ok(())
    }

    fn state(&self) -> &Shown<Listed> {
        &self.shown
    }
}

impl SnakeValidator {
    /// Fails if the tick that led to `next` spawned an apple against the rules, or failed to.
    fn check_tick(
        &self,
        next: &Shown<Listed>,
        spawned: Option<&[Cell]>,
    ) -> Result<(), EngineError> {
        let (Listed { body, apples }, before) = (&next.view, &self.shown.view.apples);
        let is_a_meal = next.fate == Fate::Alive && before.binary_search(&body[0]).is_ok();
        let cells = spawned.unwrap_or_default();
        match cells {
            [] if is_a_meal => return self.check_meal_without_spawn(&next.view, spawned),
            [] => return Ok(()),
            _ => {}
        }
        let mut taken: HashSet<_> =
            [body, &self.setup.walls, before].into_iter().flatten().collect();
        cells.iter().try_for_each(|cell| {
            let is_uncalled = !is_a_meal && !self.setup.rules.extra_apples;
            let flaw = if is_uncalled && before.binary_search(&self.shown.view.body[0]).is_ok() {
                "one tick late; have the adapter move first, and then run the game's checks"
            } else if is_uncalled && next.fate != Fate::Alive {
                "in the tick in which the snake died"
            } else if is_uncalled {
                "though the snake did not eat; if that is meant, its rule is `extra-apples`, \
                 which `scn probe snake` finds"
            } else if !taken.insert(cell) {
                "which is not free"
            } else if apples.binary_search(cell).is_err() {
                "but its `apples` lacks that cell"
            } else {
                return Ok(());
            };
            illegal(format!("the engine spawned an apple at {cell}, {flaw}"))
        })
    }

    /// Some games spawn after every meal and some after the last apple, so only that spawn is due.
    fn check_meal_without_spawn(
        &self,
        next: &Listed,
        spawned: Option<&[Cell]>,
    ) -> Result<(), EngineError> {
        let Setup { size, walls, rules, .. } = &self.setup;
        // Some games keep their apples away from the head.
        let has_room = || {
            let taken: HashSet<_> = next.body.iter().chain(walls).collect();
            size.cells()
                .any(|it| !taken.contains(&it) && size.way(next.body[0], it, true).is_none())
        };
        let has_spawned = self.has_spawned && !rules.extra_apples;
        let is_full = next.body.len() + walls.len() + next.apples.len() >= size.area();
        if (has_spawned || self.must_spawn) && next.apples.is_empty() && has_room() {
            let why = match has_spawned {
                true => "the engine spawned earlier in this game, but not",
                false => "the engine's table has `spawns`, but it spawned nothing",
            };
            illegal(format!("{why} after the last apple was eaten"))
        } else if !is_full && self.reports_spawns && spawned.is_none() {
            illegal(
                "the engine gave `spawned` earlier in this game, but not after this meal; \
                 `[]` says that nothing was spawned",
            )
        } else {
            Ok(())
        }
    }

    /// Checks the reply to a request that has `placed` an apple on `cell`, or else removed one.
    fn check_apple(
        &self,
        next: &Shown<Listed>,
        cell: Cell,
        placed: bool,
    ) -> Result<(), EngineError> {
        let verb = if placed { "place" } else { "remove" };
        let [before, after] = [&self.shown.view, &next.view];
        let [others_before, others_after] =
            [before, after].map(|it| it.apples.iter().filter(move |&&apple| apple != cell));
        if next.fate != Fate::Alive {
            illegal(format!("the engine let the snake die of a `{verb}`"))
        } else if after.apples.contains(&cell) != placed {
            illegal(format!("the engine did not {verb} the apple at {cell}"))
        } else if !placed && (after.body != before.body || others_before.ne(others_after)) {
            // No scenario sees the reply before a `remove`, so a `remove` must not hide a flaw of
            // that reply.
            illegal(format!("the engine changed more than the apple at {cell} in a `remove`"))
        } else {
            Ok(())
        }
    }
}
