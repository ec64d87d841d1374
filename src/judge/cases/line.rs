//! What one line of a pasted text is: values of an input, an answer with its label, or prose.

use std::ops::Range;

use crate::model::Turn;
use crate::model::input::{is_number, separates};
use crate::text::is_blank;

/// How surely a label marks the right answer. `output` may also mark what a wrong program printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    None,
    Output,
    Answer,
}

const ANSWER_WORDS: &str = "answer ans expected expect correct 답 답은 정답 정답은 기댓값 예상";
const OUTPUT_WORDS: &str = "output out result 출력 출력값 결과 결과값";
const INPUT_WORDS: &str = "input in 입력 입력값";
const FILLERS: &str = "the is right sample example 예제 예시 올바른 복사";
const ARROWS: [&str; 4] = ["=>", "->", "→", "⇒"];

pub(super) struct PastedLine<'a> {
    /// Where in the line the values of an input stand. Empty if there are none.
    pub values: Range<usize>,
    /// What the rest of the line says of the answer.
    pub remark: Option<AnswerNote<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct AnswerNote<'a> {
    pub label: Label,
    pub number: Option<&'a str>,
    /// Whether a sign stands before the number. In `Output 2`, the 2 may be the number of the case.
    pub certain: bool,
}

impl<'a> PastedLine<'a> {
    pub(super) fn says_something(&self) -> bool {
        !self.values.is_empty() || self.remark.is_some()
    }

    pub(super) fn read(line: &'a str) -> Self {
        let start = line.len() - without_lead(line).len();
        let mut rest = &line[start..];
        let mut count = 0;
        loop {
            let from_word = rest.trim_start_matches(separates);
            let word = from_word.split(|c| separates(c) || ends_values(c)).next().unwrap_or("");
            if from_word.starts_with("//") || !is_value(word) || (count == 0 && !is_cell(word)) {
                break;
            }
            (rest, count) = (&from_word[word.len()..], count + 1);
            if rest.trim_start_matches(is_blank).starts_with("//") {
                break;
            }
        }
        let (remark, tail) = (remark(rest), rest.trim_matches(separates));
        let comment = rest.trim_start_matches(is_blank).starts_with(['#', '(', '/', '<', '←']);
        let end = match count {
            _ if tail.is_empty() || comment || remark.is_some() => line.len() - rest.len(),
            // A title, such as `12 cases`.
            0 | 1 => start,
            // A row with a typo is kept whole, so that the error can point at the typo.
            _ => line.len(),
        };
        Self { values: start..end, remark }
    }
}

fn ends_values(c: char) -> bool {
    matches!(c, '#' | '(' | '=' | '→' | '⇒')
}

/// A number, an empty cell, or a turn such as `3D`.
fn is_cell(word: &str) -> bool {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    word == "."
        || is_number(unsigned.strip_suffix(['L', 'D', 'R', 'l', 'd', 'r']).unwrap_or(unsigned))
}

fn is_value(word: &str) -> bool {
    let is_letter = matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic());
    is_cell(word) || is_letter || Turn::named(word).is_some()
}

/// `line` without the marks of a quotation, and without an `input:` before its values.
fn without_lead(line: &str) -> &str {
    let line = line.trim_start_matches(|c| c == '>' || is_blank(c));
    let labelled = line.split_once([':', '：']).filter(|(label, _)| {
        words(label).any(|word| among(word, INPUT_WORDS))
            && words(label).all(|word| among(word, INPUT_WORDS) || among(word, FILLERS))
    });
    labelled.map_or(line, |(_, rest)| rest)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn among(word: &str, known: &str) -> bool {
    known.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Reads `text` as a label. With any other word, as in `my output` or `wrong answer`, it is no label.
fn label(text: &str) -> Option<Label> {
    let arrow = ARROWS.iter().any(|arrow| text.contains(arrow));
    let label_of = |word| match word {
        _ if among(word, ANSWER_WORDS) => Some(Label::Answer),
        _ if among(word, OUTPUT_WORDS) => Some(Label::Output),
        _ => among(word, FILLERS).then_some(Label::None),
    };
    let least = if arrow { Label::Output } else { Label::None };
    let label = words(text).try_fold(least, |best, word| Some(best.max(label_of(word)?)))?;
    (label > Label::None).then_some(label)
}

/// The surest of the labelled numbers in `text`, or else a label whose number is still to come.
fn remark(text: &str) -> Option<AnswerNote<'_>> {
    let (mut rest, mut best) = (text, None::<AnswerNote<'_>>);
    let mut counted = None;
    while !rest.is_empty() {
        let (before, from) =
            rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        let (number, after) =
            from.split_at(from.find(|c: char| !c.is_ascii_digit()).unwrap_or(from.len()));
        let certain = before.contains([':', '：', '=', '>', '→', '⇒']);
        // In `Output 2: 16`, the label belongs to 16 and not to the number of the case.
        let reaching = counted.take().filter(|_| certain && words(before).next().is_none());
        if let Some(label) = label(before).or(reaching) {
            let found =
                AnswerNote { label, number: Some(number).filter(|it| !it.is_empty()), certain };
            let rank = |it: AnswerNote<'_>| (it.number.is_some() || reaching.is_some(), it.label);
            if reaching.is_some() || best.is_none_or(|best| rank(found) > rank(best)) {
                best = Some(found);
            }
            counted = (!certain).then_some(label);
        }
        rest = after;
    }
    best
}
