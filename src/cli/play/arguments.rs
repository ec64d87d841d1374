//! A declared action whose arguments are being chosen, one after the other.

use crate::edit::record::Recording;
use crate::model::{ActionSpec, Cell, Type, Value};

/// A range with more numbers than this is typed, and not chosen from a list.
const LONGEST_RANGE: u64 = 9;

pub(super) struct Begun {
    pub action: ActionSpec,
    pub args: Vec<Value>,
}

impl Begun {
    /// The type of the argument that comes next. None if all are there.
    pub(super) fn next(&self) -> Option<Type> {
        self.action.takes.get(self.args.len()).copied()
    }

    /// The values that the next argument has in the legal actions. None unless the engine lists those.
    pub(super) fn legal(&self, recording: &Recording<'_>) -> Option<Vec<Value>> {
        let calls = recording.legal()?.iter().filter(|it| it.name == self.action.name);
        let going_on = calls.filter_map(|it| it.args.strip_prefix(&self.args[..])?.first());
        let mut values = Value::set(going_on.cloned().collect()).items()?.to_vec();
        values.dedup();
        Some(values)
    }

    /// The cells that the next argument may be. None if it may be any.
    pub(super) fn cells(&self, recording: &Recording<'_>) -> Option<Vec<Cell>> {
        let cell = |value| if let Value::Cell(cell) = value { Some(cell) } else { None };
        Some(self.legal(recording)?.into_iter().filter_map(cell).collect())
    }

    /// The values from which the next argument is chosen. With none, the user types it.
    pub(super) fn choices(&self, recording: &Recording<'_>) -> Vec<Value> {
        self.legal(recording).unwrap_or_else(|| match self.next() {
            Some(Type::Range(least, most)) if most.abs_diff(least) < LONGEST_RANGE => {
                (least..=most).map(Value::Number).collect()
            }
            other => other.into_iter().flat_map(Type::named_values).map(|it| it.1).collect(),
        })
    }

    /// The statement so far, with a space at its end.
    pub(super) fn text(&self) -> String {
        self.args
            .iter()
            .fold(format!("do {} ", self.action.name), |text, arg| format!("{text}{arg} "))
    }

    /// The types of the arguments that are still to come.
    pub(super) fn rest(&self) -> String {
        let rest = self.action.takes[self.args.len()..].iter();
        rest.map(|it| it.declared_name().to_uppercase()).collect::<Vec<_>>().join(" ")
    }
}

/// The declared actions that have no key of their own, and that are legal if the engine says which are.
pub(super) fn menu(recording: &Recording<'_>) -> Vec<Begun> {
    let game = recording.game();
    let has_key = |action: &ActionSpec| {
        let name = action.name.to_lowercase();
        game.is_declared() && ["move", "tick"].contains(&name.as_str()) && game.has(&name)
    };
    let is_legal = |action: &ActionSpec| {
        recording.legal().is_none_or(|all| all.iter().any(|it| it.name == action.name))
    };
    let offered = game.actions.iter().filter(|action| !has_key(action) && is_legal(action));
    offered.map(|action| Begun { action: action.clone(), args: Vec::new() }).collect()
}
