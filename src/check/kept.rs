//! The values that `let` keeps.

use super::condition::{Blanks, Conditions};
use super::declarations::is_free;
use super::{Checked, StepKind};
use crate::model::Type;
use crate::syntax::{Diagnostic, Span, tree};
use crate::text::quote;

/// The most names in one scenario.
const MOST: usize = 1000;

#[derive(Default)]
pub(super) struct Kept {
    /// Each with its type, in the order of their first `let`.
    pub names: Vec<(String, Type)>,
    /// How many names had a value when the first tick could come. None until then.
    pub at_start: Option<usize>,
    /// Whether the condition in hand is that of a watch, which is tried from the start.
    pub is_in_watch: bool,
}

impl Kept {
    pub(super) fn find(&self, typed: &str) -> Option<(usize, Type)> {
        let index = self.names.iter().position(|(name, _)| name.eq_ignore_ascii_case(typed))?;
        Some((index, self.names[index].1))
    }

    /// Fails if the value with this index can't be read in the condition in hand.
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

impl Conditions<'_> {
    /// The step `let`.
    pub(super) fn keep(&mut self, name: Span, value: &tree::Expr) -> Checked<StepKind> {
        let (source, typed) = (self.scope.source, &self.scope.source[name]);
        let refuse =
            |complaint: String| Err(Diagnostic::new(name, format!("{} {complaint}", quote(typed))));
        is_free(source, name, "value")?;
        let is_taken = self.game.reading(typed).is_some_and(|it| !it.0.kind.takes_argument());
        if is_taken
            || self
                .named_value(typed)
                .is_some_and(|(_, of)| self.game.readings.iter().any(|it| it.gives == of))
        {
            return refuse(format!("has a meaning in {} already", self.game));
        }
        let (value, found) = self.value(value, Blanks::Refused)?;
        let index = match self.kept.find(typed) {
            Some((index, known)) if found.fits(known) && known != Type::List(None) => index,
            Some((_, known)) => return refuse(format!("is {known}, so it can't keep {found}")),
            None if self.kept.names.len() == MOST => {
                return refuse(format!("is past the limit of {MOST} kept values"));
            }
            None => {
                self.kept.names.push((typed.to_owned(), found));
                self.kept.names.len() - 1
            }
        };
        Ok(StepKind::Let(index, Box::new(value)))
    }
}
