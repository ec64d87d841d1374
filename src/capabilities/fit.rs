//! Makes of a scenario what an engine can play, or says why there is no such thing.

use std::borrow::Cow;
use std::sync::Arc;

use super::rehearsal::{Obstacle, Rehearsal};
use super::transformed::Transformed;
use crate::check::{ExprKind, Scenario, Step, StepKind};
use crate::interpreter::{Evidence, Outcome};
use crate::model::{
    Bound, Capabilities, Cell, Limit, LimitSpec, Limits, Orientation, ReadingKind, Rule, Setup,
    Size, Sizes, Transform,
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
    #[error("its set-up can't be turned")]
    Turning,
}

pub(crate) struct Fitted<'a> {
    pub scenario: Cow<'a, Scenario>,
    /// Its set-up, if that is set into a board of another size.
    placed: Option<Arc<Transformed>>,
}

pub(crate) fn fit<'a>(
    scenario: &'a Scenario,
    plays: Option<&Capabilities>,
    limits: Limits,
) -> Result<Fitted<'a>, Unfit> {
    fit_turned(scenario, plays, Orientation::default(), limits)
}

/// With no table and no turning, the scenario stays as it is.
pub(crate) fn fit_turned<'a>(
    scenario: &'a Scenario,
    plays: Option<&Capabilities>,
    orientation: Orientation,
    limits: Limits,
) -> Result<Fitted<'a>, Unfit> {
    let is_turned = orientation != Orientation::default();
    if scenario.skip.is_some() || (plays.is_none() && !is_turned) {
        return Ok(Fitted { scenario: Cow::Borrowed(scenario), placed: None });
    }
    let everything = Capabilities::default();
    let plays = plays.unwrap_or(&everything);
    // Turning a board to fit it comes last, since it then tests other directions than it names.
    let orientations = match scenario.symmetric {
        true => &[orientation][..],
        false => &[orientation, Orientation::CLOCKWISE],
    };
    let size = scenario.setup.size();
    // An engine's own opening has the size and the contents that it plays.
    let opens = scenario.setup.chance().opens;
    let (is_right_size, places) = (
        opens || plays.sizes.has(orientation.size(size)),
        places(size, &plays.sizes, orientations),
    );
    let no_place = || Unfit::Size(plays.sizes.clone());
    if !is_right_size && (places.is_empty() || waits_for_declared(scenario, &scenario.steps)) {
        return Err(no_place());
    }
    // A rehearsal can't count the ticks that follow a declared action.
    if let Some(value) = plays.limit(&LimitSpec::MAX_TICKS)
        && fewest_ticks(&scenario.steps) > value
    {
        return Err(Unfit::Limit(Limit { spec: &LimitSpec::MAX_TICKS, value }));
    }
    let setup = match &plays.rules {
        Some(rules) => under_rules(scenario, rules, limits).ok_or(Unfit::Rules(rules.clone()))?,
        None => scenario.setup.clone(),
    };
    let bounds = plays.limits.iter().filter(|limit| !(opens && limit.spec.bound == Bound::AtLeast));
    let bounds: Vec<_> = bounds.copied().collect();
    if !bounds.is_empty()
        && let Some(Obstacle::Limit(limit)) =
            Rehearsal::of(&setup).within(&bounds).obstacle(scenario, limits)
    {
        return Err(Unfit::Limit(limit));
    }
    let same_game = |transform| {
        let placed = Arc::new(Transformed::new(&*setup, transform)?);
        let obstacle = Rehearsal::of(&setup).beside(placed.clone()).obstacle(scenario, limits);
        obstacle.is_none().then_some(placed)
    };
    let placed = match is_right_size {
        true if is_turned => {
            let whole = Transform {
                from: size,
                orientation,
                corner: Cell::new(1, 1),
                to: orientation.size(size),
            };
            Some(Arc::new(Transformed::new(&*setup, whole).ok_or(Unfit::Turning)?))
        }
        true => None,
        false => Some(places.into_iter().find_map(same_game).ok_or_else(no_place)?),
    };
    let setup = placed.clone().map_or(setup, |placed| placed as _);
    Ok(Fitted { scenario: Cow::Owned(Scenario { setup, ..scenario.clone() }), placed })
}

/// Whether a `run until` ends on what only a user's engine knows, so that no rehearsal can follow it.
fn waits_for_declared(scenario: &Scenario, steps: &[Step]) -> bool {
    steps.iter().any(|step| match &step.kind {
        StepKind::Run(Some(until)) | StepKind::Play(_, Some(until)) => {
            until.leaves().iter().any(|leaf| match &leaf.kind {
                ExprKind::Read(reading) => reading.kind == ReadingKind::Declared,
                ExprKind::Prev(at) => scenario.remembered[*at].kind == ReadingKind::Declared,
                _ => false,
            })
        }
        StepKind::Repeat(_, body) => waits_for_declared(scenario, body),
        _ => false,
    })
}

fn fewest_ticks(steps: &[Step]) -> u64 {
    let ticks = steps.iter().map(|step| match &step.kind {
        StepKind::Move(ways) => ways.len() as u64,
        StepKind::Tick(ticks) => *ticks,
        StepKind::Do(_) => 1,
        StepKind::Repeat(rounds, body) => rounds.saturating_mul(fewest_ticks(body)),
        _ => 0,
    });
    ticks.fold(0, u64::saturating_add)
}

/// None if these rules don't allow the set-up, or are what makes the scenario fail.
fn under_rules(scenario: &Scenario, rules: &[Rule], limits: Limits) -> Option<Arc<dyn Setup>> {
    let (own, ruled) = (&scenario.setup, scenario.setup.under_rules(rules)?);
    let fails =
        |setup| Arc::new(Rehearsal::of(setup)).play(scenario, limits, &mut ()).status().is_bad();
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
        for &to in &boards {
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

impl Fitted<'_> {
    /// Draws a failure of the fitted scenario on the engine's board.
    pub(crate) fn redraw(&self, outcome: &mut Outcome) {
        if let (Some(placed), Some(evidence)) = (&self.placed, outcome.evidence_mut())
            && placed.redraw(evidence)
        {
            say_where(&placed.transform, evidence);
        }
    }
}

fn say_where(transform: &Transform, evidence: &mut Evidence) {
    let Transform { from, orientation, corner, to } = *transform;
    if from.area() == to.area() {
        let how = orientation.in_words().unwrap_or_default();
        let text = format!(
            "The engine's board is the scenario's, {how}.\nOnly conditions count cells as the scenario does."
        );
        return evidence.attachments.insert(0, ("orientation".to_owned(), text));
    }
    let turned = orientation.in_words().map(|how| format!(", {how}")).unwrap_or_default();
    let far = transform.far_corner();
    let text = format!(
        "The scenario's {from} board is {corner} to {far} of the engine's {to}{turned}.\n\
         `-` is outside it. Only conditions count cells as the scenario does."
    );
    evidence.attachments.insert(0, ("fitted".to_owned(), text));
}
