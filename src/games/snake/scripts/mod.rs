//! Random games of Snake, and simpler ones like them.

mod generator;
mod position;
mod real_loop;
mod shortcuts;
mod steering;

pub(super) use generator::Wandering;
pub(super) use position::{grown_position, heading_of};
pub(super) use real_loop::Touring;
pub(super) use steering::Forager;

use std::fmt::Write;
use std::sync::Arc;

use super::{Setup, map};
use crate::model::script::{self, Script, ScriptSetup, Start};
use crate::model::shrink::{Crop, thinned};
use crate::model::{Action, Cell, Session, Turn, Value};

impl ScriptSetup for Setup {
    fn lines(&self) -> String {
        /// A larger board is listed, as is a body that a map can't show.
        const MOST_DRAWN: usize = 32 * 32;
        let Self { size, body, apples, walls, .. } = self;
        let mut text = match size.area() > MOST_DRAWN || body.windows(2).any(|it| it[0] == it[1]) {
            true => [("body", body), ("apples", apples), ("walls", walls)]
                .into_iter()
                .fold(format!("size {} x {}\n", size.rows, size.cols), |text, (keyword, cells)| {
                    text + &script::cells_line(keyword, cells)
                }),
            false => script::block("map", &map::draw(self, body, apples)),
        };
        if self.heading != heading_of(*size, body, self.rules.wrap) {
            _ = writeln!(text, "heading {}", self.heading);
        }
        for &(time, turn) in &self.turns {
            _ = writeln!(text, "turns {time} {}", if turn == Turn::Left { "L" } else { "R" });
        }
        text
    }

    fn compared(&self, ended: bool) -> &'static [&'static str] {
        if ended { &["alive", "death"] } else { &["alive", "length", "apples"] }
    }

    fn load(&self) -> [u64; 2] {
        [(self.body.len() + self.apples.len() + self.walls.len()) as u64, 0]
    }

    fn lighter(&self) -> Vec<Start> {
        let shortened = |length| {
            let body = self.body[..length].to_vec();
            Self { heading: heading_of(self.size, &body, self.rules.wrap), body, ..self.clone() }
        };
        (thinned(&self.apples).map(|apples| Self { apples, ..self.clone() }))
            .chain(thinned(&self.walls).map(|walls| Self { walls, ..self.clone() }))
            .chain((1..self.body.len()).map(shortened))
            .map(|setup| Arc::new(setup) as Start)
            .collect()
    }

    fn shortcuts(&self, steps: &[Action]) -> Vec<Script> {
        shortcuts::of(self, steps)
    }

    fn cropped(&self, crop: &Crop<'_>) -> Option<Start> {
        let kept = |cells: &[Cell]| cells.iter().filter_map(|&cell| crop.cell(cell)).collect();
        let body = self.body.iter().map(|&cell| crop.cell(cell)).collect::<Option<_>>()?;
        let (apples, walls) = (kept(&self.apples), kept(&self.walls));
        Some(Arc::new(Self { size: crop.size(), body, apples, walls, ..self.clone() }))
    }

    fn resumed(&self, game: &dyn Session) -> Option<Start> {
        let setup = map::read(&game.picture(), self.rules).ok()?;
        // A map does not show growth that is still to come.
        let Value::Number(eaten) = script::read(self, game, "eaten")? else { return None };
        let grown = self.body.len() + eaten as usize * self.rules.cells_per_meal();
        let setup = Self { chance: self.chance, values: self.values.clone(), ..setup };
        (setup.body.len() == grown).then(|| Arc::new(setup) as Start)
    }
}
