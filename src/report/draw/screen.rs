//! A buffer for all drawn text. It replaces control characters, which a terminal would obey.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::text::{printable, width};

/// What a piece of text is for. Colour only ever repeats what the text says anyway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Strong,
    Faint,
    /// Line numbers, gutters and side remarks.
    Frame,
    Good,
    Bad,
    Warning,
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Faint => Style::new().dimmed(),
            Self::Frame => AnsiColor::BrightBlue.on_default().bold(),
            Self::Good => AnsiColor::Green.on_default().bold(),
            Self::Bad => AnsiColor::BrightRed.on_default().bold(),
            Self::Warning => AnsiColor::Yellow.on_default().bold(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Screen {
    text: String,
    color: bool,
    width: usize,
    defused: bool,
}

impl Screen {
    /// For output whose reader's width is not known.
    pub(crate) const USUAL_WIDTH: usize = 100;
    const NARROWEST: usize = 40;

    pub(crate) fn new(color: bool, width: usize) -> Self {
        Self { text: String::new(), color, width: width.max(Self::NARROWEST), defused: false }
    }

    /// Returns what `draw` draws, without colour and at the usual width.
    pub(crate) fn plain(draw: impl FnOnce(&mut Self)) -> String {
        let mut screen = Self::new(false, Self::USUAL_WIDTH);
        draw(&mut screen);
        screen.take()
    }

    /// For text that GitHub's runner may read, which takes some of it for commands.
    pub(crate) fn defused(self, defused: bool) -> Self {
        Self { defused, ..self }
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// Returns the text so far, and empties the screen.
    pub(crate) fn take(&mut self) -> String {
        let text = std::mem::take(&mut self.text);
        if self.defused { defuse(&text) } else { text }
    }

    /// Adds to the current line.
    pub(crate) fn put(&mut self, tone: Tone, text: &str) -> &mut Self {
        if self.color && tone != Tone::Plain {
            let style = tone.style();
            _ = write!(self.text, "{style}{}{style:#}", printable(text));
        } else {
            self.text.push_str(&printable(text));
        }
        self
    }

    pub(crate) fn spaces(&mut self, count: usize) -> &mut Self {
        self.text.extend(std::iter::repeat_n(' ', count));
        self
    }

    pub(crate) fn end_line(&mut self) -> &mut Self {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
        self
    }

    pub(crate) fn line(&mut self, tone: Tone, text: &str) -> &mut Self {
        self.put(tone, text).end_line()
    }

    /// Adds each line of `text` behind a margin. None is wrapped, so that they can be copied.
    pub(crate) fn lines(&mut self, margin: usize, tone: Tone, text: &str) -> &mut Self {
        text.lines().fold(self, |screen, line| screen.spaces(margin).line(tone, line))
    }

    /// Adds `text` behind a margin, wrapped to the screen's width.
    pub(crate) fn paragraph(&mut self, margin: usize, tone: Tone, text: &str) -> &mut Self {
        self.spaces(margin).wrapped(tone, text, margin, |screen| _ = screen.spaces(margin));
        self
    }

    /// Ends the current line, which is `used` columns long, with `text`. What does not fit goes on
    /// in further lines, which `margin` starts at that same column.
    pub(crate) fn wrapped(
        &mut self,
        tone: Tone,
        text: &str,
        used: usize,
        margin: impl Fn(&mut Self),
    ) {
        let room = self.width.saturating_sub(used);
        let mut rest = text;
        while let Some(cut) = line_break(rest, room) {
            self.line(tone, &rest[..cut]);
            margin(self);
            rest = &rest[cut + 1..];
        }
        self.line(tone, rest);
    }
}

/// Where to break `text` if it is wider than `room`. This is the last space that fits, if possible
/// outside `quoted text`. If no space fits, it is the first space.
fn line_break(text: &str, room: usize) -> Option<usize> {
    let (mut used, mut quoted) = (0, false);
    let (mut best, mut last) = (None, None);
    let mut at = 0;
    for word in text.split(' ') {
        used += width(word);
        if used > room && last.is_some() {
            return best.or(last);
        }
        quoted ^= word.matches('`').count() % 2 == 1;
        at += word.len();
        last = Some(at);
        best = if quoted { best } else { last };
        (at, used) = (at + 1, used + 1);
    }
    None
}

/// Puts a space into the commands of GitHub's runner: `::` at the start of a line, `##[` anywhere.
/// Only ASCII counts, since the runner's search may pass over invisible characters.
fn defuse(log: &str) -> String {
    let mut safe = String::with_capacity(log.len());
    let (mut last_two, mut visible) = (['\n'; 2], 0);
    for c in log.chars() {
        if (c == '[' && last_two == ['#'; 2]) || (c == ':' && last_two[1] == ':' && visible == 1) {
            safe.push(' ');
        }
        safe.push(c);
        if c.is_ascii() {
            last_two = [last_two[1], c];
            visible = if c == '\n' { 0 } else { visible + usize::from(c.is_ascii_graphic()) };
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_could_be_a_command_is_changed() {
        let log = "a.scn::b\n  ::error::x\nsee ###[group]\n\u{200b}:\u{200b}:stop-commands::y #\u{200b}#[z]";
        let safe = "a.scn::b\n  : :error::x\nsee ### [group]\n\u{200b}:\u{200b} :stop-commands::y #\u{200b}# [z]";
        assert_eq!(super::defuse(log), safe);
    }
}
