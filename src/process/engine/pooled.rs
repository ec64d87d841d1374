//! The use of one engine process, with a record of what went wrong in it.

use std::cell::RefCell;

use super::Pool;
use super::child::{EngineProcess, NoReply, NoReplyKind};
use crate::excerpt::{self, Attachments, attachments};
use crate::model::Judgement;
use crate::model::protocol::{Accept, BadReply, Channel};
use crate::model::{EngineError, ErrorKind};

/// Dropping it gives the process back to the pool, unless the engine broke.
pub(crate) struct PooledEngine<'a> {
    pool: &'a Pool,
    process: RefCell<Option<EngineProcess>>,
    first_error: RefCell<Option<Incident>>,
}

struct Incident {
    attachments: Attachments,
    run_error: Option<Judgement>,
    declined: bool,
}

impl<'a> PooledEngine<'a> {
    pub(super) fn new(pool: &'a Pool, process: Option<EngineProcess>) -> Self {
        Self { pool, process: RefCell::new(process), first_error: RefCell::new(None) }
    }

    /// The request and the reply of the first error, if there was one, and standard error.
    pub(crate) fn attachments(&self) -> Attachments {
        let stderr =
            || self.process.borrow().as_ref().map(EngineProcess::take_stderr).unwrap_or_default();
        match &*self.first_error.borrow() {
            Some(incident) => incident.attachments.clone(),
            None => attachments([("standard error", excerpt::end(&stderr()))]),
        }
    }

    /// The verdict, if the first error was that no game came back at all.
    pub(crate) fn run_error(&self) -> Option<Judgement> {
        self.first_error.borrow().as_ref()?.run_error
    }

    /// Whether any reply was missing, an error or against the rules.
    pub(crate) fn erred(&self) -> bool {
        self.first_error.borrow().is_some()
    }

    /// Whether the engine said that it does not play a set-up or a step.
    pub(crate) fn declined(&self) -> bool {
        self.first_error.borrow().as_ref().is_some_and(|incident| incident.declined)
    }
}

impl Channel for PooledEngine<'_> {
    fn excuse_error(&self) {
        self.first_error.take();
    }

    fn exchange(
        &self,
        request: &str,
        is_start: bool,
        accept: Accept<'_>,
    ) -> Result<(), EngineError> {
        // A declined set-up may be asked for again in another way.
        self.first_error.borrow_mut().take_if(|incident| is_start && incident.declined);
        let mut slot = self.process.borrow_mut();
        let process = match &mut *slot {
            Some(process) => process,
            empty => empty.insert(self.pool.start()?),
        };
        let (line, no_reply, reply) = match process.ask(request, self.pool.reply_timeout) {
            Ok(line) => {
                let reply = accept(&line);
                (line, None, reply)
            }
            Err(NoReply { why, instead, kind }) => (
                instead,
                Some(kind),
                Err(BadReply { error: EngineError::broken(why), is_game: false }),
            ),
        };
        let unanswered = matches!(no_reply, Some(NoReplyKind::Late | NoReplyKind::Gone));
        if is_start && !unanswered {
            self.pool.start_answered();
        }
        reply.map_err(|BadReply { error, is_game }| {
            let stderr = slot.as_ref().map(EngineProcess::take_stderr).unwrap_or_default();
            let attachments = attachments([
                ("request", excerpt::start(request)),
                ("reply", excerpt::start(&line)),
                ("standard error", excerpt::end(&stderr)),
            ]);
            if is_start && unanswered {
                self.pool.start_unanswered(&error, &attachments);
            }
            let declined = error.kind == ErrorKind::Unsupported;
            let run_error = match no_reply {
                Some(NoReplyKind::Late) => Some(Judgement::TimeLimit),
                _ => (!is_game && !declined).then_some(Judgement::RuntimeError),
            };
            self.first_error.borrow_mut().get_or_insert(Incident {
                attachments,
                run_error,
                declined,
            });
            slot.take_if(|_| error.kind == ErrorKind::Broken);
            error
        })
    }
}

impl Drop for PooledEngine<'_> {
    fn drop(&mut self) {
        self.pool.idle().extend(self.process.take());
    }
}
