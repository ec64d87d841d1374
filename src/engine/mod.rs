//! How a game is played on any engine.
//!
//! A [`Setup`] starts a [`Session`], which is all that the rest of scn sees of a game. Inside it,
//! the game works out its readings from what a [`Driver`] shows. A built-in engine is a driver by
//! itself. A user's engine is reached through a transport, as a process or as Rust code, and
//! [`UsersDriver`] holds every reply of either to the game's [`Validator`].

mod backend;
mod case;
mod codec;
mod driver;
mod pipeline;
pub(crate) mod protocol;
mod random_actions;
mod rust;
mod session;
mod setup;
mod state;
mod steering;
mod transport;
mod users;

pub(crate) use backend::{Backend, Link, Mistake, SendRules, UsersEngine};
pub(crate) use case::Case;
pub(crate) use codec::{Codec, Pair, Terms, Whole, cells, pair};
pub(crate) use driver::Driver;
pub(crate) use pipeline::Pipeline;
pub(crate) use protocol::{Channel, Disorder, Duplex, Launcher};
pub(crate) use random_actions::{RandomActions, draw_value};
pub(crate) use rust::{RustEngine, RustEngines};
pub(crate) use session::Session;
pub(crate) use setup::{Setup, Shrink};
pub(crate) use state::{BodyEnds, GameState};
pub(crate) use steering::{Course, Steering};
pub(crate) use transport::{Connection, Request};
pub(crate) use users::{UsersDriver, Validator, still_given};
