//! A game's name on the command line, where it may be that of a declared game.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command, ValueEnum};

use super::game::GameArg;

pub(super) fn needs_built_in(what: &str) -> String {
    format!("{what} needs a built-in game, since scn does not know the rules of a declared one")
}

/// If a command refused a game that is not built in, adds the reason to its `error`.
pub(super) fn explain(mut error: clap::Error) -> clap::Error {
    let is_game = |arg: &ContextValue| arg.to_string() == "<GAME>";
    if error.kind() == ErrorKind::InvalidValue
        && error.get(ContextKind::InvalidArg).is_some_and(is_game)
    {
        let tip = needs_built_in("this command").into();
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
    }
    error
}

/// Reads any game's name, in lower case. The built-in ones are offered for completion.
#[derive(Clone)]
pub(super) struct AnyGame;

impl TypedValueParser for AnyGame {
    type Value = String;

    fn parse_ref(
        &self,
        _: &Command,
        _: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        let typed = value.to_string_lossy().to_ascii_lowercase();
        Ok(GameArg::from_str(&typed, true).map_or(typed, |game| game.name().to_owned()))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(GameArg::value_variants().iter().filter_map(GameArg::to_possible_value)))
    }
}
