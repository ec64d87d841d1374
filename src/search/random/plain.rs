//! A case of a random scenario with its board and its moves written out, and simpler ones like it.

use crate::check::{
    Call, Check, Claim, Expr, ExprKind, Random, Refusal, Request, Scenario, Step, StepKind, When,
};
use crate::interpreter::{Evidence, Pick, PickedCall, Picks};
use crate::model::script::{Range, Script, Start};
use crate::model::shrink::{Weight, thinned};
use crate::model::{Action, Chance, GameSpec, Value};
use crate::syntax::Span;

/// How many seeds are tried on a plain case that still leaves something to the engine.
const SEEDS: u64 = 20;

/// What takes the place of the random parts of a scenario.
#[derive(Clone)]
pub(super) struct Plain {
    setup: Start,
    /// The steps of each `play`.
    plays: Vec<Vec<Pick>>,
}

impl PartialEq for Plain {
    fn eq(&self, other: &Self) -> bool {
        self.plays == other.plays && (*self.setup).equals(&*other.setup)
    }
}

/// The case that failed, with only the watches that bear on its failure.
pub(super) struct FailedCase {
    case: Scenario,
    picks: Picks,
    /// Whether every tick came from a `play`, so that every spawn is known.
    is_all_picked: bool,
}

impl FailedCase {
    pub(super) fn new(mut case: Scenario, evidence: &mut Evidence) -> Self {
        let failed = |span| evidence.failures.iter().any(|failure| failure.span == span);
        let any_failed = case.watches.iter().any(|watch| failed(watch.check.span));
        case.watches.retain(|watch| match any_failed {
            true => failed(watch.check.span),
            false => matches!(watch.when, When::Always | When::Never),
        });
        case.xfail = None;
        let picks = evidence.picks.take().map(|picks| *picks).unwrap_or_default();
        let moves = picks.plays.iter().flatten().filter(|pick| matches!(pick, Pick::Move(_)));
        Self { is_all_picked: moves.count() as u64 >= evidence.tick(), case, picks }
    }

    /// The ways to write the case out, those that leave the least to chance first.
    pub(super) fn forms(&self) -> Vec<Plain> {
        let pinned = self.with_nothing_left_to_chance();
        let last_tick = pinned.as_ref().and_then(|pinned| self.last_tick_with_real_spawn(pinned));
        [pinned, last_tick, self.with_engines_own_chance()].into_iter().flatten().collect()
    }

    /// The opening is drawn, and each spawn is a `place`.
    fn with_nothing_left_to_chance(&self) -> Option<Plain> {
        let (setup, Picks { opening, plays, .. }) = (&self.case.setup, &self.picks);
        if setup.chance().spawns && !self.is_all_picked {
            return None;
        }
        Some(Plain {
            setup: setup.pinned(opening.as_ref(), Chance::default())?,
            plays: plays.clone(),
        })
    }

    /// A failure may lie in the spawn itself, which no `place` can stand for.
    fn last_tick_with_real_spawn(&self, pinned: &Plain) -> Option<Plain> {
        let chance = self.case.setup.chance();
        if !chance.spawns || pinned.plays.len() != 1 {
            return None;
        }
        let script = self.script(pinned)?;
        let last = script.after(script.steps.iter().rposition(Action::is_tick)?)?;
        let setup = last.setup.pinned(None, Chance { opens: false, ..chance })?;
        Some(Plain { setup, plays: vec![Pick::of(last.steps[0]).into_iter().collect()] })
    }

    /// Only the moves are written out. The engine opens and spawns as it did.
    fn with_engines_own_chance(&self) -> Option<Plain> {
        let chance = Some(self.case.setup.chance()).filter(|chance| chance.plays_a_part())?;
        let mut plays = self.picks.plays.clone();
        plays.iter_mut().for_each(|it| it.retain(|pick| !matches!(pick, Pick::Spawn(_))));
        Some(Plain { setup: self.case.setup.pinned(None, chance)?, plays })
    }

    /// Whether the step at this place is a `play`.
    pub(super) fn is_play(&self, span: Span) -> bool {
        any_play(&self.case.steps, &|play| play == span)
    }

    /// Whether the scenario's checks are meant for other boards than the one that it had.
    fn may_change_board(&self, plain: &Plain) -> bool {
        let is_drawn = self.case.random.as_ref().is_some_and(|random| random.has_board);
        let was_opened = self.case.setup.chance().opens && !plain.setup.chance().opens;
        is_drawn || (was_opened && !self.case.game().is_declared())
    }

    /// The set-up and the first `play`, if the board may change and no other step comes between.
    fn script(&self, plain: &Plain) -> Option<Script> {
        let first = self.case.steps.iter().find(|step| !matches!(step.kind, StepKind::Expect(_)));
        let plays_first = matches!(first?.kind, StepKind::Play(..)) && self.may_change_board(plain);
        let steps = plain.plays.first().filter(|_| plays_first)?.iter().filter_map(Pick::action);
        Some(Script::new(plain.setup.clone(), steps.collect()))
    }

    /// The boldest changes first. Ticks are left out only if it `may_shorten`.
    pub(super) fn simpler(&self, plain: &Plain, may_shorten: bool) -> Vec<Plain> {
        let with = |setup: Start, at: usize, picks: Vec<Pick>| {
            let mut plays = plain.plays.clone();
            plays[at] = picks;
            Plain { setup, plays }
        };
        let (mut all, script) = (Vec::new(), self.script(plain).filter(|_| may_shorten));
        if let Some(script) = &script {
            // The scenario's checks may name any cell, so the board keeps its size.
            let range = Range { size: Some(script.setup.size()), ..Range::default() };
            for Script { setup, steps, .. } in script.changes(&range) {
                all.push(with(setup, 0, steps.into_iter().filter_map(Pick::of).collect()));
            }
        } else if self.may_change_board(plain) {
            all.extend(
                plain.setup.lighter().into_iter().map(|setup| Plain { setup, ..plain.clone() }),
            );
        }
        let others = plain.plays.iter().enumerate().skip(usize::from(script.is_some()));
        for (at, picks) in others.filter(|_| may_shorten) {
            all.extend(thinned(picks).map(|picks| with(plain.setup.clone(), at, picks)));
        }
        all
    }

    /// The case with `plain` in place of its random parts.
    pub(super) fn scenario(&self, plain: &Plain) -> Scenario {
        let mut writer = StepWriter {
            game: self.case.game(),
            plays: &plain.plays,
            cut_short: self.picks.cut_short,
            steps: Vec::new(),
        };
        writer.block(&self.case.steps);
        let random = self.case.random.as_ref().filter(|_| plain.setup.chance().plays_a_part());
        let random = random.map(|random| Random {
            cases: SEEDS,
            seed: random.case_seed,
            has_board: false,
            needs_a_tick: false,
            ..(**random).clone()
        });
        let (setup, random) = (plain.setup.clone(), random.map(Box::new));
        Scenario { setup, steps: writer.steps, random, ..self.case.clone() }
    }
}

impl Plain {
    pub(super) fn setup(&self) -> &Start {
        &self.setup
    }

    /// The moves, actions and spawns of all its plays.
    pub(super) fn picks(&self) -> usize {
        self.plays.iter().map(Vec::len).sum()
    }

    pub(super) fn plays(&self) -> usize {
        self.plays.len()
    }

    pub(super) fn weight(&self) -> Weight {
        let [things, sum] = self.setup.load();
        [self.picks() as u64, things, sum, 0]
    }
}

/// Copies steps, with picks in place of each `play`.
struct StepWriter<'a> {
    game: &'a GameSpec,
    /// Those that are still to be written.
    plays: &'a [Vec<Pick>],
    cut_short: bool,
    steps: Vec<Step>,
}

impl StepWriter<'_> {
    /// None once it has come as far as the case did.
    fn block(&mut self, steps: &[Step]) -> Option<()> {
        for step @ &Step { span, .. } in steps {
            match &step.kind {
                StepKind::Repeat(rounds, body) if any_play(body, &|_| true) => {
                    (0..*rounds).try_for_each(|_| self.block(body))?;
                }
                StepKind::Play(_, until) => {
                    let picks = self.plays.split_off_first()?;
                    let kinds = picks.iter().filter_map(|pick| step_of(self.game, span, pick));
                    self.steps.extend(kinds.map(|kind| Step { span, kind }));
                    if self.plays.is_empty() && self.cut_short {
                        return None;
                    }
                    let reached =
                        until.clone().map(|it| Check { span, claim: Claim::Condition(*it) });
                    self.steps
                        .extend(reached.map(|it| Step { span, kind: StepKind::Expect(it.into()) }));
                }
                _ => self.steps.push(step.clone()),
            }
        }
        Some(())
    }
}

/// Whether the place of some `play` among `steps` is `wanted`.
fn any_play(steps: &[Step], wanted: &dyn Fn(Span) -> bool) -> bool {
    steps.iter().any(|step| match &step.kind {
        StepKind::Repeat(_, body) => any_play(body, wanted),
        kind => matches!(kind, StepKind::Play(..)) && wanted(step.span),
    })
}

fn step_of(game: &GameSpec, span: Span, pick: &Pick) -> Option<StepKind> {
    let Pick::Call(call) = pick else { return pick.action().map(StepKind::Change) };
    let PickedCall { action, ref args, refused } = **call;
    let request = match args[..] {
        [Value::Direction(way)] if game.is_move(action) => Request::Action(Action::Move(way)),
        _ => {
            let args = args.iter().map(|arg| Expr { span, kind: ExprKind::Value(arg.clone()) });
            Request::Call(Call { action, args: args.collect() })
        }
    };
    Some(match request {
        _ if refused => StepKind::Refused(Box::new(Refusal { text: Box::default(), request })),
        Request::Action(action) => StepKind::Change(action),
        Request::Call(call) => StepKind::Do(call),
    })
}
