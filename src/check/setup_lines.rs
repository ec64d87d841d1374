//! The statements of a set-up as a game gets them, with the means to read their pictures and inputs.

use std::sync::Arc;

use super::context::{Context, Findings};
use super::drawing::{self, CellList, Purpose};
use super::placement::misplaced;
use super::scope::Scope;
use super::{Checked, level, part};
use crate::model::input::Remark;
use crate::model::{Cell, GameSpec, MOST_CELLS, Picture, Rule, Size};
use crate::syntax::picture::Style;
use crate::syntax::tree::{self, Drawing, Kind, Statement};
use crate::syntax::{Diagnostic, LARGEST_FILE, Source, Span, unquote};
use crate::text::quote;

/// The statements of a set-up, all of which the game has.
pub(crate) struct SetupLines<'a> {
    pub scope: &'a Scope<'a>,
    /// The one that gives the board.
    pub base: &'a Statement,
    /// The `size` around a part.
    pub(super) frame: Option<&'a Statement>,
    /// The rest but for `rule`, in the order of the text.
    pub extras: Vec<&'a Statement>,
    pub rules: Vec<Rule>,
    pub game: &'a Arc<GameSpec>,
    pub(super) context: &'a Context<'a>,
    pub(super) found: &'a mut Findings,
}

/// Reads a set-up in the judge's format, with warnings about what it passed over.
type ReadInput<T> = fn(&str) -> Result<(T, Vec<Remark>), Remark>;

impl SetupLines<'_> {
    /// Keeps the error of a statement.
    pub(crate) fn report<T>(&mut self, statement: &Statement, checked: Checked<T>) -> Option<T> {
        self.scope.report(statement, checked, &mut self.found.errors)
    }

    /// The picture of the board, and where it is written.
    pub(crate) fn picture(&self, drawing: Drawing) -> Checked<(Picture, Span)> {
        self.picture_and_lists(drawing, &mut [])
    }

    /// The same, but the marks of `lists` may go there instead.
    pub(crate) fn picture_and_lists(
        &self,
        drawing: Drawing,
        lists: &mut [CellList],
    ) -> Checked<(Picture, Span)> {
        // The cells of a part have yet to be moved to their place.
        let lists = if drawing.corner.is_some() { &mut [] } else { lists };
        let (picture, written) =
            drawing::read(self.scope, drawing, self.game, Purpose::SetUp, lists)?;
        let is_blank = || misplaced(self.scope.source, self.base, "needs at least one cell");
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
        input_file(
            self.context,
            |text| Ok((level::read(text, game)?, Vec::new())),
            path,
            self.found,
        )
    }

    fn frame_size(&self) -> Checked<Size> {
        let Some(Statement { kind: Kind::Size(size), span, .. }) = self.frame.or(Some(self.base))
        else {
            let error =
                misplaced(self.scope.source, self.base, "with `at` needs a `size` around it");
            return Err(error.advise("add a line such as `size 20`"));
        };
        let size = self.scope.size(size, self.game.longest_side)?;
        if self.game.is_declared() && size.area() > MOST_CELLS {
            return Err(Diagnostic::new(
                *span,
                format!("this board is past the limit of {MOST_CELLS} cells"),
            ));
        }
        Ok(size)
    }

    /// The size after `random`.
    pub(crate) fn random_size(&self, size: &tree::Arg<tree::Size>) -> Checked<Size> {
        /// Every case fills a board anew.
        const LONGEST_SIDE: usize = 256;
        self.scope.size(size, self.game.longest_side.min(LONGEST_SIDE))
    }

    /// Fails if the board is one to which no `statement` can be added.
    pub(crate) fn takes_extra(&self, statement: &Statement) -> Checked<()> {
        let word = match self.base.kind {
            Kind::New => "new",
            Kind::Random(_) => "random",
            _ => return Ok(()),
        };
        let board = self.game.picture_keyword();
        let complaint = format!("can't be added to `{board} {word}`, which is a whole set-up");
        Err(misplaced(self.scope.source, statement, &complaint))
    }

    /// Where `cell` stands in the picture at `written`.
    pub(crate) fn locate(&self, written: Span, cell: Cell) -> Span {
        let corner = match self.base.kind {
            Kind::Board(Drawing { corner: Some(at), .. })
            | Kind::Map(Drawing { corner: Some(at), .. }) => {
                part::corner(self.scope, at, None).ok()
            }
            _ => None,
        };
        let corner = corner.unwrap_or(Cell::new(1, 1));
        let mut cells =
            crate::syntax::picture::cells(self.scope.source, written, Style::of(self.game));
        cells
            .find(|&(row, col, _)| Cell::new(row + corner.row - 1, col + corner.col - 1) == cell)
            .map_or(written, |(_, _, span)| span)
    }

    /// The set-up that an `input` gives.
    pub(crate) fn input<T>(&mut self, read: ReadInput<T>) -> Checked<T> {
        let written = match self.base.kind {
            Kind::Input(drawing) => drawing::text(self.scope, drawing, Style::Board)?,
            Kind::InputFile(path) => return input_file(self.context, read, path, self.found),
            _ => {
                return Err(misplaced(self.scope.source, self.base, "gives no board in this game"));
            }
        };
        let diagnose = |remark: Remark| Diagnostic::new(written.part(remark.at), remark.message);
        let (setup, warnings) = read(&self.scope.source[written]).map_err(diagnose)?;
        self.found.warnings.extend(warnings.into_iter().map(diagnose));
        Ok(setup)
    }
}

fn input_file<T>(
    context: &Context<'_>,
    read: impl Fn(&str) -> Result<(T, Vec<Remark>), Remark>,
    written: Span,
    found: &mut Findings,
) -> Checked<T> {
    let name = unquote(&context.source[written]);
    let about_file =
        |diagnostic: Diagnostic| Diagnostic::new(written, format!("{name}: {diagnostic}"));
    let used_folder = context.source.used_file(written).and_then(|file| file.path.parent());
    let path = used_folder.unwrap_or(context.folder).join(&name);
    found.inputs.push(path.clone());
    // Reading a pipe or a terminal could wait for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Diagnostic::new(
            written,
            format!("the input {} is not a plain file", quote(&name)),
        ));
    }
    // A table reads it once for each row. One that is too large by itself gets the error for that.
    let length = path.metadata().map_or(0, |metadata| metadata.len()).min(LARGEST_FILE as u64);
    context.growth.add(length as usize);
    context.growth.error().map_or(Ok(()), Err)?;
    let input = Source::open(&path).map_err(|error| match path.exists() {
        true => about_file(error),
        false => about_file(error).advise("the path is relative to the scenario file"),
    })?;
    let diagnose = |remark: Remark| {
        Diagnostic::new(
            written,
            format!("{name}, line {}: {}", input.line_of(Span::new(remark.at)), remark.message),
        )
    };
    let (setup, warnings) = read(input.text()).map_err(diagnose)?;
    found.warnings.extend(
        input.warning().map(about_file).into_iter().chain(warnings.into_iter().map(diagnose)),
    );
    Ok(setup)
}
