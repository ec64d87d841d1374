//! Plays one scenario on an engine and returns its outcome. No I/O, no colour.

mod answer_game;
mod compared;
mod declared;
mod evaluate;
mod explain;
mod history;
mod observer;
mod outcome;
mod picks;
mod player;
mod random_play;
mod record;
mod solver;
mod watches;

pub(crate) use observer::{CheckResult, Observer, PlayState};
pub(crate) use outcome::{
    AnswerGame, Cause, Counterexample, Evidence, Failure, Frame, Outcome, Part, Round, Sides,
    Status,
};
pub(crate) use picks::{Pick, PickedCall, Picks};
pub(crate) use solver::{answer_only, check_answer};

use crate::check::Scenario;
use crate::model::{Backend, Limits};
use crate::panics::catch;
use history::History;

/// Plays `scenario`. A failure comes with up to `frames` of the boards that led to it.
pub(crate) fn run(scenario: &Scenario, on: Backend<'_>, limits: Limits, frames: usize) -> Outcome {
    run_against(scenario, on, None, limits, frames)
}

/// The same, and it fails as soon as the `other` engine shows something else.
pub(crate) fn run_against(
    scenario: &Scenario,
    on: Backend<'_>,
    other: Option<Backend<'_>>,
    limits: Limits,
    frames: usize,
) -> Outcome {
    let mut outcome = with_history(scenario, on, other, limits, frames);
    if let Outcome::Failed(evidence) = &mut outcome {
        answer_game::add_to(evidence, scenario, on, limits, frames);
    }
    outcome
}

fn with_history(
    scenario: &Scenario,
    on: Backend<'_>,
    other: Option<Backend<'_>>,
    limits: Limits,
    frames: usize,
) -> Outcome {
    if !on.replays() || other.is_some() {
        let mut history = History::of_every_tick(frames);
        let mut outcome = play(scenario, on, other, limits, &mut history);
        if let Some(evidence) = outcome.evidence_mut() {
            history.add_to(evidence);
        }
        return outcome;
    }
    // Most scenarios pass, so the first time round nothing is recorded.
    let mut outcome = observe(scenario, on, limits, &mut ());
    if let Outcome::Failed(evidence) = &mut outcome
        && let Some(mut history) = History::leading_to(evidence, frames)
    {
        observe(scenario, on, limits, &mut history);
        history.add_to(evidence);
    }
    outcome
}

/// Plays `scenario` once, and tells `observer` of every tick and check.
pub(crate) fn observe(
    scenario: &Scenario,
    on: Backend<'_>,
    limits: Limits,
    observer: &mut impl Observer,
) -> Outcome {
    play(scenario, on, None, limits, observer)
}

fn play(
    scenario: &Scenario,
    on: Backend<'_>,
    other: Option<Backend<'_>>,
    limits: Limits,
    observer: &mut impl Observer,
) -> Outcome {
    if let Some(reason) = &scenario.skip {
        return Outcome::Skipped(reason.clone());
    }
    catch(|| player::play(scenario, on, other, None, limits, observer)).unwrap_or_else(|panic| {
        let failure = Failure { span: scenario.place(), cause: Cause::Message(panic.to_string()) };
        Outcome::Error(Box::new(Evidence::before_play(failure)))
    })
}
