//! The least that an editor does: it sends messages to `scn lsp`, and waits for its answers.

use std::io::{BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::{Folder, SCN};

/// Marks the cursor in a test's text.
const CURSOR: char = '‸';

pub struct Editor {
    pub folder: Folder,
    pub uri: String,
    server: Child,
    messages: Receiver<Message>,
    /// The diagnostics that have come so far.
    pub published: Vec<Value>,
    pub version: i32,
    last_id: i32,
    pub text: String,
}

impl Editor {
    pub fn launch(folder: Folder) -> Self {
        let mut command = folder.command(SCN);
        let piped = command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = piped.spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                _ = sender.send(message);
            }
        });
        let uri = "untitled:a.scn".to_owned();
        let (published, text) = Default::default();
        Self { folder, uri, server, messages, published, version: 0, last_id: 0, text }
    }

    pub fn start() -> Self {
        let mut editor = Self::launch(Folder::new());
        editor.initialize(json!({ "textDocument": {
            "codeAction": { "codeActionLiteralSupport": {} },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        } }));
        editor
    }

    /// Has the text stand for this file in the folder.
    pub fn name(&mut self, file: &str) {
        self.uri = url::Url::from_file_path(self.folder.path(file)).unwrap().into();
    }

    pub fn initialize(&mut self, capabilities: Value) -> Value {
        let answer = self.ask("initialize", json!({ "capabilities": capabilities })).unwrap();
        self.tell("initialized", json!({}));
        answer["capabilities"].clone()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    pub fn request(&mut self, method: &str, params: Value) -> i32 {
        self.last_id += 1;
        self.send(Request::new(self.last_id.into(), method.to_owned(), params));
        self.last_id
    }

    /// The result, or the error's code.
    pub fn answer(&mut self, id: i32) -> Result<Value, i32> {
        loop {
            if let Message::Response(response) = self.receive()
                && response.id == id.into()
            {
                return response.response_result.map_err(|error| error.code);
            }
        }
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, i32> {
        let id = self.request(method, params);
        self.answer(id)
    }

    pub fn receive(&mut self) -> Message {
        let message = self.messages.recv_timeout(Duration::from_secs(60)).expect("no message");
        if let Message::Notification(note) = &message
            && note.method == "textDocument/publishDiagnostics"
        {
            self.published.push(note.params.clone());
        }
        message
    }

    /// Replaces the text, and returns the place of its cursor in UTF-16.
    pub fn write(&mut self, marked: &str) -> Value {
        self.version += 1;
        self.text = marked.replace(CURSOR, "");
        let document = json!({ "uri": self.uri, "version": self.version });
        let (method, mut params) = match self.version {
            1 => ("textDocument/didOpen", json!({ "textDocument": document })),
            _ => (
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": self.text }] }),
            ),
        };
        if self.version == 1 {
            params["textDocument"]["languageId"] = json!("scn");
            params["textDocument"]["text"] = json!(self.text);
        }
        self.tell(method, params);
        let before = marked.split(CURSOR).next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        json!({ "line": before.matches('\n').count(), "character": column })
    }

    /// The parameters of any request about the cursor.
    pub fn at(&self, position: &Value) -> Value {
        json!({
            "textDocument": { "uri": self.uri },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "diagnostics": [], "triggerKind": 1 },
            "options": { "tabSize": 2, "insertSpaces": true },
        })
    }

    #[track_caller]
    pub fn about(&mut self, method: &str, marked: &str) -> Value {
        let position = self.write(marked);
        self.ask(&format!("textDocument/{method}"), self.at(&position)).unwrap()
    }

    /// Those of the present text.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        while self.published.last().is_none_or(|last| last["version"] != self.version) {
            self.receive();
        }
        items(&self.published.last().unwrap()["diagnostics"])
    }

    /// Each diagnostic of `text` as "LINE: MESSAGE", by line.
    pub fn marks(&mut self, text: &str) -> Vec<String> {
        self.write(text);
        let line = |mark: &Value| mark["range"]["start"]["line"].as_u64().unwrap() + 1;
        let mut marks = self.diagnostics();
        marks.sort_by_key(line);
        marks
            .iter()
            .map(|it| format!("{}: {}", line(it), it["message"].as_str().unwrap()))
            .collect()
    }

    /// The present text, which must be ASCII, with `edits` made.
    pub fn edited(&self, edits: &Value) -> String {
        let offset = |position: &Value| {
            let number = |key| position[key].as_u64().unwrap() as usize;
            let lines = self.text.split_inclusive('\n').take(number("line"));
            lines.map(str::len).sum::<usize>() + number("character")
        };
        let mut text = self.text.clone();
        for edit in items(edits).iter().rev() {
            let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
            text.replace_range(range, edit["newText"].as_str().unwrap());
        }
        text
    }

    pub fn exit(mut self) -> Option<i32> {
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

#[track_caller]
pub fn items(list: &Value) -> Vec<Value> {
    list.as_array().unwrap_or_else(|| panic!("no list: {list}")).clone()
}

/// The text under `key` in each item.
#[track_caller]
pub fn each(list: &Value, key: &str) -> Vec<String> {
    items(list).iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}
