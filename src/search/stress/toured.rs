//! Holds an engine to a tour: that of a second engine, or its own in another process.

use super::generated::MOST_FAULTS;
use super::own_loop::skip_cause;
use super::saved::{self, Saver};
use crate::engine::Launcher;
use crate::interpreter::SkipCause;
use crate::model::{ErrorKind, Judgement};
use crate::search::finding::Replay;
use crate::search::parallel::in_order;
use crate::search::shrink::Symptoms;
use crate::search::symptom::Symptom;
use crate::search::tour::{Tour, Trace};
use crate::search::{Finding, NotJudged};

const UNREPEATABLE: &str = "a game went differently when it was played again with the same seed in another \
    process; see that `start` and `new` reset all of the engine's state, and that all chance comes from `seed`";
const VARIED: &str = "\nThe search varied this game. If it can't happen, have the engine answer its set-up\n\
    with `error`, or add a watch to the header that it breaks.";

pub(crate) struct Toured<'a> {
    pub launcher: &'a dyn Launcher,
    /// The second engine, and what reports call it.
    pub other: Option<(&'a dyn Launcher, &'a str)>,
    pub keep_going: bool,
    /// Where the counterexample with this number, from 1, is to be saved.
    pub path: &'a (dyn Fn(usize) -> String + Sync),
    /// Is told of each game that was not played in full.
    pub skipped: &'a (dyn Fn(&SkipCause) + Sync),
    /// Is told how many more games are done.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

impl Toured<'_> {
    /// The finding of each fault, or that there is none.
    pub(crate) fn run(&self, tour: &mut Tour) -> Result<Vec<Finding>, NotJudged> {
        let fresh = self.launcher.fresh().expect("the engine is a process");
        let (sound, tested) =
            self.other.map_or((self.launcher, &*fresh), |it| (it.0, self.launcher));
        let (mut findings, mut known, mut skipped, mut done) = (Vec::new(), Vec::new(), 0, 0);
        tour.varies = self.other.is_some();
        while let Some(round) = tour.advance(sound) {
            let mut games: Vec<_> = round.map(|at| (at + 1, &tour.games[at])).collect();
            // In another order, what a game leaves in its process meets other games.
            if !tour.varies && games.iter().all(|it| it.1.is_sound()) {
                games.reverse();
            }
            let replay = |at: usize| {
                let game = games[at].1;
                game.is_sound()
                    .then(|| game.walk.play(&tour.tester(tested)))
                    .filter(|it| it.digest != game.digest)
            };
            let replays = in_order(games.len(), replay, Option::is_some);
            for (&(number, game), unlike) in games.iter().zip(replays) {
                if let Some(why) = tested.gave_up().or(sound.gave_up()) {
                    return Err(NotJudged::Unrunnable(why.to_string()));
                }
                let latest = unlike.as_ref().unwrap_or(game);
                if let Some(cause) = skip_cause(&latest.outcome) {
                    (self.skipped)(&cause);
                    skipped += usize::from(matches!(cause, SkipCause::Declined(_)));
                    if unlike.is_none() || matches!(cause, SkipCause::Declined(_)) {
                        continue;
                    }
                } else if unlike.is_none() && game.is_sound() {
                    continue;
                }
                let is_new = |failed: &Trace| {
                    let call = failed
                        .walk
                        .actions
                        .last()
                        .and_then(|it| failed.walk.start.game().as_declared(it));
                    let fault = (
                        Symptom::of(&failed.outcome).map(Symptom::anywhere),
                        call.map(|it| it.name),
                    );
                    let is_new = !known.contains(&fault);
                    known.extend(is_new.then_some(fault));
                    is_new
                };
                let path = (self.path)(findings.len() + 1);
                let found = self.explain(tour, [sound, tested], [game, latest], is_new, &path);
                findings.extend(found.map(|it| Finding { cases: number, ..it }));
                let is_enough =
                    !self.keep_going || findings.len() >= MOST_FAULTS || latest.is_a_hang();
                if is_enough && !findings.is_empty() {
                    return Ok(findings);
                }
            }
            (self.progress)(tour.planned - std::mem::replace(&mut done, tour.planned));
        }
        if !findings.is_empty() {
            return Ok(findings);
        } else if !tour.games.iter().any(Trace::is_sound) {
            let why =
                "no game was played: the search needs a scenario whose set-up the engine plays";
            return Err(NotJudged::Unrunnable(
                sound.gave_up().map_or(why.to_owned(), ToString::to_string),
            ));
        } else if tour.is_idle() {
            return Err(NotJudged::Unrunnable(format!("no action was played. {}", tour.account())));
        }
        let (cases, message) = (tour.games.len() - skipped, Some(tour.account()));
        Ok(vec![Finding {
            cases,
            skipped,
            message,
            ..Finding::new(&self.launcher.command(), Judgement::Passed)
        }])
    }

    /// What is wrong with a `game` of the tour that failed, or whose `latest` play went otherwise.
    /// None if that is nothing, or nothing that `is_new`.
    fn explain(
        &self,
        tour: &Tour,
        [sound, tested]: [&dyn Launcher; 2],
        [game, latest]: [&Trace; 2],
        mut is_new: impl FnMut(&Trace) -> bool,
        path: &str,
    ) -> Option<Finding> {
        let (alone, beside) = (tour.tester(self.launcher), tour.beside(tested, sound));
        let fails = |tester| {
            Some((game.walk.play(&tester), tester)).filter(|it| it.0.outcome.evidence().is_some())
        };
        let repeats =
            |trace: &Trace, engine| trace.walk.play(&tour.tester(engine)).digest == trace.digest;
        let mut finding = Finding::new(&self.launcher.command(), Judgement::Unstable);
        let own_fault = (!game.is_sound()).then(|| fails(alone)).flatten();
        let Some((failed, tester)) = own_fault.or_else(|| fails(beside)) else {
            // Decimals may differ a little, and one engine may lack a reading.
            let is_harmless = game.is_sound() && repeats(game, sound) && repeats(latest, tested);
            finding.message = Some(UNREPEATABLE.to_owned());
            return (!is_harmless && is_new(game)).then_some(finding);
        };
        if !is_new(&failed) {
            return None;
        }
        let judge = self.other.filter(|_| game.is_sound()).map(|it| it.0);
        let shrunk = tour.shrunk(failed, tester, judge);
        let evidence = shrunk.outcome.evidence().expect("the game has failed");
        let is_difference = evidence.disagreement.is_some();
        if !is_difference || (tour.varies && (!game.is_sound() || repeats(game, sound))) {
            let is_refusal =
                evidence.engine_error.as_ref().is_some_and(|it| it.kind == ErrorKind::Refused);
            finding.verdict = if is_difference && is_refusal {
                Judgement::WrongAnswer
            } else {
                saved::verdict(evidence)
            };
        }
        let name = if is_difference && tour.varies {
            "plays as the other engine does"
        } else {
            "plays without a fault"
        };
        let tester = if tour.varies { tester } else { alone };
        Saver { tester, path }.add(&mut finding, &shrunk.text(name), evidence);

        let note = match self.other {
            _ if finding.verdict == Judgement::Unstable => {
                Some(("the game is not repeatable", UNREPEATABLE.to_owned()))
            }
            Some((_, other)) if is_difference && game.is_sound() => {
                let varied = if game.walk.is_varied { VARIED } else { "" };
                Some((
                    "the engines differ",
                    format!("The scenario expects what {other} plays.{varied}"),
                ))
            }
            _ => None,
        };
        if let Some(Replay::Engine { evidence, .. }) =
            finding.counterexample.as_mut().map(|it| &mut it.replay)
        {
            evidence.attachments.extend(note.map(|(title, text)| (title.to_owned(), text)));
        }
        Some(finding)
    }
}
