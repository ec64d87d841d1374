//! The language server. It only translates: the checker, the play loop, the updater and the
//! formatter do the work.

mod completion;
mod cursor;
mod diagnostics;
mod document;
mod drafts;
mod fixes;
mod hover;
mod moments;
mod outline;
mod play;
mod server;
mod wire;

pub(crate) use server::{Ending, serve};
