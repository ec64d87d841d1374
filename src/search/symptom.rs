//! Tells the failures of games apart: for shrinking, and so that `--keep-going` reports each once.

use std::mem::{Discriminant, discriminant};

use crate::interpreter::{Cause, Outcome, Status};
use crate::model::{Difference, ErrorKind};
use crate::syntax::Span;

/// What two failures of one cause have in common.
#[derive(Clone, PartialEq)]
pub(super) struct Symptom {
    status: Status,
    span: Span,
    kind: Kind,
}

#[derive(Clone, PartialEq)]
enum Kind {
    Difference(Difference),
    /// The first false part of a condition.
    Condition(Option<Span>),
    Check(Discriminant<Cause>),
    /// The letters of a message. Its digits name cells and ticks, which vary.
    Message(String),
}

impl Symptom {
    /// None if nothing failed.
    pub(super) fn of(outcome: &Outcome) -> Option<Self> {
        let evidence = outcome.evidence()?;
        let failure = evidence.failures.first()?;
        let kind = match (evidence.difference(), &failure.cause) {
            (Some(difference), _) => Kind::Difference(difference.clone()),
            (_, Cause::Message(text)) => Kind::Message(text.matches(char::is_alphabetic).collect()),
            (_, Cause::Condition { parts, .. }) => Kind::Condition(parts.first().map(|it| it.span)),
            (_, cause) => Kind::Check(discriminant(cause)),
        };
        Some(Self { status: outcome.status(), span: failure.span, kind })
    }

    /// The symptom without its place, to compare failures of different scenarios.
    pub(super) fn anywhere(self) -> Self {
        Self { span: Span::default(), ..self }
    }
}

impl Outcome {
    /// Whether the two failures seem to have one cause.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        // A check that fails before any tick shows nothing of a fault in a tick.
        let after_a_tick = |it: &Self| it.evidence().is_some_and(|evidence| evidence.tick() > 0);
        Symptom::of(self) == Symptom::of(other) && after_a_tick(self) == after_a_tick(other)
    }

    pub(super) fn is_a_hang(&self) -> bool {
        self.ends_in(ErrorKind::Hung)
    }
}
