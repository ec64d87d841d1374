//! The statements of a recording, and their text.

use crate::model::script::{expectation, step_line};
use crate::model::{Action, Cell, Direction, GameSpec, Mark, Picture, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Move(Direction),
    Tick,
    /// Any other statement. One with a picture may have line ends.
    Text(String),
}

impl Line {
    /// The set-up `board` or `map`.
    pub(super) fn picture(game: &GameSpec, picture: &Picture) -> Self {
        Self::Text(drawn(game, picture))
    }

    pub(super) fn expect_picture(game: &GameSpec, picture: &Picture) -> Self {
        Self::Text(format!("expect {}", drawn(game, picture)))
    }

    pub(super) fn place(game: &GameSpec, (cell, mark): (Cell, Mark)) -> Self {
        Self::Text(step_line(game, Action::Place(mark, cell)).trim_end().to_owned())
    }

    pub(super) fn expect(reading: &str, value: &Value) -> Self {
        Self::Text(expectation(reading, value))
    }

    /// Whether it says something of the position, which a refusal does not.
    pub(super) fn is_check(&self) -> bool {
        self.starts_with("expect ") && !self.starts_with("expect refused ")
    }

    pub(super) fn is_declared_action(&self) -> bool {
        self.starts_with("do ")
    }

    fn starts_with(&self, words: &str) -> bool {
        matches!(self, Self::Text(text) if text.to_lowercase().starts_with(words))
    }
}

fn drawn(game: &GameSpec, picture: &Picture) -> String {
    let gap = if picture.size().rows == 1 { ' ' } else { '\n' };
    format!("{} {{{gap}{picture}{gap}}}", game.picture_keyword())
}

/// A statement for each line, but moves and ticks that follow one another share theirs.
pub(super) fn statements(lines: &[Line]) -> Vec<String> {
    const MOVES_IN_A_LINE: usize = 8;
    let alike = |a: &Line, b: &Line| {
        matches!((a, b), (Line::Move(_), Line::Move(_)) | (Line::Tick, Line::Tick))
    };
    let of_run = |run: &[Line]| match run {
        [Line::Text(text)] => vec![text.clone()],
        [Line::Tick] => vec!["tick".to_owned()],
        [Line::Tick, ..] => vec![format!("tick {}", run.len())],
        moves => {
            let name = |line: &Line| if let Line::Move(way) = line { way.name() } else { "" };
            let names: Vec<_> = moves.iter().map(name).collect();
            names.chunks(MOVES_IN_A_LINE).map(|it| format!("move {}", it.join(", "))).collect()
        }
    };
    lines.chunk_by(alike).flat_map(of_run).collect()
}
