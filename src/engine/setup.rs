//! How a game begins.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Backend, Course, GameState, Session, Steering};
use crate::model::rng::CaseRng;
use crate::model::shrink::Crop;
use crate::model::{
    Action, Budget, Chance, Fault, FirstValues, GameSpec, Picture, Playable, Rule, Size, Transform,
};

/// A checked starting position.
pub(crate) trait Setup: Shrink + Equal + fmt::Debug + Send + Sync {
    fn game(&self) -> &GameSpec;

    fn size(&self) -> Size;

    /// About how much memory the set-up takes, which counts toward the limit of its file.
    fn bytes(&self) -> usize;

    /// The statements that give the position.
    fn lines(&self) -> String;

    fn begin<'a>(&'a self, on: Backend<'a>) -> Result<Box<dyn GameState + 'a>, Fault>;

    /// What a process is sent in a game of these `actions`. None if that depends on the replies, as
    /// in a game whose spawns have to be taken back.
    fn requests(&self, _actions: &[Action]) -> Option<Vec<String>> {
        None
    }

    /// What chooses the actions of a `play` that begins in `game`.
    fn steering(
        &self,
        rng: &mut CaseRng,
        course: Course<'_>,
        game: &Session<'_>,
    ) -> Box<dyn Steering>;

    fn chance(&self) -> Chance;

    /// If `chance` leaves the opening to the engine, the result has the built-in engine's opening.
    fn with_chance(&self, chance: Chance) -> Arc<dyn Setup>;

    /// The same position, with the first values of declared readings.
    fn with_values(&self, values: FirstValues) -> Arc<dyn Setup>;

    /// The same rules and values at the position that an engine shows. None if no game can start there.
    fn at(&self, picture: &Picture) -> Option<Arc<dyn Setup>>;

    /// The same position on another board. None if the game would not be the same there.
    fn transformed(&self, transform: &Transform) -> Option<Arc<dyn Setup>>;

    /// The rules in force, except `spawn`.
    fn rules(&self) -> Vec<Rule> {
        Vec::new()
    }

    /// The same position with these rules in place of its own. None if they don't allow it.
    fn under_rules(&self, _rules: &[Rule]) -> Option<Arc<dyn Setup>> {
        None
    }

    /// The same set-up with a random position. None if scn does not know the game's rules.
    fn generated(&self, _rng: &mut CaseRng, _playable: &Playable) -> Option<Arc<dyn Setup>> {
        None
    }

    /// The judge's answer, as this engine gives it.
    fn answer(&self, _on: Backend<'_>, _budget: &mut Budget) -> Result<u64, Fault> {
        Err(Fault::Untried("no judge has a problem about this game"))
    }
}

/// The ways to make a set-up simpler. A game whose rules scn does not know has none.
pub(crate) trait Shrink {
    /// How many things are on the board, and how large they are.
    fn load(&self) -> [u64; 2] {
        [0, 0]
    }

    /// The same board with fewer or smaller things on it.
    fn lighter(&self) -> Vec<Arc<dyn Setup>> {
        Vec::new()
    }

    /// Games that do what `actions` do in fewer steps. Each has a board that is changed to allow
    /// that.
    fn shortcuts(&self, _actions: &[Action]) -> Vec<(Arc<dyn Setup>, Vec<Action>)> {
        Vec::new()
    }

    /// None if the crop would cut what must stay whole.
    fn cropped(&self, _crop: &Crop<'_>) -> Option<Arc<dyn Setup>> {
        None
    }

    /// A set-up that begins where `game`, which began with this set-up, is now.
    fn resumed(&self, _game: &Session<'_>) -> Option<Arc<dyn Setup>> {
        None
    }
}

impl dyn Setup {
    /// `game` has the declarations of the scenario's file. `transform` is the one that made this
    /// set-up from the scenario's own.
    pub(crate) fn start<'a>(
        &'a self,
        on: Backend<'a>,
        game: &'a GameSpec,
        transform: Option<&Transform>,
    ) -> Result<Session<'a>, Fault> {
        Ok(Session::new(self.begin(on)?, game, transform, on))
    }

    /// For a set-up of a built-in game.
    pub(crate) fn start_built_in(&self) -> Session<'_> {
        self.start(Backend::BuiltIn, self.game(), None).expect("a built-in engine plays any set-up")
    }

    /// Whether the engine is told a seed, which its game may depend on.
    pub(crate) fn takes_seed(&self) -> bool {
        self.chance().plays_a_part() || self.game().is_declared()
    }

    /// The set-up with nothing left to chance, at the engine's `opening` if that is given.
    pub(crate) fn pinned(&self, opening: Option<&Picture>) -> Option<Arc<dyn Setup>> {
        // A declared game may draw on its seed in any step.
        let seed = if self.game().is_declared() { self.chance().seed } else { 0 };
        let plain = self.with_chance(Chance { seed, ..Chance::default() });
        opening.map_or(Some(plain.clone()), |picture| plain.at(picture))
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
