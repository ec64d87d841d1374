//! The statements of a recording, and their text.

use crate::model::{Action, Chance, GameSpec, Picture};
use crate::printer;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Action(Action),
    /// A check of the position. The check of a picture takes several lines.
    Check(String),
    /// Any other statement, such as one that the player typed.
    Text(String),
}

impl Line {
    /// The set-up `board` or `map`.
    pub(super) fn picture(game: &GameSpec, picture: &Picture) -> Self {
        Self::Text(picture.block(game.picture_keyword()))
    }

    pub(super) fn seed(chance: Chance) -> Self {
        Self::Text(format!("seed {}", chance.engine_seed()))
    }

    pub(super) fn expect_picture(game: &GameSpec, picture: &Picture) -> Self {
        Self::Check(printer::expect_picture(game, picture))
    }

    /// A statement that the player typed.
    pub(crate) fn typed(text: String) -> Self {
        let words: Vec<_> = text.split_whitespace().take(2).map(str::to_lowercase).collect();
        match &words[..] {
            // A refusal says nothing of the position.
            [first, second] if first == "expect" && second != "refused" => Self::Check(text),
            _ => Self::Text(text),
        }
    }

    pub(super) fn is_check(&self) -> bool {
        matches!(self, Self::Check(_))
    }
}

/// A statement for each line, but moves and ticks that follow one another share theirs.
pub(super) fn statements(game: &GameSpec, lines: &[Line]) -> Vec<String> {
    let action = |line: &Line| if let Line::Action(it) = line { Some(it.clone()) } else { None };
    let of_run = |run: &[Line]| match run {
        [Line::Check(text) | Line::Text(text)] => vec![text.trim_end().to_owned()],
        _ => {
            let actions: Vec<_> = run.iter().filter_map(action).collect();
            printer::actions(game, &actions).lines().map(str::to_owned).collect()
        }
    };
    lines
        .chunk_by(|a, b| matches!((a, b), (Line::Action(_), Line::Action(_))))
        .flat_map(of_run)
        .collect()
}
