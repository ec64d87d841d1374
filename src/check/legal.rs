//! Checks the text in `"…" in legal` against the declared actions. Misspelt text would never match.

use super::condition::Checker;
use super::{Checked, Expr, ExprKind};
use crate::model::{ReadingKind, Type};
use crate::syntax::{Diagnostic, Span};
use crate::text::quote;

impl Checker<'_> {
    pub(super) fn is_legal(&self, expr: &Expr) -> bool {
        match expr.kind {
            ExprKind::Prev(index) => self.is_legal(&self.remembered[index]),
            ExprKind::Kept(index) => self.kept.holding_legal.contains(&index),
            ExprKind::Read(reading) => reading.kind == ReadingKind::Legal,
            _ => false,
        }
    }

    pub(super) fn can_be_legal(&self, text: &str, at: Span) -> Checked<()> {
        let mut words = text.split(' ');
        let advice = match words.next().and_then(|name| self.game.action(name)) {
            None => "begin with the name of a declared action".to_owned(),
            Some(index) => {
                let action = &self.game.actions[index];
                if text.starts_with(&action.name) && spells(&action.takes, words) {
                    return Ok(());
                }
                format!(
                    "it is declared as `{action}`; write a cell like `(2,3)`, and text without quotes"
                )
            }
        };
        Err(Diagnostic::new(at, format!("{} can never be in `legal`", quote(text))).advise(advice))
    }
}

/// Whether `words` are arguments of these types, spelt as `legal` spells them.
fn spells<'a>(takes: &[Type], mut words: impl Iterator<Item = &'a str>) -> bool {
    let is_number = |word: &str| word.parse::<i64>().is_ok_and(|it| it.to_string() == word);
    for taken in takes {
        let Some(word) = words.next() else { return false };
        let fits = match taken {
            // Text and lists may hold spaces, so what follows them can't be told apart.
            Type::Text => return !word.starts_with('"'),
            Type::List(_) | Type::Set(_) => return word.starts_with('['),
            Type::Number | Type::Range(..) => is_number(word),
            Type::Decimal => word.parse::<f64>().is_ok_and(|it| format!("{it:?}") == word),
            Type::Cell => (word.strip_prefix('('))
                .and_then(|it| it.strip_suffix(')')?.split_once(','))
                .is_some_and(|(row, col)| is_number(row) && is_number(col)),
            _ => taken.named_values().iter().any(|it| it.0 == word),
        };
        if !fits {
            return false;
        }
    }
    words.next().is_none()
}
