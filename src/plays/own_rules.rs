//! Lets an engine decline to be told of rules that are always on in it.

use crate::model::protocol::{Accept, Channel};
use crate::model::unsent::Unsent;
use crate::model::{EngineError, ErrorKind, Plays};

/// Asks again without the table's rules if a game with them is declined. Many adapters decline
/// every rule, since their game has no choice of them.
pub(crate) struct OwnRules<'a>(Unsent<'a>);

impl<'a> OwnRules<'a> {
    pub(crate) fn new(channel: &'a dyn Channel, plays: Option<&'a Plays>) -> Self {
        let rules = plays.and_then(|plays| plays.rules.as_deref()).unwrap_or_default();
        Self(Unsent { channel, rules })
    }
}

impl Channel for OwnRules<'_> {
    fn excuse_error(&self) {
        self.0.excuse_error();
    }

    fn exchange(&self, request: &str, starts: bool, accept: Accept<'_>) -> Result<(), EngineError> {
        let answer = self.0.channel.exchange(request, starts, accept);
        let declined = answer.as_ref().is_err_and(|error| error.kind == ErrorKind::Unsupported);
        match starts && declined && !self.0.rules.is_empty() {
            true => self.0.exchange(request, starts, accept),
            false => answer,
        }
    }
}
