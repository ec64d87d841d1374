//! The one trait that a game implements.

use std::sync::Arc;

use super::SetupLines;
use crate::engine::{Mistake, Setup};
use crate::model::{GameSpec, LimitSpec};
use crate::powers::judge::Judge;
use crate::powers::probe::Prober;
use crate::powers::real_loop::RealLoop;

/// The games that a file may name.
pub(crate) type Games = &'static [&'static dyn Game];

/// What `scn init` writes for a game: a first scenario file, and adapters to fill in.
pub(crate) struct Templates {
    pub scenarios: &'static str,
    pub python: &'static str,
    pub javascript: &'static str,
    pub java: &'static str,
    pub c: &'static str,
}

pub(crate) trait Game: Sync {
    fn spec(&self) -> &GameSpec;

    /// Gives the statements of a set-up their meaning. None after an error that leaves no board.
    fn setup(&self, lines: &mut SetupLines<'_>) -> Option<Arc<dyn Setup>>;

    /// The limits that its `[plays]` table may set.
    fn limits(&self) -> &'static [LimitSpec] {
        &[LimitSpec::MAX_TICKS]
    }

    fn judge(&self) -> Option<&dyn Judge> {
        None
    }

    fn prober(&self) -> Option<&dyn Prober> {
        None
    }

    fn real_loop(&self) -> Option<&dyn RealLoop> {
        None
    }

    fn templates(&self) -> Option<Templates> {
        None
    }

    /// The script and the styles that paint its boards in the HTML report, in place of plain text.
    fn painter(&self) -> Option<[&'static str; 2]> {
        None
    }

    /// Its catalogue of known mistakes.
    fn mistakes(&self) -> Vec<&'static Mistake> {
        Vec::new()
    }
}
