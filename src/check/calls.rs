//! Checks `do`, `let`, and the arguments of actions and readings.

use super::condition::{Blanks, Checker};
use super::declarations::refuse_reserved;
use super::kept::MOST_KEPT;
use super::reading::count_arguments;
use super::{Call, Checked, Expr, ExprKind, StepKind};
use crate::model::{Type, Value};
use crate::syntax::tree::{self, Word};
use crate::syntax::{Diagnostic, Span};
use crate::text::{all_of, quote};

impl Checker<'_> {
    /// The index of a declared action.
    pub(super) fn action_named(&mut self, name: Span) -> Checked<usize> {
        let (game, typed) = (self.game, &self.scope.source[name]);
        let Some(action) = game.action(typed) else {
            let names = game.actions.iter().map(|action| &*action.name);
            let advice = match game.actions.is_empty() {
                true => format!("declare it in the header, as in `action {typed}`"),
                false => format!("the header declares {}", all_of(names.clone().map(quote))),
            };
            let error = Diagnostic::new(name, format!("unknown action {}", quote(typed)));
            return Err(error.suggest(typed, names).advise(advice));
        };
        self.need_engine(|| format!("the action `{}`", game.actions[action].name));
        Ok(action)
    }

    pub(super) fn call(&mut self, name: Span, args: &[tree::Expr]) -> Checked<Call> {
        let (game, action) = (self.game, self.action_named(name)?);
        let (spec, args) = (&game.actions[action], self.split_arguments(args)?);
        let at = args.get(spec.takes.len()).map_or(name, |extra| extra.span);
        count_arguments(&spec.name, spec.takes.len(), args.len(), at)
            .map_err(|error| error.advise(format!("it is declared as `{spec}`")))?;
        self.begin_value();
        let args = self.arguments(&spec.name, &args, &spec.takes)?;
        Ok(Call { action, args })
    }

    /// After `do`, a name that takes no arguments and the parentheses that follow it are two arguments.
    fn split_arguments(&self, args: &[tree::Expr]) -> Checked<Vec<tree::Expr>> {
        let (source, mut all) = (self.scope.source, Vec::new());
        let takes_arguments = |typed| {
            let reading = self.game.reading(typed).filter(|_| self.kept.find(typed).is_none());
            reading.is_some_and(|(spec, _)| spec.kind.takes_argument())
        };
        for arg in args {
            match &arg.kind {
                tree::ExprKind::Name(name, inner)
                    if !inner.is_empty()
                        && name.start() == arg.span.start()
                        && !takes_arguments(&source[*name]) =>
                {
                    all.push(tree::Expr {
                        span: *name,
                        kind: tree::ExprKind::Name(*name, Box::default()),
                    });
                    let rest = source.trim(Span::new(name.end()..arg.span.end()));
                    all.push(tree::Expr::in_parentheses(rest, inner.to_vec())?);
                }
                _ => all.push(arg.clone()),
            }
        }
        Ok(all)
    }

    /// The step `let`.
    pub(super) fn keep(&mut self, name: Span, value: &tree::Expr) -> Checked<StepKind> {
        let (source, typed) = (self.scope.source, &self.scope.source[name]);
        let refuse = |complaint: String| Err(source.error(name, complaint));
        refuse_reserved(source, name, "value")?;
        let is_taken = self.game.reading(typed).is_some_and(|it| !it.0.kind.takes_argument());
        let is_of_game = |(_, of)| self.game.readings.iter().any(|it| it.gives == of);
        if is_taken || self.named_value(typed).is_some_and(is_of_game) {
            return refuse(format!("has a meaning in {} already", self.game));
        }
        let (value, found) = self.value(value, Blanks::Refused)?;
        let index = match self.kept.find(typed) {
            Some((index, known)) if found.fits(known) && known != Type::List(None) => index,
            Some((_, known)) => return refuse(format!("is {known}, so it can't keep {found}")),
            None if self.kept.names.len() == MOST_KEPT => {
                return refuse(format!("is past the limit of {MOST_KEPT} kept values"));
            }
            None => {
                self.kept.names.push((typed.to_owned(), found));
                self.kept.names.len() - 1
            }
        };
        match self.is_legal(&value) {
            true => self.kept.holding_legal.insert(index),
            false => self.kept.holding_legal.remove(&index),
        };
        Ok(StepKind::Let(index, Box::new(value)))
    }

    /// The arguments of the action or the reading with this name.
    pub(super) fn arguments(
        &mut self,
        name: &str,
        args: &[tree::Expr],
        takes: &[Type],
    ) -> Checked<Vec<Expr>> {
        // An argument may be a cell outside the board, to test that the engine refuses it.
        let (size, lead) = (self.size.take(), format!("`{name}` takes"));
        let args = args.iter().zip(takes).map(|(arg, &of)| self.argument(arg, of, &lead)).collect();
        self.size = size;
        args
    }

    /// `lead` begins the message about a value of another type.
    pub(super) fn argument(
        &mut self,
        tree: &tree::Expr,
        wanted: Type,
        lead: &str,
    ) -> Checked<Expr> {
        let (scope, tree, wanted) = (self.scope, self.filled_in(tree)?, wanted.of_values());
        let mismatch = |found: &dyn std::fmt::Display| {
            let typed = quote(&scope.source[tree.span]);
            Diagnostic::new(tree.span, format!("{lead} {wanted}, but {typed} is {found}"))
        };
        if let Some(word) = tree.bare_name()
            && !self.is_name(&scope.source[word])
        {
            if wanted == Type::Direction {
                let direction = Value::Direction(scope.direction(&Word(word))?);
                return Ok(Expr { span: word, kind: ExprKind::Value(direction) });
            } else if wanted == Type::Text {
                let quoted = format!("\"{}\"", &scope.source[word]);
                return Err(mismatch(&"not in quotes").replace_with(quoted));
            }
        }
        let typed = self.typed(&tree)?;
        let (expr, found) = self.coerce(typed, wanted);
        if found.fits(wanted) { Ok(expr) } else { Err(mismatch(&found)) }
    }
}
