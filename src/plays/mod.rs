//! What an engine plays: reads the `[plays.GAME]` tables, and fits scenarios to them.

mod table;

pub(crate) use table::Tables;
