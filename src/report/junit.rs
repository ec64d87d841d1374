//! JUnit XML, with only the attributes that Jenkins' schema knows.

use std::collections::HashSet;
use std::io::{self, Write};

use super::items::{Item, ItemStatus, items};
use crate::runner::Run;
use crate::text::printable;

pub(crate) fn write(out: &mut dyn Write, run: &Run<'_>) -> io::Result<()> {
    let items = items(run);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let time = run.elapsed.as_secs_f64();
    writeln!(out, r#"<testsuites name="scn" {} time="{time:.3}">"#, counts(&items))?;
    let mut taken = HashSet::new();
    for suite in items.chunk_by(|a, b| a.file() == b.file()) {
        let file = suite[0].file().unwrap_or("scn");
        let is_skipped =
            |item: &&Item<'_>| matches!(item.status(), ItemStatus::Known | ItemStatus::Skipped);
        let (name, skipped) = (escape(file), suite.iter().filter(is_skipped).count());
        writeln!(out, r#"  <testsuite name="{name}" {} skipped="{skipped}">"#, counts(suite))?;
        let class = escape(&class_name(file));
        for &item in suite {
            // GitLab drops a case whose class and name it has seen.
            let (mut name, mut copies) = (escape(item.name()), 1);
            while !taken.insert(format!("{class}_{name}")) {
                copies += 1;
                name = format!("{} ({copies})", escape(item.name()));
            }
            write!(out, r#"    <testcase classname="{class}" name="{name}""#)?;
            match result(item) {
                Some(result) => writeln!(out, ">\n      {result}\n    </testcase>")?,
                None => writeln!(out, "/>")?,
            }
        }
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn counts(items: &[Item<'_>]) -> String {
    let errors = items.iter().filter(|item| item.status() == ItemStatus::Error).count();
    let failures = items.iter().filter(|item| item.status().is_red()).count() - errors;
    format!(r#"tests="{}" failures="{failures}" errors="{errors}""#, items.len())
}

fn result(item: Item<'_>) -> Option<String> {
    let message = escape(&item.message());
    let tag = match item.status() {
        ItemStatus::Passed => return None,
        ItemStatus::Skipped => return Some(format!(r#"<skipped message="{message}"/>"#)),
        ItemStatus::Known => {
            return Some(format!(r#"<skipped message="known failure: {message}"/>"#));
        }
        ItemStatus::Failed | ItemStatus::Missing => "failure",
        ItemStatus::Error => "error",
    };
    let details: Vec<_> = item.details().lines().map(escape).collect();
    Some(format!(r#"<{tag} message="{message}">{}</{tag}>"#, details.join("\n")))
}

/// Jenkins takes what is before the last dot for the package, so dots stand for folders only.
fn class_name(file: &str) -> String {
    let path = std::path::Path::new(file);
    let stem = if crate::runner::is_scenario_file(path) {
        &file[..file.len() - ".scn".len()]
    } else {
        file
    };
    stem.replace('.', "_").replace('/', ".")
}

/// One line. [`printable`] replaces every character that XML forbids.
fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
