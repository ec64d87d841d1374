//! How the lines of set-ups came into a scenario.

use std::sync::Arc;

use super::{Diagnostic, Source, Span};

/// Each `given` that a scenario reaches: the span of the set-up, and that of the statement. They
/// are sorted, and the rows of a table share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Givens(Option<Arc<[(Span, Span)]>>);

impl Givens {
    /// What a message calls a `given` statement.
    pub(crate) const LABEL: &str = "given here";
    /// More places than this would bury a message.
    const MOST_SHOWN: usize = 6;

    pub(crate) fn new(mut givens: Vec<(Span, Span)>) -> Self {
        givens.sort_unstable();
        givens.dedup();
        Self(Some(givens.into()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The `given` statements that name the set-up in which `span` lies.
    fn of(&self, span: Span) -> impl Iterator<Item = Span> {
        let all = self.0.as_deref().unwrap_or_default();
        let from = all.partition_point(|(setup, _)| setup.end() < span.end());
        all[from..].iter().take_while(move |(setup, _)| setup.contains(span)).map(|&(_, line)| line)
    }

    /// The statements that bring `span` into the scenario, the innermost first.
    pub(crate) fn leading_to(&self, span: Span) -> Vec<Span> {
        let (mut found, mut visited) = (Vec::new(), 0);
        let mut next = Some(span);
        while let Some(span) = next {
            let new: Vec<_> =
                self.of(span).take(Self::MOST_SHOWN).filter(|it| !found.contains(it)).collect();
            found.extend(new);
            next = found.get(visited).copied().filter(|_| found.len() < Self::MOST_SHOWN);
            visited += 1;
        }
        let outermost = self.outermost(span);
        found.extend(Some(outermost).filter(|it| *it != span && !found.contains(it)));
        found
    }

    /// The scenario's own `given` that brings `span` in, or `span` itself if it lies in no set-up.
    pub(crate) fn outermost(&self, span: Span) -> Span {
        std::iter::successors(Some(span), |&span| self.of(span).next()).last().unwrap_or(span)
    }

    /// The line number of `span`. For a span in a used file, that of the `given` or `use` in the
    /// scenario's own file.
    pub(crate) fn own_line(&self, source: &Source, span: Span) -> usize {
        let own = if source.is_own(span) { span } else { source.own_place(self.outermost(span)) };
        source.line_of(own)
    }

    /// Makes `diagnostic` point at the statements that bring its place into the scenario.
    pub(crate) fn explain(&self, diagnostic: &mut Diagnostic) {
        let lines = diagnostic.span.map(|span| self.leading_to(span)).unwrap_or_default();
        diagnostic.related.extend(lines.into_iter().map(|line| (line, Self::LABEL)));
    }

    /// Where to show `diagnostic` in the file itself: at its span, or at the `given` or `use` that
    /// brings the span in. [`Self::explain`] must have been called on it.
    pub(crate) fn own_place_of(source: &Source, diagnostic: &Diagnostic) -> Option<Span> {
        let span = diagnostic.span?;
        let givens = diagnostic.related.iter().rev().filter(|(_, label)| *label == Self::LABEL);
        let own = [span].into_iter().chain(givens.map(|it| it.0)).find(|&it| source.is_own(it));
        Some(own.unwrap_or_else(|| source.own_place(span)))
    }
}
