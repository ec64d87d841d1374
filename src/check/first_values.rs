//! `set` and the pictures of layers: what a set-up gives the engine beside its board.

use std::sync::Arc;

use super::condition::Checker;
use super::drawing::{self, Purpose};
use super::{Checked, ExprKind, FirstValue, part};
use crate::model::{Reading, ReadingSpec, Value};
use crate::syntax::tree::{self, Drawing, Kind, Statement};
use crate::syntax::{Diagnostic, Span};

#[derive(Default)]
pub(super) struct StartValues<'a> {
    pub values: Vec<FirstValue>,
    pub options: Vec<(String, Value)>,
    /// The declaration of each value and option, with the statement that sets it.
    set_by: Vec<(&'a ReadingSpec, Span)>,
}

/// The name in a statement, its declaration, its reading unless it is an option, and its value.
type Assignment<'a> = (Span, &'a ReadingSpec, Option<Reading>, Value);

impl<'a> StartValues<'a> {
    fn add(&mut self, span: Span, (name, spec, reading, value): Assignment<'a>) -> Checked<()> {
        if let Some(&(_, first)) = self.set_by.iter().find(|it| std::ptr::eq(it.0, spec)) {
            let error = Diagnostic::new(name, format!("`{}` is set twice", spec.name));
            return Err(error.also(first, "first set here"));
        }
        self.set_by.push((spec, span));
        match reading {
            Some(reading) => self.values.push(FirstValue { span, reading, value }),
            None => self.options.push((spec.name.clone(), value)),
        }
        Ok(())
    }
}

impl<'a> Checker<'a> {
    pub(super) fn start_values<'t>(
        &mut self,
        statements: impl Iterator<Item = &'t Statement>,
        errors: &mut Vec<Diagnostic>,
    ) -> StartValues<'a> {
        let mut all = StartValues::default();
        for statement in statements {
            let assignment = match statement.kind {
                Kind::Set(name, ref value) => self.set(name, value),
                Kind::Board(it) | Kind::Map(it) if let Some(name) = it.layer => {
                    self.set_layer(statement, name, it)
                }
                _ => continue,
            };
            let added = assignment.and_then(|it| all.add(statement.span, it));
            self.scope.report(statement, added, errors);
        }
        all
    }

    fn set(&mut self, name: Span, value: &tree::Expr) -> Checked<Assignment<'a>> {
        let (game, typed) = (self.game, &self.scope.source[name]);
        let readings =
            game.each_reading().filter(|it| it.0.can_be_set()).map(|it| (it.0, Some(it.1)));
        let all: Vec<_> =
            game.options.iter().map(|option| (option, None)).chain(readings).collect();
        let Some(&(spec, reading)) = all.iter().find(|it| it.0.name.eq_ignore_ascii_case(typed))
        else {
            let error = self.error(name, "is not a declared reading or option");
            if let Some(layer) = game.reading(typed).and_then(|it| it.0.layer.as_ref()) {
                let keyword = layer.picture_keyword();
                return Err(error.advise(format!("a layer is drawn: `{keyword} {typed} {{ … }}`")));
            }
            let advice = match game.has(&typed.to_lowercase()) {
                true => format!("{game} has a statement for it: leave out `set`"),
                false => format!("declare it in the header, as in `reading {typed}: number`"),
            };
            return Err(error.suggest(typed, all.iter().map(|it| &*it.0.name)).advise(advice));
        };
        let what = if reading.is_some() { "reading" } else { "option" };
        self.need_engine(|| format!("the {what} `{}`", spec.name));
        self.begin_value();
        let value = self.argument(value, spec.gives, &format!("`{}` is", spec.name))?;
        let ExprKind::Value(value) = value.kind else {
            return Err(Diagnostic::new(value.span, "`set` takes a value that is written out"));
        };
        Ok((name, spec, reading, value))
    }

    /// A picture with `at` is put into an empty layer of the board's size.
    fn set_layer(&mut self, line: &Statement, name: Span, it: Drawing) -> Checked<Assignment<'a>> {
        let (scope, game, reading) = (self.scope, self.game, self.layer(name)?);
        let layer = drawing::layer(game, reading, line)?;
        let (picture, _) = drawing::read(scope, it, layer, Purpose::SetUp, &mut [])?;
        let mut picture = picture.ok_or_else(|| line.error("needs at least one cell"))?;
        if let Some(corner) = it.corner {
            let unsized_board =
                || Diagnostic::new(corner, "a part of a layer needs a board whose size is known");
            let size = self.size.ok_or_else(unsized_board)?;
            picture = part::placed(scope, &picture, corner, Some(size))?
                .filled_around(layer.cells.empty());
        }
        let value = Value::Picture(Arc::new(picture), layer.cells.notation());
        Ok((name, &game[reading], Some(reading), value))
    }
}
