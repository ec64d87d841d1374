//! Boards of one size side by side: stacked if the screen is narrow, cropped if they are large.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use super::{Screen, Tone};
use crate::model::{Cell, Mark, Picture, Size};
use crate::text::{count, width};

const INDENT: usize = 4;
const GAP: usize = 3;
/// A board with a longer side than this is cropped to what matters.
pub(super) const WHOLE: usize = 10;
/// The cells shown on each side of what matters.
const CONTEXT: usize = 3;
/// The most rows of a view with cells to focus on, and of a view without.
const FOCUSED_ROWS: usize = 12;
const MOST_ROWS: usize = 20;
/// Places that lie far apart get a view each, up to this many views, and only while few cells are
/// unseen.
const MOST_VIEWS: usize = 3;
const FEW_CELLS: usize = 40;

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
    let Some(last) = panels.last() else { return };
    let size = last.picture.size();
    let (mut unseen, mut hidden) = (focus.to_vec(), last.marked.to_vec());
    for number in 1.. {
        let view = View::choose(panels, size, &unseen, screen.width());
        view.draw_all(screen, panels);
        if view.size() == size {
            return;
        }
        unseen.retain(|&cell| !view.holds(cell));
        hidden.retain(|&cell| !view.holds(cell));
        let is_last = number == MOST_VIEWS || !(1..=FEW_CELLS).contains(&unseen.len());
        let mut note = format!("{view} of {size}");
        if is_last && !hidden.is_empty() {
            _ = write!(note, "; {} out of view", count(hidden.len(), "more marked cell"));
        }
        screen.paragraph(INDENT, Tone::Faint, &note);
        if is_last {
            return;
        }
        screen.end_line();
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
        let most_rows = if focus.is_empty() { MOST_ROWS } else { FOCUSED_ROWS };
        let rows = stretch(size.rows, focus.iter().map(|cell| cell.row), most_rows);
        let marks = panels.iter().flat_map(|panel| panel.picture.marks());
        let in_rows = marks.filter(|(cell, _)| rows.contains(&cell.row));
        let digits = in_rows.map(|(_, mark)| mark.width()).max().unwrap_or(1);
        let mut view = Self { rows, cols: 1..=size.cols, digits };
        let in_view = focus.iter().filter(|cell| view.rows.contains(&cell.row));
        let wanted: Vec<_> = in_view.map(|cell| cell.col).collect();
        // A column's number may reach into the place of the opening bracket.
        let rightmost = wanted.iter().max().map_or(screen_width / 3, |col| col + 2 * CONTEXT);
        view.digits = digits.max(rightmost.min(size.cols).ilog10() as usize);

        let fitting = |abreast: usize| {
            ((screen_width - view.margin() + GAP) / abreast).saturating_sub(GAP) / view.cell_width()
        };
        // On a large board some context is given up to keep the panels side by side.
        let spread = wanted.iter().max().zip(wanted.iter().min()).map(|(max, min)| max - min + 1);
        let suffices = |&cols: &usize| size.cols > WHOLE && spread.is_some_and(|n| n + 3 <= cols);
        let most = (2..=panels.len()).rev().map(fitting).find(suffices).unwrap_or(fitting(1));
        view.cols = stretch(size.cols, wanted.into_iter(), most.max(1));
        view
    }

    fn holds(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    fn size(&self) -> Size {
        Size { rows: self.rows.clone().count(), cols: self.cols.clone().count() }
    }

    /// The width of a cell and its brackets.
    fn cell_width(&self) -> usize {
        self.digits + 2
    }

    /// The indent and the row numbers.
    fn margin(&self) -> usize {
        INDENT + self.rows.end().ilog10() as usize + 2
    }

    /// From the start of one panel to the start of the next.
    fn pitch(&self, panels: &[Panel<'_>]) -> usize {
        let title = panels.iter().map(|panel| width(panel.title) + 1).max().unwrap_or(0);
        title.max(self.size().cols * self.cell_width()) + GAP
    }

    fn draw_all(&self, screen: &mut Screen, panels: &[Panel<'_>]) {
        let pitch = self.pitch(panels);
        let abreast = ((screen.width() - self.margin() + GAP) / pitch).max(1);
        // The last two are the ones to compare, so they stay together.
        for (index, group) in panels.rchunks(abreast).rev().enumerate() {
            if index > 0 {
                screen.end_line();
            }
            self.draw(screen, group, pitch);
        }
    }

    fn draw(&self, screen: &mut Screen, panels: &[Panel<'_>], pitch: usize) {
        screen.spaces(self.margin());
        for panel in panels {
            screen.spaces(1).put(panel.tone, panel.title).spaces(pitch - 1 - width(panel.title));
        }
        // Each number ends above the last digit of its cells.
        let room = self.cell_width();
        let ruler: String = self.cols.clone().map(|col| format!("{col:>room$}")).collect();
        screen.end_line().spaces(self.margin() - 1);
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
                        _ if panel.picture.is_player(mark) => (' ', ' ', Tone::Strong),
                        _ => (' ', ' ', Tone::Plain),
                    };
                    let outside = mark == Mark::Empty && panel.picture.is_outside_part(cell);
                    let mark = if outside { Mark::Symbol('-') } else { mark };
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
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rows, cols, .. } = self;
        let (top, bottom) = (rows.start(), rows.end());
        write!(f, "rows {top}-{bottom} and columns {}-{}", cols.start(), cols.end())
    }
}

/// At most `most` of the numbers from 1 to `length`, with `focus` as near their middle as can be.
pub(crate) fn around(focus: usize, length: usize, most: usize) -> RangeInclusive<usize> {
    let shown = most.clamp(1, length);
    let first = focus.saturating_sub(shown / 2).clamp(1, length - shown + 1);
    first..=first + shown - 1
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
