//! What the checks of a file share, and what they find.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::attributes::Attributes;
use super::{Draft, Scenario};
use crate::syntax::{Diagnostic, LARGEST_FILE, Source, tree};

/// What the scenarios of a file share.
pub(super) struct Context<'a> {
    pub source: &'a Source,
    pub folder: &'a Path,
    pub header: &'a tree::Header,
    pub inherited: &'a Attributes,
    pub growth: &'a Growth,
}

/// The bytes that a file comes to with its header, set-ups, tables and inputs written out. Without a
/// limit on them, a small file could take all the memory there is.
#[derive(Default)]
pub(super) struct Growth(AtomicUsize);

impl Growth {
    const MOST: usize = 4 * LARGEST_FILE;

    /// Returns whether there was room for them.
    pub(super) fn add(&self, bytes: usize) -> bool {
        let sum = |total: usize| Some(total.saturating_add(bytes));
        self.0.fetch_update(Relaxed, Relaxed, sum).ok().and_then(sum) <= Some(Self::MOST)
    }

    pub(super) fn error(&self) -> Option<Diagnostic> {
        (self.0.load(Relaxed) > Self::MOST).then(|| {
            Diagnostic::of_file(format!(
                "with its header, set-ups, tables and inputs written out, the file is past the limit of {} MiB",
                Self::MOST >> 20
            ))
        })
    }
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
