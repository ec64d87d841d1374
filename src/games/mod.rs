//! The games: a folder for each, and the one list of those that are built in.

pub mod declared;
pub mod game2048;
#[cfg(test)]
mod properties;
pub mod snake;

use std::path::PathBuf;

use crate::check::{File, Game, OnChecked};
use crate::engine::Setup;
use crate::powers::judge::Input;
use crate::syntax::Source;

pub(crate) static ALL: &[&dyn Game] = &[&game2048::Game2048, &snake::Snake];

/// Checks a scenario file, which may name any of the games.
pub(crate) fn check_with(
    name: String,
    path: Option<PathBuf>,
    source: Source,
    on_checked: OnChecked<'_>,
) -> File {
    File::check(name, path, source, ALL, &declared::Declared, on_checked)
}

pub(crate) fn check(name: String, path: Option<PathBuf>, source: Source) -> File {
    check_with(name, path, source, &|_| {})
}

/// Checks text that is in no file.
pub(crate) fn check_text(text: impl Into<String>) -> File {
    check(String::new(), None, Source::new(text))
}

/// `setup` as an input to the judge's problem. None if the engine makes the position.
pub(crate) fn judge_input(setup: &dyn Setup) -> Option<Input> {
    named(&setup.game().name)?.judge()?.input(setup).filter(|_| !setup.chance().opens)
}

pub(crate) fn named(name: &str) -> Option<&'static dyn Game> {
    ALL.iter().copied().find(|game| game.spec().name.eq_ignore_ascii_case(name))
}
