//! Messages from and to the editor.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};

use gen_lsp_types::{CancelNotification, Notification};
use lsp_server::{Message, RequestId};

use crate::syntax::LARGEST_FILE;

/// Room for the largest file with its line ends and quotes escaped.
const LONGEST_MESSAGE: u64 = 2 * LARGEST_FILE as u64;
const LONGEST_HEADER: u64 = 8 << 10;

/// A closed pipe is no error here: the input ends with it, and that ends the server.
pub(super) fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

/// `Message::read` sets aside as much memory as a header asks for, so the header is seen here first.
fn receive(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    let (mut header, mut length) = (String::new(), 0);
    let mut lines = input.take(LONGEST_HEADER);
    loop {
        let start = header.len();
        lines.read_line(&mut header)?;
        let field = header[start..].strip_suffix("\r\n").and_then(|line| line.split_once(": "));
        let Some((name, value)) = field else { break };
        if name.eq_ignore_ascii_case("Content-Length") {
            length = value.parse().unwrap_or(0);
        }
    }
    let complaint = if lines.limit() == 0 {
        format!("a header is past the limit of {} KiB", LONGEST_HEADER >> 10)
    } else if length > LONGEST_MESSAGE {
        io::copy(&mut input.take(length), &mut io::sink())?;
        format!("the message is past the limit of {} MiB", LONGEST_MESSAGE >> 20)
    } else {
        return Message::read(&mut header.as_bytes().chain(input.take(length)));
    };
    Err(io::Error::new(io::ErrorKind::InvalidData, complaint))
}

/// Reads ahead, so that a request which was cancelled while it waited need not be worked on.
pub(super) struct Inbox {
    arriving: Receiver<io::Result<Message>>,
    waiting: VecDeque<io::Result<Message>>,
}

impl Inbox {
    pub(super) fn open() -> Self {
        let (sender, arriving) = mpsc::channel();
        std::thread::spawn(move || {
            while let Some(read) = receive(&mut io::stdin().lock()).transpose() {
                let broken =
                    read.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::InvalidData);
                if broken || sender.send(read).is_err() {
                    break;
                }
            }
        });
        Self { arriving, waiting: VecDeque::new() }
    }

    /// An error for a message that can't be read, and None at the end of the input.
    pub(super) fn next(&mut self) -> Option<io::Result<Message>> {
        self.waiting.pop_front().or_else(|| self.arriving.recv().ok())
    }

    pub(super) fn cancels(&mut self, id: &RequestId) -> bool {
        self.waiting.extend(self.arriving.try_iter());
        let id = serde_json::json!(id);
        self.waiting.iter().any(|message| {
            matches!(message, Ok(Message::Notification(note))
                if note.method == CancelNotification::METHOD.as_str() && note.params["id"] == id)
        })
    }
}
