//! Checks `set`, the set-up of a layer, `let` and `do` against what the header declares.

use std::sync::Arc;

use super::condition::{Blanks, Conditions};
use super::declarations::is_free;
use super::drawing::{self, Purpose};
use super::kept::MOST_KEPT;
use super::placement::misplaced;
use super::{Call, Checked, Expr, ExprKind, FirstValue, StepKind, part};
use crate::model::{Type, Value};
use crate::syntax::tree::{self, Kind, Statement, Word};
use crate::syntax::{Diagnostic, Span};
use crate::text::{all_of, count, quote};

/// What a set-up gives beside its board.
#[derive(Default)]
pub(super) struct Given {
    pub values: Vec<FirstValue>,
    pub options: Vec<(String, Value)>,
    /// The name of each of them, with its statement and whether it is a layer.
    names: Vec<(String, bool, Span)>,
}

impl Given {
    pub(super) fn read<'t>(
        conditions: &mut Conditions<'_>,
        statements: impl Iterator<Item = &'t Statement>,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut given = Self::default();
        for statement in statements {
            let added = match &statement.kind {
                Kind::Set(name, value) => given.set(conditions, statement.span, *name, value),
                Kind::Board(it) | Kind::Map(it) if let Some(name) = it.layer => {
                    given.layer(conditions, statement, name, *it)
                }
                _ => continue,
            };
            conditions.scope.report(statement, added, errors);
        }
        given
    }

    fn once(&mut self, name: &str, is_layer: bool, at: Span, statement: Span) -> Checked<()> {
        if let Some(first) = self.names.iter().find(|it| it.0 == name && it.1 == is_layer) {
            return Err(Diagnostic::new(at, format!("`{name}` is set twice"))
                .also(first.2, "first set here"));
        }
        self.names.push((name.to_owned(), is_layer, statement));
        Ok(())
    }

    fn set(
        &mut self,
        conditions: &mut Conditions<'_>,
        span: Span,
        name: Span,
        value: &tree::Expr,
    ) -> Checked<()> {
        let (game, typed) = (conditions.game, &conditions.scope.source[name]);
        let readings =
            game.each_reading().filter(|it| it.0.can_be_set()).map(|it| (it.0, Some(it.1)));
        let all: Vec<_> =
            game.options.iter().map(|option| (option, None)).chain(readings).collect();
        let Some(&(spec, reading)) = all.iter().find(|it| it.0.name.eq_ignore_ascii_case(typed))
        else {
            let error = Diagnostic::new(
                name,
                format!("{} is not a declared reading or option", quote(typed)),
            );
            if let Some(layer) = game.reading(typed).and_then(|it| it.0.layer.as_ref()) {
                return Err(error.advise(format!(
                    "a layer is drawn: `{} {typed} {{ … }}`",
                    layer.picture_keyword()
                )));
            }
            let advice = match game.has(&typed.to_lowercase()) {
                true => format!("{game} has a statement for it: leave out `set`"),
                false => format!("declare it in the header, as in `reading {typed}: number`"),
            };
            return Err(error.suggest(typed, all.iter().map(|it| &*it.0.name)).advise(advice));
        };
        let what = if reading.is_some() { "reading" } else { "option" };
        conditions.need_engine(|| format!("the {what} `{}`", spec.name));
        conditions.begin_value();
        let value = conditions.argument(value, spec.gives, &format!("`{}` is", spec.name))?;
        let ExprKind::Value(value) = value.kind else {
            return Err(Diagnostic::new(value.span, "`set` takes a value that is written out"));
        };
        self.once(&spec.name, false, name, span)?;
        match reading {
            Some(reading) => self.values.push(FirstValue { span, reading, value }),
            None => self.options.push((spec.name.clone(), value)),
        }
        Ok(())
    }

    /// A part lies in an empty layer of the board's size.
    fn layer(
        &mut self,
        conditions: &mut Conditions<'_>,
        statement: &Statement,
        name: Span,
        drawing: tree::Drawing,
    ) -> Checked<()> {
        let (scope, reading) = (conditions.scope, conditions.layer(name)?);
        let layer = drawing::layer(conditions.game, reading, statement)?;
        self.once(&conditions.game.spell(reading), true, name, statement.span)?;
        let (picture, _) = drawing::read(scope, drawing, layer, Purpose::SetUp, &mut [])?;
        let mut picture =
            picture.ok_or_else(|| misplaced(scope.source, statement, "needs at least one cell"))?;
        if let Some(corner) = drawing.corner {
            let unsized_board =
                || Diagnostic::new(corner, "a part of a layer needs a board whose size is known");
            let size = conditions.size.ok_or_else(unsized_board)?;
            picture = part::placed(scope, &picture, corner, Some(size))?
                .filled_around(layer.cells.empty());
        }
        let value = Value::Picture(Arc::new(picture), layer.cells.notation());
        self.values.push(FirstValue { span: statement.span, reading, value });
        Ok(())
    }
}

/// The index of a declared action.
pub(super) fn action_named(conditions: &mut Conditions<'_>, name: Span) -> Checked<usize> {
    let (game, typed) = (conditions.game, &conditions.scope.source[name]);
    let Some(action) = game.action(typed) else {
        let names = game.actions.iter().map(|action| &*action.name);
        let advice = match game.actions.is_empty() {
            true => format!("declare it in the header, as in `action {typed}`"),
            false => format!("the header declares {}", all_of(names.clone().map(quote))),
        };
        let error = Diagnostic::new(name, format!("unknown action {}", quote(typed)));
        return Err(error.suggest(typed, names).advise(advice));
    };
    conditions.need_engine(|| format!("the action `{}`", game.actions[action].name));
    Ok(action)
}

pub(super) fn call(
    conditions: &mut Conditions<'_>,
    name: Span,
    args: &[tree::Expr],
) -> Checked<Call> {
    let (game, action) = (conditions.game, action_named(conditions, name)?);
    let (spec, args) = (&game.actions[action], apart(conditions, args)?);
    if args.len() != spec.takes.len() {
        let wanted = match spec.takes.len() {
            0 => "no argument".to_owned(),
            wanted => count(wanted, "argument"),
        };
        let at = args.get(spec.takes.len()).map_or(name, |extra| extra.span);
        let message = format!("`{}` takes {wanted}, but is given {}", spec.name, args.len());
        return Err(Diagnostic::new(at, message).advise(format!("it is declared as `{spec}`")));
    }
    conditions.begin_value();
    let args = conditions.arguments(&spec.name, &args, &spec.takes)?;
    // An action may give a declared game another board, as a next level does.
    conditions.size.take_if(|_| game.is_declared());
    Ok(Call { action, args })
}

/// After `do`, a name that takes no arguments and the parentheses that follow it are two arguments.
fn apart(conditions: &Conditions<'_>, args: &[tree::Expr]) -> Checked<Vec<tree::Expr>> {
    let (source, mut all) = (conditions.scope.source, Vec::new());
    let takes_arguments = |typed| {
        let reading =
            conditions.game.reading(typed).filter(|_| conditions.kept.find(typed).is_none());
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

impl Conditions<'_> {
    /// The step `let`.
    pub(super) fn keep(&mut self, name: Span, value: &tree::Expr) -> Checked<StepKind> {
        let (source, typed) = (self.scope.source, &self.scope.source[name]);
        let refuse =
            |complaint: String| Err(Diagnostic::new(name, format!("{} {complaint}", quote(typed))));
        is_free(source, name, "value")?;
        let is_taken = self.game.reading(typed).is_some_and(|it| !it.0.kind.takes_argument());
        if is_taken
            || self
                .named_value(typed)
                .is_some_and(|(_, of)| self.game.readings.iter().any(|it| it.gives == of))
        {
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
        Ok(StepKind::Let(index, Box::new(value)))
    }

    /// The arguments of the action or the reading with this name.
    pub(super) fn arguments(
        &mut self,
        name: &str,
        args: &[tree::Expr],
        takes: &[Type],
    ) -> Checked<Vec<Expr>> {
        // A test may well aim at a cell beside the board.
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
        if let &tree::ExprKind::Name(word, ref args) = &tree.kind
            && args.is_empty()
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
        let typed = self.typed(&tree, Blanks::Refused)?;
        let (expr, found) = self.beside(typed, wanted);
        if found.fits(wanted) { Ok(expr) } else { Err(mismatch(&found)) }
    }
}
