//! Finds the condition under which a solution fails, in the words of its game's facts.
//!
//! A condition is chosen to fit the runs so far, and then tried on fresh inputs. If an input fails
//! without meeting the condition, the next condition is chosen. Most such inputs are only a change
//! or two away from a failing input, so a fact that the failures share by chance is soon dropped.

mod choose;

use std::collections::HashSet;

use rayon::prelude::*;

use crate::judge::inputs::JudgeInputs;
use crate::model::Judgement;
use crate::model::rng::CaseRng;
use crate::powers::judge::{Fact, Input};
use crate::search::finding::{Condition, Share};
use crate::search::{InputSpace, USUAL_CASES};
use choose::{Clause, choose, meets, same_facts};

/// How many runs the search may use, and how many of them a run that reaches the time limit costs.
const RUNS: usize = 480;
const COST_OF_A_HANG: usize = 16;
/// How many runs go side by side.
const BATCH: usize = 4;
/// How many generated cases, and how many mutated failing inputs, are run before the first choice.
const SURVEY: usize = 24;
/// How many generated cases, and how many mutated inputs, are looked through for fresh ones.
const POOL: usize = 300;
/// How many fresh inputs that meet a condition are run, and how many others (generated, mutated).
const MEETING: usize = 20;
const OTHERS: (usize, usize) = (20, 40);
/// The fewest fresh failures that confirm a condition.
const FEWEST_FAILURES: usize = 5;

/// The solution and its problem.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub problem: &'a JudgeInputs,
    /// Runs the solution. Returns None if the input could not be tried.
    pub run: &'a (dyn Fn(&Input) -> Option<Judgement> + Sync),
    /// The failure to explain. A run that fails in another way counts for neither side.
    pub verdict: Judgement,
}

#[derive(Clone)]
struct Sample {
    input: Input,
    facts: Vec<Fact>,
}

struct ConditionSearch<'a> {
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

/// `passed` and `failed` are indices of cases. The failed case was shrunk to `smallest`.
pub(super) fn find(
    subject: Subject<'_>,
    passed: &[usize],
    failed: usize,
    smallest: &Input,
) -> Option<Condition> {
    let mut search = ConditionSearch {
        // Case 0 is a trap, so no case uses these random numbers.
        rng: CaseRng::for_case(subject.problem.seed, 0),
        subject,
        failing: Vec::new(),
        passing: Vec::new(),
        used: HashSet::new(),
        pool: Vec::new(),
        first_in_pool: USUAL_CASES.max(failed + 1),
        runs_left: RUNS,
    };
    search.is_conclusive(smallest).then_some(())?;
    let ordinary = search.survey(passed, failed, smallest)?;
    let mut confirmed = None;
    while search.runs_left > 0
        && let Some(clauses) = search.choose()
    {
        let runs_left = search.runs_left;
        let meeting = search.try_meeting(&clauses);
        let admitted = ordinary.iter().filter(|facts| meets(&clauses, facts)).count();
        // If only some inputs past a bound fail, the real cause is something else.
        // A condition that few inputs meet is useful even if most of those inputs pass.
        let tenths = match clauses.iter().any(Clause::has_bound) {
            true => 9,
            false if 10 * admitted <= ordinary.len() => 2,
            false => 5,
        };
        let explains = meeting.failed >= FEWEST_FAILURES
            && 10 * meeting.failed >= tenths * meeting.tried
            && 2 * admitted <= ordinary.len();
        let others = if explains { search.try_others(&clauses) } else { None };
        // The inputs that passed may have moved a loose bound, which then gets another try.
        let is_same = |next: Vec<Clause>| {
            if explains { same_facts(&next, &clauses) } else { next == clauses }
        };
        let is_best = search.choose().is_some_and(is_same);
        let is_refuted = !search.failing.iter().all(|it| meets(&clauses, &it.facts));
        confirmed = others.map(|others| (clauses, meeting, others)).or(confirmed);
        if (is_best && !is_refuted) || search.runs_left == runs_left {
            break;
        }
    }
    let (clauses, meeting, others) = confirmed?;
    let words: Vec<_> = clauses.iter().map(Clause::to_string).collect();
    let sentence = format!("only when {}", words.join(" and "));
    let stands = search.failing.iter().all(|it| meets(&clauses, &it.facts));
    stands.then_some(Condition { sentence, meeting, others })
}

impl ConditionSearch<'_> {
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

        let generated = self.generated(self.affordable(SURVEY), |_| true);
        let share = self.run(generated, false);
        if 10 * share.failed >= 9 * share.tried {
            return None;
        }
        let ordinary = self.passing.iter().map(|it| it.facts.clone()).collect();
        let mutated = self.mutated(self.affordable(SURVEY), |_| true);
        self.run(mutated, false);
        Some(ordinary)
    }

    fn choose(&self) -> Option<Vec<Clause>> {
        let [failing, passing] = [&self.failing, &self.passing]
            .map(|samples| samples.iter().map(|it| &it.facts[..]).collect::<Vec<_>>());
        choose(&failing, &passing)
    }

    /// Runs inputs that meet the condition. Generated ones come first, since no failure shaped them.
    fn try_meeting(&mut self, clauses: &[Clause]) -> Share {
        let wanted = self.affordable(MEETING);
        let mut fresh = self.generated(wanted, |facts| meets(clauses, facts));
        fresh.extend(self.mutated(wanted - fresh.len(), |facts| meets(clauses, facts)));
        let share = self.run(fresh, false);
        if share.tried >= FEWEST_FAILURES {
            return share;
        }
        // Few inputs meet the condition, as with boards of one cell, and the survey has used them up.
        let [failed, passed] = [&self.failing, &self.passing].map(|samples| {
            let meeting = samples.iter().filter(|it| meets(clauses, &it.facts));
            meeting.map(|it| it.input.text()).collect::<HashSet<_>>().len()
        });
        Share { failed, tried: failed + passed }
    }

    /// Runs inputs that miss the condition. Returns None if one failed, or too few could be tried.
    fn try_others(&mut self, clauses: &[Clause]) -> Option<Share> {
        let misses = |facts: &[Fact]| !meets(clauses, facts);
        let mut near = self.mutated(3 * OTHERS.1, misses);
        // Each clause in turn gets the input that misses it most narrowly, and misses no other clause.
        let mut fresh = Vec::new();
        for clause in clauses.iter().cycle().take(OTHERS.1) {
            let distance = |it: &Sample| {
                let missed = clauses.iter().filter(|clause| clause.distance(&it.facts) > 0).count();
                (clause.distance(&it.facts) == 0, missed, clause.distance(&it.facts))
            };
            let nearest = (0..near.len()).min_by_key(|&at| distance(&near[at]));
            fresh.extend(nearest.map(|at| near.remove(at)));
        }
        // A very small input has few neighbours, and generated ones make up the number.
        fresh.extend(self.generated(OTHERS.0 + OTHERS.1 - fresh.len(), misses));
        let JudgeInputs { traps, extremes, .. } = self.subject.problem;
        let bundled = traps.iter().chain(extremes).filter(|input| self.is_fresh(input));
        let bundled = self.samples(bundled.cloned().collect());
        fresh.extend(bundled.into_iter().filter(|it| misses(&it.facts)));
        let share = self.run(fresh, true);
        Some(share).filter(|it| it.failed == 0 && it.tried >= OTHERS.1 && self.runs_left > 0)
    }

    /// Reduces a number of runs, if each failure takes the whole time limit.
    fn affordable(&self, runs: usize) -> usize {
        if self.subject.verdict.depends_on_load() { runs / 3 } else { runs }
    }

    /// Code that runs out of time on a large input may only be slow.
    fn is_conclusive(&self, input: &Input) -> bool {
        input.is_quick() || !self.subject.verdict.depends_on_load()
    }

    fn is_fresh(&self, input: &Input) -> bool {
        input.check_bounds().is_ok()
            && self.is_conclusive(input)
            && !self.used.contains(&input.text())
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
    fn mutated(&mut self, wanted: usize, fit: impl Fn(&[Fact]) -> bool) -> Vec<Sample> {
        let mut found: Vec<Sample> = Vec::new();
        for _ in 0..POOL / SURVEY {
            if found.len() >= wanted {
                break;
            }
            let mut inputs: Vec<_> = (0..SURVEY).map(|_| self.mutate()).collect();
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

    fn mutate(&mut self) -> Input {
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
