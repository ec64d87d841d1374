//! Time, turns and readings of Snake, kept for any engine.

use super::{Death, Engine, Fate, Setup, Turn, map};
use crate::games::{
    Budget, Cell, Direction, Engines, Entry, Fault, Mark, Picture, Play, Reading, Type, Value,
};

#[rustfmt::skip]
pub(crate) const READINGS: &[Entry] = &[
    Entry::new("length", Reading::Length, Type::Number, "How many cells the snake has."),
    Entry::new("eaten", Reading::Eaten, Type::Number, "How many apples it has eaten."),
    Entry::new("apples", Reading::Apples, Type::Number, "How many apples are left."),
    Entry::new("head", Reading::Head, Type::Cell, "The cell of the head."),
    Entry::new("tail", Reading::Tail, Type::Cell, "The cell of the tail."),
    Entry::new("heading", Reading::Heading, Type::Direction, "The way it faces: `up`, `down`, `left` or `right`."),
    Entry::new("alive", Reading::Alive, Type::Truth, "Whether it lives."),
    Entry::new("over", Reading::Over, Type::Truth, "Whether it has died."),
    Entry::new("death", Reading::Death, Type::Death, "What it died of: `none`, `wall` or `self`."),
    Entry::new("answer", Reading::Answer, Type::Number, "The judge's answer: the time at which the set-up game ends, left to its `turns`."),
    Entry::new("time", Reading::Time, Type::Number, "How many ticks have been played."),
];

pub(crate) struct Session<'a> {
    setup: &'a Setup,
    engine: Box<dyn Engine + 'a>,
    turns_to_come: &'a [(u64, Turn)],
    heading: Direction,
    time: u64,
    fate: Fate,
    /// Apples of the set-up, and those placed since.
    served: usize,
}

impl<'a> Session<'a> {
    pub(crate) fn start(setup: &'a Setup, engines: &'a dyn Engines) -> Result<Self, Fault> {
        Ok(Self {
            setup,
            engine: engines.snake(setup)?,
            turns_to_come: &setup.turns,
            heading: setup.heading,
            time: 0,
            fate: Fate::Alive,
            served: setup.apples.len(),
        })
    }

    pub(crate) fn alive(&self) -> bool {
        matches!(self.fate, Fate::Alive)
    }

    #[cold]
    fn obituary(&self, cause: Option<Death>) -> Fault {
        let how = match cause {
            Some(Death::Wall) => " into a wall",
            Some(Death::Body) => " into its own body",
            None => "",
        };
        let (time, heading, head) = (self.time, self.heading, self.engine.segment(0));
        Fault::Refused(format!("the snake died at tick {time}, going {heading} from {head}{how}"))
    }
}

impl Play for Session<'_> {
    fn time(&self) -> u64 {
        self.time
    }

    fn ensure_playable(&self) -> Result<(), Fault> {
        match self.fate {
            Fate::Alive => Ok(()),
            Fate::Dead(cause) => Err(self.obituary(cause)),
        }
    }

    fn face(&mut self, direction: Direction) {
        self.heading = direction;
    }

    fn turn(&mut self, turn: Turn) {
        self.heading = turn.applied_to(self.heading);
    }

    fn tick(&mut self) -> Result<bool, Fault> {
        // The engine gets the heading as it was asked for: obeying `no-reverse` is its job.
        let asked = self.heading;
        self.heading = self.setup.rules.steer(self.setup.size, &*self.engine, asked);
        self.time += 1;
        self.fate = self.engine.advance(asked)?;
        if let [(time, turn), later @ ..] = self.turns_to_come
            && *time == self.time
            && self.alive()
        {
            self.turn(*turn);
            self.turns_to_come = later;
        }
        Ok(self.alive())
    }

    fn place(&mut self, _apple: Mark, cell: Cell) -> Result<(), Fault> {
        let taken = |what| Err(Fault::Refused(format!("{cell} is taken by {what}")));
        if self.body().contains(&cell) {
            return taken("the snake");
        }
        if self.setup.walls.contains(&cell) {
            return taken("a wall");
        }
        if self.engine.apples().contains(&cell) {
            return taken("an apple");
        }
        self.served += 1;
        Ok(self.engine.place_apple(cell)?)
    }

    fn read(&self, reading: Reading, _budget: &Budget) -> Result<Value, Fault> {
        let engine = &self.engine;
        match reading {
            Reading::Time => Value::number(self.time),
            Reading::Length => Value::number(engine.length()),
            Reading::Apples => Value::number(engine.apple_count()),
            Reading::Eaten => Ok(Value::Number(self.served as i64 - engine.apple_count() as i64)),
            Reading::Head => Ok(Value::Cell(engine.segment(0))),
            Reading::Tail => Ok(Value::Cell(engine.segment(engine.length().saturating_sub(1)))),
            Reading::Heading => Ok(Value::Direction(self.heading)),
            Reading::Alive => Ok(Value::Truth(self.alive())),
            Reading::Over => Ok(Value::Truth(!self.alive())),
            Reading::Death => match self.fate {
                Fate::Alive => Ok(Value::Death(None)),
                Fate::Dead(None) => Err(Fault::Untried("the engine does not report `death`")),
                Fate::Dead(cause) => Ok(Value::Death(cause)),
            },
            other => unreachable!("snake has no {other:?}"),
        }
    }

    fn picture(&self) -> Picture {
        map::draw(self.setup, &self.body(), &self.engine.apples())
    }

    fn body(&self) -> Vec<Cell> {
        (0..self.engine.length()).map(|index| self.engine.segment(index)).collect()
    }
}
