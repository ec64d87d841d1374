//! What surrounds a place in the text. A half-typed line does not parse, so this
//! goes by the first word of each line and by the braces.

use super::document::Document;
use super::text::{first_word, is_word_part, part_at, words};
use crate::games;
use crate::model::GameSpec;
use crate::syntax::Span;
use crate::syntax::keywords::{self, Keyword, Place};
use crate::text::{is_line_end, is_space};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Block {
    Header,
    Scenario,
    Repeat,
    Table,
    #[default]
    Board,
    Map,
    /// After a scenario's last `}`.
    Between,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Code,
    Comment,
    /// With the quote that will end it.
    Text(char),
}

pub(super) struct Cursor<'a> {
    pub offset: usize,
    /// The word that it touches, with a leading `$`. It may be empty.
    pub word: Span,
    /// The statement up to that word.
    pub before: &'a str,
    pub block: Block,
    pub mode: Mode,
    pub game: Option<&'static GameSpec>,
    /// Whether the set-up is over.
    pub playing: bool,
    /// The text of its scenario. None in the header.
    pub part: Option<Span>,
}

impl<'a> Cursor<'a> {
    pub(super) fn at(document: &'a Document, offset: usize) -> Self {
        let (source, part) = (&document.source, part_at(document.outline(), offset));
        let text = source.text();
        let header = &source[document.outline().header];
        let own = part.map_or("", |part| &source[part]);
        let word = word_at(text, offset);
        let mut scan = Scan::default();
        let start = part.unwrap_or_default().start();
        let before = scan.run(&text[start..word.start()]);
        let outside = if scan.opened && part.is_some() { Block::Between } else { Block::Header };
        Self {
            offset,
            word,
            before,
            block: scan.blocks.last().copied().unwrap_or(outside),
            mode: scan.mode,
            game: named_game(header).or_else(|| named_game(own)),
            playing: scan.playing,
            part,
        }
    }

    /// The keyword of the statement, if the cursor is past it.
    pub(super) fn keyword(&self) -> Option<&'static Keyword> {
        keywords::find(first_word(self.before))
    }

    /// The file's game, or every game if it names none yet.
    pub(super) fn games(&self) -> impl Iterator<Item = &'static GameSpec> {
        games::ALL
            .iter()
            .map(|game| game.spec())
            .filter(|game| self.game.is_none_or(|own| own.name == game.name))
    }

    pub(super) fn starts_statement(&self) -> bool {
        self.before.chars().all(is_space)
    }

    pub(super) fn in_condition(&self) -> bool {
        match self.keyword().map(|keyword| keyword.name) {
            Some("expect" | "always" | "never" | "eventually") => true,
            Some("at") => self.words().any(|word| word.eq_ignore_ascii_case("expect")),
            Some("run") => self.words().any(|word| word.eq_ignore_ascii_case("until")),
            _ => false,
        }
    }

    pub(super) fn words(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        words(self.before)
    }
}

fn word_at(text: &str, offset: usize) -> Span {
    let (before, after) = text.split_at(offset);
    // A dash is part of a word only in a rule's name. Elsewhere it is a minus.
    let line = before.rsplit(is_line_end).next().unwrap_or_default();
    let dashes = first_word(line).eq_ignore_ascii_case("rule");
    let part = |c| is_word_part(c) || (dashes && c == '-');
    let before = before.trim_end_matches(part);
    let start = before.strip_suffix('$').unwrap_or(before).len();
    Span::new(start..text.len() - after.trim_start_matches(part).len())
}

fn named_game(text: &str) -> Option<&'static GameSpec> {
    let statements = text.split(|c| is_line_end(c) || c == '{');
    let mut naming = statements.filter(|line| first_word(line).eq_ignore_ascii_case("game"));
    naming.find_map(|line| Some(games::named(words(line).nth(1)?)?.spec()))
}

#[derive(Default)]
struct Scan {
    blocks: Vec<Block>,
    /// What the next `{` opens.
    next: Block,
    opened: bool,
    mode: Mode,
    playing: bool,
}

impl Scan {
    /// Returns the statement that `text` ends in.
    fn run<'a>(&mut self, text: &'a str) -> &'a str {
        let (mut start, mut chars) = (0, text.char_indices());
        self.begin(text);
        while let Some((at, c)) = chars.next() {
            let raw = matches!(self.blocks.last(), Some(Block::Map | Block::Table));
            match (self.mode, c) {
                (_, '\n' | '\r') => self.mode = Mode::Code,
                (Mode::Code, '{') => {
                    self.blocks.push(std::mem::take(&mut self.next));
                    self.opened = true;
                }
                (Mode::Code, '}') => _ = self.blocks.pop(),
                (Mode::Text(_), '\\') if text[at + 1..].starts_with(['"', '\\']) => {
                    chars.next();
                    continue;
                }
                (mode, _) => {
                    self.mode = match (mode, c) {
                        (Mode::Code, '#') if !raw => Mode::Comment,
                        (Mode::Code, '"') => Mode::Text('"'),
                        (Mode::Code, '“' | '”') => Mode::Text('”'),
                        (Mode::Text(end), _) if c == end => Mode::Code,
                        _ => mode,
                    };
                    continue;
                }
            }
            start = at + 1;
            self.begin(&text[start..]);
        }
        &text[start..]
    }

    /// Takes note of the statement that `text` starts with.
    fn begin(&mut self, text: &str) {
        let Some(keyword) = keywords::find(first_word(text)) else { return };
        // Neither a picture nor a table holds statements, so its `}` is yet to be typed.
        self.blocks.pop_if(|block| matches!(block, Block::Board | Block::Map | Block::Table));
        self.playing = match keyword.name {
            "setup" => false,
            // What it gives may be no more than a board.
            "given" => self.playing,
            _ => self.playing || keyword.place == Place::Step,
        };
        let statement = text.split(|c| is_line_end(c) || c == '{').next().unwrap_or_default();
        self.next = match keyword.name {
            "scenario" | "setup" => Block::Scenario,
            "repeat" => Block::Repeat,
            "examples" => Block::Table,
            _ if words(statement).any(|word| word.eq_ignore_ascii_case("map")) => Block::Map,
            _ => Block::Board,
        };
    }
}
