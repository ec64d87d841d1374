//! Which scenarios of a suite a run is about.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::{Case, Suite};
use crate::hash::stable_hash;
use crate::text::{closest, composed, quote};

/// The default selects every scenario. Filters and tags are in NFC.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Selection {
    /// A scenario must match one of these.
    pub filters: Vec<String>,
    pub exact: bool,
    /// In lower case, as are `skip_tags`.
    pub tags: Vec<String>,
    pub skip_tags: Vec<String>,
    pub game: Option<String>,
    pub shard: Option<Shard>,
}

impl Selection {
    pub(crate) fn selects(&self, case: &Case<'_>) -> bool {
        let scenario = case.scenario;
        self.admits(&case.file.name, &scenario.name, &scenario.game().name, &scenario.tags)
    }

    /// The cases that all the shards together select.
    pub(crate) fn in_all_shards<'a>(&self, suite: &'a Suite) -> Vec<Case<'a>> {
        Self { shard: None, ..self.clone() }.cases(suite)
    }

    pub(crate) fn cases<'a>(&self, suite: &'a Suite) -> Vec<Case<'a>> {
        suite.cases().filter(|case| self.selects(case)).collect()
    }

    /// Whether a scenario with these properties is selected. The scenario need not exist any more.
    pub(super) fn admits(&self, file: &str, name: &str, game: &str, tags: &[String]) -> bool {
        let has_one_of = |wanted: &[String]| {
            wanted.iter().any(|it| tags.iter().any(|tag| composed(tag) == **it))
        };
        let fits = |filter: &String| self.fits(filter, file, name);
        self.game.as_ref().is_none_or(|wanted| wanted == game)
            && (self.tags.is_empty() || has_one_of(&self.tags))
            && !has_one_of(&self.skip_tags)
            && (self.filters.is_empty() || self.filters.iter().any(fits))
            && self.shard.is_none_or(|shard| shard.holds(&composed(&Case::id_of(file, name))))
    }

    fn fits(&self, filter: &str, file: &str, name: &str) -> bool {
        let id = Case::id_of(file, name);
        let id = composed(&id);
        if self.exact { filter == composed(name) || filter == id } else { id.contains(filter) }
    }

    /// A sentence for each filter, tag and game that, taken alone, selects no scenario of `suite`.
    pub(super) fn unused(&self, suite: &Suite) -> Vec<String> {
        let fits_none = |filter: &&String| {
            !suite.cases().any(|case| self.fits(filter, &case.file.name, &case.scenario.name))
        };
        let filters = self.filters.iter().filter(fits_none);
        let filters =
            filters.map(|filter| format!("the filter {} fits no scenario", quote(filter)));
        let games = || suite.cases().map(|case| case.scenario.game().name.as_str());
        let game = self.game.iter().filter(|wanted| games().all(|game| game != *wanted));
        let game = game.map(|game| unknown("game", game, games()));
        filters.chain(unused_tags(&self.tags, suite)).chain(game).collect()
    }

    pub(crate) fn is_everything(&self) -> bool {
        *self == Self { exact: self.exact, ..Self::default() }
    }
}

/// A sentence for each of `tags` that no scenario of `suite` has.
pub(super) fn unused_tags(tags: &[String], suite: &Suite) -> impl Iterator<Item = String> {
    let has_none = |wanted: &&String| !tags_of(suite).any(|tag| composed(tag) == ***wanted);
    tags.iter().filter(has_none).map(|tag| unknown("tag", tag, tags_of(suite)))
}

fn unknown<'a>(what: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: BTreeSet<_> = known.collect();
    let hint = closest(typed, known).map(|it| format!("; did you mean {}?", quote(it)));
    format!("no scenario has the {what} {}{}", quote(typed), hint.unwrap_or_default())
}

fn tags_of(suite: &Suite) -> impl Iterator<Item = &str> {
    suite.cases().flat_map(|case| case.scenario.tags.iter()).map(String::as_str)
}

/// One of several disjoint parts of a suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    number: u64,
    of: u64,
}

impl Shard {
    pub(crate) fn holds(self, id: &str) -> bool {
        hash(id) % self.of == self.number - 1
    }
}

/// Jobs that run different releases must agree on the shards, so this must never change.
/// The high half is folded in, because the low bits alone mix poorly.
fn hash(id: &str) -> u64 {
    let hash = stable_hash(id);
    hash ^ (hash >> 32)
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts =
            text.split_once('/').and_then(|(k, n)| Some((k.parse().ok()?, n.parse().ok()?)));
        match parts {
            Some((number, of)) if (1..=of).contains(&number) => Ok(Self { number, of }),
            _ => Err("expected K/N with K from 1 to N, such as 2/4"),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hash_is_folded_fnv_1a() {
        // FNV-1a's published values are af63dc4c8601ec8c and 85944171f73967e8.
        assert_eq!(super::hash("a"), 0xaf63_dc4c_8601_ec8c ^ 0xaf63_dc4c);
        assert_eq!(super::hash("foobar"), 0x8594_4171_f739_67e8 ^ 0x8594_4171);
    }
}
