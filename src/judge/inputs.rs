//! The inputs of a judge's problem, and their right and wrong answers.

use std::sync::OnceLock;

use super::plan::Plan;
use crate::check::Game;
use crate::engine::Mistake;
use crate::judge::cases;
use crate::model::shrink::Weight;
use crate::model::{Budget, Limits, Reading, ReadingKind};
use crate::powers::judge::{Input, Judge};
use crate::search::{InputSpace, Simplify, mutants};

pub(crate) struct JudgeInputs {
    mistakes: Vec<&'static Mistake>,
    /// How many moves a search may make. None means as many as the judge allows.
    pub(crate) depth: Option<u32>,
    pub(crate) plan: Plan,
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
        let depth = depth.filter(|_| depth != judge.depth());
        let (plan, cache) = (Plan::new(judge, seed, depth), vec![OnceLock::new(); KEPT]);
        Self { mistakes: game.mistakes(), depth, plan, cache }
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
        cases::scenario(
            name,
            &**input,
            deeper.as_deref().unwrap_or("answer"),
            Some(self.answer(input)),
        )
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
        let make = || self.plan.case(index);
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
