//! Games of 2048 in which the engine spawns.

use std::sync::Arc;

use crate::games::game2048::{Board, Setup, board_of, picture, spawn};
use crate::model::real_loop::{self, RealLoop, WholeGame};
use crate::model::rng::CaseRng;
use crate::model::script::{self, Range, Start};
use crate::model::{self, Action, Cell, Chance, Direction, Mark, Picture, Session, Size, Value};

pub(crate) struct RandomPlay;

impl RealLoop for RandomPlay {
    fn whole_games(&self, rng: &mut CaseRng, range: &Range) -> Vec<WholeGame> {
        const GAMES: usize = 8;
        let game = |&size| {
            let plain = Setup::new(spawn::two_tiles(rng, size)).with_rules(&range.rules);
            let spawning = Setup { chance: Chance::spawning(rng), ..plain.clone() };
            WholeGame { plain: Arc::new(plain), spawning: Arc::new(spawning) }
        };
        real_loop::sizes(range, &[3, 4]).iter().cycle().take(GAMES).map(game).collect()
    }

    /// A few tiles that differ, and so never merge.
    fn endless_game(&self, range: &Range) -> Option<Start> {
        let size = *real_loop::sizes(range, &[4]).last()?;
        let mut setup = Setup::new(Board::filled(size, 0)).with_rules(&range.rules);
        let largest = setup.win.map_or(range.max_tile, |win| range.max_tile.min(win - 1));
        let tiles = [2, 4, 8].into_iter().filter(|&tile| tile <= largest);
        // Tiles in one line would keep to it, and a full line is changed by one move in four.
        let corner = size.cells().filter(|cell| cell.row + cell.col <= 3);
        for (cell, tile) in corner.take(size.area() / 2).zip(tiles) {
            setup.board[cell] = tile;
        }
        Some(Arc::new(setup))
    }

    fn steer(&self, rng: &mut CaseRng, _game: &dyn Session) -> Vec<Action> {
        vec![Action::Move(rng.pick(&Direction::ALL))]
    }

    /// Some games stop at a win, before they spawn.
    fn must_spawn(&self, setup: &dyn model::Setup, before: &Picture, game: &dyn Session) -> bool {
        game.picture() != *before && script::read(setup, game, "over") == Some(Value::Truth(false))
    }

    fn left_to_chance(&self) -> &'static [&'static str] {
        &["over"]
    }

    /// A 4 can win a small goal, or lock a board of two cells.
    fn opening(&self) -> &'static [&'static str] {
        &["tiles > 0", "max > 2 or not over"]
    }

    fn usual_size(&self) -> Size {
        spawn::USUAL_SIZE
    }

    fn new_game(&self, rng: &mut CaseRng, size: Size, _range: &Range) -> Option<Picture> {
        Some(picture(&spawn::two_tiles(rng, size)))
    }

    fn spawn(&self, rng: &mut CaseRng, before: &Picture, after: &Picture) -> Option<(Cell, Mark)> {
        let (cell, tile) = spawn::new_tile(rng, &board_of(after)).filter(|_| before != after)?;
        Some((cell, Mark::Number(tile)))
    }

    fn recorded(&self, _ended: bool) -> &'static [&'static str] {
        &["score", "over"]
    }
}
