//! Checks the list after `of` in a `play`.

use super::condition::Checker;
use super::{Checked, Expr};
use crate::model::{Action, Choice, Direction, Type, Value};
use crate::syntax::Diagnostic;
use crate::syntax::tree::{self, Word};

impl Checker<'_> {
    pub(super) fn choices(&mut self, written: &[tree::Choice]) -> Checked<Vec<Choice>> {
        let (scope, game) = (self.scope, self.game);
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
                    let way = self.argument(way, Type::Direction, "`move` takes")?;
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
                        error.advise("put commas between the steps, as in `of move left, move up`")
                    );
                }
                (_, []) => all.push(Choice::Any(self.action_named(name)?)),
                _ => {
                    let call = self.call(name, args)?;
                    let args = call.args.into_iter().map(written_out).collect::<Checked<_>>()?;
                    all.push(Choice::Exactly(Action::declared(
                        &game.actions[call.action].name,
                        args,
                    )));
                }
            }
        }
        Ok(all)
    }
}

fn written_out(argument: Expr) -> Checked<Value> {
    let message = "after `of` an argument is a value that is written out";
    argument.written_out().cloned().ok_or_else(|| Diagnostic::new(argument.span, message))
}
