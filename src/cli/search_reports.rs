//! Where the results of `stress` and `mutants` go.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};

use super::flags::Format;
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
    /// Does the `work` of a `command` that reads the files `inputs`. If that ends without a result,
    /// the reports say why, so that no green report of an earlier run is left.
    pub(super) fn around(
        &self,
        command: &'static str,
        inputs: &[PathBuf],
        project: &Project,
        work: impl FnOnce() -> Result<Exit, Fatal>,
    ) -> Result<Exit, Fatal> {
        ReportFile::check_paths(&self.report)?;
        let is_report = |input: &&PathBuf| self.report.iter().any(|it| it.is_at(input));
        if let Some(input) = inputs.iter().find(is_report) {
            return Err(format!("a report would replace {}", input.display()).into());
        }
        work().inspect_err(|fatal| {
            let remarks = vec![fatal.to_string()];
            let cards = Cards { command, passed: false, remarks, cards: Vec::new() };
            let json = serde_json::json!({ "version": 1, "problems": cards.remarks });
            self.save(project, &cards, &|out| writeln!(out, "{json:#}"));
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
        Ok(self.save(project, cards, json))
    }

    fn save(&self, project: &Project, cards: &Cards<'_>, json: Json<'_>) -> Exit {
        let save = |file: &ReportFile<Kind>| {
            let written = file.write_with(|out, earlier| match file.kind {
                Kind::Markdown => markdown::cards(out, cards, earlier),
                Kind::Html => html::cards::write(out, cards),
                Kind::Json => json(out),
            });
            file.exit(written, project)
        };
        self.report.iter().map(save).fold(Exit::Success, Exit::max)
    }
}
