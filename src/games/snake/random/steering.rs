//! Steers a snake to its apples and close by its own tail, for `stress` and for `play`.

use crate::engine::{BodyEnds, Course, Session, Steering};
use crate::games::snake::limits::REVERSE;
use crate::games::snake::map::APPLE;
use crate::games::snake::{Rules, Setup};
use crate::model::rng::CaseRng;
use crate::model::{Action, Cell, Direction, Size};

/// All that is needed to choose one move.
pub(super) struct Situation<'a, IsFree> {
    pub size: Size,
    pub rules: &'a Rules,
    pub body: BodyEnds,
    /// The move before.
    pub heading: Direction,
    /// The moves that the engine can be sent, shuffled. There is at least one.
    pub ways: &'a [Direction],
    pub is_free: IsFree,
    pub goal: Option<Cell>,
    /// Whether the snake may try the cell of its tail, which some rules make fatal.
    pub takes_risks: bool,
    pub should_end: bool,
}

impl<IsFree: Fn(Cell) -> bool> Situation<'_, IsFree> {
    #[inline]
    pub(super) fn choose(&self, rng: &mut CaseRng) -> Direction {
        let Self { size, rules, body, heading, goal, .. } = *self;
        let ahead = |way| size.next(body.head, way, rules.wrap);
        let is_free = |way| ahead(way).is_some_and(&self.is_free);
        let nearer = |(goal, to): (Cell, Cell)| to.distance(goal) < body.head.distance(goal);
        let may_try_tail = self.takes_risks && (body.length > 2 || rules.tail_free);
        let tail_chance = if rules.tail_follow || rules.tail_free { 60 } else { 20 };
        let survives_reversal = rules.no_reverse || rules.reverse_stalls || rules.no_u_turn;
        let nears_goal =
            |&way: &Direction| goal.zip(ahead(way)).is_some_and(nearer) && is_free(way);
        let mut ways = self.ways.iter().copied();
        match ways.clone().find(|&way| may_try_tail && ahead(way) == Some(body.tail)) {
            Some(way) if rng.percent(tail_chance) => way,
            // The snake runs into whatever is in reach: a wall, its neck, or more of its body.
            _ if self.should_end => ways.find(|&way| !is_free(way)).unwrap_or(heading),
            _ if survives_reversal && self.takes_risks && rng.percent(15) => heading.opposite(),
            _ if let Some(way) = ways.clone().find(nears_goal)
                && rng.percent(80) =>
            {
                way
            }
            _ if is_free(heading) && rng.percent(if size.area() > 64 { 70 } else { 20 }) => heading,
            _ => ways.find(|&way| is_free(way)).unwrap_or(self.ways[0]),
        }
    }
}

/// Steers the snake of one `play`. It remembers the apples, because taking a picture at each tick
/// is slow.
pub(crate) struct Forager {
    size: Size,
    rules: Rules,
    spawns: bool,
    may_reverse: bool,
    has_goal: bool,
    /// In this many last ticks, the snake looks for a way to die.
    ending: u64,
    heading: Direction,
    /// The nearest one first, as of the latest meal.
    apples: Vec<Cell>,
}

impl Forager {
    pub(crate) fn new(
        rng: &mut CaseRng,
        setup: &Setup,
        course: Course<'_>,
        game: &Session<'_>,
    ) -> Self {
        let (picture, mut rules, spawns) = (game.picture(), setup.rules, setup.chance.spawns);
        let (size, may_reverse) =
            (picture.size(), course.playable.table.limit(&REVERSE) != Some(0));
        rules.no_reverse &= may_reverse;
        rules.reverse_stalls &= may_reverse;
        rules.no_u_turn &= may_reverse;
        // If the `until` is still false near the end, it may be waiting for the snake's death. So
        // the snake gets enough ticks to run into an edge.
        let ending = match course.has_goal {
            true => (size.rows.max(size.cols) as u64).min(course.ticks / 2),
            false => rng.percent(50).into(),
        };
        let (heading, has_goal) = (rng.pick(&Direction::ALL), course.has_goal);
        let apples = picture.cells_with(APPLE).collect();
        let mut forager =
            Self { size, rules, spawns, may_reverse, has_goal, ending, heading, apples };
        picture.player().inspect(|&head| forager.aim(head));
        forager
    }

    fn aim(&mut self, head: Cell) {
        let nearest = (0..self.apples.len()).min_by_key(|&at| self.apples[at].distance(head));
        nearest.inspect(|&at| self.apples.swap(0, at));
    }

    #[cold]
    fn look_for_apples(&mut self, game: &Session<'_>, head: Cell) {
        if self.spawns {
            self.apples = game.picture().cells_with(APPLE).collect();
        }
        self.apples.retain(|&apple| apple != head);
        self.aim(head);
    }
}

impl Steering for Forager {
    fn choose(&mut self, rng: &mut CaseRng, game: &Session<'_>, left: u64) -> Option<Action> {
        let Some(body) = game.body_ends().filter(|body| self.size.contains(body.head)) else {
            return Some(Action::Move(self.heading));
        };
        if self.apples.contains(&body.head) || (self.rules.extra_apples && self.spawns) {
            self.look_for_apples(game, body.head);
        }
        let (size, wraps, should_end) = (self.size, self.rules.wrap, left <= self.ending);
        let mut ways = rng.shuffled(Direction::ALL);
        let mut allowed = ways.len();
        if !self.may_reverse
            && body.length > 1
            && let Some(back) = size.way(body.head, body.neck, true)
        {
            ways.sort_by_key(|&way| way == back);
            allowed -= 1;
        }
        let ways = &ways[..allowed];
        let is_open = |cell| !game.is_taken(cell) || self.apples.contains(&cell);
        let leads_on = |cell| {
            Direction::ALL.into_iter().any(|way| size.next(cell, way, wraps).is_some_and(is_open))
        };
        let is_safe = |cell| is_open(cell) && leads_on(cell);
        let is_careful = self.has_goal
            && !should_end
            && ways.iter().any(|&way| size.next(body.head, way, wraps).is_some_and(is_safe));
        let situation = Situation {
            size,
            rules: &self.rules,
            body,
            heading: if ways.contains(&self.heading) { self.heading } else { ways[0] },
            ways,
            is_free: |cell| if is_careful { is_safe(cell) } else { is_open(cell) },
            goal: self.apples.first().copied(),
            takes_risks: !is_careful,
            should_end,
        };
        self.heading = situation.choose(rng);
        Some(Action::Move(self.heading))
    }
}
