//! Sends the requests of coming games before the replies to earlier ones are read, so that the engine
//! never waits. Each game is then played as usual, and its replies are already on their way.

use std::collections::VecDeque;

use parking_lot::{Mutex, MutexGuard};

use super::{Channel, Duplex, Launcher};
use crate::excerpt::Attachments;
use crate::model::{EngineError, ErrorKind};

/// The most bytes of requests that wait for their replies. Any pipe holds them, so no write blocks.
const WINDOW: usize = 8 << 10;

/// One process, which plays the planned games in turn.
pub(crate) struct Pipeline<'a>(Mutex<Stream<'a>>);

struct Stream<'a> {
    duplex: Box<dyn Duplex + 'a>,
    /// The requests whose replies have not been read. The first `sent` of them have been sent.
    planned: VecDeque<String>,
    sent: usize,
    /// The bytes of all planned requests, and of those that have been sent.
    planned_bytes: usize,
    sent_bytes: usize,
    /// How many of the planned requests belong to the current game.
    left: usize,
    /// The first game sends one request at a time. That reveals an engine which does not flush its
    /// output.
    is_first_game: bool,
    /// Whether the current game has made a request that was not planned.
    has_strayed: bool,
    is_broken: bool,
}

impl<'a> Pipeline<'a> {
    pub(crate) fn new(duplex: Box<dyn Duplex + 'a>) -> Self {
        Self(Mutex::new(Stream {
            duplex,
            planned: VecDeque::new(),
            sent: 0,
            planned_bytes: 0,
            sent_bytes: 0,
            left: 0,
            is_first_game: true,
            has_strayed: false,
            is_broken: false,
        }))
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.0.lock().is_broken
    }

    pub(crate) fn needs_plans(&self) -> bool {
        self.0.lock().planned_bytes < 2 * WINDOW
    }

    pub(crate) fn plan(&self, requests: Vec<String>) {
        let mut stream = self.0.lock();
        stream.planned_bytes += requests.iter().map(String::len).sum::<usize>();
        stream.planned.extend(requests);
    }

    /// Calls `play` for the next game, which has this many planned `requests`. None if the game
    /// made any other request.
    pub(crate) fn next_game<T>(&self, requests: usize, play: impl FnOnce() -> T) -> Option<T> {
        self.0.lock().left = requests;
        let result = play();
        let mut stream = self.0.lock();
        while stream.left > 0 && stream.next_reply().is_some() {}
        stream.is_first_game = false;
        (!std::mem::take(&mut stream.has_strayed)).then_some(result)
    }
}

impl Stream<'_> {
    fn next_reply(&mut self) -> Option<&str> {
        if self.is_broken {
            return None;
        } else if !self.is_first_game && self.sent_bytes < WINDOW * 3 / 4 {
            self.send_more();
        }
        let request = self.planned.pop_front()?;
        (self.left, self.planned_bytes) = (self.left - 1, self.planned_bytes - request.len());
        let reply = match self.sent {
            0 => self.duplex.ask(request, false).ok(),
            _ => {
                (self.sent, self.sent_bytes) = (self.sent - 1, self.sent_bytes - request.len());
                self.duplex.next_reply()
            }
        };
        self.is_broken = reply.is_none();
        reply
    }

    fn send_more(&mut self) {
        let mut lines = String::new();
        while let Some(request) =
            self.planned.get(self.sent).filter(|it| self.sent_bytes + it.len() <= WINDOW)
        {
            lines.extend([request, "\n"]);
            (self.sent, self.sent_bytes) = (self.sent + 1, self.sent_bytes + request.len());
        }
        self.duplex.send(&lines);
    }
}

impl Drop for Stream<'_> {
    fn drop(&mut self) {
        // A process that still owes replies is of no use to anyone else.
        if self.is_broken || self.sent > 0 {
            self.duplex.explain(out_of_step());
        }
    }
}

/// Nobody reads this error, since a game that has it is played again.
fn out_of_step() -> EngineError {
    EngineError::of(ErrorKind::Crashed, "the engine has no reply to this request")
}

impl Launcher for Pipeline<'_> {
    fn command(&self) -> String {
        String::new()
    }

    fn connect(&self) -> Box<dyn Channel + '_> {
        Box::new(self.0.lock())
    }
}

impl Channel for MutexGuard<'_, Stream<'_>> {
    fn ask(&mut self, request: String, _starts: bool) -> Result<&str, EngineError> {
        self.has_strayed |= self.left == 0 || self.planned.front() != Some(&request);
        if self.has_strayed { None } else { self.next_reply() }.ok_or_else(out_of_step)
    }

    fn explain(&mut self, error: EngineError) -> EngineError {
        self.is_broken |= error.is_fatal() && !self.has_strayed;
        error
    }

    fn attachments(&self) -> Attachments {
        Vec::new()
    }
}
