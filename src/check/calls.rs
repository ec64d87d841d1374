//! Checks `set` and `do` against what the header declares.

use super::condition::{Blanks, Conditions};
use super::{Call, Checked, Expr, ExprKind, FirstValue};
use crate::model::{ReadingKind, Type, Value};
use crate::syntax::tree::{self, Kind, Statement, Word};
use crate::syntax::{Diagnostic, Span};
use crate::text::{all_of, count, quote};

/// The `set` lines among `statements`.
pub(super) fn first_values<'t>(
    conditions: &mut Conditions<'_>,
    statements: impl Iterator<Item = &'t Statement>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<FirstValue> {
    let mut all = Vec::new();
    for statement in statements {
        if let Kind::Set(name, value) = &statement.kind {
            let set = first_value(conditions, statement.span, *name, value, &all);
            all.extend(conditions.scope.report(statement, set, errors));
        }
    }
    all
}

fn first_value(
    conditions: &mut Conditions<'_>,
    span: Span,
    name: Span,
    value: &tree::Expr,
    earlier: &[FirstValue],
) -> Checked<FirstValue> {
    let (game, typed) = (conditions.game, &conditions.scope.source[name]);
    let declared = || game.each_reading().filter(|(spec, _)| spec.kind == ReadingKind::Declared);
    let Some((spec, reading)) = declared().find(|(it, _)| it.name.eq_ignore_ascii_case(typed))
    else {
        let error = Diagnostic::new(name, format!("{} is not a declared reading", quote(typed)));
        let advice = match game.has(&typed.to_lowercase()) {
            true => format!("{game} has a statement for it: leave out `set`"),
            false => format!("declare it in the header, as in `reading {typed}: number`"),
        };
        return Err(error.suggest(typed, declared().map(|(it, _)| &*it.name)).advise(advice));
    };
    if let Some(first) = earlier.iter().find(|first| first.reading == reading) {
        let error = Diagnostic::new(name, format!("`{}` is set twice", spec.name));
        return Err(error.also(first.span, "first set here"));
    }
    conditions.need_engine(|| format!("the reading `{}`", spec.name));
    match argument(conditions, value, spec.gives, &format!("`{}` is", spec.name))? {
        Expr { kind: ExprKind::Value(value), .. } => Ok(FirstValue { span, reading, value }),
        other => Err(Diagnostic::new(other.span, "`set` takes a value that is written out")),
    }
}

/// The index of a declared action.
pub(super) fn action_named(conditions: &mut Conditions<'_>, name: Span) -> Checked<usize> {
    let (game, typed) = (conditions.game, &conditions.scope.source[name]);
    let Some(action) = game.actions.iter().position(|it| it.name.eq_ignore_ascii_case(typed))
    else {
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
    let spec = &game.actions[action];
    if args.len() != spec.takes.len() {
        let wanted = match spec.takes.len() {
            0 => "no argument".to_owned(),
            wanted => count(wanted, "argument"),
        };
        let at = args.get(spec.takes.len()).map_or(name, |extra| extra.span);
        let message = format!("`{}` takes {wanted}, but is given {}", spec.name, args.len());
        return Err(Diagnostic::new(at, message).advise(format!("it is declared as `{spec}`")));
    }
    // A test may well aim an action at a cell beside the board.
    let size = conditions.size.take();
    let lead = format!("`{}` takes", spec.name);
    let args = args.iter().zip(&spec.takes).map(|(arg, &of)| argument(conditions, arg, of, &lead));
    let args = args.collect::<Checked<_>>();
    // An action may give a declared game another board, as a next level does.
    conditions.size = size.filter(|_| !game.is_declared());
    Ok(Call { action, args: args? })
}

/// `lead` begins the message about a value of another type.
pub(super) fn argument(
    conditions: &mut Conditions<'_>,
    tree: &tree::Expr,
    wanted: Type,
    lead: &str,
) -> Checked<Expr> {
    let (scope, tree, wanted) = (conditions.scope, conditions.filled_in(tree)?, wanted.of_values());
    let mismatch = |found: &dyn std::fmt::Display| {
        let typed = quote(&scope.source[tree.span]);
        Diagnostic::new(tree.span, format!("{lead} {wanted}, but {typed} is {found}"))
    };
    if let tree::ExprKind::Name(word, None) = tree.kind
        && conditions.game.reading(&scope.source[word]).is_none()
    {
        if wanted == Type::Direction {
            let direction = Value::Direction(scope.direction(&Word(word))?);
            return Ok(Expr { span: word, kind: ExprKind::Value(direction) });
        } else if wanted == Type::Text {
            let quoted = format!("\"{}\"", &scope.source[word]);
            return Err(mismatch(&"not in quotes").replace_with(quoted));
        }
    }
    match conditions.value(&tree, Blanks::Refused)? {
        (expr, found) if found == wanted => Ok(expr),
        (expr, Type::Number) if wanted == Type::Decimal => Ok(expr),
        (_, found) => Err(mismatch(&found)),
    }
}
