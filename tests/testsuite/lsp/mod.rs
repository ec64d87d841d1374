//! `scn lsp`, spoken to as an editor does. `editors.rs` has real editors.

mod certainty;
mod client;
mod colours;
mod declared;
mod editors;
mod features;
mod protocol;
mod sharing;
