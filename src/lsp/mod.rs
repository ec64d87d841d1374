//! The language server. It only translates: the checker, the play loop, the updater and the
//! formatter do the work.
//!
//! `server` takes messages from `wire`, and keeps a `Document` for each open file. Each kind of
//! request has a file with a function `answer`. `publisher` sends what `diagnostics` finds.
//! `cursor` says what stands at a place, `drafts` how much of a faulty scenario is certain, and
//! `play` and `snapshots` play that.

mod client;
mod colours;
mod completion;
mod cursor;
mod definition;
mod diagnostics;
mod document;
mod drafts;
mod fixes;
mod hover;
mod meaning;
mod outline;
mod play;
mod publisher;
mod server;
mod snapshots;
mod uri;
mod wire;

pub(crate) use server::{Ending, serve};
