//! What all declared games have in common, and how one starts.

use std::sync::{Arc, LazyLock};

use super::Setup;
use super::state::{DeclaredGame, READINGS};
use crate::check::{Game, SetupLines};
use crate::engine::{
    self, Backend, Course, GameState, RandomActions, Session, Shrink, Steering, UsersDriver,
};
use crate::model::rng::CaseRng;
use crate::model::{
    Action, Cells, Chance, EngineError, Fault, FirstValues, GameSpec, MOST_CELLS, MarkRules,
    Picture, ReadingKind, ReadingSpec, Size, Transform, Type,
};
use crate::syntax::tree::Kind;

pub(crate) struct Declared;

/// A file's declarations fill in the name, the cells, the board and the steps.
static TEMPLATE: LazyLock<GameSpec> = LazyLock::new(|| GameSpec {
    name: String::new(),
    cells: Cells::Integers,
    marks: &MarkRules::PLAIN,
    longest_side: MOST_CELLS,
    boards: &[],
    single_extras: &[],
    repeated_extras: &[],
    steps: &[],
    readings: [ReadingSpec::list(READINGS, None), vec![legal()]].concat(),
    actions: Vec::new(),
    options: Vec::new(),
    rules: Vec::new(),
    usual_checks: [&["over"]; 2],
});

fn legal() -> ReadingSpec {
    let meaning = "The actions that the engine lists as legal, each as text such as `\"drop 3\"`.";
    ReadingSpec::new(ReadingSpec::LEGAL, ReadingKind::Legal, Type::Set(&Type::Text), meaning)
}

impl Game for Declared {
    fn spec(&self) -> &GameSpec {
        &TEMPLATE
    }

    fn setup(&self, lines: &mut SetupLines<'_>) -> Option<Arc<dyn engine::Setup>> {
        let chance = Chance::new(matches!(lines.base.kind, Kind::New), &[]);
        let drawn = match lines.base.kind {
            // No built-in engine plays it, so no position is known before the engine's.
            Kind::New => Ok((Picture::new(Size::square(1), []), lines.base.span)),
            Kind::Board(drawing) | Kind::Map(drawing) => lines.picture(drawing),
            Kind::Size(_) => lines.empty_board().map(|picture| (picture, lines.base.span)),
            Kind::MapFile(path) => lines.level(path).map(|picture| (picture, path)),
            Kind::Random(_) => {
                let complaint =
                    format!("can't be random: scn does not know the rules of {}", lines.game);
                let advice =
                    "draw it, or ask the engine with `new`; `play` then makes random moves";
                Err(lines.base.error(&complaint).advise(advice))
            }
            _ => Err(lines.base.error("gives no board in this game")),
        };
        let (picture, _) = lines.report(lines.base, drawn)?;
        Some(Arc::new(Setup {
            spec: lines.game.clone(),
            picture,
            values: FirstValues::default(),
            chance,
        }))
    }
}

impl engine::Setup for Setup {
    fn game(&self) -> &GameSpec {
        &self.spec
    }

    fn size(&self) -> Size {
        self.picture.size()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.picture.bytes()
    }

    fn lines(&self) -> String {
        self.picture.block(self.spec.picture_keyword())
    }

    fn begin<'a>(&'a self, on: Backend<'a>) -> Result<Box<dyn GameState + 'a>, Fault> {
        let Backend::Users(engine) = on else {
            return Err(EngineError::unsupported(self.spec.lacks_engine()).into());
        };
        Ok(Box::new(DeclaredGame::new(&self.spec, UsersDriver::start(self, engine)?)))
    }

    fn requests(&self, actions: &[Action]) -> Option<Vec<String>> {
        let declared = |action| Some(Action::Do(Box::new(self.spec.as_declared(action)?)));
        let actions: Vec<_> = actions.iter().map(declared).collect::<Option<_>>()?;
        Some(engine::protocol::requests(self, &actions))
    }

    fn steering(&self, _: &mut CaseRng, _: Course<'_>, _: &Session<'_>) -> Box<dyn Steering> {
        Box::new(RandomActions::new(self.spec.clone(), &[]))
    }

    fn chance(&self) -> Chance {
        self.chance
    }

    fn with_chance(&self, chance: Chance) -> Arc<dyn engine::Setup> {
        Arc::new(Self { chance, ..self.clone() })
    }

    fn with_values(&self, values: FirstValues) -> Arc<dyn engine::Setup> {
        Arc::new(Self { values, ..self.clone() })
    }

    fn at(&self, picture: &Picture) -> Option<Arc<dyn engine::Setup>> {
        Some(Arc::new(Self { picture: picture.clone(), ..self.clone() }))
    }

    /// The board can be turned, but not set into a larger board: scn can't tell what that would change.
    fn transformed(&self, transform: &Transform) -> Option<Arc<dyn engine::Setup>> {
        let fills = transform.is_whole() && self.chance.allows(transform);
        let picture = fills.then(|| transform.picture(&self.picture, self.spec.marks))?;
        let values = self.values.transformed(transform)?;
        Some(Arc::new(Self { spec: self.spec.clone(), picture, values, chance: self.chance }))
    }
}

/// scn can't tell which other boards the game allows, so a set-up has no simpler one.
impl Shrink for Setup {}
