//! Records the lines that go to an engine's process and back, for `scn trace --wire`.

use parking_lot::Mutex;

use crate::engine::{Channel, Launcher};
use crate::excerpt::{Attachments, attachments};
use crate::model::EngineError;

/// Each request, its reply and what came on standard error, under the titles that an error gives them.
#[derive(Default)]
pub(super) struct Wire(Mutex<Attachments>);

impl Wire {
    /// The lines that were recorded since the last call.
    pub(super) fn take(&self) -> Attachments {
        std::mem::take(&mut self.0.lock())
    }
}

/// Wraps a launcher, and records each exchange in the `wire`.
pub(super) struct Tap<'a> {
    pub launcher: &'a dyn Launcher,
    pub wire: &'a Wire,
}

impl Launcher for Tap<'_> {
    fn command(&self) -> String {
        self.launcher.command()
    }

    fn connect(&self) -> Box<dyn Channel + '_> {
        Box::new(Tapped { channel: self.launcher.connect(), wire: self.wire, reply: String::new() })
    }
}

struct Tapped<'a> {
    channel: Box<dyn Channel + 'a>,
    wire: &'a Wire,
    reply: String,
}

impl Channel for Tapped<'_> {
    fn ask(&mut self, request: String, starts: bool) -> Result<&str, EngineError> {
        let reply = self.channel.ask(request.clone(), starts);
        self.reply =
            reply.inspect_err(|it| self.wire.0.lock().extend(it.attachments.clone()))?.to_owned();
        let lines = attachments([("request", request), ("reply", self.reply.clone())]);
        self.wire.0.lock().extend(lines.into_iter().chain(self.channel.attachments()));
        Ok(&self.reply)
    }

    fn explain(&mut self, error: EngineError) -> EngineError {
        self.channel.explain(error)
    }

    fn attachments(&self) -> Attachments {
        self.channel.attachments()
    }
}
