//! Draws errors and failures as text, for a terminal or for the inside of another report.

pub(crate) mod boards;
mod diagnostic;
mod failure;
mod rows;
mod screen;
mod snippet;

pub(crate) use diagnostic::{Severity, diagnostic, errors};
pub(crate) use failure::{answer_game, attachments, evidence, failure, layers, notes, pictures};
pub(crate) use screen::{Screen, Tone};
