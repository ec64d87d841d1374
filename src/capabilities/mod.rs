//! What an engine plays: the `[plays.GAME]` tables, the fitting of scenarios to them, and the probe
//! that finds them out.

mod fit;
#[cfg(feature = "cli")]
pub(crate) mod probe;
mod rank;
mod redraw;
mod rehearsal;
mod symmetry;
mod table;
mod tester;
mod variant;

pub(crate) use fit::fit;
pub(crate) use rank::Rank;
pub(crate) use table::Tables;
pub(crate) use tester::Tester;
