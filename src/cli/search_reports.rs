//! Where the results of `stress` and `mutants` go.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};

use super::flags::Format;
use super::inputs::Inputs;
use super::reports::ReportFile;
use super::{Exit, Fatal, Project};
use crate::report::draw::Screen;
use crate::report::findings::cards::Cards;
use crate::report::{html, markdown};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct SearchReports {
    /// What goes to standard output
    #[arg(long, default_value = "human")]
    format: Format,

    /// Also write a markdown, html or json report (repeatable)
    #[arg(long, value_name = "KIND=FILE", value_parser = OsStringValueParser::new().try_map(ReportFile::<Kind>::parse))]
    report: Vec<ReportFile<Kind>>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Markdown,
    Html,
    Json,
}

type Json<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

impl SearchReports {
    /// Does the `work` of a `command` that reads the `files`. If that is killed or ends without a
    /// result, the reports say so, and no green report of an earlier search is left.
    pub(super) fn around(
        &self,
        command: &'static str,
        files: &[PathBuf],
        project: &Project,
        work: impl FnOnce() -> Result<Exit, Fatal>,
    ) -> Result<Exit, Fatal> {
        ReportFile::check_paths(&self.report, &Inputs::of(project, files))?;
        let save_problem = |file: &ReportFile<Kind>, problem: String| {
            let cards = Cards { command, passed: false, remarks: vec![problem], cards: Vec::new() };
            let json = serde_json::json!({ "version": 1, "problems": cards.remarks });
            save(file, project, &cards, &|out| writeln!(out, "{json:#}"));
        };
        for file in self.report.iter().filter(|it| it.path.is_file() && !it.is_appended_to()) {
            save_problem(file, "the search did not finish".to_owned());
        }
        work().inspect_err(|fatal| {
            self.report.iter().for_each(|it| save_problem(it, fatal.to_string()))
        })
    }

    pub(super) fn publish(
        &self,
        project: &Project,
        cards: &Cards<'_>,
        human: impl FnOnce(&mut Screen),
        json: Json<'_>,
    ) -> Result<Exit, Fatal> {
        match self.format {
            Format::Human => project.console.show(human),
            Format::Json => project.console.print(|out| json(out)),
        }?;
        let saved = self.report.iter().map(|file| save(file, project, cards, json));
        Ok(saved.fold(Exit::Success, Exit::max))
    }
}

fn save(file: &ReportFile<Kind>, project: &Project, cards: &Cards<'_>, json: Json<'_>) -> Exit {
    file.save_with(project, |out, earlier| match file.kind {
        Kind::Markdown => markdown::cards(out, cards, earlier),
        Kind::Html => html::cards::write(out, cards),
        Kind::Json => json(out),
    })
}
