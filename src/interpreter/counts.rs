//! What the cases of a random scenario have played.

use std::collections::BTreeMap;
use std::fmt;

use crate::model::{Action, Direction, Value};
use crate::syntax::Span;
use crate::text::{all_of, count, quote};

/// An action that was drawn less often than this may have been refused each time by chance.
const ENOUGH_DRAWS: u64 = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Counts {
    pub cases: u64,
    pub ticks: u64,
    /// Whether the board of a case was turned to fit the engine's.
    pub(super) is_turned: bool,
    /// The cases in which `play` gave up, since the engine refused all that it drew.
    pub(super) stuck: u64,
    /// For each `play` that began on a list of legal actions: whether the list ever had one for it.
    listed: BTreeMap<Span, bool>,
    /// For each action after `of`: whether the engine ever listed it. Empty if it has no such list.
    pub(super) named: BTreeMap<String, bool>,
    /// An action of the game that `play` had to leave out.
    pub(super) undrawn: Option<String>,
    /// What `play` drew without a list of legal actions, by the action's name and its direction.
    draws: BTreeMap<(String, Option<&'static str>), Draws>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Draws {
    accepted: u64,
    refused: u64,
}

impl Draws {
    fn add(&mut self, other: Self) {
        self.accepted += other.accepted;
        self.refused += other.refused;
    }

    fn are_all_refused(self) -> bool {
        self.accepted == 0 && self.refused >= ENOUGH_DRAWS
    }
}

impl Counts {
    pub(super) fn count_draw(&mut self, action: &Action, is_accepted: bool) {
        let direction_in =
            |value: &Value| if let Value::Direction(way) = value { Some(*way) } else { None };
        let (name, direction) = match action {
            Action::Do(call) => (call.name.as_str(), call.args.iter().find_map(direction_in)),
            Action::Move(way) => ("move", Some(*way)),
            _ => ("tick", None),
        };
        let draws = Draws { accepted: is_accepted.into(), refused: (!is_accepted).into() };
        self.draws.entry((name.to_owned(), direction.map(Direction::name))).or_default().add(draws);
    }

    pub(super) fn note_list(&mut self, play: Span, has_action: bool) {
        *self.listed.entry(play).or_default() |= has_action;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.cases += other.cases;
        self.ticks += other.ticks;
        self.is_turned |= other.is_turned;
        self.stuck += other.stuck;
        other.listed.iter().for_each(|(&play, &has_action)| self.note_list(play, has_action));
        for (name, was_listed) in &other.named {
            *self.named.entry(name.clone()).or_default() |= was_listed;
        }
        self.undrawn = self.undrawn.take().or_else(|| other.undrawn.clone());
        for (key, draws) in &other.draws {
            self.draws.entry(key.clone()).or_default().add(*draws);
        }
    }

    /// Scales the counts to this many cases, since a case may have been played in several orientations.
    pub(crate) fn count_as(&mut self, cases: u64) {
        self.stuck = (self.stuck * cases).checked_div(self.cases).unwrap_or(0);
        self.cases = cases;
    }

    fn by_action(&self) -> BTreeMap<&str, Draws> {
        let mut actions = BTreeMap::<_, Draws>::new();
        self.draws
            .iter()
            .for_each(|((name, _), draws)| actions.entry(&**name).or_default().add(*draws));
        actions
    }

    /// How often each action was refused, if it ever was.
    pub(crate) fn refusals(&self) -> BTreeMap<&str, u64> {
        let actions = self.by_action().into_iter();
        actions.map(|(name, draws)| (name, draws.refused)).filter(|&(_, times)| times > 0).collect()
    }

    /// Why so little was played that a pass would mean nothing, with the remedy.
    pub(crate) fn flaw(&self) -> Option<String> {
        const LIST: &str = "have the engine list its `legal` actions";
        let never = self.by_action().into_iter().find(|(_, draws)| draws.are_all_refused());
        if let Some(name) = &self.undrawn {
            Some(format!(
                "`play` can't draw the arguments of {}: declare a number as a range such as `1..7`, \
                 {LIST}, or name the actions to draw with `play … of`",
                quote(name)
            ))
        } else if self.listed.values().any(|has_action| !has_action) {
            Some(
                "the engine listed no action that `play` may draw, although the game \
                  was not over: mend `legal`, or the actions after `of`"
                    .to_owned(),
            )
        } else if let Some((name, Draws { refused, .. })) = never {
            Some(format!(
                "the engine refused {} each of the {refused} times that `play` drew it: if that is \
                 right, {LIST}, or have `play … of` draw only other actions",
                quote(name)
            ))
        } else {
            (self.stuck * 2 > self.cases).then(|| {
                format!(
                    "in {} of {} the engine refused all that `play` drew, although the game was not \
                     over: if that is right, report `over`, {LIST}, or play fewer ticks",
                    self.stuck,
                    count(self.cases, "case")
                )
            })
        }
    }

    /// Each action after `of` that the engine never listed as legal.
    pub(crate) fn never_listed(&self) -> Vec<String> {
        self.named
            .iter()
            .filter(|(_, was_listed)| !**was_listed)
            .map(|(name, _)| quote(name))
            .collect()
    }

    /// Each step with a direction that the engine never accepted, as in `move up`.
    pub(crate) fn dead_directions(&self) -> Vec<String> {
        let dead = self.draws.iter().filter(|(_, draws)| draws.are_all_refused());
        dead.filter_map(|((name, way), _)| Some(quote(&format!("{name} {}", (*way)?)))).collect()
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {}", count(self.cases, "random case"), count(self.ticks, "tick"))?;
        let refusals = self.refusals();
        if refusals.is_empty() {
            return Ok(());
        }
        let each = refusals.iter().map(|(name, &times)| format!("{name} {}", count(times, "time")));
        write!(f, "; the engine refused {}", all_of(each))
    }
}
