//! Chooses the shortest condition that all failing inputs meet, and that few passing inputs meet.

use std::fmt;

use crate::powers::judge::Fact;

/// One part of a condition: a bound on the fact with this index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clause {
    fact: usize,
    words: &'static str,
    bound: Bound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bound {
    Holds,
    AtLeast(u64),
    AtMost(u64),
}

impl Clause {
    fn value(self, facts: &[Fact]) -> u64 {
        match facts[self.fact] {
            Fact::Flag(_, holds) => holds.into(),
            Fact::Number(_, value) => value,
        }
    }

    /// How far `facts` are from meeting the clause: 0 if they do.
    pub(super) fn distance(self, facts: &[Fact]) -> u64 {
        match self.bound {
            Bound::Holds => 1 - self.value(facts),
            Bound::AtLeast(least) => least.saturating_sub(self.value(facts)),
            Bound::AtMost(most) => self.value(facts).saturating_sub(most),
        }
    }

    pub(super) fn has_bound(&self) -> bool {
        self.bound != Bound::Holds
    }

    /// How easily the clause fits by chance. An upper bound often does, as most inputs are small.
    fn cost(self) -> usize {
        match self.bound {
            Bound::Holds => 2,
            Bound::AtLeast(_) => 3,
            Bound::AtMost(_) => 6,
        }
    }

    /// Widens the bound until it just excludes the nearest of the `passing` inputs, since nothing is
    /// known of the values in between.
    fn loosened<'a>(self, passing: impl Iterator<Item = &'a [Fact]>) -> Self {
        let gap = passing.filter_map(|facts| self.distance(facts).checked_sub(1)).min();
        let bound = match self.bound {
            Bound::Holds => Bound::Holds,
            Bound::AtLeast(least) => Bound::AtLeast(least - gap.unwrap_or(0)),
            Bound::AtMost(most) => Bound::AtMost(most + gap.unwrap_or(0)),
        };
        Self { bound, ..self }
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bound, number) = match self.bound {
            Bound::Holds => return out.write_str(self.words),
            Bound::AtLeast(least) => (format!("at least {least}"), least),
            Bound::AtMost(0) => ("0".to_owned(), 0),
            Bound::AtMost(most) => (format!("at most {most}"), most),
        };
        let ending = if number == 1 { "" } else { "s" };
        out.write_str(&self.words.replace("{}", &bound).replace("(s)", ending))
    }
}

pub(super) fn meets(clauses: &[Clause], facts: &[Fact]) -> bool {
    clauses.iter().all(|clause| clause.distance(facts) == 0)
}

/// Whether two conditions speak of the same facts, whatever their bounds.
pub(super) fn same_facts(a: &[Clause], b: &[Clause]) -> bool {
    a.iter().map(|clause| clause.fact).eq(b.iter().map(|clause| clause.fact))
}

/// One clause, or two that both have to hold. None if the failing inputs have nothing in common.
pub(super) fn choose(failing: &[&[Fact]], passing: &[&[Fact]]) -> Option<Vec<Clause>> {
    /// Added to the number of passing inputs that meet a condition, so that a second clause is not
    /// chosen just to exclude one or two more.
    const NOISE: usize = 2;
    let mut common = met_by_all(failing);
    common.retain(|&clause| passing.iter().any(|facts| clause.distance(facts) > 0));
    let singles = common.iter().map(|&clause| vec![clause]);
    let pairs = common
        .iter()
        .enumerate()
        .flat_map(|(at, &first)| common[at + 1..].iter().map(move |&second| vec![first, second]));
    let mut clauses = singles.chain(pairs).min_by_key(|clauses| {
        let admitted = passing.iter().filter(|facts| meets(clauses, facts)).count();
        (admitted + NOISE) * clauses.iter().map(|clause| clause.cost()).sum::<usize>()
    })?;
    for at in 0..clauses.len() {
        let others = [&clauses[..at], &clauses[at + 1..]].concat();
        clauses[at] = clauses[at].loosened(passing.iter().copied().filter(|it| meets(&others, it)));
    }
    Some(clauses)
}

/// Every clause that all `failing` inputs meet, each with its tightest bound.
fn met_by_all(failing: &[&[Fact]]) -> Vec<Clause> {
    let of_fact = |(fact, &first): (usize, &Fact)| {
        let (Fact::Flag(words, _) | Fact::Number(words, _)) = first;
        let clause = Clause { fact, words, bound: Bound::Holds };
        let values = failing.iter().map(|facts| clause.value(facts));
        let (least, most) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
        let bounds = match first {
            Fact::Flag(..) => [(least == 1).then_some(Bound::Holds), None],
            Fact::Number(..) => [Some(Bound::AtLeast(least)), Some(Bound::AtMost(most))],
        };
        bounds.into_iter().flatten().map(move |bound| Clause { bound, ..clause })
    };
    let first = failing.first().copied().unwrap_or_default();
    first.iter().enumerate().flat_map(of_fact).collect()
}
