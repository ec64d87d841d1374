//! What the checks of a file share.

use std::path::Path;

use super::Games;
use super::declarations::Declarations;
use super::growth::Growth;
use crate::syntax::{Source, tree};

pub(super) struct Context<'a> {
    pub source: &'a Source,
    pub folder: &'a Path,
    pub header: &'a tree::Header,
    pub games: Games,
    pub declarations: &'a Declarations,
    pub growth: &'a Growth,
}

impl<'a> Context<'a> {
    /// The statements of the header, and then those of `scenario`.
    pub(super) fn statements(
        &self,
        scenario: &'a tree::Scenario,
    ) -> impl Iterator<Item = &'a tree::Statement> + Clone + use<'a> {
        self.header.statements.iter().chain(&scenario.statements)
    }
}
