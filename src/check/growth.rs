//! The size of a file when its header, set-ups, tables and inputs are written out. Without limits
//! on that, a small file could take all the time and memory there is.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Check, Claim, Expr, ExprKind, Scenario, Step, StepKind, Watch};
use crate::model::{Picture, Value};
use crate::syntax::keywords::Place;
use crate::syntax::tree::{Kind, Statement};
use crate::syntax::{Diagnostic, LARGEST_FILE};

/// Both totals only rise, so whether a file is refused does not depend on the threads.
#[derive(Default)]
pub(super) struct Growth {
    text: AtomicUsize,
    memory: AtomicUsize,
}

impl Growth {
    const MOST_TEXT: usize = 4 * LARGEST_FILE;
    /// The rest of 1 GiB is for the text, a syntax tree and the run.
    const MOST_MEMORY: usize = 850 << 20;

    /// Counts bytes of text, and returns whether there is still room.
    pub(super) fn add(&self, bytes: usize) -> bool {
        raise(&self.text, bytes);
        self.has_room()
    }

    pub(super) fn has_room(&self) -> bool {
        self.text.load(Relaxed) <= Self::MOST_TEXT && self.memory.load(Relaxed) <= Self::MOST_MEMORY
    }

    /// Refuses the file early if this many copies of `statements` are sure to pass a limit.
    pub(super) fn foresee<'t>(
        &self,
        statements: impl Iterator<Item = &'t Statement>,
        copies: usize,
    ) {
        let (mut text, mut memory) = (0, size_of::<Scenario>());
        for statement in statements {
            text += statement.span.range().len();
            memory += match (statement.keyword.place, &statement.kind) {
                (_, Kind::Expect(_)) => size_of::<Step>() + size_of::<Check>(),
                (Place::Step, _) | (_, Kind::Examples(_)) => size_of::<Step>(),
                (Place::Scenario | Place::Anywhere, _) => size_of::<Watch>(),
                _ => 0,
            };
        }
        if text.saturating_mul(copies) > Self::MOST_TEXT {
            raise(&self.text, usize::MAX);
        } else if memory.saturating_mul(copies) > Self::MOST_MEMORY {
            raise(&self.memory, usize::MAX);
        }
    }

    /// Names both limits, since the threads decide which of them is passed first.
    pub(super) fn error(&self) -> Option<Diagnostic> {
        (!self.has_room()).then(|| {
            let error = Diagnostic::of_file(format!(
                "with its header, set-ups, tables and inputs written out, the file is past the \
                 limit of {} MiB of text or {} MiB of memory",
                Self::MOST_TEXT >> 20,
                Self::MOST_MEMORY >> 20
            ));
            error.advise(
                "every scenario has a copy of the header, and every row one of its scenario",
            )
        })
    }
}

fn raise(total: &AtomicUsize, bytes: usize) {
    _ = total.fetch_update(Relaxed, Relaxed, |total| Some(total.saturating_add(bytes)));
}

/// Counts the memory of what one thread has checked. It reports in large steps and when it is
/// dropped, so that the threads don't compete for the total.
pub(super) struct Meter<'a> {
    growth: &'a Growth,
    unreported: Cell<usize>,
}

impl<'a> Meter<'a> {
    const STEP: usize = 1 << 20;

    pub(super) fn new(growth: &'a Growth) -> Self {
        Self { growth, unreported: Cell::new(0) }
    }

    pub(super) fn has_room(&self) -> bool {
        self.growth.has_room()
    }

    fn add(&self, bytes: usize) {
        self.unreported.update(|sum| sum + bytes);
        if self.unreported.get() >= Self::STEP {
            raise(&self.growth.memory, self.unreported.take());
        }
    }

    /// Counts a scenario without its steps and watches, which are counted as they are read.
    pub(super) fn scenario(&self, scenario: &Scenario) {
        let reasons = scenario.skip.iter().chain(scenario.xfail.iter().map(|(_, reason)| reason));
        let texts = reasons.chain(&scenario.tags).chain([&scenario.name]);
        let texts: usize = texts.map(|text| text.len().next_multiple_of(8)).sum();
        // The list of a file is copied when it grows, so for a moment it is there twice.
        let own = 2 * size_of::<Scenario>() + size_of_val(&scenario.tags[..]);
        let options = scenario.options.iter().map(|(_, value)| value);
        let values = scenario.first_values.iter().map(|it| &it.value).chain(options);
        self.add(own + texts + scenario.setup.bytes() + values.map(value_bytes).sum::<usize>());
    }

    /// Counts a step without the steps inside it.
    pub(super) fn step(&self, step: &Step) {
        let held = match &step.kind {
            StepKind::Move(ways) => ways.capacity(),
            StepKind::Run(Some(until)) | StepKind::Play(_, Some(until), _) => {
                size_of::<Expr>() + operand_bytes(until)
            }
            StepKind::Expect(check) => size_of::<Check>() + check_bytes(check),
            StepKind::Do(call) => {
                size_of_val(&call.args[..]) + call.args.iter().map(operand_bytes).sum::<usize>()
            }
            StepKind::Let(_, value) => size_of::<Expr>() + operand_bytes(value),
            StepKind::Refused(refusal) => size_of_val(&**refusal) + refusal.text.len(),
            _ => 0,
        };
        self.add(size_of::<Step>() + held);
    }

    pub(super) fn watch(&self, watch: &Watch) {
        self.add(size_of::<Watch>() + check_bytes(&watch.check));
    }

    pub(super) fn diagnostics(&self, count: usize) {
        /// The size of a diagnostic with a message and a hint of the usual length.
        const BYTES: usize = size_of::<Diagnostic>() + 256;
        self.add(count * BYTES);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        raise(&self.growth.memory, self.unreported.get());
    }
}

fn check_bytes(check: &Check) -> usize {
    match &check.claim {
        Claim::Condition(condition) => operand_bytes(condition),
        Claim::Picture { expected, .. } => expected.as_ref().map_or(0, Picture::bytes),
        Claim::Body { expected, .. } => expected.as_deref().map_or(0, size_of_val),
    }
}

fn operand_bytes(expr: &Expr) -> usize {
    let own = if let ExprKind::Value(value) = &expr.kind { value_bytes(value) } else { 0 };
    own + size_of_val(expr.operands()) + expr.operands().iter().map(operand_bytes).sum::<usize>()
}

fn value_bytes(value: &Value) -> usize {
    value.items().map_or(0, size_of_val) + value.picture().map_or(0, Picture::bytes)
}
