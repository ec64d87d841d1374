//! From the first case to the smallest counterexample and its likely mistake. Every budget counts
//! runs, and results are taken in the order of the cases, so neither the clock nor the number of
//! threads has a say.

use super::diagnose::{Observed, diagnose, fits_at_boundary, smallest_exposing};
use super::parallel::in_order;
use super::shrink::{Symptoms, shrink};
use super::{Attempt, Finding, InputSpace, NotJudged, RunLock, first_failure, up_to_first};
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

impl<F: InputSpace, Detail> Symptoms for Failed<F, Detail> {
    fn is_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict
    }

    fn is_a_hang(&self) -> bool {
        self.verdict == Judgement::TimeLimit
    }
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
    /// Another attempt on the input, which went otherwise.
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
        let mut passed = Vec::new();
        let attempts = in_order(self.effort.cases, try_case, Attempt::stops).enumerate();
        let attempts = attempts.map(|(index, mut tried)| {
            if matches!(&tried, Attempt::Failed(it) if it.verdict.depends_on_load()) {
                tried = self.effort.lock.alone(|| (self.attempt)(&self.space.case(index)));
            }
            passed.extend(matches!(tried, Attempt::Passed).then_some(index));
            tried
        });
        let tally = first_failure(attempts, self.effort.cases);
        let failing = match tally.last {
            Some(Attempt::Aborted(why)) => return Err(NotJudged::Unrunnable(why)),
            Some(Attempt::Skipped(why)) if passed.is_empty() => {
                return Err(NotJudged::AllDeclined(why));
            }
            last => last.and_then(Attempt::failure).map(|failure| {
                let input = self.space.case(tally.passed + tally.skipped);
                FailingCase { input, failure, contradiction: None }
            }),
        };
        Ok(Cases { passed, skipped: tally.skipped, failing })
    }

    /// The finding lacks its message and counterexample, which the caller makes from the failing case.
    pub(crate) fn conclude(
        &self,
        subject: &str,
        Cases { passed, skipped, mut failing }: Cases<F, Detail>,
    ) -> (Finding, Option<FailingCase<F, Detail>>) {
        let mut mistake = None;
        if let Some(first) = failing.take_if(|failing| !failing.failure.verdict.depends_on_load()) {
            let first = self.rerun(first.input, first.failure);
            failing = Some(if first.contradiction.is_some() {
                first
            } else {
                let (input, failure, named) =
                    self.explain(first, &passed, passed.len() + skipped + 1);
                let smallest = self.rerun(input, failure);
                mistake = named.filter(|_| smallest.contradiction.is_none());
                smallest
            });
        }
        let verdict =
            failing.as_ref().map_or(Judgement::Passed, |failing| match failing.contradiction {
                Some(_) => Judgement::Unstable,
                None => failing.failure.verdict,
            });
        let cases = passed.len() + usize::from(failing.is_some());
        (Finding { cases, skipped, mistake, ..Finding::new(subject, verdict) }, failing)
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
        let observe = |input: &F::Input| match self.try_on(input) {
            Attempt::Passed => Observed::Behaved(self.space.right(input)),
            Attempt::Failed(again) if again.is_like(&failure) => Observed::Behaved(again.behaviour),
            // A failure of another kind has a cause of its own.
            Attempt::Failed(_) | Attempt::Skipped(_) => Observed::Nothing,
            Attempt::Aborted(_) => Observed::Unrunnable,
        };
        // scn's copy of a known mistake runs far faster than the code, which only has to agree.
        if let Some((mistake, examples)) =
            diagnose(self.space, &observe, (&input, &failure.behaviour), passed, untried)
            && let Some(smallest) = smallest_exposing(self.space, mistake, examples)
            && let Attempt::Failed(again) = self.try_on(&smallest)
            && self.space.predict(mistake, &smallest).as_ref() == Some(&again.behaviour)
            && fits_at_boundary(self.space, &observe, mistake, &smallest)
        {
            return (smallest, again, Some(mistake));
        }
        let side_by_side = |inputs: &[F::Input]| {
            up_to_first(inputs.len(), |at| self.try_on(&inputs[at]), Attempt::stops)
        };
        let (input, failure) = shrink(self.space, (input, failure), SHRINKING_RUNS, side_by_side);
        (input, failure, None)
    }
}
