//! What an engine plays: the `[plays.GAME]` tables, the fitting of scenarios to them, and the probe
//! that finds them out.

mod fit;
mod outcomes;
#[cfg(feature = "cli")]
pub(crate) mod probe;
mod redraw;
mod rehearsal;
mod table;
mod tester;
mod variant;

pub(crate) use fit::fit;
pub(crate) use outcomes::Outcomes;
pub(crate) use table::{Tables, parse_size};
pub(crate) use tester::Tester;
