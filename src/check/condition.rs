//! Looks up the names in a condition and checks its types.

use std::borrow::Cow;
use std::fmt::Display;

use super::kept::Kept;
use super::scope::{LARGEST, Scope};
use super::{Checked, Expr, ExprKind, Games};
use crate::model::{GameSpec, MOST_ITEMS, Size, Type, Value};
use crate::syntax::tree::{self, Arg, Binding, Operator};
use crate::syntax::{Diagnostic, OperatorCount, Span, unquote};
use crate::text::{either, quote};

/// Whether `READING == _` may stand here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blanks {
    Allowed,
    Refused,
}

/// Checks the values, steps and watches of one scenario, and notes what they need from its game.
pub(super) struct Checker<'a> {
    pub scope: &'a Scope<'a>,
    pub game: &'a GameSpec,
    pub games: Games,
    /// The size of the board at the current step. None if it is not known before the play.
    pub size: Option<Size>,
    pub remembered: Vec<Expr>,
    pub kept: Kept,
    pub reads_answer: bool,
    /// Why no built-in engine can play the scenario.
    pub needs_engine: Option<String>,
    /// The operators of the current condition, with those that a table's cells bring in.
    operators: OperatorCount,
}

pub(super) type Typed = (Expr, Type);
pub(super) type TypedKind = (ExprKind, Type);

impl<'a> Checker<'a> {
    pub(super) fn new(
        scope: &'a Scope<'a>,
        game: &'a GameSpec,
        games: Games,
        size: Option<Size>,
    ) -> Self {
        let needs_engine = game.is_declared().then(|| game.lacks_engine());
        let (remembered, operators) = (Vec::new(), OperatorCount::default());
        Self {
            scope,
            game,
            games,
            size,
            remembered,
            kept: Kept::default(),
            reads_answer: false,
            needs_engine,
            operators,
        }
    }

    pub(super) fn condition(&mut self, tree: &tree::Expr, blanks: Blanks) -> Checked<Expr> {
        let (expr, found) = self.value(tree, blanks)?;
        if found != Type::Truth {
            let error = self.error(expr.span, format!("is {found}, not a condition"));
            return Err(error.advise("compare it with something, using `==`"));
        }
        Ok(expr)
    }

    /// A value that stands on its own, outside any condition.
    pub(super) fn value(&mut self, tree: &tree::Expr, blanks: Blanks) -> Checked<Typed> {
        self.begin_value();
        self.typed_with(tree, blanks)
    }

    /// Starts the count of operators anew.
    pub(super) fn begin_value(&mut self) {
        self.operators = OperatorCount::default();
    }

    /// Notes the first thing in the scenario that no built-in engine has.
    pub(super) fn need_engine(&mut self, what: impl FnOnce() -> String) {
        self.needs_engine
            .get_or_insert_with(|| format!("{} needs your own engine (`--engine`)", what()));
    }

    /// A part of a value, in which no blank may stand.
    pub(super) fn typed(&mut self, tree: &tree::Expr) -> Checked<Typed> {
        self.typed_with(tree, Blanks::Refused)
    }

    fn typed_with(&mut self, tree: &tree::Expr, blanks: Blanks) -> Checked<Typed> {
        let tree = self.filled_in(tree)?;
        let (kind, found) = match &tree.kind {
            tree::ExprKind::Not(inner) => {
                self.operators.add(tree.span)?;
                let inner = self.typed(inner)?;
                let (inner, _) = self.operand(inner, "not", Type::Truth)?;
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

    /// A minus before a number is part of that number, so that `i64::MIN` can be written.
    fn negated(&mut self, inner: &tree::Expr) -> Checked<TypedKind> {
        Ok(match inner.kind {
            tree::ExprKind::Number(number) => {
                let size = self.scope.number(&Arg::Given(number), "a number", 0..=LARGEST + 1)?;
                (ExprKind::Value(Value::Number(0_i64.saturating_sub_unsigned(size))), Type::Number)
            }
            tree::ExprKind::Decimal(span) => {
                (ExprKind::Value(Value::Decimal(-self.decimal(span)?)), Type::Decimal)
            }
            _ => {
                let inner = self.typed(inner)?;
                let (inner, found) = self.operand(inner, "-", Type::Number)?;
                (ExprKind::Negate(Box::new(inner)), found)
            }
        })
    }

    fn decimal(&self, span: Span) -> Checked<f64> {
        let decimal = self.scope.source[span].parse().ok().filter(|it: &f64| it.is_finite());
        decimal.ok_or_else(|| self.error(span, "is too large for a decimal"))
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

    /// Fails unless the operator `symbol` can take this operand. A decimal counts as a number.
    fn operand(&mut self, typed: Typed, symbol: &str, wanted: Type) -> Checked<Typed> {
        let (expr, found) = self.coerce(typed, wanted);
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
    ) -> Checked<TypedKind> {
        let (mut left, mut right) = match operator {
            Operator::Equal | Operator::NotEqual => {
                let (left, right) = (self.typed(left)?, self.filled_in(right)?);
                if matches!(right.kind, tree::ExprKind::Blank)
                    && (operator, blanks) == (Operator::Equal, Blanks::Allowed)
                    && left.0.is_reading()
                    && !matches!(left.1, Type::Picture(_))
                {
                    let blank = ExprKind::Blank { reading: Box::new(left.0), written: right.span };
                    return Ok((blank, Type::Truth));
                }
                self.equality(left, &right)?
            }
            Operator::In | Operator::NotIn => self.membership(left, right)?,
            _ => {
                let (takes, blanks) = match operator {
                    Operator::And => (Type::Truth, blanks),
                    Operator::Or => (Type::Truth, Blanks::Refused),
                    _ => (Type::Number, Blanks::Refused),
                };
                let mut side = |tree| {
                    let side = self.typed_with(tree, blanks)?;
                    self.operand(side, operator.symbol(), takes)
                };
                (side(left)?, side(right)?)
            }
        };
        if operator.compares() || right.1.has_items() {
            self.can_match(&mut left, &mut right)?;
        }
        let gives = match operator.binding() {
            binding if binding < Binding::Sum => Type::Truth,
            _ if [left.1, right.1].contains(&Type::Decimal) => Type::Decimal,
            _ => Type::Number,
        };
        Ok((ExprKind::Binary(operator, Box::new([left.0, right.0])), gives))
    }

    /// The two sides of `==` or `!=`.
    fn equality(&mut self, left: Typed, right: &tree::Expr) -> Checked<(Typed, Typed)> {
        if let Some(name) = right.bare_name() {
            self.known_value(name, left.1)?;
        }
        let right = self.typed(right)?;
        let (right, right_type) = self.coerce(right, left.1);
        let (left, left_type) = self.coerce(left, right_type);
        if !left_type.compares_with(right_type) {
            let (one, other) = (self.quote(left.span), self.quote(right.span));
            let message = format!(
                "{one} is {left_type}, so it can't be compared with {other}, which is {right_type}"
            );
            return Err(Diagnostic::new(right.span, message));
        }
        Ok(((left, left_type), (right, right_type)))
    }

    /// The two sides of `in` or `not in`.
    fn membership(&mut self, item: &tree::Expr, whole: &tree::Expr) -> Checked<(Typed, Typed)> {
        let (item, (whole, whole_type)) = (self.typed(item)?, self.typed(whole)?);
        let held = match whole_type {
            Type::Text | Type::Word(_) => Type::Text,
            list if list.has_items() => list.item().unwrap_or(item.1),
            other => {
                let all = self.quote(whole.span);
                let message = format!("`in` needs a list, a set or text, but {all} is {other}");
                return Err(Diagnostic::new(whole.span, message));
            }
        };
        let (item, found) = self.coerce(item, held);
        if !found.compares_with(held) {
            let all = self.quote(whole.span);
            let complaint = format!("is {found}, so it can't be in {all}, which is {whole_type}");
            return Err(self.error(item.span, complaint));
        }
        Ok(((item, found), (whole, whole_type)))
    }

    /// A list whose items are all written out is a value.
    fn list(&mut self, written: &[tree::Expr]) -> Checked<TypedKind> {
        if let Some(extra) = written.get(MOST_ITEMS) {
            return Err(Diagnostic::past_limit(extra.span, "this list", MOST_ITEMS, "items"));
        }
        let (mut items, mut held) = (Vec::new(), None::<&Type>);
        for tree in written {
            // The sign of a number is no operator of the condition.
            let (item, found) = match &tree.kind {
                tree::ExprKind::Negate(inner) if inner.is_numeral() => {
                    let (kind, found) = self.negated(inner)?;
                    (Expr { span: tree.span, kind }, found)
                }
                _ => self.typed(tree)?,
            };
            let error = |rest| self.error(item.span, format!("is {found}, {rest}"));
            held = match (held, found.as_item()) {
                (_, None) => return Err(error("which no list can hold".to_owned())),
                (Some(first), _) if !first.compares_with(found) => {
                    return Err(error(format!("but the first item is {first}")));
                }
                (Some(Type::Decimal), _) => held,
                (_, own) => own,
            };
            items.push(item);
        }
        let values: Option<_> = items.iter().map(|item| item.written_out().cloned()).collect();
        let kind =
            values.map_or(ExprKind::List(items.into()), |it| ExprKind::Value(Value::List(it)));
        Ok((kind, Type::List(held)))
    }

    /// The cell in this row and this column.
    pub(super) fn pair(&mut self, [row, col]: [&tree::Expr; 2]) -> Checked<ExprKind> {
        let mut whole = |tree| self.argument(tree, Type::Number, "a row or a column is");
        Ok(ExprKind::Pair(Box::new([whole(row)?, whole(col)?])))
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

    /// Whether `typed` names a reading or a kept value.
    pub(super) fn is_name(&self, typed: &str) -> bool {
        self.game.reading(typed).is_some() || self.kept.find(typed).is_some()
    }

    pub(super) fn named_value(&self, typed: &str) -> Option<(Value, Type)> {
        let named = self.named_values().find(|(word, ..)| word.eq_ignore_ascii_case(typed));
        named.map(|(_, value, of)| (value, of))
    }

    /// Refuses an unknown `name` that is compared with text, a direction or a game's word. It is
    /// more likely a misspelt value than a misspelt reading.
    fn known_value(&self, name: Span, wanted: Type) -> Checked<()> {
        let typed = &self.scope.source[name];
        if !matches!(wanted, Type::Text | Type::Direction | Type::Word(_))
            || self.is_name(typed)
            || self.named_value(typed).is_some()
        {
            return Ok(());
        }
        if wanted == Type::Text {
            let advice =
                format!("text goes in double quotes, as in `\"{typed}\"`, and is never null");
            return Err(self.unknown_name(name, &[]).advise(advice));
        }
        let choices = wanted.named_values().into_iter().map(|(word, _)| word);
        let error = self.error(name, format!("is not {wanted}"));
        let mut advice = format!("write {}", either(choices.clone().map(quote)));
        if wanted != Type::Direction {
            advice += &format!("; an engine's own word goes in quotes: `\"{typed}\"`");
        }
        Err(error.suggest(typed, choices).advise(advice))
    }

    fn leaf(&mut self, tree: &tree::Expr) -> Checked<TypedKind> {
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
            tree::ExprKind::List(items) => return self.list(items),
            tree::ExprKind::Pair(parts) => return Ok((self.pair(parts.each_ref())?, Type::Cell)),
            tree::ExprKind::Picture(None) => return Ok((ExprKind::Board, Type::Picture(None))),
            &tree::ExprKind::Picture(Some(name)) => {
                let layer = self.layer(name)?;
                return Ok((ExprKind::Read(layer), Type::Picture(Some(layer.index))));
            }
            tree::ExprKind::Name(name, args) => return self.name(*name, args),
            _ => {
                return Err(Diagnostic::new(tree.span, "a blank can't stand here")
                    .advise("it goes after a reading, as in `expect time == _`"));
            }
        };
        Ok((ExprKind::Value(value), found))
    }

    fn prev(&mut self, inner: &tree::Expr) -> Checked<TypedKind> {
        let (inner, found) = self.typed(inner)?;
        if !matches!(inner.kind, ExprKind::Read(_) | ExprKind::Call(..) | ExprKind::Board) {
            let message =
                format!("`prev` takes a reading, but {} is not one", self.quote(inner.span));
            return Err(Diagnostic::new(inner.span, message));
        }
        Ok((ExprKind::Prev(self.remember(inner)), found))
    }

    /// The index under which `reading` is read before every tick.
    pub(super) fn remember(&mut self, reading: Expr) -> usize {
        self.remembered.iter().position(|known| *known == reading).unwrap_or_else(|| {
            self.remembered.push(reading);
            self.remembered.len() - 1
        })
    }

    pub(super) fn error(&self, span: Span, complaint: impl Display) -> Diagnostic {
        self.scope.source.error(span, complaint)
    }

    pub(super) fn quote(&self, span: Span) -> String {
        quote(&self.scope.source[span])
    }
}
