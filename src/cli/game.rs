//! A built-in game as a value on the command line.

use std::sync::LazyLock;

use clap::builder::PossibleValue;

use super::Fatal;
use crate::check::Game;
use crate::games;
use crate::powers::judge::Judge;
use crate::text::all_of;

#[derive(Clone, Copy)]
pub(super) struct GameArg(pub &'static dyn Game);

impl GameArg {
    pub(super) fn name(self) -> &'static str {
        &self.0.spec().name
    }

    pub(super) fn judge(self) -> Result<&'static dyn Judge, Fatal> {
        self.0.judge().ok_or_else(|| format!("no judge has a problem about {}", self.name()).into())
    }

    /// Fails, and names the games that take `flags`, unless this one does.
    pub(super) fn must_take(self, flags: &str, takes: fn(&dyn Game) -> bool) -> Result<(), Fatal> {
        let others = games::ALL.iter().filter(|&&game| takes(game)).map(|game| game.spec());
        if takes(self.0) {
            Ok(())
        } else {
            Err(format!("{flags} for {} only", all_of(others)).into())
        }
    }
}

pub(super) fn searches(game: &dyn Game) -> bool {
    game.judge().and_then(Judge::depth).is_some()
}

impl clap::ValueEnum for GameArg {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<GameArg>> =
            LazyLock::new(|| games::ALL.iter().copied().map(GameArg).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).aliases(self.0.judge().map(Judge::number)))
    }
}
