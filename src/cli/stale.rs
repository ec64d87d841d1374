//! Replaces the reports of an earlier run with red ones, for a run that is refused or killed.
//!
//! Such a run may not know what it would have read. So it keeps every file that the command line or
//! the settings name for another purpose, and every file that does not look like a report.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Command;
use toml::de::{DeTable, DeValue};

use super::Fatal;
use super::reports::{ReportFile, ReportKind};
use crate::files::real;
use crate::runner::{About, Problem, Run, absolute};
use crate::settings::nearest_settings;
use crate::syntax::Source;

/// The text of the settings file. `Settings` refuses a broken file, but a refused run must still find
/// its reports and baselines in it.
pub(super) struct RawSettings {
    folder: PathBuf,
    /// None if there is a file, and it can't be read.
    text: Option<String>,
}

impl RawSettings {
    pub(super) fn read(path: Option<&Path>) -> Self {
        let text = |path| Source::open(path).ok().map(|source| source.text().to_owned());
        Self {
            folder: path.and_then(Path::parent).unwrap_or(Path::new("")).to_owned(),
            text: path.map_or(Some(String::new()), text),
        }
    }

    /// Whether any profile may name the file of `report` as something else, such as a baseline.
    pub(super) fn may_need(&self, report: &ReportFile) -> bool {
        let Some(text) = &self.text else {
            return report.kind == ReportKind::Json && real(&report.path).exists();
        };
        let lines = text.lines().map(str::trim_start).filter(|line| !line.starts_with('#'));
        let is_in_key = |c: char| c.is_ascii_alphanumeric() || c == '-';
        let mut values = lines.map(|line| line.trim_start_matches(is_in_key));
        values.any(|value| value.split(['"', '\'']).any(|it| names(&self.folder, it, report)))
    }

    /// The reports of a profile, or else of the top level. For an unknown profile, these are the
    /// reports of all profiles.
    fn reports(&self, profile: Option<&str>) -> Vec<ReportFile> {
        let top = DeTable::parse_recoverable(self.text.as_deref().unwrap_or_default()).0;
        let top = DeValue::Table(top.into_inner());
        let profiles = top.get("profile").and_then(|it| it.get_ref().as_table());
        let listed: Vec<_> = match (profile, profiles) {
            (Some(name), Some(profiles)) => match profiles.get(name) {
                Some(table) => self.reports_in(table.get_ref()),
                None => profiles.values().flat_map(|it| self.reports_in(it.get_ref())).collect(),
            },
            _ => Vec::new(),
        };
        if listed.is_empty() { self.reports_in(&top) } else { listed }
    }

    /// A report counts under any key, since the key may be what was mistyped.
    fn reports_in(&self, table: &DeValue<'_>) -> Vec<ReportFile> {
        let values = table.as_table().into_iter().flat_map(|table| table.values());
        let values = values.flat_map(|value| {
            value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| &list[..])
        });
        let reports = values.filter_map(|it| ReportFile::parse(it.get_ref().as_str()?.into()).ok());
        reports.map(|it| ReportFile { path: self.folder.join(&it.path), ..it }).collect()
    }
}

/// Whether `text` is the path of `report`, or a command that has it as a word.
fn names(folder: &Path, text: &str, report: &ReportFile) -> bool {
    let mut paths = text.split_whitespace().chain([text]);
    paths.any(|path| report.is_at(&folder.join(path)))
}

pub(super) fn settings_path(named: Option<&Path>) -> Option<PathBuf> {
    named.map(Path::to_owned).or_else(|| nearest_settings(&absolute(Path::new("."))))
}

/// A run that has nothing to report but why it did not end.
pub(super) fn aborted(why: impl ToString, about: Option<About>) -> Run<'static> {
    Run { about, problems: vec![Problem::trouble(why.to_string())], ..Run::default() }
}

/// Replaces the earlier reports of a command line whose flags or settings were refused.
pub(super) fn refused(words: &[OsString], scn: &Command, fatal: &Fatal) {
    // `--flag=value` counts as two words.
    let words = words
        .iter()
        .skip(1)
        .filter_map(|word| word.to_str())
        .flat_map(|word| word.splitn(if word.starts_with("--") { 2 } else { 1 }, '='));
    let words: Vec<_> = words.collect();
    let value = |flag| words.windows(2).rfind(|pair| pair[0] == flag).map(|pair| pair[1]);
    let (config, profile) = (value("--config"), value("--profile"));
    let is_command = |word: &&&str| {
        scn.find_subcommand(word).is_some() && ![config, profile].contains(&Some(word))
    };
    let is_help = matches!(fatal, Fatal::Usage(usage) if !usage.use_stderr());
    let command = words.iter().find(is_command).copied().unwrap_or_default();
    if is_help || !["run", "stress", "mutants"].contains(&command) {
        return;
    }

    let settings = RawSettings::read(settings_path(config.map(Path::new)).as_deref());
    let mut reports: Vec<_> =
        words.iter().filter_map(|word| ReportFile::parse(word.into()).ok()).collect();
    if reports.is_empty() && command == "run" {
        reports = settings.reports(profile);
    }
    let run = aborted(fatal, None);
    for report in reports.iter().filter(|report| report.holds_a_report()) {
        if !settings.may_need(report)
            && !words.iter().any(|word| names(Path::new("."), word, report))
        {
            // The status is 2 whether or not this works.
            _ = report.write(&run);
        }
    }
}
