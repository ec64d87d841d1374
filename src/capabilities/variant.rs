//! Tells when a known rule, and not a bug, may be why an engine failed.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use super::rehearsal::Rehearsal;
use crate::check::Scenario;
use crate::engine::Setup;
use crate::games;
use crate::interpreter::{Cause, Evidence, Failure, Observer, Outcome, PlayState};
use crate::model::{Capabilities, ErrorKind, GameSpec, Limits, Rule, RuleSpec, SPAWN};
use crate::text::all_of;

/// Extra steps for the rounds of `repeat`, and for the game of `answer`, which may never end.
const SPARE_STEPS: u64 = 100_000;

/// Stops a game that has got past the engine's failure.
struct UpTo(u64);

impl Observer for UpTo {
    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        if state.index > self.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Adds a hint to a failure if the engine declined a step, or if the built-in engine fails in the
/// same way under other rules. `scenario` has not been fitted.
pub(super) fn add_hint(
    scenario: &Scenario,
    table: Option<&Capabilities>,
    limits: Limits,
    outcome: &mut Outcome,
) {
    let (Outcome::Failed(evidence), game) = (outcome, scenario.game()) else { return };
    let error = evidence.engine_error.as_ref();
    let news = if games::named(&game.name).is_none() {
        return;
    } else if error.is_some_and(|error| error.kind == ErrorKind::Unsupported) {
        "The engine declined a step.".to_owned()
    } else if let Some(rules) = variant(scenario, table, limits, evidence) {
        let rules = match &rules[..] {
            [] => "without the scenario's rules".to_owned(),
            rules => format!("under {}", all_of(rules.iter().map(|it| format!("`rule {it}`")))),
        };
        format!("A known variant explains this: scn's own engine does the same {rules}.")
    } else {
        return;
    };
    let advice = format!("If that is intended, `scn probe {game}` finds what the engine plays.");
    evidence.attachments.insert(0, ("help".to_owned(), format!("{news}\n{advice}")));
}

/// No rule, each rule, and each pair of them. A rule's number is its example, or any small count.
fn variants(game: &GameSpec) -> Vec<Vec<Rule>> {
    const SMALL: RangeInclusive<u64> = 2..=5;
    let usual: Vec<_> =
        game.rules.iter().filter(|it| it.name != SPAWN.name).map(RuleSpec::example).collect();
    let counts = usual.iter().filter(|rule| rule.number.is_some_and(|it| SMALL.contains(&it)));
    let counts = counts.flat_map(|&rule| SMALL.map(move |it| Rule { number: Some(it), ..rule }));
    let singles = usual.iter().copied().chain(counts).map(|rule| vec![rule]);
    let with_later =
        |(at, &one): (usize, &Rule)| usual[at + 1..].iter().map(move |&it| vec![one, it]);
    let pairs = usual.iter().enumerate().flat_map(with_later);
    [Vec::new()].into_iter().chain(singles).chain(pairs).collect()
}

/// The rules under which the built-in engine has the failure that was `seen`.
fn variant(
    scenario: &Scenario,
    table: Option<&Capabilities>,
    limits: Limits,
    seen: &Evidence,
) -> Option<Vec<Rule>> {
    // What the engine spawned is not what the built-in one would.
    let last = seen.now.as_ref().filter(|_| !scenario.setup.chance().plays_a_part())?.index;
    let limits = Limits { steps: limits.steps.min(last.saturating_add(SPARE_STEPS)), ..limits };
    let fails_alike = |setup: &Arc<dyn Setup>| {
        let outcome = Rehearsal::new(scenario, setup.clone(), limits).observe(&mut UpTo(last));
        outcome.evidence().is_some_and(|it| {
            it.now == seen.now
                && it.failures.len() == seen.failures.len()
                && it.failures.iter().zip(&seen.failures).all(|(a, b)| alike(a, b))
        })
    };
    let under = |rules: &[Rule]| scenario.setup.under_rules(rules);
    let known = table.and_then(|table| table.rules.as_deref());
    // If the built-in engine fails so without any variant, the scenario itself is wrong.
    if fails_alike(&known.map_or(Some(scenario.setup.clone()), under)?) {
        return None;
    }
    let explains = |variant: &Vec<Rule>| {
        let rules = [known.unwrap_or_default(), variant].concat();
        under(&rules).is_some_and(|setup| fails_alike(&setup))
    };
    variants(scenario.game()).into_iter().find(explains)
}

fn alike(one: &Failure, other: &Failure) -> bool {
    one.span == other.span
        && match (&one.cause, &other.cause) {
            (Cause::Condition { readings: a, .. }, Cause::Condition { readings: b, .. }) => a == b,
            (Cause::Body { actual: a, .. }, Cause::Body { actual: b, .. }) => a == b,
            (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
        }
}
