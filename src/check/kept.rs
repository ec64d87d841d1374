//! The values that `let` keeps.

use std::collections::BTreeSet;

use super::Checked;
use crate::model::Type;
use crate::syntax::{Diagnostic, Span};

/// The most names in one scenario.
pub(super) const MOST_KEPT: usize = 1000;

#[derive(Default)]
pub(super) struct Kept {
    /// Each with its type, in the order of their first `let`.
    pub names: Vec<(String, Type)>,
    /// The indices of the names whose latest `let` kept `legal`.
    pub holding_legal: BTreeSet<usize>,
    /// How many names had a value when the first tick could come. None until then.
    pub at_start: Option<usize>,
    /// Whether the current condition belongs to a watch, which is tried from the start.
    pub is_in_watch: bool,
}

impl Kept {
    pub(super) fn find(&self, typed: &str) -> Option<(usize, Type)> {
        let index = self.names.iter().position(|(name, _)| name.eq_ignore_ascii_case(typed))?;
        Some((index, self.names[index].1))
    }

    /// Fails if the value with this index can't be read in the current condition.
    pub(super) fn is_ready(&self, index: usize, at: Span) -> Checked<()> {
        if self.is_in_watch && self.at_start.is_some_and(|early| index >= early) {
            let message = format!(
                "a watch is tried from the start, when `{}` has no value yet",
                self.names[index].0
            );
            return Err(Diagnostic::new(at, message)
                .advise("move its `let` before the first step, or use `expect`"));
        }
        Ok(())
    }
}
