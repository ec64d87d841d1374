//! What can be said of a wrong solution without knowing its mistake.

use std::collections::HashMap;
use std::ops::Range;

use super::condition::Subject;
use crate::judge::inputs::JudgeInputs;
use crate::model::Judgement;
use crate::powers::judge::Input;
use crate::search::{InputSpace, up_to_first};
use crate::text::count;

fn fails(subject: Subject<'_>, input: &Input) -> bool {
    (subject.run)(input).is_some_and(|verdict| verdict != Judgement::Passed)
}

/// A counterexample of one cell looks like a corner case, so this says whether larger boards fail
/// too. `cases` are the cases that have not passed.
pub(super) fn larger_boards(
    subject: Subject<'_>,
    smallest: &Input,
    cases: Range<usize>,
) -> Option<String> {
    let is_larger = |input: &Input| input.size().area() > 1;
    if is_larger(smallest) {
        return None;
    }
    let failing = |at| {
        Some(subject.problem.case(cases.start + at))
            .filter(|it| is_larger(it) && fails(subject, it))
    };
    Some(match up_to_first(cases.len(), failing, Option::is_some).pop().flatten() {
        None => format!("No larger board fails among the {}.", count(cases.end, "case")),
        Some(input) if !input.is_quick() => {
            format!("Larger boards fail too, such as one of {}.", input.size())
        }
        Some(input) => {
            let (lines, answer) =
                (input.text().trim_end().replace('\n', " / "), subject.problem.right(&input));
            format!("Larger boards fail too, such as `{lines}`, whose answer is {answer}.")
        }
    })
}

pub(super) fn failed_samples(subject: Subject<'_>) -> Option<String> {
    let samples = &subject.problem.samples;
    match (samples.iter().filter(|it| fails(subject, it)).count(), samples.len()) {
        (0, _) => None,
        (_, 1) => Some("It fails the problem's own sample.".to_owned()),
        (failed, all) => Some(format!("It fails {failed} of the problem's own {all} samples.")),
    }
}

/// Whether the `wrong` answers to these inputs all lie on one side of the right ones.
pub(super) fn direction(
    problem: &JudgeInputs,
    wrong: impl Iterator<Item = (Input, u64)>,
) -> Option<String> {
    /// Fewer answers than this may agree by chance.
    const FEWEST: usize = 8;
    let is_low: HashMap<_, _> =
        wrong.map(|(input, printed)| (input.text(), printed < problem.answer(&input))).collect();
    let side = match is_low.values().filter(|&&low| low).count() {
        _ if is_low.len() < FEWEST => return None,
        0 => "high",
        low if low == is_low.len() => "low",
        _ => return None,
    };
    Some(format!("Each of the {} wrong answers that were compared was too {side}.", is_low.len()))
}
