//! A game that failed, with its board and its actions written out in place of what was random.

use super::Simplify;
use crate::check::{Check, Claim, Random, Scenario, Step, StepKind, When};
use crate::engine::Case;
use crate::interpreter::{Cause, Evidence, Log};
use crate::model::shrink::Weight;
use crate::model::{Chance, Difference, Playable};

/// How many seeds are tried on a case that still leaves something to the engine.
const SEEDS: u64 = 20;

pub(super) struct FailedGame {
    /// The scenario without what has no part in its failure. A case gives the steps of each `play`.
    template: Scenario,
    log: Log,
    /// Whether every tick is in the log, so that every spawn is known.
    is_all_logged: bool,
    /// Whether the failed check needs the game to get somewhere. A shorter game would then fail on
    /// a right engine too, and prove nothing.
    pub needs_its_steps: bool,
    /// Whether an engine had an error, which may lie in a spawn.
    has_engine_error: bool,
}

impl FailedGame {
    /// The current case of `scenario` is the one that gave this `evidence`.
    pub(super) fn new(mut scenario: Scenario, evidence: &Evidence) -> Self {
        let mut log = evidence.log.as_deref().cloned().unwrap_or_default();
        let first = &evidence.failures[0];
        let has_failed = |span| evidence.failures.iter().any(|failure| failure.span == span);
        // Only a check asks a question, so a difference in an answer needs that check.
        let is_answer = matches!(evidence.difference(), Some(Difference::Answer(_)));
        if evidence.disagreement.is_some() && !is_answer {
            // The engines disagreed, so the checks don't matter, and any action may be left out.
            scenario.steps =
                vec![Step { span: first.span, kind: StepKind::Play(0, None, Box::default()) }];
            scenario.watches.clear();
            log.steps.iter_mut().for_each(|step| step.play = Some(0));
            log.plays = 1;
        } else if scenario.watches.iter().any(|watch| has_failed(watch.check.span)) {
            scenario.watches.retain(|watch| has_failed(watch.check.span));
        } else {
            scenario.watches.retain(|watch| matches!(watch.when, When::Always | When::Never));
        }
        let is_message = matches!(first.cause, Cause::Message(_));
        let is_unmet_watch = scenario.watches.iter().any(|watch| match watch.when {
            When::Eventually => watch.check.span == first.span,
            When::At(_) => watch.check.span == first.span && is_message,
            When::Always | When::Never => false,
        });
        let is_goal = |step: &Step| {
            matches!(step.kind, StepKind::Play(_, Some(_), _)) && step.span == first.span
        };
        let needs_its_steps = is_unmet_watch || (!is_message && scenario.all_steps().any(is_goal));
        let is_all_logged = log.steps.iter().all(|it| it.play.is_some() || !it.action.is_tick());
        log.steps.retain(|step| step.play.is_some());
        let template = Scenario { xfail: None, ..scenario };
        let has_engine_error = evidence.engine_error.is_some();
        Self { template, log, is_all_logged, needs_its_steps, has_engine_error }
    }

    /// The ways to write the game out, the likeliest to show the failure by itself first.
    pub(super) fn forms(&self) -> Vec<Case> {
        let pinned = self.with_nothing_left_to_chance();
        // A drawn picture lacks what a declared game hides, and might then fail on any engine.
        if self.template.game().is_declared() {
            return self.with_engines_own_chance().into_iter().chain(pinned).collect();
        }
        let last_tick = pinned.as_ref().and_then(|pinned| self.last_tick_with_real_spawn(pinned));
        let plain = if self.has_engine_error { [last_tick, pinned] } else { [pinned, last_tick] };
        plain.into_iter().chain([self.with_engines_own_chance()]).flatten().collect()
    }

    /// The opening is drawn, and each spawn is a `place`.
    fn with_nothing_left_to_chance(&self) -> Option<Case> {
        if self.template.setup.chance().spawns && !self.is_all_logged {
            return None;
        }
        let setup = self.template.setup.pinned(self.log.opening.as_ref())?;
        Some(Case { setup, steps: self.log.steps.clone() })
    }

    /// A failure may lie in the spawn itself, which no `place` can stand for.
    fn last_tick_with_real_spawn(&self, pinned: &Case) -> Option<Case> {
        let chance = self.template.setup.chance();
        if !chance.spawns || self.log.plays != 1 || !self.may_start_later(pinned) {
            return None;
        }
        let last = last_tick(pinned)?;
        Some(Case { setup: last.setup.with_chance(Chance { opens: false, ..chance }), ..last })
    }

    /// Only the actions are written out. The engine opens and spawns as it did.
    fn with_engines_own_chance(&self) -> Option<Case> {
        let setup = Some(self.template.setup.clone()).filter(|it| it.chance().plays_a_part())?;
        let steps = self.log.steps.iter().filter(|it| !it.spawned).cloned().collect();
        Some(Case { setup, steps })
    }

    /// Whether the scenario's checks are meant to hold on any board.
    fn may_change_board(&self, case: &Case) -> bool {
        let is_generated =
            self.template.random.as_ref().is_some_and(|it| it.has_board || it.is_long);
        let was_opened = self.template.setup.chance().opens && !case.setup.chance().opens;
        is_generated || (was_opened && !self.template.game().is_declared())
    }

    /// Whether the board may change, and no step of the scenario comes before its first `play`.
    fn may_start_later(&self, case: &Case) -> bool {
        let first = self.template.steps.iter().find(|it| !matches!(it.kind, StepKind::Expect(_)));
        first.is_some_and(|it| matches!(it.kind, StepKind::Play(..))) && self.may_change_board(case)
    }

    /// The scenario with `case` in place of its random parts.
    pub(super) fn scenario(&self, case: &Case) -> Scenario {
        let chance = case.setup.chance();
        // Steps that were played on one opening may be forbidden on another.
        let fits_any_seed = match chance.opens {
            true => case.steps.is_empty() && !self.template.game().is_declared(),
            false => chance.spawns,
        };
        let random = self.template.random.as_ref().filter(|_| fits_any_seed).map(|it| {
            let (seed, playable) = (chance.engine_seed().into(), it.playable.clone());
            Box::new(Random { cases: SEEDS, seed, case_seed: seed, playable, ..Random::default() })
        });
        let steps = self.steps(case, Plays::WrittenOut);
        Scenario { setup: case.setup.clone(), steps, random, ..self.template.clone() }
    }

    /// The scenario with each `play` as long as it is in `case`.
    pub(super) fn as_long_as(&self, case: &Case) -> Scenario {
        Scenario { steps: self.steps(case, Plays::Random), ..self.template.clone() }
    }

    fn steps(&self, case: &Case, form: Plays) -> Vec<Step> {
        let mut writer = StepWriter { case, log: &self.log, form, plays: 0, steps: Vec::new() };
        writer.block(&self.template.steps);
        writer.steps
    }
}

/// The last tick of `case`, from the position just before it.
pub(super) fn last_tick(case: &Case) -> Option<Case> {
    let mut last = case.after(case.steps.iter().rposition(|it| it.action.is_tick())?)?;
    last.steps.truncate(1);
    Some(last)
}

impl Simplify for FailedGame {
    type Input = Case;

    fn weight(&self, case: &Case) -> Weight {
        case.weight()
    }

    fn simpler(&self, case: &Case) -> Vec<Case> {
        /// Each change to a longer game would take too much memory.
        const MOST_STEPS: usize = 20_000;
        if case.steps.len() > MOST_STEPS {
            return Vec::new();
        } else if !self.needs_its_steps && self.may_start_later(case) {
            // The scenario's checks may name any cell, so the board keeps its size.
            let size = Some(case.setup.size());
            return case.simpler(&Playable { size, ..Playable::default() });
        }
        let lighter = self.may_change_board(case).then(|| case.lightened());
        let shorter = (!self.needs_its_steps).then(|| case.shortened());
        lighter.into_iter().flatten().chain(shorter.into_iter().flatten()).collect()
    }

    fn cost(&self, case: &Case) -> usize {
        const STEPS_FOR_A_TRY: usize = 100;
        1 + case.steps.len() / STEPS_FOR_A_TRY
    }
}

enum Plays {
    WrittenOut,
    Random,
}

/// Copies steps, with those of a case in place of each `play`.
struct StepWriter<'a> {
    case: &'a Case,
    log: &'a Log,
    form: Plays,
    /// How many `play` steps have been written.
    plays: usize,
    steps: Vec<Step>,
}

impl StepWriter<'_> {
    /// Returns None once it has come as far as the failed game did.
    fn block(&mut self, steps: &[Step]) -> Option<()> {
        for step @ &Step { span, .. } in steps {
            match &step.kind {
                StepKind::Repeat(rounds, body) if has_play(body) => {
                    (0..*rounds).try_for_each(|_| self.block(body))?;
                }
                StepKind::Play(_, until, choices) => {
                    let play = Some(self.plays).filter(|&play| play < self.log.plays)?;
                    self.plays += 1;
                    let first = self.case.steps.partition_point(|step| step.play < Some(play));
                    let drawn =
                        self.case.steps[first..].iter().take_while(|it| it.play == Some(play));
                    let kinds = match self.form {
                        Plays::WrittenOut => {
                            drawn.map(|it| StepKind::Drawn(it.clone().into())).collect()
                        }
                        Plays::Random => {
                            let ticks =
                                drawn.filter(|it| it.action.is_tick() && !it.refused).count();
                            vec![StepKind::Play(ticks as u64, None, choices.clone())]
                        }
                    };
                    self.steps.extend(kinds.into_iter().map(|kind| Step { span, kind }));
                    if self.plays == self.log.plays && self.log.cut_short {
                        return None;
                    }
                    if let Some(goal) = until.clone() {
                        let check = Check { span, claim: Claim::Condition(*goal) };
                        self.steps.push(Step { span, kind: StepKind::Expect(check.into()) });
                    }
                }
                _ => self.steps.push(step.clone()),
            }
        }
        Some(())
    }
}

fn has_play(steps: &[Step]) -> bool {
    steps.iter().any(|step| match &step.kind {
        StepKind::Repeat(_, body) => has_play(body),
        kind => matches!(kind, StepKind::Play(..)),
    })
}
