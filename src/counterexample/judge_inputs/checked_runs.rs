//! Runs a checked build of a solution, to warn of one that is right only by luck.

use super::JudgeInputs;
use crate::counterexample::finding::{Replay, Warning};
use crate::counterexample::search::up_to_first;
use crate::counterexample::{Effort, Finding, InputSpace, Judgement, NotJudged};
use crate::judge::program::CheckedBuild;

/// How many cases are taken from all over the list, and how many from its end, where the largest are.
const SPREAD: usize = 6;
const LAST: usize = 6;

impl JudgeInputs {
    /// Makes the checked build while `judge` runs, and adds what it shows to the finding.
    pub(crate) fn with_checked_build(
        &self,
        build: impl FnOnce() -> Option<CheckedBuild> + Send,
        effort: Effort<'_>,
        judge: impl FnOnce() -> Result<Finding, NotJudged>,
    ) -> Result<Finding, NotJudged> {
        let (finding, checked) = std::thread::scope(|scope| {
            let checked = scope.spawn(|| effort.lock.shared(build));
            (judge(), checked.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let mut finding = finding?;
        let Some(checked) = checked else { return Ok(finding) };
        let warn = |input: String| {
            let message = effort.lock.shared(|| checked.mistake(&input))?;
            Some(Warning { message, input })
        };
        let failing = finding.counterexample.as_ref().and_then(|example| match &example.replay {
            Replay::Program { input, .. } => Some(input.text()),
            Replay::Engine { .. } => None,
        });
        match (finding.verdict, failing, &mut finding.message) {
            (Judgement::Passed, ..) => {
                let inputs = self.sample(finding.cases);
                let warn_at = |index: usize| warn(inputs[index].clone());
                finding.warning =
                    up_to_first(inputs.len(), warn_at, Option::is_some).pop().flatten();
            }
            (Judgement::RuntimeError, Some(input), Some(message)) => {
                effort.lock.shared(|| checked.complete(message, &input));
            }
            (Judgement::WrongAnswer | Judgement::Unstable, Some(input), _) => {
                finding.warning = warn(input);
            }
            _ => {}
        }
        Ok(finding)
    }

    /// A few of the first `cases`, the shortest first.
    fn sample(&self, cases: usize) -> Vec<String> {
        let spread = (0..cases).step_by(cases.div_ceil(SPREAD).max(1));
        let inputs = spread.chain(cases.saturating_sub(LAST)..cases).map(|index| self.case(index));
        let mut texts: Vec<_> = inputs.filter(|it| self.is_quick(it)).map(|it| it.text()).collect();
        texts.sort_by_cached_key(|text| (text.len(), text.clone()));
        texts.dedup();
        texts
    }
}
