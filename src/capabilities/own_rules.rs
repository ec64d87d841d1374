//! The channel to an engine that has a table, and may decline to be told of its own rules.

use crate::model::protocol::{Accept, Channel};
use crate::model::unsent::Unsent;
use crate::model::{Capabilities, EngineError, ErrorKind, GameSpec};

/// Asks again without the table's rules if a game with them is declined. Many adapters decline
/// every rule, since their game has no choice of them.
pub(crate) struct OwnRules<'a> {
    unsent: Unsent<'a>,
    spawns: bool,
}

impl<'a> OwnRules<'a> {
    pub(crate) fn new(
        channel: &'a dyn Channel,
        game: &'a GameSpec,
        plays: Option<&'a Capabilities>,
    ) -> Self {
        let rules = plays.and_then(|plays| plays.rules.as_deref()).unwrap_or_default();
        Self {
            unsent: Unsent { channel, game, rules },
            spawns: plays.is_some_and(Capabilities::must_spawn),
        }
    }
}

impl Channel for OwnRules<'_> {
    fn excuse_error(&self) {
        self.unsent.excuse_error();
    }

    fn must_spawn(&self) -> bool {
        self.spawns
    }

    fn exchange(&self, request: &str, starts: bool, accept: Accept<'_>) -> Result<(), EngineError> {
        let answer = self.unsent.channel.exchange(request, starts, accept);
        let declined = answer.as_ref().is_err_and(|error| error.kind == ErrorKind::Unsupported);
        match starts && declined && !self.unsent.rules.is_empty() {
            true => self.unsent.exchange(request, starts, accept),
            false => answer,
        }
    }
}
