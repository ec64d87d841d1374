//! Which of the known mistakes a suite would catch.
//!
//! A check counts only if it would test a user's code: with `--engine` for a mistake within a tick,
//! and with `--program` for any mistake. In a game that has a `[plays]` table, only `--engine` counts.

use std::borrow::Cow;

use rayon::prelude::*;

use super::diagnose::smallest_exposing;
use super::{EngineGames, InputSpace, USUAL_CASES, random};
use crate::capabilities::{Tables, Tester, fit};
use crate::check::{Game, Scenario};
use crate::engine::{Backend, Mistake};
use crate::games;
use crate::interpreter::{Interpreter, Outcome, answer_only, check_answer};
use crate::model::{Capabilities, Limits, Playable};

/// The seed of the cases among which a scenario for a missed mistake is looked for.
pub(crate) const SEED: u64 = 0;

/// Writes a scenario of the given name that catches a mistake which only a solution can make.
pub(crate) type SolutionRemedy = fn(&'static dyn Game, &Mistake, &str) -> Option<String>;

/// A scenario of the suite that passes on the right engine.
pub(crate) struct Catcher<'a> {
    pub id: String,
    pub scenario: &'a Scenario,
}

pub(crate) struct Mutant {
    pub game: String,
    /// The name of a known mistake, or the kind of a change to the source.
    pub name: &'static str,
    pub message: String,
    /// None for a known mistake.
    pub place: Option<Place>,
    pub result: MutantResult,
}

/// Where a user's source was changed.
pub(crate) struct Place {
    pub file: String,
    pub line: usize,
    /// The line before and after the change.
    pub lines: [String; 2],
}

impl Mutant {
    pub(crate) fn title(&self) -> String {
        match &self.place {
            Some(Place { file, line, .. }) => format!("{file}:{line}: {}", self.message),
            None => format!("{} ({})", self.name, self.game),
        }
    }
}

pub(crate) enum MutantResult {
    /// The scenario with this id catches the mistake, among others.
    Caught(String),
    /// The text of a scenario that would catch it, or of several for a mistake with many forms.
    Missed(String),
    /// No engine that plays only what the game's table says could show it.
    Impossible,
    /// The mutant played every game of the search as the right engine did.
    Alike,
    /// The mutant does not build or start.
    Unviable,
}

impl MutantResult {
    pub(crate) fn status(&self) -> &'static str {
        match self {
            Self::Caught(_) => "caught",
            Self::Missed(_) => "missed",
            Self::Impossible => "impossible",
            Self::Alike => "alike",
            Self::Unviable => "unviable",
        }
    }

    pub(crate) fn remedy(&self) -> Option<&str> {
        if let Self::Missed(text) = self { Some(text) } else { None }
    }
}

/// Tries the known mistakes of every game that `scenarios` play.
pub(crate) fn try_all(
    scenarios: &[Catcher<'_>],
    tables: &Tables,
    limits: Limits,
    for_solution: SolutionRemedy,
) -> Vec<Mutant> {
    let of_game = |&game: &&'static dyn Game| {
        let (name, table) = (game.spec().name.as_str(), tables.of(game.spec()));
        let cases: Vec<_> = (scenarios.par_iter().filter(|it| it.scenario.game().name == name))
            .map(|it| (&it.id, fitted(it.scenario, table, limits)))
            .collect();
        let catalogue = if cases.is_empty() { Vec::new() } else { game.mistakes() };
        let try_one = |forms: &[&'static Mistake]| {
            let catcher = |&form: &&Mistake| {
                cases
                    .iter()
                    .find(|(_, ways)| ways.iter().any(|it| catches(it, form, table, limits)))
            };
            let catchers: Vec<_> = forms.par_iter().map(catcher).collect();
            let missed = forms.iter().zip(&catchers).filter(|(_, case)| case.is_none());
            let remedy = remedy(game, table, for_solution, missed.clone().map(|(&form, _)| form));
            // Under a table, a form that no generated game shows is one that the engine can't have.
            let is_missed = if table.is_some() { !remedy.is_empty() } else { missed.count() > 0 };
            let result = match catchers.iter().flatten().next() {
                _ if is_missed => MutantResult::Missed(remedy),
                Some((id, _)) => MutantResult::Caught(id.to_string()),
                None => MutantResult::Impossible,
            };
            let (game, message) = (name.to_owned(), forms[0].message.to_owned());
            Mutant { game, name: forms[0].name, message, place: None, result }
        };
        catalogue.par_chunk_by(|a, b| a.name == b.name).map(try_one).collect::<Vec<_>>()
    };
    games::ALL.iter().flat_map(of_game).collect()
}

/// The outcome of `scenario`, with no hint and no counterexample.
pub(crate) fn outcome(
    scenario: &Scenario,
    on: Backend<'_>,
    table: Option<&Capabilities>,
    limits: Limits,
) -> Outcome {
    random::verdict(&Tester::new(Interpreter::new(on, limits), table).without_hints(), scenario)
}

/// `scenario` in each orientation that fits the table. This is too slow to repeat for each mistake.
fn fitted<'a>(
    scenario: &'a Scenario,
    table: Option<&Capabilities>,
    limits: Limits,
) -> Vec<Cow<'a, Scenario>> {
    // Each case of a random scenario is fitted as it is played.
    if scenario.random.is_some() {
        return vec![Cow::Borrowed(scenario)];
    }
    let ways = scenario.symmetric.orientations();
    ways.filter_map(|way| fit(scenario, table, way, limits).ok()).collect()
}

/// `scenario` has been [`fitted`].
fn catches(
    scenario: &Scenario,
    mistake: &Mistake,
    table: Option<&Capabilities>,
    limits: Limits,
) -> bool {
    let as_engine = || match scenario.random {
        Some(_) => outcome(scenario, Backend::Mistaken(mistake), table, limits),
        None => Interpreter::new(Backend::Mistaken(mistake), limits).play(scenario),
    };
    let as_program = || {
        let input =
            games::judge_input(&*scenario.setup).filter(|_| scenario.placement.is_none())?;
        input.check_bounds().ok()?;
        let checks = answer_only(scenario)?;
        Some(check_answer(&checks, Ok(input.wrong_answer(mistake, None)?)))
    };
    (mistake.fits_an_engine && as_engine().status().is_bad())
        || (table.is_none() && as_program().is_some_and(|outcome| outcome.status().is_bad()))
}

/// Scenarios that together catch all these forms of one mistake.
fn remedy<'a>(
    game: &'static dyn Game,
    table: Option<&Capabilities>,
    for_solution: SolutionRemedy,
    forms: impl Iterator<Item = &'a Mistake>,
) -> String {
    let mut texts: Vec<String> = Vec::new();
    for form in forms {
        let file = games::check_text(texts.concat());
        let mut earlier = file.scenarios.iter().flat_map(|it| fitted(it, table, Limits::default()));
        if earlier.any(|it| catches(&it, form, table, Limits::default())) {
            continue;
        }
        let name = match texts.len() {
            0 => format!("catches {}", form.name),
            earlier => format!("catches {}, form {}", form.name, earlier + 1),
        };
        texts.extend(match form.fits_an_engine {
            true => EngineGames::new(game, SEED, Playable::of(table))
                .and_then(|space| space.scenario_for(form, &smallest(&space, form)?, &name)),
            false if table.is_none() => for_solution(game, form, &name),
            false => None,
        });
    }
    texts.join("\n")
}

pub(crate) fn smallest<F: InputSpace>(space: &F, mistake: &Mistake) -> Option<F::Input> {
    let mut cases = (0..USUAL_CASES).map(|index| space.case(index));
    let first = cases.find(|input| space.exposes(mistake, input))?;
    smallest_exposing(space, mistake, vec![first])
}
