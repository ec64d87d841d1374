//! The parser that pest makes of `grammar/scn.pest`, with spans that count from the file's start.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::{Pair, Pairs};

use super::{Source, Span};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/scn.pest"]
struct Grammar;

/// A match of a rule.
pub(crate) struct Node<'a> {
    pair: Pair<'a, Rule>,
    within: Span,
}

/// Matches that follow each other, without the comments.
pub(super) struct Nodes<'a> {
    pairs: Pairs<'a, Rule>,
    within: Span,
}

/// The furthest place that a parse reached, and what could have stood there.
pub(super) struct Stuck {
    pub at: usize,
    pub wanted: Vec<Rule>,
}

/// Matches `rule` at the start of `span`.
pub(super) fn parse(rule: Rule, source: &Source, span: Span) -> Result<Nodes<'_>, Stuck> {
    match Grammar::parse(rule, &source[span]) {
        Ok(pairs) => Ok(Nodes { pairs, within: span }),
        Err(error) => {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            let wanted = match error.variant {
                ErrorVariant::ParsingError { positives, .. } => positives,
                ErrorVariant::CustomError { .. } => Vec::new(),
            };
            Err(Stuck { at: span.start() + at, wanted })
        }
    }
}

impl<'a> Node<'a> {
    pub(super) fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub(super) fn span(&self) -> Span {
        let span = self.pair.as_span();
        self.within.part(span.start()..span.end())
    }

    pub(super) fn text(&self) -> &'a str {
        self.pair.as_str()
    }

    pub(super) fn children(self) -> Nodes<'a> {
        Nodes { pairs: self.pair.into_inner(), within: self.within }
    }

    /// The first child, which the grammar says is there.
    pub(super) fn child(self) -> Self {
        self.children().take_one()
    }
}

impl<'a> Nodes<'a> {
    /// Where the last match ends, even if that is a comment.
    pub(super) fn end(&self) -> Option<usize> {
        Some(self.within.start() + self.pairs.clone().next_back()?.as_span().end())
    }

    /// How many matches are left, counting the comments too.
    pub(super) fn most(&self) -> usize {
        self.pairs.len()
    }

    /// The next match, which the grammar says is there.
    pub(super) fn take_one(&mut self) -> Node<'a> {
        self.next().expect("the grammar requires one more match")
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let pair = self.pairs.find(|pair| !matches!(pair.as_rule(), Rule::comment | Rule::EOI))?;
        Some(Node { pair, within: self.within })
    }
}
