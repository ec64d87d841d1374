//! The language server. It only translates: the checker, the play loop, the updater and the
//! formatter do the work.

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
mod server;
mod settings;
mod snapshots;
mod text;
mod wire;

pub(crate) use server::{Ending, serve};
