//! Tells the faults of one engine apart, so that `--keep-going` reports each of them once.

use super::Judgement;

/// What is known of the cause of a failure.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symptom {
    /// The mistakes of the catalogue that would have failed in just the same way. At least one.
    Mistakes(Vec<&'static str>),
    /// The verdict, and the failed check or the message without its values.
    Other(Judgement, String),
}

impl Symptom {
    pub(super) fn other(verdict: Judgement, words: &str) -> Self {
        let line = words.lines().next().unwrap_or_default();
        let subject = line.split(['=', '{']).next().unwrap_or_default().replace("not ", "");
        Self::Other(verdict, subject.chars().filter(|c| c.is_alphabetic()).collect())
    }

    pub(super) fn has_same_cause(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Mistakes(own), Self::Mistakes(others)) => {
                own.iter().any(|name| others.contains(name))
            }
            _ => self == other,
        }
    }
}
