//! The time and the memory that a program gets.

use std::time::Duration;

use super::language::Bonus;
use crate::powers::judge::Judge;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub cpu: Duration,
    pub memory_mib: u64,
    /// Whether the program and its compiler run in a sandbox.
    pub sandbox: bool,
}

impl Limits {
    /// The limits that the judge sets for the game's problem.
    pub(crate) fn of(judge: &dyn Judge) -> Self {
        Self { cpu: Duration::from_secs(1), memory_mib: judge.memory_mib(), sandbox: false }
    }

    /// For a run whose time and memory are not judged.
    pub(super) fn relaxed(self) -> Self {
        Self { cpu: Duration::from_secs(10), memory_mib: 1024, ..self }
    }

    pub(super) fn with(self, Bonus { seconds, mib }: Bonus) -> Self {
        Self {
            cpu: self.cpu.saturating_mul(seconds.0).saturating_add(Duration::from_secs(seconds.1)),
            memory_mib: self.memory_mib * mib.0 + mib.1,
            ..self
        }
    }
}
