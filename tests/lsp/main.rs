//! `scn lsp`, spoken to as an editor does. `tests/editors.rs` has real editors.

mod certainty;
mod client;
mod colours;
mod declared;
mod features;
mod protocol;
mod sharing;
#[path = "../support/mod.rs"]
mod support;
