//! The power of a game to find out what an engine plays.

use crate::engine::Case;
use crate::model::{Capabilities, LimitSpec, Picture, Rule, Size};

pub(crate) trait Prober: Sync {
    /// A board with room for all of its probes.
    fn room(&self) -> Size;

    /// Short games that ask little of an engine. It plays this size if it plays one of them.
    fn openings(&self, size: Size) -> Vec<Case>;

    /// In a game whose replies don't name the size: a case in which the player goes down until the
    /// board ends, and one in which it goes right.
    fn to_the_edges(&self, _given: Size) -> Option<[Case; 2]> {
        None
    }

    /// Games that end under any rules, so that the readings of an ended game are seen.
    fn endings(&self, _size: Size) -> Vec<Case> {
        Vec::new()
    }

    /// In the order in which they are asked. Each is made with what is known by then.
    fn questions(&self) -> &'static [fn(Size, &Capabilities) -> Question];

    /// Games in which every tick calls for a spawn.
    fn spawning(&self, size: Size, known: &Capabilities) -> Vec<Case>;

    /// Whether the usual game, which spawns no numbers, spawns on any free cell alike.
    fn spawns_are_uniform(&self) -> bool {
        false
    }

    /// The known ways to choose the number that is spawned, the usual one first.
    fn chances(&self) -> &'static [&'static [(u64, f64)]] {
        &[]
    }
}

pub(crate) enum Question {
    /// Whether the pictures of `game` show an adapter that reads its game at the wrong moment.
    Misreading { game: Case, shows: fn(&[Picture]) -> bool, advice: &'static str },
    /// The first probe in which the engine departs from the rules known so far decides.
    Rules(Vec<Probe>),
    /// No tick of the probe calls for a spawn. An engine that spawns in it has its first variant.
    Spawns(Probe),
    /// Each probe asks more of the engine than the one before.
    Limit(&'static LimitSpec, Vec<Probe>),
}

/// A small game that is played on the engine and on the built-in one.
pub(crate) struct Probe {
    /// What happens in it, as in "the head meets the edge".
    pub what: String,
    pub game: Case,
    /// The readings that are compared besides the picture, if the engine gives them.
    pub readings: &'static [&'static str],
    /// The sets of rules that would each make it go another way.
    pub variants: Vec<Vec<Rule>>,
    /// Whether an engine that plays it in another way has met a limit. If not, only one that
    /// won't play it has, and anything else is left for a run to report.
    pub may_go_wrong: bool,
}

impl Probe {
    pub(crate) fn new(what: impl Into<String>, game: Case) -> Self {
        Self { what: what.into(), game, readings: &[], variants: Vec::new(), may_go_wrong: false }
    }
}
