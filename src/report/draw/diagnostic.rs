//! An error or a warning about a file.

use super::snippet::{Label, Snippet};
use super::{Screen, Tone};
use crate::check::File;
use crate::report::MOST_DIAGNOSTICS;
use crate::syntax::{Diagnostic, Source};
use crate::text::count;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
}

impl Severity {
    fn word_and_tone(self) -> (&'static str, Tone) {
        match self {
            Self::Error => ("error", Tone::Bad),
            Self::Warning => ("warning", Tone::Warning),
        }
    }

    /// A message that has no place.
    pub(crate) fn say(self, screen: &mut Screen, message: &str) {
        let (word, tone) = self.word_and_tone();
        let used = word.len() + 2;
        screen.put(tone, word).put(Tone::Strong, ": ");
        screen.wrapped(Tone::Strong, message, used, |screen| _ = screen.spaces(used));
    }

    /// Says how many of a file's `total` diagnostics were not shown, if any.
    pub(crate) fn count_the_rest(self, screen: &mut Screen, file: &str, total: usize) {
        if total > MOST_DIAGNOSTICS {
            let more = count(total - MOST_DIAGNOSTICS, &format!("more {}", self.word_and_tone().0));
            self.say(screen, &format!("{file} has {more}"));
            screen.end_line();
        }
    }
}

/// The errors of a file, each followed by an empty line.
pub(crate) fn errors(screen: &mut Screen, file: &File) {
    for error in file.errors.iter().take(MOST_DIAGNOSTICS) {
        diagnostic(screen, &file.name, &file.source, error, Severity::Error);
        screen.end_line();
    }
    Severity::Error.count_the_rest(screen, &file.name, file.errors.len());
}

pub(crate) fn diagnostic(
    screen: &mut Screen,
    name: &str,
    source: &Source,
    diagnostic: &Diagnostic,
    severity: Severity,
) {
    let Some(span) = diagnostic.span else {
        return severity.say(screen, &format!("{name}: {diagnostic}"));
    };
    severity.say(screen, &diagnostic.message);
    let main = Label { spans: vec![span], lines: Vec::new(), tone: severity.word_and_tone().1 };
    let related = diagnostic.related.iter().map(|&(span, text)| Label::aside(span, text));
    let mut labels: Vec<_> = [main].into_iter().chain(related).collect();
    let mut snippet = Snippet::draw(screen, name, source, span, &mut labels);
    if let Some(hint) = &diagnostic.hint {
        snippet.note("help: ", &hint.to_string());
    }
}
