//! The places in a check that hold a value, and so may be rewritten.

use crate::check::{Check, Claim, Expr, ExprKind, Scenario, When};
use crate::model::{Cell, Mark, Picture, Value};
use crate::syntax::Span;
use crate::syntax::tree::Operator;

/// What a slot should hold.
#[derive(Debug)]
pub(super) enum Actual {
    /// With the `?` of the expected picture, and the index of its layer if it is one.
    Picture(Picture, Option<u16>),
    Body(Vec<Cell>),
    Value(Value),
}

impl Actual {
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Picture(a, _), Self::Picture(b, _)) => a.matches(b),
            (Self::Body(a), Self::Body(b)) => a == b,
            (Self::Value(a), Self::Value(b)) => a.equals(b),
            _ => false,
        }
    }

    pub(super) fn picture(actual: Picture, expected: Option<&Picture>, layer: Option<u16>) -> Self {
        let marks = expected.iter().flat_map(|expected| expected.marks());
        let wildcards = marks.filter(|(_, mark)| *mark == Mark::Any);
        let part = expected.filter(|expected| expected.part().is_some());
        let (size, [first, _]) = match part.and_then(|it| Some((it.part_size(), it.part()?))) {
            Some(part) => part,
            None if wildcards.clone().next().is_none() => return Self::Picture(actual, layer),
            None => (actual.size(), [Cell::new(1, 1); 2]),
        };
        // What lies outside a part falls off the new picture.
        let within = |(Cell { row, col }, mark)| {
            let (row, col) =
                ((row + 1).saturating_sub(first.row), (col + 1).saturating_sub(first.col));
            (Cell::new(row, col), mark)
        };
        let picture = Picture::new(size, wildcards.chain(actual.marks()).map(within));
        Self::Picture(picture.with_rules(actual.rules()), layer)
    }
}

/// The reading and the place of the value, if `part` is `READING == VALUE` or a blank.
pub(super) fn equation(part: &Expr) -> Option<(&Expr, Span)> {
    match &part.kind {
        ExprKind::Blank { reading, written } => Some((reading, *written)),
        ExprKind::Binary(Operator::Equal, sides) => {
            let [reading, value] = &**sides;
            let unsigned = if let ExprKind::Negate(inner) = &value.kind { inner } else { value };
            let fits = reading.is_reading() && matches!(unsigned.kind, ExprKind::Value(_));
            fits.then_some((reading, value.span))
        }
        _ => None,
    }
}

/// Every `expect` of a scenario, those in `repeat` and after `at` too.
pub(super) fn expects(scenario: &Scenario) -> impl Iterator<Item = &Check> {
    let checks = scenario.checks().filter(|(_, when)| matches!(when, None | Some(When::At(_))));
    checks.map(|(check, _)| check)
}

/// Where the values of an `expect` are written.
pub(super) fn places(claim: &Claim) -> Vec<Span> {
    match claim {
        Claim::Picture { written, .. } | Claim::Body { written, .. } => vec![*written],
        Claim::Condition(condition) => {
            condition.conjuncts().into_iter().filter_map(equation).map(|(_, at)| at).collect()
        }
    }
}
