//! The small games that show what a Snake engine plays.

use std::sync::Arc;

use super::limits::{MAX_APPLES, MIN_LENGTH, REVERSE, WALLS, min_length};
use super::map::APPLE;
use super::random::{heading_of, last_meal};
use super::{Rules, Setup};
use crate::engine::Case;
use crate::model::{Action, Capabilities, Cell, Direction, LimitSpec, Picture, Size};
use crate::powers::probe::{Probe, Prober, Question};

/// The largest `min-length` that is found.
const LONGEST_MINIMUM: usize = 5;

pub(super) struct Probes;

impl Prober for Probes {
    fn room(&self) -> Size {
        Size::square(8)
    }

    fn openings(&self, size: Size) -> Vec<Case> {
        // Along the first row and back along the second, so that it suits a thin board too.
        let col = |cell: Cell| if cell.row % 2 == 1 { cell.col } else { size.cols + 1 - cell.col };
        let path: Vec<_> = size.cells().take(7).map(|it| Cell::new(it.row, col(it))).collect();
        let opening = |length: usize| {
            let apples = vec![*path.get(length + 1).or(path.get(length))?];
            // A meal would bring in the rules of growing.
            let step = size
                .way(path[length - 1], path[length], false)
                .filter(|_| apples[0] != path[length]);
            Some(case(Setup { apples, ..lying(size, &path[..length]) }, step.map(Action::Move)))
        };
        [3, 5, 1].into_iter().filter_map(opening).collect()
    }

    /// A snake that goes one cell further than the given board leaves any board that is smaller.
    fn to_the_edges(&self, given: Size) -> Option<[Case; 2]> {
        let path = [1, 2, 3].map(|col| Cell::new(1, col));
        let setup = Setup { apples: vec![Cell::new(2, 1)], ..lying(given, &path) };
        let ways = [(Direction::Down, given.rows), (Direction::Right, given.cols)];
        Some(ways.map(|(way, side)| case(setup.clone(), vec![Action::Move(way); side])))
    }

    fn endings(&self, size: Size) -> Vec<Case> {
        let curled = [(1, 1), (1, 2), (1, 3), (2, 3), (2, 2)].map(|(row, col)| Cell::new(row, col));
        let setup = || Setup { apples: vec![Cell::new(2, 1)], ..lying(size, &curled) };
        Vec::from_iter((size.cols >= 3).then(|| case(setup(), [Action::Move(Direction::Up)])))
    }

    fn questions(&self) -> &'static [fn(Size, &Capabilities) -> Question] {
        &[
            lateness, extras, lengths, reversal, neck, u_turn, edge, swap, tail, growth, filling,
            apples, walls, placing, hunger,
        ]
    }

    /// Each meal is of the last apple, since some games bring none while another is left.
    fn spawning(&self, size: Size, known: &Capabilities) -> Vec<Case> {
        /// Enough that apples which come by chance are not taken for ones that are due.
        const MEALS: usize = 20;
        let ring = Ring::around(size, shortest(known));
        (0..MEALS).map(|_| ring.meal(ring.moves(1))).collect()
    }

    fn spawns_are_uniform(&self) -> bool {
        true
    }
}

/// A snake whose `path` leads from its tail to its head.
fn lying(size: Size, path: &[Cell]) -> Setup {
    let body: Vec<_> = path.iter().rev().copied().collect();
    Setup { heading: heading_of(size, &body, false), body, ..Setup::new(size) }
}

fn case(setup: Setup, steps: impl IntoIterator<Item = Action>) -> Case {
    Case::new(Arc::new(setup), steps)
}

/// A snake that has died may look like one that has stalled, so `alive` is compared too.
fn probe(what: impl Into<String>, game: Case) -> Probe {
    Probe { readings: &["alive"], ..Probe::new(what, game) }
}

/// The cells that no `Ring` passes through.
fn inside(size: Size) -> impl Iterator<Item = Cell> {
    let ring = Ring::around(size, 1).cells;
    size.cells().filter(move |cell| cell.row > 2 && !ring.contains(cell))
}

/// A snake on a clockwise circuit, with its tail in the top left corner.
struct Ring {
    size: Size,
    cells: Vec<Cell>,
    length: usize,
}

impl Ring {
    fn new(size: Size, Size { rows, cols }: Size, length: usize) -> Self {
        let (rows, cols) = (rows.min(size.rows), cols.min(size.cols));
        let cells: Vec<_> = (1..cols)
            .map(|col| Cell::new(1, col))
            .chain((1..rows).map(|row| Cell::new(row, cols)))
            .chain((2..=cols).rev().map(|col| Cell::new(rows, col)))
            .chain((2..=rows).rev().map(|row| Cell::new(row, 1)))
            .collect();
        Self { size, length: length.min(cells.len()), cells }
    }

    fn around(size: Size, length: usize) -> Self {
        Self::new(size, Probes.room(), length)
    }

    /// With an apple out of the way, since many engines always have one.
    fn setup(&self) -> Setup {
        let apples = inside(self.size).take(1).collect();
        Setup { apples, ..lying(self.size, &self.cells[..self.length]) }
    }

    fn ahead(&self, ticks: usize) -> Cell {
        self.cells[(self.length - 1 + ticks) % self.cells.len()]
    }

    fn moves(&self, ticks: usize) -> Vec<Action> {
        let way = |tick| self.size.way(self.ahead(tick), self.ahead(tick + 1), false);
        (0..ticks).filter_map(way).map(Action::Move).collect()
    }

    fn game(&self, steps: impl IntoIterator<Item = Action>) -> Case {
        case(self.setup(), steps)
    }

    fn meal(&self, then: impl IntoIterator<Item = Action>) -> Case {
        case(Setup { apples: vec![self.ahead(1)], ..self.setup() }, then)
    }
}

fn shortest(known: &Capabilities) -> usize {
    min_length(known).max(3)
}

fn rules(what: &str, game: Case, variants: impl IntoIterator<Item = Rules>) -> Question {
    let variants = variants.into_iter().map(Rules::in_force).collect();
    Question::Rules(vec![Probe { variants, ..probe(what, game) }])
}

fn lateness(size: Size, _: &Capabilities) -> Question {
    const ADVICE: &str = "it shows a meal one tick late: its loop seems to judge the head first and to \
        move after. For each `move`, have the adapter move the snake and then run the game's checks \
        for a meal and for death";
    // The spawn that comes a tick late is illegal, and ends the game before its last picture.
    let is_late = |pictures: &[Picture]| {
        let [_, meal, later @ ..] = pictures else { return false };
        let stays = |picture: &Picture| picture.mark(meal.body()[0]) == APPLE;
        stays(meal) && !later.iter().any(stays)
    };
    let ring = Ring::around(size, 3);
    Question::Misreading { game: ring.meal(ring.moves(2)), shows: is_late, advice: ADVICE }
}

/// This comes before the other rules, since a spawn without a meal would spoil their probes.
fn extras(size: Size, _: &Capabilities) -> Question {
    /// Fewer than the 100 after which some snakes starve.
    const TICKS: usize = 90;
    let ring = Ring::around(size, LONGEST_MINIMUM);
    let variants = vec![Rules { extra_apples: true, ..Rules::default() }.in_force()];
    let game = probe("without a meal", ring.game(ring.moves(TICKS)));
    Question::Spawns(Probe { variants, ..game })
}

fn lengths(size: Size, _: &Capabilities) -> Question {
    let of_each = |length| {
        let ring = Ring::around(size, length);
        probe(format!("a snake of length {length}"), ring.game(ring.moves(1)))
    };
    Question::Limit(&MIN_LENGTH, (1..=LONGEST_MINIMUM).rev().map(of_each).collect())
}

const TO_NECK: &str = "a snake that is told to face its neck";

fn turning_back(size: Size, known: &Capabilities) -> Case {
    let ring = Ring::around(size, shortest(known));
    ring.game([Action::Move(ring.setup().heading.opposite())])
}

fn reversal(size: Size, known: &Capabilities) -> Question {
    Question::Limit(&REVERSE, vec![probe(TO_NECK, turning_back(size, known))])
}

fn neck(size: Size, known: &Capabilities) -> Question {
    let usual = Rules::default();
    let variants = [Rules { no_reverse: true, ..usual }, Rules { reverse_stalls: true, ..usual }];
    rules(TO_NECK, turning_back(size, known), variants)
}

fn u_turn(size: Size, _: &Capabilities) -> Question {
    let game = Ring::around(size, 1).game([Direction::Right, Direction::Left].map(Action::Move));
    let variant = Rules { no_u_turn: true, ..Rules::default() };
    rules("a lone head that is told to turn back", game, [variant])
}

fn filling(size: Size, _: &Capabilities) -> Question {
    let Some((setup, way)) = last_meal(size) else { return Question::Rules(Vec::new()) };
    let game = Case::new(setup, [way, way].map(Action::Move));
    rules("a snake that fills the board", game, [Rules { full_wins: true, ..Rules::default() }])
}

fn edge(size: Size, known: &Capabilities) -> Question {
    let game = Ring::around(size, shortest(known)).game([Action::Move(Direction::Up)]);
    rules("a head that leaves the board", game, [Rules { wrap: true, ..Rules::default() }])
}

fn swap(size: Size, _: &Capabilities) -> Question {
    let game = Ring::around(size, 2).game([Action::Move(Direction::Left)]);
    let variant = Rules { tail_free: true, ..Rules::default() };
    rules("a snake of two cells that enters its tail's cell", game, [variant])
}

fn tail(size: Size, known: &Capabilities) -> Question {
    let cols = shortest(known).div_ceil(2);
    let ring = Ring::new(size, Size { rows: 2, cols }, 2 * cols);
    let variant = Rules { tail_follow: true, ..Rules::default() };
    rules("a head that enters the cell which the tail leaves", ring.game(ring.moves(1)), [variant])
}

fn growth(size: Size, known: &Capabilities) -> Question {
    const MOST: usize = 10;
    let ring = Ring::around(size, shortest(known));
    let at_once = (1..=MOST).map(|it| Rules { grow: (it > 1).then_some(it), ..Rules::default() });
    let timings = |it| [it, Rules { grow_late: true, ..it }, Rules { grow_stacked: true, ..it }];
    rules("a meal", ring.meal(ring.moves(MOST + 2)), at_once.flat_map(timings).skip(1))
}

fn apples(size: Size, known: &Capabilities) -> Question {
    let ring = Ring::around(size, shortest(known));
    let of_each = |count| {
        let setup = Setup { apples: inside(size).take(count).collect(), ..ring.setup() };
        probe(crate::text::count(count, "apple"), case(setup, ring.moves(1)))
    };
    Question::Limit(&MAX_APPLES, [1, 2, 3, 4, 5, 10, 20].map(of_each).into())
}

fn walls(size: Size, known: &Capabilities) -> Question {
    let ring = Ring::around(size, shortest(known));
    let game = case(Setup { walls: vec![ring.ahead(1)], ..ring.setup() }, ring.moves(1));
    let probe = Probe { may_go_wrong: true, ..probe("a wall in the snake's way", game) };
    Question::Limit(&WALLS, vec![probe])
}

fn placing(size: Size, known: &Capabilities) -> Question {
    let ring = Ring::around(size, shortest(known));
    let steps = ring.moves(1).into_iter().chain([Action::Place(APPLE, ring.ahead(3))]);
    let probe = Probe { may_go_wrong: true, ..probe("a `place`", ring.meal(steps)) };
    Question::Limit(&LimitSpec::PLACE, vec![probe])
}

/// Some games give a longer snake more time, so the shortest one is sent round.
fn hunger(size: Size, known: &Capabilities) -> Question {
    let ring = Ring::around(size, min_length(known));
    let of_each = |(ticks, may_go_wrong)| {
        let what = format!("{ticks} ticks without a meal");
        Probe { may_go_wrong, ..probe(what, ring.game(ring.moves(ticks))) }
    };
    // A game that goes wrong within the first lap has a bug, not a time limit.
    let probes = [(ring.cells.len(), false), (2500, true)].map(of_each);
    Question::Limit(&LimitSpec::MAX_TICKS, probes.into())
}
