//! Random games of Snake, and simpler ones like them.

mod generator;
mod position;
mod real_loop;
mod shrink;
mod steering;

pub(super) use position::{grown_position, heading_of};
pub(super) use real_loop::{Tour, Touring, last_meal};
pub(super) use steering::Forager;
