//! One engine process, and the lines that are sent to it and read from it.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::model::ErrorKind;
use crate::process::capture::{Capture, Keep};
use crate::process::deadline::{Deadline, Late};
use crate::process::group::{Group, ProcessError, describe};
use crate::process::pipes::Pipes;

const LONGEST_REPLY_MIB: usize = 16;
/// How long an engine may take to end once its input has closed.
const EXIT_TIME: Duration = Duration::from_secs(1);

pub(super) struct EngineProcess {
    pipes: Pipes,
    /// The bytes that were received, but not yet returned as a line.
    unread: Vec<u8>,
    /// Whether the last wait for replies gave only a few bytes.
    is_behind: bool,
    pub stderr: Capture,
    pub group: Group,
    /// Whether every request so far starts a game. An engine that declined them may not be loaded yet.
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
    /// The text that came in place of the reply.
    pub instead: String,
    pub kind: ErrorKind,
    pub is_endless: bool,
}

impl EngineProcess {
    pub(super) fn start(mut command: Command) -> Result<Self, ProcessError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::start(&mut command)?;
        let child = &mut group.leader;
        let (input, output) = (child.stdin.take(), child.stdout.take());
        Ok(Self {
            pipes: Pipes::new(input.expect("piped"), output.expect("piped")),
            unread: Vec::new(),
            is_behind: false,
            stderr: Capture::new(child.stderr.take(), Keep::End),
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
                kind: ErrorKind::Crashed,
                is_endless: true,
            },
            Ok(Line::Unended(start)) => self.gone(start),
            // The engine may have ended, while one of its children keeps the output open.
            Err(Late) if self.group.wait(Duration::ZERO).is_some() => self.gone(String::new()),
            Err(Late) => self.late(patience),
        })
    }

    pub(super) fn send(&mut self, lines: &str, patience: Duration) {
        self.pipes.send(lines.as_bytes(), Deadline::after(patience));
    }

    /// The reply to a request that was sent ahead.
    pub(super) fn next_reply(&mut self, patience: Duration) -> Option<String> {
        /// Waking a reader for each reply would slow the engine down, so replies may pile up.
        const PAUSE: Duration = Duration::from_micros(100);
        const FEW_BYTES: usize = 4 << 10;
        let waits = memchr::memchr(b'\n', &self.unread).is_none();
        if waits && self.is_behind {
            std::thread::sleep(PAUSE);
        }
        let Ok(Line::Whole(reply)) = self.line(Deadline::after(patience)) else { return None };
        if waits {
            self.is_behind = self.unread.len() < FEW_BYTES;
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
        NoReply { why, instead, kind: ErrorKind::Crashed, is_endless: false }
    }

    /// Closes the input to find the cause: an engine then writes out a reply that it had not flushed.
    fn late(&mut self, patience: Duration) -> NoReply {
        self.pipes.close_input();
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
        NoReply { why, instead, kind: ErrorKind::Hung, is_endless: false }
    }

    /// Whether a reply has come that no request asked for.
    pub(super) fn has_extra_reply(&self) -> bool {
        self.unread.trim_ascii_start().starts_with(b"{")
    }

    /// Closes the input, and returns the first reply that still comes. Other lines are ignored.
    pub(super) fn leftover_reply(&mut self) -> Option<String> {
        self.pipes.close_input();
        let deadline = Deadline::after(EXIT_TIME);
        while let Ok(Line::Whole(line)) = self.line(deadline) {
            if line.starts_with('{') {
                return Some(line);
            }
        }
        None
    }

    /// Lets an engine whose input is closed end by itself, so that it can write its logs or coverage.
    /// Says how the engine ended, unless it succeeded.
    pub(super) fn bad_exit(&mut self, since: Instant) -> Option<String> {
        let ending = self.group.wait(EXIT_TIME.saturating_sub(since.elapsed()))?;
        (!ending.status.success()).then(|| describe(ending.status))
    }
}
