//! Looks up the names in a condition and checks its types.

use std::borrow::Cow;

use super::scope::{LARGEST, Scope};
use super::{Checked, Expr, ExprKind, Games};
use crate::model::{DEEPEST_SEARCH, GameSpec, Reading, ReadingKind, Size, Type, Value};
use crate::syntax::tree::{self, Arg, Operator};
use crate::syntax::{Diagnostic, Fragment, OperatorCount, Span};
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
        let operators = OperatorCount::default();
        Self { scope, game, games, size, remembered: Vec::new(), reads_answer: false, operators }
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

    /// The values that are written as a word. Those of another game are known too, so that comparing
    /// one gives an error about its type.
    fn named_values(&self) -> impl Iterator<Item = (&'static str, Value, Type)> {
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
        let advice = format!("write {}", either(choices.clone().map(quote)));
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
            tree::ExprKind::Decimal(_) | tree::ExprKind::Text(_) => {
                let error = Diagnostic::new(tree.span, "no reading has a value like this");
                return Err(error.advise("numbers are whole, and are written with digits alone"));
            }
            tree::ExprKind::Prev(inner) => return self.prev(inner),
            tree::ExprKind::Name(name, argument) => {
                let typed = &self.scope.source[*name];
                if let Some((spec, example)) = self.game.reading(typed) {
                    let reading = self.reading(example, *name, argument.as_deref())?;
                    return Ok((ExprKind::Read(reading), spec.gives));
                }
                self.named_value(typed)
                    .filter(|_| argument.is_none())
                    .ok_or_else(|| self.unknown(*name))?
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

    /// `example` with the argument that is written.
    fn reading(
        &mut self,
        example: Reading,
        at: Span,
        argument: Option<&tree::Expr>,
    ) -> Checked<Reading> {
        let (scope, game) = (self.scope, self.game);
        let name = &game.readings[usize::from(example.index)].name;
        let at_cell =
            |cell: &tree::Cell| Ok(Reading { cell: scope.cell(cell, self.size)?, ..example });
        let search = |moves| {
            let moves = scope.number(
                &moves,
                &format!("the moves of `{name}`"),
                0..=DEEPEST_SEARCH.into(),
            )?;
            Ok(Reading { moves: moves as u32, ..example })
        };
        let misuse = |complaint| {
            Err(Diagnostic::new(at, format!("`{name}` {complaint}"))
                .advise(format!("write it like `{}`", game.spell(example))))
        };
        self.reads_answer |= example.kind == ReadingKind::Answer;
        match (example.kind, argument.map(|argument| &argument.kind)) {
            (ReadingKind::AtCell, Some(tree::ExprKind::Cell(cell))) => at_cell(cell),
            (ReadingKind::AtCell, Some(&tree::ExprKind::Column(column))) => {
                at_cell(&*scope.value(&Arg::Column(column))?)
            }
            (ReadingKind::AtCell, _) => misuse("needs a row and a column"),
            (ReadingKind::Search, Some(&tree::ExprKind::Number(moves))) => {
                search(Arg::Given(moves))
            }
            (ReadingKind::Search, Some(&tree::ExprKind::Column(column))) => {
                search(Arg::Column(column))
            }
            (ReadingKind::Search, _) => misuse("needs a number of moves"),
            (_, Some(_)) => misuse("takes nothing after it"),
            (_, None) => Ok(example),
        }
    }

    fn unknown(&self, name: Span) -> Diagnostic {
        let (typed, game) = (&self.scope.source[name], self.game);
        let readings = game.readings.iter().map(|reading| reading.name.as_str());
        let error =
            match self.games.iter().map(|it| it.spec()).find(|it| it.reading(typed).is_some()) {
                Some(owner) => Diagnostic::new(
                    name,
                    format!(
                        "{} is a reading of {owner}, but this scenario plays {game}",
                        quote(typed)
                    ),
                ),
                None => Diagnostic::new(name, format!("unknown reading {}", quote(typed))).suggest(
                    typed,
                    readings.clone().chain(self.named_values().map(|(word, ..)| -> &str { word })),
                ),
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
