//! An obstacle fails a solution whatever its logic, as a debug line does. A run can work around it.

use crate::judge::program::{ProgramRun, SourceFile, output};
use crate::model::Judgement;
use crate::search::Finding;
use crate::search::finding::Obstacle;

/// The obstacles so far, in the order in which they were found.
#[derive(Default)]
pub(super) struct Obstacles {
    pub found: Vec<Obstacle>,
    /// Whether the answer touches a label, as in `time=3`.
    is_labelled: bool,
}

impl Obstacles {
    /// Adds the obstacle that failed this run, which should have printed `right`. Returns false if
    /// there is none, or if it is known already.
    pub(super) fn add_from(&mut self, ran: &ProgramRun, right: &str) -> bool {
        let (bare, labelled) = (last_number(&ran.output, false), last_number(&ran.output, true));
        // Digits in a word are mostly no answer, so they count only if they are the right one. A
        // decimal point is no label.
        let is_labelled =
            labelled == Some(right) && bare != labelled && ran.output.parse::<f64>().is_err();
        let found = match &ran.run_error {
            Some(error) => error.missing_file.clone().map(Obstacle::InputFile),
            None => (is_labelled || bare.is_some_and(|it| it != ran.output))
                .then_some(Obstacle::ExtraOutput),
        };
        let Some(new) = found.filter(|new| self.found.iter().all(|it| it.name() != new.name()))
        else {
            return false;
        };
        self.is_labelled |= is_labelled && new == Obstacle::ExtraOutput;
        self.found.push(new);
        true
    }

    /// The name of the file that the program reads its input from, if any.
    pub(super) fn file(&self) -> Option<&str> {
        self.found.iter().find_map(Obstacle::file)
    }

    pub(super) fn has_extra_output(&self) -> bool {
        self.found.contains(&Obstacle::ExtraOutput)
    }

    /// The part of an output that counts as the answer.
    pub(super) fn answer<'a>(&self, output: &'a str) -> &'a str {
        last_number(output, self.is_labelled).filter(|_| self.has_extra_output()).unwrap_or(output)
    }
}

/// An obstacle that no run could work around, and the changes to the source that remove it.
pub(super) fn in_source(
    finding: &Finding,
    source: &SourceFile,
) -> Option<(Obstacle, Vec<(String, String)>)> {
    let text = source.text().ok()?;
    let (obstacle, mut edits) = if finding.verdict == Judgement::CompileError {
        let headers = ["stdafx.h", "StdAfx.h", "Stdafx.h", "pch.h"];
        let name = headers.into_iter().find(|it| text.contains(it))?;
        // These come with the header in a new project of Visual Studio.
        let edits = [
            (format!("\"{name}\""), "<stdio.h>"),
            (format!("<{name}>"), "<stdio.h>"),
            ("_tmain".into(), "main"),
            ("_TCHAR".into(), "char"),
        ];
        (Obstacle::Header(name), edits.map(|(old, new)| (old, new.to_owned())).to_vec())
    } else {
        let file = finding.obstacles.iter().find_map(Obstacle::file);
        let name = file.filter(|_| finding.apart.is_none())?;
        let spellings = [name.to_owned(), name.replace('\\', r"\\")];
        let quoted = |it: &String| {
            ['"', '\'', '`'].map(|q| (format!("{q}{it}{q}"), format!("{q}/dev/stdin{q}")))
        };
        (Obstacle::InputFile(name.to_owned()), spellings.iter().flat_map(quoted).collect())
    };
    edits.retain(|edit| text.contains(&edit.0) && !source.edits.contains(edit));
    (!edits.is_empty()).then_some((obstacle, edits))
}

/// A line with several numbers is likely a row of a board. It counts only if no line has just one.
fn last_number(text: &str, is_labelled: bool) -> Option<&str> {
    let parts =
        |c: char| if is_labelled { !c.is_ascii_digit() && c != '-' } else { c.is_whitespace() };
    let numbers = |text| str::split(text, parts).filter(|it| output::answer(it).is_some());
    let line = text.lines().rfind(|&line| numbers(line).count() == 1);
    numbers(line.unwrap_or(text)).next_back()
}
