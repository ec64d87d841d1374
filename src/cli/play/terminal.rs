//! Takes over the terminal, and gives it back however scn ends.

use std::io::{self, Write};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, KeyEvent};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use parking_lot::Mutex;

use crate::model::Size;
use crate::process::at_interrupt;
use crate::text::printable;

/// There is one terminal, and the thread that handles signals has to reach it.
static STATE: Mutex<State> = Mutex::new(State { is_taken: false, unsaved: None });

struct State {
    is_taken: bool,
    unsaved: Option<String>,
}

/// Dropping it restores the terminal, in a panic too. So does a signal that ends scn.
pub(super) struct Terminal(());

impl Terminal {
    pub(super) fn enter() -> io::Result<Self> {
        at_interrupt(restore);
        let terminal = Self(());
        let mut state = STATE.lock();
        terminal::enable_raw_mode()?;
        state.is_taken = true;
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide)?;
        Ok(terminal)
    }

    /// A recording that is printed when the terminal is restored, so that it is not lost.
    pub(super) fn print_at_end(&self, unsaved: Option<String>) {
        STATE.lock().unsaved = unsaved;
    }

    /// Shows the lines that `text` makes for the present size of the terminal.
    pub(super) fn draw(&self, text: impl FnOnce(Size) -> String) -> io::Result<()> {
        // A serial line or a new pseudo-terminal has no size.
        let size = terminal::size().ok().filter(|&(cols, rows)| cols > 0 && rows > 0);
        let (cols, rows) = size.unwrap_or((80, 24));
        let text = text(Size { rows: rows.into(), cols: cols.into() });
        let mut frame = Vec::new();
        for (line, row) in text.lines().chain(std::iter::repeat("")).zip(0..rows) {
            queue!(frame, MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
            frame.extend(line.as_bytes());
        }
        let state = STATE.lock();
        if state.is_taken {
            io::stdout().write_all(&frame)?;
        }
        io::stdout().flush()
    }

    /// Waits for a key. None if something else happens, such as a change of size.
    pub(super) fn key(&self) -> io::Result<Option<KeyEvent>> {
        Ok(event::read()?.as_key_event().filter(|key| !key.is_release()))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    let mut state = STATE.lock();
    if !std::mem::take(&mut state.is_taken) {
        return;
    }
    let mut out = io::stdout();
    _ = execute!(out, Show, EnableLineWrap, LeaveAlternateScreen);
    _ = terminal::disable_raw_mode();
    if let Some(unsaved) = state.unsaved.take() {
        _ = writeln!(out, "# This recording was not saved.");
        unsaved.lines().for_each(|line| _ = writeln!(out, "{}", printable(line)));
    }
}
