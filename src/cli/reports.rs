//! Where the results of `run` go: standard output, and any number of files.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::{OsStringValueParser, TypedValueParser};

use super::inputs::Inputs;
use super::{Exit, Fatal, Project};
use crate::files::{append, discard, is_stream, real, write_whole};
use crate::report::human::{self, Detail};
use crate::report::{github, html, json, junit, markdown, tap};
use crate::runner::{Run, is_scenario_file};
use crate::settings::SETTINGS_FILE;
use crate::text::{all_of, cause};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct ReportFlags {
    /// Print a line for each scenario
    #[arg(short, long, overrides_with = "quiet")]
    verbose: bool,

    /// Print only the failures and the summary
    #[arg(short, long)]
    quiet: bool,

    /// What goes to standard output
    #[arg(long, default_value = "human")]
    format: Format,

    /// Also write a json, junit, tap, markdown or html report (repeatable)
    #[arg(long, value_name = "KIND=FILE", value_parser = OsStringValueParser::new().try_map(<ReportFile>::parse))]
    pub report: Vec<ReportFile>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Human,
    Json,
    Junit,
    Tap,
    Github,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum ReportKind {
    Json,
    Junit,
    Tap,
    Markdown,
    Html,
}

/// A value of `--report`. `scn judge` has kinds of its own.
#[derive(Clone)]
pub(super) struct ReportFile<K = ReportKind> {
    pub kind: K,
    pub path: PathBuf,
}

impl<K: ValueEnum> ReportFile<K> {
    pub(super) fn parse(word: OsString) -> Result<Self, String> {
        let parts = word.to_str().and_then(|word| word.split_once('='));
        let parts = parts.filter(|(_, path)| !path.is_empty());
        let (kind, path) = parts.ok_or("expected KIND=FILE, such as html=report.html")?;
        let kinds = K::value_variants().iter().filter_map(K::to_possible_value);
        let kinds = all_of(kinds.map(|it| it.get_name().to_owned()));
        let kind = K::from_str(kind, true).map_err(|_| format!("the kinds are {kinds}"))?;
        if is_scenario_file(Path::new(path)) || Path::new(path).ends_with(SETTINGS_FILE) {
            return Err("a report can't take the place of a .scn file or of the settings".into());
        }
        Ok(Self { kind, path: path.into() })
    }

    pub(super) fn is_at(&self, other: &Path) -> bool {
        real(&self.path) == real(other)
    }

    /// Refuses a report that would replace one of the `inputs`, or another report.
    pub(super) fn check_paths(reports: &[Self], inputs: &Inputs) -> Result<(), Fatal> {
        for (index, Self { path, .. }) in reports.iter().enumerate() {
            if let Some(lost) = inputs.at(path) {
                return Err(format!("the report {} would replace {lost}", path.display()).into());
            }
            if reports[..index].iter().any(|earlier| earlier.is_at(path)) {
                return Err(format!("two reports would be written to {}", path.display()).into());
            }
        }
        Ok(())
    }

    /// Other commands of a GitHub Actions step write to this file too.
    fn is_step_summary(&self) -> bool {
        std::env::var_os("GITHUB_STEP_SUMMARY").is_some_and(|path| self.is_at(path.as_ref()))
    }

    pub(super) fn is_appended_to(&self) -> bool {
        is_stream(&self.path) || self.is_step_summary()
    }

    /// `write` is told how many bytes the file has already.
    fn write_with(&self, write: impl Fn(&mut dyn Write, u64) -> io::Result<()>) -> io::Result<()> {
        match self.is_step_summary() {
            true => {
                append(&self.path, |out| write(out, self.path.metadata().map_or(0, |it| it.len())))
            }
            false => write_whole(&self.path, |out| write(out, 0)),
        }
    }

    /// Writes the report of a search. If that fails, this shows the error and removes the earlier
    /// report, since it may be green.
    pub(super) fn save_with(
        &self,
        project: &Project,
        write: impl Fn(&mut dyn Write, u64) -> io::Result<()>,
    ) -> Exit {
        let written = self.write_with(write);
        if written.is_err() && !self.is_appended_to() {
            discard(&self.path);
        }
        self.exit(written, project)
    }

    /// Prints an error if the report could not be `written`.
    pub(super) fn exit(&self, written: io::Result<()>, project: &Project) -> Exit {
        let Err(error) = written else { return Exit::Success };
        let why = format!("the report {} can't be written: {}", self.path.display(), cause(&error));
        Fatal::from(why).report(&project.console)
    }
}

impl ReportFile {
    /// Whether the file holds an earlier report of scn, of any kind.
    pub(super) fn holds_a_report(&self) -> bool {
        const MARKS: [&str; 8] = [
            "{\n  \"version\": 1,\n  \"seed\"",
            "{\n  \"version\": 1,\n  \"summary\"",
            "{\n  \"version\": 1,\n  \"success\"",
            "<testsuites name=\"scn\"",
            "TAP version 13\n1..",
            "## ✅ scn ",
            "## ❌ scn ",
            " - scn</title>",
        ];
        let mut start = Vec::new();
        if !self.is_appended_to() {
            _ = File::open(real(&self.path))
                .and_then(|file| file.take(1024).read_to_end(&mut start));
        }
        let start = String::from_utf8_lossy(&start).replace('\r', "");
        MARKS.iter().any(|mark| start.contains(mark))
    }

    /// Whether writing the report surely destroys nothing, even if the inputs of the run are not known.
    pub(super) fn is_safe_to_write(&self) -> bool {
        let extension = match self.kind {
            ReportKind::Json => "json",
            ReportKind::Junit => "xml",
            ReportKind::Tap => "tap",
            ReportKind::Markdown => "md",
            ReportKind::Html => "html",
        };
        let path = real(&self.path);
        !path.exists()
            || self.is_appended_to()
            || path.extension().is_some_and(|it| it == extension)
            || self.holds_a_report()
    }

    /// If the write fails, this removes the earlier report, since it may be green.
    pub(super) fn write(&self, run: &Run<'_>) -> io::Result<()> {
        self.write_or_keep(run).inspect_err(|_| {
            if self.holds_a_report() {
                discard(&self.path);
            }
        })
    }

    /// If the write fails, the earlier file stays. A baseline needs that.
    pub(super) fn write_or_keep(&self, run: &Run<'_>) -> io::Result<()> {
        self.write_with(|out, earlier| match self.kind {
            ReportKind::Json => json::write(out, run),
            ReportKind::Junit => junit::write(out, run),
            ReportKind::Tap => tap::write(out, run),
            ReportKind::Markdown => markdown::write(out, run, earlier),
            ReportKind::Html => html::write(out, run),
        })
    }

    /// Writes the report, and shows the error if that fails.
    pub(super) fn save(&self, run: &Run<'_>, project: &Project) -> Exit {
        self.exit(self.write(run), project)
    }
}

impl ReportFlags {
    /// How many boards before a failure the reports want.
    pub(super) fn frames(&self) -> usize {
        let has_html = self.report.iter().any(|report| report.kind == ReportKind::Html);
        if has_html { html::FRAMES } else { 1 }
    }

    pub(super) fn has_json(&self) -> bool {
        self.format == Format::Json
            || self.report.iter().any(|report| report.kind == ReportKind::Json)
    }

    pub(super) fn is_for_people(&self) -> bool {
        self.format == Format::Human
    }

    pub(super) fn print(&self, run: &Run<'_>, project: &Project) -> Result<(), Fatal> {
        let console = project.console;
        let detail = match (self.verbose, self.quiet) {
            (true, _) => Detail::Verbose,
            (_, true) => Detail::Quiet,
            _ => Detail::Normal,
        };
        // Scripts read the quiet output, so it holds nothing but the failures and the summary.
        if detail == Detail::Quiet && matches!(self.format, Format::Human | Format::Github) {
            console.remark(|screen| human::about(screen, run));
        }
        console.print(|out| match self.format {
            Format::Human => human::write(out, run, console.screen(), detail),
            Format::Github => {
                github::write(out, run, console.screen(), detail, &project.settings.root)
            }
            Format::Json => json::write(out, run),
            Format::Junit => junit::write(out, run),
            Format::Tap => tap::write(out, run),
        })
    }
}
