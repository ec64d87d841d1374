//! What a game shows at one moment, and the comparison of two games.

use super::{Cell, Fault, Mark, Picture, Value};

#[derive(Clone, Debug)]
pub(crate) struct Observation {
    pub tick: u64,
    pub picture: Picture,
    /// Each reading that was asked for and given, by name.
    pub readings: Vec<(String, Value)>,
    /// Each reading that was asked for but not given, with the cause.
    pub unread: Vec<(String, Fault)>,
    /// What the engine spawned in the latest tick.
    pub spawned: Vec<(Cell, Mark)>,
    /// When and how the game ended, if it takes no more steps.
    pub ending: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Difference {
    Picture,
    /// The pictures agree, but hide a difference of the bodies, such as a repeated cell.
    Body,
    Reading(String),
    /// The answers to this question differ. The text has the question's arguments too.
    Answer(String),
}

impl Observation {
    pub(crate) fn reading(&self, name: &str) -> Option<&Value> {
        self.readings.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// The first thing in which two games differ. A reading that one engine leaves out is a
    /// difference, unless that engine `may_lack` it.
    pub(crate) fn difference(
        &self,
        other: &Self,
        may_lack: &dyn Fn(&str) -> bool,
    ) -> Option<Difference> {
        if !self.picture.matches(&other.picture) {
            return Some(Difference::Picture);
        }
        let reading =
            self.reading_unlike(other, may_lack).or_else(|| other.reading_unlike(self, may_lack));
        let body = (self.picture.body() != other.picture.body()).then_some(Difference::Body);
        reading.map(|name| Difference::Reading(name.to_owned())).or(body)
    }

    /// The first of this game's readings that is different or missing in the `other` game.
    fn reading_unlike(&self, other: &Self, may_lack: &dyn Fn(&str) -> bool) -> Option<&str> {
        let is_optional = |name: &str| match other.unread.iter().find(|(unread, _)| unread == name)
        {
            Some((_, Fault::Untried(_))) => true,
            Some((_, Fault::LeftOut(_))) => may_lack(name),
            _ => false,
        };
        let differs = |(name, own): &&(String, Value)| match other.reading(name) {
            Some(value) => !own.equals(value),
            None => !is_optional(name),
        };
        self.readings.iter().find(differs).map(|(name, _)| name.as_str())
    }
}
