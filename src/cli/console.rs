//! Standard output and standard error: their colour, their width, and a reader that goes away.

use std::io::{self, BufWriter, Write};

use anstream::AutoStream;
use anstream::stream::RawStream;
use clap::ColorChoice;
use terminal_size::{Height, Width, terminal_size_of};

use super::exit::{Exit, Fatal};
use crate::report::draw::{self, Screen, Severity, Tone};
use crate::settings::FileError;
use crate::text::cause;

#[derive(Clone, Copy, Default)]
pub(super) struct Console {
    pub color: ColorChoice,
}

impl Console {
    /// An empty screen that fits standard output.
    pub(super) fn screen(&self) -> Screen {
        let on_github = std::env::var_os("GITHUB_ACTIONS").is_some();
        self.screen_for(&io::stdout(), terminal_size_of(io::stdout())).defused(on_github)
    }

    /// Writes results to standard output. A closed pipe is no error: the status stays what it is.
    pub(super) fn print(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Fatal> {
        let mut out = BufWriter::with_capacity(1 << 16, AutoStream::always(io::stdout().lock()));
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(format!("the output can't be written: {}", cause(&error)).into())
            }
            _ => Ok(()),
        }
    }

    /// Draws results on standard output.
    pub(super) fn show(&self, draw: impl FnOnce(&mut Screen)) -> Result<(), Fatal> {
        let mut screen = self.screen();
        draw(&mut screen);
        self.print(|out| out.write_all(screen.take().as_bytes()))
    }

    /// Draws warnings or errors on standard error.
    pub(super) fn remark(&self, draw: impl FnOnce(&mut Screen)) {
        let mut screen =
            self.screen_for(&io::stderr(), terminal_size_of(io::stderr())).defused(true);
        draw(&mut screen);
        _ = AutoStream::always(io::stderr()).write_all(screen.take().as_bytes());
    }

    pub(super) fn warn(&self, message: &str) {
        self.remark(|screen| Severity::Warning.say(screen, message));
    }

    pub(super) fn error(&self, message: &str) {
        self.remark(|screen| Severity::Error.say(screen, message));
    }

    /// Prints one line of results.
    pub(super) fn line(&self, tone: Tone, text: &str) -> Result<(), Fatal> {
        self.show(|screen| _ = screen.line(tone, text))
    }

    fn screen_for(&self, stream: &impl RawStream, size: Option<(Width, Height)>) -> Screen {
        let color = match self.color {
            ColorChoice::Auto => AutoStream::choice(stream) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        let asked = || std::env::var("COLUMNS").ok()?.parse::<u16>().ok();
        let columns =
            size.map(|(Width(columns), _)| columns).or_else(asked).filter(|&columns| columns > 0);
        Screen::new(color, columns.map_or(Screen::USUAL_WIDTH, usize::from))
    }
}

impl Fatal {
    /// Shows the error, and returns the status to end with.
    pub(super) fn report(self, console: &Console) -> Exit {
        let mut exit = Exit::Trouble;
        console.remark(|screen| match &self {
            Self::Usage(usage) => {
                _ = usage.print();
                exit = if usage.use_stderr() { Exit::Trouble } else { Exit::Success };
            }
            Self::WithAttachments(message, attachments) => {
                Severity::Error.say(screen, message);
                draw::attachments(screen, attachments);
            }
            Self::InFile(FileError { path, source: Some(source), why }) => {
                draw::diagnostic(screen, &path.to_string_lossy(), source, why, Severity::Error)
            }
            _ => Severity::Error.say(screen, &self.to_string()),
        });
        exit
    }
}
