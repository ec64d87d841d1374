//! The engines that a scenario is played on.

use crate::engine::Backend;
use crate::model::Limits;

#[derive(Clone, Copy)]
pub(crate) struct Interpreter<'a> {
    /// The engine that the scenario's checks read.
    pub engine: Backend<'a>,
    /// A second engine, which takes every step too and must show the same.
    pub reference: Option<Backend<'a>>,
    /// The readings in which the two must agree, beside their pictures. None for all of them.
    pub compared: Option<&'a [&'a str]>,
    pub limits: Limits,
}

impl<'a> Interpreter<'a> {
    pub(crate) fn new(engine: Backend<'a>, limits: Limits) -> Self {
        Self { engine, reference: None, compared: None, limits }
    }

    pub(crate) fn against(self, reference: Backend<'a>) -> Self {
        Self { reference: Some(reference), ..self }
    }
}
