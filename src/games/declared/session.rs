//! The readings that every declared game has, worked out from any engine's grid.

use super::Setup;
use crate::model::ReadingKind::{Count, Plain};
use crate::model::Type::{Number, Truth};
use crate::model::{
    Action, Budget, EngineError, EngineValue, Fault, GameSpec, Picture, Reading, ReadingRow,
    Session, Type, Value, reported,
};

/// What an engine showed after its latest request.
pub(super) struct Shown {
    pub picture: Picture,
    pub over: Option<bool>,
}

/// A Rust engine or a process, with its grid checked.
pub(super) trait CheckedEngine {
    fn perform(&mut self, action: &str, args: &[EngineValue]) -> Result<(), EngineError>;

    fn shown(&self) -> &Shown;

    fn value(&self, name: &str) -> Option<EngineValue>;
}

type Read = fn(&Playing<'_>, &Reading) -> Result<Value, Fault>;

#[rustfmt::skip]
pub(super) const READINGS: &[ReadingRow<Read>] = &[
    ("moved", Plain, Truth, "Whether the last tick changed the board.",
        |game, _| Ok(Value::Truth(game.moved))),
    ("over", Plain, Truth, "Whether the engine says that the game has ended.",
        |game, _| game.engine.shown().over.map(Value::Truth).ok_or(Fault::Untried("the engine does not report `over`"))),
    ("count", Count, Number, "How many cells show this symbol or number.",
        |game, reading| Value::number(game.engine.shown().picture.count(reading.mark))),
];

pub(super) struct Playing<'a> {
    spec: &'a GameSpec,
    engine: Box<dyn CheckedEngine + 'a>,
    time: u64,
    moved: bool,
}

impl<'a> Playing<'a> {
    pub(super) fn new(setup: &'a Setup, engine: impl CheckedEngine + 'a) -> Self {
        Self { spec: &setup.spec, engine: Box::new(engine), time: 0, moved: false }
    }
}

impl Session for Playing<'_> {
    fn time(&self) -> u64 {
        self.time
    }

    fn apply(&mut self, action: &Action) -> Result<bool, Fault> {
        let (name, args) = match *action {
            Action::Move(direction) => ("move", vec![Value::Direction(direction)]),
            Action::Tick => ("tick", Vec::new()),
            _ => return Err(action.not_offered(self.spec)),
        };
        let declared = self.spec.actions.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        self.perform(&declared.ok_or_else(|| action.not_offered(self.spec))?.name, &args)
    }

    fn offer(&mut self, action: &Action) -> Result<(), Fault> {
        self.apply(action).map(|_| ())
    }

    /// A game that is over stops `run`, but still takes steps such as a restart.
    fn perform(&mut self, action: &str, args: &[Value]) -> Result<bool, Fault> {
        let before = self.picture();
        self.engine.perform(action, &EngineValue::of_each(args))?;
        let Shown { picture, over } = self.engine.shown();
        (self.time, self.moved) = (self.time + 1, *picture != before);
        Ok(*over != Some(true))
    }

    fn read(&self, reading: &Reading, _budget: &Budget) -> Result<Value, Fault> {
        let (.., read) = READINGS[usize::from(reading.index)];
        read(self, reading)
    }

    fn value(&self, name: &str, wanted: Type) -> Result<Value, Fault> {
        let over = || self.engine.shown().over.filter(|_| name == "over").map(EngineValue::from);
        reported(name, self.engine.value(name).or_else(over), wanted)
    }

    fn picture(&self) -> Picture {
        self.engine.shown().picture.clone()
    }
}
