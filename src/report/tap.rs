//! The Test Anything Protocol, in version 13, which is the latest that every `prove` reads.

use std::io::{self, Write};

use super::items::{Standing, items};
use crate::runner::Run;
use crate::text::printable;

pub(crate) fn write(out: &mut dyn Write, run: &Run<'_>) -> io::Result<()> {
    let items = items(run);
    writeln!(out, "TAP version 13\n1..{}", items.len())?;
    for (item, number) in items.into_iter().zip(1..) {
        let id = escape(&item.id());
        match item.standing() {
            Standing::Passed => writeln!(out, "ok {number} - {id}")?,
            Standing::Skipped => {
                writeln!(out, "ok {number} - {id} # SKIP {}", escape(&item.message()))?
            }
            Standing::Known => writeln!(out, "not ok {number} - {id} # TODO known failure")?,
            Standing::Error | Standing::Failed | Standing::Missing => {
                writeln!(out, "not ok {number} - {id}")?;
                item.details()
                    .lines()
                    .try_for_each(|line| writeln!(out, "{}", format!("# {line}").trim_end()))?;
            }
        }
    }
    run.changes()
        .into_iter()
        .chain([run.summary().to_string()])
        .try_for_each(|line| writeln!(out, "# {line}"))
}

/// A bare `#` could start a directive, and turn a failure into a `TODO`.
fn escape(text: &str) -> String {
    printable(text).replace('\\', r"\\").replace('#', r"\#")
}
