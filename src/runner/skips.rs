//! The skips that an engine causes. They fail a run, unless the user has accepted them.

use std::collections::BTreeMap;

use crate::interpreter::SkipCause;
use crate::model::GameSpec;
use crate::text::count;
use crate::wording;

/// The number of skips for each game and cause.
#[derive(Default)]
pub(crate) struct EngineSkips<'a>(BTreeMap<(&'a str, SkipCause), (&'a GameSpec, usize)>);

impl<'a> EngineSkips<'a> {
    /// Counts a skip, if the engine caused it.
    pub(crate) fn add(&mut self, game: &'a GameSpec, cause: &SkipCause) {
        let cause = match cause {
            // The remedy is the same whatever the engine said.
            SkipCause::Declined(_) => SkipCause::Declined("".into()),
            _ if cause.is_engines() => cause.clone(),
            _ => return,
        };
        self.0.entry((&game.name, cause)).or_insert((game, 0)).1 += 1;
    }

    /// A sentence for each game and cause, with its remedy, if more were skipped than `accepted`.
    /// `noun` says what was skipped.
    pub(crate) fn beyond(
        &self,
        accepted: Option<usize>,
        noun: &str,
        can_probe: bool,
    ) -> Vec<(&'a GameSpec, String)> {
        if self.0.values().map(|&(_, skips)| skips).sum::<usize>() <= accepted.unwrap_or(0) {
            return Vec::new();
        }
        let sentence = |((_, cause), &(game, skips)): (&(_, SkipCause), &(&'a GameSpec, usize))| {
            Some((game, wording::untested(&count(skips, noun), game, cause, can_probe)?))
        };
        self.0.iter().filter_map(sentence).collect()
    }
}
