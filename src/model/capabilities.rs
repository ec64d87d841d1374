//! What an engine plays: a `[plays.GAME]` table of the settings.

use std::fmt;

use super::{Action, Rule, Session, Size};

/// By default an engine plays everything.
#[derive(Clone, Debug, Default)]
pub(crate) struct Capabilities {
    pub sizes: Sizes,
    /// The engine's only rules. Without them, a scenario's own rules are sent.
    pub rules: Option<Vec<Rule>>,
    pub limits: Vec<Limit>,
    /// None if the table says nothing of it.
    pub spawns: Option<Spawns>,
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

/// As the value of `size`.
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
    /// `spawns = false`: it need not spawn.
    No,
    /// `spawns = true`: it spawns whenever the game's rules call for it.
    Yes,
    /// As `Yes`, and each number has this chance, on any free cell alike. The chances add up to 1.
    Numbers(Vec<(u64, f64)>),
}

/// A key of the table that bounds what a game may ask of the engine.
#[derive(Debug)]
pub(crate) struct LimitSpec {
    pub key: &'static str,
    pub bound: Bound,
    /// What a game past the limit does, as in "it places something".
    pub excess: &'static str,
    /// How much a game asks, as it stands and with the action that comes next, if one does.
    pub measure: fn(&dyn Session, Option<&Action>) -> u64,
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
        measure: |game, next| game.time() + u64::from(next.is_some_and(Action::is_tick)),
    };

    pub(crate) const PLACE: Self = Self {
        key: "place",
        bound: Bound::Switch,
        excess: "it has a `place`, which the engine does not take",
        measure: |_, next| matches!(next, Some(Action::Place(..))).into(),
    };
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub spec: &'static LimitSpec,
    pub value: u64,
}

impl Capabilities {
    pub(crate) fn must_spawn(&self) -> bool {
        matches!(self.spawns, Some(Spawns::Yes | Spawns::Numbers(_)))
    }

    pub(crate) fn limit(&self, spec: &LimitSpec) -> Option<u64> {
        self.limits.iter().find(|limit| limit.spec.key == spec.key).map(|limit| limit.value)
    }
}

impl Limit {
    /// Its value as the table has it.
    pub(crate) fn written(self) -> String {
        match self.spec.bound {
            Bound::Switch => (self.value != 0).to_string(),
            Bound::AtLeast | Bound::AtMost => self.value.to_string(),
        }
    }

    /// Whether `game` is past it, or the `next` action would take it there.
    pub(crate) fn is_exceeded(self, game: &dyn Session, next: Option<&Action>) -> bool {
        let Self { spec, value } = self;
        match spec.bound {
            Bound::AtLeast => (spec.measure)(game, next) < value,
            Bound::AtMost => (spec.measure)(game, next) > value,
            Bound::Switch => value == 0 && (spec.measure)(game, next) > 0,
        }
    }
}

impl Rule {
    /// As the value of `rules`.
    pub(crate) fn list(rules: &[Self]) -> String {
        let quoted: Vec<_> = rules.iter().map(|rule| format!("\"{rule}\"")).collect();
        format!("[{}]", quoted.join(", "))
    }
}

/// As its line of the table.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.spec.key, self.written())
    }
}
