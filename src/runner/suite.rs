//! The files of a run, read and checked.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Warning;
use super::discover::{Found, Origin, discover, relative};
use super::overlooked::overlooked;
use crate::check::{File, OnChecked, Scenario};
use crate::interpreter::Evidence;
use crate::panics::catch;
use crate::paths::canonical;
use crate::settings::Settings;
use crate::syntax::{Diagnostic, Source, Span};
use crate::text::{all_of, composed, count, is_blank};

pub(crate) struct Suite {
    /// Sorted by name.
    pub files: Vec<File>,
    /// The paths that were searched, named as files are.
    searched: Vec<String>,
    paths: Vec<PathBuf>,
    root: PathBuf,
}

/// A scenario, and the file that it is in.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub file: &'a File,
    pub scenario: &'a Scenario,
}

impl Suite {
    /// A file that can't be read or checked is kept, with its errors.
    pub(crate) fn load(paths: &[PathBuf], root: &Path) -> Self {
        Self::load_some(paths, root, |_| true, &|_| {})
    }

    /// Reads only the files whose names are `wanted`.
    pub(crate) fn load_some(
        paths: &[PathBuf],
        root: &Path,
        wanted: impl Fn(&str) -> bool,
        on_checked: OnChecked<'_>,
    ) -> Self {
        let mut found = discover(paths, root);
        found.retain(|file| wanted(&file.name));
        // A link out of the project has two names, and the id of a file behind it may have either.
        let forms = paths.iter().flat_map(|path| [canonical(path), std::path::absolute(path)]);
        let searched =
            forms.flatten().map(|path| composed(&relative(&path, root)).into()).collect();
        let files = found.par_iter().map(|file| load(file, on_checked)).collect();
        Self { files, searched, paths: paths.to_vec(), root: root.to_owned() }
    }

    /// Gives every scenario the `seed`, if there is one, in place of the seed that comes from its id.
    pub(crate) fn with_seed(mut self, seed: Option<u64>) -> Self {
        if let Some(seed) = seed {
            let scenarios = self.files.iter_mut().flat_map(|file| &mut file.scenarios);
            scenarios.for_each(|scenario| scenario.seed(seed));
        }
        self
    }

    /// The warnings about the settings, then about the paths, and then those of the files.
    pub(crate) fn warnings(&self, settings: &Settings) -> Vec<Warning<'_>> {
        let of_tables = settings.plays.misspelt(self.cases().map(|case| case.scenario.game()));
        let of_paths = overlooked(&self.files, &self.paths, &self.root, settings);
        let in_files = self.files.iter().flat_map(|file| {
            file.warnings.iter().map(move |warning| Warning::InFile(file, Cow::Borrowed(warning)))
        });
        of_tables.into_iter().chain(of_paths).map(Warning::OfRun).chain(in_files).collect()
    }

    /// Whether a file of this name lies under the paths of the suite, or would if it existed.
    pub(super) fn covers(&self, name: &str) -> bool {
        let path = composed(name);
        let below = |folder: &String| {
            Path::new(&*path).strip_prefix(folder).is_ok_and(|rest| !rest.starts_with(".."))
        };
        self.searched.iter().any(below)
            || self.files.binary_search_by_key(&name, |file| &file.name).is_ok()
    }

    pub(crate) fn why_nothing_ran(&self, skipped: usize) -> String {
        match self.cases().count() {
            _ if skipped > 0 => "every selected scenario was skipped".to_owned(),
            _ if self.files.is_empty() => "no .scn file was found".to_owned(),
            0 => "the files hold no scenario".to_owned(),
            all => {
                let games: BTreeSet<_> = self.cases().map(|it| &it.scenario.game().name).collect();
                format!("the filters leave none of {} of {}", count(all, "scenario"), all_of(games))
            }
        }
    }

    /// The scenarios of the valid files, in order.
    pub(crate) fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        let valid = self.files.iter().filter(|file| file.is_valid());
        valid.flat_map(|file| file.scenarios.iter().map(move |scenario| Case { file, scenario }))
    }

    pub(crate) fn invalid(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| !file.is_valid())
    }
}

fn load(found: &Found, on_checked: OnChecked<'_>) -> File {
    let source = match &found.origin {
        Origin::Stdin => Source::read(io::stdin()),
        Origin::Path(path) => Source::open(path),
        Origin::Unreadable(why) => Err(Diagnostic::of_file(format!("can't be read: {why}"))),
    };
    let check = |source| {
        catch(|| crate::games::check_with(found.name.clone(), found.path(), source, on_checked))
            .map_err(|panic| Diagnostic::of_file(panic.to_string()))
    };
    let checked = source.and_then(check);
    let mut file = checked.unwrap_or_else(|error| File::unreadable(found.name.clone(), error));
    file.setups.keep_only_given(&file.source);
    file
}

impl Case<'_> {
    pub(crate) fn id(&self) -> String {
        Self::id_of(&self.file.name, &self.scenario.name)
    }

    pub(crate) fn id_of(file: &str, name: &str) -> String {
        [file, "::", name].concat()
    }

    /// The cells of its table row, if its name ends in the row's number. Their spacing is normalised.
    pub(crate) fn numbered_row(&self) -> Option<Vec<String>> {
        let row = &self.file.source[self.scenario.row?];
        let (_, number) = self.scenario.name.strip_suffix(']')?.rsplit_once(" [")?;
        number.parse::<usize>().ok()?;
        let (inner, _) = row.split_once('|')?.1.rsplit_once('|')?;
        Some(inner.split('|').map(plain).collect())
    }

    /// The name of the check or step of each failure.
    pub(crate) fn failed_checks(&self, evidence: &Evidence) -> Vec<String> {
        self.check_names(evidence.failures.iter().map(|failure| failure.span))
    }

    /// The name of each check that fails in any orientation or case, with that orientation.
    pub(crate) fn all_failed_checks(&self, evidence: &Evidence) -> Vec<String> {
        let names = self.check_names(evidence.all_failed.iter().map(|&(span, _)| span));
        let with_orientation = |(name, &(_, how)): (String, _)| match how {
            Some(how) => format!("{name}, with the board {how}"),
            None => name,
        };
        names.into_iter().zip(&evidence.all_failed).map(with_orientation).collect()
    }

    /// A check's name is its text, so that a baseline finds it after its line has moved. If several
    /// checks have the same text, the second ends in ` #2`, and so on.
    fn check_names(&self, spans: impl Iterator<Item = Span>) -> Vec<String> {
        let source = &self.file.source;
        let (mut counts, mut numbers) = (HashMap::new(), HashMap::new());
        for (check, _) in self.scenario.checks() {
            let count = counts.entry(source[check.span].replace(is_blank, "")).or_insert(0);
            *count += 1;
            numbers.entry(check.span.start()).or_insert(*count);
        }
        let name = |span: Span| match numbers.get(&span.start()) {
            Some(number @ 2..) => format!("{} #{number}", plain(&source[span])),
            _ => plain(&source[span]),
        };
        spans.map(name).collect()
    }

    pub(crate) fn line(&self) -> usize {
        self.file.source.line_of(self.scenario.place())
    }
}

/// In NFC, with one space between its words.
fn plain(text: &str) -> String {
    let words: Vec<_> = text.split(is_blank).filter(|word| !word.is_empty()).collect();
    composed(&words.join(" ")).into_owned()
}
