//! Shows how the text of a file changes.

use similar::udiff::UnifiedHunkHeader;
use similar::{ChangeTag, DiffableStr, group_diff_ops};

use crate::report::draw::{Screen, Tone};
use crate::text::{diff_lines, is_line_end};

/// The unchanged lines that are shown around a change.
const CONTEXT: usize = 3;

/// A unified diff, followed by an empty line.
pub(crate) fn draw(screen: &mut Screen, name: &str, old: &str, new: &str) {
    screen.line(Tone::Strong, &format!("--- {name}")).line(Tone::Strong, &format!("+++ {name}"));
    let [old, new] = [old, new].map(str::tokenize_lines);
    for hunk in group_diff_ops(diff_lines(&old, &new), CONTEXT) {
        screen.line(Tone::Frame, &UnifiedHunkHeader::new(&hunk).to_string());
        for change in hunk.iter().flat_map(|op| op.iter_changes(&old, &new)) {
            let tone = match change.tag() {
                ChangeTag::Equal => Tone::Plain,
                ChangeTag::Delete => Tone::Bad,
                ChangeTag::Insert => Tone::Good,
            };
            let line = change.value().trim_end_matches(is_line_end).replace('\t', "    ");
            screen.line(tone, &format!("{}{line}", change.tag()));
            if !change.value().ends_with(is_line_end) {
                screen.line(Tone::Faint, "\\ No newline at end of file");
            }
        }
    }
    screen.end_line();
}
