use super::inputs::JudgeInputs;
use crate::games;
use crate::search::{InputSpace, USUAL_CASES};

fn problems(seed: u64) -> impl Iterator<Item = JudgeInputs> {
    games::ALL
        .iter()
        .filter_map(move |&game| Some(JudgeInputs::new(game, game.judge()?, seed, None)))
}

#[test]
fn every_case_is_within_the_judges_bounds() {
    for problem in (0..2).flat_map(problems) {
        for input in (0..USUAL_CASES + 26).map(|index| problem.case(index)) {
            assert_eq!(input.check_bounds(), Ok(()), "{}", input.text());
            let judge = games::named(&input.game().name).unwrap().judge().unwrap();
            assert_eq!(judge.read(&input.text()).unwrap(), (input, Vec::new()));
        }
    }
}

/// The traps are written from the catalogue, and most real mistakes are not in it.
#[test]
fn generated_cases_expose_every_mistake_without_the_traps() {
    const PAST_THE_TRAPS: usize = 40;
    for problem in problems(1) {
        let cases = (PAST_THE_TRAPS..USUAL_CASES).map(|index| problem.case(index));
        let cases: Vec<_> = cases.filter(|input| input.is_quick()).collect();
        for mistake in problem.mistakes() {
            assert!(cases.iter().any(|input| problem.exposes(mistake, input)), "{}", mistake.name);
        }
    }
}
