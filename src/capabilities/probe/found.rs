//! What a probe has found: the lines of a table, each with its evidence.

/// Evidence, in a clause.
pub(super) type Note = String;

/// A line of the table, and the evidence for it.
pub(super) struct Line {
    pub key: &'static str,
    /// As TOML.
    pub value: String,
    pub notes: Vec<Note>,
    /// Whether the line rests on a crash or on wrong play, which may as well be a bug.
    pub is_doubtful: bool,
    /// Whether the settings give the key another value.
    pub contradicts: bool,
}

impl Line {
    pub(super) fn new(key: &'static str, value: impl ToString, notes: Vec<Note>) -> Self {
        Self { key, value: value.to_string(), notes, is_doubtful: false, contradicts: false }
    }
}

#[derive(Default)]
pub(crate) struct Found {
    /// The last line is never doubtful.
    pub(super) lines: Vec<Line>,
    /// What was seen, and has no line.
    pub(super) remarks: Vec<Note>,
    /// A fault of the adapter that would make any table wrong.
    pub misreading: Option<&'static str>,
}
