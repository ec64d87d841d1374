//! Looks up the names in a condition and checks its types.

use std::borrow::Cow;

use super::scope::{LARGEST, Scope};
use super::{Checked, Expr, ExprKind, Games};
use crate::model::{GameSpec, Reading, Size, Type, Value};
use crate::syntax::tree::{self, Arg, Operator};
use crate::syntax::{Diagnostic, OperatorCount, Span, unquote};
use crate::text::{either, quote};

/// Whether `READING == _` may stand here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blanks {
    Allowed,
    Refused,
}

/// Reads the conditions of one scenario, and notes what they need from its game.
pub(super) struct Conditions<'a> {
    pub scope: &'a Scope<'a>,
    pub game: &'a GameSpec,
    pub games: Games,
    /// None if the set-up has an error.
    pub size: Option<Size>,
    pub remembered: Vec<Reading>,
    pub reads_answer: bool,
    /// Why no built-in engine can play the scenario.
    pub needs_engine: Option<String>,
    /// Of the condition in hand, with those that a table's cells bring in.
    operators: OperatorCount,
}

type Typed = (Expr, Type);

impl<'a> Conditions<'a> {
    pub(super) fn new(
        scope: &'a Scope<'a>,
        game: &'a GameSpec,
        games: Games,
        size: Option<Size>,
    ) -> Self {
        let needs_engine = game.is_declared().then(|| game.lacks_engine());
        let (remembered, operators) = (Vec::new(), OperatorCount::default());
        Self { scope, game, games, size, remembered, reads_answer: false, needs_engine, operators }
    }

    pub(super) fn condition(&mut self, tree: &tree::Expr, blanks: Blanks) -> Checked<Expr> {
        let (expr, found) = self.value(tree, blanks)?;
        if found != Type::Truth {
            let error = Diagnostic::new(
                expr.span,
                format!("{} is {found}, not a condition", self.quote(expr.span)),
            );
            return Err(error.advise("compare it with something, using `==`"));
        }
        Ok(expr)
    }

    /// A value that stands on its own, outside any condition.
    pub(super) fn value(&mut self, tree: &tree::Expr, blanks: Blanks) -> Checked<Typed> {
        self.operators = OperatorCount::default();
        self.typed(tree, blanks)
    }

    /// Notes the first thing in the scenario that no built-in engine has.
    pub(super) fn need_engine(&mut self, what: impl FnOnce() -> String) {
        self.needs_engine
            .get_or_insert_with(|| format!("{} needs your own engine (`--engine`)", what()));
    }

    pub(super) fn typed(&mut self, tree: &tree::Expr, blanks: Blanks) -> Checked<Typed> {
        let tree = self.filled_in(tree)?;
        let (kind, found) = match &tree.kind {
            tree::ExprKind::Not(inner) => {
                self.operators.add(tree.span)?;
                let (inner, _) = self.operand(inner, "not", Type::Truth, Blanks::Refused)?;
                (ExprKind::Not(Box::new(inner)), Type::Truth)
            }
            tree::ExprKind::Negate(inner) => {
                self.operators.add(tree.span)?;
                self.negated(inner)?
            }
            tree::ExprKind::Binary(operator, sides) => {
                self.operators.add(tree.span)?;
                self.binary(*operator, sides, blanks)?
            }
            _ => self.leaf(&tree)?,
        };
        Ok((Expr { span: tree.span, kind }, found))
    }

    /// A sign is part of the number that it stands before, so the least one can be written too.
    fn negated(&mut self, inner: &tree::Expr) -> Checked<(ExprKind, Type)> {
        Ok(match inner.kind {
            tree::ExprKind::Number(number) => {
                let size = self.scope.number(&Arg::Given(number), "a number", 0..=LARGEST + 1)?;
                (ExprKind::Value(Value::Number(0_i64.saturating_sub_unsigned(size))), Type::Number)
            }
            tree::ExprKind::Decimal(span) => {
                (ExprKind::Value(Value::Decimal(-self.decimal(span)?)), Type::Decimal)
            }
            _ => {
                let (inner, found) = self.operand(inner, "-", Type::Number, Blanks::Refused)?;
                (ExprKind::Negate(Box::new(inner)), found)
            }
        })
    }

    fn decimal(&self, span: Span) -> Checked<f64> {
        let decimal = self.scope.source[span].parse().ok().filter(|it: &f64| it.is_finite());
        decimal.ok_or_else(|| {
            Diagnostic::new(span, format!("{} is too large for a decimal", self.quote(span)))
        })
    }

    /// What the table's cell holds, if `tree` is a `$name`.
    pub(super) fn filled_in<'t>(&self, tree: &'t tree::Expr) -> Checked<Cow<'t, tree::Expr>> {
        match tree.kind {
            tree::ExprKind::Column(column) => {
                tree::Expr::parse(self.scope.source, self.scope.text(column)?).map(Cow::Owned)
            }
            _ => Ok(Cow::Borrowed(tree)),
        }
    }

    /// Where a number is wanted, a decimal will do.
    fn operand(
        &mut self,
        tree: &tree::Expr,
        symbol: &str,
        wanted: Type,
        blanks: Blanks,
    ) -> Checked<Typed> {
        let (expr, found) = self.typed(tree, blanks)?;
        if found.compares_with(wanted) {
            return Ok((expr, found));
        }
        let message =
            format!("`{symbol}` needs {wanted}, but {} is {found}", self.quote(expr.span));
        Err(Diagnostic::new(expr.span, message))
    }

    fn binary(
        &mut self,
        operator: Operator,
        [left, right]: &[tree::Expr; 2],
        blanks: Blanks,
    ) -> Checked<(ExprKind, Type)> {
        let (takes, gives, blanks) = match operator {
            Operator::Equal | Operator::NotEqual => {
                return self.equality(operator, left, right, blanks);
            }
            Operator::And => (Type::Truth, Type::Truth, blanks),
            Operator::Or => (Type::Truth, Type::Truth, Blanks::Refused),
            _ if operator.compares() => (Type::Number, Type::Truth, Blanks::Refused),
            _ => (Type::Number, Type::Number, Blanks::Refused),
        };
        let mut side = |tree| self.operand(tree, operator.symbol(), takes, blanks);
        let (left, right) = (side(left)?, side(right)?);
        if operator.compares() {
            self.can_match(&left, &right)?;
        }
        let is_decimal = gives == Type::Number && [left.1, right.1].contains(&Type::Decimal);
        let gives = if is_decimal { Type::Decimal } else { gives };
        Ok((ExprKind::Binary(operator, Box::new([left.0, right.0])), gives))
    }

    fn equality(
        &mut self,
        operator: Operator,
        left: &tree::Expr,
        right: &tree::Expr,
        blanks: Blanks,
    ) -> Checked<(ExprKind, Type)> {
        let (left, left_type) = self.typed(left, Blanks::Refused)?;
        let right = self.filled_in(right)?;
        let takes_blank = operator == Operator::Equal
            && blanks == Blanks::Allowed
            && matches!(left.kind, ExprKind::Read(_) | ExprKind::Prev(_));
        if takes_blank && matches!(right.kind, tree::ExprKind::Blank) {
            return Ok((
                ExprKind::Blank { reading: Box::new(left), written: right.span },
                Type::Truth,
            ));
        }
        if let tree::ExprKind::Name(name, None) = right.kind {
            self.known_value(name, left_type)?;
        }
        let (right, right_type) = self.typed(&right, Blanks::Refused)?;
        if !left_type.compares_with(right_type) {
            let message = format!(
                "{} is {left_type}, so it can't be compared with {}, which is {right_type}",
                self.quote(left.span),
                self.quote(right.span)
            );
            return Err(Diagnostic::new(right.span, message));
        }
        let (left, right) = ((left, left_type), (right, right_type));
        self.can_match(&left, &right)?;
        Ok((ExprKind::Binary(operator, Box::new([left.0, right.0])), Type::Truth))
    }

    /// The values that are written as a word. Those of another game are known too, so that comparing
    /// one gives an error about its type.
    pub(super) fn named_values(&self) -> impl Iterator<Item = (&'static str, Value, Type)> {
        let games = [self.game].into_iter().chain(self.games.iter().map(|game| game.spec()));
        let own = games.flat_map(|game| &game.readings).map(|reading| reading.gives);
        let types = [Type::Truth, Type::Direction]
            .into_iter()
            .chain(own.filter(|it| matches!(it, Type::Word(_))));
        types.flat_map(|of| {
            of.named_values().into_iter().map(move |(word, value)| (word, value, of))
        })
    }

    fn named_value(&self, typed: &str) -> Option<(Value, Type)> {
        let named = self.named_values().find(|(word, ..)| word.eq_ignore_ascii_case(typed));
        named.map(|(_, value, of)| (value, of))
    }

    /// Beside a reading whose values are words, an unknown word is more likely a value than a reading.
    fn known_value(&self, name: Span, wanted: Type) -> Checked<()> {
        let typed = &self.scope.source[name];
        if !matches!(wanted, Type::Direction | Type::Word(_))
            || self.game.reading(typed).is_some()
            || self.named_value(typed).is_some()
        {
            return Ok(());
        }
        let choices = wanted.named_values().into_iter().map(|(word, _)| word);
        let error = Diagnostic::new(name, format!("{} is not {wanted}", quote(typed)));
        let mut advice = format!("write {}", either(choices.clone().map(quote)));
        if wanted != Type::Direction {
            advice += &format!("; an engine's own word goes in quotes: `\"{typed}\"`");
        }
        Err(error.suggest(typed, choices).advise(advice))
    }

    fn leaf(&mut self, tree: &tree::Expr) -> Checked<(ExprKind, Type)> {
        let (value, found) = match &tree.kind {
            tree::ExprKind::Number(number) => {
                let number = self.scope.number(&Arg::Given(*number), "a number", 0..=LARGEST)?;
                (Value::Number(number as i64), Type::Number)
            }
            tree::ExprKind::Cell(cell) => {
                (Value::Cell(self.scope.cell(cell, self.size)?), Type::Cell)
            }
            &tree::ExprKind::Decimal(span) => (Value::Decimal(self.decimal(span)?), Type::Decimal),
            &tree::ExprKind::Text(span) => {
                (Value::Text(unquote(&self.scope.source[span]).into()), Type::Text)
            }
            tree::ExprKind::Prev(inner) => return self.prev(inner),
            tree::ExprKind::Name(name, argument) => {
                let typed = &self.scope.source[*name];
                if let Some((spec, example)) = self.game.reading_as_used(typed, argument.is_some())
                {
                    let reading = self.reading(example, *name, argument.as_deref())?;
                    return Ok((ExprKind::Read(reading), spec.gives));
                }
                self.named_value(typed)
                    .filter(|_| argument.is_none())
                    .ok_or_else(|| self.unknown_reading(*name))?
            }
            _ => {
                return Err(Diagnostic::new(tree.span, "a blank can't stand here")
                    .advise("it goes after a reading, as in `expect time == _`"));
            }
        };
        Ok((ExprKind::Value(value), found))
    }

    fn prev(&mut self, inner: &tree::Expr) -> Checked<(ExprKind, Type)> {
        let (inner, found) = self.typed(inner, Blanks::Refused)?;
        let ExprKind::Read(reading) = inner.kind else {
            return Err(Diagnostic::new(
                inner.span,
                format!("`prev` takes a reading, but {} is not one", self.quote(inner.span)),
            ));
        };
        let index =
            self.remembered.iter().position(|&known| known == reading).unwrap_or_else(|| {
                self.remembered.push(reading);
                self.remembered.len() - 1
            });
        Ok((ExprKind::Prev(index), found))
    }

    pub(super) fn quote(&self, span: Span) -> String {
        quote(&self.scope.source[span])
    }
}
