//! The small games by which `scn probe` finds out what an engine plays.

use crate::engine::Case;
use crate::model::{Capabilities, LimitSpec, Picture, Rule, Size};

pub(crate) trait Prober: Sync {
    /// A board with room for all the probes.
    fn room(&self) -> Size;

    /// Short games that ask little of an engine. An engine that plays one of them plays this size.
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

    /// The questions, in the order in which they are asked. Each gets the answers so far.
    fn questions(&self) -> &'static [fn(Size, &Capabilities) -> Question];

    /// Games in which every tick calls for a spawn.
    fn spawning(&self, size: Size, known: &Capabilities) -> Vec<Case>;

    /// For a game that spawns no numbers: whether every free cell usually has the same chance.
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
    /// The answer comes from the first probe in which the engine breaks the rules known so far.
    Rules(Vec<Probe>),
    /// No tick of the probe calls for a spawn. An engine that spawns anyway has the rules of the
    /// probe's first variant.
    Spawns(Probe),
    /// Each probe asks more of the engine than the one before.
    Limit(&'static LimitSpec, Vec<Probe>),
}

/// A small game that is played on the engine and on the built-in one.
pub(crate) struct Probe {
    /// What happens in the game, as in "the head meets the edge".
    pub what: String,
    pub game: Case,
    /// The readings that are compared besides the picture, if the engine gives them.
    pub readings: &'static [&'static str],
    /// The sets of rules that would each change the game.
    pub variants: Vec<Vec<Rule>>,
    /// Whether a wrong result shows a limit of the engine. Otherwise only an engine that won't play
    /// the game has met a limit, and a wrong result is left for a run to report.
    pub may_go_wrong: bool,
}

impl Probe {
    pub(crate) fn new(what: impl Into<String>, game: Case) -> Self {
        Self { what: what.into(), game, readings: &[], variants: Vec::new(), may_go_wrong: false }
    }
}
