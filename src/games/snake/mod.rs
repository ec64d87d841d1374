//! Snake, in which the tail has not yet left its cell when the head arrives.

pub(crate) mod bounds;
pub(crate) mod judge;
pub(crate) mod map;
mod rules;
mod session;

pub(crate) use rules::State;
pub(super) use session::READINGS;
pub(crate) use session::Session;

use super::{Cell, Direction, EngineError, Size};
use crate::text::look_up;

pub(crate) const LONGEST_SIDE: usize = 4096;

/// A game of Snake in progress. No apple may appear unless
/// [`place_apple`](Self::place_apple) puts it there.
///
/// The runner keeps the time and the turns, so an engine only ever goes where it is sent.
pub trait Engine {
    /// Plays one tick toward `heading`. A snake that dies stays where it was, and is not asked to
    /// move again.
    fn advance(&mut self, heading: Direction) -> Result<Fate, EngineError>;

    /// Puts an apple on `cell`, which is empty.
    fn place_apple(&mut self, cell: Cell) -> Result<(), EngineError>;

    /// How many cells the snake has: at least one.
    fn length(&self) -> usize;

    /// The cell of the snake that is `index` cells behind the head. `index` is less than
    /// [`length`](Self::length).
    fn segment(&self, index: usize) -> Cell;

    /// The apples that are left, in any order.
    fn apples(&self) -> Vec<Cell>;

    /// How many apples are left. Worth overriding only for speed.
    fn apple_count(&self) -> usize {
        self.apples().len()
    }
}

/// How a tick ended for the snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It moved.
    Alive,
    /// It died. Without the cause, checks of `death` are not tried.
    Dead(Option<Death>),
}

/// What a snake died of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Death {
    /// It left the board or met a wall: `wall` in a scenario.
    Wall,
    /// It met its own body: `self` in a scenario.
    Body,
}

/// The optional rules. The judge's game has none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Leaving the board enters it at the opposite edge.
    pub wrap: bool,
    /// A snake of three cells or more may enter the cell that its tail is leaving.
    pub tail_follow: bool,
    /// A tick that is headed into the neck goes on the way the snake came instead.
    pub no_reverse: bool,
}

impl Rules {
    pub(crate) const NAMES: [&str; 3] = ["wrap", "tail-follow", "no-reverse"];

    /// The switch for the rule that a scenario calls `name`.
    pub(crate) fn switch(&mut self, name: &str) -> Option<&mut bool> {
        let switches = [&mut self.wrap, &mut self.tail_follow, &mut self.no_reverse];
        let mut named = Self::NAMES.into_iter().zip(switches);
        named.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, switch)| switch)
    }
}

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

    pub(crate) fn applied_to(self, heading: Direction) -> Direction {
        match self {
            Self::Left => heading.clockwise().opposite(),
            Self::Right => heading.clockwise(),
        }
    }
}

/// How a game of Snake begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The extent of the board.
    pub size: Size,
    /// The cells of the snake, head first.
    pub body: Vec<Cell>,
    /// The way that the snake faces.
    pub heading: Direction,
    /// The cells that hold an apple.
    pub apples: Vec<Cell>,
    /// The walls inside the board.
    pub walls: Vec<Cell>,
    /// The optional rules in force.
    pub rules: Rules,
    /// Each is due after the tick of its time. Times rise strictly.
    pub(crate) turns: Vec<(u64, Turn)>,
}

impl Setup {
    pub(crate) const START: Cell = Cell::new(1, 1);

    /// An empty board with a lone head in its first corner.
    pub(crate) fn new(size: Size) -> Self {
        Self {
            size,
            body: vec![Self::START],
            heading: Direction::Right,
            apples: Vec::new(),
            walls: Vec::new(),
            rules: Rules::default(),
            turns: Vec::new(),
        }
    }

    /// Adds a turn, or says why its time won't do.
    pub(crate) fn add_turn(&mut self, time: u64, turn: Turn) -> Result<(), String> {
        match self.turns.last() {
            _ if time == 0 => Err("turn times start at 1".to_owned()),
            Some(&(last, _)) if time <= last => {
                Err(format!("turn times must rise, but {time} follows {last}"))
            }
            _ => {
                self.turns.push((time, turn));
                Ok(())
            }
        }
    }
}
