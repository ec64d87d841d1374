//! The Test Anything Protocol, in version 13, which is the latest that every `prove` reads.

use std::io::{self, Write};

use super::items::{ItemStatus, items};
use crate::runner::{Change, Run};
use crate::text::printable;

pub(crate) fn write(out: &mut dyn Write, run: &Run<'_>) -> io::Result<()> {
    let items = items(run);
    writeln!(out, "TAP version 13\n1..{}", items.len())?;
    for (item, number) in items.into_iter().zip(1..) {
        let id = escape(&item.id());
        match item.status() {
            ItemStatus::Passed => {
                writeln!(out, "ok {number} - {id}")?;
                item.pass_note().iter().try_for_each(|it| writeln!(out, "# {}", printable(it)))?;
            }
            ItemStatus::Skipped => {
                writeln!(out, "ok {number} - {id} # SKIP {}", escape(&item.message()))?
            }
            ItemStatus::Known => writeln!(out, "not ok {number} - {id} # TODO known failure")?,
            ItemStatus::Error | ItemStatus::Failed | ItemStatus::Missing => {
                writeln!(out, "not ok {number} - {id}")?;
                for line in item.details().lines() {
                    writeln!(out, "{}", format!("# {line}").trim_end())?;
                }
            }
        }
    }
    let warnings = run.warnings.iter().map(|warning| format!("warning: {warning}"));
    warnings
        .chain(run.changed(Change::NewlyXFailed).map(|it| format!("new xfail: {}", it.case.id())))
        .chain(run.about.iter().map(ToString::to_string))
        .chain(run.changes())
        .chain([run.summary().to_string()])
        .try_for_each(|line| writeln!(out, "# {}", printable(&line)))
}

/// A bare `#` could start a directive, and turn a failure into a `TODO`.
fn escape(text: &str) -> String {
    printable(text).replace('\\', r"\\").replace('#', r"\#")
}
