//! Shrinks a game of a tour that has failed.

use std::collections::BTreeSet;

use super::rounds::Tour;
use super::vary::emptier;
use super::walk::{Trace, Walk};
use crate::capabilities::Tester;
use crate::check::{FirstValue, Scenario};
use crate::engine::{Case, Launcher};
use crate::model::shrink::{Weight, thinned};
use crate::model::{Action, Observation};
use crate::search::Simplify;
use crate::search::shrink::{Retry, shrink};

const SHRINKING_TRIES: usize = 1500;

impl Tour {
    /// The smallest game that was found to fail on `tester` as this one has. Cells are changed only
    /// if there is a `sound` engine, which must then play the game without a fault.
    pub(crate) fn shrunk(
        &self,
        failed: Trace,
        tester: Tester<'_>,
        sound: Option<&dyn Launcher>,
    ) -> Trace {
        let sound = sound.map(|it| self.tester(it));
        let first = failed.outcome.clone();
        let retry = |walks: &[Walk]| {
            let again = walks[0].play(&tester);
            let fails = again.outcome.is_like(&first)
                && sound.is_none_or(|it| walks[0].play(&it).is_sound());
            vec![Retry { hung: again.outcome.is_a_hang(), failure: fails.then_some(again) }]
        };
        let space = Walks { tour: self, sound, tester };
        shrink(&space, (failed.walk.clone(), failed), SHRINKING_TRIES, retry).1
    }
}

struct Walks<'a> {
    tour: &'a Tour,
    sound: Option<Tester<'a>>,
    tester: Tester<'a>,
}

fn case(walk: &Walk) -> Case {
    Case::new(walk.start.setup.clone(), walk.actions.clone())
}

impl Walks<'_> {
    /// `walk` without its `first` actions, from the position that they reach. There are two ways: with
    /// `set` for the readings that `walk` sets, or for all that any scenario of the suite sets.
    fn later(&self, walk: &Walk, first: usize, now: &Observation) -> [Option<Walk>; 2] {
        let game = walk.start.game();
        let set_by = |starts: &mut dyn Iterator<Item = &Scenario>| {
            let set = starts.flat_map(|start| {
                start.first_values.iter().map(|it| start.game().spell(it.reading))
            });
            let names = BTreeSet::from_iter(set);
            let value = |name: &String| {
                let (reading, value) = (game.reading(name)?.1, now.reading(name)?.clone());
                Some(FirstValue { span: walk.start.head, reading, value })
            };
            let later = walk.at(now.picture.clone(), names.iter().filter_map(value).collect())?;
            Some(Walk { actions: walk.actions[first..].to_vec(), ..later })
        };
        [
            set_by(&mut [&*walk.start].into_iter()),
            set_by(&mut self.tour.openings.iter().map(|it| &*it.start)),
        ]
    }
}

impl Simplify for Walks<'_> {
    type Input = Walk;

    fn weight(&self, walk: &Walk) -> Weight {
        let [actions, size, sum, _] = case(walk).weight();
        if self.tour.generated.is_some() {
            return [actions, size, sum, 0];
        }
        let marks = walk.pictures().map(|it| it.marks().len() as u64).sum();
        [actions, walk.question.is_some().into(), walk.start.setup.chance().opens.into(), marks]
    }

    fn simpler(&self, walk: &Walk) -> Vec<Walk> {
        if let Some(games) = &self.tour.generated {
            return games.simpler(&case(walk)).into_iter().map(Walk::of_case).collect();
        }
        let (actions, all) = (&walk.actions, walk.actions.len());
        let with = |actions: Vec<Action>| Walk { actions, ..walk.clone() };
        // The last action is left out of this play, since it may be the one that hangs.
        let before_last = with(actions[..all.saturating_sub(1)].to_vec());
        let moments = before_last.play(&self.sound.unwrap_or(self.tester)).moments;
        let kept = (1..=all).filter(|&kept| kept <= 4 || kept == all || kept.is_power_of_two());
        let later =
            kept.filter_map(|kept| Some(self.later(walk, all - kept, moments.get(all - kept)?)));
        let mut walks: Vec<_> = later.flatten().flatten().collect();

        let is_taken =
            |&at: &usize| moments.get(at..=at + 1).is_none_or(|it| it[0].tick != it[1].tick);
        walks.push(with((0..all).filter(is_taken).map(|at| actions[at].clone()).collect()));
        walks.extend(thinned(actions).map(with));
        // Where two players take turns, only a pair of actions can go.
        let without_pair = |end: usize| with([&actions[..end - 2], &actions[end..]].concat());
        walks.extend((2..all.min(40)).map(without_pair));
        walks.push(Walk { question: None, ..walk.clone() });
        let planner = self.tour.planner();
        for (index, picture) in walk.pictures().enumerate().filter(|_| self.sound.is_some()) {
            let emptier = emptier(picture).into_iter().filter_map(|it| walk.redrawn(index, it));
            walks.extend(emptier.filter(|it| planner.has_players(it)));
        }
        walks
    }

    fn cost(&self, walk: &Walk) -> usize {
        const ACTIONS_FOR_A_TRY: usize = 50;
        1 + walk.actions.len() / ACTIONS_FOR_A_TRY
    }
}
