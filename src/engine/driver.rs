//! What built-in engines and users' engines have in common.

use super::Connection;
use crate::model::{Action, Cell, Fault, Mark};

/// An engine with a game in progress.
pub(crate) trait Driver {
    /// What the engine shows, in the game's own terms.
    type State;

    /// After a refusal, [`Self::state`] shows what the refused action left.
    fn step(&mut self, action: &Action) -> Result<(), Fault>;

    fn state(&self) -> &Self::State;

    /// What the engine spawned in the latest tick. Without `rule spawn` it was taken back.
    fn spawned(&self) -> &[(Cell, Mark)];

    /// None for a built-in engine.
    fn connection(&self) -> Option<&dyn Connection> {
        None
    }
}
