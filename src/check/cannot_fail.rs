//! Warns of checks that hold whatever the engine does.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::{Check, Claim, Expr, ExprKind, Scenario, When};
use crate::model::{Mark, Value};
use crate::syntax::tree::Operator;
use crate::syntax::{Diagnostic, Source, Span};

/// `rows` are the scenarios of one table, or a single one.
///
/// A row may switch a check off, as in `not $dies or dead`. That is sound if the check can fail in
/// another row, and this row has another check.
pub(super) fn warnings(source: &Source, rows: &[Scenario]) -> Vec<Diagnostic> {
    if rows.iter().all(|row| parts(row).iter().all(|part| part.can_fail)) {
        return Vec::new();
    }
    let parts: Vec<_> = rows.iter().map(parts).collect();
    let in_use: HashSet<_> =
        parts.iter().flatten().filter(|part| part.can_fail).map(Part::key).collect();
    let (mut warnings, mut said) = (Vec::new(), HashSet::new());
    for (row, parts) in rows.iter().zip(&parts) {
        let idle = parts.iter().filter(|part| !in_use.contains(&part.key()));
        let is_idle = idle.clone().next().is_some();
        warnings.extend(idle.filter(|it| said.insert(it.key())).map(|it| it.warning(source, row)));
        if !is_idle && !parts.is_empty() && parts.iter().all(|part| !part.can_fail) {
            warnings.push(Diagnostic::new(row.place(), "no check can fail in this row"));
        }
    }
    warnings
}

/// A check, or one of the conditions that `and` joins in it.
struct Part<'a> {
    check: &'a Check,
    index: usize,
    condition: Option<&'a Expr>,
    can_fail: bool,
}

fn parts(scenario: &Scenario) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    for (check, when) in scenario.checks() {
        let passes_on = Some(Value::Truth(when != Some(When::Never)));
        let part = |index, condition, can_fail| Part { check, index, condition, can_fail };
        match &check.claim {
            Claim::Condition(whole) => {
                let split = when != Some(When::Never)
                    && matches!(whole.kind, ExprKind::Binary(Operator::And, _));
                let of = |index, it| part(index, Some(it), fixed(it) != passes_on);
                match split {
                    true => parts.extend((0..).zip(whole.conjuncts()).map(|(at, it)| of(at, it))),
                    false => parts.push(of(0, whole)),
                }
            }
            Claim::Picture { expected: Some(picture), .. } => {
                let (size, mut marks) = (picture.part_size(), picture.marks());
                let is_open = marks.len() == size.rows * size.cols
                    && marks.all(|(_, mark)| mark == Mark::Any);
                parts.push(part(0, None, !is_open));
            }
            _ => parts.push(part(0, None, true)),
        }
    }
    parts
}

impl Part<'_> {
    /// Identifies this part in every row of a table.
    fn key(&self) -> (Span, usize) {
        (self.check.span, self.index)
    }

    fn warning(&self, source: &Source, scenario: &Scenario) -> Diagnostic {
        let Some(condition) = self.condition else {
            return Diagnostic::new(self.check.span, "this check can't fail: every cell is `?`")
                .advise("draw at least one cell");
        };
        // A condition from a table has the span of its cell.
        let is_written_here = self.check.span.contains(condition.span);
        let span = if is_written_here { condition.span } else { self.check.span };
        let warning = source.error(span, "can't fail");
        match condition.operands() {
            [left, right] if left == right => warning.advise(match scenario.row {
                Some(_) => "both sides are the same; a column of the table is written with `$`",
                None => "both sides are the same",
            }),
            _ => warning.advise("its result is the same in every game"),
        }
    }
}

/// The value of `expr`, if it is plain that no game can change it.
fn fixed(expr: &Expr) -> Option<Value> {
    use Value::{Number, Truth};
    match &expr.kind {
        ExprKind::Value(value) => Some(value.clone()),
        ExprKind::Not(inner) => Some(Truth(fixed(inner)? == Truth(false))),
        ExprKind::Negate(inner) => Operator::Subtract.calculate(&Number(0), &fixed(inner)?),
        ExprKind::Binary(operator, sides) => {
            let [left, right] = &**sides;
            match (*operator, fixed(left), fixed(right)) {
                (Operator::And | Operator::Or, a, b) => {
                    let decisive = Some(Truth(*operator == Operator::Or));
                    if a == decisive || b == decisive || opposite(left, right) {
                        return decisive;
                    }
                    a.and(b)
                }
                (Operator::In, Some(a), Some(b)) => Some(Truth(b.has(&a))),
                (Operator::NotIn, Some(a), Some(b)) => Some(Truth(!b.has(&a))),
                (_, Some(a), Some(b)) if operator.compares() => {
                    Some(Truth(operator.accepts(a.order(&b))))
                }
                (_, Some(a), Some(b)) => operator.calculate(&a, &b),
                (Operator::Subtract, ..) if left == right => Some(Number(0)),
                _ if operator.compares() && left == right => {
                    Some(Truth(operator.accepts(Some(Ordering::Equal))))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// Whether one is the other with `not` before it.
fn opposite(a: &Expr, b: &Expr) -> bool {
    let denies = |a: &Expr, b: &Expr| matches!(&a.kind, ExprKind::Not(inner) if **inner == *b);
    denies(a, b) || denies(b, a)
}
