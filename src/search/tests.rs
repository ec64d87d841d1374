use super::InputSpace;
use super::engine_games::EngineGames;
use crate::games;
use crate::interpreter::{Status, observe};
use crate::model::script::Range;
use crate::model::{Backend, Limits, Rule, Size};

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
