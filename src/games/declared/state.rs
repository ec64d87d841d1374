//! The readings that every declared game has, worked out from any engine's grid.

use super::validator::Shown;
use crate::engine::{Connection, Driver, GameState, UsersDriver};
use crate::model::ReadingKind::Plain;
use crate::model::Type::Truth;
use crate::model::{
    Action, Cell, DeclaredAction, EngineError, EngineValue, ErrorKind, Fault, GameSpec, Mark,
    Picture, Reading, ReadingRow, Value,
};

type Read = fn(&DeclaredGame<'_>, &Reading) -> Result<Value, Fault>;

#[rustfmt::skip]
pub(super) const READINGS: &[ReadingRow<Read>] = &[
    ("moved", Plain, Truth, "Whether the last tick changed the board.",
        |game, _| Ok(Value::Truth(game.moved))),
    ("over", Plain, Truth, "Whether the engine says that the game has ended.",
        |game, _| game.driver.state().over.map(Value::Truth).ok_or_else(|| Fault::left_out("over"))),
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
}

impl GameState for DeclaredGame<'_> {
    fn time(&self) -> u64 {
        self.time
    }

    /// A game that is over stops `run`, but still takes steps such as a restart.
    fn apply(&mut self, action: &Action) -> Result<bool, Fault> {
        let before = self.picture();
        let call = self.spec.as_declared(action).ok_or_else(Fault::no_such_step)?;
        let is_listed = self.legal().is_some_and(|legal| legal.contains(&call));
        match self.driver.step(&Action::Do(Box::new(call.clone()))) {
            Err(Fault::Engine(refusal)) if is_listed && refusal.kind == ErrorKind::Refused => {
                let message = format!("{refusal}, but it lists `{call}` as legal");
                return Err(EngineError { kind: ErrorKind::Illegal, message, ..*refusal }.into());
            }
            answer => answer?,
        }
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

    fn reply_field(&self, name: &str) -> Option<EngineValue> {
        self.driver.state().over.filter(|_| name == "over").map(EngineValue::from)
    }

    fn legal(&self) -> Option<&[DeclaredAction]> {
        self.driver.state().legal.as_deref()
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

    fn connection(&self) -> Option<&dyn Connection> {
        self.driver.connection()
    }
}
