//! The description of Snake, and how a game of it starts.

use std::sync::{Arc, LazyLock};

use super::rules::{self, State};
use super::session::{Playing, READINGS};
use super::spawn::{self, Spawning};
use super::{Engine, LONGEST_SIDE, Rules, Setup, map, rust, scripts, setup};
use crate::check::{Game, SetupLines};
use crate::model::rng::CaseRng;
use crate::model::script::{Range, Start};
use crate::model::steering::{Course, Steering};
use crate::model::{
    self, Backend, Budget, Cell, Cells, Chance, Fault, FirstValues, GameSpec, LimitSpec, Picture,
    ReadingSpec, Rule, Session, Size, Transform,
};
use crate::model::{Mistake, judge, probe, real_loop::RealLoop, script};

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
    rules: rules::specs(),
    always_lists_rules: true,
});

impl Game for Snake {
    fn spec(&self) -> &GameSpec {
        &SPEC
    }

    fn setup(&self, lines: &mut SetupLines<'_>) -> Option<Arc<dyn model::Setup>> {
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

    fn generator(&self) -> Option<&dyn script::Generator> {
        Some(&scripts::Wandering)
    }

    fn real_loop(&self) -> Option<&dyn RealLoop> {
        Some(&scripts::Touring)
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
    /// None unless every cell of the body touches the next.
    fn if_whole(self) -> Option<Arc<dyn model::Setup>> {
        let touch = |pair: &[Cell]| match pair[0] == pair[1] {
            true => self.rules.grow_stacked,
            false => self.size.way(pair[1], pair[0], self.rules.wrap).is_some(),
        };
        self.body.windows(2).all(touch).then(|| Arc::new(self) as _)
    }

    fn play<'a>(&'a self, on: Backend<'a>) -> Result<Playing<'a>, Fault> {
        let spawning_by_rule = |engine: Box<dyn Engine>| match self.chance.spawns {
            true => Box::new(Spawning::new(engine, self)),
            false => engine as Box<dyn Engine + 'a>,
        };
        let (engine, opened) = match on {
            Backend::BuiltIn => (spawning_by_rule(Box::new(State::new(self))), None),
            Backend::Rust(engines) => engines.starter::<rust::Starter>(&SPEC)?.start(self)?,
            Backend::Process(channel) => {
                let (engine, opened) = super::remote::Remote::start(channel, self)?;
                (Box::new(engine) as _, opened)
            }
            Backend::Mistaken(mistake) => {
                (spawning_by_rule(super::mistakes::engine(self, mistake)), None)
            }
        };
        Ok(match opened {
            Some(opened) => Playing::opened(opened, engine),
            None => Playing::new(self, engine),
        })
    }
}

impl model::Setup for Setup {
    fn game(&self) -> &GameSpec {
        &SPEC
    }

    fn size(&self) -> Size {
        self.size
    }

    fn bytes(&self) -> usize {
        let cells = self.body.capacity() + self.apples.capacity() + self.walls.capacity();
        size_of::<Self>() + cells * size_of::<model::Cell>() + size_of_val(&self.turns[..])
    }

    fn start<'a>(&'a self, on: Backend<'a>) -> Result<Box<dyn Session + 'a>, Fault> {
        Ok(Box::new(self.play(on)?))
    }

    fn with_values(&self, values: FirstValues) -> Option<Arc<dyn model::Setup>> {
        Some(Arc::new(Self { values, ..self.clone() }))
    }

    fn chance(&self) -> Chance {
        self.chance
    }

    fn seeded(&self, seed: u64) -> Option<Arc<dyn model::Setup>> {
        let chance = Chance { seed, ..self.chance };
        let setup = if chance.opens { self.opened(spawn::opening(chance)) } else { self.clone() };
        chance.plays_a_part().then(|| Arc::new(Self { chance, ..setup }) as _)
    }

    fn generated(&self, rng: &mut CaseRng, range: &Range) -> Option<Arc<dyn model::Setup>> {
        let setup = scripts::grown_position(rng, self.size, range);
        let (rules, chance, values) = (self.rules, self.chance, self.values.clone());
        Some(Arc::new(Self { rules, chance, values, ..setup }))
    }

    fn pinned(&self, opening: Option<&Picture>, chance: Chance) -> Option<Start> {
        let Some(opening) = opening else { return Some(Arc::new(Self { chance, ..self.clone() })) };
        let drawn = map::read(opening, self.rules).ok()?;
        let heading = opening.pose().map_or(drawn.heading, |pose| pose.heading);
        Some(Arc::new(Self { heading, chance, values: self.values.clone(), ..drawn }))
    }

    fn steering(
        &self,
        rng: &mut CaseRng,
        course: Course<'_>,
        game: &dyn Session,
    ) -> Option<Box<dyn Steering>> {
        Some(Box::new(scripts::Forager::new(rng, self.rules, self.chance.spawns, course, game)))
    }

    /// Plays the game to its end, left to its turns.
    fn answer(&self, on: Backend<'_>, budget: &mut Budget) -> Result<u64, Fault> {
        let mut game = self.play(on)?;
        while game.alive() {
            budget.spend(1)?;
            game.tick()?;
        }
        Ok(game.time())
    }

    fn answers_by_playing(&self) -> bool {
        true
    }

    fn transformed(&self, transform: &Transform) -> Option<Arc<dyn model::Setup>> {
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

    fn under_rules(&self, rules: &[Rule]) -> Option<Arc<dyn model::Setup>> {
        Self { rules: Rules::of(rules), ..self.clone() }.if_whole()
    }

    fn judge_input(self: Arc<Self>) -> Option<judge::Input> {
        (!self.chance.opens).then_some(self)
    }
}
