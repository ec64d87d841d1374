//! What a board looks like: drawn in a scenario, or taken from a game.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::iter::Peekable;

use super::marks::{Mark, Marks};
use super::{Cell, Direction, Size};

/// What the code that compares and draws pictures must know about a game's marks.
#[derive(Debug)]
pub(crate) struct MarkRules {
    /// The mark that a view of a large board follows.
    pub player: Option<Mark>,
    /// Whether two different marks mean the same on this cell.
    pub equivalent: fn(Size, Cell, Mark, Mark) -> bool,
    /// The mark that points this way, in a game whose marks turn with the board.
    pub arrow: Option<fn(Direction) -> Mark>,
    /// Draws a picture again with another body, in a game whose player has one.
    pub with_body: Option<fn(&Picture, &[Cell]) -> Picture>,
}

impl MarkRules {
    pub(crate) const PLAIN: Self =
        Self { player: None, equivalent: |_, _, _, _| false, arrow: None, with_body: None };
}

/// A picture keeps only the cells that are not empty, so a few marks on a huge map cost little.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    size: Size,
    marks: Marks,
    rules: &'static MarkRules,
    /// The top left and bottom right cell of the part that a check or a fitted scenario is about.
    part: Option<Box<[Cell; 2]>>,
    pose: Option<Box<Pose>>,
}

/// What the marks don't show of the player.
#[derive(Clone, Debug)]
pub(crate) struct Pose {
    /// The cells of the player, head first.
    pub body: Vec<Cell>,
    pub heading: Direction,
    /// The cell that the player ran into, which may lie just off the board.
    pub hit: Option<Cell>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.marks == other.marks
    }
}

impl Picture {
    /// Where two marks share a cell, the first one shows.
    pub(crate) fn new(size: Size, marks: impl IntoIterator<Item = (Cell, Mark)>) -> Self {
        let shown = |&(cell, mark): &(Cell, Mark)| mark != Mark::Empty && size.contains(cell);
        let mut marks: Vec<_> = marks.into_iter().filter(shown).collect();
        marks.sort_by_key(|&(cell, _)| cell);
        marks.dedup_by_key(|&mut (cell, _)| cell);
        Self::in_order(size, &marks)
    }

    /// `marks` are in reading order already, on the board, and not empty.
    pub(crate) fn in_order(size: Size, marks: &[(Cell, Mark)]) -> Self {
        Self { size, marks: Marks::new(marks), rules: &MarkRules::PLAIN, part: None, pose: None }
    }

    pub(crate) fn with_rules(self, rules: &'static MarkRules) -> Self {
        Self { rules, ..self }
    }

    pub(crate) fn rules(&self) -> &'static MarkRules {
        self.rules
    }

    pub(crate) fn set_part(&mut self, first: Cell, last: Cell) {
        self.part = Some(Box::new([first, last]));
    }

    pub(crate) fn part(&self) -> Option<[Cell; 2]> {
        self.part.as_deref().copied()
    }

    /// The whole picture, with `fill` on every cell outside its part.
    pub(crate) fn filled_around(self, fill: Mark) -> Self {
        if fill == Mark::Empty {
            return Self { part: None, ..self };
        }
        let around = self.size.cells().filter(|&cell| self.is_outside_part(cell));
        Self::new(self.size, around.map(|cell| (cell, fill)).chain(self.marks()))
            .with_rules(self.rules)
    }

    pub(crate) fn filled(size: Size, fill: Mark) -> Self {
        let cells = size.cells().take_while(|_| fill != Mark::Empty);
        Self::new(size, cells.map(|cell| (cell, fill)))
    }

    pub(crate) fn part_size(&self) -> Size {
        self.part().map_or(self.size, |[first, last]| Size {
            rows: last.row + 1 - first.row,
            cols: last.col + 1 - first.col,
        })
    }

    /// If this is an expected part, the whole picture that has `actual` around it.
    pub(crate) fn completed(&self, actual: &Self) -> Cow<'_, Self> {
        let Some([_, last]) = self.part() else { return Cow::Borrowed(self) };
        let size =
            Size { rows: actual.size.rows.max(last.row), cols: actual.size.cols.max(last.col) };
        let around = actual.marks().filter(|(cell, _)| self.is_outside_part(*cell));
        Cow::Owned(Self::new(size, around.chain(self.marks())).with_rules(self.rules))
    }

    pub(crate) fn with_pose(self, pose: Pose) -> Self {
        Self { pose: Some(Box::new(pose)), ..self }
    }

    pub(crate) fn pose(&self) -> Option<&Pose> {
        self.pose.as_deref()
    }

    /// Empty in a game whose player has no body.
    pub(crate) fn body(&self) -> &[Cell] {
        self.pose().map_or(&[], |pose| &pose.body)
    }

    pub(crate) fn is_outside_part(&self, Cell { row, col }: Cell) -> bool {
        self.part.as_deref().is_some_and(|[first, last]| {
            !(first.row..=last.row).contains(&row) || !(first.col..=last.col).contains(&col)
        })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The cells that are not empty, in reading order.
    pub(crate) fn marks(&self) -> impl ExactSizeIterator<Item = (Cell, Mark)> + Clone {
        self.marks.starting_at(Cell::new(1, 1))
    }

    /// The memory that the marks take.
    pub(crate) fn bytes(&self) -> usize {
        self.marks.bytes()
    }

    pub(crate) fn mark(&self, cell: Cell) -> Mark {
        let found = self.marks.starting_at(cell).next().filter(|&(at, _)| at == cell);
        found.map_or(Mark::Empty, |(_, mark)| mark)
    }

    /// The cells that show `wanted`, in reading order. `wanted` is not the empty mark.
    pub(crate) fn cells_with(&self, wanted: Mark) -> impl Iterator<Item = Cell> {
        self.marks().filter(move |&(_, mark)| mark == wanted).map(|(cell, _)| cell)
    }

    /// How many cells show `mark`.
    pub(crate) fn count(&self, mark: Mark) -> usize {
        match mark {
            Mark::Empty => self.size.area() - self.marks().len(),
            _ => self.cells_with(mark).count(),
        }
    }

    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = Mark> {
        let mut marks = self.marks.starting_at(Cell::new(row, 1)).peekable();
        (1..=self.size.cols).map(move |col| take_mark(&mut marks, Cell { row, col }))
    }

    pub(crate) fn is_player(&self, mark: Mark) -> bool {
        self.rules.player == Some(mark)
    }

    pub(crate) fn player(&self) -> Option<Cell> {
        self.cells_with(self.rules.player?).next()
    }

    /// Whether this picture of a game is what `expected` asks for.
    pub(crate) fn matches(&self, expected: &Self) -> bool {
        self.size == expected.size
            && (self.marks == expected.marks || self.differences(expected).is_empty())
    }

    /// The cells, in reading order, at which this picture of a game is not what `expected` asks for.
    pub(crate) fn differences(&self, expected: &Self) -> Vec<Cell> {
        let mut sides = [expected, self].map(|picture| picture.marks().peekable());
        let mut cells = Vec::new();
        while let Some(cell) = sides.iter_mut().filter_map(|marks| Some(marks.peek()?.0)).min() {
            let [expected, actual] = sides.each_mut().map(|marks| take_mark(marks, cell));
            if !self.fits(cell, expected, actual) {
                cells.push(cell);
            }
        }
        cells
    }

    fn fits(&self, cell: Cell, expected: Mark, actual: Mark) -> bool {
        expected == actual
            || expected == Mark::Any
            || (self.rules.equivalent)(self.size, cell, expected, actual)
    }

    /// The picture, or its part if it has one, as the block that follows `keyword` in a scenario.
    pub(crate) fn block(&self, keyword: &str) -> String {
        let whole = [Cell::new(1, 1), Cell::new(self.size.rows, self.size.cols)];
        let [first, last] = self.part().unwrap_or(whole);
        let mut widths = vec![1; self.size.cols];
        for (cell, mark) in self.marks() {
            widths[cell.col - 1] = mark.width().max(widths[cell.col - 1]);
        }
        let at = self.part().map(|_| format!(" at {first}")).unwrap_or_default();
        let gap = if first.row == last.row { "" } else { "\n " };
        let mut text = format!("{keyword}{at} {{");
        for row in first.row..=last.row {
            text += gap;
            for (mark, width) in self.row(row).zip(&widths).take(last.col).skip(first.col - 1) {
                _ = write!(text, " {}{mark}", " ".repeat(width.saturating_sub(mark.width())));
            }
        }
        text + if gap.is_empty() { " }\n" } else { "\n}\n" }
    }
}

/// The mark on `cell`. `marks` are in reading order, and none of them comes before that cell.
fn take_mark(marks: &mut Peekable<impl Iterator<Item = (Cell, Mark)>>, cell: Cell) -> Mark {
    marks.next_if(|&(at, _)| at == cell).map_or(Mark::Empty, |(_, mark)| mark)
}

/// One line for each row and one space between cells, as a scenario could draw it.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 1..=self.size.rows {
            let mut gap = if row == 1 { "" } else { "\n" };
            for mark in self.row(row) {
                write!(f, "{gap}{mark}")?;
                gap = " ";
            }
        }
        Ok(())
    }
}
