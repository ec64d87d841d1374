//! `cases`, `seed`, and what else makes a scenario random.

use super::context::Findings;
use super::placement::given_twice;
use super::scope::Scope;
use super::{Checked, Random, Scenario};
use crate::model::Chance;
use crate::syntax::tree::{self, Kind, Statement};
use crate::syntax::{Diagnostic, Span};

const USUAL_CASES: u64 = 100;
const MOST_CASES: u64 = 1_000_000_000;

/// None if `scenario` is played once. `own` are its statements, whose `cases` goes before the header's.
pub(super) fn read(
    scope: &Scope<'_>,
    scenario: &Scenario,
    header: &[Statement],
    own: &[Statement],
    found: &mut Findings,
) -> Option<Box<Random>> {
    let (own_cases, shared_cases) = (cases(scope, own, found), cases(scope, header, found));
    let cases = own_cases.or(shared_cases);
    let is_random = |it: &&Statement| matches!(it.kind, Kind::Random(_) | Kind::Play(..));
    let first_random = tree::nested(own).find(is_random);
    let is_seeded =
        scenario.own_seed.is_some() && scenario.game().is_declared() && own_cases.is_some();
    let spawns_often = cases.filter(|_| scenario.setup.chance().plays_a_part() || is_seeded);
    let Some(cause) = first_random.map(|it| it.span).or(spawns_often.map(|(_, span)| span)) else {
        let idle = |(_, span)| {
            Diagnostic::new(span, "nothing in this scenario is random, so it is played once")
                .advise(match scenario.game().is_declared() {
                    true => "`cases` goes with `play`, `seed` or a new game",
                    false => "`cases` goes with a random board, `play`, `rule spawn` or a new game",
                })
        };
        found.warnings.extend(own_cases.map(idle));
        return None;
    };
    if let Some(blank) = scenario.first_blank() {
        let message = "a blank can't be filled in a random scenario: each case has its own value";
        let error = Diagnostic::new(blank, message).also(cause, "this makes it random");
        found.errors.push(error.advise("write a condition that holds in every case"));
    }
    Some(Box::new(Random {
        cases: cases.map_or(USUAL_CASES, |(cases, _)| cases),
        has_board: first_random.is_some_and(|it| matches!(it.kind, Kind::Random(_))),
        needs_a_tick: first_random.is_some(),
        ..Random::default()
    }))
}

/// The scenario's `own` goes before the header's.
pub(super) fn seed(
    scope: &Scope<'_>,
    header: &[Statement],
    own: &[Statement],
    found: &mut Findings,
) -> Option<u64> {
    let number = |kind: &Kind| match kind {
        Kind::Seed(seed) => Some(scope.number(seed, "a seed", 0..=Chance::LARGEST_SEED)),
        _ => None,
    };
    let [own, shared] = [own, header].map(|statements| single(scope, statements, number, found));
    own.or(shared).map(|(seed, _)| seed)
}

fn cases(scope: &Scope<'_>, statements: &[Statement], found: &mut Findings) -> Option<(u64, Span)> {
    let number = |kind: &Kind| match kind {
        Kind::Cases(count) => Some(scope.number(count, "the number of cases", 1..=MOST_CASES)),
        _ => None,
    };
    single(scope, statements, number, found)
}

/// The `number` of the one statement that has it, and the statement's place.
fn single(
    scope: &Scope<'_>,
    statements: &[Statement],
    number: impl Fn(&Kind) -> Option<Checked<u64>>,
    found: &mut Findings,
) -> Option<(u64, Span)> {
    let mut first = None;
    for statement in statements {
        let Some(read) = number(&statement.kind) else { continue };
        let read = first.map_or(read, |(_, span)| Err(given_twice(scope.source, statement, span)));
        let number = scope.report(statement, read, &mut found.errors);
        first = first.or(number.map(|number| (number, statement.span)));
    }
    first
}
