//! Two pictures that are equally wide but not equally tall, compared row by row.

use similar::{ChangeTag, group_diff_ops};

use super::{Screen, Tone};
use crate::model::{Mark, Picture};
use crate::text::diff_lines;

const CONTEXT: usize = 3;
const MOST_LINES: usize = 40;
/// Rows with `?` are matched up by trying them against this many actual rows.
const MOST_TRIES: usize = 64;

pub(super) fn draw(screen: &mut Screen, title: &str, expected: &Picture, actual: &Picture) {
    let marks = expected.marks().chain(actual.marks());
    let digits = marks.map(|(_, mark)| mark.width()).max().unwrap_or(1);
    let lines = |picture: &Picture| {
        (1..=picture.size().rows).map(|row| line(picture, row, digits)).collect::<Vec<_>>()
    };
    let (wanted, got) = (lines(expected), lines(actual));
    let settled = |(text, row): (_, usize)| {
        let fits = |other: &usize| {
            expected.row(row).zip(actual.row(*other)).all(|(a, b)| a == b || a == Mark::Any)
        };
        let has_wildcard = str::contains(text, '?');
        let twin = (row..=got.len())
            .chain(1..row.min(got.len() + 1))
            .take(if has_wildcard { MOST_TRIES } else { 0 })
            .find(fits);
        twin.map_or(text, |twin| got[twin - 1].as_str())
    };
    let old: Vec<&str> = wanted.iter().map(String::as_str).zip(1..).map(settled).collect();
    let new: Vec<&str> = got.iter().map(String::as_str).collect();

    screen.spaces(4).put(Tone::Good, &format!("- {title}")).spaces(3).line(Tone::Bad, "+ actual");
    let gutter = old.len().max(new.len()).ilog10() as usize + 1;
    let room = screen.width() - 2 * gutter - 10;
    let hunks = group_diff_ops(diff_lines(&old, &new), CONTEXT);
    let mut changes = hunks.iter().flatten().flat_map(|op| op.iter_changes(&old, &new));
    for change in changes.by_ref().take(MOST_LINES) {
        let (sign, tone) = match change.tag() {
            ChangeTag::Equal => (' ', Tone::Plain),
            ChangeTag::Delete => ('-', Tone::Good),
            ChangeTag::Insert => ('+', Tone::Bad),
        };
        let (old, new) = (change.old_index(), change.new_index());
        let text = new.map_or_else(|| &wanted[old.unwrap_or(0)], |index| &got[index]);
        let [old, new] = [old, new].map(|it| it.map(|at| (at + 1).to_string()).unwrap_or_default());
        screen.spaces(4).put(Tone::Faint, &format!("{old:>gutter$} {new:>gutter$} "));
        let (shown, cut) = text.split_at(text.floor_char_boundary(room));
        screen.line(tone, &format!("{sign}{shown}{}", if cut.is_empty() { "" } else { " …" }));
    }
    if changes.next().is_some() {
        screen.spaces(4).line(Tone::Faint, "and more rows");
    }
}

fn line(picture: &Picture, row: usize, digits: usize) -> String {
    picture.row(row).map(|mark| format!(" {mark:>digits$}")).collect()
}
