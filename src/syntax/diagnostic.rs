//! An error or a warning about a file.

use std::fmt;

use super::Span;
use crate::text::closest;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    /// None if the diagnostic is about the whole file.
    pub span: Option<Span>,
    pub message: String,
    pub hint: Option<Hint>,
    /// Other places that help to explain it, each with a label.
    pub related: Vec<(Span, &'static str)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// This text should stand in place of the span.
    Replace(String),
    Advice(String),
}

impl Diagnostic {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span: Some(span), ..Self::of_file(message) }
    }

    pub(crate) fn of_file(message: impl Into<String>) -> Self {
        Self { span: None, message: message.into(), hint: None, related: Vec::new() }
    }

    /// "`subject` is past the limit of 64 `units`"
    pub(crate) fn past_limit(span: Span, subject: &str, limit: usize, units: &str) -> Self {
        Self::new(span, format!("{subject} is past the limit of {limit} {units}"))
    }

    /// Sorts by place, and keeps the first of those with the same place and message. An error in
    /// the header is found once for each scenario.
    pub(crate) fn sort_and_dedup(all: &mut Vec<Self>) {
        all.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
        all.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
    }

    /// Gives advice, unless there is a better hint already.
    pub(crate) fn advise(mut self, advice: impl Into<String>) -> Self {
        self.hint.get_or_insert_with(|| Hint::Advice(advice.into()));
        self
    }

    pub(crate) fn replace_with(self, text: impl Into<String>) -> Self {
        Self { hint: Some(Hint::Replace(text.into())), ..self }
    }

    /// Asks "did you mean", if one of the `known` words is close to the `typed` one.
    pub(crate) fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(typed, known) {
            Some(word) => self.replace_with(word),
            None => self,
        }
    }

    pub(crate) fn also(mut self, span: Span, label: &'static str) -> Self {
        self.related.push((span, label));
        self
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Replace(text) => write!(f, "did you mean `{}`?", text.trim_end()),
            Self::Advice(advice) => f.write_str(advice),
        }
    }
}

/// The message with its hint.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}
