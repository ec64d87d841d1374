//! When a solution fails, in the words of its game's facts.
//!
//! A condition is chosen to fit the runs so far, and then tried on fresh inputs. Most of those that
//! do not meet it differ from a failing input by a change or two, so a fact that the failing inputs
//! share by chance is soon found out. One failure among them refutes it, and the next is chosen.

mod choose;

use std::collections::HashSet;

use rayon::prelude::*;

use crate::judge::inputs::JudgeInputs;
use crate::model::Judgement;
use crate::model::judge::{Fact, Input};
use crate::model::rng::CaseRng;
use crate::search::finding::{Condition, Share};
use crate::search::{InputSpace, USUAL_CASES};
use choose::{Test, alike, choose, meets};

/// The runs that the search may use, and what one that reaches the time limit takes out of those.
const RUNS: usize = 480;
const COST_OF_A_HANG: usize = 16;
/// Runs that go side by side.
const BATCH: usize = 4;
/// How many generated cases, and how many changed failing inputs, are run before the first choice.
const SURVEY: usize = 24;
/// How many generated cases, and how many changed inputs, are looked through for fresh ones.
const POOL: usize = 300;
/// The fresh inputs that meet a condition, and the generated and changed ones that do not.
const INSIDE: usize = 20;
const OUTSIDE: (usize, usize) = (20, 40);
/// The fewest fresh failures that bear a condition out.
const FEWEST_FAILURES: usize = 5;

/// The solution and its problem.
pub(super) struct Subject<'a> {
    pub problem: &'a JudgeInputs,
    /// None if the input could not be tried.
    pub run: &'a (dyn Fn(&Input) -> Option<Judgement> + Sync),
    /// What is to be explained. A run that fails in another way counts for neither side.
    pub verdict: Judgement,
}

#[derive(Clone)]
struct Sample {
    input: Input,
    facts: Vec<Fact>,
}

struct Inquiry<'a> {
    subject: Subject<'a>,
    rng: CaseRng,
    failing: Vec<Sample>,
    passing: Vec<Sample>,
    /// The texts of the inputs that are no longer fresh.
    used: HashSet<String>,
    /// The generated cases from `first_in_pool` on, as far as they were needed.
    pool: Vec<Sample>,
    first_in_pool: usize,
    runs_left: usize,
}

/// `passed` and `failed` are indices of cases. The one that failed was shrunk to `smallest`.
pub(super) fn find(
    subject: Subject<'_>,
    passed: &[usize],
    failed: usize,
    smallest: &Input,
) -> Option<Condition> {
    let mut inquiry = Inquiry {
        rng: subject.problem.plan.spare_rng(),
        subject,
        failing: Vec::new(),
        passing: Vec::new(),
        used: HashSet::new(),
        pool: Vec::new(),
        first_in_pool: USUAL_CASES.max(failed + 1),
        runs_left: RUNS,
    };
    // Code that runs out of time on a large input may only be slow.
    inquiry.is_fair(smallest).then_some(())?;
    let ordinary = inquiry.survey(passed, failed, smallest)?;
    let mut borne_out = None;
    while inquiry.runs_left > 0
        && let Some(tests) = inquiry.choose()
    {
        let runs_left = inquiry.runs_left;
        let inside = inquiry.try_inside(&tests);
        let let_in = ordinary.iter().filter(|facts| meets(&tests, facts)).count();
        // A bound past which only some inputs fail stands in for another cause, and does not hold.
        let tenths = if tests.iter().any(Test::has_bound) { 9 } else { 5 };
        let explains = inside.failed >= FEWEST_FAILURES
            && 10 * inside.failed >= tenths * inside.tried
            && 2 * let_in <= ordinary.len();
        let outside = if explains { inquiry.try_outside(&tests) } else { None };
        // The inputs that passed may have moved a loose bound, which then gets another try.
        let is_same = |next: Vec<Test>| if explains { alike(&next, &tests) } else { next == tests };
        let is_best = inquiry.choose().is_some_and(is_same);
        let is_refuted = !inquiry.failing.iter().all(|it| meets(&tests, &it.facts));
        borne_out = outside.map(|outside| (tests, inside, outside)).or(borne_out);
        if (is_best && !is_refuted) || inquiry.runs_left == runs_left {
            break;
        }
    }
    let (tests, inside, outside) = borne_out?;
    let words: Vec<_> = tests.iter().map(Test::to_string).collect();
    let sentence = format!("only when {}", words.join(" and "));
    let stands = inquiry.failing.iter().all(|it| meets(&tests, &it.facts));
    stands.then_some(Condition { sentence, meeting: inside, others: outside })
}

impl Inquiry<'_> {
    /// Makes the first runs, and returns the facts of the ordinary cases that passed. None if
    /// nearly all fail.
    fn survey(
        &mut self,
        passed: &[usize],
        failed: usize,
        smallest: &Input,
    ) -> Option<Vec<Vec<Fact>>> {
        /// How many of the cases that have passed are taken into account.
        const PASSED: usize = 100;
        let case = |index| self.subject.problem.case(index);
        let passed = passed.iter().copied().step_by(1 + passed.len() / PASSED);
        self.passing = self.samples(passed.map(case).collect());
        self.failing = self.samples(vec![smallest.clone(), case(failed)]);
        self.used.extend((0..=failed).map(case).chain([smallest.clone()]).map(|it| it.text()));

        let generated = self.generated(self.sparing(SURVEY), |_| true);
        let share = self.run(generated, false);
        if 10 * share.failed >= 9 * share.tried {
            return None;
        }
        let ordinary = self.passing.iter().map(|it| it.facts.clone()).collect();
        let changed = self.changed(self.sparing(SURVEY), |_| true);
        self.run(changed, false);
        Some(ordinary)
    }

    fn choose(&self) -> Option<Vec<Test>> {
        let [failing, passing] = [&self.failing, &self.passing]
            .map(|samples| samples.iter().map(|it| &it.facts[..]).collect::<Vec<_>>());
        choose(&failing, &passing)
    }

    /// Generated cases owe nothing to the failures so far, so they come first.
    fn try_inside(&mut self, tests: &[Test]) -> Share {
        let wanted = self.sparing(INSIDE);
        let mut fresh = self.generated(wanted, |facts| meets(tests, facts));
        fresh.extend(self.changed(wanted - fresh.len(), |facts| meets(tests, facts)));
        self.run(fresh, false)
    }

    /// None if one of them failed, or if too few could be tried.
    fn try_outside(&mut self, tests: &[Test]) -> Option<Share> {
        let outside = |facts: &[Fact]| !meets(tests, facts);
        let mut near = self.changed(3 * OUTSIDE.1, outside);
        // Each test in turn gets the inputs that miss it by the least, and miss nothing else.
        let mut fresh = Vec::new();
        for test in tests.iter().cycle().take(OUTSIDE.1) {
            let distance = |it: &Sample| {
                let missed = tests.iter().filter(|test| test.shortfall(&it.facts) > 0).count();
                (test.shortfall(&it.facts) == 0, missed, test.shortfall(&it.facts))
            };
            let nearest = (0..near.len()).min_by_key(|&at| distance(&near[at]));
            fresh.extend(nearest.map(|at| near.remove(at)));
        }
        fresh.extend(self.generated(OUTSIDE.0, outside));
        let bundled = self.subject.problem.plan.bundled().filter(|input| self.is_fresh(input));
        let bundled = self.samples(bundled.cloned().collect());
        fresh.extend(bundled.into_iter().filter(|it| outside(&it.facts)));
        let share = self.run(fresh, true);
        Some(share).filter(|it| it.failed == 0 && it.tried >= OUTSIDE.1 && self.runs_left > 0)
    }

    /// Fewer runs where each failure takes the whole time limit.
    fn sparing(&self, runs: usize) -> usize {
        if self.subject.verdict.depends_on_load() { runs / 3 } else { runs }
    }

    fn is_fair(&self, input: &Input) -> bool {
        input.is_quick() || !self.subject.verdict.depends_on_load()
    }

    fn is_fresh(&self, input: &Input) -> bool {
        input.check_bounds().is_ok() && self.is_fair(input) && !self.used.contains(&input.text())
    }

    fn samples(&self, inputs: Vec<Input>) -> Vec<Sample> {
        let depth = self.subject.problem.depth;
        inputs.into_par_iter().map(|input| Sample { facts: input.facts(depth), input }).collect()
    }

    /// Up to `wanted` fresh generated cases that `fit`.
    fn generated(&mut self, wanted: usize, fit: impl Fn(&[Fact]) -> bool) -> Vec<Sample> {
        loop {
            let fitting = self.pool.iter().filter(|it| fit(&it.facts) && self.is_fresh(&it.input));
            let found: Vec<_> = fitting.take(wanted).cloned().collect();
            if found.len() == wanted || self.pool.len() >= POOL {
                return found;
            }
            let next = self.first_in_pool + self.pool.len();
            let case = |index| self.subject.problem.case(index);
            let cases = (next..next + SURVEY).into_par_iter().map(case).collect();
            self.pool.extend(self.samples(cases));
        }
    }

    /// Up to `wanted` fresh inputs that `fit`, each a change or two away from one that failed.
    fn changed(&mut self, wanted: usize, fit: impl Fn(&[Fact]) -> bool) -> Vec<Sample> {
        let mut found: Vec<Sample> = Vec::new();
        for _ in 0..POOL / SURVEY {
            if found.len() >= wanted {
                break;
            }
            let mut inputs: Vec<_> = (0..SURVEY).map(|_| self.change()).collect();
            inputs.retain(|input| self.is_fresh(input));
            for sample in self.samples(inputs) {
                if fit(&sample.facts) && found.iter().all(|it| *it.input != *sample.input) {
                    found.push(sample);
                }
            }
        }
        found.truncate(wanted);
        found
    }

    fn change(&mut self) -> Input {
        let (rng, last) = (&mut self.rng, self.failing.len() - 1);
        // The latest failure has often just refuted a bound, and leads further past it.
        let from = if rng.percent(25) { last } else { rng.within(0..=last) };
        let mut input = self.failing[from].input.clone();
        for _ in 0..rng.pick(&[1, 1, 2, 3]) {
            let simpler = if rng.percent(30) { input.simpler() } else { Vec::new() };
            let next = match simpler.len() {
                0 => input.varied(rng),
                choices => simpler[rng.within(0..=choices - 1)].clone(),
            };
            if next.check_bounds().is_ok() {
                input = next;
            }
        }
        input
    }

    fn run(&mut self, mut samples: Vec<Sample>, until_failure: bool) -> Share {
        let mut texts = HashSet::new();
        samples.retain(|sample| texts.insert(sample.input.text()));
        let (mut share, run) = (Share::default(), self.subject.run);
        for batch in samples.chunks(BATCH) {
            if self.runs_left == 0 || (until_failure && share.failed > 0) {
                break;
            }
            let verdicts: Vec<_> = batch.par_iter().map(|sample| run(&sample.input)).collect();
            for (sample, verdict) in batch.iter().zip(verdicts) {
                let cost = if verdict == Some(Judgement::TimeLimit) { COST_OF_A_HANG } else { 1 };
                self.runs_left = self.runs_left.saturating_sub(cost);
                self.used.insert(sample.input.text());
                if verdict == Some(self.subject.verdict) {
                    (share.failed, share.tried) = (share.failed + 1, share.tried + 1);
                    self.failing.push(sample.clone());
                } else if verdict == Some(Judgement::Passed) {
                    share.tried += 1;
                    self.passing.push(sample.clone());
                }
            }
        }
        share
    }
}
