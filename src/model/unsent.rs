//! A channel to an engine that is not to be told of some rules.

use serde_json::{Map, Value};

use super::protocol::{Accept, Channel};
use super::{EngineError, GameSpec, Rule};

/// Leaves these rules out of the request that starts a game.
pub(crate) struct Unsent<'a> {
    pub channel: &'a dyn Channel,
    pub game: &'a GameSpec,
    pub rules: &'a [Rule],
}

impl Unsent<'_> {
    /// A rule is sent in the list `rules`, or as a field of its own name.
    fn without_rules(&self, request: &str) -> Option<String> {
        let mut fields: Map<String, Value> = serde_json::from_str(request).ok()?;
        fields.retain(|field, _| self.rules.iter().all(|rule| rule.name != field));
        fields.remove("rules");
        if self.game.always_lists_rules {
            fields.insert("rules".to_owned(), Value::Array(Vec::new()));
        }
        Some(Value::Object(fields).to_string())
    }
}

impl Channel for Unsent<'_> {
    fn excuse_error(&self) {
        self.channel.excuse_error();
    }

    fn exchange(&self, request: &str, starts: bool, accept: Accept<'_>) -> Result<(), EngineError> {
        let plain = (starts && !self.rules.is_empty()).then(|| self.without_rules(request));
        self.channel.exchange(plain.flatten().as_deref().unwrap_or(request), starts, accept)
    }
}
