//! The rules of Snake, and the built-in engine that plays by them.

use std::collections::{BTreeSet, VecDeque};

use super::{Death, Engine, Fate, Rules, Setup};
use crate::games::{Cell, Direction, EngineError, Grid, Size};

impl Rules {
    /// The way that a tick toward `heading` really goes, which differs under `no-reverse`.
    #[inline(always)]
    pub(crate) fn steer(
        self,
        size: Size,
        snake: &(impl Engine + ?Sized),
        heading: Direction,
    ) -> Direction {
        if self.no_reverse && self.reverses(size, snake, heading) {
            heading.opposite()
        } else {
            heading
        }
    }

    #[cold]
    fn reverses(self, size: Size, snake: &(impl Engine + ?Sized), heading: Direction) -> bool {
        let meets_neck =
            |way| size.next(snake.segment(0), way, self.wrap) == Some(snake.segment(1));
        snake.length() > 1 && meets_neck(heading) && !meets_neck(heading.opposite())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Square {
    Empty,
    Apple,
    Wall,
    Snake,
}

/// The grid says what the head meets, so a tick costs the same at any length.
#[derive(Clone, Debug)]
pub(crate) struct State {
    squares: Grid<Square>,
    body: VecDeque<Cell>,
    apples: BTreeSet<Cell>,
    rules: Rules,
}

impl State {
    pub(crate) fn new(setup: &Setup) -> Self {
        let mut squares = Grid::filled(setup.size, Square::Empty);
        for (cells, square) in [
            (&setup.apples, Square::Apple),
            (&setup.walls, Square::Wall),
            (&setup.body, Square::Snake),
        ] {
            cells.iter().for_each(|&cell| squares[cell] = square);
        }
        Self {
            squares,
            body: setup.body.iter().copied().collect(),
            apples: setup.apples.iter().copied().collect(),
            rules: setup.rules,
        }
    }

    #[cold]
    fn eat(&mut self, apple: Cell) {
        self.apples.remove(&apple);
    }

    fn may_follow_tail(&self, cell: Cell) -> bool {
        self.rules.tail_follow && self.body.len() >= 3 && self.body.back() == Some(&cell)
    }
}

impl Engine for State {
    fn advance(&mut self, heading: Direction) -> Result<Fate, EngineError> {
        let size = self.squares.size();
        let heading = self.rules.steer(size, self, heading);
        let Some(next) = size.next(self.body[0], heading, self.rules.wrap) else {
            return Ok(Fate::Dead(Some(Death::Wall)));
        };
        match self.squares[next] {
            Square::Wall => return Ok(Fate::Dead(Some(Death::Wall))),
            Square::Snake if !self.may_follow_tail(next) => {
                return Ok(Fate::Dead(Some(Death::Body)));
            }
            Square::Apple => self.eat(next),
            Square::Empty | Square::Snake => {
                if let Some(tail) = self.body.pop_back() {
                    self.squares[tail] = Square::Empty;
                }
            }
        }
        self.squares[next] = Square::Snake;
        self.body.push_front(next);
        Ok(Fate::Alive)
    }

    fn place_apple(&mut self, cell: Cell) -> Result<(), EngineError> {
        self.squares[cell] = Square::Apple;
        self.apples.insert(cell);
        Ok(())
    }

    fn length(&self) -> usize {
        self.body.len()
    }

    fn segment(&self, index: usize) -> Cell {
        self.body[index]
    }

    fn apples(&self) -> Vec<Cell> {
        self.apples.iter().copied().collect()
    }

    fn apple_count(&self) -> usize {
        self.apples.len()
    }
}
