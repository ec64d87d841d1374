//! The values that a condition works with.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use super::{Cell, Direction, Fault, Notation, Picture};
use crate::text::composed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Decimal,
    Truth,
    Text,
    Cell,
    Direction,
    Word(&'static Words),
    /// A number that `play` draws from these two and all between them. Only an argument has this type.
    Range(i64, i64),
    /// With the type of its items, which is unknown for `[]`.
    List(Option<&'static Self>),
    Set(&'static Self),
    /// With the index of the layer's reading. None for the game's own board.
    Picture(Option<u16>),
}

/// A type of a game's own, whose values are written as bare words.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Words {
    /// What messages call such a value, with its article.
    pub what: &'static str,
    pub all: &'static [&'static str],
}

impl Type {
    /// The types that a declaration can name.
    pub(crate) const DECLARED: [(&str, Self); 6] = [
        ("number", Self::Number),
        ("decimal", Self::Decimal),
        ("bool", Self::Truth),
        ("text", Self::Text),
        ("cell", Self::Cell),
        ("direction", Self::Direction),
    ];

    pub(crate) fn declared_name(self) -> String {
        match self {
            Self::Range(least, most) => format!("{least}..{most}"),
            Self::List(Some(item)) => format!("list of {}", item.declared_name()),
            Self::Set(item) => format!("set of {}", item.declared_name()),
            _ => Self::DECLARED.iter().find(|it| it.1 == self).map_or("text", |it| it.0).to_owned(),
        }
    }

    /// The type of this type's values. A range bounds only what is drawn.
    pub(crate) fn of_values(self) -> Self {
        if let Self::Range(..) = self { Self::Number } else { self }
    }

    /// The item type of a list of such values. None if no list can hold them.
    pub(crate) fn as_item(self) -> Option<&'static Self> {
        let own = if let Self::Word(_) = self { Self::Text } else { self };
        let declared: &'static [_] = &Self::DECLARED;
        declared.iter().map(|(_, item)| item).find(|&&item| item == own)
    }

    /// The type of the items of a list or a set, if that is known.
    pub(crate) fn item(self) -> Option<Self> {
        if let Self::List(Some(item)) | Self::Set(item) = self { Some(*item) } else { None }
    }

    pub(crate) fn has_items(self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_))
    }

    /// Whether a value of this type may be given where `wanted` is declared.
    pub(crate) fn fits(self, wanted: Self) -> bool {
        match (self, wanted) {
            _ if self.has_items() && wanted.has_items() => {
                self.item().zip(wanted.item()).is_none_or(|(own, wanted)| own.fits(wanted))
            }
            (Self::Number, Self::Decimal) => true,
            _ => self == wanted,
        }
    }

    /// Whether `play` can make up such a value.
    pub(crate) fn can_be_drawn(self) -> bool {
        matches!(self, Self::Direction | Self::Cell | Self::Truth | Self::Range(..))
    }

    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Decimal)
    }

    /// Whether `==` may stand between the two.
    pub(crate) fn compares_with(self, other: Self) -> bool {
        self == other
            || (self.is_numeric() && other.is_numeric())
            || matches!((self, other), (Self::Text, Self::Word(_)) | (Self::Word(_), Self::Text))
            || matches!((self, other), (Self::Picture(_), Self::Picture(_)))
            || (self.has_items() && (self.fits(other) || other.fits(self)))
    }

    /// The values of this type that are written as a word.
    pub(crate) fn named_values(self) -> Vec<(&'static str, Value)> {
        match self {
            Self::Truth => vec![("true", Value::Truth(true)), ("false", Value::Truth(false))],
            Self::Direction => Direction::ALL.map(|way| (way.name(), Value::Direction(way))).into(),
            Self::Word(words) => words.all.iter().map(|&word| (word, Value::word(word))).collect(),
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number | Self::Range(..) => "a number",
            Self::Decimal => "a decimal",
            Self::Text => "text",
            Self::Truth => "true or false",
            Self::Cell => "a cell",
            Self::Direction => "a direction",
            Self::Word(words) => words.what,
            Self::List(None) => "an empty list",
            Self::List(_) | Self::Set(_) => return write!(f, "a {}", self.declared_name()),
            Self::Picture(_) => "a picture",
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Number(i64),
    /// Always finite.
    Decimal(f64),
    Text(Box<str>),
    Truth(bool),
    Cell(Cell),
    Direction(Direction),
    Word(Cow<'static, str>),
    List(Arc<[Self]>),
    /// Made by [`Self::set`].
    Set(Arc<[Self]>),
    Picture(Arc<Picture>, Notation),
}

impl Eq for Value {}

impl Value {
    /// Decimals that differ by no more than this part of the larger one are equal.
    const TOLERANCE: f64 = 1e-9;

    /// How the two compare in a condition. None if they differ and have no order.
    #[inline]
    pub(crate) fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => Some(a.cmp(b)),
            (Self::Decimal(_), _) | (_, Self::Decimal(_)) => {
                let (a, b) = (self.decimal()?, other.decimal()?);
                let close = (a - b).abs() <= Self::TOLERANCE * a.abs().max(b.abs());
                if close { Some(Ordering::Equal) } else { a.partial_cmp(&b) }
            }
            (Self::Text(_), _) | (_, Self::Text(_)) => {
                (composed(self.text()?) == composed(other.text()?)).then_some(Ordering::Equal)
            }
            (Self::List(_) | Self::Set(_), _) => {
                self.has_items_of(other).then_some(Ordering::Equal)
            }
            (Self::Picture(a, _), Self::Picture(b, _)) => (a == b).then_some(Ordering::Equal),
            _ => (self == other).then_some(Ordering::Equal),
        }
    }

    /// Whether `==` holds between the two.
    pub(crate) fn equals(&self, other: &Self) -> bool {
        self.order(other).is_some_and(Ordering::is_eq)
    }

    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Word(word) => Some(word),
            _ => None,
        }
    }

    pub(crate) fn picture(&self) -> Option<&Picture> {
        if let Self::Picture(picture, _) = self { Some(picture) } else { None }
    }

    /// As a message shows it: a long list is cut short, and a picture is left to be drawn.
    pub(crate) fn brief(&self) -> String {
        const SHOWN: usize = 10;
        match (self.picture(), self.items()) {
            (Some(picture), _) => format!("a picture of {}", picture.size()),
            (_, Some(items)) if items.len() > SHOWN => {
                format!("[{}, and {} more]", listed(&items[..SHOWN]), items.len() - SHOWN)
            }
            _ => self.to_string(),
        }
    }

    pub(crate) fn decimal(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number as f64),
            Self::Decimal(decimal) => Some(decimal),
            _ => None,
        }
    }

    pub(crate) fn number(number: impl TryInto<i64> + fmt::Display + Copy) -> Result<Self, Fault> {
        let overflow = |_| {
            Fault::Error(format!("overflow: a reading is {number}, past the limit of {}", i64::MAX))
        };
        number.try_into().map(Self::Number).map_err(overflow)
    }

    pub(crate) fn word(word: &'static str) -> Self {
        Self::Word(Cow::Borrowed(word))
    }
}

/// As a scenario writes it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Decimal(decimal) => write!(f, "{decimal:?}"),
            Self::Text(text) => {
                write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
            }
            Self::Truth(truth) => truth.fmt(f),
            Self::Cell(cell) => cell.fmt(f),
            Self::Direction(direction) => direction.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::List(items) | Self::Set(items) => write!(f, "[{}]", listed(items)),
            Self::Picture(picture, _) => {
                write!(f, "{{ {} }}", picture.to_string().replace('\n', " / "))
            }
        }
    }
}

fn listed(items: &[Value]) -> String {
    items.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}
