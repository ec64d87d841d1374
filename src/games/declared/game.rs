//! What all declared games have in common, and how one starts.

use std::sync::{Arc, LazyLock};

use super::session::{Playing, READINGS};
use super::{Setup, rust};
use crate::check::{Game, SetupLines, misplaced};
use crate::model::script::{self, ScriptSetup, Start};
use crate::model::{
    self, Backend, Cells, Chance, EngineError, Fault, FirstValues, GameSpec, MarkRules, Picture,
    ReadingSpec, Session, Size, Transform,
};
use crate::syntax::tree::Kind;

pub(crate) struct Declared;

/// A file's declarations fill in the name, the cells, the board and the steps.
static TEMPLATE: LazyLock<GameSpec> = LazyLock::new(|| GameSpec {
    name: String::new(),
    cells: Cells::Integers,
    marks: &MarkRules::PLAIN,
    longest_side: model::MOST_CELLS,
    boards: &[],
    single_extras: &[],
    repeated_extras: &[],
    steps: &[],
    readings: ReadingSpec::list(READINGS, None),
    actions: Vec::new(),
    rules: Vec::new(),
    always_lists_rules: false,
});

impl Game for Declared {
    fn spec(&self) -> &GameSpec {
        &TEMPLATE
    }

    fn setup(&self, lines: &mut SetupLines<'_>) -> Option<Arc<dyn model::Setup>> {
        let chance = Chance::new(matches!(lines.base.kind, Kind::New), &[]);
        let drawn = match lines.base.kind {
            // No built-in engine plays it, so no position is known before the engine's.
            Kind::New => Ok((Picture::new(Size::square(1), []), lines.base.span)),
            Kind::Board(drawing) | Kind::Map(drawing) => lines.picture(drawing),
            Kind::Random(_) => {
                let complaint =
                    format!("can't be random: scn does not know the rules of {}", lines.game);
                let advice =
                    "draw it, or ask the engine with `new`; `play` then makes random moves";
                Err(misplaced(lines.scope.source, lines.base, &complaint).advise(advice))
            }
            _ => Err(misplaced(lines.scope.source, lines.base, "gives no board in this game")),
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

impl model::Setup for Setup {
    fn game(&self) -> &GameSpec {
        &self.spec
    }

    fn size(&self) -> Size {
        self.picture.size()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.picture.marks())
    }

    fn start<'a>(&'a self, on: Backend<'a>) -> Result<Box<dyn Session + 'a>, Fault> {
        Ok(match on {
            Backend::Rust(engines) => Box::new(Playing::new(self, rust::start(engines, self)?)),
            Backend::Process(channel) => {
                Box::new(Playing::new(self, super::remote::Remote::start(channel, self)?))
            }
            _ => return Err(EngineError::unsupported(self.spec.lacks_engine()).into()),
        })
    }

    fn chance(&self) -> Chance {
        self.chance
    }

    fn seeded(&self, seed: u64) -> Option<Arc<dyn model::Setup>> {
        let chance = Chance { seed, ..self.chance };
        chance.plays_a_part().then(|| Arc::new(Self { chance, ..self.clone() }) as _)
    }

    fn pinned(&self, opening: Option<&Picture>, chance: Chance) -> Option<Start> {
        Some(Arc::new(Self {
            picture: opening.unwrap_or(&self.picture).clone(),
            chance,
            ..self.clone()
        }))
    }

    fn with_values(&self, values: FirstValues) -> Option<Arc<dyn model::Setup>> {
        Some(Arc::new(Self { values, ..self.clone() }))
    }

    /// It can be turned, but not set into a larger board: scn can't tell what that would change.
    fn transformed(&self, transform: &Transform) -> Option<Arc<dyn model::Setup>> {
        let fills = transform.to.area() == transform.from.area() && self.chance.allows(transform);
        let picture = fills.then(|| transform.picture(&self.picture, self.spec.marks))?;
        let values = self.values.transformed(transform)?;
        Some(Arc::new(Self { spec: self.spec.clone(), picture, values, chance: self.chance }))
    }
}

/// scn can't tell which other boards the game allows, so it has no simpler one.
impl ScriptSetup for Setup {
    fn lines(&self) -> String {
        script::block(self.spec.picture_keyword(), &self.picture)
    }
}
