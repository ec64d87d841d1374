//! Pairs the braces in a part of a file into a tree.

use super::grammar::{Node, Rule};
use super::lines::{self, Lines};
use super::tree::{Header, Kind, Row, Scenario, Statement, nested};
use super::{DEEPEST, Diagnostic, Source, Span, bad_line, keywords, statement};
use crate::text::{is_line_end, is_space};

/// After this many errors, the rest of a part is not read.
const MOST_ERRORS: usize = 100_000;

pub(crate) fn parse_header(source: &Source, part: Span, errors: &mut Vec<Diagnostic>) -> Header {
    let mut builder = Builder { in_header: true, ..Builder::new(source, part, errors) };
    let mut statements = Vec::new();
    loop {
        let (more, close) = builder.block(0);
        statements.extend(more);
        let Some(close) = close else { break };
        builder.stray_close(close);
    }
    Header { statements, damaged: builder.damaged }
}

/// None if the part is empty or too long.
pub(crate) fn parse_scenario(
    source: &Source,
    part: Span,
    errors: &mut Vec<Diagnostic>,
) -> Option<Scenario> {
    let mut builder = Builder::new(source, part, errors);
    let first = builder.nodes.next()?;
    let head = first.span();
    let name = if first.rule() == Rule::opener {
        Some(first.child().child().span())
    } else {
        builder.bad_line(head);
        builder.braces_in_doubt = true;
        builder.nodes.next_if(|node| node.rule() == Rule::open);
        None
    };
    let (statements, closed) = builder.block(0);
    match closed {
        Some(close) => builder.outside_any_scenario(close),
        None => builder.left_open(head, &statements),
    }
    let left_open = closed.is_none();
    Some(Scenario { head, name, statements, damaged: builder.damaged || left_open, left_open })
}

struct Builder<'a> {
    source: &'a Source,
    part: Span,
    nodes: std::iter::Peekable<Lines<'a>>,
    errors: &'a mut Vec<Diagnostic>,
    damaged: bool,
    /// Whether the current line is in the header, and outside any `setup`.
    in_header: bool,
    /// A brace may be hidden in, or missing from, a line that could not be read.
    braces_in_doubt: bool,
    /// The first block whose `}` is indented less than its keyword, and so was meant for another.
    suspect: Option<Span>,
}

impl<'a> Builder<'a> {
    fn new(source: &'a Source, part: Span, errors: &'a mut Vec<Diagnostic>) -> Self {
        let refusal = lines::check_part(source, part).err();
        let damaged = refusal.is_some();
        errors.extend(refusal);
        let nodes = Lines::new(source, if damaged { Span::default() } else { part }).peekable();
        Self {
            source,
            part,
            nodes,
            errors,
            damaged,
            in_header: false,
            braces_in_doubt: false,
            suspect: None,
        }
    }

    /// The statements up to the next unpaired `}`, and that brace if the part has one.
    fn block(&mut self, depth: usize) -> (Vec<Statement>, Option<Span>) {
        let mut statements = Vec::new();
        while let Some(node) = self.nodes.next() {
            match node.rule() {
                Rule::close => return (statements, Some(node.span())),
                Rule::statement | Rule::opener => statements.extend(self.statement(node, depth)),
                Rule::row => self.error(Diagnostic::new(
                    node.span(),
                    "this table row is not inside `examples { … }`",
                )),
                _ => self.bad_line_or_brace(&node),
            }
        }
        (statements, None)
    }

    fn statement(&mut self, node: Node<'_>, depth: usize) -> Option<Statement> {
        let span = node.span();
        // Of the keywords that open a block, only `scenario` starts with these letters.
        if node.rule() == Rule::opener && node.text()[..2].eq_ignore_ascii_case("sc") {
            return self
                .refuse_block(Diagnostic::new(span, "a scenario starts on a line of its own"));
        }
        let mut statement = statement::build(node).map_err(|error| self.error(error)).ok()?;
        let close = match &mut statement.kind {
            Kind::Repeat(..) if depth == DEEPEST => {
                return self.refuse_block(Diagnostic::new(
                    span,
                    format!("`repeat` nests past the limit of {DEEPEST}"),
                ));
            }
            Kind::Repeat(_, body) => {
                let close;
                (*body, close) = self.block(depth + 1);
                close
            }
            Kind::Examples(rows) => self.table(span, rows),
            Kind::Use(_) if depth > 0 || !self.in_header => {
                self.error(not_in_header(&statement));
                return None;
            }
            Kind::Setup(..) if depth > 0 || !self.in_header => {
                return self.refuse_block(not_in_header(&statement));
            }
            Kind::Setup(_, body) => {
                *body = self.setup(span);
                return Some(statement);
            }
            _ => return Some(statement),
        };
        if close.is_none_or(|close| self.closes_another(span, close)) {
            self.suspect.get_or_insert(span);
        }
        Some(statement)
    }

    fn setup(&mut self, head: Span) -> Vec<Statement> {
        (self.in_header, self.suspect) = (false, None);
        let (statements, close) = self.block(0);
        if close.is_none() {
            self.left_open(head, &statements);
        }
        self.in_header = true;
        statements
    }

    fn table(&mut self, head: Span, rows: &mut Vec<Row>) -> Option<Span> {
        loop {
            let next = self.nodes.peek()?;
            if matches!(next.rule(), Rule::statement | Rule::opener) {
                let message = "a table holds only rows, which begin and end with `|`";
                let error = Diagnostic::new(next.span(), message);
                self.error(error.also(head, "this table is still open"));
                self.braces_in_doubt = true;
                return None;
            }
            let node = self.nodes.next()?;
            match node.rule() {
                Rule::close => return Some(node.span()),
                Rule::row => rows.push(Row {
                    span: node.span(),
                    cells: node.children().map(|cell| cell.span()).collect(),
                }),
                Rule::bad_line if node.text().trim_end_matches(is_space).ends_with('|') => {
                    let line = self.source.trim(node.span());
                    self.error(Diagnostic::new(line, "a table row must begin with `|`"));
                }
                _ => self.bad_line_or_brace(&node),
            }
        }
    }

    /// Reports a bad line or a stray `{`, and skips the block that follows.
    fn bad_line_or_brace(&mut self, node: &Node<'_>) {
        if node.rule() == Rule::open {
            self.refuse_block(Diagnostic::new(node.span(), "this `{` belongs to no statement"));
            return;
        }
        let lacks_brace = self.bad_line(node.span());
        if self.nodes.next_if(|node| node.rule() == Rule::open).is_some() {
            return self.skip_block();
        }
        let is_row = |node: &Node<'_>| {
            matches!(node.rule(), Rule::bad_line | Rule::row)
                && keywords::find(first_word(node.text())).is_none()
        };
        if lacks_brace && self.nodes.peek().is_some_and(is_row) {
            while self.nodes.next_if(is_row).is_some() {}
            self.nodes.next_if(|node| node.rule() == Rule::close);
        }
    }

    /// Reports a bad line, and returns whether it should have opened a block.
    fn bad_line(&mut self, line: Span) -> bool {
        let (error, lacks_brace) =
            bad_line::explain(self.source, line, self.part, self.errors.len());
        self.error(error);
        let next = self.source.around(line).1.starts_with(['{', '}']);
        self.braces_in_doubt |= lacks_brace || next || self.source[line].contains(['{', '}']);
        lacks_brace
    }

    fn refuse_block(&mut self, error: Diagnostic) -> Option<Statement> {
        self.error(error);
        self.skip_block();
        None
    }

    /// The kind of this block is unknown, so errors about its lines would only mislead.
    fn skip_block(&mut self) {
        self.braces_in_doubt = true;
        let mut depth = 1_usize;
        while depth > 0
            && let Some(node) = self.nodes.next()
        {
            match node.rule() {
                Rule::open | Rule::opener => depth += 1,
                Rule::close => depth -= 1,
                _ => {}
            }
        }
    }

    fn outside_any_scenario(&mut self, close: Span) {
        while let Some(node) = self.nodes.next() {
            match node.rule() {
                Rule::close => self.stray_close(node.span()),
                Rule::bad_line | Rule::open => self.bad_line_or_brace(&node),
                _ if self.braces_in_doubt => {}
                _ => {
                    let error = Diagnostic::new(node.span(), "this line is outside any scenario");
                    let advice = "header lines come before the first scenario";
                    self.error(error.also(close, "the last one ends here").advise(advice));
                    self.braces_in_doubt = true;
                }
            }
        }
    }

    fn stray_close(&mut self, close: Span) {
        if !self.braces_in_doubt {
            self.error(Diagnostic::new(close, "this `}` closes nothing"));
        }
    }

    fn left_open(&mut self, head: Span, statements: &[Statement]) {
        if self.braces_in_doubt {
            return;
        }
        let opener =
            self.suspect.into_iter().chain(self.greedy_drawing(statements)).min().unwrap_or(head);
        self.error(bad_line::never_closed(opener.end() - 1));
    }

    /// The first picture that ends at a `}` which was meant for another block.
    fn greedy_drawing(&self, statements: &[Statement]) -> Option<Span> {
        nested(statements).find_map(|statement| {
            let inside = match statement.kind {
                Kind::Input(drawing) => drawing.inside,
                _ => statement.drawing()?.1.inside,
            };
            let mut words = self.source[inside].split(is_line_end).map(first_word);
            let swallows = words.any(|word| keywords::find(word).is_some());
            (swallows || self.closes_another(statement.span, Span::at(inside.end())))
                .then(|| Span::new(statement.span.start()..inside.start()))
        })
    }

    /// Whether the `}` at `close` is indented less than the `block` that it closes.
    fn closes_another(&self, block: Span, close: Span) -> bool {
        let indent = |span| self.source.indent_of(span).map(str::len);
        indent(close).is_some_and(|close| Some(close) < indent(block))
    }

    fn error(&mut self, error: Diagnostic) {
        self.errors.push(error);
        self.damaged = true;
        if self.errors.len() >= MOST_ERRORS {
            self.nodes = Lines::new(self.source, Span::default()).peekable();
            self.braces_in_doubt = true;
        }
    }
}

fn not_in_header(statement: &Statement) -> Diagnostic {
    let error = statement.error("can't stand inside a block");
    error.advise("it belongs in the header, before the first scenario")
}

fn first_word(line: &str) -> &str {
    line.split(is_space).find(|word| !word.is_empty()).unwrap_or_default()
}
