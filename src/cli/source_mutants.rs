//! `scn mutants --source`

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::progress::Progress;
use super::subject::{EngineFlags, uncopied};
use super::{Fatal, Project};
use crate::edit::rewrite;
use crate::engine::Launcher;
use crate::games;
use crate::interpreter::Status;
use crate::model::Limits;
use crate::paths::canonical;
use crate::process::{Replica, git};
use crate::report::draw::Tone;
use crate::runner::{Case, Selection, Suite, relative, shown};
use crate::search::mutants::{Catcher, Mutant, MutantResult, Place, SEED};
use crate::search::source::{Change, Language, Trial, changes};
use crate::search::up_to_first;
use crate::syntax::Source;
use crate::text::{cause, count, quote, shorten};

const MOST_MEMORY: u64 = 1 << 30;

#[derive(clap::Args)]
#[command(next_help_heading = "Mutants of your own engine (it runs with your rights)")]
pub(super) struct SourceFlags {
    /// Make small changes to this file of your engine, in a copy (repeatable)
    #[arg(long, value_name = "FILE")]
    pub source: Vec<PathBuf>,

    /// Append the scenarios that are missing to this file
    #[arg(long, value_name = "FILE", requires = "source")]
    write: Option<PathBuf>,

    /// The seed of the search
    #[arg(long, value_name = "N", default_value_t = SEED, value_parser = super::flags::seed)]
    seed: u64,

    /// How many games the search plays [default: 3000, or 300 of a built-in game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    cases: Option<u32>,

    #[command(flatten)]
    pub engine: EngineFlags,
}

/// One change to a source file, with what is known of it.
struct Candidate {
    file: PathBuf,
    original: Arc<[u8]>,
    change: Change,
    mutant: Mutant,
}

/// Sorts the `cases` so that small scenarios which are played once come first. They are quick to
/// try, and the best to name in a report.
pub(super) fn catchers<'a>(cases: &mut [Case<'a>]) -> Vec<Catcher<'a>> {
    cases.sort_by_key(|it| (it.scenario.random.is_some(), it.scenario.setup.size().area()));
    cases.iter().map(|it| Catcher { id: it.id(), scenario: it.scenario }).collect()
}

/// Tries the mutants. With `--write`, the search is repeated from the new scenarios until it finds
/// no more, so that the next run of the command finds none either.
pub(super) fn try_all(
    flags: &SourceFlags,
    project: &Project,
    paths: &[PathBuf],
    selection: &Selection,
    limits: Limits,
) -> Result<Vec<Mutant>, Fatal> {
    let (mut candidates, mut files) = (Vec::new(), Vec::new());
    for path in &flags.source {
        let file = canonical(path).map_err(|why| format!("{}: {}", path.display(), cause(&why)))?;
        if !files.contains(&file) {
            candidates.extend(read(&file, project, selection)?);
            files.push(file);
        }
    }
    let mut suite = project.load(paths);
    loop {
        let is_open = |it: &&mut Candidate| matches!(it.mutant.result, MutantResult::Alike);
        let mut open: Vec<_> = candidates.iter_mut().filter(is_open).collect();
        judge(flags, project, (&suite, selection, limits), &files, &mut open)?;
        let Some(path) = &flags.write else { break };
        let written = append(path, open.iter().filter_map(|it| it.mutant.result.remedy()))?;
        let before = std::mem::replace(&mut suite, project.suite(paths)).cases().count();
        let is_in_suite = suite.cases().count() > before;
        if written > 0 {
            let aside =
                if is_in_suite { "" } else { ", which is not among the paths of the suite" };
            let note =
                format!("{} written to {}{aside}", count(written, "scenario"), path.display());
            project.console.remark(|screen| _ = screen.line(Tone::Plain, &note));
        }
        if !is_in_suite {
            break;
        }
    }
    Ok(candidates.into_iter().map(|it| it.mutant).collect())
}

/// The mutants of `file` that belong to the shard.
fn read(file: &Path, project: &Project, selection: &Selection) -> Result<Vec<Candidate>, Fatal> {
    const LARGEST_KIB: usize = 256;
    let name = relative(file, &project.settings.root);
    let language = Language::of(file)
        .ok_or_else(|| format!("{name}: `--source` knows {}", Language::NAMES))?;
    let bytes = std::fs::read(file).map_err(|why| format!("{name}: {}", cause(&why)))?;
    if bytes.len() > LARGEST_KIB << 10 {
        return Err(format!("{name} is past the limit of {LARGEST_KIB} KiB for `--source`").into());
    }
    let mut changes = changes(language, &bytes);
    if changes.is_empty() {
        return Err(format!("{name} has no code that `--source` can change").into());
    }
    if let Some(shard) = selection.shard {
        changes.retain(|it| shard.holds(&format!("{name} {:?} {}", it.place, it.new)));
    }
    let bytes = Arc::<[u8]>::from(bytes);
    let candidate = |change: Change| {
        let Change { place, new, kind } = &change;
        let (before, old) = (&bytes[..place.start], &bytes[place.clone()]);
        let content = change.applied_to(&bytes);
        let start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let first_line = |text: &[u8]| {
            let text =
                String::from_utf8_lossy(text.split(|&it| it == b'\n').next().unwrap_or(text));
            shorten(text.trim(), 200).into_owned()
        };
        let message = match &**new {
            "" | ";" | "pass" => format!("{} is dropped", quote(&first_line(old))),
            _ => format!("{} becomes {}", quote(&first_line(old)), quote(new)),
        };
        let line = 1 + memchr::memchr_iter(b'\n', before).count();
        let lines = [&*bytes, &content].map(|it| first_line(&it[start..]));
        let place = Some(Place { file: name.clone(), line, lines });
        let mutant =
            Mutant { game: String::new(), name: kind, message, place, result: MutantResult::Alike };
        Candidate { file: file.to_owned(), original: bytes.clone(), change, mutant }
    };
    Ok(changes.into_iter().map(candidate).collect())
}

/// Gives each candidate its result.
fn judge(
    SourceFlags { engine, seed, cases, .. }: &SourceFlags,
    project: &Project,
    (suite, selection, limits): (&Suite, &Selection, Limits),
    files: &[PathBuf],
    candidates: &mut [&mut Candidate],
) -> Result<(), Fatal> {
    project.require_valid(suite)?;
    let home = project.home_of("engine");
    let holds_all = |folder: &&Path| files.iter().all(|file| file.starts_with(folder));
    let common = home.ancestors().find(holds_all).unwrap_or(&home);
    let top = git::top(common).unwrap_or(common);
    let copy =
        || Replica::empty(top).and_then(|mut it| it.copy(top).map(|()| it)).map_err(uncopied);
    let start = |copy: &Replica| {
        engine.built_in_copy(copy, project).map(|it| it.within_memory(MOST_MEMORY))
    };

    let selected = selection.in_all_shards(suite);
    let first = copy()?;
    let (right, tables) = (start(&first)?, &project.settings.plays);
    let mut trial = Trial { suite: Vec::new(), tours: Vec::new(), right: &right, tables, limits };
    let mut passing = Vec::new();
    for &case in &selected {
        let outcome = trial.outcome(case.scenario, &right);
        if let Some(evidence) = outcome.evidence().filter(|_| outcome.status().is_bad()) {
            let why = "does not pass on a copy of the engine, so it would catch every mutant";
            return Err(Fatal::WithAttachments(
                format!("{} {why}", case.id()),
                evidence.of_engine(),
            ));
        }
        passing.extend((outcome.status() == Status::Passed).then_some(case));
    }
    trial.suite = catchers(&mut passing);
    let Some(game) = passing.first().map(|it| &it.scenario.game().name) else {
        return Err(format!("no scenario ran: {}", suite.why_nothing_ran(selected.len())).into());
    };
    trial.tours = project.tours(&passing, &right, *seed, cases.map(|it| it as usize));
    engine.require_relative(top, project, &trial.tours)?;

    let mut second = copy()?;
    for file in files.chunks(1) {
        let breaks =
            |copy: &Replica| start(copy).ok().is_none_or(|it| trial.objection(&it).is_some());
        if !second.with_changed(file, None, breaks).map_err(uncopied)? {
            return Err(format!(
                "a change to {} does not reach the engine. Name a file that it uses, load it by a relative \
                 path and not from an editable install, or set `build` if it is compiled",
                shown(&file[0])
            )
            .into());
        }
    }
    for tour in &mut trial.tours {
        tour.varies = true;
        while tour.advance(&right).is_some() {}
    }
    if trial.remedy(&start(&second)?, "").is_some() {
        let why = "the engine plays a game differently when it is played again, so every mutant would differ; \
                   `scn stress` shows such a game";
        return Err(why.into());
    }

    let idle = Mutex::new(vec![second]);

    let results = Progress::during(candidates.len(), |progress| {
        let try_one = |at: usize| {
            let Candidate { file, original, change, mutant } = &*candidates[at];
            let content = &change.applied_to(original);
            let result_in = |copy: &Replica| {
                let Ok(engine) = start(copy) else { return MutantResult::Unviable };
                let name = format!("catches {}", mutant.title());
                (trial.objection(&engine))
                    .or_else(|| trial.remedy(&engine, &name).map(MutantResult::Missed))
                    .unwrap_or(MutantResult::Alike)
            };
            let spare = idle.lock().pop();
            let mut copy = spare.map_or_else(copy, Ok).map_err(|why| why.to_string())?;
            let result = copy.with_changed(std::slice::from_ref(file), Some(content), result_in);
            idle.lock().push(copy);
            progress.advance(matches!(result, Ok(MutantResult::Missed(_))));
            result.map_err(|why| uncopied(why).to_string())
        };
        up_to_first(candidates.len(), try_one, Result::is_err)
    });
    for (candidate, result) in candidates.iter_mut().zip(results) {
        (candidate.mutant.game, candidate.mutant.result) = (game.clone(), result?);
    }
    right.gave_up().map_or(Ok(()), |why| Err(why.to_string().into()))
}

/// Adds the scenarios of these `texts` that the file lacks, and returns their number.
fn append<'a>(path: &Path, texts: impl Iterator<Item = &'a str>) -> Result<usize, Fatal> {
    let name = path.display().to_string();
    let source = Source::open_or_empty(path).map_err(|why| Fatal::unreadable(&name, &why))?;
    let (mut all, mut written) = (source.text().replace("\r\n", "\n"), 0);
    let known = all.len();
    for text in texts {
        let (header, scenario) =
            text.split_at(text.find("scenario \"").expect("it has a scenario"));
        let (head, body) = scenario.split_once("\" {\n").expect("it has a body");
        if all.contains(&format!("\" {{\n{body}")) {
            continue;
        }
        let numbered = (2..).map(|number| format!("{head} ({number})\""));
        let mut heads = [format!("{head}\"")].into_iter().chain(numbered);
        let head = heads.find(|it| !all.contains(it)).expect("there is no end of them");
        all += &format!("{}{head} {{\n{body}", if all.trim().is_empty() { header } else { "\n" });
        written += 1;
    }
    if written > 0 {
        let line_end = if source.text().contains("\r\n") { "\r\n" } else { "\n" };
        let text = source.text().to_owned() + &all[known..].replace('\n', line_end);
        let file = games::check(name.clone(), std::path::absolute(path).ok(), Source::new(&text));
        let unwritten =
            |why: &dyn Display| format!("the scenarios can't be added to {name}: {why}");
        file.errors.first().map_or(Ok(()), |why| Err(unwritten(why)))?;
        rewrite(path, &source, &text).map_err(|why| unwritten(&why))?;
    }
    Ok(written)
}
