//! Plays every step on a second engine too, and tells where the two differ.

use super::Cause;
use super::evaluate::Evaluator;
use crate::check::Scenario;
use crate::model::steering::BodyEnds;
use crate::model::{
    Action, Backend, Budget, Cell, Direction, EngineError, Fault, Mark, Picture, Reading,
    ReadingKind, Session, Setup, Type, Value,
};

/// It shows the game of its `own` engine.
pub(super) struct Compared<'a> {
    own: Box<dyn Session + 'a>,
    other: Box<dyn Session + 'a>,
    on: Backend<'a>,
    /// Whether what its own engine spawns stays, and so is placed in the other.
    spawns: bool,
}

impl<'a> Compared<'a> {
    /// `setup` and `on` are those of the other engine.
    pub(super) fn start(
        own: Box<dyn Session + 'a>,
        setup: &'a dyn Setup,
        on: Backend<'a>,
        spawns: bool,
    ) -> Result<Box<dyn Session + 'a>, Fault> {
        Ok(Box::new(Self { own, other: setup.start(on).map_err(of_other)?, on, spawns }))
    }

    /// Its own engine's answer to a step, unless only one of the two refuses it.
    fn both<T>(&mut self, step: impl Fn(&mut dyn Session) -> Result<T, Fault>) -> Result<T, Fault> {
        let own = step(&mut *self.own);
        if own.is_err() && !is_refusal(&own) {
            return own;
        }
        let other = step(&mut *self.other);
        match (own, is_refusal(&other), other) {
            (own @ Err(_), true, _) => {
                self.on.excuse_error();
                own
            }
            (_, _, Err(fault)) => Err(of_other(fault)),
            (Err(refusal), _, Ok(_)) => {
                Err(Fault::Refused(format!("{refusal}, but the other engine takes this step")))
            }
            (own, ..) => own,
        }
    }
}

pub(super) fn is_refusal<T>(answer: &Result<T, Fault>) -> bool {
    matches!(answer, Err(Fault::Engine(EngineError { refusal: Some(_), .. })))
}

/// Says whose fault it is. No `expect refused` is met by it.
fn of_other(fault: Fault) -> Fault {
    let message = match fault.to_string().strip_prefix("the engine") {
        Some(rest) => format!("the other engine{rest}"),
        None => format!("on the other engine: {fault}"),
    };
    match fault {
        Fault::Engine(error) => EngineError { message, ..error.after_step() }.into(),
        Fault::Refused(_) => Fault::Refused(message),
        Fault::Untried(_) | Fault::Error(_) => fault,
    }
}

/// The judge's answer of one engine, unless the `other` gives another.
pub(super) fn answer(
    own: Result<u64, Fault>,
    scenario: &Scenario,
    other: Backend<'_>,
    budget: &Budget,
) -> Result<u64, Fault> {
    let own = own?;
    // A game of its own can't be told of the first one's spawns.
    if scenario.setup.chance().plays_a_part() {
        return Ok(own);
    }
    match scenario.setup.answer(other, &mut budget.clone()).map_err(of_other)? {
        other if other == own => Ok(own),
        other => Err(Fault::Refused(differs("answer", &own, &other))),
    }
}

fn differs(reading: &str, own: &dyn std::fmt::Display, other: &dyn std::fmt::Display) -> String {
    format!("`{reading}` is {own}, but {other} on the other engine")
}

/// The other engine's picture if that differs, or else the first reading that does.
pub(super) fn difference(evaluator: &Evaluator<'_>) -> Option<Cause> {
    let (own, other) = (&*evaluator.game, evaluator.game.other()?);
    let expected = other.picture();
    if !own.picture().matches(&expected) {
        return Some(Cause::Picture(Some(expected)));
    }
    // The other engine is given the spawns, so it has none of its own.
    let mut readings = evaluator.scenario.game().each_reading().filter(|it| it.0.name != "spawned");
    readings.find_map(|(spec, reading)| {
        let read = |game: &dyn Session| match spec.kind {
            ReadingKind::Plain => game.read(&reading, &evaluator.budget).ok().map(Some),
            ReadingKind::Declared => Some(game.value(&spec.name, spec.gives).ok()),
            _ => None,
        };
        let (own, other) = (read(own)?, read(other)?);
        let agree = match (&own, &other) {
            (Some(own), Some(other)) => own.order(other).is_some_and(|order| order.is_eq()),
            (own, other) => own.is_none() && other.is_none(),
        };
        let shown = |it: Option<Value>| it.map_or("not given".to_owned(), |it| it.to_string());
        (!agree).then(|| Cause::Message(differs(&spec.name, &shown(own), &shown(other))))
    })
}

impl Session for Compared<'_> {
    fn time(&self) -> u64 {
        self.own.time()
    }

    fn apply(&mut self, action: &Action) -> Result<bool, Fault> {
        let goes_on = self.both(|game| game.apply(action))?;
        if self.spawns && action.is_tick() && self.other.ending().is_none() {
            // A cell that is taken there shows as a difference of the pictures.
            for (cell, mark) in self.own.spawned() {
                if !self.other.is_taken(cell) {
                    self.other.apply(&Action::Place(mark, cell)).map_err(of_other)?;
                }
            }
        }
        Ok(goes_on)
    }

    fn offer(&mut self, action: &Action) -> Result<(), Fault> {
        self.both(|game| game.offer(action))
    }

    fn perform(&mut self, action: &str, args: &[Value]) -> Result<bool, Fault> {
        self.both(|game| game.perform(action, args))
    }

    fn face(&mut self, direction: Direction) {
        self.own.face(direction);
        self.other.face(direction);
    }

    fn other(&self) -> Option<&dyn Session> {
        Some(&*self.other)
    }

    fn read(&self, reading: &Reading, budget: &Budget) -> Result<Value, Fault> {
        self.own.read(reading, budget)
    }

    fn value(&self, name: &str, wanted: Type) -> Result<Value, Fault> {
        self.own.value(name, wanted)
    }

    fn picture(&self) -> Picture {
        self.own.picture()
    }

    fn spawned(&self) -> Vec<(Cell, Mark)> {
        self.own.spawned()
    }

    fn ending(&self) -> Option<String> {
        self.own.ending()
    }

    fn heading(&self) -> Option<Direction> {
        self.own.heading()
    }

    fn body(&self) -> Vec<Cell> {
        self.own.body()
    }

    fn body_ends(&self) -> Option<BodyEnds> {
        self.own.body_ends()
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.own.is_taken(cell)
    }

    fn picture_with_body(&self, body: &[Cell]) -> Option<Picture> {
        self.own.picture_with_body(body)
    }
}
