//! `cases`, `seed`, and what else makes a scenario random.

use super::findings::Findings;
use super::scope::Scope;
use super::{Random, Scenario};
use crate::model::Chance;
use crate::syntax::tree::{self, Kind, Statement};
use crate::syntax::{Diagnostic, Span};

const USUAL_CASES: u64 = 100;
const MOST_CASES: u64 = 1_000_000_000;

/// Gives `scenario` its seed and its cases. Its `own` statements go before those of the `header`.
pub(super) fn read(
    scope: &Scope<'_>,
    scenario: &mut Scenario,
    header: &[Statement],
    own: &[Statement],
    found: &mut Findings,
) {
    let mut given = |keyword| [own, header].map(|lines| number(scope, lines, keyword, found));
    let ([own_seed, shared_seed], [own_cases, shared_cases]) = (given("seed"), given("cases"));
    scenario.own_seed = own_seed.or(shared_seed).map(|(seed, _)| seed);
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
        return;
    };
    if let Some(blank) = scenario.first_blank() {
        let message = "a blank can't be filled in a random scenario: each case has its own value";
        let error = Diagnostic::new(blank, message).also(cause, "this makes it random");
        found.errors.push(error.advise("write a condition that holds in every case"));
    }
    scenario.random = Some(Box::new(Random {
        cases: cases.map_or(USUAL_CASES, |(cases, _)| cases),
        has_board: first_random.is_some_and(|it| matches!(it.kind, Kind::Random(_))),
        needs_a_tick: first_random.is_some(),
        ..Random::default()
    }));
}

/// The number after `seed` or `cases`, and the place of that statement.
fn number(
    scope: &Scope<'_>,
    statements: &[Statement],
    keyword: &str,
    found: &mut Findings,
) -> Option<(u64, Span)> {
    let mut first = None;
    for statement in statements {
        let read = match (&statement.kind, keyword) {
            (Kind::Seed(seed), "seed") => scope.number(seed, "a seed", 0..=Chance::LARGEST_SEED),
            (Kind::Cases(it), "cases") => scope.number(it, "the number of cases", 1..=MOST_CASES),
            _ => continue,
        };
        let read = first.map_or(read, |(_, span)| Err(statement.given_twice(span)));
        let number = scope.report(statement, read, &mut found.errors);
        first = first.or(number.map(|number| (number, statement.span)));
    }
    first
}
