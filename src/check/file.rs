//! Checks a whole file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::attributes::Attributes;
use super::context::Context;
use super::declarations::Declarations;
use super::expand::expand;
use super::findings::Findings;
use super::given::Setups;
use super::growth::{Growth, Meter};
use super::uses::{self, Use};
use super::{Draft, Game, Games, Scenario, cannot_fail};
use crate::model::Chance;
use crate::syntax::{self, Diagnostic, Outline, Source, tree};
use crate::text::{composed, quote};

/// A scenario file that has been read and checked.
#[derive(Default)]
pub(crate) struct File {
    /// The path as ids and reports give it.
    pub name: String,
    /// The path with its links resolved. None for text that is in no file.
    pub path: Option<PathBuf>,
    pub source: Source,
    /// The scenarios without an error. None of them may run if the file has any error.
    pub scenarios: Vec<Scenario>,
    /// The scenarios that have an error, but have a board.
    pub drafts: Vec<Draft>,
    /// In the order of the text.
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// The files that `input` and `use` statements name.
    pub inputs: Vec<PathBuf>,
    /// The header with the used headers in place of `use`, and without the set-ups.
    pub header: tree::Header,
    /// The `use` statements of this file and of the files that it uses.
    pub uses: Vec<Use>,
    pub setups: Setups,
    pub declarations: Declarations,
}

/// A function that is called with each scenario as soon as it is checked, on any thread.
pub(crate) type OnChecked<'a> = &'a (dyn Fn(&mut Scenario) + Sync);

impl File {
    /// `games` are the built-in ones, and `declared` plays any that the file declares.
    pub(crate) fn check(
        name: String,
        path: Option<PathBuf>,
        mut source: Source,
        games: Games,
        declared: &'static dyn Game,
        on_checked: OnChecked<'_>,
    ) -> Self {
        let folder = path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let outline = Outline::of(&source);
        let mut found =
            Findings { warnings: source.warning().into_iter().collect(), ..Findings::default() };
        let (mut header, uses) =
            uses::read_header(&mut source, outline.header, path.as_deref(), &name, &mut found);
        let setups = Setups::take(&source, &mut header, &mut found.errors);
        let errors = &mut found.errors;
        let declarations = Declarations::read(&source, &header.statements, games, declared, errors);
        let growth = &Growth::default();
        growth.foresee(header.statements.iter(), outline.scenarios.len());
        let context = Context {
            source: &source,
            folder,
            header: &header,
            games,
            declarations: &declarations,
            growth,
        };
        let inherited = Attributes::of_header(&context, errors);

        // A tree lives only as long as it takes to check it, which keeps a large file small.
        const BATCH: usize = 128;
        let check_batch = |parts: &[_]| {
            let mut found =
                Findings { scenarios: Vec::with_capacity(parts.len()), ..Findings::default() };
            let meter = Meter::new(growth);
            for &part in parts.iter().take_while(|_| growth.has_room()) {
                let remarks = found.errors.len() + found.warnings.len();
                if let Some(mut tree) = syntax::parse_scenario(&source, part, &mut found.errors) {
                    let known = (found.errors.len(), found.warnings.len());
                    let has_room = |bytes| growth.add(bytes);
                    if let Some(givens) =
                        setups.write_out(&source, &mut tree, has_room, &mut found.errors)
                    {
                        let earlier = found.scenarios.len();
                        expand(&context, &inherited, &tree, &givens, &meter, &mut found);
                        let rows = &mut found.scenarios[earlier..];
                        found.warnings.extend(cannot_fail::warnings(&source, rows));
                        for scenario in rows {
                            seed_by_id(&name, scenario);
                            on_checked(scenario);
                        }
                    }
                    // Remarks about lines that may belong elsewhere would only mislead.
                    if tree.left_open {
                        found.errors.truncate(known.0);
                        found.warnings.truncate(known.1);
                    }
                }
                meter.diagnostics(found.errors.len() + found.warnings.len() - remarks);
            }
            found
        };
        if growth.has_room() {
            found.scenarios.reserve(outline.scenarios.len());
        }
        // The batches are joined a few at a time, so that only a few are in memory twice.
        for parts in outline.scenarios.chunks(128 * BATCH) {
            let batches: Vec<_> = parts.par_chunks(BATCH).map(check_batch).collect();
            batches.into_iter().for_each(|batch| found.append(batch));
        }
        // The threads decide which scenarios were checked, so no scenario's errors are reported.
        if let Some(error) = growth.error() {
            let unreadable = Self::unreadable(name, error);
            return Self { path, source, inputs: found.inputs, uses, ..unreadable };
        }

        let Findings { scenarios, mut drafts, mut errors, mut warnings, mut inputs } = found;
        drafts.iter_mut().for_each(|draft| seed_by_id(&name, &mut draft.scenario));
        errors.extend(repeated_names(&scenarios));
        Diagnostic::sort_and_dedup(&mut errors);
        Diagnostic::sort_and_dedup(&mut warnings);
        inputs.sort();
        inputs.dedup();
        Self {
            name,
            path,
            source,
            scenarios,
            drafts,
            errors,
            warnings,
            inputs,
            header,
            uses,
            setups,
            declarations,
        }
    }

    pub(crate) fn unreadable(name: String, error: Diagnostic) -> Self {
        Self { name, errors: vec![error], ..Self::default() }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.errors.is_empty()
    }
}

/// A seed that comes from the id gives the same result on every run and machine.
fn seed_by_id(file: &str, scenario: &mut Scenario) {
    if scenario.depends_on_seed() {
        scenario.seed(Chance::seed_of(&composed(&format!("{file}::{}", scenario.name))));
    }
}

fn repeated_names(scenarios: &[Scenario]) -> Vec<Diagnostic> {
    let mut first_places = HashMap::with_capacity(scenarios.len());
    let repeats = scenarios.iter().filter_map(|scenario| {
        let place = scenario.place();
        let first = *first_places.entry(composed(&scenario.name)).or_insert(place);
        (first != place).then(|| {
            Diagnostic::new(place, format!("two scenarios are named {}", quote(&scenario.name)))
                .also(first, "the first one")
                .advise("names must differ within a file")
        })
    });
    repeats.collect()
}
