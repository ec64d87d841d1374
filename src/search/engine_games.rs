//! The games that an engine is compared on.

use super::{InputSpace, Simplify, counterexample};
use crate::capabilities::Tester;
use crate::check::{Game, Scenario};
use crate::engine::{Backend, Case, Mistake};
use crate::interpreter::Outcome;
use crate::model::rng::CaseRng;
use crate::model::shrink::Weight;
use crate::model::{Difference, Picture, Playable, Size, Sizes};
use crate::powers::real_loop::RealLoop;

pub(crate) struct EngineGames {
    pub game: &'static dyn Game,
    pub(super) real_loop: &'static dyn RealLoop,
    pub seed: u64,
    pub playable: Playable,
}

/// None if nothing failed. Otherwise the number of steps that were played, and how the engine's game
/// differed then. There is no difference if the engine had an error in a step.
type Behaviour = Option<(u64, Option<(Difference, Picture)>)>;

pub(super) fn behaviour(outcome: &Outcome) -> Behaviour {
    let evidence = outcome.evidence()?;
    let Some(now) = &evidence.now else { return Some((0, None)) };
    // After a step that went wrong, the board may show what the engine spawned at random.
    Some((now.index, evidence.difference().map(|it| (it.clone(), now.picture.clone()))))
}

fn small_size(rng: &mut CaseRng) -> Size {
    match rng.within(1..=10) {
        1..=5 => Size::square(4),
        6 | 7 => Size::square(rng.within(2..=8)),
        _ => Size { rows: rng.within(1..=6), cols: rng.within(2..=7) },
    }
}

impl EngineGames {
    /// None if scn does not know the rules of the game.
    pub(super) fn new(game: &'static dyn Game, seed: u64, playable: Playable) -> Option<Self> {
        Some(Self { game, real_loop: game.real_loop()?, seed, playable })
    }

    /// Plays games on `engine` and on the built-in one, side by side.
    pub(super) fn tester<'a>(&'a self, engine: Backend<'a>) -> Tester<'a> {
        Tester::for_search(engine, Some(&self.playable.table)).against(Backend::BuiltIn)
    }

    /// A scenario with this name that fails on an engine with `mistake`, if `case` shows that.
    pub(super) fn scenario_for(
        &self,
        mistake: &Mistake,
        case: &Case,
        name: &str,
    ) -> Option<String> {
        let scenario = Scenario::of_case(case);
        let outcome = self.tester(Backend::Mistaken(mistake)).play(&scenario);
        Some(counterexample::text(&scenario, outcome.evidence()?, name))
    }

    /// The case with this `index`, which needs no fitting. A game that is steered can't be fitted,
    /// since its actions are not known beforehand.
    pub(super) fn whole_case(&self, index: usize) -> Case {
        let case = self.case(index);
        let (tester, scenario) = (self.tester(Backend::BuiltIn), Scenario::of_case(&case));
        tester.on_engines_board(case.clone(), &scenario).unwrap_or(case)
    }

    fn size(&self, rng: &mut CaseRng) -> Size {
        self.playable.size.unwrap_or_else(|| match &self.playable.table.sizes {
            Sizes::Any => small_size(rng),
            Sizes::Squares => Size::square(small_size(rng).cols),
            Sizes::Listed(sizes) => rng.pick(sizes),
        })
    }

    fn generate(&self, rng: &mut CaseRng, size: Size, index: usize) -> Case {
        /// The whole board is compared after every step, so a game on a large one has fewer steps.
        const MOST_CELLS_COMPARED: usize = 20_000;
        let longest = (8 + index).min(80).min(MOST_CELLS_COMPARED / size.area()).max(8);
        let length = rng.within(longest / 2..=longest);
        let case = self.real_loop.case(rng, size, length, &self.playable);
        match self.playable.table.limits.is_empty() {
            true => case,
            false => case.within(&self.playable).unwrap_or(case),
        }
    }
}

impl Simplify for EngineGames {
    type Input = Case;

    fn weight(&self, case: &Case) -> Weight {
        case.weight()
    }

    fn simpler(&self, case: &Case) -> Vec<Case> {
        let mut cases = case.simpler(&self.playable);
        cases.retain(|it| it.within(&self.playable).is_some_and(|kept| kept.steps == it.steps));
        cases
    }
}

impl InputSpace for EngineGames {
    type Behaviour = Behaviour;

    fn mistakes(&self) -> Vec<&'static Mistake> {
        self.game.mistakes().into_iter().filter(|mistake| mistake.fits_an_engine).collect()
    }

    fn case(&self, index: usize) -> Case {
        /// On a board larger than this, a short game seldom meets an edge or anything else.
        const CROWDED: usize = 36;
        const TRIES: usize = 10;
        let (rng, table) = (&mut CaseRng::for_case(self.seed, index), &self.playable.table);
        let size = self.size(rng);
        if matches!(table.sizes, Sizes::Listed(_)) && size.area() > CROWDED && rng.percent(80) {
            let part = small_size(rng);
            let case = self.generate(rng, part, index);
            if self.tester(Backend::BuiltIn).fit(&Scenario::of_case(&case)).is_some() {
                return case;
            }
        }
        let mut case = self.generate(rng, size, index);
        // A board may be too small for the table's lower limits, so other sizes are tried.
        for _ in 0..TRIES {
            if table.limits.is_empty() || case.within(&self.playable).is_some() {
                break;
            }
            let size = self.size(rng);
            case = self.generate(rng, size, index);
        }
        case
    }

    fn right(&self, _case: &Case) -> Behaviour {
        None
    }

    fn predict(&self, mistake: &Mistake, case: &Case) -> Option<Behaviour> {
        Some(behaviour(&self.tester(Backend::Mistaken(mistake)).play(&Scenario::of_case(case))))
    }
}
