//! One engine process, and the exchange of a line for a line with it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::process::{Capture, Group, describe};

const LONGEST_REPLY_MIB: usize = 16;
/// How long an engine may take to end once its input has closed.
const EXIT_TIME: Duration = Duration::from_secs(1);

/// Threads do the writing and the reading, since either may block for good.
pub(super) struct EngineProcess {
    /// Taking it closes the engine's input.
    requests: Option<Sender<String>>,
    replies: Receiver<Line>,
    stderr: Capture,
    group: Group,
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
    pub(super) fn start(mut command: Command) -> Result<Self, String> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::start(&mut command).map_err(|error| error.to_string())?;
        let child = &mut group.leader;
        Ok(Self {
            requests: Some(writer(child.stdin.take().expect("piped"))),
            replies: reader(child.stdout.take().expect("piped")),
            stderr: Capture::end_of(child.stderr.take().expect("piped")),
            group,
        })
    }

    pub(super) fn ask(&mut self, request: &str, patience: Duration) -> Result<String, NoReply> {
        if let Some(requests) = &self.requests {
            _ = requests.send(format!("{request}\n"));
        }
        Err(match self.replies.recv_timeout(patience) {
            Ok(Line::Whole(reply)) => return Ok(reply),
            Ok(Line::Endless(start)) => NoReply {
                why: format!("the engine's reply is longer than {LONGEST_REPLY_MIB} MiB"),
                instead: start,
                kind: NoReplyKind::Endless,
            },
            Ok(Line::Unended(start)) => self.gone(start),
            Err(RecvTimeoutError::Disconnected) => self.gone(String::new()),
            // A process that it started may be all that keeps the output open.
            Err(_) if self.group.wait(Duration::ZERO).is_some() => self.gone(String::new()),
            Err(_) => self.late(patience),
        })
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
        let (hint, instead) = match self.replies.recv_timeout(EXIT_TIME) {
            Ok(Line::Whole(reply)) => (
                "one came after its input was closed: flush standard output after every reply, \
                 or raise `--reply-timeout`",
                reply,
            ),
            Ok(Line::Unended(start) | Line::Endless(start)) => {
                ("end every reply with a line end, and flush standard output", start)
            }
            Err(_) => (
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

    pub(super) fn hang_up(&mut self) {
        self.requests = None;
    }

    /// Lets an engine that was hung up on end by itself, so that it can write its logs or coverage.
    pub(super) fn wait_for_exit(mut self) {
        self.group.wait(EXIT_TIME);
    }
}

fn writer(mut stdin: ChildStdin) -> Sender<String> {
    let (sender, requests) = mpsc::channel::<String>();
    thread::spawn(move || requests.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
    sender
}

fn reader(stdout: ChildStdout) -> Receiver<Line> {
    const LONGEST: usize = LONGEST_REPLY_MIB << 20;
    // Bounded, so that an engine that never stops talking fills no memory.
    let (sender, lines) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut stdout = BufReader::new(stdout);
        loop {
            let mut bytes = Vec::new();
            let Ok(1..) = stdout.by_ref().take(LONGEST as u64).read_until(b'\n', &mut bytes) else {
                return;
            };
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim().to_owned();
            let line = match bytes.last() {
                Some(b'\n') if text.is_empty() => continue,
                Some(b'\n') => Line::Whole(text),
                _ if bytes.len() == LONGEST => Line::Endless(text),
                _ => Line::Unended(text),
            };
            if sender.send(line).is_err() {
                return;
            }
        }
    });
    lines
}
