//! Finds the first case that fails, shrinks it, and names the likely mistake. Every budget counts
//! runs, and results are taken in the order of the cases. So the finding depends neither on the
//! clock nor on the number of threads.

use super::diagnose::{diagnose, fits_at_boundary, smallest_exposing};
use super::parallel::in_order;
use super::shrink::{Retry, shrink};
use super::{Attempt, Finding, InputSpace, NotJudged, RunLock, up_to_first};
use crate::engine::Mistake;
use crate::model::Judgement;

/// How often a failing input is run again, to see that it always fails alike.
const RERUNS: usize = 3;
/// The runs that shrinking may use.
pub(super) const SHRINKING_RUNS: usize = 250;

/// How the code under test failed on one input.
pub(crate) struct Failed<F: InputSpace, Detail> {
    pub verdict: Judgement,
    pub behaviour: F::Behaviour,
    pub detail: Detail,
}

#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub cases: usize,
    pub lock: &'a RunLock,
    /// Called after each case.
    pub progress: &'a (dyn Fn() + Sync),
}

type Tried<F, Detail> = Attempt<Failed<F, Detail>>;

pub(crate) struct Investigation<'a, F: InputSpace, Detail> {
    pub space: &'a F,
    pub effort: Effort<'a>,
    pub attempt: &'a (dyn Fn(&F::Input) -> Tried<F, Detail> + Sync),
}

pub(crate) struct FailingCase<F: InputSpace, Detail> {
    pub input: F::Input,
    pub failure: Failed<F, Detail>,
    /// Another attempt on the input, which had a different result.
    pub contradiction: Option<Tried<F, Detail>>,
}

/// The cases up to the first that failed.
pub(crate) struct Cases<F: InputSpace, Detail> {
    /// By index.
    pub passed: Vec<usize>,
    pub skipped: usize,
    pub failing: Option<FailingCase<F, Detail>>,
}

impl<F: InputSpace, Detail: Send + Sync> Investigation<'_, F, Detail> {
    fn try_on(&self, input: &F::Input) -> Tried<F, Detail> {
        self.effort.lock.shared(|| (self.attempt)(input))
    }

    pub(crate) fn try_cases(&self) -> Result<Cases<F, Detail>, NotJudged> {
        let try_case = |index| {
            let tried = self.try_on(&self.space.case(index));
            (self.effort.progress)();
            tried
        };
        let (mut passed, mut skips) = (Vec::new(), Vec::new());
        let attempts = in_order(self.effort.cases, try_case, Attempt::stops);
        for (index, mut tried) in attempts.enumerate() {
            if matches!(&tried, Attempt::Failed(it) if it.verdict.depends_on_load()) {
                tried = self.effort.lock.alone(|| (self.attempt)(&self.space.case(index)));
            }
            match tried {
                Attempt::Passed => passed.push(index),
                Attempt::Skipped(why) => skips.push(why),
                Attempt::Aborted(why) => return Err(NotJudged::Unrunnable(why)),
                Attempt::Failed(failure) => {
                    let input = self.space.case(index);
                    let failing = Some(FailingCase { input, failure, contradiction: None });
                    return Ok(Cases { passed, skipped: skips.len(), failing });
                }
            }
        }
        match skips.last() {
            Some(why) if passed.is_empty() => Err(NotJudged::AllDeclined(why.clone())),
            _ => Ok(Cases { passed, skipped: skips.len(), failing: None }),
        }
    }

    /// The finding lacks its message and counterexample, which the caller makes from the failing case.
    pub(crate) fn conclude(
        &self,
        subject: &str,
        Cases { passed, skipped, failing }: Cases<F, Detail>,
    ) -> (Finding, Option<FailingCase<F, Detail>>) {
        let cases = passed.len() + usize::from(failing.is_some());
        let mut finding = Finding { cases, skipped, ..Finding::new(subject, Judgement::Passed) };
        let Some(mut failing) = failing else { return (finding, None) };
        if !failing.failure.verdict.depends_on_load() {
            failing = self.rerun(failing.input, failing.failure);
            if failing.contradiction.is_none() {
                let (input, failure, mistake) = self.explain(failing, &passed, cases + skipped);
                failing = self.rerun(input, failure);
                finding.mistake = mistake.filter(|_| failing.contradiction.is_none());
            }
        }
        let is_stable = failing.contradiction.is_none();
        finding.verdict = if is_stable { failing.failure.verdict } else { Judgement::Unstable };
        (finding, Some(failing))
    }

    fn rerun(&self, input: F::Input, failure: Failed<F, Detail>) -> FailingCase<F, Detail> {
        let differs = |again: &Tried<F, Detail>| match again {
            Attempt::Passed => true,
            Attempt::Failed(again) if !again.verdict.depends_on_load() => {
                (again.verdict, &again.behaviour) != (failure.verdict, &failure.behaviour)
            }
            _ => false,
        };
        let contradiction =
            up_to_first(RERUNS, |_| self.try_on(&input), differs).pop().filter(differs);
        FailingCase { input, failure, contradiction }
    }

    /// `untried` is the index of the first case that has not been tried.
    fn explain(
        &self,
        FailingCase { input, failure, .. }: FailingCase<F, Detail>,
        passed: &[usize],
        untried: usize,
    ) -> (F::Input, Failed<F, Detail>, Option<&'static Mistake>) {
        let verdict = failure.verdict;
        let observe = |input: &F::Input| match self.try_on(input) {
            Attempt::Passed => Attempt::Passed,
            Attempt::Failed(again) if again.verdict == verdict => Attempt::Failed(again.behaviour),
            // A failure of another kind has a cause of its own.
            Attempt::Failed(_) | Attempt::Skipped(_) => Attempt::Skipped(String::new()),
            Attempt::Aborted(why) => Attempt::Aborted(why),
        };
        // scn's copy of a known mistake runs far faster than the code, so the shrinker uses that copy.
        if let Some((mistake, examples)) =
            diagnose(self.space, &observe, (&input, &failure.behaviour), passed, untried)
            && let Some(smallest) = smallest_exposing(self.space, mistake, examples)
            && let Attempt::Failed(again) = self.try_on(&smallest)
            && self.space.predict(mistake, &smallest).as_ref() == Some(&again.behaviour)
            && fits_at_boundary(self.space, &observe, mistake, &smallest)
        {
            return (smallest, again, Some(mistake));
        }
        let as_retry = |tried: Tried<F, Detail>| match tried {
            Attempt::Aborted(_) => None,
            Attempt::Passed | Attempt::Skipped(_) => Some(Retry { failure: None, hung: false }),
            Attempt::Failed(again) => Some(Retry {
                hung: again.verdict == Judgement::TimeLimit,
                failure: (again.verdict == verdict).then_some(again),
            }),
        };
        let side_by_side = |inputs: &[F::Input]| {
            let tried = up_to_first(inputs.len(), |at| self.try_on(&inputs[at]), Attempt::stops);
            tried.into_iter().map_while(as_retry).collect()
        };
        let (input, failure) = shrink(self.space, (input, failure), SHRINKING_RUNS, side_by_side);
        (input, failure, None)
    }
}
