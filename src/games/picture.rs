//! What a board looks like: drawn in a scenario, or taken from a game.

use std::fmt;

use super::{Cell, Direction, Size};

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Mark {
    Empty,
    /// `?` in an expected picture.
    Any,
    Tile(u64),
    Apple,
    Wall,
    Head,
    Up,
    Down,
    Left,
    Right,
    /// A body cell that does not touch the next one. Only a faulty engine makes these.
    Loose,
}

impl Mark {
    /// A body cell that points this way.
    pub(crate) fn arrow(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::Up,
            Direction::Down => Self::Down,
            Direction::Left => Self::Left,
            Direction::Right => Self::Right,
        }
    }

    pub(crate) fn points(self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| Self::arrow(direction) == self)
    }

    pub(crate) fn from_map_letter(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            '.' => Self::Empty,
            '?' => Self::Any,
            'A' => Self::Apple,
            '#' => Self::Wall,
            'H' => Self::Head,
            '^' => Self::Up,
            'V' => Self::Down,
            '<' => Self::Left,
            '>' => Self::Right,
            _ => return None,
        })
    }

    /// The characters that it takes to write this mark.
    pub(crate) fn width(self) -> usize {
        match self {
            Self::Tile(tile) => tile.checked_ilog10().unwrap_or(0) as usize + 1,
            _ => 1,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tile(tile) => return tile.fmt(f),
            Self::Empty => ".",
            Self::Any => "?",
            Self::Apple => "A",
            Self::Wall => "#",
            Self::Head => "H",
            Self::Up => "^",
            Self::Down => "v",
            Self::Left => "<",
            Self::Right => ">",
            Self::Loose => "o",
        })
    }
}

/// Keeps only the cells that are not empty, so a short snake on a huge map costs little.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    size: Size,
    /// In reading order.
    marks: Vec<(Cell, Mark)>,
    wraps: bool,
}

impl Picture {
    /// Where two marks share a cell, the first one shows.
    pub(crate) fn new(size: Size, marks: impl IntoIterator<Item = (Cell, Mark)>) -> Self {
        let shown = |&(cell, mark): &(Cell, Mark)| mark != Mark::Empty && size.contains(cell);
        let mut marks: Vec<_> = marks.into_iter().filter(shown).collect();
        marks.sort_by_key(|&(cell, _)| cell);
        marks.dedup_by_key(|&mut (cell, _)| cell);
        Self::in_order(size, marks)
    }

    /// `marks` are in reading order already, on the board, and not empty.
    pub(crate) fn in_order(size: Size, marks: Vec<(Cell, Mark)>) -> Self {
        Self { size, marks, wraps: false }
    }

    pub(crate) fn wrapping(self, wraps: bool) -> Self {
        Self { wraps, ..self }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The cells that are not empty, in reading order.
    pub(crate) fn marks(&self) -> &[(Cell, Mark)] {
        &self.marks
    }

    pub(crate) fn mark(&self, cell: Cell) -> Mark {
        let found = self.marks.binary_search_by_key(&cell, |&(cell, _)| cell);
        found.map_or(Mark::Empty, |index| self.marks[index].1)
    }

    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = Mark> {
        let start = self.marks.partition_point(|(cell, _)| cell.row < row);
        let mut marks = self.marks[start..].iter().peekable();
        (1..=self.size.cols).map(move |col| {
            let here = marks.next_if(|(cell, _)| *cell == Cell { row, col });
            here.map_or(Mark::Empty, |&(_, mark)| mark)
        })
    }

    pub(crate) fn head(&self) -> Option<Cell> {
        self.marks.iter().find(|(_, mark)| *mark == Mark::Head).map(|&(cell, _)| cell)
    }

    /// Whether this picture of a game is what `expected` asks for.
    pub(crate) fn matches(&self, expected: &Self) -> bool {
        self.size == expected.size
            && (self.marks == expected.marks || self.differences(expected).is_empty())
    }

    /// The cells, in reading order, at which this picture of a game is not what `expected` asks for.
    pub(crate) fn differences(&self, expected: &Self) -> Vec<Cell> {
        let drawn = self.marks.iter().chain(&expected.marks).map(|&(cell, _)| cell);
        let mut cells: Vec<_> =
            drawn.filter(|&cell| !self.shows(cell, expected.mark(cell))).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn shows(&self, cell: Cell, expected: Mark) -> bool {
        let actual = self.mark(cell);
        // On a wrapping board two cells wide, `<` and `>` point at the same neighbour.
        let target = |mark: Mark| self.size.next(cell, mark.points()?, self.wraps);
        expected == actual
            || expected == Mark::Any
            || target(actual).is_some_and(|to| target(expected) == Some(to))
    }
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
