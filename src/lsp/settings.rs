//! What the nearest `scn.toml` says of the engine that a file's scenarios are for.

use std::path::{Path, PathBuf};

use crate::capabilities::Tables;
use crate::runner::{Engine, nearest_settings};
use crate::syntax::{Diagnostic, Source};

#[derive(Default)]
pub(super) struct Settings {
    /// The folder that ids are relative to.
    pub root: Option<PathBuf>,
    /// The built-in engine, under the `[plays]` tables. It has no process to start.
    pub engine: Engine,
    /// Whether `scn run` plays on the user's engine, whose results can't be known here.
    pub names_engine: bool,
    /// What takes the place of the seed from each scenario's id.
    pub seed: Option<u64>,
    /// Why the file can't be read, with its place.
    pub error: Option<String>,
}

impl Settings {
    pub(super) fn for_file(scenarios: Option<&Path>) -> Self {
        let Some(path) = scenarios.and_then(Path::parent).and_then(nearest_settings) else {
            return Self::default();
        };
        let failed = |line: Option<usize>, error: Diagnostic| {
            let line = line.map(|line| format!(":{line}")).unwrap_or_default();
            Self { error: Some(format!("{}{line}: {error}", path.display())), ..Self::default() }
        };
        // Reading a pipe could wait for ever.
        let source = match path.is_file() {
            true => Source::open(&path),
            false => Err(Diagnostic::of_file("it is not a plain file")),
        };
        let settings = match source {
            Ok(source) => Self::read(&source)
                .unwrap_or_else(|error| failed(error.span.map(|at| source.line_of(at)), error)),
            Err(error) => failed(None, error),
        };
        Self { root: path.parent().map(Path::to_owned), ..settings }
    }

    fn read(source: &Source) -> Result<Self, Diagnostic> {
        let engine = Engine { plays: Tables::read(source, None)?, ..Engine::default() };
        let keys: toml::Table = toml::from_str(source.text()).unwrap_or_default();
        let seed = keys.get("seed").and_then(|seed| match seed {
            toml::Value::Integer(number) => u64::try_from(*number).ok(),
            other => other.as_str()?.parse().ok(),
        });
        Ok(Self { engine, names_engine: keys.contains_key("engine"), seed, ..Self::default() })
    }
}
