//! Compares what a probe has found with the table that the settings already have.

use toml_edit::DocumentMut;

use super::found::Found;
use super::write::{BadPlace, is_ours, table_at};
use crate::capabilities::table::meaning;
use crate::model::Spawns;

/// A sentence for each thing that the user has to decide. Marks the lines of `found` that contradict
/// the table at this `path` of `settings`. A doubtful line that the table has counts as confirmed.
pub(crate) fn objections(
    settings: &str,
    path: &[&str],
    found: &mut Found,
) -> Result<Vec<String>, BadPlace> {
    const STAYS: &str = "The key stays as it is: fix the engine, or change the key by hand";
    let mut document: DocumentMut = settings.parse()?;
    let (table, game) = (&*table_at(&mut document, path)?, path[path.len() - 1]);
    let written = |key: &str| {
        let value = table.get(key)?.clone().into_value().ok()?;
        Some(value.decorated("", "").to_string())
    };
    let mut objections = Vec::new();
    for (key, _) in table.iter() {
        // A key that the user wrote may lie beyond what a probe tries.
        let was_probed = table.key(key).is_some_and(|key| is_ours(key.leaf_decor()));
        if was_probed && found.lines.iter().all(|line| line.key != key) {
            let old = written(key).unwrap_or_default();
            objections.push(format!(
                "the table has `{key} = {old}`, but the probe now finds no such key. {STAYS}"
            ));
        }
    }
    for line in &mut found.lines {
        let (key, new) = (line.key, &line.value);
        match written(key) {
            Some(old) if meaning(game, key, &old) == meaning(game, key, new) => {
                line.is_doubtful = false
            }
            // The probe only assumes that spawns are uniform, so it does not object to a weaker claim.
            Some(old) if old == "true" && new.contains(Spawns::UNIFORM) => line.notes.truncate(1),
            Some(old) => {
                objections.push(format!(
                    "the table has `{key} = {old}`, but the probe finds `{key} = {new}`. {STAYS}"
                ));
                line.contradicts = true;
            }
            None => {
                // An engine that was probed before, and had no rules of its own, has changed its play.
                line.is_doubtful |= key == "rules" && is_ours(table.decor());
                objections.extend(line.is_doubtful.then(|| format!(
                    "`{key} = {new}` may be a bug, so it is only a comment: {}. If the engine is meant to be so, \
                     take off the `#`, or have it answer `unsupported` to what it does not play",
                    line.notes.join("; ")
                )));
            }
        }
    }
    Ok(objections)
}
