//! A time by which a child must have done something.

use std::time::{Duration, Instant};

/// A user may allow more time than an `Instant` can hold.
#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    set: Instant,
    allowed: Duration,
}

pub(crate) struct Late;

impl Deadline {
    pub(crate) fn after(allowed: Duration) -> Self {
        Self { set: Instant::now(), allowed }
    }

    pub(crate) fn left(self) -> Result<Duration, Late> {
        self.allowed.checked_sub(self.set.elapsed()).ok_or(Late)
    }
}
