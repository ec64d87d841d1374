//! Looks up the names in a condition and checks its types.

use std::borrow::Cow;

use super::kept::Kept;
use super::scope::{LARGEST, Scope};
use super::{Checked, Expr, ExprKind, Games};
use crate::model::{GameSpec, MOST_ITEMS, Size, Type, Value};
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
    pub remembered: Vec<Expr>,
    pub kept: Kept,
    pub reads_answer: bool,
    /// Why no built-in engine can play the scenario.
    pub needs_engine: Option<String>,
    /// Of the condition in hand, with those that a table's cells bring in.
    operators: OperatorCount,
}

pub(super) type Typed = (Expr, Type);

impl<'a> Conditions<'a> {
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
        self.begin_value();
        self.typed(tree, blanks)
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
    pub(super) fn operand(
        &mut self,
        tree: &tree::Expr,
        symbol: &str,
        wanted: Type,
        blanks: Blanks,
    ) -> Checked<Typed> {
        let typed = self.typed(tree, blanks)?;
        let (expr, found) = self.beside(typed, wanted);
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
            Operator::In | Operator::NotIn => return self.membership(operator, left, right),
            Operator::And => (Type::Truth, Type::Truth, blanks),
            Operator::Or => (Type::Truth, Type::Truth, Blanks::Refused),
            _ if operator.compares() => (Type::Number, Type::Truth, Blanks::Refused),
            _ => (Type::Number, Type::Number, Blanks::Refused),
        };
        let mut side = |tree| self.operand(tree, operator.symbol(), takes, blanks);
        let (mut left, mut right) = (side(left)?, side(right)?);
        if operator.compares() {
            self.can_match(&mut left, &mut right)?;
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
            && left.is_reading()
            && !matches!(left_type, Type::Picture(_));
        if takes_blank && matches!(right.kind, tree::ExprKind::Blank) {
            return Ok((
                ExprKind::Blank { reading: Box::new(left), written: right.span },
                Type::Truth,
            ));
        }
        if let tree::ExprKind::Name(name, args) = &right.kind
            && args.is_empty()
        {
            self.known_value(*name, left_type)?;
        }
        let right = self.typed(&right, Blanks::Refused)?;
        let (right, right_type) = self.beside(right, left_type);
        let (left, left_type) = self.beside((left, left_type), right_type);
        if !left_type.compares_with(right_type) {
            let message = format!(
                "{} is {left_type}, so it can't be compared with {}, which is {right_type}",
                self.quote(left.span),
                self.quote(right.span)
            );
            return Err(Diagnostic::new(right.span, message));
        }
        let (mut left, mut right) = ((left, left_type), (right, right_type));
        self.can_match(&mut left, &mut right)?;
        Ok((ExprKind::Binary(operator, Box::new([left.0, right.0])), Type::Truth))
    }

    fn membership(
        &mut self,
        operator: Operator,
        item: &tree::Expr,
        whole: &tree::Expr,
    ) -> Checked<(ExprKind, Type)> {
        let (item, whole) =
            (self.typed(item, Blanks::Refused)?, self.typed(whole, Blanks::Refused)?);
        let held = match whole.1 {
            Type::Text | Type::Word(_) => Type::Text,
            list if list.has_items() => list.item().unwrap_or(item.1),
            other => {
                let message = format!(
                    "`in` needs a list, a set or text, but {} is {other}",
                    self.quote(whole.0.span)
                );
                return Err(Diagnostic::new(whole.0.span, message));
            }
        };
        let (item, found) = self.beside(item, held);
        if !found.compares_with(held) {
            let (part, all) = (self.quote(item.span), self.quote(whole.0.span));
            let message =
                format!("{part} is {found}, so it can't be in {all}, which is {}", whole.1);
            return Err(Diagnostic::new(item.span, message));
        }
        let (mut item, mut whole) = ((item, found), whole);
        if whole.1.has_items() {
            self.can_match(&mut item, &mut whole)?;
        }
        Ok((ExprKind::Binary(operator, Box::new([item.0, whole.0])), Type::Truth))
    }

    /// A list whose items are all written out is a value.
    fn list(&mut self, written: &[tree::Expr]) -> Checked<(ExprKind, Type)> {
        if let Some(extra) = written.get(MOST_ITEMS) {
            return Err(Diagnostic::new(
                extra.span,
                format!("this list is past the limit of {MOST_ITEMS} items"),
            ));
        }
        let (mut items, mut held) = (Vec::new(), None::<&Type>);
        for tree in written {
            // The sign of a number is no operator of the condition.
            let is_number = matches!(&tree.kind, tree::ExprKind::Negate(it) if matches!(it.kind, tree::ExprKind::Number(_) | tree::ExprKind::Decimal(_)));
            let counted = is_number.then(|| std::mem::take(&mut self.operators));
            let (item, found) = self.typed(tree, Blanks::Refused)?;
            counted.into_iter().for_each(|counted| self.operators = counted);
            let error = |rest| {
                Diagnostic::new(item.span, format!("{} is {found}, {rest}", self.quote(item.span)))
            };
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

    /// Beside a reading whose values are words, an unknown word is more likely a value than a reading.
    fn known_value(&self, name: Span, wanted: Type) -> Checked<()> {
        let typed = &self.scope.source[name];
        if !matches!(wanted, Type::Direction | Type::Word(_))
            || self.is_name(typed)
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

    fn prev(&mut self, inner: &tree::Expr) -> Checked<(ExprKind, Type)> {
        let (inner, found) = self.typed(inner, Blanks::Refused)?;
        if !matches!(inner.kind, ExprKind::Read(_) | ExprKind::Call(..) | ExprKind::Board) {
            return Err(Diagnostic::new(
                inner.span,
                format!("`prev` takes a reading, but {} is not one", self.quote(inner.span)),
            ));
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

    pub(super) fn quote(&self, span: Span) -> String {
        quote(&self.scope.source[span])
    }
}
