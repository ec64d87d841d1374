//! The judge's test cases, an input with its answer: read from files and written as scenarios.

use crate::games::{Setup, game2048, snake};
use crate::text::printable;

/// Says why the judge would never give this set-up.
pub(crate) fn check_bounds(setup: &Setup) -> Result<(), String> {
    match setup {
        Setup::Game2048(setup) => game2048::bounds::check(setup),
        Setup::Snake(setup) => snake::bounds::check(setup),
    }
}

/// The set-up in the judge's exact layout.
pub(crate) fn input(setup: &Setup) -> String {
    match setup {
        Setup::Game2048(setup) => game2048::bounds::input(setup),
        Setup::Snake(setup) => snake::bounds::input(setup),
    }
}

/// A scenario that expects `answer`, or has a blank for it. It names its game, so that it can be
/// added to any file.
pub(crate) fn scenario(name: &str, setup: &Setup, answer: Option<u64>) -> String {
    let name = printable(name).replace('\\', r"\\").replace('"', "\\\"");
    let input: String = input(setup).lines().map(|line| format!("    {line}\n")).collect();
    let answer = answer.map_or("_".to_owned(), |answer| answer.to_string());
    let game = setup.game();
    format!(
        "scenario \"{name}\" {{\n  game {game}\n  input {{\n{input}  }}\n  expect answer == {answer}\n}}\n"
    )
}
