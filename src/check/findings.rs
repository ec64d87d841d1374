//! What the checks of a file find.

use std::path::PathBuf;

use super::{Draft, Scenario};
use crate::syntax::Diagnostic;

#[derive(Default)]
pub(super) struct Findings {
    pub scenarios: Vec<Scenario>,
    pub drafts: Vec<Draft>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub inputs: Vec<PathBuf>,
}

impl Findings {
    pub(super) fn append(&mut self, other: Self) {
        self.scenarios.extend(other.scenarios);
        self.drafts.extend(other.drafts);
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
        self.inputs.extend(other.inputs);
    }
}
