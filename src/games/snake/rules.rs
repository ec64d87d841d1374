//! The rules of Snake, and the board of the built-in engine.

use std::collections::VecDeque;

use super::growth::Growth;
use super::{Death, Fate, Rules, Setup};
use crate::engine::BodyEnds;
use crate::model::{Cell, Direction, Grid, Rule, RuleNumber, RuleSpec, SPAWN, Size};

type Switch = fn(&mut Rules) -> &mut bool;

#[rustfmt::skip]
const SWITCHES: &[(RuleSpec, Switch)] = &[
    (RuleSpec::switch("wrap", "The edges of the board join."), |rules| &mut rules.wrap),
    (RuleSpec::switch("tail-follow", "From a length of 3, the head may enter the cell that the tail is leaving."), |rules| &mut rules.tail_follow),
    (RuleSpec::switch("tail-free", "At any length, the head may enter the cell that the tail is leaving."), |rules| &mut rules.tail_free),
    (RuleSpec::switch("no-reverse", "A snake that faces its neck goes on the way it came."), |rules| &mut rules.no_reverse),
    (RuleSpec::switch("reverse-stalls", "A snake that faces its neck stays as it is for that tick."), |rules| &mut rules.reverse_stalls),
    (RuleSpec::switch("grow-late", "The tail moves on the tick of a meal, and stays on the next."), |rules| &mut rules.grow_late),
    (RuleSpec::switch("grow-stacked", "As `grow-late`, but the body lists its last cell twice at once."), |rules| &mut rules.grow_stacked),
    (RuleSpec::switch("extra-apples", "Apples may spawn on any tick, and a meal need not bring one."), |rules| &mut rules.extra_apples),
    (RuleSpec::switch("no-u-turn", "A snake of any length ignores the way opposite to the one that it last went."), |rules| &mut rules.no_u_turn),
    (RuleSpec::switch("full-wins", "A snake that fills the board has won: it lives, and ticks change nothing."), |rules| &mut rules.full_wins),
];

const GROW: RuleSpec = RuleSpec {
    name: "grow",
    number: Some(RuleNumber { what: "a number of cells", least: 1, most: 1000, example: 3 }),
    meaning: "A meal adds this many cells: the tail stays until they are there.",
};

pub(super) fn specs() -> Vec<RuleSpec> {
    SWITCHES.iter().map(|&(rule, _)| rule).chain([GROW, SPAWN]).collect()
}

impl Rules {
    pub(super) fn of(in_force: &[Rule]) -> Self {
        // `grow 1` is the usual game, so no engine is asked for it.
        let grow = GROW.number_in(in_force).filter(|&cells| cells > 1);
        let mut rules = Self { grow: grow.map(|cells| cells as usize), ..Self::default() };
        for (rule, switch) in SWITCHES {
            *switch(&mut rules) = rule.is_in(in_force);
        }
        rules
    }

    pub(super) fn in_force(mut self) -> Vec<Rule> {
        let grow = self.grow.map(|cells| Rule { name: GROW.name, number: Some(cells as u64) });
        let on = SWITCHES.iter().filter(|(_, switch)| *switch(&mut self));
        on.map(|(rule, _)| rule.example()).chain(grow).collect()
    }

    pub(super) fn cells_per_meal(&self) -> usize {
        self.grow.unwrap_or(1)
    }

    /// The way that the snake faces after a tick toward `heading`, if it `came` this way.
    #[inline(always)]
    pub(super) fn steer(
        &self,
        size: Size,
        snake: &(impl View + ?Sized),
        came: Direction,
        heading: Direction,
    ) -> Direction {
        let is_barred = self.bars_u_turn(came, heading) || self.bars(size, snake, heading);
        if is_barred { heading.opposite() } else { heading }
    }

    #[inline(always)]
    pub(super) fn bars_u_turn(&self, came: Direction, heading: Direction) -> bool {
        self.no_u_turn && heading == came.opposite()
    }

    /// Whether a rule keeps the snake from going toward `heading`, where its neck is. Under
    /// `no-u-turn` the place of the neck does not matter.
    #[inline(always)]
    fn bars(&self, size: Size, snake: &(impl View + ?Sized), heading: Direction) -> bool {
        (self.no_reverse | self.reverse_stalls)
            && !self.no_u_turn
            && self.reverses(size, snake, heading)
    }

    #[cold]
    fn reverses(&self, size: Size, snake: &(impl View + ?Sized), heading: Direction) -> bool {
        let meets_neck =
            |way| size.next(snake.segment(0), way, self.wrap) == Some(snake.segment(1));
        snake.length() > 1 && meets_neck(heading) && !meets_neck(heading.opposite())
    }
}

/// The snake and the apples, as any engine shows them.
pub(crate) trait View {
    /// At least one.
    fn length(&self) -> usize;

    /// The cell that is `index` cells behind the head.
    fn segment(&self, index: usize) -> Cell;

    fn apples(&self) -> Vec<Cell>;

    fn apple_count(&self) -> usize {
        self.apples().len()
    }

    /// Whether the snake or an apple is on `cell`.
    fn is_taken(&self, cell: Cell) -> bool {
        self.body().contains(&cell) || self.apples().contains(&cell)
    }

    #[inline(always)]
    fn ends(&self) -> BodyEnds {
        let length = self.length();
        let (neck, tail) = (self.segment(1.min(length - 1)), self.segment(length - 1));
        BodyEnds { head: self.segment(0), neck, tail, length }
    }

    fn body(&self) -> Vec<Cell> {
        (0..self.length()).map(|index| self.segment(index)).collect()
    }
}

pub(super) struct Shown<V> {
    pub view: V,
    pub fate: Fate,
    /// The engine's own word for the cause of death, which counts where [`Death`] lacks it.
    pub other_death: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    Empty,
    Apple,
    Wall,
    Snake,
}

/// The parts of a tick. The provided methods are the rules, and an engine that is wrong on purpose
/// replaces a part.
pub(crate) trait Tick: View {
    fn place_apple(&mut self, cell: Cell);

    fn board(&self) -> (Size, &Rules);

    fn growth(&self) -> Growth;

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
        let rules = self.board().1;
        (rules.tail_free || (rules.tail_follow && self.length() >= 3))
            && !self.growth().is_pending()
    }

    /// The cell that a tick toward `heading` enters, or what the snake dies of.
    #[inline(always)]
    fn target(&self, heading: Direction) -> Result<Cell, Death> {
        let next = self.ahead(heading).ok_or(Death::Wall)?;
        let follows_tail = || self.may_follow_tail() && self.segment(self.length() - 1) == next;
        match self.square(next) {
            Square::Wall => Err(Death::Wall),
            Square::Snake if !follows_tail() => Err(Death::Body),
            _ => Ok(next),
        }
    }

    #[inline(always)]
    fn tick(&mut self, mut heading: Direction) -> Fate {
        let (size, rules) = self.board();
        if rules.bars(size, self, heading) {
            if rules.reverse_stalls {
                return Fate::Alive;
            }
            heading = heading.opposite();
        }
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
    /// Each cell once.
    body: VecDeque<Cell>,
    growth: Growth,
    apples: usize,
    /// With these counts, listing the apples skips the rows that have none.
    apples_by_row: Vec<u32>,
    rules: Rules,
}

impl State {
    pub(crate) fn new(setup: &Setup) -> Self {
        let (body, growth) = Growth::of(setup);
        let mut state = Self {
            squares: Grid::filled(setup.size, Square::Empty),
            body: body.into(),
            growth,
            apples: 0,
            apples_by_row: vec![0; setup.size.rows],
            rules: setup.rules,
        };
        setup.walls.iter().for_each(|&cell| state.squares[cell] = Square::Wall);
        setup.body.iter().for_each(|&cell| state.squares[cell] = Square::Snake);
        setup.apples.iter().for_each(|&cell| state.place_apple(cell));
        state
    }

    #[cold]
    fn grow(&mut self, cell: Cell) -> bool {
        let eats = self.squares[cell] == Square::Apple;
        if eats {
            self.squares[cell] = Square::Empty;
            self.apples -= 1;
            self.apples_by_row[cell.row - 1] -= 1;
        }
        self.growth.tick(&self.rules, eats)
    }
}

impl Tick for State {
    fn place_apple(&mut self, cell: Cell) {
        if self.squares[cell] == Square::Empty {
            self.squares[cell] = Square::Apple;
            self.apples += 1;
            self.apples_by_row[cell.row - 1] += 1;
        }
    }

    fn board(&self) -> (Size, &Rules) {
        (self.squares.size(), &self.rules)
    }

    fn growth(&self) -> Growth {
        self.growth
    }

    fn square(&self, cell: Cell) -> Square {
        self.squares[cell]
    }

    fn eat(&mut self, cell: Cell) -> bool {
        (self.squares[cell] == Square::Apple || self.growth.is_pending()) && self.grow(cell)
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

impl View for State {
    fn length(&self) -> usize {
        self.body.len() + self.growth.stacked(&self.rules)
    }

    fn segment(&self, index: usize) -> Cell {
        self.body.get(index).copied().unwrap_or_else(|| self.body[self.body.len() - 1])
    }

    fn apples(&self) -> Vec<Cell> {
        let mut apples = Vec::with_capacity(self.apples);
        for ((row, squares), &count) in (1..).zip(self.squares.rows()).zip(&self.apples_by_row) {
            let cols = (1..).zip(squares).filter(|&(_, &square)| square == Square::Apple);
            apples.extend(cols.take(count as usize).map(|(col, _)| Cell::new(row, col)));
        }
        apples
    }

    fn is_taken(&self, cell: Cell) -> bool {
        matches!(self.squares[cell], Square::Snake | Square::Apple)
    }

    fn apple_count(&self) -> usize {
        self.apples
    }
}
