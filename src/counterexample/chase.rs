//! From the first case to the smallest counterexample. Every budget counts runs, and results are
//! taken in the order of the cases, so neither the clock nor the number of threads has a say.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{OnceLock, PoisonError, RwLock};

use super::diagnose::diagnose;
use super::{Field, Finding, Mistake, Verdict, shrink};

/// How often a failing input is run again, to see that it always fails alike.
const RERUNS: usize = 3;
/// The runs that shrinking may use.
const SHRINKING_RUNS: usize = 250;
/// What a run that reaches the time limit takes out of those.
const COST_OF_A_HANG: usize = 50;

/// What the code under test did with one input.
pub(super) struct Attempt<D> {
    pub verdict: Verdict,
    /// In the terms of [`Field::predict`].
    pub behaviour: String,
    pub detail: D,
}

pub(super) enum NoAttempt {
    /// An engine does not play this input.
    Unsupported(String),
    /// The hunt can't go on.
    Fatal(String),
}

pub(super) type Tried<D> = Result<Attempt<D>, NoAttempt>;

/// Shared by all hunts, so that one of them can have the machine to itself for a run.
#[derive(Default)]
pub(crate) struct RunLock(RwLock<()>);

impl RunLock {
    pub(super) fn shared<T>(&self, work: impl FnOnce() -> T) -> T {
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

pub(super) struct Chase<'a, F: Field, D> {
    pub field: &'a F,
    pub effort: Effort<'a>,
    pub attempt: &'a (dyn Fn(&F::Input) -> Tried<D> + Sync),
}

/// An input that failed.
pub(super) struct Catch<I, D> {
    pub input: I,
    pub attempt: Attempt<D>,
    /// Another attempt on it, which went otherwise.
    pub contradiction: Option<Attempt<D>>,
}

/// What became of the cases up to the first that failed.
pub(super) struct Search<I, D> {
    /// By index.
    pub passed: Vec<usize>,
    pub skipped: usize,
    pub catch: Option<Catch<I, D>>,
}

type Caught<F, D> = Catch<<F as Field>::Input, D>;

impl<F: Field, D: Send + Sync> Chase<'_, F, D> {
    /// The finding lacks its message and counterexample, which the caller makes from the catch.
    pub(super) fn run(&self, subject: &str) -> Result<(Finding, Option<Caught<F, D>>), String> {
        let Search { passed, skipped, mut catch } = self.search()?;
        let mut mistake = None;
        if let Some(first) = catch.take_if(|catch| !catch.attempt.verdict.depends_on_load()) {
            let first = self.rerun(first);
            catch = Some(if first.contradiction.is_some() {
                first
            } else {
                let (smallest, named) = self.explain(first, &passed, passed.len() + skipped + 1);
                let smallest = self.rerun(smallest);
                mistake = named.filter(|_| smallest.contradiction.is_none());
                smallest
            });
        }
        let verdict = catch.as_ref().map_or(Verdict::Passed, |catch| match catch.contradiction {
            Some(_) => Verdict::Unstable,
            None => catch.attempt.verdict,
        });
        let finding = Finding {
            subject: subject.to_owned(),
            verdict,
            cases: passed.len() + usize::from(catch.is_some()),
            skipped,
            message: None,
            counterexample: None,
            mistake,
        };
        Ok((finding, catch))
    }

    pub(super) fn try_on(&self, input: &F::Input) -> Tried<D> {
        self.effort.lock.shared(|| (self.attempt)(input))
    }

    fn search(&self) -> Result<Search<F::Input, D>, String> {
        /// How many attempts are held in memory.
        const STRETCH: usize = 128;
        let mut search = Search { passed: Vec::new(), skipped: 0, catch: None };
        let (mut index, mut refusal) = (0, String::new());
        while index < self.effort.cases {
            let start = index;
            let try_case = |offset| {
                let tried = self.try_on(&self.field.case(start + offset));
                (self.effort.progress)();
                tried
            };
            let fails = |tried: &Tried<D>| match tried {
                Ok(attempt) => attempt.verdict != Verdict::Passed,
                Err(why) => matches!(why, NoAttempt::Fatal(_)),
            };
            for mut tried in up_to_first(STRETCH.min(self.effort.cases - start), try_case, fails) {
                if tried.as_ref().is_ok_and(|attempt| attempt.verdict.depends_on_load()) {
                    tried = self.effort.lock.alone(|| (self.attempt)(&self.field.case(index)));
                }
                match tried {
                    Ok(Attempt { verdict: Verdict::Passed, .. }) => search.passed.push(index),
                    Ok(attempt) => {
                        let input = self.field.case(index);
                        search.catch = Some(Catch { input, attempt, contradiction: None });
                        return Ok(search);
                    }
                    Err(NoAttempt::Unsupported(why)) => {
                        (search.skipped, refusal) = (search.skipped + 1, why)
                    }
                    Err(NoAttempt::Fatal(why)) => return Err(why),
                }
                index += 1;
            }
        }
        if search.passed.is_empty() {
            return Err(format!(
                "no case ran, since the engine turned down every one ({refusal}); `--size`, \
                 `--max-tile` and `--rule` say what it plays"
            ));
        }
        Ok(search)
    }

    fn rerun(&self, catch: Caught<F, D>) -> Caught<F, D> {
        let differs = |again: &Attempt<D>| {
            !again.verdict.depends_on_load()
                && (again.verdict, &again.behaviour)
                    != (catch.attempt.verdict, &catch.attempt.behaviour)
        };
        let again = |_| self.try_on(&catch.input).ok().filter(differs);
        let contradiction = up_to_first(RERUNS, again, Option::is_some).pop().flatten();
        Catch { contradiction, ..catch }
    }

    /// `untried` is the index of the first case that has not been tried.
    fn explain(
        &self,
        catch: Caught<F, D>,
        passed: &[usize],
        untried: usize,
    ) -> (Caught<F, D>, Option<&'static Mistake>) {
        // Our copy of a known mistake runs far faster than the code, which only has to agree.
        if let Some((mistake, examples)) = diagnose(self, &catch, passed, untried)
            && let Some(input) = shrink::for_mistake(self.field, mistake, examples)
            && let Ok(attempt) = self.try_on(&input)
            && self.field.predict(mistake, &input).as_ref() == Some(&attempt.behaviour)
        {
            return (Catch { input, attempt, contradiction: None }, Some(mistake));
        }
        (self.shrink(catch), None)
    }

    fn shrink(&self, Catch { input, mut attempt, .. }: Caught<F, D>) -> Caught<F, D> {
        let verdict = attempt.verdict;
        let input = shrink::greedily(self.field, input, SHRINKING_RUNS, |inputs| {
            let hangs = |tried: &Attempt<D>| tried.verdict == Verdict::TimeLimit;
            let ends = |tried: &Option<Attempt<D>>| {
                tried.as_ref().is_some_and(|tried| tried.verdict == verdict || hangs(tried))
            };
            let mut tried = up_to_first(inputs.len(), |at| self.try_on(&inputs[at]).ok(), ends);
            let (count, last) = (tried.len(), tried.pop().flatten());
            let extra_cost = if last.as_ref().is_some_and(hangs) { COST_OF_A_HANG } else { 0 };
            let failing = last.filter(|last| last.verdict == verdict);
            let last_fails = failing.map(|failing| attempt = failing).is_some();
            shrink::Round { count, last_fails, extra_cost }
        });
        Catch { input, attempt, contradiction: None }
    }
}

/// The results of `work` for 0, 1, 2 and so on, up to the first that `ends` the list. Threads take
/// the numbers in order, so that little is done in vain.
pub(super) fn up_to_first<T: Send + Sync>(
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
