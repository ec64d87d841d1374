//! The optional rules of 2048, and the built-in engine.

use super::{Board, Setup, spawn};
use crate::check::LARGEST;
use crate::engine::Driver;
use crate::model::rng::CaseRng;
use crate::model::{Action, Cell, Direction, Fault, Mark, Rule, RuleNumber, RuleSpec};

pub(super) const WIN: RuleSpec = RuleSpec {
    name: "win",
    number: Some(RuleNumber { what: "a winning tile", least: 2, most: LARGEST, example: 2048 }),
    meaning: "The game is also over while a tile of this size or more is on the board.",
};

pub(super) const WIN_FREEZES: RuleSpec =
    RuleSpec::switch("win-freezes", "Once `win` is reached, moves change nothing.");

pub(super) const WIN_EXACT: RuleSpec = RuleSpec::switch(
    "win-exact",
    "A tile that is larger than that of `win` does not count as a win.",
);

impl Setup {
    pub(super) fn with_rules(self, rules: &[Rule]) -> Self {
        let (win_freezes, win_exact) = (WIN_FREEZES.is_in(rules), WIN_EXACT.is_in(rules));
        Self { win: WIN.number_in(rules), win_freezes, win_exact, ..self }
    }

    /// The rules in force except `win`, which has a field of its own in the protocol.
    pub(super) fn switches(&self) -> Vec<Rule> {
        let switches = [(self.win_freezes, WIN_FREEZES), (self.win_exact, WIN_EXACT)];
        switches.iter().filter(|(is_on, _)| *is_on).map(|(_, rule)| rule.example()).collect()
    }

    pub(super) fn is_won(&self, board: &Board) -> bool {
        let wins = |tile: u64, win| tile >= win && !(self.win_exact && tile / 2 >= win);
        self.win.is_some_and(|win| board.cells().iter().any(|&tile| wins(tile, win)))
    }

    pub(super) fn is_frozen(&self, board: &Board) -> bool {
        self.win_freezes && self.is_won(board)
    }

    pub(super) fn is_over(&self, board: &Board) -> bool {
        let has_twin = |cell: Cell, way| {
            board.size().next(cell, way, false).is_some_and(|next| board[next] == board[cell])
        };
        let stuck = |cell| !has_twin(cell, Direction::Right) && !has_twin(cell, Direction::Down);
        self.is_won(board) || !board.cells().contains(&0) && board.size().cells().all(stuck)
    }
}

/// What any engine shows. A user's engine may leave out the readings.
pub(super) struct Shown {
    pub board: Board,
    pub score: Option<u64>,
    pub over: Option<bool>,
}

/// The built-in engine. `slide` plays a move and returns its points, and may be wrong on purpose.
pub(super) struct BuiltIn<'a, Slide> {
    setup: &'a Setup,
    slide: Slide,
    shown: Shown,
    /// None without `rule spawn`.
    rng: Option<CaseRng>,
    spawned: Option<(Cell, Mark)>,
}

impl<'a, Slide: Fn(&mut Board, Direction) -> u64> BuiltIn<'a, Slide> {
    pub(super) fn new(setup: &'a Setup, slide: Slide) -> Self {
        let (score, over) = (Some(setup.score), Some(setup.is_over(&setup.board)));
        let shown = Shown { board: setup.board.clone(), score, over };
        Self { setup, slide, shown, rng: setup.chance.spawning_rng(), spawned: None }
    }

    fn play_move(&mut self, direction: Direction) {
        let Shown { board, score, .. } = &mut self.shown;
        let before = self.rng.is_some().then(|| board.clone());
        if !self.setup.is_frozen(board) {
            let points = (self.slide)(board, direction);
            *score = score.map(|score| score.saturating_add(points));
        }
        let rng = self.rng.as_mut().filter(|_| before.as_ref() != Some(board));
        self.spawned = rng.and_then(|rng| spawn::add_tile(rng, board));
    }
}

impl<Slide: Fn(&mut Board, Direction) -> u64> Driver for BuiltIn<'_, Slide> {
    type State = Shown;

    fn step(&mut self, action: &Action) -> Result<(), Fault> {
        match *action {
            Action::Move(direction) => self.play_move(direction),
            Action::Place(Mark::Number(tile), cell) => self.shown.board[cell] = tile,
            _ => return Err(Fault::NOT_BUILT_IN),
        }
        self.shown.over = Some(self.setup.is_over(&self.shown.board));
        Ok(())
    }

    fn state(&self) -> &Shown {
        &self.shown
    }

    fn spawned(&self) -> &[(Cell, Mark)] {
        self.spawned.as_slice()
    }
}
