//! Puts what was found into the text of a settings file, and leaves the rest of it as it is.

use toml_edit::{Decor, DocumentMut, Item, RawString, Table};

use super::found::{Found, Note};
use crate::text::printable;

/// Begins each comment of the probe, so that the next probe can tell it from the user's comments.
const OURS: &str = "# probe:";
const CONFIRM: &str = "confirm each line, since a bug can look like a rule or a limit";
const DOUBT: &str = "take off the first # if this is no bug";

#[derive(Debug, thiserror::Error)]
pub(crate) enum BadPlace {
    #[error(transparent)]
    Syntax(#[from] toml_edit::TomlError),
    #[error("`{0}` is not a table")]
    NoTable(String),
}

/// `settings` with what was `found` in the table at this `path` of keys. A key that is there
/// keeps its value, and a doubtful line becomes a comment.
pub(crate) fn merged(settings: &str, path: &[&str], found: &Found) -> Result<String, BadPlace> {
    let mut document: DocumentMut = settings.parse()?;
    // Comments at the end of the file belong to what is above them, not to a new table.
    let last_words = text(Some(document.trailing())).to_owned();
    let table = table_at(&mut document, path)?;
    let is_new = table.is_implicit() || table.is_dotted();
    table.set_implicit(false);
    table.set_dotted(false);
    let mut heading = match is_new {
        true if settings.trim().is_empty() => String::new(),
        true if last_words.trim().is_empty() => "\n".to_owned(),
        true => format!("{}\n\n", last_words.trim_end()),
        false => users(table.decor()),
    };
    heading += &comments(&[&[CONFIRM.to_owned()], &found.remarks[..]].concat());
    table.decor_mut().set_prefix(heading);
    // The doubtful lines stand above the next key.
    let mut doubts = String::new();
    for line in &found.lines {
        if line.is_doubtful && !table.contains_key(line.key) {
            doubts += &comments(&line.notes);
            doubts += &format!("# {} = {}  {OURS} {DOUBT}\n", line.key, line.value);
            continue;
        }
        let item = table.entry(line.key).or_insert(Item::Value(line.value.parse()?));
        if let Some(value) =
            item.as_value_mut().filter(|it| text(it.decor().suffix()).contains(DOUBT))
        {
            value.decor_mut().set_suffix("");
        }
        if let Some(mut key) = table.key_mut(line.key) {
            // The evidence for the value that is there stays with it.
            let own = match line.contradicts && doubts.is_empty() {
                true => text(key.leaf_decor().prefix()).to_owned(),
                false if line.contradicts => users(key.leaf_decor()),
                false => users(key.leaf_decor()) + &comments(&line.notes),
            };
            key.leaf_decor_mut().set_prefix(std::mem::take(&mut doubts) + &own);
        }
    }
    if is_new {
        document.set_trailing("");
    }
    let merged = document.to_string();
    let has_crlf = settings.contains("\r\n");
    Ok(if has_crlf { merged.replace('\r', "").replace('\n', "\r\n") } else { merged })
}

pub(super) fn table_at<'a>(
    document: &'a mut DocumentMut,
    path: &[&str],
) -> Result<&'a mut Table, BadPlace> {
    path.iter().try_fold(document.as_table_mut(), |table, key| within(table, key))
}

/// Whether a probe has written above this key or heading.
pub(super) fn is_ours(decor: &Decor) -> bool {
    text(decor.prefix()).contains(OURS)
}

/// The table under `key`, which is made if there is none. A game's name may be in any letter case.
fn within<'a>(table: &'a mut Table, key: &str) -> Result<&'a mut Table, BadPlace> {
    let names = || table.iter().map(|(name, _)| name);
    let written = names().find(|&it| it == key).or(names().find(|it| it.eq_ignore_ascii_case(key)));
    let key = written.unwrap_or(key).to_owned();
    let item = table.entry(&key).or_insert_with(|| {
        let mut table = Table::new();
        table.set_implicit(true);
        Item::Table(table)
    });
    // An inline table has no room for comments.
    if let Some(inline) = item.as_inline_table() {
        *item = Item::Table(inline.clone().into_table());
    }
    item.as_table_mut().ok_or(BadPlace::NoTable(key))
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The user's own lines above a key or a heading.
fn users(decor: &Decor) -> String {
    let lines = text(decor.prefix()).split_inclusive('\n').filter(|line| line.ends_with('\n'));
    lines.filter(|line| !line.contains(OURS)).collect()
}

fn comments(notes: &[Note]) -> String {
    notes.iter().map(|note| format!("{OURS} {}\n", printable(note))).collect()
}
