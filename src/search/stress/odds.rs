//! Tests what an engine spawns against the chances that its table gives.
//!
//! A claim gives an event the chance p at a spawn. A bet on it begins at 1, and is multiplied by
//! w / (1 - p + wp) if the event happens and by 1 / (1 - p + wp) if not. Under the claim that factor
//! averages 1, whatever went before, and so does the bet. By Markov's inequality a bet then ends
//! above N with a chance of at most 1 / N, and one of B bets ends above B x N with no greater one.

use crate::model::{Cell, Mark, Picture, Size, Spawns};
use crate::text::count;

/// N. A right engine is accused at most once in so many runs.
const RUNS: f64 = 1e7;

/// The values of w: how many times more likely than claimed a bet takes the event to be.
const WEIGHTS: [f64; 8] = [0.01, 0.3, 0.6, 1.5, 2.0, 4.0, 10.0, 1000.0];

/// With this many free cells, a fair engine takes no one of them as often as half the time.
const MANY_CELLS: usize = 8;

/// A way to go through the cells of a board.
#[derive(Clone, Copy)]
struct Order {
    backwards: bool,
    by_columns: bool,
}

impl Order {
    fn all() -> impl Iterator<Item = Self> {
        let both = |backwards| [false, true].map(|by_columns| Self { backwards, by_columns });
        [false, true].into_iter().flat_map(both)
    }

    fn cells(self, size: Size) -> Vec<Cell> {
        let column = |col| (1..=size.rows).map(move |row| Cell::new(row, col));
        let mut cells: Vec<_> = match self.by_columns {
            true => (1..=size.cols).flat_map(column).collect(),
            false => size.cells().collect(),
        };
        if self.backwards {
            cells.reverse();
        }
        cells
    }

    fn lines(self) -> &'static str {
        if self.by_columns { "columns" } else { "rows" }
    }
}

#[derive(Clone, Copy)]
enum Event {
    /// The first free cell.
    First(Order),
    /// A cell that follows a taken one, as when a game goes on from a random cell to a free one.
    AfterTaken(Order),
    Number(u64, f64),
    At(Cell),
    InRow(usize),
    InColumn(usize),
}

#[derive(Clone)]
struct Claim {
    event: Event,
    seen: usize,
    expected: f64,
    /// The logarithm of each bet.
    bets: [f64; WEIGHTS.len()],
}

#[derive(Clone)]
pub(super) struct Odds<'a> {
    /// If false, the only claim is that the first or last free cell is taken at most half the time.
    is_uniform: bool,
    chances: Option<&'a [(u64, f64)]>,
    claims: Vec<Claim>,
    pub spawns: usize,
    /// The cells of the game in progress, in their order.
    pub latest: Vec<Cell>,
    unlisted: Option<Mark>,
}

impl<'a> Odds<'a> {
    pub(super) fn new(size: Size, spawns: &'a Spawns) -> Self {
        let chances = if let Spawns::Numbers(chances) = spawns { Some(&chances[..]) } else { None };
        let is_uniform = *spawns != Spawns::Yes;
        let lines = (1..=size.rows).map(Event::InRow).chain((1..=size.cols).map(Event::InColumn));
        let lines = lines.filter(|_| *spawns == Spawns::Uniform);
        let numbers = chances.into_iter().flatten().map(|&(it, chance)| Event::Number(it, chance));
        let cells = Order::all().map(Event::AfterTaken).chain(size.cells().map(Event::At));
        let (ends, cells) = (Order::all().map(Event::First), cells.filter(|_| chances.is_some()));
        let claim = |event| Claim { event, seen: 0, expected: 0.0, bets: [0.0; WEIGHTS.len()] };
        let claims = ends.chain(numbers).chain(cells).chain(lines).map(claim).collect();
        Self { is_uniform, chances, claims, spawns: 0, latest: Vec::new(), unlisted: None }
    }

    /// Takes note that `mark` was spawned at `cell` of this board, where that cell is empty.
    pub(super) fn observe(&mut self, board: &Picture, (cell, mark): (Cell, Mark)) {
        let is_free = |cell| board.mark(cell) == Mark::Empty;
        let Size { rows, cols } = board.size();
        let (mut free_in_row, mut free_in_column) = (vec![cols; rows], vec![rows; cols]);
        for (taken, _) in board.marks() {
            free_in_row[taken.row - 1] -= 1;
            free_in_column[taken.col - 1] -= 1;
        }
        let free: usize = free_in_row.iter().sum();
        let of_a_cell = match self.is_uniform {
            true => 1.0 / free as f64,
            false if free >= MANY_CELLS => 0.5,
            false => return,
        };
        self.latest.push(cell);
        self.spawns += 1;
        if self.chances.is_some_and(|all| all.iter().all(|&(it, _)| mark != Mark::Number(it))) {
            self.unlisted = Some(mark);
        }
        for claim in &mut self.claims {
            let (chance, happened) = match claim.event {
                Event::First(order) => {
                    let first = order.cells(board.size()).into_iter().find(|&at| is_free(at));
                    (of_a_cell, first == Some(cell))
                }
                Event::AfterTaken(order) => {
                    let cells = order.cells(board.size());
                    let pairs = cells.windows(2).filter(|it| !is_free(it[0]) && is_free(it[1]));
                    let after: Vec<_> = pairs.map(|pair| pair[1]).collect();
                    (after.len() as f64 / free as f64, after.contains(&cell))
                }
                Event::Number(number, chance) => (chance, mark == Mark::Number(number)),
                Event::At(at) => (if is_free(at) { of_a_cell } else { 0.0 }, at == cell),
                Event::InRow(row) => (free_in_row[row - 1] as f64 * of_a_cell, cell.row == row),
                Event::InColumn(col) => {
                    (free_in_column[col - 1] as f64 * of_a_cell, cell.col == col)
                }
            };
            claim.seen += usize::from(happened);
            claim.expected += chance;
            for (bet, weight) in claim.bets.iter_mut().zip(WEIGHTS) {
                // A chance that is only an upper bound allows no bet on "less often".
                if weight > 1.0 || self.is_uniform {
                    let gain = if happened { weight } else { 1.0 };
                    *bet += (gain / (1.0 - chance + weight * chance)).ln();
                }
            }
        }
    }

    /// What is wrong with the spawns, if chance does not explain them.
    pub(super) fn accusation(&self) -> Option<String> {
        if let Some(mark) = self.unlisted {
            return Some(format!("the engine spawned a {mark}, which `spawns` gives no chance"));
        }
        let needed = (RUNS * (self.claims.len() * WEIGHTS.len()) as f64).ln();
        let refuted = self.claims.iter().filter(|claim| claim.bets.iter().any(|&bet| bet > needed));
        // The message names a line that gets no spawn, or else the event that most exceeds its share.
        let is_left_out = |claim: &Claim| {
            claim.seen == 0 && matches!(claim.event, Event::InRow(_) | Event::InColumn(_))
        };
        let claim = refuted.min_by_key(|claim| {
            (!is_left_out(claim), (claim.expected - claim.seen as f64) as i64)
        })?;
        let what = match claim.event {
            Event::First(order) => {
                let end = if order.backwards { "last" } else { "first" };
                format!("on the {end} free cell, going by {}", order.lines())
            }
            Event::AfterTaken(order) => {
                let side = if order.backwards { "before" } else { "after" };
                format!("right {side} a taken cell, going by {}", order.lines())
            }
            Event::Number(number, _) => format!("a {number}"),
            Event::At(cell) => format!("on {cell}"),
            Event::InRow(row) => format!("in row {row}"),
            Event::InColumn(col) => format!("in column {col}"),
        };
        let (seen, spawns) = (claim.seen, count(self.spawns, "spawn"));
        let fair = match self.is_uniform {
            true => format!("by `spawns` that would be about {:.0}", claim.expected),
            false => "with random cells that would be far fewer".to_owned(),
        };
        Some(format!("{seen} of {spawns} were {what}; {fair}"))
    }
}
