//! The formatter. It walks the tree, and takes comments, empty lines and closing braces from the
//! text between the statements.

mod page;
mod spacing;
mod table;
#[cfg(test)]
mod tests;

use super::layout::{self, PictureLine};
use crate::check::File;
use crate::model::GameSpec;
use crate::syntax::picture::{self, Style, is_column};
use crate::syntax::tree::{self, Drawing, Expectation, Kind, Statement};
use crate::syntax::{self, Outline, Source, Span};
use crate::text::{is_line_end, is_space};
use page::Page;

/// The text of `file` in the standard layout. None if the file has an error.
pub(crate) fn format(file: &File) -> Option<String> {
    if !file.is_valid() {
        return None;
    }
    let source = &file.source;
    let outline = Outline::of(source);
    let games: Vec<_> = file.declarations.games.iter().map(|game| &*game.spec).collect();
    let mut printer = Printer { source, games, page: Page::default(), done: 0 };
    printer.block(&syntax::parse_header(source, outline.header, &mut Vec::new()).statements);
    for part in outline.scenarios {
        printer.scenario(&syntax::parse_scenario(source, part, &mut Vec::new())?)?;
    }
    printer.pass(Span::at(source.text().len()));
    Some(printer.page.finish(layout::line_end(source.text())))
}

struct Printer<'a> {
    source: &'a Source,
    /// The built-in games, and then the game that the file declares.
    games: Vec<&'a GameSpec>,
    page: Page<'a>,
    /// Where the text that has not been printed begins.
    done: usize,
}

impl<'a> Printer<'a> {
    fn scenario(&mut self, scenario: &tree::Scenario) -> Option<()> {
        let (head, name) = (scenario.head, scenario.name?);
        self.pass(head);
        self.page.new_paragraph();
        // Only a comment can stand between the name and the brace.
        self.head(name.end()..head.end());
        self.page.open(&self.ending_in(head, name));
        self.block(&scenario.statements);
        Some(())
    }

    fn block(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.pass(statement.span);
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement @ &Statement { span, ref kind, .. }: &Statement) {
        let signature = |name: Span, takes: &[Span]| {
            let takes: Vec<_> =
                takes.iter().map(|&it| spacing::of_type(&self.source[it])).collect();
            let takes =
                if takes.is_empty() { String::new() } else { format!("({})", takes.join(", ")) };
            self.ending_in(span, name) + &takes
        };
        let line = match kind {
            _ if let Some((keyword, drawing)) = statement.drawing() => {
                let style =
                    if keyword == "board" { Style::Board } else { self.style_of_map(drawing) };
                return self.picture(span, drawing, style);
            }
            Kind::Repeat(_, body) | Kind::Setup(_, body) => {
                self.open(span);
                return self.block(body);
            }
            Kind::Examples(rows) => {
                self.open(span);
                for (row, text) in rows.iter().zip(table::aligned(self.source, rows)) {
                    self.pass(row.span);
                    self.page.line(text, None);
                }
                return;
            }
            Kind::Input(drawing) => return self.input(span, *drawing),
            Kind::Reading(name, takes, gives) => {
                format!("{}: {}", signature(*name, takes), spacing::of_type(&self.source[*gives]))
            }
            Kind::Option(name, _) | Kind::Layer(name, _) => {
                let rest = self.source.text()[name.end()..span.end()]
                    .trim_start_matches(|c| is_space(c) || c == ':');
                format!("{}: {}", signature(*name, &[]), spacing::words(rest))
            }
            Kind::Action(name, takes) => signature(*name, takes),
            Kind::Always(condition)
            | Kind::Never(condition)
            | Kind::Eventually(condition)
            | Kind::Run(Some(condition))
            | Kind::Play(_, Some(condition), _)
            | Kind::Expect(Expectation::Condition(condition))
            | Kind::At(_, Expectation::Condition(condition)) => {
                let mut line = self.words_before(span, condition.span);
                spacing::condition(self.source, condition, &mut line);
                line
            }
            Kind::Let(name, value) => {
                let mut line = self.ending_in(span, *name) + " = ";
                spacing::condition(self.source, value, &mut line);
                line
            }
            _ => spacing::with_arguments(self.source, statement),
        };
        self.page.line(line, None);
    }

    /// The words of `statement` before `last`, and a space.
    fn words_before(&self, statement: Span, last: Span) -> String {
        spacing::words(&self.source.text()[statement.start()..last.start()]) + " "
    }

    /// The words of `statement`, with `last` as it is written.
    fn ending_in(&self, statement: Span, last: Span) -> String {
        self.words_before(statement, last) + &self.source[last]
    }

    fn open(&mut self, head: Span) {
        let words = self.head(head.range());
        self.page.open(&words);
    }

    /// The words before the `{` that `head` ends with. Comments between the two move above them.
    fn head(&mut self, head: std::ops::Range<usize>) -> String {
        let text = &self.source.text()[head.start..head.end - 1];
        for comment in text.split(is_line_end).filter_map(|line| split_comment(line).1) {
            self.page.line(String::new(), Some(comment));
        }
        spacing::words(split_comment(text).0)
    }

    /// A map in a file of set-ups may be for a game that another file declares. Its words stay whole.
    fn style_of_map(&self, Drawing { inside, layer, .. }: Drawing) -> Style {
        let Some(&game) = self.games.last() else { return Style::Words };
        let is_known = |(.., cell): (_, _, Span)| {
            &self.source[cell] == "?"
                || self.games.iter().any(|game| game.mark(&self.source[cell]).is_some())
        };
        match layer.map(|name| game.reading(&self.source[name])) {
            Some(Some((_, layer))) => Style::of(game.layer(Some(layer.index))),
            None if game.is_declared() => Style::of(game),
            None if picture::cells(self.source, inside, Style::Map).all(is_known) => Style::Map,
            _ => Style::Words,
        }
    }

    fn picture(&mut self, statement: Span, Drawing { inside, .. }: Drawing, style: Style) {
        // In a pasted level the spaces show where the empty cells were, so they are kept.
        if style == Style::Characters && picture::row_with_holes(self.source, inside).is_some() {
            let text = &self.source[inside];
            if !text.contains(is_line_end) {
                return self.flat(statement, inside, text.trim_matches(is_space));
            }
            let rows = text.split(is_line_end).map(|row| row.trim_end_matches(is_space));
            let rows = rows.filter(|row| !row.is_empty());
            let indent = |row: &str| row.chars().take_while(|&c| is_space(c)).count();
            let least = rows.clone().map(indent).min().unwrap_or(0);
            let rows = rows.map(|row| (row.chars().skip(least).collect(), None));
            return self.tall(statement, inside, rows);
        }
        // A `$name` is one word, in a map too.
        let is_word = match style {
            _ if style.is_declared() => is_column(&self.source[self.source.trim(inside)]),
            _ => self.source[inside].contains('$'),
        };
        let style = if is_word { Style::Board } else { style };
        let lines = layout::lines(self.source, inside, style);
        let comments = lines.iter().map(|line| line.comment);
        if self.source[inside].contains(is_line_end) || comments.clone().any(|it| it.is_some()) {
            self.tall(statement, inside, layout::aligned(&lines).into_iter().zip(comments));
        } else {
            self.flat(statement, inside, &layout::inline(&lines));
        }
    }

    /// An `input` keeps its lines and its commas. Only a board of numbers in it has columns.
    fn input(&mut self, statement: Span, Drawing { inside, .. }: Drawing) {
        let text = &self.source[inside];
        if !text.contains(is_line_end) {
            return self.flat(statement, inside, &spacing::words(text));
        }
        let mut lines = layout::lines(self.source, inside, Style::Board);
        if let Some(size) = size_line(&lines) {
            let size_text = std::mem::take(&mut lines[size].cells).concat();
            let mut rows = layout::aligned(&lines);
            rows[size] = size_text;
            let comments = lines.iter().map(|line| line.comment);
            return self.tall(statement, inside, rows.into_iter().zip(comments));
        }
        let lines = text.split(is_line_end).map(split_comment);
        let lines = lines.map(|(values, comment)| (spacing::words(values), comment));
        self.tall(statement, inside, lines.filter(|line| *line != (String::new(), None)));
    }

    fn flat(&mut self, statement: Span, inside: Span, text: &str) {
        let words = self.head(statement.start()..inside.start());
        let gap = if text.is_empty() { "" } else { " " };
        self.page.line(format!("{words} {{ {text}{gap}}}"), None);
    }

    fn tall(
        &mut self,
        statement: Span,
        inside: Span,
        lines: impl Iterator<Item = (String, Option<&'a str>)>,
    ) {
        self.open(Span::new(statement.start()..inside.start()));
        let mut after_brace = self.source[inside].trim_start_matches(is_space).starts_with('#');
        for (row, comment) in lines {
            match comment {
                Some(comment) if after_brace && row.is_empty() => self.page.remark(comment),
                _ => self.page.line(row, comment),
            }
            after_brace = false;
        }
        self.page.close();
    }

    /// Prints what lies before `next`, and leaves `next` itself to the caller.
    fn pass(&mut self, next: Span) {
        let gap = &self.source.text()[self.done..next.start()];
        let mut lines = gap.split("\r\n").flat_map(|text| text.split(is_line_end)).peekable();
        let mut after_code = self.done > 0;
        while let Some(line) = lines.next() {
            let (braces, comment) = split_comment(line);
            for _ in braces.matches('}') {
                self.page.close();
                after_code = true;
            }
            match comment {
                Some(comment) if after_code => self.page.remark(comment),
                Some(_) => self.page.line(String::new(), comment),
                None if !after_code && lines.peek().is_some() => self.page.pause(),
                None => {}
            }
            after_code = false;
        }
        self.done = next.end();
    }
}

fn split_comment(line: &str) -> (&str, Option<&str>) {
    match line.find('#') {
        Some(at) => (&line[..at], Some(line[at..].trim_end_matches(is_space))),
        None => (line, None),
    }
}

/// The index of the line that holds N, if the others are N rows of N.
fn size_line(lines: &[PictureLine<'_>]) -> Option<usize> {
    let mut rows = lines.iter().enumerate().filter(|(_, line)| !line.cells.is_empty());
    let (index, first) = rows.next()?;
    let side = rows.clone().count();
    let is_square = rows.all(|(_, line)| line.cells.len() == side);
    (is_square && first.cells == [side.to_string()]).then_some(index)
}
