use super::arena::{Arena, Range};
use super::problem::Problem;
use super::{Field, USUAL_CASES};
use crate::check::File;
use crate::games::{BuiltIn, Game, Limits, Size};
use crate::interpreter::{Status, observe};
use crate::judge::cases::{check_bounds, input};
use crate::syntax::Source;

#[test]
fn every_case_is_within_the_judges_bounds() {
    for (game, seeds) in [(Game::Game2048, 0..1), (Game::Snake, 0..5)] {
        for problem in seeds.map(|seed| Problem::new(game, seed, 5)) {
            for setup in (0..USUAL_CASES + 26).map(|index| problem.case(index)) {
                assert_eq!(check_bounds(&setup), Ok(()), "{}", input(&setup));
                assert_eq!(game.read_input(&input(&setup)).unwrap(), (setup, Vec::new()));
            }
        }
    }
}

/// The traps are written from the catalogue, and most real mistakes are not in it.
#[test]
fn generated_cases_expose_every_mistake_without_the_traps() {
    const PAST_THE_TRAPS: usize = 40;
    for problem in Game::ALL.map(|game| Problem::new(game, 1, 5)) {
        let cases = (PAST_THE_TRAPS..USUAL_CASES).map(|index| problem.case(index));
        let cases: Vec<_> = cases.filter(|setup| problem.is_quick(setup)).collect();
        for mistake in problem.mistakes() {
            assert!(cases.iter().any(|setup| problem.exposes(mistake, setup)), "{}", mistake.name);
        }
    }
}

#[test]
fn every_script_and_what_it_shrinks_to_passes_on_the_built_in_engine() {
    let all_rules = "wrap, tail-follow, no-reverse";
    let kinds = [(Game::Game2048, ""), (Game::Game2048, "win 2"), (Game::Snake, "")];
    for (game, rule) in kinds.into_iter().chain([(Game::Snake, all_rules)]) {
        for size in [None, Some(Size::square(1)), Some(Size::square(2))] {
            let mut range = Range { size, max_tile: 64, ..Range::whole(game) };
            if !rule.is_empty() {
                range.set_rules(&[rule.to_owned()]).unwrap();
            }
            let arena = Arena { seed: 3, range };
            let simpler = (0..4).flat_map(|index| arena.simpler(&arena.case(index)));
            for script in (0..40).map(|index| arena.case(index)).chain(simpler) {
                let text = script.text("a");
                let file = File::check(String::new(), None, Source::new(&*text));
                assert!(file.is_valid(), "{text}{:?}", file.errors);
                let outcome = observe(&file.scenarios[0], &BuiltIn, Limits::default(), &mut ());
                assert_eq!(outcome.status(), Status::Passed, "{text}");
            }
        }
    }
}
