//! A user's Rust engine for a declared game, in the terms of the protocol.

use super::codec::{self, Reply};
use super::{Engine, Setup};
use crate::engine::RustEngine;
use crate::model::{Action, EngineError, EngineValue};

pub(crate) fn start_rust<E: Engine + 'static>(
    setup: &Setup,
    start: impl Fn(&Setup) -> Result<E, EngineError>,
) -> Result<Box<dyn RustEngine<Setup>>, EngineError> {
    let mut setup = setup.clone();
    if setup.chance.opens {
        setup.picture = codec::picture(&EngineValue::from(E::opening_for(&setup)?).0, &setup.spec)?;
    }
    Ok(Box::new(Adapter(start(&setup)?)))
}

struct Adapter<E>(E);

impl<E: Engine> RustEngine<Setup> for Adapter<E> {
    fn act(&mut self, action: &Action) -> Result<(), EngineError> {
        let Action::Do(call) = action else { unreachable!("every action here is declared") };
        self.0.perform(&call.name, &EngineValue::of_each(&call.args))
    }

    fn reply(&self, _with_spawns: bool) -> Reply {
        let entry = |(name, args): (String, Vec<EngineValue>)| {
            EngineValue::from([vec![name.into()], args].concat()).0
        };
        let legal = self.0.legal().map(|all| all.into_iter().map(entry).collect());
        Reply { grid: EngineValue::from(self.0.grid()).0, over: self.0.over(), legal }
    }

    fn ask(&self, reading: &str, args: &[EngineValue]) -> Result<EngineValue, EngineError> {
        self.0.ask(reading, args)
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.0.value(name)
    }
}
