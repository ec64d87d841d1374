//! Random games of 2048: for `play`, for `stress`, and for an engine's own loop.

use std::sync::Arc;

use super::palette::Palette;
use super::{Board, Setup, board_of, largest, moved, picture, spawn};
use crate::engine::{self, Case, Session, Steering};
use crate::model::rng::CaseRng;
use crate::model::{Action, Cell, Direction, Mark, Picture, Playable, Size};
use crate::powers::real_loop::{self, RealLoop};

pub(super) struct RandomMoves {
    /// The game ends before a move that would make a larger tile.
    pub max_tile: Option<u64>,
}

impl Steering for RandomMoves {
    fn choose(&mut self, rng: &mut CaseRng, game: &Session<'_>, _left: u64) -> Option<Action> {
        let direction = rng.pick(&Direction::ALL);
        let stays_within = |max| largest(&moved(&board_of(&game.picture()), direction)) <= max;
        self.max_tile.is_none_or(stays_within).then_some(Action::Move(direction))
    }
}

/// The tiles of one game, in which `win` is the winning one.
pub(super) fn palette(rng: &mut CaseRng, win: Option<u64>, playable: &Playable) -> Palette {
    // One level is left for merges to reach. A winning tile should come within reach too.
    let top = (playable.max_tile.ilog2() as usize - 1).max(1);
    let below_win = win.map_or(top, |win| (win.ilog2() as usize - 1).clamp(1, top));
    let anywhere = rng.within(1..=top);
    let highest = rng.pick(&[2, 3, 3, 4, 6, anywhere, below_win]).min(top);
    let lowest = highest.saturating_sub(rng.within(1..=5)).max(1);
    Palette { lowest, highest, filled: rng.pick(&[20, 50, 80, 100, 100]) }
}

pub(super) struct RandomGames;

impl RealLoop for RandomGames {
    /// The game is played on the built-in engine while it is made.
    fn case(&self, rng: &mut CaseRng, size: Size, length: usize, playable: &Playable) -> Case {
        let rules = Setup::new(Board::filled(size, 0)).with_rules(&playable.rules);
        let palette = palette(rng, rules.win, playable);
        let score = if rng.percent(20) { 4 * rng.within(1..=5000) as u64 } else { 0 };
        let setup: Arc<dyn engine::Setup> =
            Arc::new(Setup { board: palette.board(rng, size), score, ..rules });

        let (mut game, mut steps) = (setup.start_built_in(), Vec::new());
        let spawning = rng.pick(&[0, 50, 100, 100]);
        while steps.len() < length {
            let step = Action::Move(rng.pick(&Direction::ALL));
            if game.apply(&step).is_err() || !game.is_within(playable, None) {
                break;
            }
            steps.push(step);
            let empty: Vec<_> = size.cells().filter(|&cell| !game.is_taken(cell)).collect();
            let cell = (!empty.is_empty()).then(|| rng.pick(&empty));
            let place = cell.filter(|_| rng.percent(spawning));
            let place = place.map(|cell| Action::Place(Mark::Number(palette.tile(rng)), cell));
            steps.extend(place.filter(|place| game.apply(place).is_ok()));
        }
        Case::new(setup.clone(), steps)
    }

    fn whole_games(&self, rng: &mut CaseRng, playable: &Playable) -> Vec<Arc<dyn engine::Setup>> {
        const GAMES: usize = 8;
        let game = |&size| {
            Arc::new(Setup::new(spawn::two_tiles(rng, size)).with_rules(&playable.rules)) as _
        };
        real_loop::sizes(playable, &[3, 4]).iter().cycle().take(GAMES).map(game).collect()
    }

    /// A few tiles that differ, and so never merge.
    fn endless_game(&self, playable: &Playable) -> Option<Arc<dyn engine::Setup>> {
        let size = *real_loop::sizes(playable, &[4]).last()?;
        let mut setup = Setup::new(Board::filled(size, 0)).with_rules(&playable.rules);
        let limit = setup.win.map_or(playable.max_tile, |win| playable.max_tile.min(win - 1));
        let tiles = [2, 4, 8].into_iter().filter(|&tile| tile <= limit);
        // Tiles that start in one line would stay in one line, and most moves would change nothing.
        let corner = size.cells().filter(|cell| cell.row + cell.col <= 3);
        for (cell, tile) in corner.take(size.area() / 2).zip(tiles) {
            setup.board[cell] = tile;
        }
        Some(Arc::new(setup))
    }

    fn left_to_chance(&self) -> &'static [&'static str] {
        &["over", "max", "sum", "tiles"]
    }

    /// A 4 can win a small goal, or lock a board of two cells.
    fn opening(&self) -> &'static [&'static str] {
        &["tiles > 0", "max > 2 or not over"]
    }

    fn usual_size(&self) -> Size {
        spawn::USUAL_SIZE
    }

    fn new_game(&self, rng: &mut CaseRng, size: Size, _: &Playable) -> Option<Picture> {
        Some(picture(&spawn::two_tiles(rng, size)))
    }

    fn spawn(&self, rng: &mut CaseRng, before: &Picture, after: &Picture) -> Option<(Cell, Mark)> {
        spawn::add_tile(rng, &mut board_of(after)).filter(|_| before != after)
    }
}
