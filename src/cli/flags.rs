//! Flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::game_names::AnyGame;
use crate::check::parse_rules;
use crate::games;
use crate::model::{GameSpec, Limits, Rule};
use crate::runner::{Selection, Shard};
use crate::text::composed;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    Human,
    Json,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Selection")]
pub(super) struct SelectionFlags {
    /// Only scenarios whose id contains TEXT (repeatable)
    #[arg(short = 'k', long, value_name = "TEXT")]
    filter: Vec<String>,

    /// The filter must equal the id or the name
    #[arg(long)]
    exact: bool,

    /// Only scenarios that have one of these tags (repeatable)
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    tag: Vec<String>,

    /// No scenario that has this tag (repeatable)
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    skip_tag: Vec<String>,

    /// Only the scenarios of this game: a built-in one, or one that the files declare
    #[arg(long, value_parser = AnyGame, hide_possible_values = true)]
    game: Option<String>,

    /// Only the K-th of N disjoint parts, chosen by a hash of the id
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

impl SelectionFlags {
    pub(super) fn selection(&self) -> Selection {
        let lower =
            |tags: &[String]| tags.iter().map(|tag| composed(&tag.to_lowercase()).into()).collect();
        Selection {
            filters: self.filter.iter().map(|filter| composed(filter).into()).collect(),
            exact: self.exact,
            tags: lower(&self.tag),
            skip_tags: lower(&self.skip_tag),
            game: self.game.clone(),
            shard: self.shard,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits for one scenario")]
pub(super) struct LimitFlags {
    /// The most ticks and rounds of `repeat`
    #[arg(long, value_name = "N", default_value_t = Limits::default().steps)]
    max_steps: u64,

    /// The longest time, searches included
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
}

impl LimitFlags {
    pub(super) fn limits(&self) -> Limits {
        Limits { steps: self.max_steps, time: self.timeout }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Random scenarios and spawns")]
pub(super) struct SeedFlag {
    /// A number, or `random` for a new one [default: from each scenario's id]
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
}

pub(super) fn seed(text: &str) -> Result<u64, &'static str> {
    match text {
        "random" => Ok(new_seed()),
        _ => text.parse().map_err(|_| "expected a whole number, or `random`"),
    }
}

/// A random seed that is short enough to type.
pub(super) fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// The values of `--rule`.
pub(super) fn rules(texts: &[String], game: &GameSpec) -> Result<Vec<Rule>, String> {
    let all: Result<Vec<_>, _> =
        texts.iter().map(|text| parse_rules(text, games::ALL, game)).collect();
    Ok(all.map_err(|why| format!("invalid `--rule`: {why}"))?.concat())
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2 or 0.5")
}
