//! Lists and sets.

use std::cmp::Ordering;

use super::Value;
use crate::text::composed;

/// The most items in a list, a set, or the legal actions of a position.
pub(crate) const MOST_ITEMS: usize = 1 << 20;

impl Value {
    /// A set keeps its items sorted, so that its text does not depend on the engine's order.
    pub(crate) fn set(mut items: Vec<Self>) -> Self {
        items.sort_by(rank);
        Self::Set(items.into())
    }

    /// None unless the value is a list or a set.
    pub(crate) fn items(&self) -> Option<&[Self]> {
        if let Self::List(items) | Self::Set(items) = self { Some(items) } else { None }
    }

    /// Whether `item` is in this list or set, or a part of this text.
    pub(crate) fn has(&self, item: &Self) -> bool {
        match (self.text(), item.text()) {
            (Some(whole), Some(part)) => composed(whole).contains(&*composed(part)),
            _ => self.items().unwrap_or_default().iter().any(|it| it.equals(item)),
        }
    }

    /// The items of `expected` that this list or set lacks, and then those that it has besides.
    fn missing_and_extra<'a>(&'a self, expected: &'a Self) -> Option<[Vec<Self>; 2]> {
        let sorted = |value: &'a Self| {
            let mut items = Vec::from_iter(value.items()?);
            items.sort_by(|a, b| rank(a, b));
            Some(items.into_iter().peekable())
        };
        let (mut own, mut wanted) = (sorted(self)?, sorted(expected)?);
        let (mut missing, mut extra) = (Vec::new(), Vec::new());
        while let (Some(a), Some(b)) = (own.peek(), wanted.peek()) {
            match rank(a, b) {
                _ if a.equals(b) => _ = (own.next(), wanted.next()),
                Ordering::Less => extra.extend(own.next().cloned()),
                _ => missing.extend(wanted.next().cloned()),
            }
        }
        missing.extend(wanted.cloned());
        extra.extend(own.cloned());
        Some([missing, extra])
    }

    /// In words, how this list or set differs from the `expected` one. None if one of the two is no
    /// list or set.
    pub(crate) fn contrast(&self, expected: &Self) -> Option<String> {
        let both = self.missing_and_extra(expected)?.into_iter().zip(["missing", "extra"]);
        let named = both.filter(|(items, _)| !items.is_empty());
        let parts = Vec::from_iter(
            named.map(|(items, what)| format!("{what} {}", Self::List(items.into()).brief())),
        );
        Some(if parts.is_empty() { "the order differs".to_owned() } else { parts.join(", ") })
    }

    /// Whether two lists or sets are equal. The order counts unless one of them is a set.
    pub(super) fn has_items_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| a.equals(b))
            }
            _ => self.missing_and_extra(other).is_some_and(|both| both.iter().all(Vec::is_empty)),
        }
    }
}

/// A total order of the items of one type.
fn rank(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.cmp(b),
        (Value::Cell(a), Value::Cell(b)) => a.cmp(b),
        (Value::Truth(a), Value::Truth(b)) => a.cmp(b),
        (Value::Direction(a), Value::Direction(b)) => a.name().cmp(b.name()),
        _ => match a.decimal().zip(b.decimal()) {
            Some((a, b)) => a.total_cmp(&b),
            None => a.text().map(composed).cmp(&b.text().map(composed)),
        },
    }
}
