//! `scn run --update`

use rayon::prelude::*;

use super::subject::gave_up;
use super::{Fatal, Project, stamps};
use crate::check::{File, Scenario};
use crate::edit::{self, Update, diff};
use crate::model::Limits;
use crate::report::draw::{Screen, Tone};
use crate::runner::{Case, Engine, Problem, Selection, Suite};
use crate::text::count;

/// Rewrites the files of `suite`, which the caller then reads again and runs. What changed goes to
/// standard output if that is `for_people`, else to standard error.
pub(super) fn apply(
    project: &Project,
    suite: &Suite,
    selection: &Selection,
    engine: &Engine,
    limits: Limits,
    for_people: bool,
    only_blanks: bool,
) -> Result<Option<Problem>, Fatal> {
    let is_on_disk = |file: &File| file.path.as_ref().is_some_and(|path| path.is_file());
    if let Some(file) = suite.files.iter().find(|file| file.is_valid() && !is_on_disk(file)) {
        return Err(format!("`--update` rewrites files, and {} is not a file", file.name).into());
    }
    let show = |draw: &dyn Fn(&mut Screen)| {
        if for_people {
            return project.console.show(draw);
        }
        project.console.remark(draw);
        Ok(())
    };
    let files: Vec<_> = suite.files.iter().filter(|file| file.is_valid()).collect();
    let plan = |&file: &&File| {
        let chosen = |scenario: &Scenario| selection.selects(&Case { file, scenario });
        let mut update = edit::update(file, chosen, engine, limits);
        if only_blanks {
            update.keep_to_blanks();
        }
        update
    };
    let updates: Vec<_> = files.par_iter().map(plan).collect();
    gave_up(engine).map_or(Ok(()), Err)?;
    let mut errors =
        files.iter().zip(&updates).filter_map(|(file, it)| Some((file, it.engine_error.as_ref()?)));
    if let Some((file, (name, error))) = errors.next() {
        let message = format!(
            "nothing was updated, since play broke off in {}: {error}",
            Case::id_of(&file.name, name)
        );
        return Ok(Some(Problem::trouble(message)));
    }

    let (mut problem, mut values, mut blanks, mut saved) = (None, 0, 0, 0);
    for (file, update) in files.iter().zip(&updates).filter(|(_, it)| !it.edits.is_empty()) {
        let text = update.applied(&file.source);
        if let Err(why) = edit::save(file, &text) {
            let message = format!("{} was not updated: {why}", file.name);
            project.console.error(&message);
            problem = Some(Problem::trouble("not every file could be updated"));
            continue;
        }
        file.path.iter().for_each(|path| stamps::note_own_write(path));
        (values, saved) = (values + update.edits.len(), saved + 1);
        blanks += update.edits.iter().filter(|edit| edit.fills_blank).count();
        show(&|screen| diff::draw(screen, &file.name, file.source.text(), &text))?;
    }
    show(&|screen| {
        files.iter().zip(&updates).for_each(|(file, update)| refusals(screen, file, update));
        let mut edits = updates.iter().flat_map(|update| &update.edits);
        let ragged =
            edits.any(|it| !it.check.contains(it.span) && it.text.len() != it.span.range().len());
        let advice = if ragged { "; `scn fmt` lines up the tables" } else { "" };
        let written = format!("{} in {}", count(values, "value"), count(saved, "file"));
        let kinds = format!(
            "{} filled, {} replaced",
            count(blanks, "blank"),
            count(values - blanks, "value")
        );
        let summary = match values {
            0 => "nothing was updated".to_owned(),
            _ => format!("updated {written}, from {}: {kinds}{advice}", engine.name()),
        };
        screen.line(Tone::Strong, &summary).end_line();
    })?;
    Ok(problem)
}

fn refusals(screen: &mut Screen, file: &File, update: &Update) {
    for (&check, reason) in &update.refusals {
        let name = file.source.used_file(check).map_or(&file.name, |used| &used.name);
        let place = format!("{name}:{}:", file.source.line_of(check));
        screen.put(Tone::Warning, "left alone").spaces(1).put(Tone::Plain, &place).spaces(1);
        screen.line(Tone::Plain, &reason.to_string());
    }
}
