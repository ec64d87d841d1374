//! Advice for a picture that was pasted from elsewhere.

use crate::model::GameSpec;
use crate::syntax::picture::{Style, row_with_holes};
use crate::syntax::{Diagnostic, Hint, Source, Span};
use crate::text::{is_blank, is_line_end};

pub(super) fn about_spaces(game: &GameSpec) -> String {
    let empty = game.cells.empty();
    format!(
        "spaces only set cells apart: write `{empty}` for an empty one, or read the level with `map \"FILE\"`"
    )
}

/// Adds to an `error` in the picture at `written` what seems to have caused it.
pub(super) fn explain(
    error: Diagnostic,
    source: &Source,
    written: Span,
    game: &GameSpec,
) -> Diagnostic {
    let text = &source[written];
    let mut lines =
        text.split(is_line_end).map(|line| line.split(is_blank).filter(|it| !it.is_empty()));
    let first_numbers: Vec<Option<usize>> = lines
        .by_ref()
        .map(|words| words.map(|it| it.parse().ok()).collect::<Vec<_>>())
        .find(|numbers| numbers.first().is_some_and(Option::is_some))
        .unwrap_or_default();
    let row_numbers: Vec<_> =
        lines.filter_map(|mut words| Some(words.next()?.parse().ok())).collect();
    let has_rulers =
        first_numbers.len() > 1 && counts_up(&first_numbers) && counts_up(&row_numbers);
    let has_brackets =
        text.contains('[') && text.contains(']') && !text.contains("],") && !game.lists("[");
    let advice = match (has_rulers, has_brackets) {
        (true, true) => {
            "drop the numbers of the rows and columns, and the brackets that mark cells"
        }
        (true, false) => "drop the numbers of the rows and columns",
        (false, true) => "drop the brackets that mark cells, and keep a space between two cells",
        _ if Style::of(game) == Style::Characters && row_with_holes(source, written).is_some() => {
            return error.advise(about_spaces(game));
        }
        _ => return error,
    };
    Diagnostic { hint: Some(Hint::Advice(advice.to_owned())), ..error }
}

fn counts_up(numbers: &[Option<usize>]) -> bool {
    let Some(&Some(first)) = numbers.first() else { return false };
    numbers.iter().enumerate().all(|(at, &number)| number == first.checked_add(at))
}
