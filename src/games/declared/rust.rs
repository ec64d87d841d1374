//! A user's Rust engine for a declared game, with a panic turned into a failure at its step.

use super::session::{CheckedEngine, Shown};
use super::{Engine, Grid, Setup};
use crate::model::{EngineError, EngineValue, GameSpec, RustEngines, guard, still_given};

type Start = dyn Fn(&Setup) -> Result<Box<dyn Engine>, EngineError> + Send + Sync;

pub(crate) struct Starter {
    pub game: String,
    pub start: Box<Start>,
    pub opening: fn(u32) -> Result<Grid, EngineError>,
}

pub(super) struct Guarded<'a> {
    spec: &'a GameSpec,
    engine: Box<dyn Engine>,
    shown: Shown,
}

pub(super) fn start<'a>(
    engines: &RustEngines,
    setup: &'a Setup,
) -> Result<Guarded<'a>, EngineError> {
    let spec = &*setup.spec;
    let starter = engines.find(spec, |it: &Starter| it.game.eq_ignore_ascii_case(&spec.name))?;
    let open = || guard(|| (starter.opening)(setup.chance.engine_seed()))?.picture(spec);
    let opened = setup.chance.opens.then(open).transpose()?;
    let opened = opened.map(|picture| Setup { picture, ..setup.clone() });
    let setup = opened.as_ref().unwrap_or(setup);
    let engine = guard(|| (starter.start)(setup))?;
    let shown = look(&*engine, spec)?;
    if shown.picture != setup.picture {
        return Err(EngineError::broken("the engine does not start with the grid that it got"));
    }
    Ok(Guarded { spec, engine, shown })
}

fn look(engine: &dyn Engine, spec: &GameSpec) -> Result<Shown, EngineError> {
    guard(|| Ok(Shown { picture: engine.grid().picture(spec)?, over: engine.over() }))
}

impl CheckedEngine for Guarded<'_> {
    /// The board is read after a refusal too, so that a check sees what a half-done action left.
    fn perform(&mut self, action: &str, args: &[EngineValue]) -> Result<(), EngineError> {
        let performed = guard(|| self.engine.perform(action, args));
        if performed.as_ref().err().is_none_or(|error| error.refusal.is_some()) {
            let shown = look(&*self.engine, self.spec)?;
            still_given("over", self.shown.over.is_some(), shown.over.is_some())?;
            self.shown = shown;
        }
        performed
    }

    fn shown(&self) -> &Shown {
        &self.shown
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.engine.value(name)
    }
}
