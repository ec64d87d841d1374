use super::engine_games::EngineGames;
use super::judge_inputs::JudgeInputs;
use super::{InputSpace, USUAL_CASES};
use crate::games;
use crate::interpreter::{Status, observe};
use crate::model::script::Range;
use crate::model::{Backend, Limits, Rule, Size};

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

#[test]
fn every_script_and_what_it_shrinks_to_passes_on_the_built_in_engine() {
    for &game in games::ALL {
        let least = |rule: &crate::model::RuleSpec| Rule {
            name: rule.name,
            number: rule.number.map(|it| it.least),
        };
        for rules in [Vec::new(), game.spec().rules.iter().map(least).collect()] {
            for size in [None, Some(Size::square(1)), Some(Size::square(2))] {
                let range = Range { size, max_tile: 64, rules: rules.clone(), ..Range::default() };
                let space =
                    EngineGames { game, generator: game.generator().unwrap(), seed: 3, range };
                let simpler = (0..4).flat_map(|index| space.simpler(&space.case(index)));
                for script in (0..40).map(|index| space.case(index)).chain(simpler) {
                    let text = script.text("a");
                    let file = games::check_text(&*text);
                    assert!(file.is_valid(), "{text}{:?}", file.errors);
                    let outcome =
                        observe(&file.scenarios[0], Backend::BuiltIn, Limits::default(), &mut ());
                    assert_eq!(outcome.status(), Status::Passed, "{text}");
                }
            }
        }
    }
}
