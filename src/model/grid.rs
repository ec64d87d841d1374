//! Cells and directions on a rectangular board.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::text::look_up;

/// A way to move across the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward row 1.
    Up,
    /// Away from row 1.
    Down,
    /// Toward column 1.
    Left,
    /// Away from column 1.
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        look_up(word, &Self::ALL.map(|direction| (direction.name(), direction)))
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_lowercase();
        Self::ALL.into_iter().find(|direction| direction.name().starts_with(letter))
    }

    pub(crate) fn clockwise(self) -> Self {
        match self {
            Self::Up => Self::Right,
            Self::Right => Self::Down,
            Self::Down => Self::Left,
            Self::Left => Self::Up,
        }
    }

    pub(crate) fn opposite(self) -> Self {
        self.clockwise().clockwise()
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A quarter turn, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    Left,
    Right,
}

impl Turn {
    /// The judge writes a right turn as `D`.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let (left, right) = (Self::Left, Self::Right);
        look_up(word, &[("L", left), ("left", left), ("D", right), ("R", right), ("right", right)])
    }

    pub(crate) fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    pub(crate) fn applied_to(self, heading: Direction) -> Direction {
        match self {
            Self::Left => heading.clockwise().opposite(),
            Self::Right => heading.clockwise(),
        }
    }
}

/// A place on the board, counted from 1 at the top left, as in a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The row, from 1 at the top.
    pub row: usize,
    /// The column, from 1 at the left.
    pub col: usize,
}

impl Cell {
    /// The cell that a scenario writes as `(row,col)`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// These `cells` as a scenario lists them.
    pub(crate) fn list(cells: &[Self]) -> String {
        cells.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }

    /// The distance in steps along rows and columns.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The neighbour in `direction`, also if that lies off the board.
    pub(crate) fn beyond(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => Self { row: self.row.saturating_sub(1), ..self },
            Direction::Down => Self { row: self.row.saturating_add(1), ..self },
            Direction::Left => Self { col: self.col.saturating_sub(1), ..self },
            Direction::Right => Self { col: self.col.saturating_add(1), ..self },
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

/// The extent of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// How many rows the board has.
    pub rows: usize,
    /// How many columns the board has.
    pub cols: usize,
}

impl Size {
    pub(crate) const fn square(side: usize) -> Self {
        Self { rows: side, cols: side }
    }

    pub(crate) fn area(self) -> usize {
        self.rows * self.cols
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        (1..=self.rows).contains(&cell.row) && (1..=self.cols).contains(&cell.col)
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (1..=self.rows).flat_map(move |row| (1..=self.cols).map(move |col| Cell { row, col }))
    }

    /// The neighbour of `cell` in `direction`. Past an edge there is none, unless the board `wraps`.
    #[inline]
    pub(crate) fn next(self, cell: Cell, direction: Direction, wraps: bool) -> Option<Cell> {
        let Cell { row, col } = cell;
        let (row, col, crossed) = match direction {
            Direction::Up if row <= 1 => (self.rows, col, true),
            Direction::Down if row >= self.rows => (1, col, true),
            Direction::Left if col <= 1 => (row, self.cols, true),
            Direction::Right if col >= self.cols => (row, 1, true),
            Direction::Up => (row - 1, col, false),
            Direction::Down => (row + 1, col, false),
            Direction::Left => (row, col - 1, false),
            Direction::Right => (row, col + 1, false),
        };
        (wraps || !crossed).then_some(Cell { row, col })
    }

    /// The direction from `from` to its neighbour `to`. If there are two, the one that crosses no
    /// edge.
    pub(crate) fn way(self, from: Cell, to: Cell, wraps: bool) -> Option<Direction> {
        let find =
            |wraps| Direction::ALL.into_iter().find(|&way| self.next(from, way, wraps) == Some(to));
        find(false).or_else(|| find(wraps))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.rows, self.cols)
    }
}

/// A value for every cell of a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub(crate) fn filled(size: Size, value: T) -> Self {
        Self::from_cells(size, vec![value; size.area()])
    }

    /// `cells` are in reading order.
    pub(crate) fn from_cells(size: Size, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), size.area());
        Self { size, cells }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn cells(&self) -> &[T] {
        &self.cells
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size.cols)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.cells[(cell.row - 1) * self.size.cols + cell.col - 1]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.cells[(cell.row - 1) * self.size.cols + cell.col - 1]
    }
}
