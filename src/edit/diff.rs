//! Shows how the text of a file changes.

use similar::{ChangeTag, TextDiff};

use crate::report::draw::{Screen, Tone};
use crate::text::is_line_end;

/// A unified diff, followed by an empty line.
pub(crate) fn draw(screen: &mut Screen, name: &str, old: &str, new: &str) {
    screen.line(Tone::Strong, &format!("--- {name}")).line(Tone::Strong, &format!("+++ {name}"));
    let diff = TextDiff::from_lines(old, new);
    for hunk in diff.unified_diff().iter_hunks() {
        screen.line(Tone::Frame, &hunk.header().to_string());
        for change in hunk.iter_changes() {
            let tone = match change.tag() {
                ChangeTag::Equal => Tone::Plain,
                ChangeTag::Delete => Tone::Bad,
                ChangeTag::Insert => Tone::Good,
            };
            let line = change.value().trim_end_matches(is_line_end).replace('\t', "    ");
            screen.line(tone, &format!("{}{line}", change.tag()));
            if change.missing_newline() {
                screen.line(Tone::Faint, "\\ No newline at end of file");
            }
        }
    }
    screen.end_line();
}
