//! Looks up the names in a condition and checks its types.

use std::borrow::Cow;

use super::scope::{LARGEST, Scope};
use super::{Checked, Expr, ExprKind};
use crate::games::{Entry, Game, Reading, Size, Type, Value, game2048};
use crate::syntax::tree::{self, Arg, Argument, Operator};
use crate::syntax::{Diagnostic, Fragment, OperatorCount, Span};
use crate::text::{either, look_up, quote};

/// Whether `READING == _` may stand here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blanks {
    Allowed,
    Refused,
}

/// Reads the conditions of one scenario, and notes what they need from its game.
pub(super) struct Conditions<'a> {
    pub scope: &'a Scope<'a>,
    pub game: Game,
    /// None if the set-up has an error.
    pub size: Option<Size>,
    pub remembered: Vec<Reading>,
    pub reads_answer: bool,
    /// Of the condition in hand, with those that a table's cells bring in.
    operators: OperatorCount,
}

type Typed = (Expr, Type);

impl<'a> Conditions<'a> {
    pub(super) fn new(scope: &'a Scope<'a>, game: Game, size: Option<Size>) -> Self {
        let operators = OperatorCount::default();
        Self { scope, game, size, remembered: Vec::new(), reads_answer: false, operators }
    }

    pub(super) fn condition(&mut self, tree: &tree::Expr, blanks: Blanks) -> Checked<Expr> {
        self.operators = OperatorCount::default();
        let (expr, found) = self.typed(tree, blanks)?;
        if found != Type::Truth {
            let error = Diagnostic::new(
                expr.span,
                format!("{} is {found}, not a condition", self.quote(expr.span)),
            );
            return Err(error.advise("compare it with something, using `==`"));
        }
        Ok(expr)
    }

    fn typed(&mut self, tree: &tree::Expr, blanks: Blanks) -> Checked<Typed> {
        let tree = self.filled_in(tree)?;
        let mut prefix = |inner, symbol, takes, wrap: fn(_) -> _| {
            self.operators.add(tree.span)?;
            let inner = self.operand(inner, symbol, takes, Blanks::Refused)?;
            Ok((wrap(Box::new(inner)), takes))
        };
        let (kind, found) = match &tree.kind {
            tree::ExprKind::Not(inner) => prefix(inner, "not", Type::Truth, ExprKind::Not)?,
            tree::ExprKind::Negate(inner) => prefix(inner, "-", Type::Number, ExprKind::Negate)?,
            tree::ExprKind::Binary(operator, sides) => {
                self.operators.add(tree.span)?;
                self.binary(*operator, sides, blanks)?
            }
            _ => self.leaf(&tree)?,
        };
        Ok((Expr { span: tree.span, kind }, found))
    }

    /// What the table's cell holds, if `tree` is a `$name`.
    fn filled_in<'t>(&self, tree: &'t tree::Expr) -> Checked<Cow<'t, tree::Expr>> {
        match tree.kind {
            tree::ExprKind::Column(column) => {
                tree::Expr::parse(self.scope.source, self.scope.text(column)?).map(Cow::Owned)
            }
            _ => Ok(Cow::Borrowed(tree)),
        }
    }

    fn operand(
        &mut self,
        tree: &tree::Expr,
        symbol: &str,
        wanted: Type,
        blanks: Blanks,
    ) -> Checked<Expr> {
        match self.typed(tree, blanks)? {
            (expr, found) if found == wanted => Ok(expr),
            (expr, found) => Err(self.wrong_type(expr.span, found, symbol, wanted)),
        }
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
        Ok((ExprKind::Binary(operator, Box::new([side(left)?, side(right)?])), gives))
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
        if left_type != right_type {
            let message = format!(
                "{} is {left_type}, so it can't be compared with {}, which is {right_type}",
                self.quote(left.span),
                self.quote(right.span)
            );
            return Err(Diagnostic::new(right.span, message));
        }
        Ok((ExprKind::Binary(operator, Box::new([left, right])), Type::Truth))
    }

    /// Beside `heading` or `death`, an unknown word is more likely a value than a reading.
    fn known_value(&self, name: Span, wanted: Type) -> Checked<()> {
        let typed = &self.scope.source[name];
        let known = self.game.reading(typed).is_some() || look_up(typed, &Value::NAMED).is_some();
        let fitting = Value::NAMED.iter().filter(|(_, value)| value.type_of() == wanted);
        let choices = fitting.map(|&(word, _)| word);
        if known || !matches!(wanted, Type::Direction | Type::Death) {
            return Ok(());
        }
        let error = Diagnostic::new(name, format!("{} is not {wanted}", quote(typed)));
        let advice = format!("write {}", either(choices.clone().map(quote)));
        Err(error.suggest(typed, choices).advise(advice))
    }

    fn leaf(&mut self, tree: &tree::Expr) -> Checked<(ExprKind, Type)> {
        let value = match &tree.kind {
            tree::ExprKind::Number(number) => {
                Value::Number(
                    self.scope.number(&Arg::Given(*number), "a number", 0..=LARGEST)? as i64
                )
            }
            tree::ExprKind::Cell(cell) => Value::Cell(self.scope.cell(cell, self.size)?),
            tree::ExprKind::Prev(inner) => return self.prev(inner),
            tree::ExprKind::Name(name, argument) => {
                match self.game.reading(&self.scope.source[*name]) {
                    Some(entry) => {
                        return Ok((
                            ExprKind::Read(self.reading(entry, *name, argument.as_ref())?),
                            entry.gives,
                        ));
                    }
                    None => look_up(&self.scope.source[*name], &Value::NAMED)
                        .filter(|_| argument.is_none())
                        .ok_or_else(|| self.unknown(*name))?,
                }
            }
            _ => {
                return Err(Diagnostic::new(tree.span, "a blank can't stand here")
                    .advise("it goes after a reading, as in `expect time == _`"));
            }
        };
        Ok((ExprKind::Value(value), value.type_of()))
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

    fn reading(
        &mut self,
        entry: &Entry,
        name: Span,
        argument: Option<&Argument>,
    ) -> Checked<Reading> {
        let scope = self.scope;
        let tile = |cell: &tree::Cell| scope.cell(cell, self.size).map(Reading::Tile);
        let best = |moves| {
            scope
                .number(&moves, "the moves of `best`", 0..=game2048::DEEPEST_SEARCH.into())
                .map(|moves| Reading::Best(moves as u32))
        };
        let misuse = |complaint| {
            Err(Diagnostic::new(name, format!("`{}` {complaint}", entry.name))
                .advise(format!("write it like `{}`", self.game.spell(entry.reading))))
        };
        self.reads_answer |= entry.reading == Reading::Answer;
        match (entry.reading, argument) {
            (Reading::Tile(_), Some(Argument::Cell(cell))) => tile(cell),
            (Reading::Tile(_), Some(&Argument::Column(column))) => {
                tile(&*scope.value(&Arg::Column(column))?)
            }
            (Reading::Tile(_), _) => misuse("needs a row and a column"),
            (Reading::Best(_), Some(&Argument::Number(moves))) => best(Arg::Given(moves)),
            (Reading::Best(_), Some(&Argument::Column(column))) => best(Arg::Column(column)),
            (Reading::Best(_), _) => misuse("needs a number of moves"),
            (_, Some(_)) => misuse("takes nothing after it"),
            (reading, None) => Ok(reading),
        }
    }

    fn unknown(&self, name: Span) -> Diagnostic {
        let (typed, game) = (&self.scope.source[name], self.game);
        let readings = game.readings().iter().map(|entry| entry.name);
        let error = match Game::ALL.into_iter().find(|other| other.reading(typed).is_some()) {
            Some(owner) => Diagnostic::new(
                name,
                format!("{} is a reading of {owner}, but this scenario plays {game}", quote(typed)),
            ),
            None => Diagnostic::new(name, format!("unknown reading {}", quote(typed)))
                .suggest(typed, readings.clone().chain(Value::NAMED.map(|(name, _)| name))),
        };
        error.advise(format!(
            "the readings of {game} are {}",
            readings.collect::<Vec<_>>().join(", ")
        ))
    }

    fn wrong_type(&self, span: Span, found: Type, symbol: &str, wanted: Type) -> Diagnostic {
        Diagnostic::new(
            span,
            format!("`{symbol}` needs {wanted}, but {} is {found}", self.quote(span)),
        )
    }

    fn quote(&self, span: Span) -> String {
        quote(&self.scope.source[span])
    }
}
