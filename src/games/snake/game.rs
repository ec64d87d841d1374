//! The description of Snake, and how a game of it starts.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use super::state::{READINGS, SnakeGame};
use super::validator::SnakeValidator;
use super::{LONGEST_SIDE, Rules, Setup, map, mistakes, opening, random, rules, setup};
use crate::check::{Game, SetupLines};
use crate::engine::{self, Backend, Course, GameState, Mistake, Session, Steering, UsersDriver};
use crate::model::rng::CaseRng;
use crate::model::{
    Action, Budget, Cell, Cells, Chance, Fault, FirstValues, GameSpec, LimitSpec, Picture,
    Playable, ReadingSpec, Rule, Size, Transform, Turn,
};
use crate::powers::real_loop::RealLoop;
use crate::powers::{judge, probe};

pub(crate) struct Snake;

const ANSWER: &str =
    "The judge's answer: the time at which the set-up game ends, left to its `turns`.";

static SPEC: LazyLock<GameSpec> = LazyLock::new(|| GameSpec {
    name: "snake".to_owned(),
    cells: Cells::Symbols(map::symbols()),
    marks: &map::MARKS,
    longest_side: LONGEST_SIDE,
    boards: &["size", "map", "input"],
    single_extras: &["body", "heading"],
    repeated_extras: &["apples", "walls", "turns"],
    steps: &["tick", "move", "turn", "place", "run"],
    readings: ReadingSpec::list(READINGS, Some(ANSWER)),
    actions: Vec::new(),
    options: Vec::new(),
    rules: rules::specs(),
    usual_checks: [&["length", "alive"], &["alive", "death"]],
});

impl Game for Snake {
    fn spec(&self) -> &GameSpec {
        &SPEC
    }

    fn setup(&self, lines: &mut SetupLines<'_>) -> Option<Arc<dyn engine::Setup>> {
        Some(Arc::new(setup::read(lines)?))
    }

    fn limits(&self) -> &'static [LimitSpec] {
        super::limits::ALL
    }

    fn judge(&self) -> Option<&dyn judge::Judge> {
        Some(&super::problem::TimeOfDeath)
    }

    fn prober(&self) -> Option<&dyn probe::Prober> {
        Some(&super::probes::Probes)
    }

    fn real_loop(&self) -> Option<&dyn RealLoop> {
        Some(&random::Touring)
    }

    fn templates(&self) -> Option<crate::check::Templates> {
        Some(crate::check::Templates {
            scenarios: include_str!("starter/first.scn"),
            python: include_str!("starter/adapter.py"),
            javascript: include_str!("starter/adapter.mjs"),
            java: include_str!("starter/Adapter.java"),
            c: include_str!("starter/adapter.c"),
        })
    }

    fn painter(&self) -> Option<[&'static str; 2]> {
        Some([include_str!("paint.js"), include_str!("paint.css")])
    }

    fn mistakes(&self) -> Vec<&'static Mistake> {
        mistakes::all()
    }
}

impl Setup {
    /// None unless every cell of the body touches the next.
    fn if_whole(self) -> Option<Arc<dyn engine::Setup>> {
        let touch = |pair: &[Cell]| match pair[0] == pair[1] {
            true => self.rules.grow_stacked,
            false => self.size.way(pair[1], pair[0], self.rules.wrap).is_some(),
        };
        self.body.windows(2).all(touch).then(|| Arc::new(self) as _)
    }
}

impl engine::Setup for Setup {
    fn game(&self) -> &GameSpec {
        &SPEC
    }

    fn size(&self) -> Size {
        self.size
    }

    fn bytes(&self) -> usize {
        let cells = self.body.capacity() + self.apples.capacity() + self.walls.capacity();
        size_of::<Self>() + cells * size_of::<Cell>() + size_of_val(&self.turns[..])
    }

    fn lines(&self) -> String {
        /// A larger board is written as lists of cells, and so is a body that a map can't show.
        const MOST_DRAWN: usize = 32 * 32;
        let Self { size, body, apples, walls, .. } = self;
        let mut text = String::new();
        if size.area() > MOST_DRAWN || body.windows(2).any(|it| it[0] == it[1]) {
            _ = writeln!(text, "size {size}");
            for (keyword, cells) in [("body", body), ("apples", apples), ("walls", walls)] {
                if !cells.is_empty() {
                    _ = writeln!(text, "{keyword} {}", Cell::list(cells));
                }
            }
        } else {
            text += &map::draw(self, body, apples).block("map");
        }
        if self.heading != random::heading_of(*size, body, self.rules.wrap) {
            _ = writeln!(text, "heading {}", self.heading);
        }
        for &(time, turn) in &self.turns {
            _ = writeln!(text, "turns {time} {}", if turn == Turn::Left { "L" } else { "R" });
        }
        text
    }

    fn begin<'a>(&'a self, on: Backend<'a>) -> Result<Box<dyn GameState + 'a>, Fault> {
        Ok(match on {
            Backend::Users(engine) => {
                let driver = UsersDriver::<SnakeValidator>::start(self, engine)?;
                let opened = Cow::Owned(driver.validator.setup.clone());
                Box::new(SnakeGame::new(opened, &self.turns, driver))
            }
            Backend::Mistaken(it) if let Some(board) = mistakes::wrong_board(self, it) => {
                Box::new(SnakeGame::on(self, board))
            }
            _ => Box::new(SnakeGame::built_in(self)),
        })
    }

    fn steering(
        &self,
        rng: &mut CaseRng,
        course: Course<'_>,
        game: &Session<'_>,
    ) -> Box<dyn Steering> {
        match course.is_long {
            true => Box::new(random::Tour::new(self, course.playable)),
            false => Box::new(random::Forager::new(rng, self, course, game)),
        }
    }

    fn chance(&self) -> Chance {
        self.chance
    }

    fn with_chance(&self, chance: Chance) -> Arc<dyn engine::Setup> {
        let setup = if chance.opens { self.opened(opening::opening(chance)) } else { self.clone() };
        Arc::new(Self { chance, ..setup })
    }

    fn with_values(&self, values: FirstValues) -> Arc<dyn engine::Setup> {
        Arc::new(Self { values, ..self.clone() })
    }

    fn at(&self, picture: &Picture) -> Option<Arc<dyn engine::Setup>> {
        let drawn = map::read(picture, self.rules).ok()?;
        let heading = picture.pose().map_or(drawn.heading, |pose| pose.heading);
        Some(Arc::new(Self { heading, chance: self.chance, values: self.values.clone(), ..drawn }))
    }

    fn generated(&self, rng: &mut CaseRng, playable: &Playable) -> Option<Arc<dyn engine::Setup>> {
        let setup = random::grown_position(rng, self.size, playable);
        let (rules, chance, values) = (self.rules, self.chance, self.values.clone());
        Some(Arc::new(Self { rules, chance, values, ..setup }))
    }

    /// The time at which the game ends, left to its turns.
    fn answer(&self, on: Backend<'_>, budget: &mut Budget) -> Result<u64, Fault> {
        let mut game = self.begin(on)?;
        let most = game.ticks_to_circle().filter(|_| matches!(on, Backend::StandIn));
        while budget.spend(1).and_then(|()| game.apply(&Action::Tick))? {
            if most.is_some_and(|most| game.time() > most) {
                return Err(Fault::in_circles());
            }
        }
        Ok(game.time())
    }

    fn transformed(&self, transform: &Transform) -> Option<Arc<dyn engine::Setup>> {
        if !self.chance.allows(transform) {
            return None;
        }
        let cells = |cells: &[Cell]| cells.iter().map(|&cell| transform.cell(cell)).collect();
        let turned = transform.orientation;
        Self {
            size: transform.to,
            body: cells(&self.body),
            heading: turned.direction(self.heading),
            apples: cells(&self.apples),
            walls: cells(&self.walls),
            turns: self.turns.iter().map(|&(time, turn)| (time, turned.turn(turn))).collect(),
            values: self.values.transformed(transform)?,
            ..*self
        }
        .if_whole()
    }

    fn rules(&self) -> Vec<Rule> {
        self.rules.in_force()
    }

    fn under_rules(&self, rules: &[Rule]) -> Option<Arc<dyn engine::Setup>> {
        Self { rules: Rules::of(rules), ..self.clone() }.if_whole()
    }
}
