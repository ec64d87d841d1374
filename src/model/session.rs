//! How a game begins, and a game in progress.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::judge::Input;
use super::rng::CaseRng;
use super::script::{Range, Start};
use super::steering::{BodyEnds, Course, Steering};
use super::{
    Backend, Budget, Cell, Chance, Direction, Fault, FirstValues, GameSpec, Mark, Picture, Reading,
    Rule, Size, Transform, Turn, Type, Value,
};

/// A checked starting position.
pub(crate) trait Setup: Equal + fmt::Debug + Send + Sync {
    fn game(&self) -> &GameSpec;

    fn size(&self) -> Size;

    /// About how much memory it takes, which counts toward the limit of its file.
    fn bytes(&self) -> usize {
        size_of_val(self)
    }

    fn start<'a>(&'a self, on: Backend<'a>) -> Result<Box<dyn Session + 'a>, Fault>;

    fn chance(&self) -> Chance {
        Chance::default()
    }

    /// The same set-up with another seed. None if it leaves nothing to chance.
    fn seeded(&self, _seed: u64) -> Option<Arc<dyn Setup>> {
        None
    }

    /// The same set-up with a random position. None in a game that has no generator.
    fn generated(&self, _rng: &mut CaseRng, _range: &Range) -> Option<Arc<dyn Setup>> {
        None
    }

    /// The same set-up with another `chance`, and at the engine's `opening` if that is given.
    fn pinned(&self, _opening: Option<&Picture>, _chance: Chance) -> Option<Start> {
        None
    }

    /// The same set-up for an engine that is told of another one's `opening` and spawns.
    fn without_chance(&self, opening: Option<&Picture>) -> Option<Arc<dyn Setup>> {
        Some(self.pinned(opening, Chance::default())?)
    }

    /// What chooses the moves of a `play` that begins in `game`. None if declared actions are drawn.
    fn steering(
        &self,
        _rng: &mut CaseRng,
        _course: Course<'_>,
        _game: &dyn Session,
    ) -> Option<Box<dyn Steering>> {
        None
    }

    /// The same position, with the first values of declared readings.
    fn with_values(&self, _values: FirstValues) -> Option<Arc<dyn Setup>> {
        None
    }

    /// The judge's answer, as this engine gives it.
    fn answer(&self, _on: Backend<'_>, _budget: &mut Budget) -> Result<u64, Fault> {
        Err(Fault::Untried("no judge has a problem about this game"))
    }

    /// Whether that answer is the time at which the game ends, if it only ever ticks.
    fn answers_by_playing(&self) -> bool {
        false
    }

    /// The same position on another board. None if that would tear something apart.
    fn transformed(&self, _transform: &Transform) -> Option<Arc<dyn Setup>> {
        None
    }

    /// The rules in force, but for `spawn`.
    fn rules(&self) -> Vec<Rule> {
        Vec::new()
    }

    /// The same position with these rules in place of its own. None if they don't allow it.
    fn under_rules(&self, _rules: &[Rule]) -> Option<Arc<dyn Setup>> {
        None
    }

    fn judge_input(self: Arc<Self>) -> Option<Input> {
        None
    }
}

/// `PartialEq` for trait objects.
pub(crate) trait Equal: Any {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq> Equal for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// One change to a game. The checker lets through only those that the game's description lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Move(Direction),
    Tick,
    Turn(Turn),
    Place(Mark, Cell),
}

impl Action {
    pub(crate) fn is_tick(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Tick)
    }

    /// The fault of a game that is asked for an action which it lacks.
    pub(crate) fn not_offered(&self, game: &GameSpec) -> Fault {
        Fault::Error(format!("{game} has no such step"))
    }
}

/// An engine, with all that can be worked out from its answers.
pub(crate) trait Session {
    /// The ticks played so far.
    fn time(&self) -> u64;

    /// Returns whether the game takes more steps.
    fn apply(&mut self, action: &Action) -> Result<bool, Fault>;

    /// Any reading of the game's own table.
    fn read(&self, reading: &Reading, budget: &Budget) -> Result<Value, Fault>;

    /// Sends the engine a step that it should refuse, whatever the rules say of it. No tick passes
    /// if it does.
    fn offer(&mut self, action: &Action) -> Result<(), Fault>;

    /// Has the engine perform a declared action. It is a tick unless the engine refuses it.
    /// Returns whether the game goes on.
    fn perform(&mut self, action: &str, args: &[Value]) -> Result<bool, Fault>;

    /// A declared reading.
    fn value(&self, name: &str, wanted: Type) -> Result<Value, Fault>;

    fn picture(&self) -> Picture;

    /// What the engine spawned in the latest tick. Without `rule spawn` it was taken back.
    fn spawned(&self) -> Vec<(Cell, Mark)> {
        Vec::new()
    }

    /// When and how the game ended, if it takes no more steps.
    fn ending(&self) -> Option<String> {
        None
    }

    /// Turns the player this way. It comes before a move, so that `prev` sees the new heading.
    fn face(&mut self, _direction: Direction) {}

    /// The way that the player faces, in a game that has one.
    fn heading(&self) -> Option<Direction> {
        None
    }

    /// The cells of the player's body, head first, in a game that has one.
    fn body(&self) -> Vec<Cell> {
        Vec::new()
    }

    /// Steering asks this and the next on every tick, so they are worth overriding for speed.
    fn body_ends(&self) -> Option<BodyEnds> {
        let body = self.body();
        BodyEnds::of(body.len(), |index| body[index])
    }

    /// Whether anything is on `cell`, which is on the board.
    fn is_taken(&self, cell: Cell) -> bool {
        self.picture().mark(cell) != Mark::Empty
    }

    /// The game that another engine plays beside this one.
    fn other(&self) -> Option<&dyn Session> {
        None
    }

    /// The picture as it would be if the player had this body.
    fn picture_with_body(&self, _body: &[Cell]) -> Option<Picture> {
        None
    }
}
