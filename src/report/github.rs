//! The log of a GitHub Actions step: the human report, and annotations on the first failures.

use std::io::{self, Write};
use std::path::Path;

use super::draw::Screen;
use super::human::{self, Detail};
use super::items::{Item, red_items};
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
    let workspace =
        std::env::var_os("GITHUB_WORKSPACE").and_then(|path| Path::new(&path).canonicalize().ok());
    let checkout = root.ancestors().find(|folder| folder.join(".git").exists());
    let repository = checkout.or(workspace.as_deref()).unwrap_or(root);

    let red = red_items(run);
    for &item in red.iter().take(MOST_ANNOTATIONS) {
        writeln!(
            out,
            "::error {}title={}::{}",
            place(item, root, repository),
            property(&item.id()),
            data(&message(item))
        )?;
    }
    if red.len() > MOST_ANNOTATIONS {
        writeln!(
            out,
            "::notice title=scn::{MOST_ANNOTATIONS} of {} failures are annotated. The log has them all.",
            red.len()
        )?;
    }
    let mut log = Vec::new();
    human::write(&mut log, run, screen, detail)?;
    out.write_all(defuse(&String::from_utf8_lossy(&log)).as_bytes())
}

/// A list of annotations shows only the first line of each, so that one says what is wrong.
fn message(item: Item<'_>) -> String {
    let (gist, details) = (printable(&item.message()).into_owned(), item.details());
    if details.trim_end() == gist { gist } else { format!("{gist}\n{}", details.trim_end()) }
}

fn place(item: Item<'_>, root: &Path, repository: &Path) -> String {
    let Some(path) = item.file().and_then(|file| root.join(file).canonicalize().ok()) else {
        return String::new();
    };
    let line = item.line().map(|line| format!("line={line},")).unwrap_or_default();
    format!("file={},{line}", property(&relative(&path, repository)))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&printable(text)).replace(':', "%3A").replace(',', "%2C")
}

/// Puts a space into whatever the runner would obey: `::` at the start of a line, `##[` anywhere.
/// Only ASCII counts, since the runner's search may pass over invisible characters.
pub(crate) fn defuse(log: &str) -> String {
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
