//! An obstacle fails a solution whatever its logic, as a debug line does. A run can work around it.

use crate::judge::program::{ProgramRun, SourceFile, output};
use crate::model::Judgement;
use crate::search::Finding;
use crate::search::finding::Obstacle;

/// The obstacles so far, in the order in which they were found.
#[derive(Default)]
pub(super) struct Obstacles(pub Vec<Obstacle>);

impl Obstacles {
    /// The obstacle that failed this run, unless it is known already.
    pub(super) fn new_in(&self, ran: &ProgramRun) -> Option<Obstacle> {
        let found = match &ran.run_error {
            Some(error) => error.missing_file.clone().map(Obstacle::InputFile),
            None => (last_number(&ran.output).filter(|&number| number != ran.output))
                .map(|_| Obstacle::ExtraOutput),
        };
        found.filter(|found| self.0.iter().all(|known| known.name() != found.name()))
    }

    /// The name of the file that the program reads its input from, if any.
    pub(super) fn file(&self) -> Option<&str> {
        self.0.iter().find_map(Obstacle::file)
    }

    pub(super) fn has_extra_output(&self) -> bool {
        self.0.contains(&Obstacle::ExtraOutput)
    }

    /// The part of an output that counts as the answer.
    pub(super) fn answer<'a>(&self, output: &'a str) -> &'a str {
        last_number(output).filter(|_| self.has_extra_output()).unwrap_or(output)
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
fn last_number(text: &str) -> Option<&str> {
    let line = text.lines().rfind(|&line| numbers(line).count() == 1);
    numbers(line.unwrap_or(text)).next_back()
}

/// The whole numbers in `text`, also those that touch a label. `3.0` and `-1` have none.
fn numbers(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let is_other_number =
        |word: &str| word.contains(['.', '-', 'e']) && word.parse::<f64>().is_ok();
    let words = text.split_whitespace().map(|word| word.trim_end_matches('.'));
    words
        .filter(move |word| !is_other_number(word))
        .flat_map(|word| word.split(|c: char| !c.is_ascii_digit()))
        .filter(|digits| output::answer(digits).is_some())
}
