//! What may stand at a place in a text that is being typed. The text is cut off there, a marker
//! is added, and the grammar says what it makes of the marker.

use std::collections::BTreeSet;

use super::grammar::{self, Node, Rule};
use super::keywords::{self, Keyword, Place};
use super::lines::{self, Lines};
use super::tokens::{Role, tokens};
use super::tree::Kind;
use super::{Source, Span, statement};

/// A word that parses wherever a name may stand.
const MARKER: &str = "marker";
/// Texts that may complete a statement after the marker. Each is tried in turn.
const ENDINGS: [&str; 14] = [
    "",
    ")",
    "))",
    "]",
    " {}",
    " = 1",
    ": words",
    "\"",
    "”",
    " {",
    ": text",
    " 1",
    " at (1,1)",
    "\n}",
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Block {
    /// The header, or what follows a scenario's last `}`.
    #[default]
    None,
    /// A scenario or a `setup`.
    Scenario,
    Repeat,
    Table,
    /// A block whose first line does not parse.
    Unknown,
}

#[derive(Default)]
pub(crate) struct Site {
    pub block: Block,
    /// Whether the set-up is over.
    pub playing: bool,
    /// The statement up to the place. It is empty at the start of one, and in a comment.
    pub before: String,
    /// What a word at the place would be. None where no name may stand.
    pub role: Option<Role>,
    /// How many bytes of that name lie before the place.
    pub begun: usize,
    /// In a `do` or a `set`: the name after the keyword, and which of its values the place is in.
    pub argument: Option<(String, usize)>,
}

impl Site {
    /// The place at the end of `start`, which begins where a header or a scenario does.
    pub(crate) fn after(source: &Source, start: Span) -> Self {
        let mut site = Self { role: Some(Role::Comment), ..Self::default() };
        if lines::check_part(source, start).is_err() {
            return site;
        }
        let at = start.range().len();
        // The brace closes the picture that the marker may be in.
        let marked = Source::new(format!("{}{MARKER}\n}}", &source[start]));
        let (mut blocks, mut opens) = (Vec::new(), Block::Unknown);
        for line in Lines::new(&marked, marked.whole()).take_while(|it| it.span().start() <= at) {
            let keyword = keywords::leading(line.text());
            // These blocks hold no statements, so a keyword shows that their `}` is not typed yet.
            blocks.pop_if(|it| keyword.is_some() && matches!(it, Block::Table | Block::Unknown));
            if line.span().end() > at {
                site.before = marked[Span::new(line.span().start()..at)].to_owned();
                site.role = None;
                break;
            }
            match line.rule() {
                Rule::close => _ = blocks.pop(),
                Rule::open => blocks.push(opens),
                Rule::opener => blocks.push(block_of(keyword)),
                _ => {}
            }
            opens = block_of(keyword);
            site.playing = match keyword {
                Some(it) if it.name == "setup" => false,
                // A `given` may bring only a board, so it does not end the set-up.
                Some(it) if it.place == Place::Step && it.name != "given" => true,
                _ => site.playing,
            };
        }
        site.block = blocks.last().copied().unwrap_or_default();
        if !site.before.is_empty() {
            ENDINGS.into_iter().find_map(|ending| site.read_marker(ending));
        }
        site
    }

    /// None unless the statement parses with the marker and this ending.
    fn read_marker(&mut self, ending: &str) -> Option<()> {
        let (at, marked) =
            (self.before.len(), Source::new(format!("{}{MARKER}{ending}", self.before)));
        let line = Lines::new(&marked, marked.whole()).next()?;
        let is_marked = |span: Span| span.contains(Span::new(at..at + MARKER.len()));
        if line.rule() == Rule::bad_line || !is_marked(line.span()) {
            return None;
        }
        let token = tokens(&marked, marked.whole()).into_iter().find(|it| is_marked(it.span))?;
        (self.role, self.begun) = (Some(token.role), at - token.span.start());
        self.argument = argument(&marked, line);
        Some(())
    }

    pub(crate) fn keyword(&self) -> Option<&'static Keyword> {
        keywords::leading(&self.before)
    }

    pub(crate) fn starts_statement(&self) -> bool {
        self.before.is_empty() && self.role.is_none()
    }

    /// The words of the grammar itself that the statement may go on with.
    pub(crate) fn fixed_words(&self) -> Vec<&'static str> {
        let literals = include_str!("../../grammar/scn.pest").split("^\"").skip(1);
        let words: BTreeSet<_> = literals.filter_map(|rest| rest.split('"').next()).collect();
        let gets_past = |word: &&str| {
            // No rule takes the last character, so the parse is stuck there at the latest.
            let line = Source::new(format!("{}{word} \0", self.before));
            let stuck = grammar::parse(Rule::good_line, &line, line.whole()).err();
            stuck.is_some_and(|stuck| stuck.at >= self.before.len() + word.len())
        };
        words.into_iter().filter(|word| word.len() > 1).filter(gets_past).collect()
    }
}

fn block_of(keyword: Option<&Keyword>) -> Block {
    match keyword.map(|it| it.name) {
        Some("scenario" | "setup") => Block::Scenario,
        Some("repeat") => Block::Repeat,
        Some("examples") => Block::Table,
        _ => Block::Unknown,
    }
}

/// [`Site::argument`] for a `line` that ends with the marker.
fn argument(source: &Source, line: Node<'_>) -> Option<(String, usize)> {
    let line = (line.rule() == Rule::statement).then_some(line)?;
    let statement = statement::build(line).ok()?;
    match &statement.step().kind {
        Kind::Do(name, values) => Some((source[*name].to_owned(), values.len().checked_sub(1)?)),
        Kind::Set(name, _) => Some((source[*name].to_owned(), 0)),
        _ => None,
    }
}
