//! The description of 2048, and its set-up.

use std::sync::{Arc, LazyLock};

use super::random::{self, RandomMoves};
use super::rules::{BuiltIn, WIN, WIN_EXACT, WIN_FREEZES};
use super::slide::slide;
use super::state::{NO_SEARCH, READINGS, Tiles};
use super::validator::Validator2048;
use super::{
    Board, LARGEST_TILE, LONGEST_SIDE, Setup, board_of, input, mistakes, picture, read_tile,
    search, spawn,
};
use crate::check::{Game, LARGEST, SetupLines};
use crate::engine::{
    self, Backend, Course, Driver, GameState, Mistake, Session, Steering, UsersDriver,
};
use crate::model::rng::CaseRng;
use crate::model::{
    Budget, Cells, Chance, Fault, FirstValues, GameSpec, LimitSpec, MarkRules, Picture, Playable,
    ReadingSpec, Rule, SPAWN, Size, Transform,
};
use crate::powers::real_loop::RealLoop;
use crate::powers::{judge, probe};
use crate::syntax::tree::Kind;

pub(crate) struct Game2048;

static SPEC: LazyLock<GameSpec> = LazyLock::new(|| GameSpec {
    name: "2048".to_owned(),
    cells: Cells::Numbers { read: read_tile, largest: LARGEST_TILE },
    marks: &MarkRules::PLAIN,
    longest_side: LONGEST_SIDE,
    boards: &["board", "input"],
    single_extras: &["score"],
    repeated_extras: &[],
    steps: &["move", "place"],
    readings: ReadingSpec::list(
        READINGS,
        Some("The judge's answer: `best(5)` of the set-up board."),
    ),
    actions: Vec::new(),
    options: Vec::new(),
    rules: vec![WIN, WIN_FREEZES, WIN_EXACT, SPAWN],
    usual_checks: [&["score", "over"]; 2],
});

impl Game for Game2048 {
    fn spec(&self) -> &GameSpec {
        &SPEC
    }

    fn setup(&self, lines: &mut SetupLines<'_>) -> Option<Arc<dyn engine::Setup>> {
        let chance = Chance::new(matches!(lines.base.kind, Kind::New), &lines.rules);
        let setup = match lines.base.kind {
            Kind::New => Ok(Setup::new(spawn::opening(chance))),
            Kind::Random(ref size) => {
                lines.random_size(size).map(|size| Setup::new(Board::filled(size, 0)))
            }
            Kind::Board(drawing) => lines.picture(drawing).map(|(it, _)| Setup::new(board_of(&it))),
            _ => lines.input(input::read),
        };
        let mut setup =
            Setup { chance, ..lines.report(lines.base, setup)? }.with_rules(&lines.rules);
        for statement in lines.extras.clone() {
            if let Kind::Score(written) = &statement.kind {
                let score = lines.takes_extra(statement);
                let score =
                    score.and_then(|()| lines.scope.number(written, "a score", 0..=LARGEST));
                setup.score = lines.report(statement, score)?;
            }
        }
        Some(Arc::new(setup))
    }

    fn limits(&self) -> &'static [LimitSpec] {
        &[LimitSpec::MAX_TILE, LimitSpec::PLACE, LimitSpec::MAX_TICKS]
    }

    fn judge(&self) -> Option<&dyn judge::Judge> {
        Some(&super::problem::LargestTile)
    }

    fn prober(&self) -> Option<&dyn probe::Prober> {
        Some(&super::probes::Probes)
    }

    fn real_loop(&self) -> Option<&dyn RealLoop> {
        Some(&random::RandomGames)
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

impl engine::Setup for Setup {
    fn game(&self) -> &GameSpec {
        &SPEC
    }

    fn size(&self) -> Size {
        self.board.size()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.board.cells())
    }

    fn lines(&self) -> String {
        let score = (self.score > 0).then(|| format!("score {}\n", self.score));
        picture(&self.board).block("board") + &score.unwrap_or_default()
    }

    fn begin<'a>(&'a self, on: Backend<'a>) -> Result<Box<dyn GameState + 'a>, Fault> {
        let driver: Box<dyn Driver<State = _>> = match on {
            Backend::BuiltIn | Backend::StandIn => Box::new(BuiltIn::new(self, slide)),
            Backend::Mistaken(mistake) => {
                Box::new(BuiltIn::new(self, mistakes::wrong_slide(mistake)))
            }
            Backend::Users(engine) => Box::new(UsersDriver::<Validator2048>::start(self, engine)?),
        };
        Ok(Box::new(Tiles::new(self, driver, matches!(on, Backend::BuiltIn))))
    }

    fn steering(&self, _: &mut CaseRng, course: Course<'_>, _: &Session<'_>) -> Box<dyn Steering> {
        Box::new(RandomMoves { max_tile: course.is_long.then_some(course.playable.max_tile) })
    }

    fn chance(&self) -> Chance {
        self.chance
    }

    fn with_chance(&self, chance: Chance) -> Arc<dyn engine::Setup> {
        let board = if chance.opens { spawn::opening(chance) } else { self.board.clone() };
        Arc::new(Self { chance, ..self.on(board) })
    }

    fn with_values(&self, values: FirstValues) -> Arc<dyn engine::Setup> {
        Arc::new(Self { values, ..self.clone() })
    }

    fn at(&self, picture: &Picture) -> Option<Arc<dyn engine::Setup>> {
        Some(Arc::new(self.on(board_of(picture))))
    }

    fn generated(&self, rng: &mut CaseRng, playable: &Playable) -> Option<Arc<dyn engine::Setup>> {
        Some(Arc::new(self.on(random::palette(rng, self.win, playable).board(rng, self.size()))))
    }

    fn answer(&self, on: Backend<'_>, budget: &mut Budget) -> Result<u64, Fault> {
        match on {
            Backend::BuiltIn => {
                budget.within_time(|late| search::best(&self.board, input::MOVES, late))
            }
            _ => Err(NO_SEARCH),
        }
    }

    fn transformed(&self, transform: &Transform) -> Option<Arc<dyn engine::Setup>> {
        if !self.chance.allows(transform) {
            return None;
        }
        let board = board_of(&transform.picture(&picture(&self.board), SPEC.marks));
        let values = self.values.transformed(transform)?;
        Some(Arc::new(Self { board, values, ..*self }))
    }

    fn rules(&self) -> Vec<Rule> {
        let win = self.win.map(|tile| Rule { name: WIN.name, number: Some(tile) });
        win.into_iter().chain(self.switches()).collect()
    }

    fn under_rules(&self, rules: &[Rule]) -> Option<Arc<dyn engine::Setup>> {
        Some(Arc::new(self.clone().with_rules(rules)))
    }
}
