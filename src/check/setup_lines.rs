//! The statements of a set-up as a game gets them, with the means to read their pictures and inputs.

use std::path::Path;
use std::sync::Arc;

use super::drawing::{self, CellList, Purpose};
use super::findings::Findings;
use super::growth::Growth;
use super::scope::Scope;
use super::{Checked, level, part};
use crate::model::input::Remark;
use crate::model::{Cell, GameSpec, MOST_CELLS, Picture, Rule, Size};
use crate::syntax::picture::{self, Style};
use crate::syntax::tree::{self, Drawing, Kind, Statement};
use crate::syntax::{Diagnostic, LARGEST_FILE, Source, Span, unquote};
use crate::text::quote;

/// The statements of a set-up, all of which the game has.
pub(crate) struct SetupLines<'a> {
    pub scope: &'a Scope<'a>,
    /// The statement that gives the board.
    pub base: &'a Statement,
    /// The `size` around a part.
    pub(super) frame: Option<&'a Statement>,
    /// The other statements except `rule`, in the order of the text.
    pub extras: Vec<&'a Statement>,
    pub rules: Vec<Rule>,
    pub game: &'a Arc<GameSpec>,
    /// The folder of the scenario file.
    pub(super) folder: &'a Path,
    pub(super) growth: &'a Growth,
    pub(super) found: &'a mut Findings,
}

/// A set-up that was read from another format, with warnings about the text that was ignored.
type Input<T> = Result<(T, Vec<Remark>), Remark>;

impl SetupLines<'_> {
    /// Records the error of a statement.
    pub(crate) fn report<T>(&mut self, statement: &Statement, checked: Checked<T>) -> Option<T> {
        self.scope.report(statement, checked, &mut self.found.errors)
    }

    /// The picture of the board, and where it is written.
    pub(crate) fn picture(&self, drawing: Drawing) -> Checked<(Picture, Span)> {
        self.picture_and_lists(drawing, &mut [])
    }

    /// As [`Self::picture`], but cells that show a mark of `lists` may go into that list instead.
    pub(crate) fn picture_and_lists(
        &self,
        drawing: Drawing,
        lists: &mut [CellList],
    ) -> Checked<(Picture, Span)> {
        // The cells of a part have yet to be moved to their place.
        let lists = if drawing.corner.is_some() { &mut [] } else { lists };
        let (picture, written) =
            drawing::read(self.scope, drawing, self.game, Purpose::SetUp, lists)?;
        let is_blank = || self.base.error("needs at least one cell");
        let picture = picture.ok_or_else(is_blank)?;
        let Some(corner) = drawing.corner else { return Ok((picture, written)) };
        let whole = part::placed(self.scope, &picture, corner, Some(self.frame_size()?))?;
        Ok((whole.filled_around(self.game.cells.empty()), written))
    }

    /// The board of a `size` that stands alone.
    pub(crate) fn empty_board(&self) -> Checked<Picture> {
        Ok(Picture::filled(self.frame_size()?, self.game.cells.empty()))
    }

    /// The level in the file whose `path` is written here.
    pub(crate) fn level(&mut self, path: Span) -> Checked<Picture> {
        let game = self.game;
        self.read_file(path, |text| level::read(text, game))
    }

    fn frame_size(&self) -> Checked<Size> {
        let Some(Statement { kind: Kind::Size(size), span, .. }) = self.frame.or(Some(self.base))
        else {
            let error = self.base.error("with `at` needs a `size` around it");
            return Err(error.advise("add a line such as `size 20`"));
        };
        let size = self.scope.size(size, self.game.longest_side)?;
        if self.game.is_declared() && size.area() > MOST_CELLS {
            return Err(Diagnostic::past_limit(*span, "this board", MOST_CELLS, "cells"));
        }
        Ok(size)
    }

    /// The size after `random`.
    pub(crate) fn random_size(&self, size: &tree::Arg<tree::Size>) -> Checked<Size> {
        /// A lower limit than the game's, since every case generates a board.
        const LONGEST_SIDE: usize = 256;
        self.scope.size(size, self.game.longest_side.min(LONGEST_SIDE))
    }

    /// Fails after `new` or `random`, since no `statement` can be added to such a board.
    pub(crate) fn takes_extra(&self, statement: &Statement) -> Checked<()> {
        let word = match self.base.kind {
            Kind::New => "new",
            Kind::Random(_) => "random",
            _ => return Ok(()),
        };
        let board = self.game.picture_keyword();
        let complaint = format!("can't be added to `{board} {word}`, which is a whole set-up");
        Err(statement.error(&complaint))
    }

    /// Where `cell` stands in the picture at `written`.
    pub(crate) fn locate(&self, written: Span, cell: Cell) -> Span {
        let at = self.base.drawing().and_then(|(_, drawing)| drawing.corner);
        let corner = at.and_then(|at| part::corner(self.scope, at, None).ok());
        let corner = corner.unwrap_or(Cell::new(1, 1));
        let mut cells = picture::cells(self.scope.source, written, Style::of(self.game));
        cells
            .find(|&(row, col, _)| Cell::new(row + corner.row - 1, col + corner.col - 1) == cell)
            .map_or(written, |(_, _, span)| span)
    }

    /// The set-up that an `input` gives.
    pub(crate) fn input<T>(&mut self, read: fn(&str) -> Input<T>) -> Checked<T> {
        let written = match self.base.kind {
            Kind::Input(drawing) => drawing::text(self.scope, drawing.inside, Style::Board)?,
            Kind::InputFile(path) => return self.read_file(path, read),
            _ => return Err(self.base.error("gives no board in this game")),
        };
        let diagnose = |remark: Remark| Diagnostic::new(written.part(remark.at), remark.message);
        let (setup, warnings) = read(&self.scope.source[written]).map_err(diagnose)?;
        self.found.warnings.extend(warnings.into_iter().map(diagnose));
        Ok(setup)
    }

    /// Applies `read` to the file whose path is `written` here.
    fn read_file<T>(&mut self, written: Span, read: impl Fn(&str) -> Input<T>) -> Checked<T> {
        let (source, folder, growth) = (self.scope.source, self.folder, self.growth);
        let name = unquote(&source[written]);
        let error = |message| Diagnostic::new(written, message);
        let about_file = |diagnostic: Diagnostic| error(format!("{name}: {diagnostic}"));
        let used_folder = source.used_file(written).and_then(|file| file.path.parent());
        let path = used_folder.unwrap_or(folder).join(&name);
        self.found.inputs.push(path.clone());
        // Reading a pipe or a terminal could wait for ever.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(error(format!("the input {} is not a plain file", quote(&name))));
        }
        // A table reads the file once for each row. A file past its own limit gets that error.
        let length = path.metadata().map_or(0, |metadata| metadata.len()).min(LARGEST_FILE as u64);
        growth.add(length as usize);
        growth.error().map_or(Ok(()), Err)?;
        let input = Source::open(&path).map_err(|error| match path.exists() {
            true => about_file(error),
            false => about_file(error).advise("the path is relative to the scenario file"),
        })?;
        let diagnose = |Remark { at, message }| {
            error(format!("{name}, line {}: {message}", input.line_of(Span::new(at))))
        };
        let (setup, warnings) = read(input.text()).map_err(diagnose)?;
        self.found.warnings.extend(input.warning().map(about_file));
        self.found.warnings.extend(warnings.into_iter().map(diagnose));
        Ok(setup)
    }
}
