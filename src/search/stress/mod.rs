//! The search for games in which an engine is wrong.

mod context;
mod generated;
mod odds;
mod own_loop;
mod saved;
mod toured;

pub(crate) use context::Stress;

use super::tour::Tour;
use super::{Finding, NotJudged};
use crate::model::Judgement;

impl Stress<'_> {
    /// A finding for each fault in the game of `tour`, or else one finding that has passed.
    pub(crate) fn run(&self, tour: &mut Tour) -> Result<Vec<Finding>, NotJudged> {
        let Some(games) = &tour.generated else { return toured::run(self, tour) };
        let found = generated::run(self, games, tour.wanted)?;
        if self.other.is_none() || found[0].verdict != Judgement::Passed {
            return Ok(found);
        }
        // Of two passes, the one beside the built-in engine has more to report.
        let toured = toured::run(self, tour)?;
        Ok(if toured[0].verdict == Judgement::Passed { found } else { toured })
    }
}
