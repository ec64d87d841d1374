//! Runs child processes within limits, and cleans up after them.

mod build;
mod capture;
mod command_line;
mod deadline;
pub(crate) mod engine;
pub(crate) mod git;
mod group;
mod leftovers;
mod limited;
mod replica;
mod sandbox;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
mod words;

pub(crate) use build::{BuildFailure, build};
pub(crate) use capture::Keep;
pub(crate) use command_line::CommandLine;
pub(crate) use group::{ProcessError, describe};
pub(crate) use leftovers::{TempFolder, at_interrupt};
pub(crate) use limited::{Finished, Limit, ResourceLimits, run};
pub(crate) use replica::{Replica, holds_packages};
pub(crate) use sandbox::Sandbox;
pub(crate) use system::is_executable;
#[cfg(unix)]
pub(crate) use system::set_inherited_limits;
#[cfg(unix)]
use unix::{descendants, pipes, system};
#[cfg(windows)]
use windows::{descendants, pipes, system};
pub(crate) use words::for_shell;

/// In bytes: deep enough for the recursion that judges accept.
pub(crate) const STACK_SIZE: u32 = 64 << 20;
