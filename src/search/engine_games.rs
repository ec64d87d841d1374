//! The games that an engine is compared on.

use super::{InputSpace, Mistake, SAVED, Weight};
use crate::check::{File, Game};
use crate::interpreter::{self, Cause, Outcome};
use crate::model::rng::CaseRng;
use crate::model::script::{Generator, Range, Script};
use crate::model::{Backend, Limits, Picture, Size, Sizes};
use crate::syntax::{Source, Span};
use crate::{capabilities, games};

pub(crate) struct EngineGames {
    pub game: &'static dyn Game,
    pub generator: &'static dyn Generator,
    pub seed: u64,
    pub range: Range,
}

/// A script as the scenario that is run, in a file that has this path.
pub(super) fn file_of(script: &Script, path: &str) -> File {
    let text = SAVED.to_owned() + &script.text("plays as the rules say");
    let file = games::check(path.to_owned(), None, Source::new(text));
    assert!(file.is_valid(), "a script is a valid scenario");
    file
}

/// The first check or step that failed, and the board then. None if nothing failed.
type Behaviour = Option<(Span, Option<Picture>)>;

pub(super) fn behaviour(outcome: &Outcome) -> Behaviour {
    let evidence = outcome.evidence()?;
    let first = evidence.failures.first()?;
    // After a step that went wrong, the board may show what the engine spawned at random.
    let now = evidence.now.as_ref().filter(|_| !matches!(first.cause, Cause::Message(_)));
    Some((first.span, now.map(|now| now.picture.clone())))
}

fn small_size(rng: &mut CaseRng) -> Size {
    match rng.within(1..=10) {
        1..=5 => Size::square(4),
        6 | 7 => Size::square(rng.within(2..=8)),
        _ => Size { rows: rng.within(1..=6), cols: rng.within(2..=7) },
    }
}

impl EngineGames {
    fn size(&self, rng: &mut CaseRng) -> Size {
        self.range.size.unwrap_or_else(|| match &self.range.plays.sizes {
            Sizes::Any => small_size(rng),
            Sizes::Squares => Size::square(small_size(rng).cols),
            Sizes::Listed(sizes) => rng.pick(sizes),
        })
    }

    fn script(&self, rng: &mut CaseRng, size: Size, index: usize) -> Script {
        /// Every step is checked with a picture, so a game on a large board has fewer of them.
        const MOST_CELLS_DRAWN: usize = 20_000;
        let longest = (8 + index).min(80).min(MOST_CELLS_DRAWN / size.area()).max(8);
        let length = rng.within(longest / 2..=longest);
        let script = self.generator.script(rng, size, length, &self.range);
        match self.range.plays.limits.is_empty() {
            true => script,
            false => script.within(&self.range).unwrap_or(script),
        }
    }

    fn fits(&self, script: &Script) -> bool {
        let file = file_of(script, "");
        capabilities::fit(&file.scenarios[0], Some(&self.range.plays), Limits::default()).is_ok()
    }
}

impl InputSpace for EngineGames {
    type Input = Script;

    type Behaviour = Behaviour;

    fn mistakes(&self) -> Vec<&'static Mistake> {
        self.game.mistakes().into_iter().filter(|mistake| mistake.fits_an_engine).collect()
    }

    fn case(&self, index: usize) -> Script {
        /// On a board larger than this, a short game seldom meets an edge or anything else.
        const CROWDED: usize = 36;
        const TRIES: usize = 10;
        let (rng, plays) = (&mut CaseRng::for_case(self.seed, index), &self.range.plays);
        let size = self.size(rng);
        if matches!(plays.sizes, Sizes::Listed(_)) && size.area() > CROWDED && rng.percent(80) {
            let part = small_size(rng);
            let script = self.script(rng, part, index);
            if self.fits(&script) {
                return script;
            }
        }
        let mut script = self.script(rng, size, index);
        // A board may be too small for the least that the engine plays.
        for _ in 0..TRIES {
            if plays.limits.is_empty() || script.within(&self.range).is_some() {
                break;
            }
            let size = self.size(rng);
            script = self.script(rng, size, index);
        }
        script
    }

    fn weight(&self, script: &Script) -> Weight {
        script.weight()
    }

    fn simpler(&self, script: &Script) -> Vec<Script> {
        script.simpler(&self.range)
    }

    fn right(&self, _script: &Script) -> Behaviour {
        None
    }

    fn predict(&self, mistake: &Mistake, script: &Script) -> Option<Behaviour> {
        let (file, limits) = (file_of(script, ""), Limits::default());
        let play = |it: &_| interpreter::observe(it, Backend::Mistaken(mistake), limits, &mut ());
        let table = Some(&self.range.plays);
        Some(behaviour(&capabilities::play_within_capabilities(
            table,
            &file.scenarios[0],
            limits,
            false,
            play,
        )))
    }
}
