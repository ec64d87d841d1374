//! The files of `scn judge --report`.

use std::io::Write;
use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;

use super::{Exit, Fatal, Project};
use crate::files::{real, write_whole};
use crate::judge::class::Solution;
use crate::report::findings::{Findings, data};
use crate::report::html::class;
use crate::runner::is_scenario_file;
use crate::settings::SETTINGS_FILE;
use crate::text::cause;

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Html,
    Csv,
    Json,
}

#[derive(Clone)]
pub(super) struct ClassReport {
    kind: Kind,
    path: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum BadReport {
    #[error("expected KIND=FILE, such as html=class.html")]
    Shape,
    #[error("the kinds are html, csv and json")]
    Kind,
    #[error("a report can't take the place of a .scn file or of the settings")]
    Reserved,
}

impl FromStr for ClassReport {
    type Err = BadReport;

    fn from_str(word: &str) -> Result<Self, BadReport> {
        let parts = word.split_once('=').filter(|(_, path)| !path.is_empty());
        let (kind, path) = parts.ok_or(BadReport::Shape)?;
        let kind = Kind::from_str(kind, true).map_err(|_| BadReport::Kind)?;
        let path = PathBuf::from(path);
        if is_scenario_file(&path) || path.ends_with(SETTINGS_FILE) {
            return Err(BadReport::Reserved);
        }
        Ok(Self { kind, path })
    }
}

impl ClassReport {
    /// Says so if that fails.
    pub(super) fn save(&self, findings: &Findings, project: &Project) -> Exit {
        let write = |out: &mut dyn Write| match self.kind {
            Kind::Html => class::write(out, findings),
            Kind::Csv => data::csv_file(out, findings),
            Kind::Json => data::json(out, findings),
        };
        let Err(error) = write_whole(&self.path, write) else { return Exit::Success };
        let why = format!("the report {} can't be written: {}", self.path.display(), cause(&error));
        Fatal::from(why).report(&project.console)
    }
}

/// Refuses a report that would replace a solution or another report.
pub(super) fn check_paths(reports: &[ClassReport], solutions: &[Solution]) -> Result<(), Fatal> {
    for (index, ClassReport { path, .. }) in reports.iter().enumerate() {
        let (shown, is_there) = (path.display(), |other: &PathBuf| real(other) == real(path));
        if solutions.iter().any(|solution| is_there(&solution.path)) {
            return Err(format!("the report would replace {shown}, which is to be judged").into());
        }
        if reports[..index].iter().any(|earlier| is_there(&earlier.path)) {
            return Err(format!("two reports would be written to {shown}").into());
        }
    }
    Ok(())
}
