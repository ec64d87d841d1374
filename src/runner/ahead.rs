//! Saves time on scenarios whose requests depend on no reply, by sending the requests ahead of the
//! replies. Only a pass counts. The run plays every other scenario again, a request at a time.

use std::collections::{HashMap, VecDeque};

use rayon::prelude::*;

use super::{Case, Engine, Run};
use crate::capabilities::fit;
use crate::check::{ExprKind, Scenario, Step, StepKind};
use crate::engine::{Backend, Launcher, Link, Pipeline};
use crate::interpreter::{Interpreter, Outcome};
use crate::model::{Action, Limits, Orientation};

/// Fewer scenarios than this are not worth a process of their own.
const FEWEST: usize = 32;
const MOST_ACTIONS: usize = 100_000;

/// Whether each scenario that was played ahead has passed or failed, by its address.
#[derive(Default)]
pub(crate) struct PlayedAhead(HashMap<usize, bool>);

fn address(case: &Case<'_>) -> usize {
    std::ptr::from_ref(case.scenario).addr()
}

impl PlayedAhead {
    /// `goes_on` learns whether each scenario failed, and returns false to stop.
    pub(crate) fn play(
        engine: &Engine,
        cases: &[Case<'_>],
        limits: Limits,
        goes_on: impl Fn(bool) -> bool + Sync,
    ) -> Self {
        let Some(pool) =
            engine.pool.as_deref().filter(|_| engine.against.is_none() && cases.len() >= FEWEST)
        else {
            return Self::default();
        };
        let share = cases.len().div_ceil(rayon::current_num_threads()).max(FEWEST);
        let shares = cases.par_chunks(share);
        Self(
            shares
                .flat_map_iter(|cases| play_share(engine, pool, cases, limits, &goes_on))
                .collect(),
        )
    }

    pub(crate) fn has_passed(&self, case: &Case<'_>) -> bool {
        self.0.get(&address(case)) == Some(&true)
    }

    /// Whether a scenario failed when played ahead, but not in `run`. The cause is either an earlier
    /// game or the sending ahead. Only a run that sends nothing ahead can tell which.
    pub(crate) fn is_contradicted_by(&self, run: &Run<'_>) -> bool {
        let mut sound = run.results.iter().filter(|it| !it.outcome.status().is_bad());
        sound.any(|it| self.0.get(&address(&it.case)) == Some(&false))
    }
}

fn play_share(
    engine: &Engine,
    pool: &dyn Launcher,
    cases: &[Case<'_>],
    limits: Limits,
    goes_on: &dyn Fn(bool) -> bool,
) -> Vec<(usize, bool)> {
    let Some(pipeline) = pool.duplex().map(Pipeline::new) else { return Vec::new() };
    let table = |case: &Case<'_>| engine.plays.of(case.scenario.game());
    let fits =
        |case: &&Case<'_>| fit(case.scenario, table(case), Orientation::default(), limits).is_ok();
    let mut plans = cases
        .iter()
        .filter_map(|case| Some((case, requests(case.scenario)?)))
        .filter(|it| fits(&it.0));
    let (mut coming, mut results) = (VecDeque::new(), Vec::new());
    while !pipeline.is_broken() {
        while pipeline.needs_plans()
            && let Some((case, requests)) = plans.next()
        {
            coming.push_back((case, requests.len()));
            pipeline.plan(requests);
        }
        let Some((case, requests)) = coming.pop_front() else { break };
        let interpreter =
            Interpreter::new(Backend::users(Link::Process(&pipeline), table(case)), limits);
        let Some(outcome) = pipeline.next_game(requests, || interpreter.play(case.scenario)) else {
            continue;
        };
        let has_failed = outcome.status().is_bad();
        if has_failed || matches!(outcome, Outcome::Passed { .. }) {
            results.push((address(case), !has_failed));
        }
        if !goes_on(has_failed) {
            break;
        }
    }
    results
}

/// All the requests of `scenario`, if it plays one game and no request depends on a reply.
fn requests(scenario: &Scenario) -> Option<Vec<String>> {
    if scenario.skip.is_some()
        || scenario.xfail.is_some()
        || scenario.random.is_some()
        || scenario.symmetric.is_on()
    {
        return None;
    }
    let mut actions = Vec::new();
    scenario.steps.iter().try_for_each(|step| add_actions(scenario, &step.kind, &mut actions))?;
    scenario.setup.requests(&actions)
}

fn add_actions(scenario: &Scenario, step: &StepKind, actions: &mut Vec<Action>) -> Option<()> {
    let times = |count: u64| Some(count as usize).filter(|_| count <= MOST_ACTIONS as u64);
    match step {
        StepKind::Expect(_) | StepKind::Let(..) => {}
        StepKind::Move(ways) => actions.extend(ways.iter().copied().map(Action::Move)),
        StepKind::Tick(ticks) => actions.extend(std::iter::repeat_n(Action::Tick, times(*ticks)?)),
        StepKind::Act(action) => actions.push(action.clone()),
        StepKind::Refused(refusal) => add_actions(scenario, &refusal.step, actions)?,
        StepKind::Do(call) => {
            let args = call.args.iter().map(|arg| {
                if let ExprKind::Value(it) = &arg.kind { Some(it.clone()) } else { None }
            });
            actions.push(Action::declared(
                &scenario.game().actions[call.action].name,
                args.collect::<Option<_>>()?,
            ));
        }
        StepKind::Repeat(rounds, body) => {
            let mut round = Vec::new();
            body.iter()
                .try_for_each(|Step { kind, .. }| add_actions(scenario, kind, &mut round))?;
            let all = times(rounds.saturating_mul(round.len() as u64))?;
            actions.extend(round.iter().cycle().take(all).cloned());
        }
        StepKind::Drawn(_) | StepKind::Run(_) | StepKind::Play(..) => return None,
    }
    (actions.len() <= MOST_ACTIONS).then_some(())
}
