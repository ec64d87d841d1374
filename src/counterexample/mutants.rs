//! Which of the known mistakes a suite would catch.
//!
//! A check counts only if a user's code would be held to it: by `--engine` for a mistake within a
//! tick, and by `--program` for any mistake.

use rayon::prelude::*;

use super::arena::{Arena, Range};
use super::problem::Problem;
use super::{Field, Mistake, mistakes, shrink};
use crate::check::{File, Scenario};
use crate::games::game2048::judge::MOVES;
use crate::games::{Game, Limits};
use crate::interpreter::{answer_only, check_answer, observe};
use crate::judge::cases::check_bounds;
use crate::runner::Case;
use crate::syntax::Source;

pub(crate) struct Mutant {
    pub game: Game,
    pub mistake: &'static Mistake,
    pub fate: Fate,
}

pub(crate) enum Fate {
    /// By the scenario with this id, among others.
    Caught(String),
    /// The text of a scenario that would catch it, or of several for a mistake with many forms.
    Missed(String),
}

/// Tries the mistakes of every game that `cases` play. All of them pass on the built-in engines.
pub(crate) fn try_all(cases: &[Case<'_>], limits: Limits) -> Vec<Mutant> {
    let of_game = |game| {
        let mut cases: Vec<_> = cases.iter().filter(|case| case.scenario.game() == game).collect();
        // Small ones are quick to try, and the best to point at.
        cases.sort_by_key(|case| case.scenario.setup.size().area());
        let catalogue = if cases.is_empty() { &[] } else { mistakes::catalogue(game) };
        let try_one = |forms: &'static [Mistake]| {
            let catcher = |form| cases.iter().find(|case| catches(case.scenario, form, limits));
            let catchers: Vec<_> = forms.par_iter().map(catcher).collect();
            let missed = forms.iter().zip(&catchers).filter(|(_, case)| case.is_none());
            let fate = match catchers[0].filter(|_| catchers.iter().all(Option::is_some)) {
                Some(case) => Fate::Caught(case.id()),
                None => Fate::Missed(remedy(game, missed.map(|(form, _)| form))),
            };
            Mutant { game, mistake: &forms[0], fate }
        };
        catalogue.par_chunk_by(|a, b| a.name == b.name).map(try_one).collect::<Vec<_>>()
    };
    Game::ALL.into_iter().flat_map(of_game).collect()
}

fn catches(scenario: &Scenario, mistake: &Mistake, limits: Limits) -> bool {
    let as_engine = || observe(scenario, mistake, limits, &mut ());
    let as_program = || {
        let checks = check_bounds(&scenario.setup).ok().and_then(|()| answer_only(scenario))?;
        Some(check_answer(&checks, Ok(mistake.answer(&scenario.setup, MOVES)?)))
    };
    (mistake.fits_an_engine() && as_engine().status().is_bad())
        || as_program().is_some_and(|outcome| outcome.status().is_bad())
}

/// Scenarios that together catch all these forms of one mistake.
fn remedy<'a>(game: Game, forms: impl Iterator<Item = &'a Mistake>) -> String {
    const SEED: u64 = 0;
    let mut texts: Vec<String> = Vec::new();
    for form in forms {
        let file = File::check(String::new(), None, Source::new(texts.concat()));
        if file.scenarios.iter().any(|scenario| catches(scenario, form, Limits::default())) {
            continue;
        }
        let name = match texts.len() {
            0 => format!("catches {}", form.name),
            earlier => format!("catches {}, form {}", form.name, earlier + 1),
        };
        texts.extend(if form.fits_an_engine() {
            let arena = Arena { seed: SEED, range: Range::whole(game) };
            smallest(&arena, form).map(|script| script.text(&name))
        } else {
            let problem = Problem::new(game, SEED, MOVES);
            smallest(&problem, form).map(|setup| problem.scenario(&name, &setup))
        });
    }
    texts.join("\n")
}

fn smallest<F: Field>(field: &F, mistake: &Mistake) -> Option<F::Input> {
    let mut cases = (0..super::USUAL_CASES).map(|index| field.case(index));
    let first = cases.find(|input| field.exposes(mistake, input))?;
    shrink::for_mistake(field, mistake, vec![first])
}
