//! The description of 2048, and its set-up.

use std::sync::{Arc, LazyLock};

use super::rules::{State, WIN};
use super::session::{self, READINGS};
use super::{LARGEST_TILE, LONGEST_SIDE, Setup, board_of, input, picture, read_tile, rust, search};
use crate::check::{Game, LARGEST, SetupLines};
use crate::model::{
    self, Backend, Budget, Cells, Fault, GameSpec, LimitSpec, MarkRules, ReadingSpec, Rule,
    Session, Size, Transform,
};
#[cfg(feature = "cli")]
use crate::model::{Mistake, judge, script};
use crate::syntax::tree::Kind;

pub(crate) struct Game2048;

static SPEC: LazyLock<GameSpec> = LazyLock::new(|| GameSpec {
    name: "2048".to_owned(),
    cells: Cells::Numbers { read: read_tile, largest: LARGEST_TILE },
    marks: &MarkRules::PLAIN,
    longest_side: LONGEST_SIDE,
    boards: &["board", "input"],
    single_extras: &["score"],
    repeated_extras: &[],
    steps: &["move", "place"],
    readings: ReadingSpec::list(
        READINGS,
        Some("The judge's answer: `best(5)` of the set-up board."),
    ),
    rules: vec![WIN],
});

impl Game for Game2048 {
    fn spec(&self) -> &GameSpec {
        &SPEC
    }

    fn setup(&self, lines: &mut SetupLines<'_>) -> Option<Arc<dyn model::Setup>> {
        let setup = match lines.base.kind {
            Kind::Board(drawing) => lines.picture(drawing).map(|(it, _)| Setup::new(board_of(&it))),
            _ => lines.input(input::read),
        };
        let mut setup = lines.report(lines.base, setup)?.with_rules(&lines.rules);
        for statement in lines.extras.clone() {
            if let Kind::Score(score) = &statement.kind {
                let score = lines.scope.number(score, "a score", 0..=LARGEST);
                setup.score = lines.report(statement, score)?;
            }
        }
        Some(Arc::new(setup))
    }

    fn limits(&self) -> &'static [LimitSpec] {
        super::limits::ALL
    }

    #[cfg(feature = "cli")]
    fn judge(&self) -> Option<&dyn judge::Judge> {
        Some(&super::problem::LargestTile)
    }

    #[cfg(feature = "cli")]
    fn generator(&self) -> Option<&dyn script::Generator> {
        Some(&super::scripts::RandomMoves)
    }

    #[cfg(feature = "cli")]
    fn starter(&self) -> Option<&'static str> {
        Some(include_str!("starter.scn"))
    }

    #[cfg(feature = "cli")]
    fn painter(&self) -> Option<[&'static str; 2]> {
        Some([include_str!("paint.js"), include_str!("paint.css")])
    }

    #[cfg(feature = "cli")]
    fn mistakes(&self) -> Vec<&'static Mistake> {
        super::mistakes::all()
    }
}

impl Setup {
    pub(super) fn with_rules(self, rules: &[Rule]) -> Self {
        Self {
            win: rules.iter().rfind(|rule| rule.name == WIN.name).and_then(|it| it.number),
            ..self
        }
    }
}

impl model::Setup for Setup {
    fn game(&self) -> &GameSpec {
        &SPEC
    }

    fn size(&self) -> Size {
        self.board.size()
    }

    fn start<'a>(&'a self, on: Backend<'a>) -> Result<Box<dyn Session + 'a>, Fault> {
        let engine: Box<dyn super::Engine> = match on {
            Backend::BuiltIn => Box::new(State::new(self)),
            Backend::Rust(engines) => engines.starter::<rust::Starter>(&SPEC)?.start(self)?,
            #[cfg(feature = "cli")]
            Backend::Process(channel) => Box::new(super::remote::Remote::start(channel, self)?),
            #[cfg(feature = "cli")]
            Backend::Mistaken(mistake) => {
                Box::new(super::mistakes::WrongEngine::new(self, mistake))
            }
        };
        Ok(Box::new(session::Playing::new(self, engine, matches!(on, Backend::BuiltIn))))
    }

    fn answer(&self, on: Backend<'_>, budget: &mut Budget) -> Result<u64, Fault> {
        match on {
            Backend::BuiltIn => {
                budget.within_time(|late| search::best(&self.board, input::MOVES, late))
            }
            _ => Err(session::NO_SEARCH),
        }
    }

    fn transformed(&self, transform: &Transform) -> Option<Arc<dyn model::Setup>> {
        let board = board_of(&transform.picture(&picture(&self.board), SPEC.marks));
        Some(Arc::new(Self { board, ..*self }))
    }

    fn under_rules(&self, rules: &[Rule]) -> Option<Arc<dyn model::Setup>> {
        Some(Arc::new(self.clone().with_rules(rules)))
    }

    #[cfg(feature = "cli")]
    fn judge_input(self: Arc<Self>) -> Option<judge::Input> {
        Some(self)
    }
}
