//! Plays one probe on the engine, alone or beside the built-in one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::capabilities::Tester;
use crate::check::Scenario;
use crate::engine::{Backend, Case, Launcher, Link, SendRules, UsersEngine};
use crate::interpreter::{Cause, Interpreter, Observer, Outcome, PlayState, SkipCause};
use crate::model::{Action, ErrorKind, Fault, Observation, Rule};
use crate::powers::probe::Probe;
use crate::text::quote;

/// How the engine departed from the built-in one.
#[derive(PartialEq, Eq)]
pub(super) enum Departure {
    /// The engine answered `unsupported`, for this reason.
    Declined(String),
    /// The engine crashed, hung, or answered with an error or against the protocol.
    Failed(String),
    /// The engine went on, but broke a rule, as with a spawn that is missing.
    Misplayed(String),
    /// The two games differed at this tick.
    Differed(u64),
}

impl Departure {
    fn of(outcome: Outcome) -> Option<Self> {
        if let Outcome::Skipped(_, SkipCause::Declined(words)) = outcome {
            return Some(Self::Declined(words.into()));
        }
        let evidence = outcome.evidence()?;
        Some(match (&evidence.engine_error, &evidence.failures.first()?.cause) {
            (Some(error), _) => match error.kind {
                ErrorKind::Unsupported => Self::Declined(error.words.clone()),
                ErrorKind::Illegal => Self::Misplayed(error.message.clone()),
                _ => Self::Failed(error.message.clone()),
            },
            (_, Cause::Message(why)) if evidence.difference().is_none() => {
                Self::Failed(why.clone())
            }
            _ => Self::Differed(evidence.tick()),
        })
    }

    pub(super) fn is_declined(&self) -> bool {
        matches!(self, Self::Declined(_))
    }

    /// Whether the two are of one kind. Their words may differ, since they can name a random cell.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::Failed(_), Self::Failed(_)) | (Self::Misplayed(_), Self::Misplayed(_))
            )
    }

    /// What the engine did with `what`, as a clause.
    pub(super) fn told(&self, what: &str) -> String {
        match self {
            Self::Declined(why) => format!("it declined {what} with {}", quote(why)),
            Self::Failed(why) | Self::Misplayed(why) => format!("it failed on {what} ({why})"),
            Self::Differed(tick) => format!("with {what}, tick {tick} was not as expected"),
        }
    }
}

/// A position of a game that went on, and the action that was tried next.
pub(super) struct Moment {
    pub game: Observation,
    pub next: Option<Action>,
}

/// The moments of a game, and how the engine departed from it.
pub(super) type Trial = (Vec<Moment>, Result<(), Departure>);

pub(super) struct Trials<'a> {
    pub launcher: &'a dyn Launcher,
    /// How often a game has broken down. Each time may cost a new process, or a wait.
    pub breakdowns: Cell<usize>,
    /// The readings that the engine has left out at the start or the end of a game.
    pub left_out: RefCell<BTreeSet<String>>,
}

impl Trials<'_> {
    /// Plays `game` under `rules` on the engine alone, which is not told of the rules. The end of
    /// the game is no departure.
    pub(super) fn watch(&self, game: &Case, rules: &[Rule]) -> Trial {
        self.play(game, rules, SendRules::Never, None)
    }

    /// Plays `probe` under `rules` on both engines. The moments are those of the built-in one.
    pub(super) fn compare(&self, probe: &Probe, rules: &[Rule], send: SendRules) -> Trial {
        self.play(&probe.game, rules, send, Some(probe.readings))
    }

    /// With `compared` readings, the built-in engine plays beside the user's.
    pub(super) fn play(
        &self,
        game: &Case,
        rules: &[Rule],
        send: SendRules,
        compared: Option<&[&str]>,
    ) -> Trial {
        let Some(setup) = game.setup.under_rules(rules) else {
            return (Vec::new(), Err(Departure::Differed(0)));
        };
        let engine = UsersEngine { link: Link::Process(self.launcher), rules: send, table: None };
        let alone = Tester::for_search(Backend::Users(engine), None).interpreter;
        let reference = compared.map(|_| Backend::BuiltIn);
        let scenario = Scenario { setup, ..Scenario::of_case(game) };
        let mut recorder = Recorder::default();
        let outcome =
            Interpreter { reference, compared, ..alone }.observe(&scenario, &mut recorder);
        self.left_out.borrow_mut().extend(recorder.left_out);
        let departure = Departure::of(outcome);
        let broke = matches!(departure, Some(Departure::Failed(_)));
        self.breakdowns.update(|count| count + usize::from(broke));
        (recorder.moments, departure.map_or(Ok(()), Err))
    }
}

#[derive(Default)]
struct Recorder {
    moments: Vec<Moment>,
    left_out: Vec<String>,
}

impl Observer for Recorder {
    fn before(&mut self, action: &Action, _: &PlayState<'_>) -> ControlFlow<()> {
        if let Some(latest) = self.moments.last_mut() {
            latest.next.get_or_insert_with(|| action.clone());
        }
        ControlFlow::Continue(())
    }

    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        if state.index == 0 || !state.game().goes_on() {
            let unread = state.observation().unread.into_iter();
            let left_out = unread.filter(|(_, fault)| matches!(fault, Fault::LeftOut(_)));
            self.left_out.extend(left_out.map(|(name, _)| name));
        }
        let game = state.reference().unwrap_or(state.game());
        if game.goes_on() {
            self.moments.push(Moment { game: game.observe(|_| false), next: None });
        } else if !state.game().goes_on() {
            // Engines differ in where they leave a player that has died, so that is not compared.
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
