//! The judge's problem: the second at which the game ends.

use std::any::Any;
use std::collections::HashSet;
use std::sync::Arc;

use super::state::SnakeGame;
use super::walk::{LATEST_TURN, MOST_APPLES, MOST_TURNS, SIDES};
use super::{Death, Fate, Rules, Setup, cases, facts, input, map, mistakes, shrink, vary};
use crate::engine::{self, Backend, GameState, Mistake};
use crate::model::input::{Remark, is_number, words};
use crate::model::rng::CaseRng;
use crate::model::shrink::Weight;
use crate::model::{Budget, Direction, Fault, Turn};
use crate::powers::judge::{Explanation, Fact, Input, Judge, JudgeInput, OutOfBounds, Still};

pub(super) struct TimeOfDeath;

impl Judge for TimeOfDeath {
    fn read(&self, text: &str) -> Result<(Input, Vec<Remark>), Remark> {
        input::read(text).map(|(setup, warnings)| (Arc::new(setup) as Input, warnings))
    }

    fn input(&self, setup: &dyn Any) -> Option<Input> {
        Some(Arc::new(setup.downcast_ref::<Setup>()?.clone()))
    }

    fn number(&self) -> &'static str {
        "3190"
    }

    fn memory_mib(&self) -> u64 {
        128
    }

    fn bundled(&self) -> [&'static str; 3] {
        [
            include_str!("../../../scenarios/snake/samples.scn"),
            include_str!("../../../scenarios/snake/traps.scn"),
            include_str!("../../../scenarios/snake/extremes.scn"),
        ]
    }

    fn case(&self, rng: &mut CaseRng, number: usize, _depth: Option<u32>) -> Input {
        Arc::new(cases::small(rng, number))
    }

    fn large_case(&self, rng: &mut CaseRng, _depth: Option<u32>) -> Input {
        Arc::new(cases::large(rng))
    }

    fn opens_with(&self, lines: [&str; 3]) -> bool {
        let [first, second, third] = lines.map(|line| words(line).take(3).collect::<Vec<_>>());
        match (&first[..], &second[..], &third[..]) {
            ([_], [_], [_, column]) => is_number(column),
            ([size], ["0"], [_]) => *size != "0",
            _ => false,
        }
    }
}

impl JudgeInput for Setup {
    fn check_bounds(&self) -> Result<(), OutOfBounds> {
        let Self { size, body, heading, apples, walls, rules, turns, chance, values: _ } = self;
        let latest = self.last_turn();
        let mut taken = HashSet::from([Self::START]);
        Err(OutOfBounds(if *rules != Rules::default() || chance.spawns {
            "game has no `rule`".to_owned()
        } else if size.rows != size.cols || !SIDES.contains(&size.rows) {
            let (least, most) = SIDES.into_inner();
            format!("boards are square, with a side from {least} to {most}, not {size}")
        } else if !walls.is_empty() {
            "boards have no walls inside".to_owned()
        } else if body[..] != [Self::START] || *heading != Direction::Right {
            format!("snake starts as one cell at {}, facing right", Self::START)
        } else if apples.len() > MOST_APPLES {
            format!("boards have up to {MOST_APPLES} apples, not {}", apples.len())
        } else if let Some(apple) = apples.iter().find(|&&apple| !taken.insert(apple)) {
            format!("apples lie on free cells, and {apple} is taken")
        } else if !(1..=MOST_TURNS).contains(&turns.len()) {
            format!("games have from 1 to {MOST_TURNS} turns, not {}", turns.len())
        } else if latest > LATEST_TURN as u64 {
            format!("turns come by time {LATEST_TURN}, not at {latest}")
        } else {
            return Ok(());
        }))
    }

    /// N; K; a line for each apple; L; a line for each turn.
    fn text(&self) -> String {
        let apples: String =
            self.apples.iter().map(|at| format!("{} {}\n", at.row, at.col)).collect();
        let letter = |turn| if turn == Turn::Left { 'L' } else { 'D' };
        let turns: String =
            self.turns.iter().map(|&(time, turn)| format!("{time} {}\n", letter(turn))).collect();
        format!("{}\n{}\n{apples}{}\n{turns}", self.size.rows, self.apples.len(), self.turns.len())
    }

    fn solve(&self, _depth: Option<u32>, budget: &mut Budget) -> Result<u64, Fault> {
        engine::Setup::answer(self, Backend::BuiltIn, budget)
    }

    fn wrong_answer(&self, mistake: &Mistake, _depth: Option<u32>) -> Option<u64> {
        Some(mistakes::answer(self, mistake))
    }

    fn weight(&self) -> Weight {
        let times = self.turns.iter().map(|&(time, _)| time);
        let places = self.apples.iter().map(|apple| (apple.row + apple.col) as u64);
        let items = self.apples.len() + self.turns.len();
        [self.size.rows as u64, items as u64, times.sum(), places.sum()]
    }

    fn is_quick(&self) -> bool {
        self.size.rows <= 30
    }

    fn simpler(&self) -> Vec<Input> {
        shrink::simpler(self).into_iter().map(|setup| Arc::new(setup) as Input).collect()
    }

    fn varied(&self, rng: &mut CaseRng) -> Input {
        Arc::new(vary::varied(self, rng))
    }

    fn facts(&self, _depth: Option<u32>) -> Vec<Fact> {
        facts::of(self)
    }

    /// Up to the end of the game, or to where the program ended it if that is sooner.
    fn explain(&self, _depth: Option<u32>, printed: Option<u64>, last: usize) -> Explanation {
        let (mut game, mut stills) = (SnakeGame::built_in(self), Vec::new());
        let story = loop {
            let (time, heading, head) = (game.time, game.heading, game.body()[0]);
            let title = if time == 0 { "start".to_owned() } else { format!("second {time}") };
            stills.push(Still { title, picture: game.picture(), marked: Vec::new() });
            stills.drain(..stills.len().saturating_sub(last));
            if printed == Some(time) && time > 0 {
                break format!(
                    "The program ends the game at second {time}, but the snake lives on"
                );
            }
            if matches!(game.tick(), Ok(true)) {
                continue;
            }
            let target = self.size.next(head, heading, false);
            let obstacle = match game.fate() {
                Fate::Dead(Some(Death::Wall)) => "the wall",
                _ if target.as_ref() == game.body().last() => "its tail, which has not left yet",
                _ => "its own body",
            };
            if let Some(last) = stills.last_mut() {
                last.marked = vec![target.unwrap_or(head)];
            }
            break format!(
                "In second {} the snake goes {heading} from {head} into {obstacle}",
                time + 1
            );
        };
        let has_apples =
            stills.iter().flat_map(|still| still.picture.marks()).any(|it| it.1 == map::APPLE);
        let key = if has_apples { "H is its head, A an apple" } else { "H is its head" };
        Explanation { story, key: Some(key), stills }
    }
}
