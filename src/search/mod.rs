//! Looks for a case on which someone's code is wrong, and makes that case small.
//!
//! Every search uses [`shrink`] to find a simpler case that fails in the same way, and
//! [`counterexample`] to write a failed game as a plain scenario.
//!
//! | User | Its cases |
//! | --- | --- |
//! | [`random`] | Those of a random scenario, with or without a second engine |
//! | [`stress`] | Generated games beside the built-in engine, and then the engine's own loop |
//! | [`mutants`] | The same generated games, on engines that are wrong on purpose |
//! | [`tour`] | Games that go on from a suite, which `stress` and [`source`] replay on another engine |
//! | The judge | The inputs of its problem |
//!
//! Where the right behaviour is known, an [`Investigation`] also names the mistake.

mod counterexample;
mod diagnose;
mod engine_games;
mod failed_game;
pub(crate) mod finding;
mod investigation;
pub(crate) mod mutants;
mod parallel;
pub(crate) mod random;
mod shrink;
pub(crate) mod source;
mod space;
pub(crate) mod stress;
mod symptom;
#[cfg(test)]
mod tests;
pub(crate) mod tour;

pub(crate) use engine_games::EngineGames;
pub(crate) use finding::{Finding, NotJudged, SAVED};
pub(crate) use investigation::{Cases, Effort, Failed, FailingCase, Investigation};
pub(crate) use parallel::{RunLock, up_to_first};
pub(crate) use space::{Attempt, InputSpace, Simplify, USUAL_CASES};
