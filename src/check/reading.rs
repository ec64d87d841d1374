//! Looks up a reading, and checks what stands in its parentheses.

use std::borrow::Cow;
use std::sync::Arc;

use super::condition::{Checker, Typed, TypedKind};
use super::{Checked, Expr, ExprKind};
use crate::model::{
    DEEPEST_SEARCH, GameSpec, Notation, Reading, ReadingKind, ReadingSpec, Type, Value,
};
use crate::syntax::tree::{self, Arg, Number};
use crate::syntax::{Diagnostic, Span};
use crate::text::{count, quote};

impl<'a> Checker<'a> {
    /// A kept value, a reading with its `args`, or a value that is written as a word.
    pub(super) fn name(&mut self, name: Span, args: &[tree::Expr]) -> Checked<TypedKind> {
        let typed = &self.scope.source[name];
        if let Some((index, kept)) = self.kept.find(typed).filter(|_| args.is_empty()) {
            return self.kept.is_ready(index, name).map(|()| (ExprKind::Kept(index), kept));
        }
        let Some((spec, reading)) = self.game.reading_as_used(typed, !args.is_empty()) else {
            let named = self.named_value(typed).filter(|_| args.is_empty());
            let (value, found) = named.ok_or_else(|| self.unknown_reading(name))?;
            return Ok((ExprKind::Value(value), found));
        };
        let gives =
            if spec.layer.is_some() { Type::Picture(Some(reading.index)) } else { spec.gives };
        Ok((self.reading(spec, reading, name, args)?, gives))
    }

    /// The reading of the layer with this name.
    pub(super) fn layer(&mut self, name: Span) -> Checked<Reading> {
        let (typed, game) = (&self.scope.source[name], self.game);
        let layers = || game.each_reading().filter(|(spec, _)| spec.layer.is_some());
        let Some((spec, reading)) = layers().find(|it| it.0.name.eq_ignore_ascii_case(typed))
        else {
            let error = Diagnostic::new(name, format!("unknown layer {}", quote(typed)));
            let advice = format!("declare it in the header, as in `layer {typed}: numbers`");
            return Err(error.suggest(typed, layers().map(|it| &*it.0.name)).advise(advice));
        };
        self.need_engine(|| format!("the layer `{}`", spec.name));
        Ok(reading)
    }

    fn reading(
        &mut self,
        spec: &ReadingSpec,
        reading: Reading,
        at: Span,
        args: &[tree::Expr],
    ) -> Checked<ExprKind> {
        let (scope, game, name) = (self.scope, self.game, &spec.name);
        let search = |moves| {
            let what = format!("the moves of `{name}`");
            let moves = scope.number(&moves, &what, 0..=DEEPEST_SEARCH.into())?;
            Ok(ExprKind::Read(Reading { moves: moves as u32, ..reading }))
        };
        let misuse = |complaint: &str, example: String| {
            Diagnostic::new(at, format!("`{name}` {complaint}"))
                .advise(format!("write it like `{example}`"))
        };
        self.reads_answer |= reading.kind == ReadingKind::Answer;
        if reading.kind.is_declared() {
            self.need_engine(|| format!("the reading `{name}`"));
        }
        let args = match (reading.kind, args) {
            (ReadingKind::Question, _) => self.question(spec, at, args)?,
            (ReadingKind::Search, &[tree::Expr { kind: tree::ExprKind::Number(moves), .. }]) => {
                return search(Arg::Given(moves));
            }
            (ReadingKind::Search, &[tree::Expr { kind: tree::ExprKind::Column(column), .. }]) => {
                return search(Arg::Column(column));
            }
            (ReadingKind::Search, _) => {
                return Err(misuse("needs a number of moves", game.spell(reading)));
            }
            (ReadingKind::Count, _) => self.counted(args, |complaint, example| {
                misuse(complaint, format!("{name}({example})"))
            })?,
            (kind, _) if kind.takes_cell() => {
                let place = self.place(kind, args)?;
                let place =
                    place.ok_or_else(|| misuse("needs a row and a column", game.spell(reading)))?;
                if let (ReadingKind::AtCell, Some(&Value::Cell(cell))) =
                    (kind, place[0].written_out())
                {
                    return Ok(ExprKind::Read(Reading { cell, ..reading }));
                }
                place
            }
            (_, []) => return Ok(ExprKind::Read(reading)),
            _ => return Err(misuse("takes nothing after it", name.clone())),
        };
        Ok(ExprKind::Call(reading, args.into()))
    }

    /// The arguments of a declared reading. `(2,3)` is one cell or two numbers, as it is declared.
    fn question(
        &mut self,
        spec: &ReadingSpec,
        at: Span,
        args: &[tree::Expr],
    ) -> Checked<Vec<Expr>> {
        let args = match (&spec.takes[..], args) {
            ([Type::Cell], [row, col]) => {
                vec![tree::Expr::in_parentheses(row.span.to(col.span), args.to_vec())?].into()
            }
            ([_, _], [tree::Expr { kind: tree::ExprKind::Cell(cell), .. }]) => {
                Cow::from_iter([&cell.row, &cell.col].map(number_or_column))
            }
            _ => Cow::Borrowed(args),
        };
        count_arguments(&spec.name, spec.takes.len(), args.len(), at)
            .map_err(|error| error.advise(format!("it is declared as `{}`", spec.declaration())))?;
        self.arguments(&spec.name, &args, &spec.takes)
    }

    /// The picture that `args` may begin with, what describes it, and the other arguments.
    fn picture_first<'t>(
        &mut self,
        args: &'t [tree::Expr],
    ) -> Checked<(Option<Expr>, &'a GameSpec, &'t [tree::Expr])> {
        if let [first, rest @ ..] = args
            && !rest.is_empty()
            && self.is_picture(&*self.filled_in(first)?)
            && let (picture, Type::Picture(layer)) = self.typed(first)?
        {
            return Ok((Some(picture), self.game.layer(layer), rest));
        }
        Ok((None, self.game, args))
    }

    fn is_picture(&self, tree: &tree::Expr) -> bool {
        match &tree.kind {
            tree::ExprKind::Picture(_) => true,
            tree::ExprKind::Prev(inner) => self.is_picture(inner),
            _ if let Some(name) = tree.bare_name() => {
                let typed = &self.scope.source[name];
                matches!(self.kept.find(typed), Some((_, Type::Picture(_))))
                    || self.game.reading(typed).is_some_and(|it| it.0.layer.is_some())
            }
            _ => false,
        }
    }

    /// The cell of a reading that takes one, after the picture if `symbol` has one. None if it is no cell.
    fn place(&mut self, kind: ReadingKind, args: &[tree::Expr]) -> Checked<Option<Vec<Expr>>> {
        let (picture, _, rest) = match kind {
            ReadingKind::Symbol => self.picture_first(args)?,
            _ => (None, self.game, args),
        };
        // A layer may have another size than the board.
        let size = self.size.take_if(|_| picture.is_some());
        let cell = match rest {
            [cell] => self.typed(cell).map(|(cell, of)| (of == Type::Cell).then_some(cell)),
            [row, col] => {
                self.pair([row, col]).map(|kind| Some(Expr { span: row.span.to(col.span), kind }))
            }
            _ => Ok(None),
        };
        self.size = self.size.or(size);
        Ok(cell?.map(|cell| picture.into_iter().chain([cell]).collect()))
    }

    /// The arguments of `count`. `misuse` makes an error of a complaint and an example.
    fn counted(
        &mut self,
        args: &[tree::Expr],
        misuse: impl Fn(&str, String) -> Diagnostic,
    ) -> Checked<Vec<Expr>> {
        let (picture, pictured, rest) = self.picture_first(args)?;
        let has_numbers = pictured.cells.notation() == Notation::Numbers;
        let example = || match pictured.cells.alphabet().and_then(|all| all.listed.last()) {
            _ if has_numbers => "3".to_owned(),
            last => {
                Value::Text(last.map_or(".".to_owned(), ToString::to_string).into()).to_string()
            }
        };
        let [counted] = rest else { return Err(misuse("needs what to count", example())) };
        let counted = self.typed(counted)?;
        let (mut counted, found) =
            self.coerce(counted, if has_numbers { Type::Number } else { Type::Text });
        match found {
            _ if found.has_items() && picture.is_none() => {}
            Type::Number if has_numbers => {}
            Type::Text if !has_numbers => self.as_symbol(&mut counted, pictured)?,
            _ if has_numbers => return Err(misuse("needs a number", example())),
            _ => return Err(misuse("needs a symbol in double quotes", example())),
        }
        Ok(picture.into_iter().chain([counted]).collect())
    }

    /// The description of the board or the layer that `expr` reads, if `expr` is a `symbol(…)`.
    fn pictured_by(&self, expr: &Expr) -> Option<&'a GameSpec> {
        match &expr.kind {
            ExprKind::Prev(index) => self.pictured_by(&self.remembered[*index]),
            ExprKind::Call(reading, args) if reading.kind == ReadingKind::Symbol => {
                Some(self.game.layer(self.layer_of(&args[0]).filter(|_| args.len() > 1)))
            }
            _ => None,
        }
    }

    fn layer_of(&self, picture: &Expr) -> Option<u16> {
        match picture.kind {
            ExprKind::Read(layer) => Some(layer.index),
            ExprKind::Prev(index) => self.layer_of(&self.remembered[index]),
            ExprKind::Kept(index) if let Type::Picture(layer) = self.kept.names[index].1 => layer,
            _ => None,
        }
    }

    /// Makes a `symbol(…)` on a board of numbers give a number, if a number is `wanted`.
    pub(super) fn coerce(&mut self, (mut expr, found): Typed, wanted: Type) -> Typed {
        let pictured = self.pictured_by(&expr).filter(|_| wanted.is_numeric());
        if pictured.is_none_or(|it| it.cells.notation() != Notation::Numbers) {
            return (expr, found);
        }
        match &mut expr.kind {
            ExprKind::Call(reading, _) => reading.kind = ReadingKind::Tile,
            ExprKind::Prev(index) => {
                let (number, _) = self.coerce((self.remembered[*index].clone(), found), wanted);
                *index = self.remember(number);
            }
            _ => {}
        }
        (expr, Type::Number)
    }

    /// Refuses a comparison with a written value that the other side can never have.
    pub(super) fn can_match(&mut self, one: &mut Typed, other: &mut Typed) -> Checked<()> {
        self.can_be(one, &mut other.0)?;
        self.can_be(other, &mut one.0)
    }

    /// Fails if `typed` can never have the `written` value, or an item of a `written` list.
    fn can_be(&mut self, typed: &Typed, written: &mut Expr) -> Checked<()> {
        match &mut written.kind {
            ExprKind::List(items) => items.iter_mut().try_for_each(|item| self.can_be(typed, item)),
            ExprKind::Value(Value::List(values)) => {
                Arc::make_mut(values).iter_mut().try_for_each(|value| {
                    let mut item =
                        Expr { span: written.span, kind: ExprKind::Value(value.clone()) };
                    self.can_be(typed, &mut item)?;
                    item.written_out().into_iter().for_each(|spelt| value.clone_from(spelt));
                    Ok(())
                })
            }
            _ => self.can_be_one(typed, written),
        }
    }

    fn can_be_one(&mut self, (subject, of): &Typed, written: &mut Expr) -> Checked<()> {
        match (written.written_out(), of) {
            (Some(Value::Text(text)), _) if self.is_legal(subject) => {
                return self.can_be_legal(text, written.span);
            }
            // `1.024` is more likely a thousand with a separator.
            (Some(Value::Decimal(_)), Type::Number) if subject.is_reading() => {
                let name = self.quote(subject.span);
                let error = Diagnostic::new(written.span, format!("{name} is never a decimal"));
                return Err(error.advise("a whole number is written with digits alone"));
            }
            (Some(Value::Text(text)), Type::Word(words)) if !words.all.contains(&&**text) => {
                self.need_engine(|| format!("{} such as {}", words.what, quote(text)));
            }
            _ => {}
        }
        let map = self.pictured_by(subject).filter(|it| it.cells.notation() != Notation::Numbers);
        map.map_or(Ok(()), |map| self.as_symbol(written, map))
    }

    /// Fails unless a text in quotes is a symbol of the `map`. Gives the text the declared spelling.
    fn as_symbol(&self, expr: &mut Expr, map: &GameSpec) -> Checked<()> {
        let ExprKind::Value(Value::Text(text)) = &mut expr.kind else { return Ok(()) };
        let shown = map.mark(text).map(|mark| mark.to_string());
        let Some(shown) = shown.filter(|shown| map.is_declared() || **shown == **text) else {
            let written = quote(&Value::Text(text.clone()).to_string());
            let error = Diagnostic::new(expr.span, format!("{written} is not a symbol of {map}"));
            return Err(error.advise(format!("write {}", map.legend())));
        };
        *text = shown.into();
        Ok(())
    }

    fn unknown_reading(&self, name: Span) -> Diagnostic {
        let (game, words) = (self.game, Vec::from_iter(self.named_values().map(|it| it.0)));
        let all = Vec::from_iter(game.readings.iter().map(|it| it.name.as_str())).join(", ");
        self.unknown_name(name, &words).advise(format!(
            "the readings of {game} are {all}; `reading NAME: TYPE` in the header declares another"
        ))
    }

    /// The error for a `name` that is no reading. It suggests a reading, a kept value or one of `words`.
    pub(super) fn unknown_name(&self, name: Span, words: &[&str]) -> Diagnostic {
        let (typed, game) = (&self.scope.source[name], self.game);
        if game.options.iter().any(|option| option.name.eq_ignore_ascii_case(typed)) {
            let error = self.error(name, "is an option, which the engine never reports");
            return error.advise("declare it with `reading` instead, or write its value out");
        }
        let readings = game.readings.iter().map(|reading| reading.name.as_str());
        let kept = self.kept.names.iter().map(|(name, _)| name.as_str());
        let owner = self.games.iter().map(|it| it.spec()).find(|it| it.reading(typed).is_some());
        match owner.filter(|_| !game.is_declared()) {
            Some(owner) => {
                self.error(name, format!("is a reading of {owner}, but this scenario plays {game}"))
            }
            None => {
                let error = Diagnostic::new(name, format!("unknown reading {}", quote(typed)));
                error.suggest(typed, readings.chain(kept).chain(words.iter().copied()))
            }
        }
    }
}

/// Fails unless the action or the reading `name` is `given` as many arguments as it `takes`.
pub(super) fn count_arguments(name: &str, takes: usize, given: usize, at: Span) -> Checked<()> {
    let wanted = match takes {
        _ if takes == given => return Ok(()),
        0 => "no argument".to_owned(),
        _ => count(takes, "argument"),
    };
    Err(Diagnostic::new(at, format!("`{name}` takes {wanted}, but is given {given}")))
}

fn number_or_column(part: &Arg<Number>) -> tree::Expr {
    match *part {
        Arg::Given(number) => tree::Expr { span: number.0, kind: tree::ExprKind::Number(number) },
        Arg::Column(span) => tree::Expr { span, kind: tree::ExprKind::Column(span) },
    }
}
