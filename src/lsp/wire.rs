//! Messages from and to the editor.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};

use gen_lsp_types::{CancelNotification, Notification, Uri};
use lsp_server::{Message, RequestId};
use serde::Deserialize;

use crate::syntax::LARGEST_FILE;

/// Room for the largest file with its line ends and quotes escaped.
const LONGEST_MESSAGE: u64 = 2 * LARGEST_FILE as u64;
const LONGEST_HEADER: u64 = 8 << 10;

/// A closed pipe is no error here: the input ends with it, and that ends the server.
pub(super) fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

/// A message that can't be read, with the address of its document if that part can be read.
pub(super) struct Unreadable(pub Option<Uri>);

impl Unreadable {
    /// Reads only the address, so a fault elsewhere, such as half a surrogate pair, does no harm.
    fn of(body: impl Read) -> Self {
        #[derive(Deserialize)]
        struct Message {
            params: Params,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Params {
            text_document: TextDocument,
        }
        #[derive(Deserialize)]
        struct TextDocument {
            uri: Uri,
        }
        let message = serde_json::from_reader::<_, Message>(io::BufReader::new(body));
        Self(message.ok().map(|it| it.params.text_document.uri))
    }
}

type Received = Result<Message, Unreadable>;

/// None at the end of the input. `Message::read` sets aside as much memory as a header asks for,
/// so the header is seen here first.
fn receive(input: &mut impl BufRead) -> io::Result<Option<Received>> {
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
    if lines.limit() == 0 {
        return Ok(Some(Err(Unreadable(None))));
    }
    let mut rest = input.take(length);
    if length > LONGEST_MESSAGE {
        let unreadable = Unreadable::of(&mut rest);
        io::copy(&mut rest, &mut io::sink())?;
        return Ok(Some(Err(unreadable)));
    }
    let mut body = Vec::new();
    rest.read_to_end(&mut body)?;
    match Message::read(&mut header.as_bytes().chain(&body[..])) {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(Some(Err(Unreadable::of(&body[..]))))
        }
        read => Ok(read?.map(Ok)),
    }
}

/// Reads ahead, so that a request which was cancelled while it waited need not be worked on.
pub(super) struct Inbox {
    arriving: Receiver<Received>,
    waiting: VecDeque<Received>,
}

impl Inbox {
    pub(super) fn open() -> Self {
        let (sender, arriving) = mpsc::channel();
        std::thread::spawn(move || {
            while let Some(read) = receive(&mut io::stdin().lock()).transpose() {
                let received = match read.map_err(|error| error.kind()) {
                    Ok(received) => received,
                    Err(io::ErrorKind::InvalidData) => Err(Unreadable(None)),
                    Err(_) => break,
                };
                if sender.send(received).is_err() {
                    break;
                }
            }
        });
        Self { arriving, waiting: VecDeque::new() }
    }

    /// None at the end of the input.
    pub(super) fn next(&mut self) -> Option<Received> {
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
