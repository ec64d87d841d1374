//! Tells which games showed something new, so that later ones go on from there.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::walk::Trace;
use crate::model::rng::CaseRng;
use crate::model::{Action, Cell, Direction, Mark, Observation, Value};

/// What one action did.
pub(super) struct Event {
    pub action: String,
    pub is_taken: bool,
    /// The marks of the cells that changed, as they are now.
    arrived: BTreeSet<Mark>,
    /// Two hashes: one of the event in outline, and one that includes the cells around it.
    kinds: [u64; 2],
}

fn hash(what: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(what)
}

/// Small amounts are told apart, and larger ones only by their order of magnitude.
fn roughly(amount: i64) -> i64 {
    let size = amount.unsigned_abs();
    if size < 5 { amount } else { amount.signum() * (3 + i64::from(size.ilog2())) }
}

pub(super) fn events(Trace { walk, moments, .. }: &Trace) -> Vec<Event> {
    let mut focus = Cell::new(1, 1);
    let event = |(pair, action): (&[Observation], &Action)| {
        let (before, now, call) = (&pair[0], &pair[1], walk.start.game().as_declared(action));
        let (action, args) = call.map(|it| (it.name, it.args)).unwrap_or_default();
        let (changed, mut changes) = (now.picture.differences(&before.picture), BTreeMap::new());
        for &cell in &changed {
            *changes.entry((before.picture.mark(cell), now.picture.mark(cell))).or_insert(0) += 1;
        }
        changes.values_mut().for_each(|cells| *cells = roughly(*cells));
        let moved = now.readings.iter().map(|(name, value)| match (before.reading(name), value) {
            (Some(&Value::Number(old)), &Value::Number(new)) => roughly(new.saturating_sub(old)),
            (_, &Value::Truth(truth)) => truth.into(),
            (old, _) => (old != Some(value)).into(),
        });
        let is_taken = before.tick != now.tick;
        let outline = hash((&action, is_taken, &changes, Vec::from_iter(moved)));

        let (cells, others): (Vec<_>, Vec<_>) =
            args.iter().partition(|it| matches!(it, Value::Cell(_)));
        let named =
            cells.last().and_then(|it| if let Value::Cell(it) = it { Some(it) } else { None });
        focus = named.or(changed.first()).copied().unwrap_or(focus);
        let size = before.picture.size();
        let next = |way| size.contains(focus).then(|| size.next(focus, way, false)).flatten();
        let around = Direction::ALL.map(|way| next(way).map(|cell| before.picture.mark(cell)));
        let others = Vec::from_iter(others.iter().map(ToString::to_string));
        let kinds = [outline, hash((outline, others, before.picture.mark(focus), around))];
        Event { action, is_taken, arrived: changes.into_keys().map(|it| it.1).collect(), kinds }
    };
    moments.windows(2).zip(&walk.actions).map(event).collect()
}

/// Where a kind of event was reached soonest, and how often it has happened.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub game: usize,
    pub actions: usize,
    times: usize,
}

#[derive(Default)]
pub(super) struct News {
    /// A list for each of the two hashes in [`Event::kinds`].
    leads: [Vec<Lead>; 2],
    /// Where the lead of each hash is in its list.
    places: HashMap<u64, usize>,
    /// How many actions changed the board, and how many of those put each mark somewhere.
    changes: usize,
    arrivals: BTreeMap<Mark, usize>,
}

impl News {
    pub(super) fn add(&mut self, game: usize, events: &[Event]) {
        for (event, actions) in events.iter().zip(1..) {
            self.changes += usize::from(!event.arrived.is_empty());
            event.arrived.iter().for_each(|&mark| *self.arrivals.entry(mark).or_default() += 1);
            for (kind, leads) in event.kinds.into_iter().zip(&mut self.leads) {
                let place = *self.places.entry(kind).or_insert(leads.len());
                leads.extend((place == leads.len()).then_some(Lead { game, actions, times: 0 }));
                let lead = &mut leads[place];
                lead.times += 1;
                if actions < lead.actions {
                    (lead.game, lead.actions) = (game, actions);
                }
            }
        }
    }

    /// Prefers what is rare, and quick to reach.
    pub(super) fn lead(&self, rng: &mut CaseRng) -> Option<Lead> {
        let leads = Some(&self.leads[rng.within(0..=1)]).filter(|it| !it.is_empty())?;
        (0..4).map(|_| rng.pick(leads)).min_by_key(|it| it.times * (it.actions + 5))
    }

    /// The marks that actions have put on the board.
    pub(super) fn marks(&self) -> impl Iterator<Item = Mark> {
        self.arrivals.keys().copied()
    }

    /// Whether most changes of the board put `mark` somewhere, as they do with a player.
    pub(super) fn is_always_moving(&self, mark: Mark) -> bool {
        self.arrivals.get(&mark).is_some_and(|&times| times * 2 > self.changes)
    }
}
