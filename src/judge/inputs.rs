//! The inputs of a judge's problem, and their right and wrong answers.

use std::sync::OnceLock;

use crate::check::Game;
use crate::engine::Mistake;
use crate::games;
use crate::judge::cases;
use crate::model::rng::CaseRng;
use crate::model::shrink::Weight;
use crate::model::{Budget, Limits, Reading, ReadingKind};
use crate::powers::judge::{Input, Judge};
use crate::search::{InputSpace, Simplify, USUAL_CASES, mutants};

/// An endless list of cases, with those that are likeliest to fail first.
///
/// The bundled traps come first, then generated cases that grow. The bundled extremes end a run of
/// the usual length, and a longer run goes on with generated cases.
pub(crate) struct JudgeInputs {
    judge: &'static dyn Judge,
    mistakes: Vec<&'static Mistake>,
    pub seed: u64,
    /// How many moves a search may make. None means as many as the judge allows.
    pub depth: Option<u32>,
    pub samples: Vec<Input>,
    pub traps: Vec<Input>,
    pub extremes: Vec<Input>,
    /// The first cases are kept, since every program of a class is tried on them.
    cache: Vec<OnceLock<Input>>,
}

impl JudgeInputs {
    pub(crate) fn new(
        game: &dyn Game,
        judge: &'static dyn Judge,
        seed: u64,
        depth: Option<u32>,
    ) -> Self {
        const KEPT: usize = 4096;
        let [mut samples, traps, extremes] = judge.bundled().map(|text| {
            let scenarios = games::check_text(text).scenarios;
            let inputs = scenarios.iter().filter_map(|it| games::judge_input(&*it.setup));
            // The suite also has cases just past the bounds, where a solution need not work.
            inputs.filter(|input| input.check_bounds().is_ok()).collect::<Vec<_>>()
        });
        samples.dedup();
        let depth = depth.filter(|_| depth != judge.depth());
        let (mistakes, cache) = (game.mistakes(), vec![OnceLock::new(); KEPT]);
        Self { judge, mistakes, seed, depth, samples, traps, extremes, cache }
    }

    fn make_case(&self, index: usize) -> Input {
        /// How many random cases at the largest size come before the bundled extremes.
        const LARGE: usize = 8;
        /// After the extremes, one case in this many is large.
        const LARGE_EVERY: usize = 25;
        let first_extreme = USUAL_CASES - self.extremes.len();
        let extreme = index.checked_sub(first_extreme).and_then(|at| self.extremes.get(at));
        if let Some(bundled) = self.traps.get(index).or(extreme) {
            return bundled.clone();
        }
        let is_large = match index < first_extreme {
            true => index >= first_extreme - LARGE,
            false => index.is_multiple_of(LARGE_EVERY),
        };
        let rng = &mut CaseRng::for_case(self.seed, index);
        match is_large {
            true => self.judge.large_case(rng, self.depth),
            false => self.judge.case(rng, index - self.traps.len(), self.depth),
        }
    }

    pub(crate) fn answer(&self, input: &Input) -> u64 {
        let mut budget =
            Budget::new(Limits { time: std::time::Duration::MAX, ..Limits::default() });
        input.solve(self.depth, &mut budget).expect("a game within the judge's bounds is short")
    }

    pub(crate) fn scenario(&self, name: &str, input: &Input) -> String {
        let game = input.game();
        // `answer` always means as many moves as the judge allows.
        let search = game.each_reading().find(|(spec, _)| spec.kind == ReadingKind::Search);
        let deeper =
            search.zip(self.depth).map(|((_, it), moves)| game.spell(Reading { moves, ..it }));
        let reading = deeper.as_deref().unwrap_or("answer");
        cases::scenario(name, &**input, reading, Some(self.answer(input)))
    }
}

/// A small scenario with this name, on which a solution that makes `mistake` gives a wrong answer.
pub(crate) fn scenario_that_catches(
    game: &'static dyn Game,
    mistake: &Mistake,
    name: &str,
) -> Option<String> {
    let inputs = JudgeInputs::new(game, game.judge()?, mutants::SEED, None);
    Some(inputs.scenario(name, &mutants::smallest(&inputs, mistake)?))
}

impl Simplify for JudgeInputs {
    type Input = Input;

    fn weight(&self, input: &Input) -> Weight {
        input.weight()
    }

    fn simpler(&self, input: &Input) -> Vec<Input> {
        input.simpler().into_iter().filter(|input| input.check_bounds().is_ok()).collect()
    }
}

impl InputSpace for JudgeInputs {
    /// What a program printed.
    type Behaviour = String;

    fn mistakes(&self) -> Vec<&'static Mistake> {
        self.mistakes.clone()
    }

    fn case(&self, index: usize) -> Input {
        let make = || self.make_case(index);
        self.cache.get(index).map_or_else(make, |kept| kept.get_or_init(make).clone())
    }

    fn is_quick(&self, input: &Input) -> bool {
        input.is_quick()
    }

    fn right(&self, input: &Input) -> String {
        self.answer(input).to_string()
    }

    fn predict(&self, mistake: &Mistake, input: &Input) -> Option<String> {
        input.wrong_answer(mistake, self.depth).map(|answer| answer.to_string())
    }
}
