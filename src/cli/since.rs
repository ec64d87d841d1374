//! `scn stress --since`: starts the project's engine at an earlier revision, and checks that it runs
//! the code of that revision.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::subject::{EngineFlags, uncopied};
use super::{Fatal, Project};
use crate::process::engine::Pool;
use crate::process::{Replica, git, holds_packages};
use crate::runner::shown;
use crate::search::source::{Imports, Language, Module};
use crate::search::tour::Tour;
use crate::text::quote;

pub(super) struct Revision<'a> {
    name: &'a str,
    commit: String,
    flags: &'a EngineFlags,
    project: &'a Project,
    replica: Replica,
    /// Whether the engine needs files that git ignores, which may have been built from later sources.
    needs_ignored: bool,
}

impl<'a> Revision<'a> {
    /// The copy at the revision with this `name`, and its engine, which plays the games of the `tours`.
    pub(super) fn check_out(
        name: &'a str,
        flags: &'a EngineFlags,
        project: &'a Project,
        tours: &[Tour],
    ) -> Result<(Self, Pool), Fatal> {
        let home = project.home_of("engine");
        let top = git::top(&home).ok_or("`--since` needs a git repository")?;
        let commit = git::commit(top, name).map_err(|why| {
            format!(
                "the revision {} is missing ({why}); fetch it, in a shallow clone with `git fetch --unshallow` \
                 or `git fetch --depth 1 origin COMMIT`",
                quote(name)
            )
        })?;
        flags.require_relative(top, project, tours)?;
        let untracked = git::paths(top, "ls-files", &["--others", "--directory"])?;
        let only_ignored = ["--others", "--directory", "--ignored", "--exclude-standard"];
        let ignored = git::paths(top, "ls-files", &only_ignored)?;
        let attempt = |needs_ignored: bool| {
            let mut replica = Replica::empty(top).map_err(uncopied)?;
            let packages = untracked.iter().chain(&ignored).filter(|it| holds_packages(it));
            let mut others: Vec<_> =
                packages.chain(ignored.iter().filter(|_| needs_ignored)).collect();
            others.sort();
            others.dedup_by(|inner, outer| inner.starts_with(outer));
            // The sources come last, so that a build takes them for newer than all that was built.
            others.iter().try_for_each(|it| replica.copy(it)).map_err(uncopied)?;
            git::check_out(top, &commit, &replica)?;
            let pool = flags.built_in_copy(&replica, project)?;
            if let Some(printed) = tours.iter().find_map(|tour| tour.why_no_start(&pool)) {
                let why = "it plays no set-up of the suite".to_owned();
                return Err(Fatal::WithAttachments(why, printed));
            }
            let commit = commit.clone();
            Ok((Self { name, commit, flags, project, replica, needs_ignored }, pool))
        };
        let started =
            attempt(false).or_else(|why| if ignored.is_empty() { Err(why) } else { attempt(true) });
        started.map_err(|why| {
            let message = format!(
                "the engine does not start at {}: {why}. Pick a revision that has it, commit the files that \
                 it needs, or set `build` if it is compiled",
                quote(name)
            );
            let printed = if let Fatal::WithAttachments(_, printed) = why { printed } else { Vec::new() };
            Fatal::WithAttachments(message, printed)
        })
    }

    /// After a search that found no difference: makes sure that the game was not compared with itself.
    /// Returns a remark, if no change reaches the engine.
    pub(super) fn confirm(self, tours: &[Tour], engine: Pool) -> Result<Option<String>, Fatal> {
        let (name, top, sound) =
            (quote(self.name), self.replica.original.clone(), digests(tours, &engine).collect());
        drop(engine);
        let changed =
            git::paths(&top, "diff", &["--name-only", "--no-renames", &self.commit, "--"])?;
        let mut sources = git::paths(&top, "ls-tree", &["-r", "--name-only", &self.commit])?;
        sources.retain(|it| Language::of(it).is_some());
        let (entries, home) = (self.flags.files(self.project), self.project.home_of("engine"));
        let imports = Imports::read(&top, &home, &sources, &entries);
        let names_the_original = (entries.iter().filter(|it| Language::of(it).is_some()))
            .flat_map(std::fs::read_to_string)
            .any(|code| code.contains(&*top.to_string_lossy()));
        let needs_ignored = self.needs_ignored;
        let mut copy = Reach { revision: self, tours, sound, known: HashMap::new() };

        let is_reached = copy.reaches(&changed)?;
        for file in &changed {
            let (is_source, is_entry) = (sources.contains(file), entries.contains(file));
            // A package must come from the copy, whichever of its files the engine uses.
            let package_with = |more: &[PathBuf]| {
                let is_in = |it: &PathBuf| package_of(it, &home) == package_of(file, &home);
                let all = sources.iter().filter(|it| is_in(it) || more.contains(it));
                all.filter(|it| !entries.contains(it)).cloned().collect::<Vec<_>>()
            };
            let is_stale_build = is_source
                && ((!is_reached && !copy.reaches(&sources)?)
                    || (needs_ignored && !copy.reaches(std::slice::from_ref(file))?));
            let is_loaded_by_path = is_source
                && !is_entry
                && names_the_original
                && !copy.reaches(&package_with(&[]))?;
            let mut is_installed = false;
            for Module { files, importers } in imports.modules_with(file) {
                let package = package_with(&files);
                is_installed |= !is_entry
                    && !package.is_empty()
                    && !copy.reaches(&package)?
                    && copy.reaches(&importers)?;
            }
            if is_stale_build || is_loaded_by_path || is_installed {
                return Err(format!(
                    "the change to {} does not reach the engine at {name}, so the game may have been compared with \
                     itself. Load it by a relative path and not from an editable install, or set `build` so that \
                     it makes all that the engine runs",
                    shown(file),
                )
                .into());
            }
        }
        Ok((!is_reached).then(|| format!("The change since {name} does not reach the engine.")))
    }
}

/// Finds out which files of a revision its engine uses.
struct Reach<'a> {
    revision: Revision<'a>,
    tours: &'a [Tour],
    /// How the engine plays while no file is spoilt.
    sound: Vec<u64>,
    known: HashMap<Vec<PathBuf>, bool>,
}

impl Reach<'_> {
    /// Whether the engine plays differently once the `files` are spoilt.
    fn reaches(&mut self, files: &[PathBuf]) -> Result<bool, Fatal> {
        if !files.is_empty() && !self.known.contains_key(files) {
            let Revision { flags, project, replica, .. } = &mut self.revision;
            let is_sound =
                |engine: Pool| digests(self.tours, &engine).eq(self.sound.iter().copied());
            let breaks = |copy: &Replica| !flags.built_in_copy(copy, project).is_ok_and(is_sound);
            let is_broken = replica.with_changed(files, None, breaks).map_err(uncopied)?;
            self.known.insert(files.to_vec(), is_broken);
        }
        Ok(self.known.get(files) == Some(&true))
    }
}

/// How `engine` plays the first games of each tour.
fn digests<'a>(tours: &'a [Tour], engine: &'a Pool) -> impl Iterator<Item = u64> {
    tours.iter().flat_map(|tour| tour.sample(engine)).map(|it| it.digest)
}

/// The outermost folder that holds `file` and does not hold `home`, or else the folder of `file`.
fn package_of<'a>(file: &'a Path, home: &Path) -> Option<&'a Path> {
    let folders = file.ancestors().skip(1);
    folders.take_while(|it| !home.starts_with(it)).last().or(file.parent())
}
