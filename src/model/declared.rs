//! The values that pass between a scenario and an engine's own readings and actions.

use std::fmt;

use serde_json::json;

use super::{Cell, Direction, MOST_ITEMS, Transform, Type, Value};
use crate::text::{composed, quote};

/// The value of a declared reading, or an argument of a declared action.
///
/// Make one with `into()`. The declaration in the scenario file says which type it must have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineValue(pub(crate) serde_json::Value);

impl EngineValue {
    /// A `number`.
    pub fn as_number(&self) -> Option<i64> {
        whole(&self.0)
    }

    /// A `decimal`, or a `number` as one.
    pub fn as_decimal(&self) -> Option<f64> {
        self.0.as_f64()
    }

    /// A `bool`.
    pub fn as_bool(&self) -> Option<bool> {
        self.0.as_bool()
    }

    /// A `text`.
    pub fn as_text(&self) -> Option<&str> {
        self.0.as_str()
    }

    /// A `cell`.
    pub fn as_cell(&self) -> Option<Cell> {
        let [row, col] = &self.0.as_array()?[..] else { return None };
        Some(Cell::new(whole(row)?.try_into().ok()?, whole(col)?.try_into().ok()?))
    }

    /// A `direction`.
    pub fn as_direction(&self) -> Option<Direction> {
        Direction::named(self.as_text()?)
    }

    /// The items of a `list` or a `set`, or the rows of a layer.
    pub fn as_list(&self) -> Option<Vec<Self>> {
        Some(self.0.as_array()?.iter().cloned().map(Self).collect())
    }

    pub(crate) fn of(value: &Value) -> Self {
        match *value {
            Value::Number(number) => number.into(),
            Value::Decimal(decimal) => decimal.into(),
            Value::Truth(truth) => truth.into(),
            Value::Cell(cell) => cell.into(),
            Value::Direction(direction) => direction.into(),
            Value::Word(ref word) => Self::from(&**word),
            Value::Text(ref text) => Self::from(&*composed(text)),
            Value::List(ref items) | Value::Set(ref items) => Self::of_each(items).into(),
            Value::Picture(ref picture, notation) => Self(picture.to_json(notation)),
        }
    }

    pub(crate) fn of_each(values: &[Value]) -> Vec<Self> {
        values.iter().map(Self::of).collect()
    }

    /// Converts the value to the `wanted` type. An error is a sentence without its subject, such as
    /// "is `1`, but it is declared as `bool`".
    pub(crate) fn typed(&self, wanted: Type) -> Result<Value, String> {
        let declared = || format!("but it is declared as `{}`", wanted.declared_name());
        if self.0.is_null() {
            return Err(format!(
                "is `null`, {}; give a value of that type to stand for none",
                declared()
            ));
        }
        let (Some(item), Some(given)) = (wanted.item(), self.0.as_array()) else {
            return self
                .single(wanted)
                .ok_or_else(|| format!("is {}, {}", quote(&self.to_string()), declared()));
        };
        if given.len() > MOST_ITEMS {
            return Err(format!("is past the limit of {MOST_ITEMS} items"));
        }
        let read = |(json, number): (&serde_json::Value, usize)| {
            let misfit =
                || format!("has {} as item {number}, {}", quote(&json.to_string()), declared());
            Self(json.clone()).single(item).ok_or_else(misfit)
        };
        let items: Vec<_> = given.iter().zip(1..).map(read).collect::<Result<_, _>>()?;
        let Type::Set(_) = wanted else { return Ok(Value::List(items.into())) };
        let set = Value::set(items);
        match set.items().unwrap_or_default().windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(format!("has {} twice, {}", quote(&pair[0].to_string()), declared())),
            None => Ok(set),
        }
    }

    fn single(&self, wanted: Type) -> Option<Value> {
        match wanted {
            Type::Number | Type::Range(..) => self.as_number().map(Value::Number),
            Type::Decimal => self.as_decimal().map(Value::Decimal),
            Type::Truth => self.as_bool().map(Value::Truth),
            Type::Cell => self.as_cell().map(Value::Cell),
            Type::Direction => self.as_direction().map(Value::Direction),
            Type::Text | Type::Word(_) => self.as_text().map(|text| Value::Text(text.into())),
            Type::List(_) | Type::Set(_) | Type::Picture(_) => None,
        }
    }
}

/// A whole number may be written as `4.0`, as far as a decimal holds it exactly.
pub(super) fn whole(json: &serde_json::Value) -> Option<i64> {
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let decimal = || json.as_f64().filter(|it| it.fract() == 0.0 && it.abs() <= EXACT);
    json.as_i64().or_else(|| decimal().map(|decimal| decimal as i64))
}

/// As JSON.
impl fmt::Display for EngineValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

macro_rules! engine_value_from {
    ($($plain:ty),*) => {$(
        impl From<$plain> for EngineValue {
            fn from(value: $plain) -> Self {
                Self(value.into())
            }
        }
    )*};
}

engine_value_from!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, f64, bool, &str, String);

impl From<Cell> for EngineValue {
    fn from(cell: Cell) -> Self {
        Self(json!([cell.row, cell.col]))
    }
}

impl From<Direction> for EngineValue {
    fn from(direction: Direction) -> Self {
        direction.name().into()
    }
}

/// A `list` or a `set`.
impl<T: Into<Self>> From<Vec<T>> for EngineValue {
    fn from(items: Vec<T>) -> Self {
        Self(items.into_iter().map(|item| item.into().0).collect())
    }
}

/// What a set-up gives besides its board, in the form of the `start` request.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct FirstValues {
    /// The values of readings and layers.
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub values: Named,
    #[serde(skip_serializing_if = "Named::is_empty")]
    pub options: Named,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Named(pub Vec<(String, Value)>);

impl FirstValues {
    /// None if a cell is not on the board.
    pub(crate) fn transformed(&self, transform: &Transform) -> Option<Self> {
        let moved = |(name, value): &(String, Value)| Some((name.clone(), transform.value(value)?));
        let all = |named: &Named| named.0.iter().map(moved).collect::<Option<_>>().map(Named);
        Some(Self { values: all(&self.values)?, options: all(&self.options)? })
    }
}

impl Named {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn get(&self, name: &str) -> Option<EngineValue> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| EngineValue::of(value))
    }
}

impl serde::Serialize for Named {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, EngineValue::of(value).0)))
    }
}
