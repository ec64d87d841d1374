//! What the operators of a condition do with their values.

use std::cmp::Ordering;

use crate::model::Value;
use crate::syntax::tree::Operator;

impl Operator {
    /// Whether this comparison holds between two values that have this `order`.
    #[inline(always)]
    pub(crate) fn accepts(self, order: Option<Ordering>) -> bool {
        match order {
            Some(Ordering::Less) => matches!(self, Self::Less | Self::AtMost | Self::NotEqual),
            Some(Ordering::Equal) => matches!(self, Self::Equal | Self::AtMost | Self::AtLeast),
            Some(Ordering::Greater) => {
                matches!(self, Self::Greater | Self::AtLeast | Self::NotEqual)
            }
            None => self == Self::NotEqual,
        }
    }

    /// Two whole numbers give a whole number, and other numbers give a decimal. None after an
    /// overflow or a division by zero.
    #[inline]
    pub(crate) fn calculate(self, left: &Value, right: &Value) -> Option<Value> {
        if let (&Value::Number(a), &Value::Number(b)) = (left, right) {
            let whole = match self {
                Self::Add => a.checked_add(b),
                Self::Subtract => a.checked_sub(b),
                Self::Multiply => a.checked_mul(b),
                Self::Divide => a.checked_div(b),
                _ => (b != 0).then(|| a.wrapping_rem(b)),
            };
            return whole.map(Value::Number);
        }
        let (a, b) = (left.decimal()?, right.decimal()?);
        let decimal = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            _ => a % b,
        };
        decimal.is_finite().then_some(Value::Decimal(decimal))
    }
}
