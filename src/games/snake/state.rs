//! Time, turns and readings of Snake, kept for any engine.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashSet;

use super::built_in::BuiltIn;
use super::rules::{Shown, State, Tick, View};
use super::{Death, Fate, Rules, Setup, map};
use crate::engine::{BodyEnds, Connection, Driver, GameState};
use crate::model::ReadingKind::Plain;
use crate::model::{
    Action, Cell, Direction, EngineError, EngineValue, Fault, Mark, Picture, Pose, Reading,
    ReadingRow, Size, Turn, Type, Value, Words,
};

const DEATH: Type = Type::Word(&Words { what: "a cause of death", all: &["none", "wall", "self"] });

#[derive(Clone, Copy)]
pub(super) enum Read {
    Length,
    Eaten,
    Apples,
    Head,
    Tail,
    Heading,
    Alive,
    Over,
    Death,
    Spawned,
}

#[rustfmt::skip]
pub(super) const READINGS: &[ReadingRow<Read>] = &[
    ("length", Plain, Type::Number, "How many cells the snake has.", Read::Length),
    ("eaten", Plain, Type::Number, "How many apples it has eaten.", Read::Eaten),
    ("apples", Plain, Type::Number, "How many apples are left.", Read::Apples),
    ("head", Plain, Type::Cell, "The cell of the head.", Read::Head),
    ("tail", Plain, Type::Cell, "The cell of the tail.", Read::Tail),
    ("heading", Plain, Type::Direction, "The way it faces: `up`, `down`, `left` or `right`.", Read::Heading),
    ("alive", Plain, Type::Truth, "Whether it lives.", Read::Alive),
    ("over", Plain, Type::Truth, "Whether it has died.", Read::Over),
    ("death", Plain, DEATH, "What it died of: `none`, `wall` or `self`.", Read::Death),
    ("spawned", Plain, Type::Number, "How many apples the latest tick spawned: none without `rule spawn`.", Read::Spawned),
];

/// A game of Snake in progress. It is generic, so that a built-in tick takes no dynamic call.
pub(super) struct SnakeGame<'a, D> {
    setup: Cow<'a, Setup>,
    /// Copies of the fields of the set-up that every tick reads.
    size: Size,
    rules: Rules,
    spawns: bool,
    driver: D,
    turns_to_come: &'a [(u64, Turn)],
    pub heading: Direction,
    /// The heading as of the latest tick, whatever turns have followed.
    came: Direction,
    pub time: u64,
    /// Apples of the set-up, and those placed or spawned since.
    served: usize,
    walls: OnceCell<HashSet<Cell>>,
    /// The time of the latest `do`.
    performed: Option<u64>,
}

impl<'a> SnakeGame<'a, BuiltIn<'a, State>> {
    pub(super) fn built_in(setup: &'a Setup) -> Self {
        Self::on(setup, State::new(setup))
    }
}

impl<'a, T: Tick + 'static> SnakeGame<'a, BuiltIn<'a, T>> {
    /// A built-in game whose ticks are played by `board`, which may be wrong on purpose.
    pub(super) fn on(setup: &'a Setup, board: T) -> Self {
        Self::new(Cow::Borrowed(setup), &setup.turns, BuiltIn::new(setup, board))
    }

    /// Plays to the end. Without `wrap`, every snake dies some time after its last turn.
    pub(super) fn time_of_death(mut self) -> u64 {
        while matches!(self.tick(), Ok(true)) {}
        self.time
    }
}

impl<'a, V: View + 'static, D: Driver<State = Shown<V>>> SnakeGame<'a, D> {
    pub(super) fn new(setup: Cow<'a, Setup>, turns_to_come: &'a [(u64, Turn)], driver: D) -> Self {
        Self {
            size: setup.size,
            rules: setup.rules,
            spawns: setup.chance.spawns,
            heading: setup.heading,
            came: setup.heading,
            served: setup.apples.len(),
            walls: OnceCell::new(),
            setup,
            driver,
            turns_to_come,
            time: 0,
            performed: None,
        }
    }

    #[inline(always)]
    pub(super) fn view(&self) -> &V {
        &self.driver.state().view
    }

    pub(super) fn body(&self) -> Vec<Cell> {
        self.view().body()
    }

    #[inline(always)]
    pub(super) fn fate(&self) -> Fate {
        self.driver.state().fate
    }

    #[inline(always)]
    fn alive(&self) -> bool {
        matches!(self.fate(), Fate::Alive)
    }

    fn is_wall(&self, cell: Cell) -> bool {
        let walls = &self.setup.walls;
        !walls.is_empty()
            && self.walls.get_or_init(|| walls.iter().copied().collect()).contains(&cell)
    }

    #[cold]
    fn death(&self) -> Result<Value, Fault> {
        match (self.fate(), self.driver.state().other_death.as_deref()) {
            (Fate::Alive, _) => Ok(Value::word("none")),
            (Fate::Dead(Some(cause)), _) => Ok(Value::word(cause.name())),
            (_, None) => Err(Fault::left_out("death")),
            (_, Some("none")) => {
                Err(EngineError::illegal("the engine's `death` is `none`, but the snake is dead")
                    .into())
            }
            (_, Some(word)) => Ok(Value::Text(word.into())),
        }
    }

    /// An engine may ignore a reversal where no rule says so. Then the cause of death lies opposite
    /// to the direction that the engine was sent.
    #[cold]
    fn seems_to_have_gone_on(&self) -> bool {
        let (Fate::Dead(cause), body) = (self.fate(), self.body()) else { return false };
        let is_deadly = |way| match self.size.next(body[0], way, self.rules.wrap) {
            // Without a cause, the neck says only that the snake was sent back.
            Some(cell) if body.get(1) == Some(&cell) => {
                cause == Some(Death::Body) && way == self.heading
            }
            Some(cell) if !self.is_wall(cell) => body.contains(&cell) && cause != Some(Death::Wall),
            _ => cause != Some(Death::Body),
        };
        !is_deadly(self.heading) && is_deadly(self.heading.opposite())
    }

    /// Returns whether the snake lives.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Result<bool, Fault> {
        // The engine gets the heading as it was asked for: obeying `no-reverse` is its job.
        let asked = self.heading;
        self.heading = self.rules.steer(self.size, self.view(), self.came, asked);
        self.came = self.heading;
        self.time += 1;
        self.driver.step(&Action::Move(asked))?;
        if self.spawns {
            self.served += self.driver.spawned().len();
        }
        self.take_due_turn();
        Ok(self.alive())
    }

    #[inline(always)]
    fn take_due_turn(&mut self) {
        if let [(time, turn), later @ ..] = self.turns_to_come
            && *time == self.time
        {
            if self.alive() {
                self.heading = turn.applied_to(self.heading);
            }
            self.turns_to_come = later;
        }
    }

    #[cold]
    fn place_apple(&mut self, action: &Action, cell: Cell) -> Result<(), Fault> {
        Fault::unless_on_board(cell, self.size)?;
        let taken = |what| Err(Fault::NotAllowed(format!("{cell} is taken by {what}")));
        if self.view().is_taken(cell) {
            return taken(if self.body().contains(&cell) { "the snake" } else { "an apple" });
        } else if self.is_wall(cell) {
            return taken("a wall");
        }
        self.served += 1;
        self.driver.step(action)
    }

    /// The next tick goes the way that the snake was last sent, unless the engine reports another.
    #[cold]
    fn perform(&mut self, action: &Action) -> Result<(), Fault> {
        self.driver.step(action)?;
        if let Some(engine) = self.driver.connection()
            && let Some(heading) = engine.value("heading")?.and_then(|it| it.as_direction())
        {
            (self.heading, self.came) = (heading, heading);
        }
        self.time += 1;
        self.performed = Some(self.time);
        self.take_due_turn();
        Ok(())
    }
}

impl<V: View + 'static, D: Driver<State = Shown<V>>> GameState for SnakeGame<'_, D> {
    fn time(&self) -> u64 {
        self.time
    }

    /// Going straight, a snake takes a lap each to eat, to grow and to come round again.
    fn ticks_to_circle(&self) -> Option<u64> {
        let last_turn = self.turns_to_come.last().map_or(0, |&(time, _)| time - self.time);
        let lap = self.size.rows.max(self.size.cols) as u64;
        (!self.spawns).then(|| last_turn.saturating_add(4 * lap))
    }

    fn prepare(&mut self, action: &Action) {
        self.heading = action.direction().unwrap_or(self.heading);
    }

    fn apply(&mut self, action: &Action) -> Result<bool, Fault> {
        match *action {
            Action::Tick | Action::Move(_) => {
                self.prepare(action);
                return self.tick();
            }
            Action::Turn(turn) => self.heading = turn.applied_to(self.heading),
            Action::Place(_, cell) => self.place_apple(action, cell)?,
            Action::Do(_) => self.perform(action)?,
        }
        Ok(self.alive())
    }

    fn offer(&mut self, action: &Action) -> Result<(), Fault> {
        match action {
            Action::Tick => self.driver.step(&Action::Move(self.heading)),
            Action::Turn(_) => Err(Fault::Error(
                "an engine can't refuse a `turn`, because scn does not send it".to_owned(),
            )),
            _ => self.driver.step(action),
        }
    }

    fn read(&self, reading: &Reading) -> Result<Value, Fault> {
        let (name, .., read) = READINGS[usize::from(reading.index)];
        let (view, just_performed) = (self.view(), || self.performed == Some(self.time));
        match read {
            Read::Length => Value::number(view.length()),
            Read::Eaten if self.performed.is_some() => Err(Fault::unknown_after_do(name)),
            Read::Eaten => Ok(Value::Number(self.served as i64 - view.apple_count() as i64)),
            Read::Apples => Value::number(view.apple_count()),
            Read::Head => Ok(Value::Cell(view.segment(0))),
            Read::Tail => Ok(Value::Cell(view.segment(view.length() - 1))),
            Read::Spawned if !self.spawns => Ok(Value::Number(0)),
            Read::Heading | Read::Spawned if just_performed() => Err(Fault::unknown_after_do(name)),
            Read::Heading => Ok(Value::Direction(self.heading)),
            Read::Spawned => Value::number(self.driver.spawned().len()),
            Read::Alive => Ok(Value::Truth(self.alive())),
            Read::Over => Ok(Value::Truth(!self.alive())),
            Read::Death => self.death(),
        }
    }

    fn reply_field(&self, name: &str) -> Option<EngineValue> {
        match name {
            "alive" => Some(self.alive().into()),
            "death" => self.death().ok().as_ref().map(EngineValue::of),
            _ => None,
        }
    }

    fn picture(&self) -> Picture {
        let (body, heading) = (self.body(), self.heading);
        let ahead = || self.size.next(body[0], heading, self.rules.wrap);
        let is_known = !self.alive() && !self.seems_to_have_gone_on();
        let hit = is_known.then(|| ahead().unwrap_or(body[0].beyond(heading)));
        map::draw(&self.setup, &body, &self.view().apples()).with_pose(Pose { body, heading, hit })
    }

    fn body_ends(&self) -> Option<BodyEnds> {
        Some(self.view().ends())
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.view().is_taken(cell) || self.is_wall(cell)
    }

    fn spawned(&self) -> &[(Cell, Mark)] {
        self.driver.spawned()
    }

    fn ending(&self) -> Option<String> {
        let how = match self.fate() {
            Fate::Alive => return None,
            Fate::Dead(Some(Death::Wall)) => " into a wall",
            Fate::Dead(Some(Death::Body)) => " into its own body",
            Fate::Dead(None) => "",
        };
        let (time, heading, head) = (self.time, self.heading, self.view().segment(0));
        Some(match self.seems_to_have_gone_on() {
            true => format!(
                "the snake died at tick {time}, going from {head}{how}; it was sent {heading}, but \
                 seems to have gone {}",
                heading.opposite()
            ),
            false => format!("the snake died at tick {time}, going {heading} from {head}{how}"),
        })
    }

    fn connection(&self) -> Option<&dyn Connection> {
        self.driver.connection()
    }
}
