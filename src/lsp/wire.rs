//! Messages from and to the editor.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};

use gen_lsp_types::{CancelNotification, Notification};
use lsp_server::{Message, RequestId};

/// A closed pipe is no error here: the input ends with it, and that ends the server.
pub(super) fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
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
            while let Some(read) = Message::read(&mut io::stdin().lock()).transpose() {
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
