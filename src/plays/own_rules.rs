//! Lets an engine decline to be told of rules that are always on in it.

use serde_json::{Map, Value};

use crate::model::protocol::{Accept, Channel};
use crate::model::{EngineError, ErrorKind, Plays, Rule};

/// A channel that asks again without the table's rules if a game with them is declined. Many
/// adapters decline every rule, since their game has no choice of them.
pub(crate) struct OwnRules<'a> {
    channel: &'a dyn Channel,
    rules: &'a [Rule],
}

impl<'a> OwnRules<'a> {
    pub(crate) fn new(channel: &'a dyn Channel, plays: Option<&'a Plays>) -> Self {
        Self { channel, rules: plays.and_then(|plays| plays.rules.as_deref()).unwrap_or_default() }
    }

    /// A rule is sent in the list `rules`, or as a field of its own name.
    fn without_rules(&self, request: &str) -> Option<String> {
        let mut fields: Map<String, Value> = serde_json::from_str(request).ok()?;
        fields.retain(|field, _| self.rules.iter().all(|rule| rule.name != field));
        fields.entry("rules").and_modify(|rules| *rules = Value::Array(Vec::new()));
        Some(Value::Object(fields).to_string())
    }
}

impl Channel for OwnRules<'_> {
    fn excuse_error(&self) {
        self.channel.excuse_error();
    }

    fn exchange(&self, request: &str, starts: bool, accept: Accept<'_>) -> Result<(), EngineError> {
        let answer = self.channel.exchange(request, starts, accept);
        let declined = answer.as_ref().is_err_and(|error| error.kind == ErrorKind::Unsupported);
        if starts
            && declined
            && !self.rules.is_empty()
            && let Some(plain) = self.without_rules(request)
        {
            return self.channel.exchange(&plain, starts, accept);
        }
        answer
    }
}
