//! From the first case to the smallest counterexample. Every budget counts runs, and results are
//! taken in the order of the cases, so neither the clock nor the number of threads has a say.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{OnceLock, PoisonError, RwLock};

use super::diagnose::{Probe, diagnose, fits_at_boundary};
use super::{Finding, InputSpace, Judgement, Mistake, NotJudged, shrink};

/// How often a failing input is run again, to see that it always fails alike.
const RERUNS: usize = 3;
/// The runs that shrinking may use.
const SHRINKING_RUNS: usize = 250;
/// What a run that reaches the time limit takes out of those.
const COST_OF_A_HANG: usize = 50;

/// What the code under test did with one input.
pub(crate) struct Attempt<F: InputSpace, D> {
    pub verdict: Judgement,
    pub behaviour: F::Behaviour,
    pub detail: D,
}

pub(crate) enum NoAttempt {
    /// An engine does not play this input.
    Unsupported(String),
    /// The search can't go on.
    Fatal(String),
}

pub(crate) type Tried<F, D> = Result<Attempt<F, D>, NoAttempt>;

/// Shared by all searches, so that one of them can have the machine to itself for a run.
#[derive(Default)]
pub(crate) struct RunLock(RwLock<()>);

impl RunLock {
    pub(crate) fn shared<T>(&self, work: impl FnOnce() -> T) -> T {
        let _guard = self.0.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _guard = self.0.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub cases: usize,
    pub lock: &'a RunLock,
    /// Called after each case.
    pub progress: &'a (dyn Fn() + Sync),
}

pub(crate) struct Search<'a, F: InputSpace, D> {
    pub space: &'a F,
    pub effort: Effort<'a>,
    pub attempt: &'a (dyn Fn(&F::Input) -> Tried<F, D> + Sync),
}

/// An input that failed.
pub(crate) struct FailingCase<F: InputSpace, D> {
    pub input: F::Input,
    pub attempt: Attempt<F, D>,
    /// Another attempt on it, which went otherwise.
    pub contradiction: Option<Attempt<F, D>>,
}

/// What became of the cases up to the first that failed.
pub(crate) struct Tally<F: InputSpace, D> {
    /// By index.
    pub passed: Vec<usize>,
    pub skipped: usize,
    pub failing: Option<FailingCase<F, D>>,
}

impl<F: InputSpace, D: Send + Sync> Search<'_, F, D> {
    /// The finding lacks its message and counterexample, which the caller makes from the failing case.
    pub(crate) fn run(
        &self,
        subject: &str,
    ) -> Result<(Finding, Option<FailingCase<F, D>>), NotJudged> {
        Ok(self.conclude(subject, self.try_cases()?))
    }

    /// The part of a run that follows the cases.
    pub(crate) fn conclude(
        &self,
        subject: &str,
        tally: Tally<F, D>,
    ) -> (Finding, Option<FailingCase<F, D>>) {
        let Tally { passed, skipped, mut failing } = tally;
        let mut mistake = None;
        if let Some(first) = failing.take_if(|failing| !failing.attempt.verdict.depends_on_load()) {
            let first = self.rerun(first);
            failing = Some(if first.contradiction.is_some() {
                first
            } else {
                let (smallest, named) = self.explain(first, &passed, passed.len() + skipped + 1);
                let smallest = self.rerun(smallest);
                mistake = named.filter(|_| smallest.contradiction.is_none());
                smallest
            });
        }
        let verdict =
            failing.as_ref().map_or(Judgement::Passed, |failing| match failing.contradiction {
                Some(_) => Judgement::Unstable,
                None => failing.attempt.verdict,
            });
        let cases = passed.len() + usize::from(failing.is_some());
        (Finding { cases, skipped, mistake, ..Finding::new(subject, verdict) }, failing)
    }

    fn try_on(&self, input: &F::Input) -> Tried<F, D> {
        self.effort.lock.shared(|| (self.attempt)(input))
    }

    pub(crate) fn try_cases(&self) -> Result<Tally<F, D>, NotJudged> {
        /// How many attempts are held in memory.
        const STRETCH: usize = 128;
        let mut tally = Tally { passed: Vec::new(), skipped: 0, failing: None };
        let (mut index, mut refusal) = (0, String::new());
        while index < self.effort.cases {
            let start = index;
            let try_case = |offset| {
                let tried = self.try_on(&self.space.case(start + offset));
                (self.effort.progress)();
                tried
            };
            let fails = |tried: &Tried<F, D>| match tried {
                Ok(attempt) => attempt.verdict != Judgement::Passed,
                Err(why) => matches!(why, NoAttempt::Fatal(_)),
            };
            for mut tried in up_to_first(STRETCH.min(self.effort.cases - start), try_case, fails) {
                if tried.as_ref().is_ok_and(|attempt| attempt.verdict.depends_on_load()) {
                    tried = self.effort.lock.alone(|| (self.attempt)(&self.space.case(index)));
                }
                match tried {
                    Ok(Attempt { verdict: Judgement::Passed, .. }) => tally.passed.push(index),
                    Ok(attempt) => {
                        let input = self.space.case(index);
                        tally.failing = Some(FailingCase { input, attempt, contradiction: None });
                        return Ok(tally);
                    }
                    Err(NoAttempt::Unsupported(why)) => {
                        (tally.skipped, refusal) = (tally.skipped + 1, why)
                    }
                    Err(NoAttempt::Fatal(why)) => return Err(NotJudged::Unrunnable(why)),
                }
                index += 1;
            }
        }
        if tally.passed.is_empty() {
            return Err(NotJudged::AllDeclined(refusal));
        }
        Ok(tally)
    }

    fn rerun(&self, failing: FailingCase<F, D>) -> FailingCase<F, D> {
        let differs = |again: &Attempt<F, D>| {
            !again.verdict.depends_on_load()
                && (again.verdict, &again.behaviour)
                    != (failing.attempt.verdict, &failing.attempt.behaviour)
        };
        let again = |_| self.try_on(&failing.input).ok().filter(differs);
        let contradiction = up_to_first(RERUNS, again, Option::is_some).pop().flatten();
        FailingCase { contradiction, ..failing }
    }

    /// `untried` is the index of the first case that has not been tried.
    fn explain(
        &self,
        failing: FailingCase<F, D>,
        passed: &[usize],
        untried: usize,
    ) -> (FailingCase<F, D>, Option<&'static Mistake>) {
        let try_on = |input: &F::Input| match self.try_on(input) {
            Ok(it) if [Judgement::Passed, failing.attempt.verdict].contains(&it.verdict) => {
                Probe::Behaved(it.behaviour)
            }
            // A failure of another kind has a cause of its own.
            Ok(_) | Err(NoAttempt::Unsupported(_)) => Probe::Declined,
            Err(NoAttempt::Fatal(_)) => Probe::Impossible,
        };
        // Our copy of a known mistake runs far faster than the code, which only has to agree.
        if let Some((mistake, examples)) = diagnose(
            self.space,
            &try_on,
            (&failing.input, &failing.attempt.behaviour),
            passed,
            untried,
        ) && let Some(input) = shrink::for_mistake(self.space, mistake, examples)
            && let Ok(attempt) = self.try_on(&input)
            && self.space.predict(mistake, &input).as_ref() == Some(&attempt.behaviour)
            && fits_at_boundary(self.space, &try_on, mistake, &input)
        {
            return (FailingCase { input, attempt, contradiction: None }, Some(mistake));
        }
        (self.shrink(failing), None)
    }

    fn shrink(
        &self,
        FailingCase { input, mut attempt, .. }: FailingCase<F, D>,
    ) -> FailingCase<F, D> {
        let verdict = attempt.verdict;
        let input = shrink::greedily(self.space, input, SHRINKING_RUNS, |inputs| {
            let hangs = |tried: &Attempt<F, D>| tried.verdict == Judgement::TimeLimit;
            let ends = |tried: &Option<Attempt<F, D>>| {
                tried.as_ref().is_some_and(|tried| tried.verdict == verdict || hangs(tried))
            };
            let mut tried = up_to_first(inputs.len(), |at| self.try_on(&inputs[at]).ok(), ends);
            let (count, last) = (tried.len(), tried.pop().flatten());
            let extra_cost = if last.as_ref().is_some_and(hangs) { COST_OF_A_HANG } else { 0 };
            let still = last.filter(|last| last.verdict == verdict);
            let last_fails = still.map(|still| attempt = still).is_some();
            shrink::Round { count, last_fails, extra_cost }
        });
        FailingCase { input, attempt, contradiction: None }
    }
}

/// The results of `work` for 0, 1, 2 and so on, up to the first that `ends` the list. Threads take
/// the numbers in order, so that little is done in vain.
pub(crate) fn up_to_first<T: Send + Sync>(
    count: usize,
    work: impl Fn(usize) -> T + Sync,
    ends: impl Fn(&T) -> bool + Sync,
) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let take_numbers = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for number in numbers.take_while(|&number| number < end.load(Relaxed)) {
            if ends(results[number].get_or_init(|| work(number))) {
                end.fetch_min(number + 1, Relaxed);
            }
        }
    };
    rayon::scope(|scope| {
        (1..rayon::current_num_threads().min(count)).for_each(|_| scope.spawn(|_| take_numbers()));
        take_numbers();
    });
    results.into_iter().take(end.into_inner()).filter_map(OnceLock::into_inner).collect()
}
