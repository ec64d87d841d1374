//! Decides whether a suite catches one mutant of a user's engine.

use crate::capabilities::Tables;
use crate::check::Scenario;
use crate::engine::{Backend, Launcher, Link};
use crate::interpreter::{Outcome, Status};
use crate::model::{ErrorKind, Limits};
use crate::search::mutants::{self, Catcher, MutantResult};
use crate::search::tour::Tour;

pub(crate) struct Trial<'a> {
    /// The scenarios that pass on the unchanged engine.
    pub suite: Vec<Catcher<'a>>,
    pub tours: Vec<Tour>,
    /// The unchanged engine, which has played the tours.
    pub right: &'a dyn Launcher,
    pub tables: &'a Tables,
    pub limits: Limits,
}

impl Trial<'_> {
    pub(crate) fn outcome(&self, scenario: &Scenario, engine: &dyn Launcher) -> Outcome {
        let table = self.tables.of(scenario.game());
        mutants::outcome(scenario, Backend::users(Link::Process(engine), table), table, self.limits)
    }

    /// `Caught` or `Unviable`, unless the whole suite passes on `mutant`.
    pub(crate) fn objection(&self, mutant: &dyn Launcher) -> Option<MutantResult> {
        self.suite.iter().enumerate().find_map(|(index, Catcher { id, scenario })| {
            let outcome = self.outcome(scenario, mutant);
            let never_starts = index == 0 && outcome.evidence().is_some_and(|it| it.now.is_none());
            match never_starts && outcome.ends_in(ErrorKind::Crashed) {
                true => Some(MutantResult::Unviable),
                false => {
                    (outcome.status() != Status::Passed).then(|| MutantResult::Caught(id.clone()))
                }
            }
        })
    }

    /// A scenario with this `name` that `mutant` plays differently, if the tours have such a game.
    pub(crate) fn remedy(&self, mutant: &dyn Launcher, name: &str) -> Option<String> {
        self.tours.iter().find_map(|tour| {
            let beside = tour.beside(mutant, self.right);
            let games = tour.games.iter().filter(|it| tour.different_replay(it, mutant).is_some());
            let mut plays = games.map(|game| game.walk.play(&beside));
            let failed = plays.find(|it| it.outcome.evidence().is_some())?;
            Some(tour.shrunk(failed, beside, Some(self.right)).text(name))
        })
    }
}
