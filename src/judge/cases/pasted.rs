//! Finds the cases in a text, as forums show them: several in a row, each perhaps with its answer.
//!
//! The start of a case is found by the shape of its first lines, and not by counting values. So a
//! case that lacks a row does not break the cases after it.

use std::ops::Range;

use super::comments::{self, Line};
use super::line::{AnswerNote, Label, PastedLine};
use crate::model::input::{Remark, words};
use crate::powers::judge::{Input, Judge};
use crate::text::{is_line_end, quote};

pub(crate) struct Pasted {
    pub input: Input,
    pub answer: Option<u64>,
    /// The bytes of its input.
    pub at: Range<usize>,
    pub warnings: Vec<Remark>,
}

pub(crate) struct Found {
    /// Each case, or what is wrong with it.
    pub cases: Vec<Result<Pasted, Remark>>,
    /// The bytes of each block of numbers that was taken for prose.
    pub passed_over: Vec<Range<usize>>,
}

pub(crate) fn read(judge: &dyn Judge, text: &str) -> Found {
    let page = Page::new(judge, text);
    let cases: Vec<_> = page.drafts().iter().map(|draft| page.case(draft)).collect();
    let all_read =
        cases.iter().all(Result::is_ok) && (cases.len() == 1 || !page.commented.is_empty());
    match judge.read(text).ok().filter(|_| !all_read) {
        None => Found { cases, passed_over: page.passed_over },
        // A test file may lay its values out in any way, and have rows that are commented out.
        Some((input, warnings)) => {
            let case = Pasted { input, answer: None, at: 0..text.trim_end().len(), warnings };
            Found { cases: vec![Ok(case)], passed_over: page.commented }
        }
    }
}

/// The answers in a file that holds nothing else: one a line, with or without a label.
pub(crate) fn read_answers(text: &str) -> Result<Vec<u64>, String> {
    let on_line = |text| match PastedLine::read(text) {
        PastedLine { values, remark: Some(note) } if values.is_empty() => note.number.map(answer),
        PastedLine { values, .. } if !values.is_empty() => Some(answer(&text[values])),
        _ => words(text).next().filter(|it| !it.starts_with('#')).map(|_| answer(text)),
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
    Note(AnswerNote<'a>),
}

struct Page<'a> {
    judge: &'a dyn Judge,
    text: &'a str,
    /// The text with everything but the rows replaced by spaces, so that byte offsets stay the same.
    rows_only: String,
    items: Vec<Item<'a>>,
    /// The blocks of rows that stand in line comments, and the blocks of numbers that are not rows.
    commented: Vec<Range<usize>>,
    passed_over: Vec<Range<usize>>,
}

/// The bytes of each run of at least `fewest` lines that pass `test`.
fn blocks(
    text: &str,
    lines: &[Line<'_>],
    fewest: usize,
    test: impl Fn(&Line<'_>) -> bool,
) -> Vec<Range<usize>> {
    let runs = lines.chunk_by(|a, b| test(a) == test(b));
    let bytes =
        |run: &[Line<'_>]| run[0].at.start..text[..run[run.len() - 1].at.end].trim_end().len();
    runs.filter(|run| run.len() >= fewest && test(&run[0])).map(bytes).collect()
}

/// Whether a line has a number, has at most one word, and is neither code nor a title.
fn looks_like_a_row(line: &str) -> bool {
    let long_words = line.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
    line.contains(|c: char| c.is_ascii_digit())
        && long_words.count() <= 1
        && !line.contains('=')
        && !line.trim_end().ends_with([';', ':', '.', '{'])
}

/// The lines that look like one case.
struct Draft<'a> {
    rows: Range<usize>,
    /// If the last row is a single value, which may be the answer: where the rows before it end.
    before_single: Option<usize>,
    answer: Option<(Label, &'a str)>,
}

impl<'a> Page<'a> {
    fn new(judge: &'a dyn Judge, text: &'a str) -> Self {
        let (mut rows_only, mut items) = (String::with_capacity(text.len()), Vec::new());
        let lines = comments::lines(judge, text);
        for Line { at, pasted, .. } in &lines {
            let values = at.start + pasted.values.start..at.start + pasted.values.end;
            if !values.is_empty() {
                rows_only.extend(std::iter::repeat_n(' ', values.start - rows_only.len()));
                rows_only.push_str(&text[values.clone()]);
                items.push(Item::Row(values));
            }
            items.extend(pasted.remark.map(Item::Note));
        }
        let commented = blocks(text, &lines, 1, |line| line.is_comment);
        let passed_over = blocks(text, &lines, 2, |line| {
            !line.pasted.says_something() && looks_like_a_row(&text[line.at.clone()])
        });
        Self { judge, text, rows_only, items, commented, passed_over }
    }

    /// Empty if the item at `index` is not a row.
    fn row_text(&self, index: usize) -> &'a str {
        match self.items.get(index) {
            Some(Item::Row(at)) => &self.text[at.clone()],
            _ => "",
        }
    }

    /// The first few values of the row at `index`.
    fn row(&self, index: usize) -> Vec<&'a str> {
        words(self.row_text(index)).take(3).collect()
    }

    fn is_case(&self, at: &Range<usize>) -> bool {
        self.judge.read(&self.rows_only[at.clone()]).is_ok()
    }

    /// Whether the rows from `index` on start as a case in the judge's layout does.
    fn opens(&self, index: usize) -> bool {
        self.judge.opens_with([0, 1, 2].map(|ahead| self.row_text(index + ahead)))
    }

    fn drafts(&self) -> Vec<Draft<'a>> {
        let mut drafts: Vec<Draft<'a>> = Vec::new();
        let mut items = self.items.iter().enumerate();
        while let Some((index, item)) = items.next() {
            match (item, drafts.last_mut()) {
                (Item::Note(note), draft) => {
                    let below = match self.row(index + 1)[..] {
                        [number] if !self.opens(index + 1) => Some(number),
                        _ => None,
                    };
                    let below = below.filter(|_| !note.certain || note.number.is_none());
                    below.inspect(|_| _ = items.next());
                    if let (Some(draft), Some(number)) = (draft, below.or(note.number))
                        && draft.answer.is_none_or(|(known, _)| note.label > known)
                    {
                        draft.answer = Some((note.label, number));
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
            let (input, warnings) = self.judge.read(&self.rows_only[start..end]).map_err(placed)?;
            let answer = given.map(answer).transpose();
            let answer = answer.map_err(|message| Remark { at: draft.rows.clone(), message })?;
            let warnings = warnings.into_iter().map(placed).collect();
            Ok(Pasted { input, answer, at: start..end, warnings })
        };
        let labelled = draft.answer.map(|(_, number)| number);
        let whole = || read(draft.rows.end, labelled);
        let Some(end) = draft.before_single else { return whole() };
        let last = words(&self.rows_only[end..draft.rows.end]).next();
        match (read(end, labelled.or(last)), labelled) {
            (Ok(case), _) => Ok(case),
            (Err(flaw), None) if !self.judge.may_end_in_one_value(&self.rows_only[start..end]) => {
                Err(flaw)
            }
            (Err(flaw), None) => whole().map_err(|_| flaw),
            (Err(_), Some(_)) => whole(),
        }
    }
}
