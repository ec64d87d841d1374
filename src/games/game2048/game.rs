//! The description of 2048, and its set-up.

use std::sync::{Arc, LazyLock};

use super::rules::{State, WIN, WIN_FREEZES};
use super::session::{self, READINGS};
use super::spawn::{self, Spawning};
use super::{
    Board, Engine, LARGEST_TILE, LONGEST_SIDE, Setup, board_of, input, picture, read_tile, rust,
    scripts, search,
};
use crate::check::{Game, LARGEST, SetupLines};
use crate::model::rng::CaseRng;
use crate::model::script::{Range, Start};
use crate::model::steering::{Course, Steering};
use crate::model::{
    self, Backend, Budget, Cells, Chance, Fault, FirstValues, GameSpec, LimitSpec, MarkRules,
    Picture, ReadingSpec, Rule, SPAWN, Session, Size, Transform,
};
use crate::model::{Mistake, judge, probe, real_loop::RealLoop, script};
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
    rules: vec![WIN, WIN_FREEZES, SPAWN],
    always_lists_rules: false,
});

impl Game for Game2048 {
    fn spec(&self) -> &GameSpec {
        &SPEC
    }

    fn setup(&self, lines: &mut SetupLines<'_>) -> Option<Arc<dyn model::Setup>> {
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
        super::limits::ALL
    }

    fn judge(&self) -> Option<&dyn judge::Judge> {
        Some(&super::problem::LargestTile)
    }

    fn prober(&self) -> Option<&dyn probe::Prober> {
        Some(&super::probes::Probes)
    }

    fn generator(&self) -> Option<&dyn script::Generator> {
        Some(&super::scripts::RandomMoves)
    }

    fn real_loop(&self) -> Option<&dyn RealLoop> {
        Some(&super::scripts::RandomPlay)
    }

    fn templates(&self) -> Option<crate::check::Templates> {
        Some(crate::check::Templates {
            scenarios: include_str!("starter/first.scn"),
            python: include_str!("starter/adapter.py"),
            javascript: include_str!("starter/adapter.mjs"),
        })
    }

    fn painter(&self) -> Option<[&'static str; 2]> {
        Some([include_str!("paint.js"), include_str!("paint.css")])
    }

    fn mistakes(&self) -> Vec<&'static Mistake> {
        super::mistakes::all()
    }
}

impl Setup {
    fn spawning_by_rule(&self, engine: impl Engine + 'static) -> Box<dyn Engine> {
        match self.chance.spawns {
            true => Box::new(Spawning::new(Box::new(engine), self.size(), self.chance)),
            false => Box::new(engine),
        }
    }
}

impl model::Setup for Setup {
    fn game(&self) -> &GameSpec {
        &SPEC
    }

    fn size(&self) -> Size {
        self.board.size()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.board.cells())
    }

    fn start<'a>(&'a self, on: Backend<'a>) -> Result<Box<dyn Session + 'a>, Fault> {
        let (engine, size): (Box<dyn Engine>, _) = match on {
            Backend::BuiltIn => (self.spawning_by_rule(State::new(self)), self.size()),
            Backend::Rust(engines) => engines.starter::<rust::Starter>(&SPEC)?.start(self)?,
            Backend::Process(channel) => {
                let engine = super::remote::Remote::start(channel, self)?;
                let size = engine.size();
                (Box::new(engine), size)
            }
            Backend::Mistaken(mistake) => {
                let engine = super::mistakes::WrongEngine::new(self, mistake);
                (self.spawning_by_rule(engine), self.size())
            }
        };
        Ok(Box::new(session::Playing::new(self, engine, size, matches!(on, Backend::BuiltIn))))
    }

    fn with_values(&self, values: FirstValues) -> Option<Arc<dyn model::Setup>> {
        Some(Arc::new(Self { values, ..self.clone() }))
    }

    fn chance(&self) -> Chance {
        self.chance
    }

    fn seeded(&self, seed: u64) -> Option<Arc<dyn model::Setup>> {
        let chance = Chance { seed, ..self.chance };
        let board = if chance.opens { spawn::opening(chance) } else { self.board.clone() };
        chance.plays_a_part().then(|| Arc::new(Self { board, chance, ..self.clone() }) as _)
    }

    fn generated(&self, rng: &mut CaseRng, range: &Range) -> Option<Arc<dyn model::Setup>> {
        let board = scripts::palette(rng, self.win, range).board(rng, self.size());
        Some(Arc::new(Self { board, values: self.values.clone(), ..*self }))
    }

    fn pinned(&self, opening: Option<&Picture>, chance: Chance) -> Option<Start> {
        let board = opening.map_or_else(|| self.board.clone(), board_of);
        Some(Arc::new(Self { board, chance, values: self.values.clone(), ..*self }))
    }

    fn steering(
        &self,
        _: &mut CaseRng,
        _: Course<'_>,
        _: &dyn Session,
    ) -> Option<Box<dyn Steering>> {
        Some(Box::new(scripts::RandomMoves))
    }

    fn answer(&self, on: Backend<'_>, budget: &mut Budget) -> Result<u64, Fault> {
        match on {
            Backend::BuiltIn => {
                budget.within_time(|late| search::best(&self.board, input::MOVES, late))
            }
            _ => Err(session::NO_SEARCH),
        }
    }

    fn transformed(&self, transform: &Transform) -> Option<Arc<dyn model::Setup>> {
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

    fn under_rules(&self, rules: &[Rule]) -> Option<Arc<dyn model::Setup>> {
        Some(Arc::new(self.clone().with_rules(rules)))
    }

    fn judge_input(self: Arc<Self>) -> Option<judge::Input> {
        (!self.chance.opens).then_some(self)
    }
}
