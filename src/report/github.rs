//! The log of a GitHub Actions step: the human report, and annotations on the first failures.

use std::io::{self, Write};
use std::path::Path;

use super::draw::Screen;
use super::human::{self, Detail};
use super::items::{Item, red_items};
use crate::paths::canonical;
use crate::runner::{Run, relative};
use crate::text::printable;

/// GitHub shows no more errors than this for one step.
const MOST_ANNOTATIONS: usize = 10;

/// `root` is the folder that the names of files start from.
pub(crate) fn write(
    out: &mut dyn Write,
    run: &Run<'_>,
    screen: Screen,
    detail: Detail,
    root: &Path,
) -> io::Result<()> {
    let workspace = std::env::var_os("GITHUB_WORKSPACE").and_then(|path| canonical(path).ok());
    let checkout = root.ancestors().find(|folder| folder.join(".git").exists());
    let repository = checkout.or(workspace.as_deref()).unwrap_or(root);
    let place = |file: Option<&str>, line: Option<usize>| {
        let path = file.and_then(|file| canonical(root.join(file)).ok());
        let line = line.map(|line| format!("line={line},")).unwrap_or_default();
        let place = |path| format!("file={},{line}", property(&relative(path, repository)));
        path.as_deref().map(place).unwrap_or_default()
    };

    let red = red_items(run);
    for &item in red.iter().take(MOST_ANNOTATIONS) {
        let place = place(item.file(), item.line());
        writeln!(out, "::error {place}title={}::{}", property(&item.id()), data(&message(item)))?;
    }
    if red.len() > MOST_ANNOTATIONS {
        let note = format!("{MOST_ANNOTATIONS} of {} failures are annotated.", red.len());
        writeln!(out, "::notice title=scn::{note} The log has them all.")?;
    }
    for warning in run.warnings.iter().take(MOST_ANNOTATIONS) {
        let place = place(warning.file(), warning.line());
        writeln!(out, "::warning {place}title=scn::{}", data(&printable(&warning.message())))?;
    }
    human::write(out, run, screen.defused(true), detail)
}

/// A list of annotations shows only the first line of each, so the first line says what is wrong.
fn message(item: Item<'_>) -> String {
    let (gist, details) = (printable(&item.message()).into_owned(), item.details());
    if details.trim_end() == gist { gist } else { format!("{gist}\n{}", details.trim_end()) }
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&printable(text)).replace(':', "%3A").replace(',', "%2C")
}
