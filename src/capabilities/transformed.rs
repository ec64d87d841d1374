//! Plays a set-up on another board, while the scenario goes on speaking of its own.

use std::sync::Arc;

use crate::interpreter::{Cause, Evidence};
use crate::model::rng::CaseRng;
use crate::model::steering::{Course, Steering};
use crate::model::{
    Action, Backend, Budget, Cell, Chance, Direction, Fault, GameSpec, Mark, MarkRules, Picture,
    Reading, ReadingKind, Session, Setup, Size, Transform, Type, Value,
};

#[derive(Debug)]
pub(crate) struct Transformed {
    /// What the engine is given.
    moved: Arc<dyn Setup>,
    pub transform: Transform,
}

impl Transformed {
    pub(crate) fn new(setup: &dyn Setup, transform: Transform) -> Option<Self> {
        Some(Self { moved: setup.transformed(&transform)?, transform })
    }

    /// Puts the boards of a failure on the engine's board. Returns false, and leaves them alone,
    /// if a picture of another size was expected, which has no place there.
    pub(crate) fn redraw(&self, evidence: &mut Evidence) -> bool {
        let transform = &self.transform;
        let misfits = |cause: &Cause| match cause {
            Cause::Picture(Some(expected)) => expected.size() != transform.from,
            _ => false,
        };
        if evidence.failures.iter().any(|failure| misfits(&failure.cause)) {
            return false;
        }
        let redraw = |picture: &mut Picture| {
            // A game that has left the scenario's part is on the engine's board already.
            if picture.size() == transform.from {
                *picture = transform.picture(picture, self.game().marks);
            }
            picture.set_part(transform.corner, transform.far_corner());
        };
        let move_all = |cells: &mut Vec<Cell>| {
            let on_board = cells.iter_mut().filter(|cell| transform.from.contains(**cell));
            on_board.for_each(|cell| *cell = transform.cell(*cell));
        };
        let of_answer = evidence.answer_game.iter_mut().flat_map(|game| &mut game.frames);
        for frame in evidence.now.iter_mut().chain(&mut evidence.history).chain(of_answer) {
            redraw(&mut frame.picture);
            frame.direction = frame.direction.map(|way| transform.orientation.direction(way));
        }
        for failure in &mut evidence.failures {
            match &mut failure.cause {
                Cause::Picture(expected) => expected.iter_mut().for_each(redraw),
                Cause::Body { expected, actual, drawn } => {
                    expected.iter_mut().chain([actual]).for_each(move_all);
                    drawn.iter_mut().for_each(redraw);
                }
                Cause::Condition { cells, .. } => move_all(cells),
                Cause::Message(_) => {}
            }
        }
        true
    }
}

impl PartialEq for Transformed {
    fn eq(&self, other: &Self) -> bool {
        self.transform == other.transform && (*self.moved).equals(&*other.moved)
    }
}

impl Setup for Transformed {
    fn game(&self) -> &GameSpec {
        self.moved.game()
    }

    fn size(&self) -> Size {
        self.transform.from
    }

    fn start<'a>(&'a self, on: Backend<'a>) -> Result<Box<dyn Session + 'a>, Fault> {
        let (game, marks) = (self.moved.start(on)?, self.game().marks);
        Ok(Box::new(Playing { game, transform: &self.transform, marks }))
    }

    fn chance(&self) -> Chance {
        self.moved.chance()
    }

    fn seeded(&self, seed: u64) -> Option<Arc<dyn Setup>> {
        Some(Arc::new(Self { moved: self.moved.seeded(seed)?, ..*self }))
    }

    /// An engine's own opening is never moved, so there is none.
    fn without_chance(&self, _opening: Option<&Picture>) -> Option<Arc<dyn Setup>> {
        Some(Arc::new(Self { moved: self.moved.without_chance(None)?, ..*self }))
    }

    fn steering(
        &self,
        rng: &mut CaseRng,
        course: Course<'_>,
        game: &dyn Session,
    ) -> Option<Box<dyn Steering>> {
        self.moved.steering(rng, course, game)
    }

    fn answer(&self, on: Backend<'_>, budget: &mut Budget) -> Result<u64, Fault> {
        self.moved.answer(on, budget)
    }

    fn answers_by_playing(&self) -> bool {
        self.moved.answers_by_playing()
    }
}

struct Playing<'a> {
    game: Box<dyn Session + 'a>,
    transform: &'a Transform,
    marks: &'static MarkRules,
}

impl Playing<'_> {
    fn stays_in_part(&self) -> Result<(), Fault> {
        let picture = self.game.picture();
        match picture.marks().iter().find(|(cell, _)| self.transform.cell_back(*cell).is_none()) {
            Some((cell, mark)) => Err(Fault::Refused(format!(
                "the engine has `{mark}` at {cell}, outside the scenario's part of its board"
            ))),
            None => Ok(()),
        }
    }

    fn back(&self, value: Value) -> Result<Value, Fault> {
        self.transform.value_back(value.clone()).ok_or_else(|| {
            Fault::Refused(format!("the engine gives {value}, outside the scenario's part"))
        })
    }
}

impl Session for Playing<'_> {
    fn time(&self) -> u64 {
        self.game.time()
    }

    fn apply(&mut self, action: &Action) -> Result<bool, Fault> {
        let goes_on = self.game.apply(&self.transform.action(action))?;
        self.stays_in_part().map(|()| goes_on)
    }

    fn offer(&mut self, action: &Action) -> Result<(), Fault> {
        self.game.offer(&self.transform.action(action))
    }

    fn perform(&mut self, action: &str, args: &[Value]) -> Result<bool, Fault> {
        let moved = |arg: &Value| {
            let off_board = || Fault::Error(format!("{arg} is not on the scenario's board"));
            self.transform.value(arg).ok_or_else(off_board)
        };
        let args: Vec<_> = args.iter().map(moved).collect::<Result<_, _>>()?;
        let goes_on = self.game.perform(action, &args)?;
        self.stays_in_part().map(|()| goes_on)
    }

    fn value(&self, name: &str, wanted: Type) -> Result<Value, Fault> {
        self.back(self.game.value(name, wanted)?)
    }

    fn read(&self, reading: &Reading, budget: &Budget) -> Result<Value, Fault> {
        let mut reading = *reading;
        if reading.kind == ReadingKind::AtCell {
            reading.cell = self.transform.cell(reading.cell);
        }
        self.back(self.game.read(&reading, budget)?)
    }

    fn picture(&self) -> Picture {
        let picture = self.game.picture();
        self.transform.picture_back(&picture, self.marks).unwrap_or(picture)
    }

    fn spawned(&self) -> Vec<(Cell, Mark)> {
        let back = |(cell, mark)| Some((self.transform.cell_back(cell)?, mark));
        self.game.spawned().into_iter().filter_map(back).collect()
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.game.is_taken(self.transform.cell(cell))
    }

    fn ending(&self) -> Option<String> {
        self.game.ending()
    }

    fn face(&mut self, direction: Direction) {
        self.game.face(self.transform.orientation.direction(direction));
    }

    fn body(&self) -> Vec<Cell> {
        let back = |cell| self.transform.cell_back(cell).unwrap_or(cell);
        self.game.body().into_iter().map(back).collect()
    }

    fn picture_with_body(&self, body: &[Cell]) -> Option<Picture> {
        let moved = |&cell| self.transform.from.contains(cell).then(|| self.transform.cell(cell));
        let body: Vec<_> = body.iter().map(moved).collect::<Option<_>>()?;
        self.transform.picture_back(&self.game.picture_with_body(&body)?, self.marks)
    }
}
