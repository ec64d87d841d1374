//! What all the stages of `stress` work with.

use crate::engine::Launcher;
use crate::interpreter::{Outcome, SkipCause};
use crate::model::{ErrorKind, Judgement};
use crate::search::Finding;

/// `--keep-going` reports no more faults than this.
pub(super) const MOST_FAULTS: usize = 10;

pub(crate) struct Stress<'a> {
    pub engine: &'a dyn Launcher,
    /// The second engine, and what reports call it.
    pub other: Option<(&'a dyn Launcher, &'a str)>,
    pub keep_going: bool,
    /// Where the counterexample with this number, from 1, is to be saved.
    pub path: &'a (dyn Fn(usize) -> String + Sync),
    /// Is called for each game that was not played, or not compared in full.
    pub skipped: &'a (dyn Fn(&SkipCause) + Sync),
    /// Is told how many more games are done.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

impl Stress<'_> {
    pub(super) fn finding(&self, verdict: Judgement) -> Finding {
        Finding::new(&self.engine.command(), verdict)
    }

    /// If the game was skipped, counts that and returns the reason. In a search, a step that the
    /// engine declines skips the game too.
    pub(super) fn note_skip(&self, outcome: &Outcome) -> Option<(String, SkipCause)> {
        let (why, cause) = match outcome {
            Outcome::Skipped(why, cause) => (why.clone(), cause.clone()),
            _ => {
                let error =
                    outcome.engine_error().filter(|it| it.kind == ErrorKind::Unsupported)?;
                (error.to_string(), SkipCause::Declined(error.words.as_str().into()))
            }
        };
        (self.skipped)(&cause);
        Some((why, cause))
    }
}
