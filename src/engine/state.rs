//! What a game implements so that it can be played.

use super::Connection;
use crate::model::{
    Action, Budget, Cell, DeclaredAction, EngineValue, Fault, Mark, Picture, Reading, Value,
};

/// A driver, with the time and the readings that the game works out from what the driver shows.
/// Each game implements this once, and nothing wraps it but a `Session`.
pub(crate) trait GameState {
    /// The ticks played so far.
    fn time(&self) -> u64;

    /// After this many more `tick` steps, a game that has not ended only repeats itself.
    fn ticks_to_circle(&self) -> Option<u64> {
        None
    }

    /// Makes the part of `action` that comes before its tick, so that `prev` sees that part.
    fn prepare(&mut self, _action: &Action) {}

    /// Returns whether the game goes on.
    fn apply(&mut self, action: &Action) -> Result<bool, Fault>;

    /// Sends the engine an action that it should refuse, whatever the rules say of that action.
    fn offer(&mut self, action: &Action) -> Result<(), Fault>;

    /// Any reading of the game's own table, except a search.
    fn read(&self, reading: &Reading) -> Result<Value, Fault>;

    /// The best that this many more moves can reach.
    fn search(&self, _moves: u32, _budget: &Budget) -> Result<Value, Fault> {
        Err(Fault::Untried("this game has no search"))
    }

    /// The field of the latest reply that has this name, such as `over`. If a file declares a reading
    /// of that name, the engine need not repeat the field in `values`.
    fn reply_field(&self, name: &str) -> Option<EngineValue>;

    /// The actions that the engine lists as legal now, if it lists them.
    fn legal(&self) -> Option<&[DeclaredAction]> {
        None
    }

    fn picture(&self) -> Picture;

    /// None in a game whose player has no body.
    fn body_ends(&self) -> Option<BodyEnds> {
        None
    }

    /// Whether anything is on `cell`, which is on the board.
    fn is_taken(&self, cell: Cell) -> bool;

    /// What the engine spawned in the latest tick. Without `rule spawn` it was taken back.
    fn spawned(&self) -> &[(Cell, Mark)];

    /// When and how the game ended, if it takes no more steps.
    fn ending(&self) -> Option<String> {
        None
    }

    /// None on a built-in engine.
    fn connection(&self) -> Option<&dyn Connection>;
}

/// The ends of the player's body. `play` needs them at every tick, where a picture or one reading
/// for each would be too slow.
#[derive(Clone, Copy)]
pub(crate) struct BodyEnds {
    pub head: Cell,
    /// The cell behind the head, or the head itself in a body of one cell.
    pub neck: Cell,
    pub tail: Cell,
    pub length: usize,
}
