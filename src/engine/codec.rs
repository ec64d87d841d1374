//! A game's part of the protocol, and the numbers and cells in requests and replies.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};

use crate::model::{Cell, Chance, EngineError, FirstValues, GameSpec, Size};

/// What the start of every game tells an engine.
pub(crate) struct Terms<'a> {
    pub game: &'a GameSpec,
    pub chance: Chance,
    pub values: &'a FirstValues,
}

/// The game's own part of the protocol. A set-up implements it.
pub(crate) trait Codec: 'static + Sized {
    /// A process sends it as JSON, and a Rust engine fills in the same fields.
    type Reply: DeserializeOwned;

    /// The field of a reply that holds the board. A refusal shows the game only if it has this
    /// field.
    const CELLS: &str;

    fn terms(&self) -> Terms<'_>;

    /// The fields of `start` that `new` lacks.
    fn position_fields(&self) -> impl Serialize;

    /// The fields of `start` and `new` that give the rules.
    fn rule_fields(&self) -> impl Serialize;

    fn without_rules(&self) -> Self;

    /// Reads the reply to `new`, which may have more fields than any other.
    fn read_opening(line: &str) -> serde_json::Result<Self::Reply> {
        serde_json::from_str(line)
    }
}

/// A row and a column. They are signed, so that a cell off the board can be reported as such.
pub(crate) type Pair = [Whole<i64>; 2];

/// A whole number, which a reply may write as `4`, `4.0` or `4e0`.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Whole<T>(pub T);

impl<'de, T: TryFrom<i128>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor(PhantomData))
    }
}

struct WholeVisitor<T>(PhantomData<T>);

impl<T: TryFrom<i128>> WholeVisitor<T> {
    fn fit<E: de::Error>(self, number: Option<i128>, found: Unexpected<'_>) -> Result<Whole<T>, E> {
        let fitted = number.and_then(|number| number.try_into().ok());
        fitted.map(Whole).ok_or_else(|| E::invalid_value(found, &self))
    }
}

impl<T: TryFrom<i128>> de::Visitor<'_> for WholeVisitor<T> {
    type Value = Whole<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signed = T::try_from(-1).is_ok();
        f.write_str(if signed { "a whole number" } else { "a whole number from 0 up" })
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Whole<T>, E> {
        self.fit(Some(number.into()), Unexpected::Signed(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Whole<T>, E> {
        self.fit(Some(number.into()), Unexpected::Unsigned(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Whole<T>, E> {
        self.fit((number.fract() == 0.0).then_some(number as i128), Unexpected::Float(number))
    }
}

pub(crate) fn pair(cell: Cell) -> Pair {
    [Whole(cell.row as i64), Whole(cell.col as i64)]
}

/// The cells in the list that a reply calls `field`, all of which lie on the board.
pub(crate) fn cells(field: &str, pairs: &[Pair], size: Size) -> Result<Vec<Cell>, EngineError> {
    let cell = |&[Whole(row), Whole(col)]: &Pair| {
        let cell = row.try_into().ok().zip(col.try_into().ok()).map(|(r, c)| Cell::new(r, c));
        cell.filter(|&cell| size.contains(cell)).ok_or_else(|| {
            EngineError::broken(format!(
                "the engine's `{field}` has ({row},{col}), which is off the {size} board; \
                 cells count from 1"
            ))
        })
    };
    pairs.iter().map(cell).collect()
}
