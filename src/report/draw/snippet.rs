//! Lines of a source, with carets and labels under them.

use super::{Screen, Tone};
use crate::syntax::{Source, Span};
use crate::text::{is_blank, is_space, printable, width};

const TAB: &str = "    ";

/// Underlined parts of one line.
pub(super) struct Label {
    /// From left to right. Each is cut off at the end of the first one's line.
    pub spans: Vec<Span>,
    pub lines: Vec<String>,
    pub tone: Tone,
}

impl Label {
    /// For a place that is only related.
    pub(super) fn aside(span: Span, text: &str) -> Self {
        Self { spans: vec![span], lines: vec![text.to_owned()], tone: Tone::Frame }
    }
}

pub(super) struct Snippet<'a> {
    screen: &'a mut Screen,
    source: &'a Source,
    /// The digits of the largest line number.
    gutter: usize,
}

impl<'a> Snippet<'a> {
    /// Draws the place and the labelled lines, and leaves the snippet open for notes. If the place
    /// is in a used file, the `use` that brought it in follows.
    pub(super) fn draw(
        screen: &'a mut Screen,
        name: &str,
        source: &'a Source,
        place: Span,
        labels: &mut Vec<Label>,
    ) -> Self {
        labels.extend(source.uses_leading_to(place).map(|it| Label::aside(it, "brought in here")));
        let file = |span| source.used_file(span).map(|used| used.name.as_str());
        labels.sort_by_key(|label| label.spans[0]);
        let last_line = labels.iter().map(|label| source.line_of(label.spans[0])).max();
        let gutter = last_line.unwrap_or(1).ilog10() as usize + 1;
        let mut snippet = Self { screen, source, gutter };

        // A used file lies after the one that uses it, so this leads from the place outward.
        let mut files: Vec<_> =
            labels.chunk_by(|a, b| file(a.spans[0]) == file(b.spans[0])).rev().collect();
        files.sort_by_key(|labels| file(labels[0].spans[0]) != file(place));
        for (index, labels) in files.into_iter().enumerate() {
            let span = if index == 0 { place } else { labels[0].spans[0] };
            let at = source.position(span);
            let text = format!("{}:{}:{}", file(span).unwrap_or(name), at.line, at.column);
            snippet.screen.spaces(gutter).put(Tone::Frame, "--> ").line(Tone::Plain, &text);
            snippet.lines(labels);
        }
        snippet
    }

    fn lines(&mut self, labels: &[Label]) {
        let mut previous = None;
        for label in labels {
            let line = self.source.line_of(label.spans[0]);
            if previous.is_none_or(|previous| previous + 1 < line) {
                self.margin().end_line();
            }
            self.labelled(line, label);
            previous = Some(line);
        }
    }

    pub(super) fn note(&mut self, title: &str, text: &str) {
        let indent = self.gutter + 3;
        self.screen.spaces(self.gutter + 1).put(Tone::Frame, "= ").put(Tone::Strong, title);
        let used = indent + title.len();
        self.screen.wrapped(Tone::Plain, text, used, |screen| _ = screen.spaces(used));
    }

    fn margin(&mut self) -> &mut Screen {
        self.screen.spaces(self.gutter + 1).put(Tone::Frame, "|").spaces(1)
    }

    fn labelled(&mut self, number: usize, label: &Label) {
        let (gutter, source) = (self.gutter, self.source);
        let room = self.screen.width() - gutter - 3;
        let line = source.line_at(label.spans[0]);
        let shown = visible_part(source, line, label.spans[0], room);
        let cut = |is_cut: bool| if is_cut { "…" } else { "" };
        let (before, after) = (cut(shown.start() > line.start()), cut(shown.end() < line.end()));
        self.screen.put(Tone::Frame, &format!("{number:>gutter$} |")).spaces(1);
        self.screen.put(Tone::Faint, before);
        self.screen.put(Tone::Plain, &displayed(&source[shown])).line(Tone::Faint, after);

        let column = |at: usize| {
            let lead = Span::new(shown.start()..at.clamp(shown.start(), shown.end()));
            width(before) + width(&displayed(&source[lead]))
        };
        let stroke = if label.tone == Tone::Frame { "-" } else { "^" };
        let mut used = 0;
        self.margin();
        let in_view = label.spans.partition_point(|span| span.start() <= shown.end()).max(1);
        for span in &label.spans[..in_view] {
            let on_line = Span::new(span.start()..span.end().min(line.end()).max(span.start()));
            let text = source[on_line].trim_end_matches(is_blank);
            let start = column(span.start()).max(used);
            let length = column(span.start() + text.len()).saturating_sub(start).max(1);
            self.screen.spaces(start - used).put(label.tone, &stroke.repeat(length));
            used = start + length;
        }

        if let [text] = &label.lines[..]
            && used + 1 + width(text) <= room
        {
            self.screen.spaces(1).line(label.tone, text);
            return;
        }
        self.screen.end_line();
        let widest = label.lines.iter().map(|text| width(text)).max().unwrap_or(0);
        let indent = Some(column(label.spans[0].start())).filter(|at| at + widest <= room);
        let indent = indent.unwrap_or(2);
        let margin = |screen: &mut Screen| {
            _ = screen.spaces(gutter + 1).put(Tone::Frame, "|").spaces(1 + indent)
        };
        for text in &label.lines {
            margin(self.screen);
            self.screen.wrapped(label.tone, text, gutter + 3 + indent, margin);
        }
    }
}

/// Text as it is shown: every kind of space is a plain one, so carets can be counted out.
fn displayed(text: &str) -> String {
    let zero_width = |c| matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}');
    let spaced: String = text
        .replace('\t', TAB)
        .chars()
        .filter(|&c| !zero_width(c))
        .map(|c| if is_space(c) { ' ' } else { c })
        .collect();
    printable(&spaced).into_owned()
}

/// As much of `line` as fits in `room` columns, with the start of `focus` in view.
fn visible_part(source: &Source, line: Span, focus: Span, room: usize) -> Span {
    let fitting = |chars: &mut dyn Iterator<Item = char>, room: usize| {
        let mut used = 0;
        let fits = |c: &char| {
            let measure = || width(&displayed(&c.to_string()));
            used += if c.is_ascii_graphic() { 1 } else { measure() };
            used <= room
        };
        chars.take(4 * room).take_while(fits).map(char::len_utf8).sum::<usize>()
    };
    let text = &source[line];
    if (text.len() <= room && !text.contains('\t'))
        || fitting(&mut text.chars(), room) == text.len()
    {
        return line;
    }
    let (room, at) = (room - 2, (focus.start() - line.start()).min(text.len()));
    let start = at - fitting(&mut text[..at].chars().rev(), room / 2);
    line.part(start..start + fitting(&mut text[start..].chars(), room))
}
