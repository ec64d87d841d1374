//! Fits a scenario to an engine's board and rules, or returns the reason to skip it.

use std::borrow::Cow;
use std::sync::Arc;

use super::rehearsal::{Rehearsal, needs_users_engine, visible_readings};
use crate::check::{Scenario, Step, StepKind};
use crate::engine::Setup;
use crate::model::{
    Bound, Capabilities, Cell, Limit, LimitSpec, Limits, Orientation, Rule, Size, Sizes, Transform,
};

/// Why a scenario is skipped. The words depend on the table alone, so that skips can be summed up.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unfit {
    #[error("it does not hold under the engine's `rules = {}`", Rule::list(.0))]
    Rules(Vec<Rule>),
    #[error("{}: `{}`", .0.spec.excess, .0)]
    Limit(Limit),
    #[error("it does not fit the engine's `size = {0}`")]
    Size(Sizes),
    #[error("it needs `{0}`, which the engine's `lacks` lists")]
    Lacks(&'static str),
    #[error("its set-up can't be turned")]
    Turning,
}

/// With no table and no turning, the scenario stays as it is.
pub(crate) fn fit<'a>(
    scenario: &'a Scenario,
    table: Option<&Capabilities>,
    orientation: Orientation,
    limits: Limits,
) -> Result<Cow<'a, Scenario>, Unfit> {
    let is_turned = orientation != Orientation::default();
    if scenario.skip.is_some() || (table.is_none() && !is_turned) {
        return Ok(Cow::Borrowed(scenario));
    }
    let everything = Capabilities::default();
    let table = table.unwrap_or(&everything);
    // Turning is the last resort, since a turned scenario tests other directions than it names.
    let orientations = match scenario.symmetric.is_on() {
        true => &[orientation][..],
        false => &[orientation, Orientation::CLOCKWISE],
    };
    let size = scenario.setup.size();
    // An engine's own opening has the size and the contents that the engine plays.
    let opens = scenario.setup.chance().opens;
    // The table's `rules` take the place of the scenario's.
    let sent =
        scenario.setup.rules().into_iter().filter(|_| table.rules.is_none()).map(|rule| rule.name);
    let mut needs = sent.chain(opens.then_some(Capabilities::NEW));
    if let Some(name) = needs.find(|name| table.lacks(name)) {
        return Err(Unfit::Lacks(name));
    }
    let is_right_size = opens || table.sizes.has(orientation.size(size));
    let places = places(size, &table.sizes, orientations);
    let no_place = || Unfit::Size(table.sizes.clone());
    if !is_right_size
        && (places.is_empty() || scenario.game().is_declared() || needs_users_engine(scenario))
    {
        return Err(no_place());
    }
    // A rehearsal can't count the ticks that follow a declared action.
    if let Some(value) = table.limit(&LimitSpec::MAX_TICKS)
        && fewest_ticks(&scenario.steps) > value
    {
        return Err(Unfit::Limit(Limit { spec: &LimitSpec::MAX_TICKS, value }));
    }
    let setup = match &table.rules {
        Some(rules) => under_rules(scenario, rules, limits).ok_or(Unfit::Rules(rules.clone()))?,
        None => scenario.setup.clone(),
    };
    let rehearsal = || Rehearsal::new(scenario, setup.clone(), limits);
    let bounds = table.limits.iter().filter(|limit| !(opens && limit.spec.bound == Bound::AtLeast));
    let bounds: Vec<_> = bounds.copied().collect();
    if !bounds.is_empty()
        && let Some(limit) = rehearsal().exceeded(&bounds)
    {
        return Err(Unfit::Limit(limit));
    }
    let placement = if !is_right_size {
        let (rehearsal, readings) = (rehearsal(), visible_readings(scenario));
        let is_same = |place: &Transform| rehearsal.is_same_game(*place, readings.as_deref());
        Some(places.into_iter().find(is_same).ok_or_else(no_place)?)
    } else if is_turned {
        let (corner, to) = (Cell::new(1, 1), orientation.size(size));
        let whole = Transform { from: size, orientation, corner, to };
        Some(setup.transformed(&whole).map(|_| whole).ok_or(Unfit::Turning)?)
    } else {
        None
    };
    Ok(Cow::Owned(Scenario { setup, placement: placement.map(Box::new), ..scenario.clone() }))
}

fn fewest_ticks(steps: &[Step]) -> u64 {
    let ticks = steps.iter().map(|step| match &step.kind {
        StepKind::Move(ways) => ways.len() as u64,
        StepKind::Tick(ticks) => *ticks,
        StepKind::Do(_) => 1,
        StepKind::Drawn(drawn) => (drawn.action.is_tick() && !drawn.refused).into(),
        StepKind::Repeat(rounds, body) => rounds.saturating_mul(fewest_ticks(body)),
        _ => 0,
    });
    ticks.fold(0, u64::saturating_add)
}

/// The set-up under `rules`. None if they don't allow it, or if they make the scenario fail.
fn under_rules(scenario: &Scenario, rules: &[Rule], limits: Limits) -> Option<Arc<dyn Setup>> {
    let (own, ruled) = (&scenario.setup, scenario.setup.under_rules(rules)?);
    let fails = |setup: &Arc<dyn Setup>| Rehearsal::new(scenario, setup.clone(), limits).fails();
    ((**own).equals(&*ruled) || !fails(&ruled) || fails(own)).then_some(ruled)
}

/// The places worth trying for a board of this size. Only the edges tell one place from another,
/// so each side is either against an edge or clear of both.
fn places(from: Size, sizes: &Sizes, orientations: &[Orientation]) -> Vec<Transform> {
    let boards = match sizes {
        Sizes::Any => Vec::new(),
        Sizes::Squares => vec![Size::square(from.rows.max(from.cols))],
        Sizes::Listed(sizes) => sizes.clone(),
    };
    let starts = |side: usize, room: usize| {
        let spare = room.checked_sub(side);
        let mut starts: Vec<_> = spare.iter().flat_map(|spare| [0, spare / 2, *spare]).collect();
        starts.dedup();
        starts
    };
    let mut places = Vec::new();
    for &orientation in orientations {
        let part = orientation.size(from);
        // Turning finds no new place on a square board.
        for &to in boards.iter().filter(|to| orientation == orientations[0] || to.rows != to.cols) {
            for above in starts(part.rows, to.rows) {
                places.extend(starts(part.cols, to.cols).into_iter().map(|before| Transform {
                    from,
                    orientation,
                    corner: Cell::new(above + 1, before + 1),
                    to,
                }));
            }
        }
    }
    places
}
