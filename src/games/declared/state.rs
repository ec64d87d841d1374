//! The readings that every declared game has, worked out from any engine's grid.

use super::validator::Shown;
use crate::engine::{Driver, GameState, UsersDriver};
use crate::excerpt::Attachments;
use crate::model::ReadingKind::{Count, Plain};
use crate::model::Type::{Number, Truth};
use crate::model::{
    Action, Cell, EngineValue, Fault, GameSpec, Mark, Picture, Reading, ReadingRow, Value,
};

type Read = fn(&DeclaredGame<'_>, &Reading) -> Result<Value, Fault>;

#[rustfmt::skip]
pub(super) const READINGS: &[ReadingRow<Read>] = &[
    ("moved", Plain, Truth, "Whether the last tick changed the board.",
        |game, _| Ok(Value::Truth(game.moved))),
    ("over", Plain, Truth, "Whether the engine says that the game has ended.",
        |game, _| game.driver.state().over.map(Value::Truth).ok_or_else(|| Fault::left_out("over"))),
    ("count", Count, Number, "How many cells show this symbol or number.",
        |game, reading| Value::number(game.driver.state().picture.count(reading.mark))),
];

pub(super) struct DeclaredGame<'a> {
    spec: &'a GameSpec,
    driver: UsersDriver<'a, Shown>,
    time: u64,
    moved: bool,
}

impl<'a> DeclaredGame<'a> {
    pub(super) fn new(spec: &'a GameSpec, driver: UsersDriver<'a, Shown>) -> Self {
        Self { spec, driver, time: 0, moved: false }
    }

    /// The steps `move` and `tick` stand for the declared actions of those names.
    fn as_declared(&self, action: &Action) -> Result<Action, Fault> {
        let (name, args) = match *action {
            Action::Do(_) => return Ok(action.clone()),
            Action::Move(direction) => ("move", vec![Value::Direction(direction)]),
            Action::Tick => ("tick", Vec::new()),
            Action::Turn(_) | Action::Place(..) => return Err(Fault::no_such_step()),
        };
        let declared = self.spec.actions.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        Ok(Action::declared(&declared.ok_or_else(Fault::no_such_step)?.name, args))
    }
}

impl GameState for DeclaredGame<'_> {
    fn time(&self) -> u64 {
        self.time
    }

    /// A game that is over stops `run`, but still takes steps such as a restart.
    fn apply(&mut self, action: &Action) -> Result<bool, Fault> {
        let before = self.picture();
        self.driver.step(&self.as_declared(action)?)?;
        let Shown { picture, over, .. } = self.driver.state();
        (self.time, self.moved) = (self.time + 1, *picture != before);
        Ok(*over != Some(true))
    }

    fn offer(&mut self, action: &Action) -> Result<(), Fault> {
        self.apply(action).map(drop)
    }

    fn read(&self, reading: &Reading) -> Result<Value, Fault> {
        let (.., read) = READINGS[usize::from(reading.index)];
        read(self, reading)
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        let over = || self.driver.state().over.filter(|_| name == "over").map(EngineValue::from);
        self.driver.value(name).or_else(over)
    }

    fn picture(&self) -> Picture {
        self.driver.state().picture.clone()
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.driver.state().picture.mark(cell) != Mark::Empty
    }

    fn spawned(&self) -> &[(Cell, Mark)] {
        self.driver.spawned()
    }

    fn attachments(&self) -> Attachments {
        self.driver.attachments()
    }
}
