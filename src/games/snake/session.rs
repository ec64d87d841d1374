//! Time, turns and readings of Snake, kept for any engine.

use std::borrow::Cow;
use std::collections::HashSet;

use super::{Death, Engine, Fate, Rules, Setup, map, spawn};
use crate::model::ReadingKind::Plain;
use crate::model::steering::BodyEnds;
use crate::model::{
    Action, Budget, Cell, Direction, EngineError, EngineValue, Fault, Mark, Picture, Reading,
    ReadingRow, Session, Size, Turn, Type, Value, Words, reported,
};

const DEATH: Type = Type::Word(&Words { what: "a cause of death", all: &["none", "wall", "self"] });

type Read = fn(&Playing<'_>) -> Result<Value, Fault>;

#[rustfmt::skip]
pub(super) const READINGS: &[ReadingRow<Read>] = &[
    ("length", Plain, Type::Number, "How many cells the snake has.",
        |game| Value::number(game.engine.length())),
    ("eaten", Plain, Type::Number, "How many apples it has eaten.",
        |game| unless(game.performed.is_some(), "eaten", Value::Number(game.served as i64 - game.engine.apple_count() as i64))),
    ("apples", Plain, Type::Number, "How many apples are left.",
        |game| Value::number(game.engine.apple_count())),
    ("head", Plain, Type::Cell, "The cell of the head.",
        |game| Ok(Value::Cell(game.engine.segment(0)))),
    ("tail", Plain, Type::Cell, "The cell of the tail.",
        |game| Ok(Value::Cell(game.engine.segment(game.engine.length().saturating_sub(1))))),
    ("heading", Plain, Type::Direction, "The way it faces: `up`, `down`, `left` or `right`.",
        |game| unless(game.just_performed(), "heading", Value::Direction(game.heading))),
    ("alive", Plain, Type::Truth, "Whether it lives.",
        |game| Ok(Value::Truth(game.alive()))),
    ("over", Plain, Type::Truth, "Whether it has died.",
        |game| Ok(Value::Truth(!game.alive()))),
    ("death", Plain, DEATH, "What it died of: `none`, `wall` or `self`.",
        |game| game.death()),
    ("spawned", Plain, Type::Number, "How many apples the latest tick spawned: none without `rule spawn`.",
        |game| unless(game.spawns && game.just_performed(), "spawned", Value::number(if game.spawns { game.engine.spawned().len() } else { 0 })?)),
];

fn unless(unknown: bool, reading: &str, value: Value) -> Result<Value, Fault> {
    if unknown { Err(Fault::unknown_after_do(reading)) } else { Ok(value) }
}

pub(super) struct Playing<'a> {
    setup: Cow<'a, Setup>,
    /// What every tick needs of the set-up.
    size: Size,
    rules: Rules,
    spawns: bool,
    engine: Box<dyn Engine + 'a>,
    turns_to_come: &'a [(u64, Turn)],
    pub heading: Direction,
    time: u64,
    pub fate: Fate,
    /// Apples of the set-up, and those placed or spawned since.
    served: usize,
    /// Made for the first `place`.
    walls: Option<HashSet<Cell>>,
    /// The time of the latest `do`.
    performed: Option<u64>,
}

impl<'a> Playing<'a> {
    pub(super) fn new(setup: &'a Setup, engine: Box<dyn Engine + 'a>) -> Self {
        Self::with_turns(Cow::Borrowed(setup), &setup.turns, engine)
    }

    /// A game at the position with which the engine has opened.
    pub(super) fn opened(setup: Setup, engine: Box<dyn Engine + 'a>) -> Self {
        Self::with_turns(Cow::Owned(setup), &[], engine)
    }

    fn with_turns(
        setup: Cow<'a, Setup>,
        turns_to_come: &'a [(u64, Turn)],
        engine: Box<dyn Engine + 'a>,
    ) -> Self {
        Self {
            size: setup.size,
            rules: setup.rules,
            spawns: setup.chance.spawns,
            heading: setup.heading,
            served: setup.apples.len(),
            walls: None,
            setup,
            engine,
            turns_to_come,
            time: 0,
            performed: None,
            fate: Fate::Alive,
        }
    }

    pub(super) fn built_in(setup: &'a Setup) -> Self {
        Self::new(setup, Box::new(super::rules::State::new(setup)))
    }

    pub(super) fn alive(&self) -> bool {
        matches!(self.fate, Fate::Alive)
    }

    fn just_performed(&self) -> bool {
        self.performed == Some(self.time)
    }

    fn death(&self) -> Result<Value, Fault> {
        match self.fate {
            Fate::Alive => Ok(Value::word("none")),
            Fate::Dead(Some(Death::Wall)) => Ok(Value::word("wall")),
            Fate::Dead(Some(Death::Body)) => Ok(Value::word("self")),
            Fate::Dead(None) => match self.engine.other_death() {
                None => Err(Fault::Untried("the engine does not report `death`")),
                Some(word) if word == "none" => {
                    Err(EngineError::new("the engine's `death` is `none`, but the snake is dead")
                        .into())
                }
                Some(word) => Ok(Value::Text(word.into())),
            },
        }
    }

    /// Returns whether the snake lives.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Result<bool, Fault> {
        // The engine gets the heading as it was asked for: obeying `no-reverse` is its job.
        let asked = self.heading;
        self.heading = self.rules.steer(self.size, &*self.engine, asked);
        self.time += 1;
        self.fate = self.engine.advance(asked)?;
        if self.spawns {
            self.serve_spawned();
        }
        self.take_due_turn();
        Ok(self.alive())
    }

    #[inline(always)]
    fn take_due_turn(&mut self) {
        if let [(time, turn), later @ ..] = self.turns_to_come
            && *time == self.time
        {
            if self.alive() {
                self.heading = turn.applied_to(self.heading);
            }
            self.turns_to_come = later;
        }
    }

    #[cold]
    fn serve_spawned(&mut self) {
        self.served += self.engine.spawned().len();
    }

    #[cold]
    fn place_apple(&mut self, cell: Cell) -> Result<(), Fault> {
        Fault::unless_on_board(cell, self.size)?;
        let taken = |what| Err(Fault::Refused(format!("{cell} is taken by {what}")));
        if self.engine.is_taken(cell) {
            return taken(if self.body().contains(&cell) { "the snake" } else { "an apple" });
        }
        let walls = self.walls.get_or_insert_with(|| self.setup.walls.iter().copied().collect());
        if walls.contains(&cell) {
            return taken("a wall");
        }
        self.served += 1;
        Ok(self.engine.place_apple(cell)?)
    }
}

impl Session for Playing<'_> {
    fn time(&self) -> u64 {
        self.time
    }

    fn apply(&mut self, action: &Action) -> Result<bool, Fault> {
        match *action {
            Action::Tick => {}
            Action::Move(direction) => self.face(direction),
            Action::Turn(turn) => self.face(turn.applied_to(self.heading)),
            Action::Place(_, cell) => self.place_apple(cell)?,
        }
        if action.is_tick() { self.tick() } else { Ok(true) }
    }

    fn read(&self, reading: &Reading, _budget: &Budget) -> Result<Value, Fault> {
        let (.., read) = READINGS[usize::from(reading.index)];
        read(self)
    }

    fn offer(&mut self, action: &Action) -> Result<(), Fault> {
        match *action {
            Action::Tick => self.fate = self.engine.advance(self.heading)?,
            Action::Move(direction) => self.fate = self.engine.advance(direction)?,
            Action::Place(_, cell) => self.engine.place_apple(cell)?,
            Action::Turn(_) => return Err(Fault::Error("no engine hears of a turn".to_owned())),
        }
        Ok(())
    }

    /// The next tick goes the way that the snake was last sent, unless the engine reports another.
    fn perform(&mut self, action: &str, args: &[Value]) -> Result<bool, Fault> {
        self.fate = self.engine.perform(action, &EngineValue::of_each(args))?;
        let heading = self.engine.value("heading").and_then(|it| it.as_direction());
        self.heading = heading.unwrap_or(self.heading);
        self.time += 1;
        self.performed = Some(self.time);
        self.take_due_turn();
        Ok(self.alive())
    }

    fn value(&self, name: &str, wanted: Type) -> Result<Value, Fault> {
        let usual = || match name {
            "alive" => Some(self.alive().into()),
            "death" => self.death().ok().as_ref().map(EngineValue::of),
            _ => None,
        };
        reported(name, self.engine.value(name).or_else(usual), wanted)
    }

    fn picture(&self) -> Picture {
        let picture = map::draw_game(&self.setup, &self.body(), &self.engine.apples());
        let (head, Setup { size, rules, .. }) = (self.engine.segment(0), &*self.setup);
        let ahead =
            || size.next(head, self.heading, rules.wrap).unwrap_or(head.beyond(self.heading));
        picture.with_pose(self.heading, (!self.alive()).then(ahead))
    }

    fn spawned(&self) -> Vec<(Cell, Mark)> {
        self.engine.spawned().into_iter().map(|cell| (cell, map::APPLE)).collect()
    }

    fn ending(&self) -> Option<String> {
        let how = match self.fate {
            Fate::Alive => return None,
            Fate::Dead(Some(Death::Wall)) => " into a wall",
            Fate::Dead(Some(Death::Body)) => " into its own body",
            Fate::Dead(None) => "",
        };
        let (time, heading, head) = (self.time, self.heading, self.engine.segment(0));
        Some(format!("the snake died at tick {time}, going {heading} from {head}{how}"))
    }

    fn face(&mut self, direction: Direction) {
        self.heading = direction;
    }

    fn heading(&self) -> Option<Direction> {
        Some(self.heading)
    }

    fn body(&self) -> Vec<Cell> {
        spawn::body_of(&*self.engine)
    }

    fn body_ends(&self) -> Option<BodyEnds> {
        BodyEnds::of(self.engine.length(), |index| self.engine.segment(index))
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.engine.is_taken(cell) || self.setup.walls.contains(&cell)
    }

    fn picture_with_body(&self, body: &[Cell]) -> Option<Picture> {
        Some(map::draw(&self.setup, body, &self.engine.apples()))
    }
}
