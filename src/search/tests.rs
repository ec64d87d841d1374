//! Seeded property tests: a counterexample fails by itself on the engine that failed, and passes on
//! the engine that it was compared with.

use super::{EngineGames, InputSpace, Simplify, random};
use crate::capabilities::Tester;
use crate::check::{Game, Scenario};
use crate::engine::{Backend, Codec, Link, Mistake, RustEngine, RustEngines, Session, Setup, pair};
use crate::games::{self, declared, game2048, snake};
use crate::interpreter::{Interpreter, Status};
use crate::model::rng::CaseRng;
use crate::model::{
    Action, EngineError, EngineValue, Limits, Mark, Playable, Rule, RuleSpec, SPAWN, Size,
};

fn games_of(game: &'static dyn Game, seed: u64, playable: Playable) -> EngineGames {
    EngineGames::new(game, seed, playable).unwrap()
}

fn tester(interpreter: Interpreter<'_>) -> Tester<'_> {
    Tester::new(interpreter, None)
}

fn on(engine: Backend<'_>) -> Interpreter<'_> {
    Interpreter::new(engine, Limits::default())
}

#[track_caller]
fn assert_tells_apart(text: &str, failing: Backend<'_>, passing: Backend<'_>) {
    let file = games::check_text(text);
    assert!(file.is_valid(), "{text}{:?}", file.errors);
    let status = |engine| random::verdict(&tester(on(engine)), &file.scenarios[0]).status();
    assert_eq!([status(failing), status(passing)], [Status::Failed, Status::Passed], "{text}");
}

fn mistakes() -> impl Iterator<Item = (&'static dyn Game, &'static Mistake)> {
    let of_game = |&game| {
        games_of(game, 0, Playable::default()).mistakes().into_iter().map(move |it| (game, it))
    };
    games::ALL.iter().flat_map(of_game)
}

#[test]
fn every_generated_game_and_what_it_shrinks_to_keeps_to_the_rules() {
    for &game in games::ALL {
        let least =
            |rule: &RuleSpec| Rule { name: rule.name, number: rule.number.map(|it| it.least) };
        let every_rule = game.spec().rules.iter().filter(|it| it.name != SPAWN.name).map(least);
        for rules in [Vec::new(), every_rule.collect()] {
            for size in [None, Some(Size::square(1)), Some(Size::square(2))] {
                let playable =
                    Playable { size, max_tile: 64, rules: rules.clone(), ..Playable::default() };
                let space = games_of(game, 3, playable);
                let simpler = (0..4).flat_map(|index| space.simpler(&space.case(index)));
                for case in (0..40).map(|index| space.case(index)).chain(simpler) {
                    let text = crate::printer::scenario(&Scenario::of_case(&case), "a", "");
                    let file = games::check_text(&*text);
                    assert!(file.is_valid(), "{text}{:?}", file.errors);
                    let outcome = on(Backend::BuiltIn).play(&file.scenarios[0]);
                    assert_eq!(outcome.status(), Status::Passed, "{text}");
                }
            }
        }
    }
}

#[test]
fn a_counterexample_among_generated_games_tells_the_engines_apart() {
    for ((game, mistake), seed) in mistakes().zip(0..) {
        let space = games_of(game, seed, Playable::default());
        let texts =
            (0..300).filter_map(|index| space.scenario_for(mistake, &space.case(index), "a"));
        let texts: Vec<_> = texts.take(3).collect();
        assert!(!texts.is_empty(), "{}", mistake.name);
        texts.iter().for_each(|text| {
            assert_tells_apart(text, Backend::Mistaken(mistake), Backend::BuiltIn)
        });
    }
}

#[test]
fn a_counterexample_against_a_second_engine_tells_the_engines_apart() {
    let mut found = 0;
    for ((game, mistake), seed) in mistakes().zip(0..) {
        let (spec, wrong) = (game.spec(), Backend::Mistaken(mistake));
        let keyword = spec.picture_keyword();
        // The checks hold on any engine, so only the comparison can fail.
        let lines = [
            format!("{keyword} random 4 x 4\n play 30"),
            format!(
                "{keyword} random 3 x 5\n symmetric\n repeat 3 {{\n play 9\n expect time >= 0\n }}"
            ),
            format!("rule spawn\n {keyword} random 4 x 4\n play 30"),
            format!("{keyword} random 5 x 5\n move left\n play 20"),
        ];
        let lines = &lines[seed as usize % lines.len()];
        let text = format!(
            "scenario \"a\" {{\n game {spec}\n cases 40\n {lines}\n always time >= 0\n}}\n"
        );
        let mut scenario = games::check_text(text).scenarios.remove(0);
        scenario.seed(seed);
        // A wrong engine may be wrong in one orientation alone, so it can't stand for all of them.
        let pairs = [(wrong, Backend::BuiltIn), (Backend::BuiltIn, wrong)];
        for (first, second) in
            pairs.into_iter().take(if scenario.symmetric.is_on() { 1 } else { 2 })
        {
            let outcome = random::test(&tester(on(first).against(second)), &scenario);
            if let Some(counterexample) =
                outcome.evidence().and_then(|it| it.counterexample.as_ref())
            {
                assert_tells_apart(&counterexample.text, first, second);
                found += 1;
            }
        }
    }
    assert!(found > mistakes().count(), "only {found} counterexamples were found");
}

/// Each hole is dug once. The seed decides which ones are rock, and what the others hold.
struct Dig {
    row: Vec<i64>,
    luck: CaseRng,
    coins: i64,
    is_wrong: bool,
}

impl declared::Engine for Dig {
    fn perform(&mut self, _: &str, args: &[EngineValue]) -> Result<(), EngineError> {
        let hole = &mut self.row[args[0].as_number().unwrap() as usize - 1];
        if *hole != 0 {
            return Err(EngineError::new("too hard"));
        }
        *hole = self.luck.between(1, 9);
        self.coins += if self.is_wrong && *hole == 9 { -100 } else { *hole };
        Ok(())
    }

    fn grid(&self) -> declared::Grid {
        declared::Grid::Numbers(vec![self.row.clone()])
    }

    fn value(&self, _: &str) -> Option<EngineValue> {
        Some(self.coins.into())
    }

    fn over(&self) -> Option<bool> {
        Some(!self.row.contains(&0))
    }

    fn opening(seed: u32) -> Result<declared::Grid, EngineError> {
        let row = CaseRng::for_case(seed.into(), 0).shuffled([0, 0, 0, -1, -1, -1]);
        Ok(declared::Grid::Numbers(vec![row.into()]))
    }
}

#[test]
fn a_counterexample_of_a_game_that_depends_on_its_seed_tells_the_engines_apart() {
    let engines = [true, false].map(|is_wrong| {
        let start = move |setup: &declared::Setup| {
            let (row, luck) =
                (setup.numbers().remove(0), CaseRng::for_case(setup.seed().into(), 1));
            Ok(Dig { row, luck, coins: 0, is_wrong })
        };
        let mut engines = RustEngines::default();
        engines.add("dig", move |setup| declared::start_rust(setup, start));
        engines
    });
    let [wrong, right] = engines.each_ref().map(|it| Backend::users(Link::Rust(it), None));
    let header = "game dig\nsymbols numbers\naction dig(1..6)\nreading coins: number\n";
    for seed in 0..24 {
        let board = ["board new", "board { . -1 . . . . }"][seed as usize % 2];
        let with = |check: &str| {
            let text =
                format!("{header}scenario \"a\" {{\n {board}\n always {check}\n play 9\n}}\n");
            let mut scenario = games::check_text(text).scenarios.remove(0);
            scenario.seed(seed);
            scenario
        };
        let (strict, lax) = (with("coins >= 0"), with("time >= 0"));
        assert_eq!(
            random::verdict(&tester(on(right).against(right)), &strict).status(),
            Status::Passed
        );
        for (interpreter, scenario) in [(on(wrong), strict), (on(wrong).against(right), lax)] {
            let outcome = random::test(&tester(interpreter), &scenario);
            let found = outcome.evidence().unwrap().counterexample.as_ref().unwrap();
            assert!(found.shrinking.fails_again(), "{}", found.text);
            assert_tells_apart(&found.text, wrong, right);
        }
    }
}

/// A built-in engine that replies as a user's does, with the fields of both games.
struct Disguised(Session<'static>);

impl<C: Codec> RustEngine<C> for Disguised {
    fn act(&mut self, action: &Action) -> Result<(), EngineError> {
        self.0.apply(action).map_err(EngineError::new)
    }

    fn reply(&self, with_spawns: bool) -> C::Reply {
        let (game, picture) = (&self.0, self.0.picture());
        let reading = |name| game.reading(name).map(|it| EngineValue::of(&it).0);
        let tile = |mark| if let Mark::Number(tile) = mark { tile } else { 0 };
        let rows = (1..=picture.size().rows).map(|row| Vec::from_iter(picture.row(row).map(tile)));
        let spawned = game.spawned().into_iter().filter(|_| with_spawns);
        let reply = serde_json::json!({
            "board": Vec::from_iter(rows), "score": reading("score"), "over": reading("over"),
            "alive": reading("alive"), "death": reading("death"),
            "body": Vec::from_iter(picture.body().iter().copied().map(pair)),
            "apples": Vec::from_iter(picture.cells_with(Mark::Symbol('A')).map(pair)),
            "spawned": Vec::from_iter(spawned.map(|(cell, _)| pair(cell))),
        });
        serde_json::from_value(reply).unwrap()
    }

    fn value(&self, _: &str) -> Option<EngineValue> {
        None
    }

    fn ask(&self, _: &str, _: &[EngineValue]) -> Result<EngineValue, EngineError> {
        unreachable!("no question is declared")
    }
}

/// For speed, a built-in engine is not validated while it plays. So it is here.
#[test]
fn the_built_in_engines_keep_to_the_validator() {
    fn disguised<C: Codec + Setup + Clone>(
        setup: &C,
    ) -> Result<Box<dyn RustEngine<C>>, EngineError> {
        let setup: &'static dyn Setup = Box::leak(Box::new(setup.clone()));
        Ok(Box::new(Disguised(setup.start_built_in())))
    }
    let mut engines = RustEngines::default();
    engines.add::<game2048::Setup>("2048", disguised);
    engines.add::<snake::Setup>("snake", disguised);
    let validated =
        tester(on(Backend::users(Link::Rust(&engines), None)).against(Backend::BuiltIn));
    for spec in games::ALL.iter().map(|game| game.spec()) {
        for rule in &spec.rules {
            let (rule, keyword) = (rule.example(), spec.picture_keyword());
            let text = format!(
                "game {spec}\nrule spawn\nscenario \"a\" {{\nrule {rule}\ncases 20\n{keyword} random 3 x 4\n\
                 always time >= 0\nplay 40\n}}\n"
            );
            let file = games::check_text(text.replace("rule win-", "rule win 64, win-"));
            assert!(file.is_valid(), "{:?}", file.errors);
            let outcome = random::verdict(&validated, &file.scenarios[0]);
            assert_eq!(outcome.status(), Status::Passed, "{rule}: {outcome:?}");
        }
    }
}
