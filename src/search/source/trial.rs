//! Decides what a suite makes of one mutant of a user's engine.

use crate::capabilities::{Tables, Tester};
use crate::check::Scenario;
use crate::engine::{Backend, Launcher, Link};
use crate::interpreter::{Interpreter, Outcome, Status};
use crate::model::{ErrorKind, Limits};
use crate::search::mutants::{Catcher, MutantResult};
use crate::search::random;
use crate::search::tour::Tour;

pub(crate) struct Trial<'a> {
    /// They pass on the right engine.
    pub suite: Vec<Catcher<'a>>,
    /// They were played on the right engine.
    pub tours: Vec<Tour>,
    pub right: &'a dyn Launcher,
    pub tables: &'a Tables,
    pub limits: Limits,
}

impl Trial<'_> {
    pub(crate) fn outcome(&self, scenario: &Scenario, engine: &dyn Launcher) -> Outcome {
        let table = self.tables.of(scenario.game());
        let interpreter =
            Interpreter::new(Backend::users(Link::Process(engine), table), self.limits);
        random::verdict(&Tester::new(interpreter, table).without_hints(), scenario)
    }

    /// `Caught` or `Unviable`, unless the whole suite passes on `mutant`.
    pub(crate) fn objection(&self, mutant: &dyn Launcher) -> Option<MutantResult> {
        self.suite.iter().enumerate().find_map(|(index, Catcher { id, scenario })| {
            let outcome = self.outcome(scenario, mutant);
            let before_play = outcome.evidence().filter(|it| it.now.is_none());
            let error = before_play.and_then(|it| it.engine_error.as_ref());
            match outcome {
                _ if outcome.status() == Status::Passed => None,
                _ if index == 0 && error.is_some_and(|it| it.kind == ErrorKind::Crashed) => {
                    Some(MutantResult::Unviable)
                }
                _ => Some(MutantResult::Caught(id.clone())),
            }
        })
    }

    /// A scenario with this `name` that `mutant` plays otherwise, if the tours have such a game.
    pub(crate) fn remedy(&self, mutant: &dyn Launcher, name: &str) -> Option<String> {
        self.tours.iter().find_map(|tour| {
            let (alone, beside) = (tour.tester(mutant), tour.beside(mutant, self.right));
            let games = tour.games.iter().filter(|game| game.is_sound());
            let unlike = games.filter(|game| game.walk.play(&alone).digest != game.digest);
            let failed = unlike
                .map(|game| game.walk.play(&beside))
                .find(|it| it.outcome.evidence().is_some())?;
            Some(tour.shrunk(failed, beside, Some(self.right)).text(name))
        })
    }
}
