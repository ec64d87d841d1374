//! Plays the rows of one scenario past every failed check, and notes what each check wanted.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use rayon::prelude::*;

use super::reason::Reason;
use super::slot::{self, Actual};
use crate::check::{Check, Claim, Expr, Scenario, When};
use crate::interpreter::{Cause, CheckResult, Failure, Observer, PlayState};
use crate::model::{Limits, Value};
use crate::runner::Engine;
use crate::syntax::Span;

#[derive(Default)]
pub(super) struct ActualValues {
    /// By the place where the value is written.
    findings: BTreeMap<Span, Finding>,
    /// The checks that have no value to rewrite, each with the reason to give the user.
    pub refused: BTreeMap<Span, Reason>,
    /// The name of a scenario in which the engine had an error, and that error.
    pub engine_error: Option<(String, String)>,
}

/// All the tries of one written value.
pub(super) struct Finding {
    pub written: Span,
    pub check: Span,
    /// None as long as the written value has been right.
    wanted: Option<Actual>,
    /// Why no one value would do.
    pub conflict: Option<Reason>,
}

impl Finding {
    /// The one of `rows` in whose table cell the value stands.
    pub(super) fn cell_of<'a>(&self, rows: &'a [Scenario]) -> Option<&'a Scenario> {
        let index = rows.partition_point(|row| row.place().end() < self.written.end());
        rows.get(index).filter(|it| it.row.is_some_and(|row| row.contains(self.written)))
    }

    /// Adds the tries of `other`. If the two want different values, `reason` becomes the conflict.
    fn merge(&mut self, other: Self, reason: Reason) {
        let agree = match (&self.wanted, &other.wanted) {
            (Some(a), Some(b)) => a.agrees_with(b),
            (a, b) => a.is_none() && b.is_none(),
        };
        self.conflict = self.conflict.or(other.conflict).or((!agree).then_some(reason));
        if self.wanted.is_none() {
            (self.wanted, self.check) = (other.wanted, other.check);
        }
    }
}

impl ActualValues {
    pub(super) fn of(rows: &[&Scenario], engine: &Engine, limits: Limits) -> Self {
        let play = |scenario: &&Scenario| Self::play(scenario, engine, limits);
        rows.par_iter().map(play).reduce(Self::default, |mut all, row| {
            all.engine_error = all.engine_error.or(row.engine_error);
            all.refused.extend(row.refused);
            row.findings.into_values().for_each(|finding| all.add(finding, |_| Reason::Rows));
            all
        })
    }

    fn play(scenario: &Scenario, engine: &Engine, limits: Limits) -> Self {
        let mut values = Self::default();
        let mut outcome = engine.observe(scenario, limits, &mut values);
        let mut again = Self::default();
        if values.failed().next().is_some()
            && scenario.random.is_none()
            && let Some(alone) = engine.observe_alone(scenario, limits, &mut again)
        {
            outcome = alone;
            if !values.agrees_with(&again) {
                values.distrust(scenario, &[], Reason::EarlierGame);
            }
        }
        let error = outcome.engine_error().filter(|_| outcome.status().is_bad());
        values.engine_error = error.map(|error| (scenario.name.clone(), error.to_string()));
        for failure in outcome.evidence().iter().flat_map(|evidence| &evidence.failures) {
            if let Cause::Condition { watch: Some(when), .. } = failure.cause {
                values.refused.insert(failure.span, Reason::Watch(when));
            }
        }
        if outcome.evidence().is_some() {
            for check in slot::expects(scenario) {
                let tried =
                    slot::places(&check.claim).iter().any(|it| values.findings.contains_key(it));
                if check.claim.has_blank() && !tried {
                    values.refused.insert(check.span, Reason::Unreached);
                }
            }
        }
        if let Some(evidence) = outcome.evidence().filter(|it| it.disagreement.is_some()) {
            values.distrust(scenario, &evidence.failures, Reason::EnginesDiffer);
        }
        let reason = match (&scenario.xfail, &scenario.random) {
            (Some(_), _) => Reason::Xfail,
            (None, Some(_)) => Reason::Random,
            (None, None) => return values,
        };
        let failed = values.failed().map(|(_, finding)| finding.check);
        let first = failed.chain(values.refused.keys().copied()).min();
        Self {
            refused: first.map(|check| (check, reason)).into_iter().collect(),
            engine_error: values.engine_error,
            ..Self::default()
        }
    }

    /// Whether two plays of one scenario want the same values.
    fn agrees_with(&self, other: &Self) -> bool {
        let mut pairs = self.failed().zip(other.failed());
        self.failed().count() == other.failed().count()
            && pairs.all(|((a, own), (b, other))| own.written == other.written && a.agrees_with(b))
    }

    /// Marks every value of `scenario` as a conflict, so that no other row can rewrite it either.
    fn distrust(&mut self, scenario: &Scenario, failures: &[Failure], reason: Reason) {
        self.refused.extend(failures.iter().map(|failure| (failure.span, reason)));
        for Check { span: check, claim, .. } in slot::expects(scenario) {
            for written in slot::places(claim) {
                let untried = Finding { written, check: *check, wanted: None, conflict: None };
                self.findings.entry(written).or_insert(untried).conflict = Some(reason);
            }
        }
    }

    /// Marks a conflict wherever `others` need another value than these rows do.
    pub(super) fn compare_with(&mut self, others: Self) {
        self.engine_error = self.engine_error.take().or(others.engine_error);
        for (written, other) in others.findings {
            if let Some(own) = self.findings.get_mut(&written).filter(|own| own.wanted.is_some()) {
                own.merge(other, Reason::Rows);
            }
        }
    }

    /// The values that were wrong, in the order of the text, each with what it should be.
    pub(super) fn failed(&self) -> impl Iterator<Item = (&Actual, &Finding)> {
        self.findings.values().filter_map(|finding| Some((finding.wanted.as_ref()?, finding)))
    }

    fn add(&mut self, finding: Finding, reason: impl FnOnce(&Finding) -> Reason) {
        match self.findings.entry(finding.written) {
            Entry::Vacant(entry) => _ = entry.insert(finding),
            Entry::Occupied(mut known) => {
                let reason = reason(known.get());
                known.get_mut().merge(finding, reason);
            }
        }
    }

    fn note(&mut self, check: Span, written: Span, wanted: Option<Actual>) {
        let reason = |known: &Finding| {
            if known.check == check { Reason::Rounds } else { Reason::SharedColumn }
        };
        self.add(Finding { written, check, wanted, conflict: None }, reason);
    }

    /// Each part of an `and` counts on its own.
    fn failed_condition(&mut self, check: Span, condition: &Expr, state: &mut PlayState<'_>) {
        for part in condition.conjuncts() {
            let Some(Value::Truth(holds)) = state.value(part) else { continue };
            match slot::equation(part) {
                Some((_, written)) if holds => self.note(check, written, None),
                Some((reading, written)) => {
                    self.note(check, written, state.value(reading).map(Actual::Value))
                }
                None if holds => {}
                None => _ = self.refused.insert(check, Reason::Condition),
            }
        }
    }
}

impl Observer for ActualValues {
    fn plays_on(&self) -> bool {
        true
    }

    fn tried(&mut self, result: &CheckResult<'_>, state: &mut PlayState<'_>) {
        let check = result.check.span;
        match (&result.check.claim, result.watch) {
            (_, Some(when @ (When::Always | When::Never | When::Eventually))) => {
                if result.failure.is_some() {
                    self.refused.insert(check, Reason::Watch(when));
                }
            }
            (claim, _) if result.holds => {
                slot::places(claim).into_iter().for_each(|written| self.note(check, written, None))
            }
            (Claim::Condition(condition), _) => self.failed_condition(check, condition, state),
            (Claim::Picture { expected, written, layer }, _) => {
                let wanted =
                    |actual| Actual::picture(actual, expected.as_ref(), layer.map(|it| it.index));
                self.note(check, *written, state.picture(layer.as_ref()).map(wanted))
            }
            (Claim::Body { written, .. }, _) => {
                let body = state.game().picture().body().to_vec();
                self.note(check, *written, Some(Actual::Body(body)))
            }
        }
    }
}
