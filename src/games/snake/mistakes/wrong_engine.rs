//! Wrong ways to play one tick of Snake.

use std::collections::{BTreeSet, VecDeque};

use crate::games::snake::growth::Growth;
use crate::games::snake::rules::{Square, Tick, View};
use crate::games::snake::{Rules, Setup};
use crate::model::{Cell, Direction, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TickFlaw {
    TailFirst,
    /// The tail's cell stays deadly until the tail moves a second time.
    TailLingers,
    AppleStays,
    NoGrowth,
    /// The tail stays one tick after the meal instead of during it.
    GrowsLate,
    BodyHarmless,
    TrailStays,
    StartUnmarked,
    /// As `TailLingers`, but for the first cell only.
    StartLingers,
    StartStays,
    /// The edge that the snake meets going this way is one cell too far out.
    WallTooFar(&'static [Direction]),
    WallTooNear(&'static [Direction]),
}

/// Keeps marks on the board apart from the list of the body, as most solutions do.
pub(crate) struct WrongEngine {
    flaw: TickFlaw,
    setup: Setup,
    body: VecDeque<Cell>,
    marked: BTreeSet<Cell>,
    apples: BTreeSet<Cell>,
    /// The cell that the tail left last, if it is still deadly.
    lingering: Option<Cell>,
    tail_has_moved: bool,
    growth: Growth,
}

impl WrongEngine {
    pub(super) fn new(setup: &Setup, flaw: TickFlaw) -> Self {
        let unmarked = usize::from(flaw == TickFlaw::StartUnmarked);
        let (body, growth) = Growth::of(setup);
        Self {
            flaw,
            setup: setup.clone(),
            marked: body.iter().rev().skip(unmarked).copied().collect(),
            body: body.into(),
            apples: setup.apples.iter().copied().collect(),
            lingering: None,
            tail_has_moved: false,
            growth,
        }
    }
}

impl Tick for WrongEngine {
    fn place_apple(&mut self, cell: Cell) {
        self.apples.insert(cell);
    }

    fn board(&self) -> (Size, &Rules) {
        (self.setup.size, &self.setup.rules)
    }

    fn growth(&self) -> Growth {
        self.growth
    }

    fn ahead(&self, heading: Direction) -> Option<Cell> {
        let (size, head) = (self.setup.size, self.body[0]);
        if self.setup.rules.wrap {
            return size.next(head, heading, true);
        }
        // How many cells of the board lie ahead. This is negative once the head is off the board.
        let room = match heading {
            Direction::Up => head.row as isize - 1,
            Direction::Left => head.col as isize - 1,
            Direction::Down => size.rows as isize - head.row as isize,
            Direction::Right => size.cols as isize - head.col as isize,
        };
        let needed = match self.flaw {
            TickFlaw::WallTooFar(ways) if ways.contains(&heading) => 0,
            TickFlaw::WallTooNear(ways) if ways.contains(&heading) => 2,
            _ => 1,
        };
        (room >= needed).then_some(head.beyond(heading))
    }

    fn square(&self, cell: Cell) -> Square {
        let deadly = self.marked.contains(&cell) || self.lingering == Some(cell);
        let harmless = self.flaw == TickFlaw::BodyHarmless
            || (self.flaw == TickFlaw::TailFirst && self.body.back() == Some(&cell));
        match deadly && !harmless {
            _ if self.setup.walls.contains(&cell) => Square::Wall,
            true => Square::Snake,
            false => Square::Empty,
        }
    }

    fn eat(&mut self, cell: Cell) -> bool {
        let eats = match self.flaw {
            TickFlaw::AppleStays => self.apples.contains(&cell),
            _ => self.apples.remove(&cell),
        };
        let mut rules = self.setup.rules;
        rules.grow_late |= self.flaw == TickFlaw::GrowsLate;
        self.growth.tick(&rules, eats && self.flaw != TickFlaw::NoGrowth)
    }

    fn pull_tail(&mut self) {
        let Some(tail) = self.body.pop_back() else { return };
        self.lingering = None;
        let first = !std::mem::replace(&mut self.tail_has_moved, true);
        match (self.flaw, first) {
            (TickFlaw::TrailStays, _) | (TickFlaw::StartStays, true) => return,
            (TickFlaw::TailLingers, _) | (TickFlaw::StartLingers, true) => {
                self.lingering = Some(tail)
            }
            _ => {}
        }
        self.marked.remove(&tail);
    }

    fn push_head(&mut self, cell: Cell) {
        self.marked.insert(cell);
        self.body.push_front(cell);
    }
}

impl View for WrongEngine {
    fn length(&self) -> usize {
        self.body.len() + self.growth.stacked(&self.setup.rules)
    }

    fn segment(&self, index: usize) -> Cell {
        self.body[index.min(self.body.len() - 1)]
    }

    fn apples(&self) -> Vec<Cell> {
        self.apples.iter().copied().collect()
    }
}
