//! What has changed since a baseline.

/// How a scenario stands against the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// It fails, and did not fail in that way in the baseline.
    Regressed,
    /// It is skipped, and ran in the baseline.
    NewlySkipped,
    /// It fails as its `xfail` says, and had none in the baseline.
    NewlyXFailed,
    /// Each check that fails also failed in the baseline.
    Known,
    /// It passes, and failed in the baseline.
    Mended,
}

/// The scenarios that passed in the baseline and no longer exist.
pub(crate) struct Gone {
    pub scenarios: Vec<GoneScenario>,
    pub allowed: bool,
}

pub(crate) struct GoneScenario {
    pub file: String,
    pub name: String,
}

impl GoneScenario {
    pub(crate) fn id(&self) -> String {
        super::Case::id_of(&self.file, &self.name)
    }
}
