//! What the checks of a file share, and what they find.

use std::path::{Path, PathBuf};

use super::growth::Growth;
use super::{Draft, Scenario};
use crate::syntax::{Diagnostic, Source, tree};

/// What the scenarios of a file share.
pub(super) struct Context<'a> {
    pub source: &'a Source,
    pub folder: &'a Path,
    pub header: &'a tree::Header,
    pub growth: &'a Growth,
}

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
