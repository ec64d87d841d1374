//! The steps and the time that one scenario may use.

use std::time::{Duration, Instant};

use super::Fault;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Ticks and rounds of `repeat`, together.
    pub steps: u64,
    pub time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 10_000_000, time: Duration::from_secs(60) }
    }
}

/// What is left of the [`Limits`].
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    limits: Limits,
    spent: u64,
    started: Instant,
    // Reading the clock costs more than a built-in tick, so it is read only every `stride`
    // steps. The stride grows while steps are quick and falls back to one when they are not.
    stride: u64,
    next_look: u64,
    last_look: Duration,
}

impl Budget {
    const LONGEST_STRIDE: u64 = 256;
    const QUICK: Duration = Duration::from_millis(1);

    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            limits,
            spent: 0,
            started: Instant::now(),
            stride: 1,
            next_look: 1,
            last_look: Duration::ZERO,
        }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent < self.next_look { Ok(()) } else { self.check_limits() }
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Fault> {
        if self.spent > self.limits.steps { Err(self.too_many_steps()) } else { self.check_clock() }
    }

    pub(crate) fn check_clock(&mut self) -> Result<(), Fault> {
        let now = self.started.elapsed();
        let quick = now.saturating_sub(self.last_look) < Self::QUICK;
        self.stride = if quick { (self.stride * 2).min(Self::LONGEST_STRIDE) } else { 1 };
        self.next_look = self.spent.saturating_add(self.stride).min(self.limits.steps);
        self.last_look = now;
        if now > self.limits.time { Err(self.too_slow()) } else { Ok(()) }
    }

    /// Runs a search. The search gets a function that says whether the time is up, and then returns
    /// None.
    pub(crate) fn within_time<T>(
        &self,
        search: impl FnOnce(&dyn Fn() -> bool) -> Option<T>,
    ) -> Result<T, Fault> {
        search(&|| self.started.elapsed() > self.limits.time).ok_or_else(|| self.too_slow())
    }

    #[cold]
    fn too_many_steps(&self) -> Fault {
        Fault::Error(format!(
            "reached the limit of {} ticks and rounds (`--max-steps` changes it)",
            self.limits.steps
        ))
    }

    #[cold]
    fn too_slow(&self) -> Fault {
        Fault::Error(format!(
            "reached the time limit of {} s (`--timeout` changes it)",
            self.limits.time.as_secs_f64()
        ))
    }
}
