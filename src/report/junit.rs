//! JUnit XML, with only the attributes that Jenkins' schema knows.

use std::collections::HashSet;
use std::io::{self, Write};

use super::items::{Item, ItemStatus, items};
use crate::runner::{Run, is_scenario_file};
use crate::text::printable;

/// GitLab reads no file of 30 MB or more. This leaves room for the outermost elements.
const LARGEST: usize = 29_900_000;
const TRIMMED: &str = "See the log.";

pub(crate) fn write(out: &mut dyn Write, run: &Run<'_>) -> io::Result<()> {
    let items = items(run);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let time = run.elapsed.as_secs_f64();
    writeln!(out, r#"<testsuites name="scn" {} time="{time:.3}">"#, counts(&items))?;
    let properties = properties(run);
    if items.is_empty() {
        // Jenkins fails a build whose report has no case.
        write!(
            out,
            r#"  <testsuite name="scn" {} skipped="1">
{properties}    <testcase classname="scn" name="the run">
      <skipped message="no scenario was selected"/>
    </testcase>
  </testsuite>
"#,
            counts(&items)
        )?;
    }
    let mut room = Room::default();
    if items.iter().any(|item| item.status() != ItemStatus::Passed) {
        let mut bare = Vec::new();
        suites(&mut bare, &items, &properties, &mut room)?;
        room.messages = LARGEST.saturating_sub(bare.len());
        let messages = items.iter().map(|item| escape(&item.message()).len());
        room.details = room.messages.saturating_sub(messages.sum());
    }
    suites(out, &items, &properties, &mut room)?;
    writeln!(out, "</testsuites>")
}

/// The bytes that are left for the text of results, when every case has its name and status.
#[derive(Default)]
struct Room {
    messages: usize,
    details: usize,
}

/// `text` if there is room for it. After a text that is too long, no room is left.
fn within(room: &mut usize, text: impl FnOnce() -> String) -> Option<String> {
    let text = (*room > 0).then(text).filter(|text| text.len() <= *room);
    *room -= text.as_ref().map_or(*room, String::len);
    text
}

/// What was tested. The schema has properties only within a suite.
fn properties(run: &Run<'_>) -> String {
    let Some(about) = &run.about else { return String::new() };
    let values = [
        ("subject", Some(about.subject.to_string())),
        ("against", about.against.clone()),
        ("seed", about.seed.map(|seed| seed.to_string())),
        ("settings", about.settings.clone()),
        ("profile", about.profile.clone()),
    ];
    let lines = values.into_iter().filter_map(|(name, value)| {
        Some(format!("      <property name=\"{name}\" value=\"{}\"/>\n", escape(&value?)))
    });
    format!("    <properties>\n{}    </properties>\n", lines.collect::<String>())
}

fn suites(
    out: &mut dyn Write,
    items: &[Item<'_>],
    properties: &str,
    room: &mut Room,
) -> io::Result<()> {
    let mut taken = HashSet::new();
    for suite in items.chunk_by(|a, b| a.file() == b.file()) {
        let file = suite[0].file().unwrap_or("scn");
        let is_skipped =
            |item: &&Item<'_>| matches!(item.status(), ItemStatus::Known | ItemStatus::Skipped);
        let (name, skipped) = (escape(file), suite.iter().filter(is_skipped).count());
        writeln!(out, r#"  <testsuite name="{name}" {} skipped="{skipped}">"#, counts(suite))?;
        out.write_all(properties.as_bytes())?;
        let class = escape(&class_name(file));
        for &item in suite {
            // GitLab drops a case whose class and name it has seen.
            let (mut name, mut copies) = (escape(item.name()), 1);
            while !taken.insert(format!("{class}_{name}")) {
                copies += 1;
                name = format!("{} ({copies})", escape(item.name()));
            }
            write!(out, r#"    <testcase classname="{class}" name="{name}""#)?;
            match result(item, room) {
                Some(result) => writeln!(out, ">\n      {result}\n    </testcase>")?,
                None => writeln!(out, "/>")?,
            }
        }
        writeln!(out, "  </testsuite>")?;
    }
    Ok(())
}

/// With no item, the report has one skipped case.
fn counts(items: &[Item<'_>]) -> String {
    let errors = items.iter().filter(|item| item.status() == ItemStatus::Error).count();
    let failures = items.iter().filter(|item| item.status().is_red()).count() - errors;
    format!(r#"tests="{}" failures="{failures}" errors="{errors}""#, items.len().max(1))
}

fn result(item: Item<'_>, room: &mut Room) -> Option<String> {
    let message = within(&mut room.messages, || escape(&item.message()));
    let message = message.as_deref().unwrap_or(TRIMMED);
    let tag = match item.status() {
        ItemStatus::Passed => {
            return item.pass_note().map(|it| format!("<system-out>{}</system-out>", escape(&it)));
        }
        ItemStatus::Skipped => return Some(format!(r#"<skipped message="{message}"/>"#)),
        ItemStatus::Known => {
            return Some(format!(r#"<skipped message="known failure: {message}"/>"#));
        }
        ItemStatus::Failed | ItemStatus::Missing => "failure",
        ItemStatus::Error => "error",
    };
    let details = || item.details().lines().map(escape).collect::<Vec<_>>().join("\n");
    let details = within(&mut room.details, details);
    Some(format!(r#"<{tag} message="{message}">{}</{tag}>"#, details.as_deref().unwrap_or(TRIMMED)))
}

/// Jenkins takes what is before the last dot for the package, so dots stand for folders only.
fn class_name(file: &str) -> String {
    let stem =
        if is_scenario_file(file.as_ref()) { &file[..file.len() - ".scn".len()] } else { file };
    stem.replace('.', "_").replace('/', ".")
}

/// Escapes one line. XML needs the escapes of HTML, and [`printable`] replaces what it forbids.
fn escape(text: &str) -> String {
    maud::html! { (printable(text)) }.into_string()
}
