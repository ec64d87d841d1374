//! A user's Rust engine for a declared game, in the terms of the protocol.

use super::codec::{Reply, Rows};
use super::{Engine, Setup};
use crate::engine::RustEngine;
use crate::model::{Action, EngineError, EngineValue};

pub(crate) fn start_rust<E: Engine + 'static>(
    setup: &Setup,
    start: impl Fn(&Setup) -> Result<E, EngineError>,
) -> Result<Box<dyn RustEngine<Setup>>, EngineError> {
    let mut setup = setup.clone();
    if setup.chance.opens {
        setup.picture = E::opening(setup.chance.engine_seed())?.picture(&setup.spec)?;
    }
    Ok(Box::new(Adapter(start(&setup)?)))
}

struct Adapter<E>(E);

impl<E: Engine> RustEngine<Setup> for Adapter<E> {
    fn act(&mut self, action: &Action) -> Result<(), EngineError> {
        let Action::Do(call) = action else { unreachable!("every action here is declared") };
        self.0.perform(&call.name, &EngineValue::of_each(&call.args))
    }

    fn reply(&self) -> Reply {
        Reply { grid: Rows::Typed(self.0.grid()), over: self.0.over() }
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.0.value(name)
    }
}
