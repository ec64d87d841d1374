//! What a probe has found: the lines of a table, each with its evidence.

/// Evidence, in a clause.
pub(super) type Note = String;

/// A line of the table, and the evidence for it.
pub(super) struct Line {
    pub key: &'static str,
    /// As TOML.
    pub value: String,
    pub notes: Vec<Note>,
}

#[derive(Default)]
pub(crate) struct Found {
    pub(super) lines: Vec<Line>,
    /// What was seen, and has no line.
    pub(super) remarks: Vec<Note>,
}
