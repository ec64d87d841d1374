//! The rules of Snake, and the built-in engine that plays by them.

use std::collections::{BTreeSet, VecDeque};

use super::{Death, Engine, Fate, Rules, Setup};
use crate::model::{Cell, Direction, EngineError, Grid, Rule, RuleSpec, Size};

type Switch = fn(&mut Rules) -> &mut bool;

#[rustfmt::skip]
pub(super) const RULES: &[(RuleSpec, Switch)] = &[
    (rule("wrap", "The edges of the board join."), |rules| &mut rules.wrap),
    (rule("tail-follow", "From a length of 3, the head may enter the cell that the tail is leaving."), |rules| &mut rules.tail_follow),
    (rule("no-reverse", "A snake that faces its neck goes on the way it came."), |rules| &mut rules.no_reverse),
];

const fn rule(name: &'static str, meaning: &'static str) -> RuleSpec {
    RuleSpec { name, number: None, meaning }
}

impl Rules {
    pub(super) fn of(in_force: &[Rule]) -> Self {
        let mut rules = Self::default();
        for (rule, switch) in RULES {
            *switch(&mut rules) = in_force.iter().any(|it| it.name == rule.name);
        }
        rules
    }

    #[cfg(feature = "cli")]
    pub(super) fn in_force(mut self) -> Vec<Rule> {
        let on = RULES.iter().filter(|(_, switch)| *switch(&mut self));
        on.map(|(rule, _)| Rule { name: rule.name, number: None }).collect()
    }

    /// The way that a tick toward `heading` really goes, which differs under `no-reverse`.
    #[inline(always)]
    pub(super) fn steer(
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
pub(super) enum Square {
    Empty,
    Apple,
    Wall,
    Snake,
}

/// The parts of a tick. The provided methods are the rules, and an engine that is wrong on purpose
/// replaces a part.
pub(super) trait Tick: Engine {
    fn board(&self) -> (Size, Rules);

    fn square(&self, cell: Cell) -> Square;

    /// Takes the apple on `cell`, if there is one. Returns whether the tail stays.
    fn eat(&mut self, cell: Cell) -> bool;

    fn pull_tail(&mut self);

    fn push_head(&mut self, cell: Cell);

    /// The cell ahead, unless the board ends there.
    #[inline(always)]
    fn ahead(&self, heading: Direction) -> Option<Cell> {
        let (size, rules) = self.board();
        size.next(self.segment(0), heading, rules.wrap)
    }

    fn may_follow_tail(&self) -> bool {
        self.board().1.tail_follow && self.length() >= 3
    }

    /// The cell that a tick toward `heading` enters, or what the snake dies of.
    #[inline(always)]
    fn target(&self, heading: Direction) -> Result<Cell, Death> {
        let (size, rules) = self.board();
        let next = self.ahead(rules.steer(size, self, heading)).ok_or(Death::Wall)?;
        let follows_tail = || self.may_follow_tail() && self.segment(self.length() - 1) == next;
        match self.square(next) {
            Square::Wall => Err(Death::Wall),
            Square::Snake if !follows_tail() => Err(Death::Body),
            _ => Ok(next),
        }
    }

    #[inline(always)]
    fn tick(&mut self, heading: Direction) -> Fate {
        let next = match self.target(heading) {
            Ok(next) => next,
            Err(cause) => return Fate::Dead(Some(cause)),
        };
        if !self.eat(next) {
            self.pull_tail();
        }
        self.push_head(next);
        Fate::Alive
    }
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
    fn remove_apple(&mut self, apple: Cell) -> bool {
        self.apples.remove(&apple)
    }
}

impl Tick for State {
    fn board(&self) -> (Size, Rules) {
        (self.squares.size(), self.rules)
    }

    fn square(&self, cell: Cell) -> Square {
        self.squares[cell]
    }

    fn eat(&mut self, cell: Cell) -> bool {
        self.squares[cell] == Square::Apple && self.remove_apple(cell)
    }

    fn pull_tail(&mut self) {
        if let Some(tail) = self.body.pop_back() {
            self.squares[tail] = Square::Empty;
        }
    }

    fn push_head(&mut self, cell: Cell) {
        self.squares[cell] = Square::Snake;
        self.body.push_front(cell);
    }
}

impl Engine for State {
    fn advance(&mut self, heading: Direction) -> Result<Fate, EngineError> {
        Ok(self.tick(heading))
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
