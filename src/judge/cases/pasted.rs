//! Finds the cases in a text, as forums show them: several in a row, each perhaps with its answer.
//!
//! A case is told from the next by the shape of its first lines and not by counting values, so one
//! with a row too few does not spoil those after it.

use std::ops::Range;

use super::line::{self, Label, Line, Remark as Said, is_number};
use crate::games::input::Remark;
use crate::games::{Game, Setup};
use crate::text::{is_line_end, quote};

pub(crate) struct Pasted {
    pub setup: Setup,
    pub answer: Option<u64>,
    /// The bytes of its input.
    pub at: Range<usize>,
    pub warnings: Vec<Remark>,
}

/// Every case in `text`, or what is wrong with it.
pub(crate) fn read(game: Game, text: &str) -> Vec<Result<Pasted, Remark>> {
    let page = Page::new(game, text);
    let cases: Vec<_> = page.drafts().iter().map(|draft| page.case(draft)).collect();
    match (&cases[..], game.read_input(text)) {
        ([Ok(_)], _) | (_, Err(_)) => cases,
        // A test file may lay its values out in any way.
        (_, Ok((setup, warnings))) => {
            vec![Ok(Pasted { setup, answer: None, at: 0..text.trim_end().len(), warnings })]
        }
    }
}

/// The answers in a file that holds nothing else: one a line, with or without a label.
pub(crate) fn read_answers(text: &str) -> Result<Vec<u64>, String> {
    let on_line = |text| match Line::read(text) {
        Line { values, remark: Some(said) } if values.is_empty() => said.number.map(answer),
        Line { values, .. } if !values.is_empty() => Some(answer(&text[values])),
        _ => line::values(text).next().filter(|it| !it.starts_with('#')).map(|_| answer(text)),
    };
    text.split(is_line_end).filter_map(on_line).collect()
}

fn answer(text: &str) -> Result<u64, String> {
    let number = text.parse::<i64>().ok().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| format!("an answer is one whole number from 0 up, not {}", quote(text)))
}

enum Item<'a> {
    /// The bytes of a line's values.
    Row(Range<usize>),
    Said(Said<'a>),
}

struct Page<'a> {
    game: Game,
    text: &'a str,
    /// The text with spaces in place of all but the rows, so that its places are those of the text.
    rows_only: String,
    items: Vec<Item<'a>>,
}

/// The lines that look like one case.
struct Draft<'a> {
    rows: Range<usize>,
    /// Where the rows end but for the last, if that is a single value: it may be the answer.
    before_single: Option<usize>,
    answer: Option<(Label, &'a str)>,
}

impl<'a> Page<'a> {
    fn new(game: Game, text: &'a str) -> Self {
        let (mut rows_only, mut items) = (String::with_capacity(text.len()), Vec::new());
        let mut start = 0;
        for line in text.split_inclusive(is_line_end) {
            let Line { values, remark } = Line::read(line);
            if !values.is_empty() {
                rows_only.extend(std::iter::repeat_n(' ', start + values.start - rows_only.len()));
                rows_only.push_str(&line[values.clone()]);
                items.push(Item::Row(start + values.start..start + values.end));
            }
            items.extend(remark.map(Item::Said));
            start += line.len();
        }
        Self { game, text, rows_only, items }
    }

    /// The first few values of the row at `index`; none if that is no row.
    fn row(&self, index: usize) -> Vec<&'a str> {
        match self.items.get(index) {
            Some(Item::Row(at)) => line::values(&self.text[at.clone()]).take(3).collect(),
            _ => Vec::new(),
        }
    }

    fn is_case(&self, at: &Range<usize>) -> bool {
        self.game.read_input(&self.rows_only[at.clone()]).is_ok()
    }

    /// Whether the rows from `index` on start as a case in the judge's layout does.
    fn opens(&self, index: usize) -> bool {
        let [first, second, third] = [0, 1, 2].map(|ahead| self.row(index + ahead));
        match (self.game, &first[..], &second[..], &third[..]) {
            (Game::Game2048, ["1"], [_], _) => true,
            (Game::Game2048, [size], [_, _, ..], _) => {
                // The answer to a case on one line may be followed by another such case.
                let Item::Row(next) = &self.items[index + 1] else { return false };
                size.parse() == Ok(line::values(&self.text[next.clone()]).count())
                    || !self.is_case(next)
            }
            (Game::Snake, [_], [_], [_, column]) => is_number(column),
            (Game::Snake, [size], ["0"], [_]) => *size != "0",
            _ => false,
        }
    }

    fn drafts(&self) -> Vec<Draft<'a>> {
        let mut drafts: Vec<Draft<'a>> = Vec::new();
        let mut items = self.items.iter().enumerate();
        while let Some((index, item)) = items.next() {
            match (item, drafts.last_mut()) {
                (Item::Said(said), draft) => {
                    let below = match self.row(index + 1)[..] {
                        [number] if !self.opens(index + 1) => Some(number),
                        _ => None,
                    };
                    let below = below.filter(|_| !said.certain || said.number.is_none());
                    below.inspect(|_| _ = items.next());
                    if let (Some(draft), Some(number)) = (draft, below.or(said.number))
                        && draft.answer.is_none_or(|(known, _)| said.label > known)
                    {
                        draft.answer = Some((said.label, number));
                    }
                }
                (Item::Row(at), Some(draft)) if self.goes_on(draft, index, at) => {
                    draft.before_single = (self.row(index).len() == 1).then_some(draft.rows.end);
                    draft.rows.end = at.end;
                }
                (Item::Row(at), _) => {
                    drafts.push(Draft { rows: at.clone(), before_single: None, answer: None })
                }
            }
        }
        drafts
    }

    /// Whether the row at `index` belongs to `draft`.
    fn goes_on(&self, draft: &Draft<'_>, index: usize, row: &Range<usize>) -> bool {
        let complete = || {
            let ends = [Some(draft.rows.end), draft.before_single].into_iter().flatten();
            ends.map(|end| draft.rows.start..end).any(|rows| self.is_case(&rows))
        };
        draft.answer.is_none() && !self.opens(index) && !(self.is_case(row) && complete())
    }

    fn case(&self, draft: &Draft<'_>) -> Result<Pasted, Remark> {
        let start = draft.rows.start;
        let placed = |remark: Remark| Remark {
            at: start + remark.at.start..start + remark.at.end,
            ..remark
        };
        let read = |end: usize, given: Option<&str>| {
            let (setup, warnings) =
                self.game.read_input(&self.rows_only[start..end]).map_err(placed)?;
            let answer = given.map(answer).transpose();
            let answer = answer.map_err(|message| Remark { at: draft.rows.clone(), message })?;
            let warnings = warnings.into_iter().map(placed).collect();
            Ok(Pasted { setup, answer, at: start..end, warnings })
        };
        let labelled = draft.answer.map(|(_, number)| number);
        let whole = || read(draft.rows.end, labelled);
        let Some(end) = draft.before_single else { return whole() };
        let last = line::values(&self.rows_only[end..draft.rows.end]).next();
        match (read(end, labelled.or(last)), labelled) {
            (Ok(case), _) => Ok(case),
            // A board with longer rows does not end in a row of one tile.
            (Err(flaw), None) if self.game == Game::Game2048 && !self.is_single(start..end) => {
                Err(flaw)
            }
            (Err(flaw), None) => whole().map_err(|_| flaw),
            (Err(_), Some(_)) => whole(),
        }
    }

    fn is_single(&self, at: Range<usize>) -> bool {
        line::values(&self.rows_only[at]).nth(1).is_none()
    }
}
