//! Keeps the open documents, and says which function answers which request.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use gen_lsp_types::{self as lsp, Notification as _, Uri};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::client::Client;
use super::document::Document;
use super::publisher::{self, Event};
use super::wire::{Inbox, Unreadable, send};
use super::{colours, completion, definition, fixes, hover, outline};
use crate::panics::catch;
use crate::runner::{ThreadError, on_threads};
use crate::settings::SETTINGS_FILE;

pub(crate) enum Ending {
    ShutDown,
    /// The editor left without a `shutdown`.
    Abandoned,
}

pub(crate) fn serve() -> Result<Ending, ThreadError> {
    let publisher = publisher::start();
    let server =
        Server { stage: Stage::Starting, documents: HashMap::new(), publisher, requests: 0 };
    on_threads(None, || server.run(Inbox::open()))
}

#[derive(Clone, Copy)]
enum Stage {
    Starting,
    Serving(Client),
    ShutDown,
}

struct Server {
    stage: Stage,
    documents: HashMap<Uri, Arc<Document>>,
    publisher: Sender<Event>,
    /// The number of the latest request that the server has sent to the editor.
    requests: i32,
}

type Answer = Result<Value, (ErrorCode, String)>;

impl Server {
    fn run(mut self, mut inbox: Inbox) -> Ending {
        while let Some(message) = inbox.next() {
            match message {
                Ok(Message::Request(Request { id, method, params })) => {
                    let answer = match inbox.cancels(&id) {
                        true => Err((ErrorCode::RequestCanceled, "cancelled".to_owned())),
                        false => guarded(|| self.answer(&method, params)),
                    };
                    send(match answer {
                        Ok(result) => Response { id, response_result: Ok(result) },
                        Err((code, message)) => Response::new_err(id, code as i32, message),
                    });
                }
                Ok(Message::Notification(Notification { method, params })) => {
                    if method == lsp::ExitNotification::METHOD.as_str() {
                        break;
                    }
                    let uri = uri_in(&params);
                    if self.notified(&method, params).is_none() {
                        self.missed_edit(uri);
                    }
                }
                Ok(Message::Response(_)) => {}
                Err(Unreadable(uri)) => self.missed_edit(uri),
            }
        }
        if matches!(self.stage, Stage::ShutDown) { Ending::ShutDown } else { Ending::Abandoned }
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer {
        use lsp::LspRequestMethod as Method;
        let invalid = |why: &str| Err((ErrorCode::InvalidRequest, why.to_owned()));
        match (self.stage, Method::from(method)) {
            (Stage::Starting, Method::Initialize) => {
                let client = Client::of(&params["capabilities"]);
                self.stage = Stage::Serving(client);
                Ok(capabilities(client))
            }
            (Stage::Starting, _) => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".to_owned()))
            }
            (Stage::ShutDown, _) => invalid("the server has been shut down"),
            (_, Method::Initialize) => invalid("the server is initialized already"),
            (_, Method::Shutdown) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (_, Method::TextDocumentHover) => self.about_document(params, hover::answer),
            (_, Method::TextDocumentCompletion) => self.about_document(params, completion::answer),
            (_, Method::TextDocumentCodeAction) => self.about_document(params, fixes::answer),
            (_, Method::TextDocumentFormatting) => self.about_document(params, fixes::format),
            (_, Method::TextDocumentDocumentSymbol) => self.about_document(params, outline::answer),
            (_, Method::TextDocumentDefinition) => self.about_document(params, definition::answer),
            (_, Method::TextDocumentSemanticTokensFull) => {
                self.about_document(params, colours::answer)
            }
            (_, Method::WorkspaceExecuteCommand) => match &params["arguments"][0] {
                edit @ Value::Object(_) if params["command"] == fixes::APPLY => {
                    self.request("workspace/applyEdit", json!({ "edit": edit }));
                    Ok(Value::Null)
                }
                _ => Err((
                    ErrorCode::InvalidParams,
                    "the only command is that of a quick fix".to_owned(),
                )),
            },
            _ => Err((ErrorCode::MethodNotFound, format!("unknown method {method}"))),
        }
    }

    /// Sends a request to the editor. The server ignores the answer.
    fn request(&mut self, method: &str, params: Value) {
        self.requests += 1;
        send(Request::new(self.requests.into(), method.to_owned(), params));
    }

    /// The answer is null if the document is not open.
    fn about_document<P: DeserializeOwned, R: serde::Serialize>(
        &self,
        params: Value,
        handler: fn(&Document, P) -> R,
    ) -> Answer {
        let document = uri_in(&params).and_then(|uri| self.documents.get(&uri));
        let params = serde_json::from_value(params)
            .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
        Ok(json!(document.map(|document| handler(document, params))))
    }

    /// None if the notification can't be understood.
    fn notified(&mut self, method: &str, params: Value) -> Option<()> {
        use lsp::LspNotificationMethod as Method;
        use lsp::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument as Whole;
        let Stage::Serving(client) = self.stage else { return Some(()) };
        match Method::from(method) {
            Method::TextDocumentDidOpen => {
                let params: lsp::DidOpenTextDocumentParams = serde_json::from_value(params).ok()?;
                let lsp::TextDocumentItem { uri, version, text, .. } = params.text_document;
                self.put(Document::new(uri, version, text, client));
            }
            Method::TextDocumentDidChange => {
                let lsp::DidChangeTextDocumentParams { text_document, mut content_changes } =
                    serde_json::from_value(params).ok()?;
                let Some(change) = content_changes.pop() else { return Some(()) };
                let Whole(change) = change else { return None };
                let uri = text_document.text_document_identifier.uri;
                self.put(Document::new(uri, text_document.version, change.text, client));
            }
            Method::TextDocumentDidSave => uri_in(&params).iter().for_each(|uri| self.saved(uri)),
            Method::TextDocumentDidClose => self.close(uri_in(&params)?),
            Method::Initialized if client.watches_files => self.watch_files(),
            Method::WorkspaceDidChangeWatchedFiles => self.check_again(|_| true),
            _ => {}
        }
        Some(())
    }

    fn watch_files(&mut self) {
        let watchers =
            ["*.scn", SETTINGS_FILE].map(|name| json!({ "globPattern": format!("**/{name}") }));
        let method = "workspace/didChangeWatchedFiles";
        let options = json!({ "watchers": watchers });
        let watch = json!({ "id": method, "method": method, "registerOptions": options });
        self.request("client/registerCapability", json!({ "registrations": [watch] }));
    }

    fn put(&mut self, document: Document) {
        let document = Arc::new(document);
        let old = self.documents.insert(document.uri.clone(), Arc::clone(&document));
        old.inspect(|old| old.outdate());
        _ = self.publisher.send(Event::Changed(document));
    }

    /// A used file is read as it is saved, so the documents that use this one are checked again.
    fn saved(&mut self, uri: &Uri) {
        let Some(path) = self.documents.get(uri).and_then(|saved| saved.path()) else { return };
        self.check_again(|document| document.uri != *uri && document.may_use(&path));
    }

    fn check_again(&mut self, chosen: impl Fn(&Document) -> bool) {
        let documents = self.documents.values().filter(|document| chosen(document));
        let renewed: Vec<_> = documents.map(|document| document.renewed()).collect();
        renewed.into_iter().for_each(|document| self.put(document));
    }

    fn close(&mut self, uri: Uri) {
        self.documents.remove(&uri).inspect(|old| old.outdate());
        _ = self.publisher.send(Event::Closed(uri));
    }

    /// An edit may have been missed, and formatting the older text would undo it. Without a `uri`
    /// it could be that of any document. Its next edit opens a document again.
    fn missed_edit(&mut self, uri: Option<Uri>) {
        let message = "scn could not read a message from the editor, and waits for the next edit";
        let params = lsp::LogMessageParams::new(lsp::MessageType::Error, message.to_owned());
        send(Notification::new(lsp::LogMessageNotification::METHOD.to_string(), params));
        let lost = uri.map_or_else(|| self.documents.keys().cloned().collect(), |uri| vec![uri]);
        lost.into_iter().for_each(|uri| self.close(uri));
    }
}

fn uri_in(params: &Value) -> Option<Uri> {
    Some(Uri(params["textDocument"]["uri"].as_str()?.to_owned()))
}

/// A panic fails the one request.
fn guarded(work: impl FnOnce() -> Answer) -> Answer {
    catch(work).unwrap_or_else(|panic| Err((ErrorCode::InternalError, panic.to_string())))
}

fn capabilities(client: Client) -> Value {
    let fixes = match client.literal_fixes {
        true => json!({ "codeActionKinds": [lsp::CodeActionKind::QuickFix] }),
        false => json!(client.applies_edits),
    };
    json!({
        "serverInfo": { "name": "scn", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": client.encoding.name(),
            "textDocumentSync": { "openClose": true, "save": true, "change": lsp::TextDocumentSyncKind::Full },
            "hoverProvider": true,
            "completionProvider": { "triggerCharacters": ["$"] },
            "codeActionProvider": fixes,
            "executeCommandProvider": { "commands": [fixes::APPLY] },
            "definitionProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": colours::LEGEND, "tokenModifiers": [] },
                "full": true,
            },
            "documentFormattingProvider": true,
            "documentSymbolProvider": true,
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_the_error_of_its_request() {
        let (code, message) = guarded(|| panic!("a fault")).unwrap_err();
        assert_eq!(code as i32, -32603);
        assert!(message.contains("a fault"), "{message}");
    }
}
