//! The statements of a recording, and their text.

use crate::model::{Cell, Direction, GameSpec, Mark, Picture, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Move(Direction),
    Tick,
    /// Any other statement. One with a picture may have line ends.
    Text(String),
}

impl Line {
    /// `words`, and then the picture as a `board` or a `map`.
    pub(super) fn picture(words: &str, game: &GameSpec, picture: &Picture) -> Self {
        let gap = if picture.size().rows == 1 { ' ' } else { '\n' };
        Self::Text(format!("{words}{} {{{gap}{picture}{gap}}}", game.picture_keyword()))
    }

    pub(super) fn place(game: &GameSpec, (cell, mark): (Cell, Mark)) -> Self {
        Self::Text(match game.pieces().find(|piece| piece.1 == mark) {
            Some((name, _)) => format!("place {name} at {cell}"),
            None => format!("place {mark} at {cell}"),
        })
    }

    pub(super) fn expect(reading: &str, value: &Value) -> Self {
        Self::Text(match value {
            Value::Truth(true) => format!("expect {reading}"),
            Value::Truth(false) => format!("expect not {reading}"),
            _ => format!("expect {reading} == {value}"),
        })
    }

    pub(super) fn is_check(&self) -> bool {
        matches!(self, Self::Text(text) if text.starts_with("expect "))
    }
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
