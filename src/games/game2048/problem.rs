//! The judge's problem: the largest tile within five moves.

use std::any::Any;
use std::sync::Arc;

use super::boards::{self, SIDES, best};
use super::input::{self, MOVES};
use super::{
    Board, Setup, facts, largest, mistakes, moved, picture, search, shrink, slide::slide, vary,
};
use crate::engine::Mistake;
use crate::model::input::{Remark, words};
use crate::model::rng::CaseRng;
use crate::model::shrink::Weight;
use crate::model::{Budget, Direction, Fault};
use crate::powers::judge::{Explanation, Fact, Input, Judge, JudgeInput, OutOfBounds, Still};
use crate::text::count;

pub(super) struct LargestTile;

fn input_of(board: Board) -> Input {
    Arc::new(Setup::new(board))
}

impl Judge for LargestTile {
    fn read(&self, text: &str) -> Result<(Input, Vec<Remark>), Remark> {
        input::read(text).map(|(setup, warnings)| (input_of(setup.board), warnings))
    }

    fn input(&self, setup: &dyn Any) -> Option<Input> {
        Some(Arc::new(setup.downcast_ref::<Setup>()?.clone()))
    }

    fn number(&self) -> &'static str {
        "12100"
    }

    fn memory_mib(&self) -> u64 {
        512
    }

    fn depth(&self) -> Option<u32> {
        Some(MOVES)
    }

    fn bundled(&self) -> [&'static str; 3] {
        [
            include_str!("../../../scenarios/2048/samples.scn"),
            include_str!("../../../scenarios/2048/traps.scn"),
            include_str!("../../../scenarios/2048/extremes.scn"),
        ]
    }

    fn case(&self, rng: &mut CaseRng, number: usize, depth: Option<u32>) -> Input {
        input_of(boards::small(rng, number, depth.unwrap_or(MOVES)))
    }

    fn large_case(&self, rng: &mut CaseRng, depth: Option<u32>) -> Input {
        input_of(boards::large(rng, depth.unwrap_or(MOVES)))
    }

    fn opens_with(&self, [first, second, _]: [&str; 3]) -> bool {
        match (&words(first).take(2).collect::<Vec<_>>()[..], words(second).count()) {
            (["1"], 1) => true,
            // The answer to a case on one line may be followed by another such case.
            ([size], tiles @ 2..) => size.parse() == Ok(tiles) || input::read(second).is_err(),
            _ => false,
        }
    }

    /// A board with longer rows does not end in a row of one tile.
    fn may_end_in_one_value(&self, text: &str) -> bool {
        words(text).nth(1).is_none()
    }
}

impl JudgeInput for Setup {
    fn check_bounds(&self) -> Result<(), OutOfBounds> {
        let (size, most, limit) = (self.size(), SIDES.end(), boards::LARGEST_TILE);
        Err(OutOfBounds(match largest(&self.board) {
            _ if size.rows != size.cols || !SIDES.contains(&size.rows) => {
                format!("boards are square, up to {most} x {most}, not {size}")
            }
            0 => "boards have at least one tile".to_owned(),
            tile if tile > limit => {
                format!("tiles go up to {limit}, and this board has {tile}")
            }
            _ => return Ok(()),
        }))
    }

    /// N, then a line for each row.
    fn text(&self) -> String {
        let line =
            |row: &[u64]| row.iter().map(u64::to_string).collect::<Vec<_>>().join(" ") + "\n";
        format!("{}\n{}", self.size().rows, self.rows().map(line).collect::<String>())
    }

    fn solve(&self, depth: Option<u32>, budget: &mut Budget) -> Result<u64, Fault> {
        budget.within_time(|late| search::best(&self.board, depth.unwrap_or(MOVES), late))
    }

    fn way(&self, tile: u64, depth: Option<u32>, budget: &Budget) -> Result<Vec<Direction>, Fault> {
        let depth = depth.unwrap_or(MOVES);
        budget.within_time(|late| search::shortest_way(&self.board, tile, depth, late))
    }

    fn wrong_answer(&self, mistake: &Mistake, depth: Option<u32>) -> Option<u64> {
        mistakes::answer(mistake, &self.board, depth.unwrap_or(MOVES))
    }

    fn weight(&self) -> Weight {
        let [tiles, sum] = shrink::load(&self.board);
        [self.size().rows as u64, tiles, sum, 0]
    }

    fn is_quick(&self) -> bool {
        self.size().rows <= 7
    }

    fn simpler(&self) -> Vec<Input> {
        shrink::simpler(&self.board).into_iter().map(input_of).collect()
    }

    fn varied(&self, rng: &mut CaseRng) -> Input {
        input_of(vary::varied(&self.board, rng))
    }

    fn facts(&self, depth: Option<u32>) -> Vec<Fact> {
        facts::of(&self.board, depth.unwrap_or(MOVES))
    }

    fn explain(&self, depth: Option<u32>, _printed: Option<u64>, _last: usize) -> Explanation {
        let (depth, mut board) = (depth.unwrap_or(MOVES), self.board.clone());
        let answer = best(&board, depth);
        let way = search::shortest_way(&board, answer, depth, &|| false).unwrap_or_default();
        let still = |title: String, board: &Board| Still {
            title,
            picture: picture(board),
            marked: board.size().cells().filter(|&cell| board[cell] == answer).collect(),
        };
        let mut stills = vec![still("start".to_owned(), &board)];
        for &direction in &way {
            slide(&mut board, direction);
            stills.push(still(direction.to_string(), &board));
        }
        let how = match way.len() {
            0 => "is there from the start".to_owned(),
            moves => format!("takes {}", count(moves, "move")),
        };
        let moves = count(depth, "move");
        let story = format!("The {answer} {how}, and nothing larger can be made in {moves}");
        Explanation { story, key: None, stills }
    }

    fn why_impossible(&self, printed: u64) -> Option<String> {
        let why = match printed {
            _ if printed > self.board.cells().iter().sum() => "more than all tiles together",
            _ if printed < largest(&self.board) => "less than a tile that is there from the start",
            _ if !printed.is_power_of_two() => "not a power of two, so it is no tile",
            _ => return None,
        };
        Some(format!("The {printed} that it printed is {why}."))
    }

    fn single_moves(&self) -> Vec<Still> {
        let still = |way: Direction| {
            let picture = picture(&moved(&self.board, way));
            Still { title: way.to_string(), picture, marked: Vec::new() }
        };
        Direction::ALL.map(still).into()
    }
}
