//! Starts a scenario's game on its engines, and hands it to the player.

use std::sync::Arc;

use super::evaluate::Evaluator;
use super::player::Player;
use super::record::Record;
use super::reference::{Reference, of_reference};
use super::{Interpreter, Log, Observer, Outcome, SkipCause};
use crate::check::Scenario;
use crate::engine::{Backend, Setup};
use crate::model::{Budget, ErrorKind, Fault, Transform};

/// `given` is what a solver gave as the judge's answer, in place of working it out.
pub(super) fn play(
    scenario: &Scenario,
    interpreter: &Interpreter<'_>,
    given: Option<Result<u64, Fault>>,
    observer: Option<&mut dyn Observer>,
) -> Outcome {
    let Interpreter { engine, reference, compared, limits } = *interpreter;
    if let Some(reason) = scenario.needs_engine.as_ref().filter(|_| !engine.is_users()) {
        return Outcome::Skipped(reason.clone(), SkipCause::NoEngine);
    }
    let (game, chance, transform) =
        (scenario.game(), scenario.setup.chance(), scenario.placement.as_deref());
    let placed = transform.and_then(|transform| scenario.setup.transformed(transform));
    let setup = placed.as_ref().unwrap_or(&scenario.setup);
    // Only a user's engine needs the scenario fitted to its board.
    let second: Option<(Backend<'_>, &Arc<dyn Setup>, Option<&Transform>)> = reference
        .map(|on| if on.is_users() { (on, setup, transform) } else { (on, &scenario.setup, None) });

    // `answer` takes a separate game. That comes first, because an engine plays one game at a time.
    let budget = Budget::new(limits);
    let mut answer_budget = budget.clone();
    let mut answer = match scenario.reads_answer {
        true => given.unwrap_or_else(|| setup.answer(engine, &mut answer_budget)),
        false => Err(Fault::Untried("`answer` was not asked for")),
    };
    let mut answers = None;
    // The second engine can't be given the first one's spawns in that separate game.
    if let (Some((on, setup, _)), &Ok(first), false) = (second, &answer, chance.plays_a_part()) {
        match setup.answer(on, &mut budget.clone()) {
            Ok(second) => answers = Some([first, second]),
            Err(fault) => answer = Err(of_reference(fault)),
        }
    }
    let started = match &answer {
        Err(Fault::Engine(error)) if error.kind == ErrorKind::Unsupported || error.is_fatal() => {
            Err(Fault::Engine(error.clone()))
        }
        _ => setup.start(engine, game, transform),
    };

    // In a built-in game the second engine is told of the first one's opening and spawns. A declared
    // game may hide more than its picture shows, so both engines get the same request.
    let starts_alike = game.is_declared() || !chance.opens;
    let opening = started.as_ref().ok().filter(|_| chance.opens).map(|game| game.picture());
    let second = second
        .filter(|_| started.as_ref().map_or_else(|it| starts_alike && !is_declined(it), |_| true));
    let pinned = second
        .filter(|_| !game.is_declared())
        .and_then(|(_, setup, _)| setup.pinned(opening.as_ref()));
    let reference = second.map(|(on, setup, transform)| {
        let game =
            pinned.as_ref().unwrap_or(setup).start(on, game, transform).map_err(of_reference)?;
        Ok(Reference { game, compared, copies_spawns: chance.spawns, answers })
    });

    let log =
        observer.as_ref().filter(|_| scenario.random.is_some() || scenario.has_random_actions());
    let mut record = Record::default();
    record.log = log.map(|_| Log { opening, ..Log::default() });
    let fault = match (started, reference.transpose()) {
        (Ok(game), Ok(reference)) => {
            let evaluator = Evaluator::new(scenario, game, budget, (answer, answer_budget.spent()));
            let observer = observer.map(|it| it as &mut dyn Observer);
            return Player::new(evaluator, reference, observer, record, interpreter).play();
        }
        (Err(fault), reference) => {
            record.disagreement = reference.ok().flatten().map(|it| it.expecting(&it.game));
            fault
        }
        (Ok(game), Err(fault)) => {
            let first = Reference { game, compared, copies_spawns: false, answers };
            record.disagreement = Some(first.expecting(&first.game));
            fault
        }
    };
    match fault {
        Fault::Engine(error) if error.kind == ErrorKind::Unsupported => {
            Outcome::Skipped(error.message, SkipCause::Declined(error.words.into()))
        }
        fault => {
            record.fault(scenario.place(), fault);
            record.outcome(scenario, None)
        }
    }
}

fn is_declined(fault: &Fault) -> bool {
    matches!(fault, Fault::Engine(error) if error.kind == ErrorKind::Unsupported)
}
