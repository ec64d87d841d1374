//! Boards of one size side by side: stacked if the screen is narrow, cropped if they are large.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::{Screen, Tone};
use crate::games::{Cell, Mark, Picture, Size};
use crate::text::count;

const INDENT: usize = 4;
const GAP: usize = 3;
/// A board with a longer side than this is cropped to what matters.
const WHOLE: usize = 10;
/// The cells shown on each side of what matters.
const CONTEXT: usize = 3;
const MOST_ROWS: usize = 20;

#[derive(Clone, Copy)]
pub(crate) struct Panel<'a> {
    pub title: &'a str,
    pub picture: &'a Picture,
    /// In reading order. They are put in brackets, so they stand out without colour too.
    pub marked: &'a [Cell],
    pub tone: Tone,
}

impl<'a> Panel<'a> {
    pub(crate) fn plain(title: &'a str, picture: &'a Picture) -> Self {
        Self { title, picture, marked: &[], tone: Tone::Strong }
    }
}

/// Keeps as many of the `focus` cells in view as fit, and the first of them for certain.
pub(crate) fn draw(screen: &mut Screen, panels: &[Panel<'_>], focus: &[Cell]) {
    let Some(size) = panels.first().map(|panel| panel.picture.size()) else { return };
    let view = View::choose(panels, size, focus, screen.width());
    let pitch = view.pitch(panels);
    let abreast = ((screen.width() - view.margin() + GAP) / pitch).max(1);
    // The last two are the ones to compare, so they stay together.
    for (index, group) in panels.rchunks(abreast).rev().enumerate() {
        if index > 0 {
            screen.end_line();
        }
        view.draw(screen, group, pitch);
    }
    if view.size() != size {
        let (rows, cols) = (&view.rows, &view.cols);
        let mut note = format!(
            "rows {}-{} and columns {}-{} of {size}",
            rows.start(),
            rows.end(),
            cols.start(),
            cols.end()
        );
        let marked = panels.last().map_or(&[][..], |panel| panel.marked);
        let hidden = marked
            .iter()
            .filter(|cell| !rows.contains(&cell.row) || !cols.contains(&cell.col))
            .count();
        if hidden > 0 {
            _ = write!(note, "; {} out of view", count(hidden, "more marked cell"));
        }
        screen
            .spaces(INDENT)
            .wrapped(Tone::Faint, &note, INDENT, |screen| _ = screen.spaces(INDENT));
    }
}

struct View {
    rows: RangeInclusive<usize>,
    cols: RangeInclusive<usize>,
    /// The characters of the widest mark in view.
    digits: usize,
}

impl View {
    fn choose(panels: &[Panel<'_>], size: Size, focus: &[Cell], screen_width: usize) -> Self {
        let rows = stretch(size.rows, focus.iter().map(|cell| cell.row), MOST_ROWS);
        let in_rows = panels
            .iter()
            .flat_map(|panel| panel.picture.marks())
            .filter(|(cell, _)| rows.contains(&cell.row));
        let digits = in_rows.map(|(_, mark)| mark.width()).max().unwrap_or(1);
        let mut view = Self { rows, cols: 1..=size.cols, digits };
        let fitting = ((screen_width - view.margin()) / view.cell_width()).max(1);
        let in_view = focus.iter().filter(|cell| view.rows.contains(&cell.row));
        view.cols = stretch(size.cols, in_view.map(|cell| cell.col), fitting);
        view
    }

    fn size(&self) -> Size {
        Size { rows: self.rows.clone().count(), cols: self.cols.clone().count() }
    }

    /// With room for the brackets.
    fn cell_width(&self) -> usize {
        self.digits + 2
    }

    /// The indent and the row numbers.
    fn margin(&self) -> usize {
        INDENT + self.rows.end().ilog10() as usize + 2
    }

    /// From the start of one panel to the start of the next.
    fn pitch(&self, panels: &[Panel<'_>]) -> usize {
        let title = panels.iter().map(|panel| panel.title.len() + 1).max().unwrap_or(0);
        title.max(self.size().cols * self.cell_width()) + GAP
    }

    fn draw(&self, screen: &mut Screen, panels: &[Panel<'_>], pitch: usize) {
        screen.spaces(self.margin());
        for panel in panels {
            screen.spaces(1).put(panel.tone, panel.title).spaces(pitch - 1 - panel.title.len());
        }
        let ruler = self.ruler();
        screen.end_line().spaces(self.margin() - 2);
        for _ in panels {
            screen.put(Tone::Faint, &ruler).spaces(pitch - ruler.len());
        }
        screen.end_line();

        let (digits, gutter) = (self.digits, self.margin() - 1);
        let mut text = String::new();
        for row in self.rows.clone() {
            screen.put(Tone::Faint, &format!("{row:>gutter$}")).spaces(1);
            for panel in panels {
                for cell in self.cols.clone().map(|col| Cell { row, col }) {
                    let mark = panel.picture.mark(cell);
                    let (open, close, tone) = match mark {
                        _ if panel.marked.binary_search(&cell).is_ok() => ('[', ']', panel.tone),
                        Mark::Empty => (' ', ' ', Tone::Faint),
                        Mark::Head => (' ', ' ', Tone::Strong),
                        _ => (' ', ' ', Tone::Plain),
                    };
                    text.clear();
                    _ = write!(text, "{open}{mark}{close}");
                    screen
                        .spaces(digits - mark.width())
                        .put(tone, text.trim_end())
                        .spaces(usize::from(close == ' '));
                }
                screen.spaces(pitch - self.size().cols * self.cell_width());
            }
            screen.end_line();
        }
    }

    /// The column numbers, each ending above the last digit of its cells. It starts two characters
    /// before the panel, and leaves out a number that would touch the one before.
    fn ruler(&self) -> String {
        let mut ruler = String::new();
        for (index, col) in self.cols.clone().enumerate() {
            let room = (index + 1) * self.cell_width() + 1 - ruler.len();
            if room > col.ilog10() as usize + 1 || index == 0 {
                _ = write!(ruler, "{col:>room$}");
            }
        }
        ruler
    }
}

/// At most `most` of the `length` rows or columns, chosen to hold `focus`.
fn stretch(
    length: usize,
    mut focus: impl Iterator<Item = usize>,
    most: usize,
) -> RangeInclusive<usize> {
    let first = focus.next().filter(|_| length > WHOLE.min(most));
    let Some(first) = first else { return 1..=length.min(most) };
    let (low, high) = focus.fold((first, first), |(low, high), at| {
        let wider = (low.min(at), high.max(at));
        if wider.1 - wider.0 < most { wider } else { (low, high) }
    });
    let shown = (high - low + 1 + 2 * CONTEXT).min(most).min(length);
    let start = low.saturating_sub((shown - (high - low + 1)) / 2).clamp(1, length - shown + 1);
    start..=start + shown - 1
}
