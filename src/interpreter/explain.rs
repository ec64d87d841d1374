//! Gathers the values that show why a check failed. Pass or fail has been decided by then.

use super::Cause;
use super::evaluate::Evaluator;
use super::outcome::{Part, Sides};
use crate::check::{Claim, Expr, ExprKind, When};
use crate::model::{Cell, ReadingKind, Value};
use crate::printer;
use crate::syntax::tree::Operator;

/// `watch` is None for an `expect`.
pub(super) fn cause(evaluator: &mut Evaluator<'_>, claim: &Claim, watch: Option<When>) -> Cause {
    match claim {
        Claim::Picture { expected, layer: Some(layer), .. }
            if let Ok(actual) = evaluator.picture(Some(layer)) =>
        {
            let expected = expected.as_ref().map(|it| it.completed(&actual).into_owned());
            Cause::Layer { name: evaluator.scenario.game().spell(*layer), expected, actual }
        }
        Claim::Picture { expected, .. } => Cause::Picture(
            expected.as_ref().map(|it| it.completed(&evaluator.game.picture()).into_owned()),
        ),
        Claim::Body { expected, .. } => {
            let picture = evaluator.game.picture();
            let redraw = picture.rules().with_body.zip(expected.as_deref());
            let drawn = redraw.map(|(with_body, body)| with_body(&picture, body));
            Cause::Body { expected: expected.clone(), actual: picture.body().to_vec(), drawn }
        }
        Claim::Condition(condition) => {
            let mut culprits = condition.conjuncts();
            culprits.retain(|part| value(evaluator, part) == Some(Value::Truth(false)));
            if let [culprit] = culprits[..]
                && !matches!(watch, Some(When::Never | When::Eventually))
                && let Some(cause) = pictures(evaluator, culprit)
            {
                return cause;
            }
            if culprits.is_empty() {
                culprits.push(condition);
            }
            let parts = culprits
                .into_iter()
                .map(|part| Part { span: part.span, sides: sides(evaluator, part) })
                .collect();
            Cause::Condition {
                watch,
                parts,
                readings: readings(evaluator, condition),
                cells: cells(evaluator, condition),
            }
        }
    }
}

/// The cause of `part`, if that is an `==` between two pictures.
fn pictures(evaluator: &mut Evaluator<'_>, part: &Expr) -> Option<Cause> {
    let ExprKind::Binary(Operator::Equal, sides) = &part.kind else { return None };
    let [subject, other] = match &**sides {
        [kept, live]
            if matches!(live.kind, ExprKind::Board | ExprKind::Read(_))
                && kept.kind != ExprKind::Board =>
        {
            [live, kept]
        }
        [left, right] => [left, right],
    };
    let actual = value(evaluator, subject)?.picture()?.clone();
    let expected = value(evaluator, other)?.picture().cloned();
    Some(match subject.kind {
        ExprKind::Board => Cause::Picture(expected),
        _ => Cause::Layer { name: printer::expr(evaluator.scenario, subject), expected, actual },
    })
}

/// `and` and `or` may have stopped before `expr`, so it may have no value, or a costly one.
fn value(evaluator: &mut Evaluator<'_>, expr: &Expr) -> Option<Value> {
    evaluator.is_cheap(expr).then(|| evaluator.value(expr).ok())?
}

fn sides(evaluator: &mut Evaluator<'_>, part: &Expr) -> Option<Sides> {
    match &part.kind {
        ExprKind::Blank { reading, .. } => Some(Sides {
            subject: reading.span,
            left: value(evaluator, reading)?,
            symbol: "==",
            right: None,
        }),
        ExprKind::Binary(operator, sides) if operator.compares() => Some(Sides {
            subject: sides[0].span,
            left: value(evaluator, &sides[0])?,
            symbol: operator.symbol(),
            right: Some(value(evaluator, &sides[1])?),
        }),
        _ => None,
    }
}

fn cells(evaluator: &mut Evaluator<'_>, condition: &Expr) -> Vec<Cell> {
    let named = condition.leaves().into_iter().filter_map(|leaf| match leaf.kind {
        ExprKind::Read(reading) if reading.kind.takes_cell() => Some(reading.cell),
        ExprKind::Value(Value::Cell(cell)) => Some(cell),
        ExprKind::Call(reading, ref args) if reading.kind != ReadingKind::Count => {
            args.iter().find_map(|arg| {
                if let Value::Cell(cell) = value(evaluator, arg)? { Some(cell) } else { None }
            })
        }
        _ => None,
    });
    named.collect()
}

fn readings(evaluator: &mut Evaluator<'_>, condition: &Expr) -> Vec<(String, Value)> {
    let mut readings: Vec<(String, Value)> = Vec::new();
    for leaf in condition.leaves() {
        // The board is drawn anyway.
        if matches!(leaf.kind, ExprKind::Value(_) | ExprKind::Board) {
            continue;
        }
        let name = printer::expr(evaluator.scenario, leaf);
        if readings.iter().all(|(known, _)| *known != name) {
            readings.extend(value(evaluator, leaf).map(|value| (name, value)));
        }
    }
    readings
}
