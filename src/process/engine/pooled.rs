//! The use of one engine process, with a record of what went wrong in it.

use std::cell::{OnceCell, RefCell};

use serde::de::DeserializeOwned;

use super::child::{EngineProcess, NoReply, NoReplyKind};
use super::protocol::{self, Request};
use super::{Pool, broken};
use crate::check::Scenario;
use crate::excerpt::{self, Attachments, attachments};
use crate::games::{EngineError, Engines, ErrorKind, Limits, game2048, snake};
use crate::interpreter::{self, Outcome};
use crate::process::RunErrorKind;

/// Dropping it gives the process back to the pool, unless the engine broke.
pub(crate) struct PooledEngine<'a> {
    pool: &'a Pool,
    process: RefCell<Option<EngineProcess>>,
    first_error: OnceCell<Incident>,
}

struct Incident {
    attachments: Attachments,
    run_error: Option<RunErrorKind>,
    declined: bool,
}

impl<'a> PooledEngine<'a> {
    pub(super) fn new(pool: &'a Pool, process: Option<EngineProcess>) -> Self {
        Self { pool, process: RefCell::new(process), first_error: OnceCell::new() }
    }

    /// As [`interpreter::run`], with what the engine said beside a failure.
    pub(crate) fn run(&self, scenario: &Scenario, limits: Limits, frames: usize) -> Outcome {
        let mut outcome = interpreter::run(scenario, self, limits, frames);
        if let Some(evidence) = outcome.evidence_mut() {
            evidence.attachments = self.attachments();
        }
        outcome
    }

    /// The request and the reply of the first error, if there was one, and standard error.
    pub(crate) fn attachments(&self) -> Attachments {
        let stderr =
            || self.process.borrow().as_ref().map(EngineProcess::take_stderr).unwrap_or_default();
        match self.first_error.get() {
            Some(incident) => incident.attachments.clone(),
            None => attachments([("standard error", excerpt::end(&stderr()))]),
        }
    }

    /// The verdict, if the first error was that no game came back at all.
    pub(crate) fn run_error(&self) -> Option<RunErrorKind> {
        self.first_error.get()?.run_error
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
        let mut slot = self.process.borrow_mut();
        let process = match &mut *slot {
            Some(process) => process,
            empty => empty.insert(self.pool.start()?),
        };
        let is_start = matches!(request, Request::Start { .. });
        let request = serde_json::to_string(request).expect("a request is plain data");

        let (line, silence, reply) = match process.ask(&request, self.pool.reply_timeout) {
            Ok(line) => {
                let reply = protocol::read(&line);
                (line, None, reply)
            }
            Err(NoReply { why, instead, kind }) => (instead, Some(kind), Err(broken(why))),
        };
        let unanswered = matches!(silence, Some(NoReplyKind::Late | NoReplyKind::Gone));
        if is_start && !unanswered {
            self.pool.start_answered();
        }
        let is_game = reply.is_ok();
        reply.and_then(accept).inspect_err(|error| {
            let stderr = slot.as_ref().map(EngineProcess::take_stderr).unwrap_or_default();
            let attachments = attachments([
                ("request", excerpt::start(&request)),
                ("reply", excerpt::start(&line)),
                ("standard error", excerpt::end(&stderr)),
            ]);
            if is_start && unanswered {
                self.pool.start_unanswered(error, &attachments);
            }
            let declined = is_start && error.kind == ErrorKind::Unsupported;
            let run_error = match silence {
                Some(NoReplyKind::Late) => Some(RunErrorKind::TimeLimit),
                _ => (!is_game && !declined).then_some(RunErrorKind::RuntimeError),
            };
            _ = self.first_error.set(Incident { attachments, run_error, declined });
            slot.take_if(|_| error.kind == ErrorKind::Broken);
        })
    }
}

impl Engines for PooledEngine<'_> {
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

impl Drop for PooledEngine<'_> {
    fn drop(&mut self) {
        self.pool.idle().extend(self.process.take());
    }
}
