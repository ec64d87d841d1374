//! What an engine plays: a `[plays.GAME]` table of the settings.

use std::fmt;

use super::{Action, Mark, Picture, Rule, Size};

/// By default an engine plays everything.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Capabilities {
    pub sizes: Sizes,
    /// The engine's only rules. Without them, a scenario's own rules are sent.
    pub rules: Option<Vec<Rule>>,
    pub limits: Vec<Limit>,
    /// None if the table has no `spawns`.
    pub spawns: Option<Spawns>,
    /// The names of the readings and the rules that the engine does not have, and maybe `new`.
    pub lacks: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sizes {
    #[default]
    Any,
    Squares,
    /// At least one, the smallest first.
    Listed(Vec<Size>),
}

impl Sizes {
    pub(crate) fn has(&self, size: Size) -> bool {
        match self {
            Self::Any => true,
            Self::Squares => size.rows == size.cols,
            Self::Listed(sizes) => sizes.contains(&size),
        }
    }
}

/// Sizes display as the value of `size`.
impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |size: &Size| format!("\"{}x{}\"", size.rows, size.cols);
        match self {
            Self::Any => f.write_str("\"any\""),
            Self::Squares => f.write_str("\"square\""),
            Self::Listed(sizes) => match &sizes[..] {
                [size] => f.write_str(&written(size)),
                all => write!(f, "[{}]", all.iter().map(written).collect::<Vec<_>>().join(", ")),
            },
        }
    }
}

/// What the engine's game puts on the board by itself.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Spawns {
    /// `spawns = false`: the engine need not spawn.
    No,
    /// `spawns = true`: the engine spawns whenever the game's rules call for it.
    Yes,
    /// `spawns = "uniform"`: as `Yes`, and every free cell has the same chance.
    Uniform,
    /// As `Uniform`, and each number has this chance. The chances add up to 1.
    Numbers(Vec<(u64, f64)>),
}

impl Spawns {
    pub(crate) const UNIFORM: &str = "uniform";
}

/// A key of the table that bounds what a game may ask of the engine.
#[derive(Debug)]
pub(crate) struct LimitSpec {
    pub key: &'static str,
    pub bound: Bound,
    /// What a game past the limit does, as in "it places something".
    pub excess: &'static str,
    pub measure: fn(Demand<'_>) -> u64,
}

/// What a game asks of an engine at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Demand<'a> {
    pub picture: &'a Picture,
    pub tick: u64,
    /// The action that is about to be played.
    pub next: Option<&'a Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    AtLeast,
    AtMost,
    /// The value is true or false, kept as 1 or 0. If it is false, the measure must be 0.
    Switch,
}

impl LimitSpec {
    pub(crate) const MAX_TICKS: Self = Self {
        key: "max-ticks",
        bound: Bound::AtMost,
        excess: "it takes more ticks than the engine plays",
        measure: |game| game.tick + u64::from(game.next.is_some_and(Action::is_tick)),
    };

    pub(crate) const MAX_TILE: Self = Self {
        key: "max-tile",
        bound: Bound::AtMost,
        excess: "it has a tile that is too large for the engine",
        measure: |game| match game.picture.marks().map(|(_, mark)| mark).max() {
            Some(Mark::Number(tile)) => tile,
            _ => 0,
        },
    };

    pub(crate) const PLACE: Self = Self {
        key: "place",
        bound: Bound::Switch,
        excess: "it has a `place`, which the engine does not take",
        measure: |game| matches!(game.next, Some(Action::Place(..))).into(),
    };
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub spec: &'static LimitSpec,
    pub value: u64,
}

impl PartialEq for Limit {
    fn eq(&self, other: &Self) -> bool {
        (self.spec.key, self.value) == (other.spec.key, other.value)
    }
}

impl Capabilities {
    /// Stands in `lacks` for the engine's own opening.
    pub(crate) const NEW: &str = "new";

    pub(crate) fn lacks(&self, name: &str) -> bool {
        self.lacks.iter().any(|lacked| lacked.eq_ignore_ascii_case(name))
    }

    pub(crate) fn must_spawn(&self) -> bool {
        matches!(self.spawns, Some(Spawns::Yes | Spawns::Uniform | Spawns::Numbers(_)))
    }

    pub(crate) fn limit(&self, spec: &LimitSpec) -> Option<u64> {
        self.limits.iter().find(|limit| limit.spec.key == spec.key).map(|limit| limit.value)
    }
}

impl Limit {
    /// The limit's value as the table has it.
    pub(crate) fn written(self) -> String {
        match self.spec.bound {
            Bound::Switch => (self.value != 0).to_string(),
            Bound::AtLeast | Bound::AtMost => self.value.to_string(),
        }
    }

    pub(crate) fn is_exceeded(self, game: Demand<'_>) -> bool {
        let measured = (self.spec.measure)(game);
        match self.spec.bound {
            Bound::AtLeast => measured < self.value,
            Bound::AtMost => measured > self.value,
            Bound::Switch => self.value == 0 && measured > 0,
        }
    }
}

impl Rule {
    /// These `rules` as the table has them.
    pub(crate) fn list(rules: &[Self]) -> String {
        let quoted: Vec<_> = rules.iter().map(|rule| format!("\"{rule}\"")).collect();
        format!("[{}]", quoted.join(", "))
    }
}

/// A limit displays as its line of the table.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.spec.key, self.written())
    }
}

/// The games that may be generated for an engine: what its table says, and what flags add.
#[derive(Clone, Debug)]
pub(crate) struct Playable {
    pub rules: Vec<Rule>,
    pub size: Option<Size>,
    /// No number on the board is ever larger.
    pub max_tile: u64,
    pub table: Capabilities,
}

impl Default for Playable {
    fn default() -> Self {
        Self::of(None)
    }
}

impl Playable {
    pub(crate) fn of(table: Option<&Capabilities>) -> Self {
        const LARGEST: u64 = 1 << 17;
        let table = table.cloned().unwrap_or_default();
        let max_tile = table.limit(&LimitSpec::MAX_TILE).map_or(LARGEST, |it| it.clamp(4, LARGEST));
        Self { rules: table.rules.clone().unwrap_or_default(), size: None, max_tile, table }
    }

    pub(crate) fn allows(&self, game: Demand<'_>) -> bool {
        (LimitSpec::MAX_TILE.measure)(game) <= self.max_tile
            && !self.table.limits.iter().any(|limit| limit.is_exceeded(game))
    }

    /// The value of an upper limit, or `usize::MAX` if the table does not set it.
    pub(crate) fn most(&self, limit: &LimitSpec) -> usize {
        self.table.limit(limit).map_or(usize::MAX, |most| most as usize)
    }
}
