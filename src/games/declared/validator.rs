//! Checks the replies of an engine for a declared game.

use std::sync::Arc;

use super::Setup;
use super::codec::{self, Reply};
use crate::engine::{Request, Validator, still_given};
use crate::model::{Cell, DeclaredAction, EngineError, GameSpec, Mark, Picture};

/// What an engine showed after its latest request.
pub(super) struct Shown {
    spec: Arc<GameSpec>,
    pub picture: Picture,
    pub over: Option<bool>,
    pub legal: Option<Vec<DeclaredAction>>,
}

impl Shown {
    fn read(reply: Reply, spec: &Arc<GameSpec>) -> Result<Self, EngineError> {
        let picture = codec::picture(&reply.grid, spec)?;
        let legal = reply.legal.map(|listed| codec::legal(listed, spec)).transpose()?;
        Ok(Self { spec: spec.clone(), picture, over: reply.over, legal })
    }
}

impl Validator for Shown {
    type Setup = Setup;
    type State = Self;

    fn start(setup: &Setup, reply: Reply, _must_spawn: bool) -> Result<Self, EngineError> {
        let shown = Self::read(reply, &setup.spec)?;
        if !setup.chance.opens && shown.picture != setup.picture {
            return Err(EngineError::broken(
                "the engine's reply to `start` is not the grid that it got",
            ));
        }
        Ok(shown)
    }

    fn accept(&mut self, _: Request<'_>, reply: Reply) -> Result<Vec<(Cell, Mark)>, EngineError> {
        let next = Self::read(reply, &self.spec)?;
        still_given("over", self.over, next.over)?;
        *self = next;
        Ok(Vec::new())
    }

    fn accept_refusal(&mut self, reply: Reply) -> Result<(), EngineError> {
        let left = Self::read(reply, &self.spec)?;
        *self =
            Self { over: left.over.or(self.over), legal: left.legal.or(self.legal.take()), ..left };
        Ok(())
    }

    fn state(&self) -> &Self {
        self
    }
}
