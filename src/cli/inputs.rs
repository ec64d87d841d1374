//! The files that a command reads, and so must not write.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Project;
use crate::files::real;
use crate::runner::{Suite, is_scenario_file};
use crate::settings::SETTINGS_FILE;

/// The paths have their links resolved.
pub(super) struct Inputs(HashSet<PathBuf>);

impl Inputs {
    /// The settings file, and each path that names a file.
    pub(super) fn of(project: &Project, typed: &[PathBuf]) -> Self {
        let mut inputs = Self(HashSet::new());
        inputs.add(&project.settings.file);
        for path in project.paths(typed) {
            let path = if path.as_os_str() == "-" { "/dev/stdin".into() } else { path };
            inputs.add(path.is_file().then_some(path));
        }
        inputs
    }

    pub(super) fn add(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.0.extend(paths.into_iter().map(|path| real(path.as_ref())));
    }

    pub(super) fn add_suite(&mut self, suite: &Suite) {
        for file in &suite.files {
            self.0.extend(file.path.clone());
            self.add(&file.inputs);
        }
    }

    /// Says what would be lost if a file were written at `path`.
    pub(super) fn at(&self, path: &Path) -> Option<&'static str> {
        let path = real(path);
        if self.0.contains(&path) {
            Some("a file that the run reads")
        } else if is_scenario_file(&path) {
            Some("a .scn file")
        } else {
            path.ends_with(SETTINGS_FILE).then_some("a settings file")
        }
    }
}
