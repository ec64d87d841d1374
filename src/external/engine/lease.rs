//! The use of one engine process, with a record of what went wrong in it.

use std::cell::{OnceCell, RefCell};

use serde::de::DeserializeOwned;

use super::link::{Link, Silence, SilenceKind};
use super::protocol::{self, Request};
use super::{Pool, broken};
use crate::external::program::Verdict;
use crate::external::{Exhibits, excerpt, exhibits};
use crate::games::{EngineError, Engines, ErrorKind, Limits, game2048, snake};
use crate::interpreter::{self, Outcome};
use crate::scenario::Scenario;

/// Dropping it gives the process back to the pool, unless the engine broke.
pub(crate) struct Lease<'a> {
    pool: &'a Pool,
    link: RefCell<Option<Link>>,
    first_error: OnceCell<Incident>,
}

struct Incident {
    exhibits: Exhibits,
    mishap: Option<Verdict>,
    declined: bool,
}

impl<'a> Lease<'a> {
    pub(super) fn new(pool: &'a Pool, link: Option<Link>) -> Self {
        Self { pool, link: RefCell::new(link), first_error: OnceCell::new() }
    }

    /// As [`interpreter::run`], with what the engine said beside a failure.
    pub(crate) fn run(&self, scenario: &Scenario, limits: Limits, frames: usize) -> Outcome {
        let mut outcome = interpreter::run(scenario, self, limits, frames);
        if let Some(evidence) = outcome.evidence_mut() {
            evidence.exhibits = self.exhibits();
        }
        outcome
    }

    /// The request and the reply of the first error, if there was one, and standard error.
    pub(crate) fn exhibits(&self) -> Exhibits {
        let stderr = || self.link.borrow().as_ref().map(Link::take_stderr).unwrap_or_default();
        match self.first_error.get() {
            Some(incident) => incident.exhibits.clone(),
            None => exhibits([("standard error", excerpt::end(&stderr()))]),
        }
    }

    /// The verdict, if the first error was that no game came back at all.
    pub(crate) fn mishap(&self) -> Option<Verdict> {
        self.first_error.get()?.mishap
    }

    /// Whether the engine said that it does not play a set-up.
    pub(crate) fn declined(&self) -> bool {
        self.first_error.get().is_some_and(|incident| incident.declined)
    }

    /// Sends `request`, and has `accept` check the reply.
    pub(super) fn ask<Reply: DeserializeOwned, T>(
        &self,
        request: &Request<'_>,
        accept: impl FnOnce(Reply) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        #[cfg(any(test, fuzzing))]
        if let Some(line) = crate::fuzz::next_reply() {
            return protocol::read(&line).and_then(accept);
        }
        let mut slot = self.link.borrow_mut();
        let link = match &mut *slot {
            Some(link) => link,
            empty => empty.insert(self.pool.start()?),
        };
        let is_start = matches!(request, Request::Start { .. });
        let request = serde_json::to_string(request).expect("a request is plain data");

        let (line, silence, reply) = match link.ask(&request, self.pool.reply_timeout) {
            Ok(line) => {
                let reply = protocol::read(&line);
                (line, None, reply)
            }
            Err(Silence { why, instead, kind }) => (instead, Some(kind), Err(broken(why))),
        };
        let unanswered = matches!(silence, Some(SilenceKind::Late | SilenceKind::Gone));
        if is_start && !unanswered {
            self.pool.start_answered();
        }
        let is_game = reply.is_ok();
        reply.and_then(accept).inspect_err(|error| {
            let stderr = slot.as_ref().map(Link::take_stderr).unwrap_or_default();
            let exhibits = exhibits([
                ("request", excerpt::start(&request)),
                ("reply", excerpt::start(&line)),
                ("standard error", excerpt::end(&stderr)),
            ]);
            if is_start && unanswered {
                self.pool.start_unanswered(error, &exhibits);
            }
            let declined = is_start && error.kind == ErrorKind::Unsupported;
            let mishap = match silence {
                Some(SilenceKind::Late) => Some(Verdict::TimeLimit),
                _ => (!is_game && !declined).then_some(Verdict::RuntimeError),
            };
            _ = self.first_error.set(Incident { exhibits, mishap, declined });
            slot.take_if(|_| error.kind == ErrorKind::Broken);
        })
    }
}

impl Engines for Lease<'_> {
    fn game2048(
        &self,
        setup: &game2048::Setup,
    ) -> Result<Box<dyn game2048::Engine + '_>, EngineError> {
        Ok(Box::new(super::game2048::Remote::start(self, setup)?))
    }

    fn snake(&self, setup: &snake::Setup) -> Result<Box<dyn snake::Engine + '_>, EngineError> {
        Ok(Box::new(super::snake::Remote::start(self, setup)?))
    }

    fn replays(&self) -> bool {
        false
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.pool.idle().extend(self.link.take());
    }
}
