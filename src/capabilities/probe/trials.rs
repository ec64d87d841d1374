//! Plays one probe on the engine, alone or beside the built-in one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::check::Scenario;
use crate::engine::{Backend, Case, Launcher, Link, SendRules, UsersEngine};
use crate::interpreter::{Cause, Interpreter, Observer, Outcome, PlayState, SkipCause};
use crate::model::{Action, Demand, ErrorKind, Fault, Limits, Picture, Rule};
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

    /// The words of a failure may differ, since they can name a cell that chance has filled.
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

/// The rules under which a probe is played, and whether the engine is told of them.
pub(super) type Terms<'a> = (&'a [Rule], SendRules);

pub(super) struct Trials<'a> {
    pub launcher: &'a dyn Launcher,
    /// How often a game has broken down. Each time may cost a new process, or a wait.
    pub breakdowns: Cell<usize>,
    /// The readings that the engine has left out at the start or the end of a game.
    pub left_out: RefCell<BTreeSet<String>>,
}

impl Trials<'_> {
    /// Plays `game` on the engine alone, and shows `see` the start and each step. The end of the
    /// game is no departure.
    pub(super) fn watch(
        &self,
        game: &Case,
        terms: Terms<'_>,
        see: impl FnMut(&PlayState<'_>),
    ) -> Result<(), Departure> {
        self.play(game, terms, None, &mut ToTheEnd(see))
    }

    /// Plays `probe` on both engines. `see` gets each position on which the two agree: first by
    /// itself, and then with the action that is tried next.
    pub(super) fn compare(
        &self,
        probe: &Probe,
        terms: Terms<'_>,
        see: &mut dyn FnMut(Demand<'_>),
    ) -> Result<(), Departure> {
        let mut demands = Demands { see, latest: None };
        self.play(&probe.game, terms, Some(probe.readings), &mut demands)?;
        demands.show(None);
        Ok(())
    }

    /// With `compared` readings, the built-in engine plays beside the user's.
    fn play(
        &self,
        game: &Case,
        (rules, send): Terms<'_>,
        compared: Option<&[&str]>,
        observer: &mut dyn Observer,
    ) -> Result<(), Departure> {
        let setup = game.setup.under_rules(rules).ok_or(Departure::Differed(0))?;
        let link = Link::Process(self.launcher);
        let interpreter = Interpreter {
            engine: Backend::Users(UsersEngine { link, rules: send, table: None }),
            reference: compared.map(|_| Backend::BuiltIn),
            compared,
            // Each reply has a time limit of its own.
            limits: Limits { time: Duration::MAX, ..Limits::default() },
        };
        let mut observer = NotingGaps { observer, left_out: &mut self.left_out.borrow_mut() };
        let outcome =
            interpreter.observe(&Scenario { setup, ..Scenario::of_case(game) }, &mut observer);
        let departure = Departure::of(outcome);
        let broke = matches!(departure, Some(Departure::Failed(_)));
        self.breakdowns.update(|count| count + usize::from(broke));
        departure.map_or(Ok(()), Err)
    }
}

struct NotingGaps<'a> {
    observer: &'a mut dyn Observer,
    left_out: &'a mut BTreeSet<String>,
}

impl Observer for NotingGaps<'_> {
    fn before(&mut self, action: &Action, state: &PlayState<'_>) -> ControlFlow<()> {
        self.observer.before(action, state)
    }

    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        if state.index == 0 || !state.game().goes_on() {
            let unread = state.observation().unread.into_iter();
            self.left_out.extend(
                unread.filter(|(_, it)| matches!(it, Fault::LeftOut(_))).map(|(name, _)| name),
            );
        }
        self.observer.changed(state)
    }
}

struct ToTheEnd<See>(See);

impl<See: FnMut(&PlayState<'_>)> Observer for ToTheEnd<See> {
    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        if !state.game().goes_on() {
            return ControlFlow::Break(());
        }
        (self.0)(state);
        ControlFlow::Continue(())
    }
}

struct Demands<'a> {
    see: &'a mut dyn FnMut(Demand<'_>),
    /// The built-in game and its tick after the latest step, unless it has ended.
    latest: Option<(Picture, u64)>,
}

impl Demands<'_> {
    fn show(&mut self, next: Option<&Action>) {
        if let Some((picture, tick)) = &self.latest {
            (self.see)(Demand { picture, tick: *tick, next });
        }
    }
}

impl Observer for Demands<'_> {
    fn before(&mut self, action: &Action, _: &PlayState<'_>) -> ControlFlow<()> {
        self.show(None);
        self.show(Some(action));
        ControlFlow::Continue(())
    }

    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        let built_in = state.reference().filter(|game| game.goes_on());
        self.latest = built_in.map(|game| (game.picture(), game.time()));
        // Engines differ in where they leave a player that has died, so that is not compared.
        match state.game().goes_on() || built_in.is_some() {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }
}
