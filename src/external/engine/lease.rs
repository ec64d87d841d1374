//! The use of one engine process, with a record of what went wrong in it.

use std::cell::{OnceCell, RefCell};

use serde::de::DeserializeOwned;

use super::link::{Link, Silence};
use super::protocol::{self, Request};
use super::{Pool, broken};
use crate::external::{Exhibits, excerpt, exhibits};
use crate::games::{EngineError, Engines, ErrorKind, game2048, snake};

/// Dropping it gives the process back to the pool, unless the engine broke.
pub(crate) struct Lease<'a> {
    pool: &'a Pool,
    link: RefCell<Option<Link>>,
    first_error: OnceCell<Exhibits>,
}

impl<'a> Lease<'a> {
    pub(super) fn new(pool: &'a Pool, link: Option<Link>) -> Self {
        Self { pool, link: RefCell::new(link), first_error: OnceCell::new() }
    }

    /// The request and the reply of the first error, if there was one, and standard error.
    pub(crate) fn exhibits(&self) -> Exhibits {
        let stderr = || self.link.borrow().as_ref().map(Link::take_stderr).unwrap_or_default();
        let only_stderr = || exhibits([("standard error", excerpt::end(&stderr()))]);
        self.first_error.get().cloned().unwrap_or_else(only_stderr)
    }

    /// Sends `request`, and has `accept` check the reply.
    pub(super) fn ask<Reply: DeserializeOwned, T>(
        &self,
        request: &Request<'_>,
        accept: impl FnOnce(Reply) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let mut slot = self.link.borrow_mut();
        let mut link = slot.take().map_or_else(|| self.pool.start(), Ok)?;
        let is_start = matches!(request, Request::Start { .. });
        let request = serde_json::to_string(request).expect("a request is plain data");

        let exchange = link.ask(&request, self.pool.reply_timeout);
        let answered = !matches!(exchange, Err(Silence { babbled: false, .. }));
        let (reply, result) = match exchange {
            Ok(reply) => {
                let result = protocol::read(&reply).and_then(accept);
                (reply, result)
            }
            Err(Silence { why, instead, .. }) => (instead.unwrap_or_default(), Err(broken(why))),
        };
        if is_start && answered {
            self.pool.start_answered();
        }
        if let Err(error) = &result {
            let shown = exhibits([
                ("request", excerpt::start(&request)),
                ("reply", excerpt::start(&reply)),
                ("standard error", excerpt::end(&link.take_stderr())),
            ]);
            if is_start && !answered {
                self.pool.start_unanswered(error, &shown);
            }
            _ = self.first_error.set(shown);
        }
        let broke = result.as_ref().is_err_and(|error| error.kind == ErrorKind::Broken);
        *slot = (!broke).then_some(link);
        result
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
