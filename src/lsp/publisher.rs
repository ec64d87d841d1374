//! Sends the diagnostics, from a thread of its own so that a slow game holds up no request.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use gen_lsp_types::{self as lsp, Notification as _, Uri};
use lsp_server::Notification;

use super::diagnostics;
use super::document::Document;
use super::wire::send;
use crate::panics::catch;
use crate::runner::on_threads;

pub(super) enum Event {
    Changed(Arc<Document>),
    Closed(Uri),
}

/// One thread takes all events, so that older diagnostics can't overtake newer ones.
pub(super) fn start() -> Sender<Event> {
    let (sender, events) = mpsc::channel();
    std::thread::spawn(|| on_threads(None, || events.into_iter().for_each(publish)));
    sender
}

fn publish(event: Event) {
    let (uri, version, diagnostics) = match event {
        Event::Closed(uri) => (uri, None, Vec::new()),
        Event::Changed(document) if document.is_outdated() => return,
        Event::Changed(document) => {
            let found = catch(|| diagnostics::all(&document));
            if document.is_outdated() {
                return;
            }
            let found =
                found.unwrap_or_else(|panic| vec![diagnostics::of_panic(&panic.to_string())]);
            (document.uri.clone(), Some(document.version), found)
        }
    };
    let method = lsp::PublishDiagnosticsNotification::METHOD.to_string();
    send(Notification::new(method, lsp::PublishDiagnosticsParams { uri, version, diagnostics }));
}
