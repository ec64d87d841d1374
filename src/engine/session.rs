//! A game in progress, as a scenario sees it.
//!
//! The engine's board may be the scenario's turned, or a larger one that holds it. Then actions are
//! mapped on their way in, and pictures and values on their way out.

use std::sync::Arc;

use super::{Backend, BodyEnds, Connection, GameState};
use crate::excerpt::Attachments;
use crate::model::{
    Action, Budget, Cell, DeclaredAction, Demand, EngineError, EngineValue, ErrorKind, Fault,
    GameSpec, Mark, Observation, Picture, Playable, Reading, ReadingKind, ReadingSpec, Transform,
    Value,
};

pub(crate) struct Session<'a> {
    state: Box<dyn GameState + 'a>,
    /// The game, with what the scenario's file declares.
    game: &'a GameSpec,
    /// From the scenario's board to the engine's, if they differ.
    transform: Option<Transform>,
    pub engine: Backend<'a>,
    goes_on: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        state: Box<dyn GameState + 'a>,
        game: &'a GameSpec,
        transform: Option<&Transform>,
        engine: Backend<'a>,
    ) -> Self {
        Self { state, game, transform: transform.copied(), engine, goes_on: true }
    }

    #[inline(always)]
    pub(crate) fn time(&self) -> u64 {
        self.state.time()
    }

    /// Whether the game goes on, as of its latest tick.
    #[inline(always)]
    pub(crate) fn goes_on(&self) -> bool {
        self.goes_on
    }

    /// How many ticks a rehearsal waits for the game to end. None outside a rehearsal, where only
    /// the `Limits` apply.
    pub(crate) fn ticks_to_circle(&self) -> Option<u64> {
        self.state.ticks_to_circle().filter(|_| matches!(self.engine, Backend::StandIn))
    }

    /// When and how the game ended, if it takes no more steps.
    pub(crate) fn ending(&self) -> Option<String> {
        self.state.ending()
    }

    pub(crate) fn attachments(&self) -> Attachments {
        self.state.connection().map(Connection::attachments).unwrap_or_default()
    }

    fn connection(&self) -> Result<&dyn Connection, Fault> {
        self.state.connection().ok_or(Fault::NOT_BUILT_IN)
    }

    /// Makes the part of `action` that comes before its tick, so that `prev` sees that part.
    pub(crate) fn prepare(&mut self, action: &Action) {
        match self.transform {
            _ if !self.goes_on => {}
            None => self.state.prepare(action),
            Some(transform) => {
                transform.action(action).iter().for_each(|it| self.state.prepare(it))
            }
        }
    }

    #[inline(always)]
    pub(crate) fn apply(&mut self, action: &Action) -> Result<(), Fault> {
        if !self.goes_on || self.transform.is_some() {
            return self.apply_in_full(action);
        }
        self.goes_on = self.state.apply(action)?;
        Ok(())
    }

    #[inline(never)]
    fn apply_in_full(&mut self, action: &Action) -> Result<(), Fault> {
        // A declared action may follow the end of a game, as a restart does.
        if let Some(ending) = self.ending().filter(|_| !matches!(action, Action::Do(_))) {
            return Err(Fault::NotAllowed(ending));
        }
        self.goes_on = self.state.apply(&self.for_engine(action)?)?;
        let Some(transform) = &mut self.transform else { return Ok(()) };
        let picture = self.state.picture();
        transform.follow(picture.size());
        match picture.marks().find(|(cell, _)| transform.cell_back(*cell).is_none()) {
            Some((cell, mark)) => Err(Fault::NotAllowed(format!(
                "the engine has `{mark}` at {cell}, outside the scenario's part of its board"
            ))),
            None => Ok(()),
        }
    }

    /// Sends the engine an action that it should refuse, whatever the rules say of that action.
    pub(crate) fn offer(&mut self, action: &Action) -> Result<(), Fault> {
        if !self.engine.is_users() {
            return Err(Fault::NOT_BUILT_IN);
        }
        self.state.offer(&self.for_engine(action)?)
    }

    fn for_engine(&self, action: &Action) -> Result<Action, Fault> {
        let Some(transform) = self.transform else { return Ok(action.clone()) };
        let off_board =
            || Fault::Error("a cell of this step is not on the scenario's board".into());
        transform.action(action).ok_or_else(off_board)
    }

    /// Any reading that the game or its engine gives, but a search.
    #[inline(always)]
    pub(crate) fn read(&self, reading: &Reading) -> Result<Value, Fault> {
        match (reading.kind, &self.transform) {
            (ReadingKind::Plain, None) => self.state.read(reading),
            _ => self.read_in_full(*reading),
        }
    }

    #[inline(never)]
    fn read_in_full(&self, mut reading: Reading) -> Result<Value, Fault> {
        if let (Some(transform), ReadingKind::AtCell) = (self.transform, reading.kind) {
            reading.cell = transform.cell(reading.cell);
        }
        let value = match reading.kind {
            ReadingKind::Time => Value::number(self.time()),
            ReadingKind::Declared => self.declared(&reading),
            ReadingKind::Legal => return self.legal_as_text(),
            _ => self.state.read(&reading),
        }?;
        self.for_scenario(value)
    }

    fn for_scenario(&self, value: Value) -> Result<Value, Fault> {
        let Some(transform) = self.transform else { return Ok(value) };
        transform.value_back(&value).ok_or_else(|| {
            Fault::NotAllowed(format!(
                "the engine gives {}, outside the scenario's part",
                value.brief()
            ))
        })
    }

    fn declared(&self, reading: &Reading) -> Result<Value, Fault> {
        let spec @ ReadingSpec { name, .. } = &self.game[*reading];
        match self.connection()?.value(name)?.or_else(|| self.state.reply_field(name)) {
            Some(given) => typed(spec, &given),
            None if self.engine.lacks(name) => Err(Fault::left_out(name)),
            None => {
                Err(EngineError::broken(format!("the engine's `values` has no `{name}`")).into())
            }
        }
    }

    /// Asks the engine for a declared reading with these arguments.
    pub(crate) fn ask(&mut self, question: &Reading, args: &[Value]) -> Result<Value, Fault> {
        let spec = &self.game[*question];
        if self.engine.lacks(&spec.name) {
            return Err(Fault::left_out(&spec.name));
        }
        let turned = |arg: &Value| self.transform.map_or(Some(arg.clone()), |it| it.value(arg));
        let off_board =
            || Fault::Error(format!("a cell of `{}` is not on the scenario's board", spec.name));
        let args: Vec<_> = args.iter().map(turned).collect::<Option<_>>().ok_or_else(off_board)?;
        match self.connection()?.ask(&spec.name, &EngineValue::of_each(&args)) {
            Err(error) if error.kind == ErrorKind::Unsupported => Err(Fault::left_out(&spec.name)),
            given => self.for_scenario(typed(spec, &given?)?),
        }
    }

    pub(crate) fn lists_legal(&self) -> bool {
        self.state.legal().is_some()
    }

    /// The actions that the engine lists as legal now, if it lists them. On a turned board, an
    /// action with a cell off the board is left out.
    pub(crate) fn legal(&self) -> Option<Vec<DeclaredAction>> {
        let back = |call: &DeclaredAction| {
            let args = call.args.iter().map(|arg| self.for_scenario(arg.clone()).ok());
            Some(DeclaredAction { name: call.name.clone(), args: args.collect::<Option<_>>()? })
        };
        Some(self.state.legal()?.iter().filter_map(back).collect())
    }

    fn legal_as_text(&self) -> Result<Value, Fault> {
        let text = |DeclaredAction { name, args }| {
            let words = args
                .iter()
                .map(|arg: &Value| arg.text().map_or_else(|| arg.to_string(), str::to_owned));
            Value::Text(words.fold(name, |text, word| text + " " + &word).into())
        };
        let legal = self.legal().ok_or_else(|| Fault::left_out(ReadingSpec::LEGAL))?;
        Ok(Value::set(legal.into_iter().map(text).collect()))
    }

    /// None if the game has no such reading, or the engine does not give it.
    pub(crate) fn reading(&self, name: &str) -> Option<Value> {
        self.read(&self.game.reading(name)?.1).ok()
    }

    /// The best that this many more moves can reach.
    pub(crate) fn search(&self, moves: u32, budget: &Budget) -> Result<Value, Fault> {
        self.state.search(moves, budget)
    }

    /// A game that has left the scenario's part of the board is drawn on the engine's board.
    pub(crate) fn picture(&self) -> Picture {
        let picture = self.state.picture();
        self.transform.and_then(|it| it.picture_back(&picture, self.game.marks)).unwrap_or(picture)
    }

    /// None also if the body has left the scenario's part of the board.
    #[inline]
    pub(crate) fn body_ends(&self) -> Option<BodyEnds> {
        let ends = self.state.body_ends()?;
        let Some(transform) = &self.transform else { return Some(ends) };
        let [head, neck, tail] =
            [ends.head, ends.neck, ends.tail].map(|it| transform.cell_back(it));
        Some(BodyEnds { head: head?, neck: neck?, tail: tail?, ..ends })
    }

    #[inline]
    pub(crate) fn is_taken(&self, cell: Cell) -> bool {
        self.state.is_taken(self.transform.as_ref().map_or(cell, |transform| transform.cell(cell)))
    }

    /// What the engine spawned in the latest tick. Without `rule spawn` it was taken back.
    pub(crate) fn spawned(&self) -> Vec<(Cell, Mark)> {
        let back = |&(cell, mark): &_| match self.transform {
            Some(transform) => Some((transform.cell_back(cell)?, mark)),
            None => Some((cell, mark)),
        };
        self.state.spawned().iter().filter_map(back).collect()
    }

    /// The game as it is now, with each reading that takes no argument and is `wanted` by its name.
    pub(crate) fn observe(&self, wanted: impl Fn(&str) -> bool) -> Observation {
        let (mut readings, mut unread) = (Vec::new(), Vec::new());
        for (spec, reading) in self.game.each_reading() {
            if !spec.kind.takes_argument() && spec.kind != ReadingKind::Answer && wanted(&spec.name)
            {
                match self.read(&reading) {
                    Ok(value) => readings.push((spec.name.clone(), value)),
                    Err(fault) => unread.push((spec.name.clone(), fault)),
                }
            }
        }
        Observation {
            tick: self.time(),
            picture: self.picture(),
            readings,
            unread,
            spawned: self.spawned(),
            ending: self.ending(),
        }
    }

    /// Whether an engine can be asked for this game as it stands, and for the `next` action.
    pub(crate) fn is_within(&self, playable: &Playable, next: Option<&Action>) -> bool {
        playable.allows(Demand { picture: &self.picture(), tick: self.time(), next })
    }
}

/// Converts what the engine has `given` for a declared reading to the declared type.
fn typed(spec: &ReadingSpec, given: &EngineValue) -> Result<Value, Fault> {
    let value = match &spec.layer {
        Some(layer) => Picture::from_json(&given.0, layer)
            .map(|it| Value::Picture(Arc::new(it), layer.cells.notation())),
        None => given.typed(spec.gives),
    };
    value.map_err(|flaw| EngineError::broken(format!("the engine's `{}` {flaw}", spec.name)).into())
}
