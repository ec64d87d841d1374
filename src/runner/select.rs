//! Which scenarios of a suite a run is about.

use super::Case;
use crate::games::Game;

/// The default selects all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Selection {
    /// Any one of them has to fit.
    pub filters: Vec<String>,
    pub exact: bool,
    /// In lower case, as are `skip_tags`.
    pub tags: Vec<String>,
    pub skip_tags: Vec<String>,
    pub game: Option<Game>,
}

impl Selection {
    pub(crate) fn selects(&self, case: &Case<'_>) -> bool {
        let scenario = case.scenario;
        self.fits_labels(scenario.game(), &scenario.tags)
            && (self.filters.is_empty() || self.fits_id(&case.id(), &scenario.name))
    }

    fn fits_labels(&self, game: Game, tags: &[String]) -> bool {
        let has_one_of = |wanted: &[String]| wanted.iter().any(|tag| tags.contains(tag));
        self.game.is_none_or(|wanted| wanted == game)
            && (self.tags.is_empty() || has_one_of(&self.tags))
            && !has_one_of(&self.skip_tags)
    }

    fn fits_id(&self, id: &str, name: &str) -> bool {
        self.filters.iter().any(|filter| {
            if self.exact { filter == id || filter == name } else { id.contains(filter) }
        })
    }
}
