//! Looks up a reading, and checks what stands in its parentheses.

use super::condition::{Blanks, Conditions};
use super::{Checked, Expr, ExprKind};
use crate::model::{CellSource, Cells, DEEPEST_SEARCH, Mark, Reading, ReadingKind, Type, Value};
use crate::syntax::tree::{self, Arg};
use crate::syntax::{Diagnostic, Span};
use crate::text::quote;

impl Conditions<'_> {
    /// `example` with the argument that is written.
    pub(super) fn reading(
        &mut self,
        example: Reading,
        at: Span,
        argument: Option<&tree::Expr>,
    ) -> Checked<Reading> {
        let (scope, game) = (self.scope, self.game);
        let name = &game.readings[usize::from(example.index)].name;
        let search = |moves| {
            let what = format!("the moves of `{name}`");
            let moves = scope.number(&moves, &what, 0..=DEEPEST_SEARCH.into())?;
            Ok(Reading { moves: moves as u32, ..example })
        };
        let misuse = |complaint| {
            Diagnostic::new(at, format!("`{name}` {complaint}"))
                .advise(format!("write it like `{}`", game.spell(example)))
        };
        self.reads_answer |= example.kind == ReadingKind::Answer;
        if example.kind == ReadingKind::Declared {
            self.need_engine(|| format!("the reading `{name}`"));
        }
        let Some(argument) = argument.filter(|_| example.kind.takes_argument()) else {
            return match example.kind {
                kind if kind.takes_cell() => Err(misuse("needs a row and a column")),
                ReadingKind::Search => Err(misuse("needs a number of moves")),
                ReadingKind::Count => Err(misuse("needs what to count")),
                _ if argument.is_some() => Err(misuse("takes nothing after it")),
                _ => Ok(example),
            };
        };
        match (example.kind, &argument.kind) {
            (ReadingKind::Search, &tree::ExprKind::Number(moves)) => search(Arg::Given(moves)),
            (ReadingKind::Search, &tree::ExprKind::Column(column)) => search(Arg::Column(column)),
            (ReadingKind::Search, _) => Err(misuse("needs a number of moves")),
            (ReadingKind::Count, _) => {
                let (counted, _) = self.typed(argument, Blanks::Refused)?;
                let mark = self.counted(&counted).ok_or_else(|| match game.cells {
                    Cells::Integers => misuse("needs a number"),
                    _ => misuse("needs a symbol in double quotes"),
                })?;
                Ok(Reading { mark: mark?, ..example })
            }
            _ => {
                let (place, found) = self.typed(argument, Blanks::Refused)?;
                let from = |source| Ok(Reading { cell_source: Some(source), ..example });
                match place.kind {
                    ExprKind::Value(Value::Cell(cell)) => Ok(Reading { cell, ..example }),
                    ExprKind::Read(it) if found == Type::Cell => from(CellSource::Now(it.index)),
                    ExprKind::Prev(index) if found == Type::Cell => {
                        from(CellSource::Before(self.remembered[index].index))
                    }
                    _ => Err(misuse("needs a row and a column")),
                }
            }
        }
    }

    /// None if `expr` is not of the kind that the game's cells are.
    fn counted(&self, expr: &Expr) -> Option<Checked<Mark>> {
        match (&self.game.cells, &expr.kind) {
            (Cells::Integers, &ExprKind::Value(Value::Number(number))) => {
                Some(Ok(Mark::of_integer(number)))
            }
            (Cells::Characters(_), ExprKind::Value(Value::Text(text))) => {
                Some(self.symbol(expr.span, text))
            }
            _ => None,
        }
    }

    /// Refuses a comparison with a written value that the other side can never have.
    pub(super) fn can_match(&mut self, one: &(Expr, Type), other: &(Expr, Type)) -> Checked<()> {
        for ((subject, of), (written, _)) in [(one, other), (other, one)] {
            let reading = match subject.kind {
                ExprKind::Read(reading) => Some(reading.kind),
                ExprKind::Prev(index) => Some(self.remembered[index].kind),
                _ => None,
            };
            match (&written.kind, of) {
                // `1.024` is more likely a thousand with a separator.
                (ExprKind::Value(Value::Decimal(_)), Type::Number) if reading.is_some() => {
                    let name = self.quote(subject.span);
                    let error = Diagnostic::new(written.span, format!("{name} is never a decimal"));
                    return Err(error.advise("a whole number is written with digits alone"));
                }
                (ExprKind::Value(Value::Text(text)), Type::Word(words))
                    if !words.all.contains(&&**text) =>
                {
                    self.need_engine(|| format!("{} such as {}", words.what, quote(text)));
                }
                (ExprKind::Value(Value::Text(text)), _)
                    if reading == Some(ReadingKind::Symbol)
                        && self.game.picture_keyword() == "map" =>
                {
                    self.symbol(written.span, text)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The mark of a map that is shown as `text`.
    fn symbol(&self, span: Span, text: &str) -> Checked<Mark> {
        let mark = text.parse().ok().and_then(|letter| self.game.symbol(letter));
        mark.filter(|mark| mark.to_string() == text).ok_or_else(|| {
            let (typed, game) = (self.quote(span), self.game);
            Diagnostic::new(span, format!("{typed} is not a symbol of {game}"))
                .advise(format!("write {}", game.legend()))
        })
    }

    pub(super) fn unknown_reading(&self, name: Span) -> Diagnostic {
        let (typed, game) = (&self.scope.source[name], self.game);
        let readings = game.readings.iter().map(|reading| reading.name.as_str());
        let owner = self.games.iter().map(|it| it.spec()).find(|it| it.reading(typed).is_some());
        let error = match owner.filter(|_| !game.is_declared()) {
            Some(owner) => Diagnostic::new(
                name,
                format!("{} is a reading of {owner}, but this scenario plays {game}", quote(typed)),
            ),
            None => Diagnostic::new(name, format!("unknown reading {}", quote(typed))).suggest(
                typed,
                readings.clone().chain(self.named_values().map(|(word, ..)| -> &str { word })),
            ),
        };
        let all = readings.collect::<Vec<_>>().join(", ");
        error.advise(format!(
            "the readings of {game} are {all}; `reading NAME: TYPE` in the header declares another"
        ))
    }
}
