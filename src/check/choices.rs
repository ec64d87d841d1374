//! What stands after the `of` of a `play`.

use super::condition::Conditions;
use super::{Checked, Expr, ExprKind, calls};
use crate::model::{Action, Choice, Direction, Type, Value};
use crate::syntax::Diagnostic;
use crate::syntax::tree::{self, Word};

pub(super) fn read(
    conditions: &mut Conditions<'_>,
    written: &[tree::Choice],
) -> Checked<Vec<Choice>> {
    let (scope, game) = (conditions.scope, conditions.game);
    let mut all = Vec::new();
    for &tree::Choice { name, ref args } in written {
        let typed = scope.source[name].to_lowercase();
        let is_declared = game.action(&typed).is_some();
        let is_step = game.has(&typed) && (game.is_declared() || !is_declared);
        let follows_move = matches!(all.last(), Some(Choice::Exactly(Action::Move(_))));
        let moving = |way| Choice::Exactly(Action::Move(way));
        match (&*typed, &args[..]) {
            ("tick", []) if is_step => all.push(Choice::Exactly(Action::Tick)),
            ("move", []) if is_step => all.extend(Direction::ALL.map(moving)),
            ("move", [way]) if is_step => {
                let way = conditions.argument(way, Type::Direction, "`move` takes")?;
                if let Value::Direction(way) = written_out(way)? {
                    all.push(moving(way));
                }
            }
            // As in `move left, right`.
            (_, [])
                if follows_move
                    && !is_declared
                    && let Ok(way) = scope.direction(&Word(name)) =>
            {
                all.push(moving(way));
            }
            _ if is_step && !is_declared => {
                let error = Diagnostic::new(name, "`play` draws steps of one tick each");
                return Err(
                    error.advise("set them apart with commas, as in `of move left, move up`")
                );
            }
            (_, []) => all.push(Choice::Any(calls::action_named(conditions, name)?)),
            _ => {
                let call = calls::call(conditions, name, args)?;
                let args = call.args.into_iter().map(written_out).collect::<Checked<_>>()?;
                all.push(Choice::Exactly(Action::declared(&game.actions[call.action].name, args)));
            }
        }
    }
    Ok(all)
}

fn written_out(argument: Expr) -> Checked<Value> {
    match argument.kind {
        ExprKind::Value(value) => Ok(value),
        _ => Err(Diagnostic::new(
            argument.span,
            "after `of` an argument is a value that is written out",
        )),
    }
}
