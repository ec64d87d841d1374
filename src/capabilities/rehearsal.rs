//! Plays a scenario on the built-in engine, to learn whether another engine can play it.

use std::sync::{Arc, OnceLock};

use crate::check::Scenario;
use crate::interpreter::{self, Observer, Outcome};
use crate::model::rng::CaseRng;
use crate::model::steering::{BodyEnds, Course, Steering};
use crate::model::{
    Action, Backend, Budget, Cell, Direction, Fault, GameSpec, Limit, Limits, Picture, Reading,
    ReadingKind, Session, Setup, Size, Type, Value,
};

/// No engine offers a search, so none is worth its time here.
const NO_SEARCH: Fault = Fault::Untried("a search is not rehearsed");

const NOT_BUILT_IN: Fault = Fault::Untried("the built-in engine has nothing that is declared");

#[derive(Clone, Copy, Debug)]
pub(super) enum Obstacle {
    Limit(Limit),
    /// The twin is not the same game, or nothing can show that it is.
    Differs,
}

/// A set-up whose games stop at the first [`Obstacle`].
#[derive(Debug)]
pub(super) struct Rehearsal {
    own: Arc<dyn Setup>,
    limits: Vec<Limit>,
    /// It is played beside `own`, and must show the same in all that the scenario can see.
    twin: Option<Arc<dyn Setup>>,
    /// Whether the twin must agree in readings that are not asked for too. A declared reading may
    /// stand for one of them, or hide one that comes later in its condition.
    reads_all: bool,
    obstacle: OnceLock<Obstacle>,
}

/// An engine may pass a check that the built-in one fails, so what follows it counts too.
struct ToTheEnd;

impl Observer for ToTheEnd {
    const PLAYS_ON: bool = true;
}

impl Rehearsal {
    pub(super) fn of(own: &Arc<dyn Setup>) -> Self {
        Self {
            own: own.clone(),
            limits: Vec::new(),
            twin: None,
            reads_all: false,
            obstacle: OnceLock::new(),
        }
    }

    pub(super) fn within(self, limits: &[Limit]) -> Self {
        Self { limits: limits.to_vec(), ..self }
    }

    pub(super) fn beside(self, twin: Arc<dyn Setup>) -> Self {
        Self { twin: Some(twin), ..self }
    }

    pub(super) fn play(
        self: Arc<Self>,
        scenario: &Scenario,
        limits: Limits,
        observer: &mut impl Observer,
    ) -> Outcome {
        // All that the built-in engine can play of it is worth rehearsing.
        let (needs_engine, first_values) = (None, Vec::new());
        let scenario = Scenario { setup: self, needs_engine, first_values, ..scenario.clone() };
        interpreter::observe(&scenario, Backend::BuiltIn, limits, observer)
    }

    pub(super) fn obstacle(self, scenario: &Scenario, limits: Limits) -> Option<Obstacle> {
        let rehearsal = Arc::new(Self { reads_all: scenario.needs_engine.is_some(), ..self });
        rehearsal.clone().play(scenario, limits, &mut ToTheEnd);
        rehearsal.obstacle.get().copied()
    }

    fn stop<T>(&self, obstacle: Obstacle) -> Result<T, Fault> {
        _ = self.obstacle.set(obstacle);
        Err(Fault::Error("the rehearsal met an obstacle".to_owned()))
    }
}

impl PartialEq for Rehearsal {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Setup for Rehearsal {
    fn game(&self) -> &GameSpec {
        self.own.game()
    }

    fn size(&self) -> Size {
        self.own.size()
    }

    fn start<'a>(&'a self, on: Backend<'a>) -> Result<Box<dyn Session + 'a>, Fault> {
        let twin = self.twin.as_ref().map(|twin| twin.start(on)).transpose();
        let twin = twin.or_else(|_| self.stop(Obstacle::Differs))?;
        let game = Playing { rehearsal: self, own: self.own.start(on)?, twin };
        game.check(None)?;
        Ok(Box::new(game))
    }

    fn steering(
        &self,
        rng: &mut CaseRng,
        course: Course<'_>,
        game: &dyn Session,
    ) -> Option<Box<dyn Steering>> {
        self.own.steering(rng, course, game)
    }

    fn answer(&self, on: Backend<'_>, budget: &mut Budget) -> Result<u64, Fault> {
        if !self.own.answers_by_playing() {
            return Err(NO_SEARCH);
        }
        let mut game = self.start(on)?;
        while budget.spend(1).and_then(|()| game.apply(&Action::Tick))? {}
        Ok(game.time())
    }
}

struct Playing<'a> {
    rehearsal: &'a Rehearsal,
    own: Box<dyn Session + 'a>,
    twin: Option<Box<dyn Session + 'a>>,
}

impl Playing<'_> {
    fn check(&self, next: Option<&Action>) -> Result<(), Fault> {
        let mut limits = self.rehearsal.limits.iter();
        if let Some(&limit) = limits.find(|limit| limit.is_exceeded(&*self.own, next)) {
            return self.rehearsal.stop(Obstacle::Limit(limit));
        }
        let reads_otherwise = |twin: &dyn Session| {
            let (game, budget) = (self.rehearsal.own.game(), Budget::new(Limits::default()));
            let mut plain = game.each_reading().filter(|(spec, _)| spec.kind == ReadingKind::Plain);
            plain.any(|(_, it)| twin.read(&it, &budget).ok() != self.own.read(&it, &budget).ok())
        };
        let differs = |twin: &dyn Session| {
            !twin.picture().matches(&self.own.picture())
                || twin.body() != self.own.body()
                || (self.rehearsal.reads_all && reads_otherwise(twin))
        };
        match next.is_none() && self.twin.as_deref().is_some_and(differs) {
            true => self.rehearsal.stop(Obstacle::Differs),
            false => Ok(()),
        }
    }

    /// Nothing can show what a user's engine makes of such a step on another board.
    fn unknown_step<T>(&self) -> Result<T, Fault> {
        if self.twin.is_some() { self.rehearsal.stop(Obstacle::Differs) } else { Err(NOT_BUILT_IN) }
    }

    /// The result of `own`, unless the twin has another.
    fn agreed<T: PartialEq>(
        &self,
        own: Result<T, Fault>,
        twin: Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        match twin.is_some_and(|twin| twin.as_ref().ok() != own.as_ref().ok()) {
            true => self.rehearsal.stop(Obstacle::Differs),
            false => own,
        }
    }
}

impl Session for Playing<'_> {
    fn time(&self) -> u64 {
        self.own.time()
    }

    fn apply(&mut self, action: &Action) -> Result<bool, Fault> {
        self.check(Some(action))?;
        let (own, twin) = (self.own.apply(action), self.twin.as_mut().map(|it| it.apply(action)));
        self.check(None).and(self.agreed(own, twin))
    }

    fn read(&self, reading: &Reading, budget: &Budget) -> Result<Value, Fault> {
        if reading.kind == ReadingKind::Search {
            return Err(NO_SEARCH);
        }
        let twin = self.twin.as_ref().map(|twin| twin.read(reading, budget));
        self.agreed(self.own.read(reading, budget), twin)
    }

    fn offer(&mut self, _action: &Action) -> Result<(), Fault> {
        self.unknown_step()
    }

    fn perform(&mut self, _action: &str, _args: &[Value]) -> Result<bool, Fault> {
        self.unknown_step()
    }

    fn value(&self, _name: &str, _wanted: Type) -> Result<Value, Fault> {
        Err(NOT_BUILT_IN)
    }

    fn picture(&self) -> Picture {
        self.own.picture()
    }

    fn ending(&self) -> Option<String> {
        self.own.ending()
    }

    fn face(&mut self, direction: Direction) {
        self.own.face(direction);
        self.twin.iter_mut().for_each(|twin| twin.face(direction));
    }

    fn heading(&self) -> Option<Direction> {
        self.own.heading()
    }

    fn body_ends(&self) -> Option<BodyEnds> {
        self.own.body_ends()
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.own.is_taken(cell)
    }

    fn body(&self) -> Vec<Cell> {
        self.own.body()
    }
}
