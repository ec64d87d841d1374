//! One engine process, and the exchange of a line for a line with it.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::process::deadline::{Deadline, Late};
use crate::process::pipes::Pipes;
use crate::process::{Capture, Group, ProcessError, describe};

const LONGEST_REPLY_MIB: usize = 16;
/// How long an engine may take to end once its input has closed.
const EXIT_TIME: Duration = Duration::from_secs(1);

pub(super) struct EngineProcess {
    pipes: Pipes,
    /// What has come of the next reply.
    unread: Vec<u8>,
    /// Whether little had come when replies were last waited for.
    is_outrun: bool,
    stderr: Capture,
    pub group: Group,
    /// Whether it has had only requests that start a game. A declined one may not have loaded the game.
    pub is_starting: bool,
}

enum Line {
    Whole(String),
    /// The output closed before the line ended.
    Unended(String),
    /// The start of a line that is past the limit.
    Endless(String),
}

/// Why no reply came. The process is of no further use.
pub(super) struct NoReply {
    pub why: String,
    /// What came in its place.
    pub instead: String,
    pub kind: NoReplyKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NoReplyKind {
    Late,
    Gone,
    Endless,
}

impl EngineProcess {
    pub(super) fn start(mut command: Command) -> Result<Self, ProcessError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::start(&mut command)?;
        let child = &mut group.leader;
        Ok(Self {
            pipes: Pipes::new(
                child.stdin.take().expect("piped"),
                child.stdout.take().expect("piped"),
            ),
            unread: Vec::new(),
            is_outrun: false,
            stderr: Capture::end_of(child.stderr.take().expect("piped")),
            group,
            is_starting: true,
        })
    }

    pub(super) fn ask(&mut self, request: &str, patience: Duration) -> Result<String, NoReply> {
        let deadline = Deadline::after(patience);
        self.pipes.send([request, "\n"].concat().as_bytes(), deadline);
        Err(match self.line(deadline) {
            Ok(Line::Whole(reply)) => return Ok(reply),
            Ok(Line::Endless(start)) => NoReply {
                why: format!("the engine's reply is longer than {LONGEST_REPLY_MIB} MiB"),
                instead: start,
                kind: NoReplyKind::Endless,
            },
            Ok(Line::Unended(start)) => self.gone(start),
            // A process that it started may be all that keeps the output open.
            Err(Late) if self.group.wait(Duration::ZERO).is_some() => self.gone(String::new()),
            Err(Late) => self.late(patience),
        })
    }

    pub(super) fn send(&mut self, lines: &str, patience: Duration) {
        self.pipes.send(lines.as_bytes(), Deadline::after(patience));
    }

    /// The reply to a request that was sent ahead.
    pub(super) fn next_reply(&mut self, patience: Duration) -> Option<String> {
        /// Waking a reader for each reply would slow the engine down, so the replies are left to gather.
        const PAUSE: Duration = Duration::from_micros(100);
        const FEW_BYTES: usize = 4 << 10;
        let waits = memchr::memchr(b'\n', &self.unread).is_none();
        if waits && self.is_outrun {
            std::thread::sleep(PAUSE);
        }
        let Ok(Line::Whole(reply)) = self.line(Deadline::after(patience)) else { return None };
        if waits {
            self.is_outrun = self.unread.len() < FEW_BYTES;
        }
        Some(reply)
    }

    /// The next line that is not blank.
    fn line(&mut self, deadline: Deadline) -> Result<Line, Late> {
        let mut searched = 0;
        loop {
            let (end, kind): (_, fn(String) -> Line) =
                match memchr::memchr(b'\n', &self.unread[searched..]) {
                    Some(at) => (searched + at + 1, Line::Whole),
                    None if self.unread.len() >= LONGEST_REPLY_MIB << 20 => {
                        (self.unread.len(), Line::Endless)
                    }
                    None => {
                        searched = self.unread.len();
                        if self.pipes.receive(&mut self.unread, deadline)? {
                            continue;
                        }
                        (searched, Line::Unended)
                    }
                };
            let text = String::from_utf8_lossy(&self.unread[..end]);
            let line = kind(text.trim_start_matches('\u{feff}').trim().to_owned());
            self.unread.drain(..end);
            searched = 0;
            if !matches!(&line, Line::Whole(text) if text.is_empty()) {
                return Ok(line);
            }
        }
    }

    fn gone(&mut self, instead: String) -> NoReply {
        let ending = self.group.wait(EXIT_TIME).map(|ending| describe(ending.status));
        let how = ending.as_deref().unwrap_or("closed its standard output");
        let why = format!("the engine {how} before it replied");
        NoReply { why, instead, kind: NoReplyKind::Gone }
    }

    /// A reply that sits in a buffer comes out when the input closes, which gives the cause away.
    fn late(&mut self, patience: Duration) -> NoReply {
        self.hang_up();
        let (hint, instead) = match self.line(Deadline::after(EXIT_TIME)) {
            Ok(Line::Whole(reply)) => (
                "one came after its input was closed: flush standard output after every reply, \
                 or raise `--reply-timeout`",
                reply,
            ),
            Ok(Line::Unended(start) | Line::Endless(start)) if !start.is_empty() => {
                ("end every reply with a line end, and flush standard output", start)
            }
            _ => (
                "it hangs, does not flush standard output, or needs a longer `--reply-timeout`",
                String::new(),
            ),
        };
        let why = format!("the engine gave no reply within {} s; {hint}", patience.as_secs_f64());
        NoReply { why, instead, kind: NoReplyKind::Late }
    }

    /// The end of what it has written to standard error since this was last called.
    pub(super) fn take_stderr(&self) -> String {
        self.stderr.take()
    }

    fn hang_up(&mut self) {
        self.pipes.close_input();
    }

    /// Whether a reply has come that no request asked for.
    pub(super) fn has_extra_reply(&self) -> bool {
        self.unread.trim_ascii_start().starts_with(b"{")
    }

    /// Hangs up, and returns the first reply that is still to come. Any other line is the engine's own business.
    pub(super) fn leftover_reply(&mut self) -> Option<String> {
        self.hang_up();
        let deadline = Deadline::after(EXIT_TIME);
        loop {
            match self.line(deadline) {
                Ok(Line::Whole(line)) if line.starts_with('{') => return Some(line),
                Ok(Line::Whole(_)) => {}
                _ => return None,
            }
        }
    }

    /// Lets an engine that was hung up on end by itself, so that it can write its logs or coverage.
    /// Says how it ended, if that was bad.
    pub(super) fn bad_exit(&mut self, since: Instant) -> Option<String> {
        let ending = self.group.wait(EXIT_TIME.saturating_sub(since.elapsed()))?;
        (!ending.status.success()).then(|| describe(ending.status))
    }
}
