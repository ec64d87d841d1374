//! Maps one board into another: the board is turned or mirrored, and then moved.

use std::sync::Arc;

use super::{Action, Cell, Direction, Mark, MarkRules, Picture, Pose, Size, Turn, Value};

/// One of the eight ways to turn and mirror a board. The flips come after the transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Orientation {
    /// Rows become columns.
    pub transposes: bool,
    /// The top row becomes the bottom one.
    pub flips_rows: bool,
    /// The left column becomes the right one.
    pub flips_cols: bool,
}

impl Orientation {
    pub(crate) const CLOCKWISE: Self =
        Self { transposes: true, flips_rows: false, flips_cols: true };

    /// All eight. The first one changes nothing.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            transposes: bits & 4 != 0,
            flips_rows: bits & 2 != 0,
            flips_cols: bits & 1 != 0,
        })
    }

    /// What was done to the board. None if nothing was.
    pub(crate) fn in_words(self) -> Option<&'static str> {
        Some(match (self.transposes, self.flips_rows, self.flips_cols) {
            (false, false, false) => return None,
            (false, false, true) => "mirrored left to right",
            (false, true, false) => "mirrored top to bottom",
            (false, true, true) => "turned half round",
            (true, false, false) => "mirrored in the diagonal from the top left",
            (true, false, true) => "turned clockwise",
            (true, true, false) => "turned anticlockwise",
            (true, true, true) => "mirrored in the diagonal from the top right",
        })
    }

    fn inverse(self) -> Self {
        match self.transposes {
            true => Self { flips_rows: self.flips_cols, flips_cols: self.flips_rows, ..self },
            false => self,
        }
    }

    pub(crate) fn size(self, size: Size) -> Size {
        if self.transposes { Size { rows: size.cols, cols: size.rows } } else { size }
    }

    /// Where `cell` of a board of this `size` comes to lie.
    fn cell(self, cell: Cell, size: Size) -> Cell {
        let Size { rows, cols } = self.size(size);
        let (row, col) = if self.transposes { (cell.col, cell.row) } else { (cell.row, cell.col) };
        let flipped = |flips, at: usize, side: usize| if flips { side + 1 - at } else { at };
        Cell::new(flipped(self.flips_rows, row, rows), flipped(self.flips_cols, col, cols))
    }

    pub(crate) fn direction(self, direction: Direction) -> Direction {
        let turned = match direction {
            _ if !self.transposes => direction,
            Direction::Up => Direction::Left,
            Direction::Left => Direction::Up,
            Direction::Down => Direction::Right,
            Direction::Right => Direction::Down,
        };
        let flips = match turned {
            Direction::Up | Direction::Down => self.flips_rows,
            Direction::Left | Direction::Right => self.flips_cols,
        };
        if flips { turned.opposite() } else { turned }
    }

    pub(crate) fn turn(self, turn: Turn) -> Turn {
        if self.mirrors() { turn.opposite() } else { turn }
    }

    /// Whether left and right change places.
    fn mirrors(self) -> bool {
        self.transposes ^ self.flips_rows ^ self.flips_cols
    }

    fn mark(self, mark: Mark, rules: &MarkRules) -> Mark {
        let turned = rules.arrow.and_then(|arrow| {
            let way = Direction::ALL.into_iter().find(|&way| arrow(way) == mark)?;
            Some(arrow(self.direction(way)))
        });
        turned.unwrap_or(mark)
    }
}

/// The orientations in which a scenario is played. Each bit stands for one of [`Self::KINDS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

type Asks = fn(Orientation) -> bool;

impl Symmetry {
    /// What may follow `symmetric`, and the orientations that it asks for.
    const KINDS: [(&str, Asks); 4] = [
        ("", |_| true),
        ("rotations", |it| !it.mirrors()),
        ("left-right", |it| !it.transposes && !it.flips_rows),
        ("up-down", |it| !it.transposes && !it.flips_cols),
    ];

    /// Adds the orientations that this `word` after `symmetric` asks for.
    pub(crate) fn with(self, word: &str) -> Self {
        let kind = Self::KINDS.iter().position(|kind| kind.0.eq_ignore_ascii_case(word));
        Self(self.0 | 1 << kind.unwrap_or(0))
    }

    pub(crate) fn is_on(self) -> bool {
        self.0 != 0
    }

    fn kinds(self) -> impl Iterator<Item = usize> {
        (0..Self::KINDS.len()).filter(move |kind| self.0 >> kind & 1 == 1)
    }

    /// The first orientation changes nothing.
    pub(crate) fn orientations(self) -> impl Iterator<Item = Orientation> {
        let is_asked = move |way| self.kinds().any(|kind| Self::KINDS[kind].1(way));
        Orientation::all().filter(move |&way| way == Orientation::default() || is_asked(way))
    }

    /// The statements that ask for this symmetry.
    pub(crate) fn lines(self) -> String {
        let line = |kind: usize| format!("symmetric {}", Self::KINDS[kind].0).trim_end().to_owned();
        self.kinds().map(|kind| line(kind) + "\n").collect()
    }
}

/// Maps a board of the size `from` to a part of a board of the size `to`, which is large enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transform {
    pub from: Size,
    pub orientation: Orientation,
    /// The top left cell of the part.
    pub corner: Cell,
    pub to: Size,
}

impl Transform {
    /// Whether the board is only turned.
    pub(crate) fn is_whole(&self) -> bool {
        self.to == self.orientation.size(self.from)
    }

    /// An action may give the second board this new `size`. If that board is only turned, the first follows.
    pub(crate) fn follow(&mut self, size: Size) {
        if self.is_whole() {
            (self.from, self.to) = (self.orientation.size(size), size);
        }
    }

    /// The bottom right cell of the part.
    pub(crate) fn far_corner(&self) -> Cell {
        let part = self.orientation.size(self.from);
        Cell::new(self.corner.row + part.rows - 1, self.corner.col + part.cols - 1)
    }

    /// `cell` lies on the first board.
    pub(crate) fn cell(&self, cell: Cell) -> Cell {
        let Cell { row, col } = self.orientation.cell(cell, self.from);
        Cell::new(row + self.corner.row - 1, col + self.corner.col - 1)
    }

    /// None if `cell` lies outside the part.
    pub(crate) fn cell_back(&self, cell: Cell) -> Option<Cell> {
        let part = self.orientation.size(self.from);
        let within = |at: usize, first: usize| at.checked_sub(first - 1);
        let cell =
            Cell::new(within(cell.row, self.corner.row)?, within(cell.col, self.corner.col)?);
        part.contains(cell).then(|| self.orientation.inverse().cell(cell, part))
    }

    /// None if an argument is a cell that is not on the first board.
    pub(crate) fn action(&self, action: &Action) -> Option<Action> {
        Some(match *action {
            Action::Move(direction) => Action::Move(self.orientation.direction(direction)),
            Action::Turn(turn) => Action::Turn(self.orientation.turn(turn)),
            Action::Place(mark, cell) => Action::Place(mark, self.cell(cell)),
            Action::Tick => Action::Tick,
            Action::Do(ref call) => {
                let args = call.args.iter().map(|arg| self.value(arg));
                Action::declared(&call.name, args.collect::<Option<_>>()?)
            }
        })
    }

    /// None for a cell that is not on the first board.
    pub(crate) fn value(&self, value: &Value) -> Option<Value> {
        self.forward().value(value)
    }

    /// None for a cell outside the part.
    pub(crate) fn value_back(&self, value: &Value) -> Option<Value> {
        self.backward().value(value)
    }

    pub(crate) fn layer(&self, layer: &Picture) -> Picture {
        self.forward().layer(layer).expect("the second board has room for the first")
    }

    /// `picture` is of the first board. The rest of the second board is empty.
    pub(crate) fn picture(&self, picture: &Picture, rules: &MarkRules) -> Picture {
        self.forward().picture(picture, rules).expect("the picture is of the first board")
    }

    /// None if anything lies outside the part.
    pub(crate) fn picture_back(&self, picture: &Picture, rules: &MarkRules) -> Option<Picture> {
        self.backward().picture(picture, rules)
    }

    /// If the board is only turned, a `cell` just off its edge can be turned too.
    fn keeps(&self, cell: Cell, board: Size) -> bool {
        self.is_whole() && cell.row <= board.rows + 1 && cell.col <= board.cols + 1
    }

    fn forward(&self) -> Mapping<impl Fn(Cell) -> Option<Cell>> {
        let cell = |cell| {
            (self.from.contains(cell) || self.keeps(cell, self.from)).then(|| self.cell(cell))
        };
        Mapping { from: self.from, to: self.to, orientation: self.orientation, cell }
    }

    fn backward(&self) -> Mapping<impl Fn(Cell) -> Option<Cell>> {
        let cell = |cell| match self.keeps(cell, self.to) {
            true => Some(self.orientation.inverse().cell(cell, self.to)),
            false => self.cell_back(cell),
        };
        Mapping { from: self.to, to: self.from, orientation: self.orientation.inverse(), cell }
    }
}

/// A [`Transform`] in one of its two directions. Each method gives None if `cell` does.
struct Mapping<MapCell> {
    from: Size,
    to: Size,
    orientation: Orientation,
    cell: MapCell,
}

impl<MapCell: Fn(Cell) -> Option<Cell>> Mapping<MapCell> {
    fn value(&self, value: &Value) -> Option<Value> {
        let each =
            |items: &[Value]| items.iter().map(|it| self.value(it)).collect::<Option<Vec<_>>>();
        Some(match *value {
            Value::Cell(cell) => Value::Cell((self.cell)(cell)?),
            Value::Direction(way) => Value::Direction(self.orientation.direction(way)),
            Value::List(ref items) => Value::List(each(items)?.into()),
            Value::Set(ref items) => Value::set(each(items)?),
            Value::Picture(ref it, notation) => Value::Picture(Arc::new(self.layer(it)?), notation),
            _ => value.clone(),
        })
    }

    /// A layer of the board's size is moved with the board. Any other layer is only turned.
    fn layer(&self, layer: &Picture) -> Option<Picture> {
        if layer.size() == self.from {
            return self.picture(layer, &MarkRules::PLAIN);
        }
        let turned = |(cell, mark)| (self.orientation.cell(cell, layer.size()), mark);
        Some(Picture::new(self.orientation.size(layer.size()), layer.marks().map(turned)))
    }

    fn picture(&self, picture: &Picture, rules: &MarkRules) -> Option<Picture> {
        let Self { orientation, cell: moved, .. } = self;
        let marks = picture.marks().map(|(at, it)| Some((moved(at)?, orientation.mark(it, rules))));
        let marks: Vec<_> = marks.collect::<Option<_>>()?;
        let turned = Picture::new(self.to, marks).with_rules(picture.rules());
        let Some(pose) = picture.pose() else { return Some(turned) };
        let heading = orientation.direction(pose.heading);
        let hit = pose.hit.and_then(|hit| moved(hit).or(Some(turned.player()?.beyond(heading))));
        let body = pose.body.iter().map(|&cell| moved(cell).unwrap_or(cell)).collect();
        Some(turned.with_pose(Pose { body, heading, hit }))
    }
}
