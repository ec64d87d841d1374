//! The language server. It only translates: the checker, the play loop, the updater and the
//! formatter do the work.

mod completion;
mod cursor;
mod diagnostics;
mod document;
mod drafts;
mod fixes;
mod hover;
mod outline;
mod play;
mod server;
mod snapshots;
mod text;
mod wire;

pub(crate) use server::{Ending, serve};
