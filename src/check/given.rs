//! `setup` and `given`: puts the lines of a named set-up where it is given.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::syntax::tree::{self, Kind, Statement};
use crate::syntax::{DEEPEST, Diagnostic, Givens, Source, Span};
use crate::text::{all_of, quote};

/// What a line of a set-up counts for, beside its text. Set-ups can multiply a short line, and a
/// copy of it takes about this much memory.
const BYTES_OF_A_LINE: usize = 100;
/// With more set-ups than this, a hint would be too long, and a search for a close name too slow.
const WORTH_LISTING: usize = 8;
const WORTH_SEARCHING: usize = 1000;

/// The set-ups of a header, with those of the files that it uses.
#[derive(Default)]
pub(crate) struct Setups {
    pub all: Vec<NamedSetup>,
    /// By name in lower case.
    indices: HashMap<String, usize>,
    /// A line of the header could not be read, so a set-up may be missing or lack lines.
    damaged: bool,
}

pub(crate) struct NamedSetup {
    pub name: Span,
    /// From its keyword to its last statement.
    pub span: Span,
    statements: Vec<Statement>,
    /// None if it has an error, or gives a set-up that has one.
    extent: OnceLock<Option<Extent>>,
    /// Whether a scenario gives it.
    is_given: AtomicBool,
}

/// The size and the depth of some lines, with every `given` among them written out.
#[derive(Clone, Copy, Debug, Default)]
struct Extent {
    bytes: usize,
    depth: usize,
}

impl Setups {
    /// Takes the `setup` statements out of `header`.
    pub(super) fn take(
        source: &Source,
        header: &mut tree::Header,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut setups = Self { damaged: header.damaged, ..Self::default() };
        for statement in header.statements.extract_if(.., |it| matches!(it.kind, Kind::Setup(..))) {
            let Kind::Setup(name, statements) = statement.kind else { continue };
            match setups.indices.entry(source[name].to_lowercase()) {
                Entry::Occupied(first) => {
                    let message = format!("two set-ups are named {}", quote(&source[name]));
                    let first = setups.all[*first.get()].name;
                    errors.push(Diagnostic::new(name, message).also(first, "the first one"));
                }
                Entry::Vacant(entry) => {
                    entry.insert(setups.all.len());
                    let last = tree::nested(&statements).last();
                    let span = statement.span.to(last.map_or(statement.span, |it| it.span));
                    let (extent, is_given) = Default::default();
                    setups.all.push(NamedSetup { name, span, statements, extent, is_given });
                }
            }
        }
        header.statements.shrink_to_fit();
        let mut measure = Measure { setups: &setups, source, open: Vec::new(), errors };
        setups.all.iter().for_each(|setup| _ = measure.setup(setup, 1));
        setups
    }

    /// Writes out every `given` of `scenario`, if `has_room` for that many more bytes. None if it
    /// has not, or if a `given` has an error.
    pub(crate) fn write_out(
        &self,
        source: &Source,
        scenario: &mut tree::Scenario,
        has_room: impl FnOnce(usize) -> bool,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Givens> {
        if !tree::nested(&scenario.statements).any(|it| matches!(it.kind, Kind::Given(_))) {
            return Some(Givens::default());
        }
        let mut measure = Measure { setups: self, source, open: Vec::new(), errors };
        measure.block(&scenario.statements, 0).filter(|extent| has_room(extent.bytes))?;
        let (mut statements, mut givens) = (Vec::new(), Vec::new());
        self.copy(source, &scenario.statements, &mut statements, &mut givens);
        scenario.statements = statements;
        scenario.damaged |= self.damaged;
        Some(Givens::new(givens))
    }

    fn copy(
        &self,
        source: &Source,
        statements: &[Statement],
        copies: &mut Vec<Statement>,
        givens: &mut Vec<(Span, Span)>,
    ) {
        for statement @ &Statement { span, keyword, ref kind } in statements {
            match kind {
                Kind::Given(name) => {
                    let Some(setup) = self.named(&source[*name]) else { continue };
                    setup.is_given.store(true, Relaxed);
                    givens.push((setup.span, span));
                    self.copy(source, &setup.statements, copies, givens);
                }
                Kind::Repeat(rounds, body) => {
                    let mut copy = Vec::new();
                    self.copy(source, body, &mut copy, givens);
                    let kind = Kind::Repeat(rounds.clone(), copy);
                    copies.push(Statement { span, keyword, kind });
                }
                _ => copies.push(statement.clone()),
            }
        }
    }

    /// Drops the set-ups that no scenario gives. Each file has its own copy of the set-ups that it uses.
    pub(crate) fn keep_only_given(&mut self, source: &Source) {
        self.all.retain(|setup| setup.is_given.load(Relaxed));
        self.all.shrink_to_fit();
        self.indices = self.all.iter().map(|it| source[it.name].to_lowercase()).zip(0..).collect();
    }

    pub(crate) fn named(&self, name: &str) -> Option<&NamedSetup> {
        self.indices.get(&name.to_lowercase()).map(|&index| &self.all[index])
    }

    fn unknown(&self, source: &Source, name: Span) -> Diagnostic {
        let typed = &source[name];
        let names = self.all.iter().take(WORTH_SEARCHING).map(|setup| &source[setup.name]);
        let error = Diagnostic::new(name, format!("no set-up is named {}", quote(typed)));
        error.suggest(typed, names.clone()).advise(match self.all.len() {
            2..=WORTH_LISTING => format!("the set-ups are {}", all_of(names.map(quote))),
            _ => {
                "write a `setup` with this name in the header, or `use` the file that has it".into()
            }
        })
    }
}

/// Finds the errors and the size of what is given, before anything is copied.
struct Measure<'a> {
    setups: &'a Setups,
    source: &'a Source,
    /// The names of the set-ups that are being measured, each given by the one before it.
    open: Vec<Span>,
    errors: &'a mut Vec<Diagnostic>,
}

impl Measure<'_> {
    fn setup(&mut self, setup: &NamedSetup, depth: usize) -> Option<Extent> {
        if let Some(&known) = setup.extent.get() {
            return known;
        }
        self.open.push(setup.name);
        let extent = self.block(&setup.statements, depth);
        self.open.pop();
        *setup.extent.get_or_init(|| extent)
    }

    /// `depth` counts the blocks and set-ups around the `statements`. Measuring goes on after an
    /// error, to find all errors.
    fn block(&mut self, statements: &[Statement], depth: usize) -> Option<Extent> {
        let inners: Vec<_> = statements.iter().map(|it| self.inside(it, depth)).collect();
        statements.iter().zip(inners).try_fold(Extent::default(), |total, (statement, inner)| {
            let inner = inner?;
            let own = statement.span.range().len() + BYTES_OF_A_LINE;
            let bytes = total.bytes.saturating_add(inner.bytes).saturating_add(own);
            Some(Extent { bytes, depth: total.depth.max(inner.depth) })
        })
    }

    fn inside(&mut self, statement: &Statement, depth: usize) -> Option<Extent> {
        let too_deep = || {
            let message = format!("`given` and `repeat` together nest past the limit of {DEEPEST}");
            Diagnostic::new(statement.span, message)
        };
        let inner = match statement.kind {
            Kind::Given(_) | Kind::Repeat(..) if depth == DEEPEST => {
                return self.refuse(too_deep());
            }
            Kind::Repeat(_, ref body) => self.block(body, depth + 1)?,
            Kind::Given(name) => self.given(name, depth + 1)?,
            Kind::Examples(_) if !self.open.is_empty() => {
                let error =
                    Diagnostic::new(statement.keyword_span(), "a set-up can't hold a table");
                return self
                    .refuse(error.advise("it may use the `$columns` of a scenario's table"));
            }
            _ => return Some(Extent::default()),
        };
        match depth + 1 + inner.depth > DEEPEST {
            true => self.refuse(too_deep()),
            false => Some(Extent { depth: inner.depth + 1, ..inner }),
        }
    }

    fn given(&mut self, name: Span, depth: usize) -> Option<Extent> {
        let (setups, source) = (self.setups, self.source);
        let Some(setup) = setups.named(&source[name]) else {
            self.errors.extend((!setups.damaged).then(|| setups.unknown(source, name)));
            return None;
        };
        let Some(start) = self.open.iter().position(|&open| open == setup.name) else {
            return self.setup(setup, depth);
        };
        let names = self.open[start..].iter().chain([&setup.name]).map(|&it| quote(&source[it]));
        let circle = names.collect::<Vec<_>>().join(" → ");
        self.refuse(Diagnostic::new(name, format!("`given` goes round in a circle: {circle}")))
    }

    fn refuse(&mut self, error: Diagnostic) -> Option<Extent> {
        self.errors.push(error);
        None
    }
}
