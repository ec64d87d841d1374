//! Runs a checked build of a solution: to warn if the solution is right only by luck, and to find
//! the line of a crash.

use crate::judge::inputs::JudgeInputs;
use crate::judge::program::CheckedBuild;
use crate::model::Judgement;
use crate::search::USUAL_CASES;
use crate::search::finding::{Obstacle, Warning};
use crate::search::{Finding, InputSpace, RunLock, up_to_first};

/// How many cases are taken from all over the list.
const SPREAD: usize = 6;

/// Adds a warning or the line of a crash to `finding`. If there are obstacles, the verdict behind
/// them counts.
pub(super) fn add_to(
    finding: &mut Finding,
    checked: &CheckedBuild,
    problem: &JudgeInputs,
    lock: &RunLock,
) {
    let file = finding.obstacles.iter().find_map(Obstacle::file);
    let warn = |input: String| {
        let message = lock.shared(|| checked.mistake(&input, file))?;
        Some(Warning { message, input })
    };
    let failing = finding.counterexample.as_ref().and_then(|it| Some(it.input()?.text()));
    let (verdict, cases, message) = match &mut finding.apart {
        Some(apart) => (apart.verdict, apart.cases, &mut apart.message),
        None => (finding.verdict, finding.cases, &mut finding.message),
    };
    match (verdict, failing, message) {
        (Judgement::Passed, ..) => {
            let inputs = sample(problem, cases);
            let warn_at = |index: usize| warn(inputs[index].clone());
            finding.warning = up_to_first(inputs.len(), warn_at, Option::is_some).pop().flatten();
        }
        (Judgement::RuntimeError, Some(input), Some(message)) => {
            lock.shared(|| checked.complete(message, &input, file));
        }
        (Judgement::WrongAnswer | Judgement::Unstable, Some(input), _) => {
            finding.warning = warn(input);
        }
        _ => {}
    }
}

/// The texts of a few of the first `cases`, the shortest first. Those at the end of a usual run reach
/// the problem's bounds, where an array that is too small shows.
fn sample(problem: &JudgeInputs, cases: usize) -> Vec<String> {
    let case = |index| problem.case(index);
    let spread = (0..cases).step_by(cases.div_ceil(SPREAD).max(1)).map(case);
    let end = cases.min(USUAL_CASES);
    let last = (end.saturating_sub(problem.extremes.len())..end).map(case);
    let inputs = spread.filter(|it| problem.is_quick(it)).chain(last);
    let mut texts: Vec<_> = inputs.map(|it| it.text()).collect();
    texts.sort_by_cached_key(|text| (text.len(), text.clone()));
    texts.dedup();
    texts
}
