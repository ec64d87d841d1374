//! The one thing in which built-in engines and users' engines differ.

use crate::excerpt::Attachments;
use crate::model::{Action, Cell, EngineValue, Fault, Mark};

/// An engine with a game in progress.
pub(crate) trait Driver {
    /// What the engine shows, in the game's own terms.
    type State;

    /// After a refusal, [`Self::state`] shows what the refused action left.
    fn step(&mut self, action: &Action) -> Result<(), Fault>;

    fn state(&self) -> &Self::State;

    /// What the engine spawned in the latest tick. Without `rule spawn` it was taken back.
    fn spawned(&self) -> &[(Cell, Mark)];

    /// The declared reading of this name. No built-in engine has one.
    fn value(&self, _name: &str) -> Option<EngineValue> {
        None
    }

    /// The declared reading of this name for these arguments.
    fn ask(&mut self, _reading: &str, _args: &[EngineValue]) -> Result<EngineValue, Fault> {
        Err(Fault::NOT_BUILT_IN)
    }

    /// What the engine has written to standard error.
    fn attachments(&self) -> Attachments {
        Vec::new()
    }
}
