//! Plays a tour on one engine, and replays it on a second engine or in a second process.

use super::context::{MOST_FAULTS, Stress};
use super::saved::{self, Saver};
use crate::engine::Launcher;
use crate::interpreter::SkipCause;
use crate::model::{ErrorKind, Judgement};
use crate::search::finding::Replay;
use crate::search::parallel::in_order;
use crate::search::symptom::Symptom;
use crate::search::tour::{Tour, Trace};
use crate::search::{Finding, NotJudged};

const UNREPEATABLE: &str = "a game went differently when it was played again with the same seed in another \
    process; make `start` and `new` reset all of the engine's state, and take all chance from `seed`";
const VARIED: &str = "\nThe search varied this game. If it can't happen, have the engine answer its set-up\n\
    with `error`, or add a watch to the header that rules it out.";

const MAY_BE_ILLEGAL: &str = "scn can't know whether the last action is allowed there. If your engine should refuse it,\n\
    put `expect refused` before that action in the saved scenario.";

struct Search<'a> {
    stress: &'a Stress<'a>,
    /// The engine that plays the tour, and the engine that replays it.
    first: &'a dyn Launcher,
    second: &'a dyn Launcher,
    /// The symptom of each fault that was found, with the name of its last action.
    known: Vec<(Option<Symptom>, Option<String>)>,
}

pub(super) fn run(stress: &Stress<'_>, tour: &mut Tour) -> Result<Vec<Finding>, NotJudged> {
    let fresh = stress.engine.fresh().expect("the engine is a process");
    let (first, second) = stress.other.map_or((stress.engine, &*fresh), |it| (it.0, stress.engine));
    let mut search = Search { stress, first, second, known: Vec::new() };
    let (mut findings, mut skipped, mut done) = (Vec::new(), 0, 0);
    tour.varies = stress.other.is_some();
    while let Some(round) = tour.advance(first) {
        let mut games: Vec<_> = round.map(|at| (at + 1, &tour.games[at])).collect();
        // State that one game leaves in its process shows only if the games come in another order.
        if !tour.varies && games.iter().all(|it| it.1.is_sound()) {
            games.reverse();
        }
        let replay = |at: usize| tour.different_replay(games[at].1, second);
        let replays = in_order(games.len(), replay, Option::is_some);
        for (&(number, game), different) in games.iter().zip(replays) {
            if let Some(why) = second.gave_up().or(first.gave_up()) {
                return Err(NotJudged::Unrunnable(why.to_string()));
            }
            let latest = different.as_ref().unwrap_or(game);
            let skip = stress.note_skip(&latest.outcome);
            let is_declined = matches!(skip, Some((_, SkipCause::Declined(_))));
            skipped += usize::from(is_declined);
            if is_declined || (different.is_none() && (skip.is_some() || game.is_sound())) {
                continue;
            }
            let found = search.explain(tour, game, latest, findings.len() + 1);
            findings.extend(found.map(|it| Finding { cases: number, ..it }));
            let is_enough =
                !stress.keep_going || findings.len() >= MOST_FAULTS || latest.outcome.is_a_hang();
            if is_enough && !findings.is_empty() {
                return Ok(findings);
            }
        }
        (stress.progress)(tour.planned - std::mem::replace(&mut done, tour.planned));
    }
    if !findings.is_empty() {
        return Ok(findings);
    } else if !tour.games.iter().any(Trace::is_sound) {
        let why = "no game was played: the search needs a scenario whose set-up the engine plays";
        let why = first.gave_up().map_or(why.to_owned(), ToString::to_string);
        return Err(NotJudged::Unrunnable(why));
    } else if tour.is_idle() {
        return Err(NotJudged::Unrunnable(format!("no action was played. {}", tour.account())));
    }
    let (cases, message) = (tour.games.len() - skipped, Some(tour.account()));
    Ok(vec![Finding { cases, skipped, message, ..stress.finding(Judgement::Passed) }])
}

impl Search<'_> {
    /// Whether the fault of this game was not known. It is known from now on.
    fn is_new(&mut self, Trace { walk, outcome, .. }: &Trace) -> bool {
        let call = walk.actions.last().and_then(|it| walk.start.game().as_declared(it));
        let fault = (Symptom::of(outcome).map(Symptom::anywhere), call.map(|it| it.name));
        let is_new = !self.known.contains(&fault);
        self.known.extend(is_new.then_some(fault));
        is_new
    }

    /// The finding with this `number`, for a `game` that failed or whose `latest` play was different.
    /// None if nothing is wrong, or if the fault is known.
    fn explain(
        &mut self,
        tour: &Tour,
        game: &Trace,
        latest: &Trace,
        number: usize,
    ) -> Option<Finding> {
        let Self { stress, first, second, .. } = *self;
        let (alone, beside) = (tour.tester(stress.engine), tour.beside(second, first));
        let fails = |tester| {
            Some((game.walk.play(&tester), tester)).filter(|it| it.0.outcome.evidence().is_some())
        };
        let repeats =
            |trace: &Trace, engine| trace.walk.play(&tour.tester(engine)).digest == trace.digest;
        let mut finding = stress.finding(Judgement::Unstable);
        let own_fault = (!game.is_sound()).then(|| fails(alone)).flatten();
        let Some((failed, tester)) = own_fault.or_else(|| fails(beside)) else {
            // Decimals may differ a little, and one engine may lack a reading.
            let is_harmless = game.is_sound() && repeats(game, first) && repeats(latest, second);
            finding.message = Some(UNREPEATABLE.to_owned());
            return (!is_harmless && self.is_new(game)).then_some(finding);
        };
        if !self.is_new(&failed) {
            return None;
        }
        let other = stress.other.filter(|_| game.is_sound());
        let shrunk = tour.shrunk(failed, tester, other.map(|it| it.0));
        let evidence = shrunk.outcome.evidence().expect("the game has failed");

        finding.verdict = match evidence.disagreement {
            None => saved::verdict(evidence),
            // An engine that differs from itself is unstable.
            _ if !tour.varies || (game.is_sound() && !repeats(game, first)) => Judgement::Unstable,
            _ if shrunk.outcome.ends_in(ErrorKind::Refused) => Judgement::WrongAnswer,
            _ => saved::verdict(evidence),
        };
        let engines_differ = evidence.disagreement.is_some() && tour.varies;
        let name =
            if engines_differ { "plays as the other engine does" } else { "plays without a fault" };
        let tester = if tour.varies { tester } else { alone };
        Saver { tester, path: (stress.path)(number) }.add(
            &mut finding,
            &shrunk.text(name),
            evidence,
        );

        let (title, text) = if finding.verdict == Judgement::Unstable {
            ("the game is not repeatable", UNREPEATABLE.to_owned())
        } else if let Some((_, other)) = other.filter(|_| engines_differ) {
            let varied = if game.walk.is_varied { VARIED } else { "" };
            ("the engines differ", format!("The scenario expects what {other} plays.{varied}"))
        } else if other.is_none() && broke_in_an_action(&shrunk) {
            ("help", MAY_BE_ILLEGAL.to_owned())
        } else {
            return Some(finding);
        };
        if let Some(example) = &mut finding.counterexample
            && let Replay::Engine { evidence, .. } = &mut example.replay
        {
            evidence.attachments.push((title.to_owned(), text));
        }
        Some(finding)
    }
}

fn broke_in_an_action(Trace { walk, moments, outcome, .. }: &Trace) -> bool {
    let is_unanswered = !moments.is_empty() && moments.len() == walk.actions.len();
    is_unanswered && outcome.engine_error().is_some_and(|it| it.kind != ErrorKind::Refused)
}
