//! Whose engine plays a game.

use super::{Launcher, RustEngines};
use crate::model::Capabilities;

#[derive(Clone, Copy)]
pub(crate) enum Backend<'a> {
    BuiltIn,
    /// The built-in engine in place of a user's one. Like a user's engine, it offers no search.
    StandIn,
    /// The built-in engine, but with this mistake of the game's catalogue.
    Mistaken(&'a Mistake),
    Users(UsersEngine<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct UsersEngine<'a> {
    pub link: Link<'a>,
    pub rules: SendRules,
    /// What the user says that the engine plays.
    pub table: Option<&'a Capabilities>,
}

#[derive(Clone, Copy)]
pub(crate) enum Link<'a> {
    Rust(&'a RustEngines),
    Process(&'a dyn Launcher),
}

/// Whether the start of a game tells the engine of the rules in force.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SendRules {
    Always,
    Never,
    /// If the engine declines, the game starts again without rules. This is for the rules of the
    /// engine's own table: many adapters decline every rule, because their game's rules are fixed.
    UnlessDeclined,
}

impl<'a> Backend<'a> {
    pub(crate) fn users(link: Link<'a>, table: Option<&'a Capabilities>) -> Self {
        let has_rules = table.is_some_and(|it| it.rules.as_ref().is_some_and(|it| !it.is_empty()));
        let rules = if has_rules { SendRules::UnlessDeclined } else { SendRules::Always };
        Self::Users(UsersEngine { link, rules, table })
    }

    /// What starts the engine's processes, if it has any.
    pub(crate) fn launcher(self) -> Option<&'a dyn Launcher> {
        match self {
            Self::Users(UsersEngine { link: Link::Process(launcher), .. }) => Some(launcher),
            _ => None,
        }
    }

    /// The same engine in the processes of another `launcher`, if one is given.
    pub(crate) fn through(self, launcher: Option<&'a dyn Launcher>) -> Self {
        match (self, launcher) {
            (Self::Users(engine), Some(it)) => {
                Self::Users(UsersEngine { link: Link::Process(it), ..engine })
            }
            _ => self,
        }
    }

    /// Whether the engine's table says that it does not have this reading.
    pub(crate) fn lacks(self, reading: &str) -> bool {
        matches!(self, Self::Users(UsersEngine { table: Some(table), .. }) if table.lacks(reading))
    }

    /// Only a user's engine has declared readings and actions, and only such an engine may give two
    /// results for one game.
    pub(crate) fn is_users(self) -> bool {
        matches!(self, Self::Users(_))
    }
}

/// An entry in a game's catalogue of mistakes. A mistake with several forms has an entry for each,
/// with the same name.
#[derive(Debug)]
pub(crate) struct Mistake {
    /// The mistake's place in the catalogue, by which the game finds the wrong code.
    pub index: usize,
    pub name: &'static str,
    pub message: &'static str,
    /// Whether the mistake lies within a tick. Only a solution to the judge's problem can make the others.
    pub fits_an_engine: bool,
}

impl Mistake {
    /// Makes a catalogue of names and messages, each with the value by which the game plays the
    /// mistake.
    pub(crate) fn number<F>(
        entries: Vec<(&'static str, &'static str, F)>,
        fits_an_engine: fn(&F) -> bool,
    ) -> Vec<(Self, F)> {
        let entry = |((name, message, flaw), index)| {
            (Self { index, name, message, fits_an_engine: fits_an_engine(&flaw) }, flaw)
        };
        entries.into_iter().zip(0..).map(entry).collect()
    }
}
