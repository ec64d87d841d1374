//! Snake, in which the tail has not yet left its cell when the head arrives.

mod built_in;
mod cases;
mod codec;
mod facts;
mod game;
mod growth;
mod input;
mod limits;
pub(super) mod map;
mod mistakes;
mod opening;
mod probes;
mod problem;
mod random;
mod replay;
mod rules;
mod rust;
mod setup;
mod shrink;
mod state;
mod validator;
mod vary;
mod walk;

pub(super) use game::Snake;
#[cfg(test)]
pub(super) use rules::{State, Tick, View};
pub(crate) use rust::start_rust;

use crate::model::{Cell, Chance, Direction, EngineError, EngineValue, FirstValues, Size, Turn};

const LONGEST_SIDE: usize = 4096;

/// A game of Snake in progress. No apple may appear unless
/// [`place_apple`](Self::place_apple) puts it there, or
/// [`start_spawning`](Self::start_spawning) has asked for it.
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

    /// How many apples are left. scn works this out from [`apples`](Self::apples).
    fn apple_count(&self) -> usize {
        self.apples().len()
    }

    /// Whether the snake or an apple is on `cell`. scn works this out by itself.
    fn is_taken(&self, cell: Cell) -> bool {
        (0..self.length()).any(|index| self.segment(index) == cell) || self.apples().contains(&cell)
    }

    /// What the snake died of, in the game's own word, if [`Death`] lacks that cause.
    fn other_death(&self) -> Option<String> {
        None
    }

    /// The value of a declared reading with arguments, which have the declared types. The game must
    /// stay as it is.
    fn ask(&self, reading: &str, _args: &[EngineValue]) -> Result<EngineValue, EngineError> {
        Err(EngineError::no_question(reading))
    }

    /// The value of the reading that a scenario file declares with this name.
    fn value(&self, _name: &str) -> Option<EngineValue> {
        None
    }

    /// Performs a declared action, as one tick. The arguments have the declared types.
    /// It may be asked of a dead snake too.
    fn perform(&mut self, action: &str, _args: &[EngineValue]) -> Result<Fate, EngineError> {
        Err(EngineError::no_action(action))
    }

    /// Comes before the first tick under `rule spawn`: from now on, a meal spawns as in the real
    /// game. Without it, such scenarios are skipped.
    fn start_spawning(&mut self, _seed: u32) -> Result<(), EngineError> {
        Err(EngineError::unsupported("the engine does not offer `start_spawning`"))
    }

    /// The cells on which the latest tick put an apple by itself.
    fn spawned(&self) -> Vec<Cell> {
        Vec::new()
    }

    /// The position with which the real game opens, for `map new`. The engine is then started on
    /// it. Without it, such scenarios are skipped.
    fn opening(_seed: u32) -> Result<Opening, EngineError>
    where
        Self: Sized,
    {
        Err(EngineError::unsupported("the engine does not offer `opening`"))
    }
}

/// The position with which a real game opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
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

impl Death {
    /// The word for it in a scenario and in the protocol.
    fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Body => "self",
        }
    }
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
    /// A tick that is headed into the neck changes nothing. This goes before `no_reverse`.
    pub reverse_stalls: bool,
    /// A snake of any length may enter the cell that its tail is leaving.
    pub tail_free: bool,
    /// A meal adds this many cells instead of one: the tail stays for as many ticks.
    pub grow: Option<usize>,
    /// The tail moves on the tick of a meal, and stays from the next one.
    pub grow_late: bool,
    /// As `grow_late`, but the body repeats its last cell at once for each cell that is to come.
    pub grow_stacked: bool,
    /// Apples may spawn on any tick, and a meal need not bring one.
    pub extra_apples: bool,
    /// At any length, a tick that is headed opposite to the one before, or at first to
    /// [`Setup::heading`], goes that earlier way. Under `reverse_stalls` it changes nothing.
    pub no_u_turn: bool,
    /// Once the snake fills the board, ticks change nothing.
    pub full_wins: bool,
}

/// How a game of Snake begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The extent of the board.
    pub size: Size,
    /// The cells of the snake, head first. Under [`Rules::grow_stacked`] the last may be repeated.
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
    pub(crate) chance: Chance,
    pub(crate) values: FirstValues,
}

impl Setup {
    /// What `set` gives the declared option of this name.
    pub fn option(&self, name: &str) -> Option<EngineValue> {
        self.values.options.get(name)
    }

    /// What `set` gives the declared reading of this name. [`Engine::value`] must show it.
    pub fn value(&self, name: &str) -> Option<EngineValue> {
        self.values.values.get(name)
    }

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
            values: FirstValues::default(),
            chance: Chance::default(),
        }
    }

    /// The time of the last turn, or 0 if there is none.
    fn last_turn(&self) -> u64 {
        self.turns.last().map_or(0, |&(time, _)| time)
    }

    fn add_turn(&mut self, time: u64, turn: Turn) -> Result<(), BadTime> {
        match self.turns.last() {
            _ if time == 0 => return Err(BadTime::Zero),
            Some(&(last, _)) if time <= last => return Err(BadTime::NotRising { time, last }),
            _ => self.turns.push((time, turn)),
        }
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
enum BadTime {
    #[error("turn times start at 1")]
    Zero,
    #[error("turn times must rise, but {time} follows {last}")]
    NotRising { time: u64, last: u64 },
}
