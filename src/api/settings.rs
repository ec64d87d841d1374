//! Finds what the settings say that a Rust engine plays.

use std::path::Path;

use crate::capabilities::Tables;
use crate::paths::canonical;
use crate::runner::nearest_settings;
use crate::syntax::{Diagnostic, Source};

#[derive(Debug, thiserror::Error)]
#[error("error: {place}: {why}")]
pub(super) struct BadSettings {
    place: String,
    why: Box<Diagnostic>,
}

/// From the settings that are nearest to the `scenarios`, or else to the folder `here`.
pub(super) fn plays(scenarios: &Path, here: &Path) -> Result<Tables, BadSettings> {
    let beside = canonical(scenarios).ok().and_then(|path| nearest_settings(&path));
    let Some(path) = beside.or_else(|| nearest_settings(here)) else {
        return Ok(Tables::default());
    };
    let bad = |line: Option<usize>, why| {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        BadSettings { place: format!("{}{line}", path.display()), why: Box::new(why) }
    };
    let source = Source::open(&path).map_err(|why| bad(None, why))?;
    Tables::read(&source, None).map_err(|why| bad(why.span.map(|span| source.line_of(span)), why))
}
