//! One game of a tour, and what an engine showed in it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::guide::Guide;
use crate::capabilities::Tester;
use crate::check::{
    Check, Claim, Expr, ExprKind, File, FirstValue, Scenario, Step, StepKind, When,
};
use crate::engine::Case;
use crate::interpreter::{CheckResult, Observer, Outcome, PlayState};
use crate::model::{Action, Chance, FirstValues, Named, Observation, Picture, Value};
use crate::search::{counterexample, random};
use crate::syntax::Span;
use crate::syntax::tree::Operator;

/// A set-up and actions. An engine may refuse any of them.
#[derive(Clone)]
pub(crate) struct Walk {
    /// The set-up, with the watches of its file's header. Its only steps are `let`s that those need.
    pub start: Arc<Scenario>,
    /// What the start looks like, once that is known.
    pub picture: Option<Picture>,
    pub actions: Vec<Action>,
    /// A reading with arguments, which is asked for at the end.
    pub question: Option<Expr>,
    /// Whether the game has something that the suite never does, on which a right engine may break.
    pub is_varied: bool,
}

impl PartialEq for Walk {
    fn eq(&self, other: &Self) -> bool {
        (&self.actions, &self.question) == (&other.actions, &other.question)
            && (*self.start.setup).equals(&*other.start.setup)
    }
}

pub(crate) struct Trace {
    /// With the actions that were played.
    pub walk: Walk,
    /// The game before each action, and after the last one unless that failed.
    pub moments: Vec<Observation>,
    /// A hash of all that the engine showed. Two plays with the same digest went alike.
    pub digest: u64,
    pub outcome: Outcome,
}

impl Walk {
    fn new(start: Scenario, actions: Vec<Action>) -> Self {
        Self { start: Arc::new(start), picture: None, actions, question: None, is_varied: false }
    }

    pub(super) fn of_case(case: Case) -> Self {
        let actions = case.steps.into_iter().map(|it| it.action).collect();
        Self::new(Scenario::generated(case.setup, []), actions)
    }

    /// The game that a `scenario` of the suite plays, and its outcome without the scenario's checks.
    pub(super) fn of(file: &File, scenario: &Scenario, tester: &Tester<'_>) -> (Self, Outcome) {
        let (mut start, mut sent) = (scenario.without_checks(), Sent(Vec::new()));
        let outcome = random::observe(tester, &start, &mut sent);
        let is_in_header = |span| file.header.statements.iter().any(|it| it.span == span);
        start.watches.clone_from(&scenario.watches);
        start.watches.retain(|watch| {
            matches!(watch.when, When::Always | When::Never) && is_in_header(watch.check.span)
        });
        let reads_kept = start.watches.iter().any(|watch| {
            matches!(&watch.check.claim, Claim::Condition(it)
                if it.leaves().iter().any(|leaf| matches!(leaf.kind, ExprKind::Kept(_))))
        });
        let is_needed = |step: &&Step| reads_kept && matches!(step.kind, StepKind::Let(..));
        start.steps.truncate(start.steps.iter().take_while(is_needed).count());
        if start.watches.is_empty() {
            start.remembered.clear();
        }
        (start.random, start.symmetric) = Default::default();
        (Self::new(start, sent.0), outcome)
    }

    pub(super) fn with_seed(&self, seed: u64) -> Self {
        let setup = self.start.setup.with_chance(Chance { seed, ..self.start.setup.chance() });
        Self { start: Arc::new(Scenario { setup, ..(*self.start).clone() }), ..self.clone() }
    }

    /// The same actions from a position that is drawn.
    pub(super) fn at(&self, picture: Picture, first_values: Vec<FirstValue>) -> Option<Self> {
        let Scenario { setup, spec, options, .. } = &*self.start;
        let values = first_values.iter().map(|it| (spec.spell(it.reading), it.value.clone()));
        let values =
            FirstValues { values: Named(values.collect()), options: Named(options.clone()) };
        let drawn = setup.with_chance(Chance { opens: false, ..setup.chance() });
        let setup = drawn.at(&picture)?.with_values(values);
        let start = Arc::new(Scenario { setup, first_values, ..(*self.start).clone() });
        Some(Self { start, picture: Some(picture), ..self.clone() })
    }

    /// The board and then the layers that the start sets.
    pub(super) fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.picture
            .iter()
            .chain(self.start.first_values.iter().filter_map(|it| it.value.picture()))
    }

    /// The same actions with `picture` in place of the one at this `index` of [`Self::pictures`].
    pub(super) fn redrawn(&self, index: usize, picture: Picture) -> Option<Self> {
        let mut values = self.start.first_values.clone();
        let Some(layer) = index.checked_sub(1) else { return self.at(picture, values) };
        let mut layers = values.iter_mut().filter_map(|it| match &mut it.value {
            Value::Picture(layer, _) => Some(layer),
            _ => None,
        });
        *layers.nth(layer)? = Arc::new(picture);
        self.at(self.picture.clone()?, values)
    }

    /// The start, with these `steps` and the question.
    fn scenario(&self, steps: impl IntoIterator<Item = StepKind>) -> Scenario {
        let (mut scenario, span) = ((*self.start).clone(), self.start.head);
        let asked = self.question.iter().map(|question| {
            let sides = Box::new([question.clone(), question.clone()]);
            let same = Expr { span, kind: ExprKind::Binary(Operator::Equal, sides) };
            StepKind::Expect(Box::new(Check { span, claim: Claim::Condition(same) }))
        });
        scenario.steps.extend(steps.into_iter().chain(asked).map(|kind| Step { span, kind }));
        scenario
    }

    pub(crate) fn play(&self, tester: &Tester<'_>) -> Trace {
        self.play_on(tester, None)
    }

    /// Plays the actions, and then those that the `guide` draws.
    pub(super) fn play_on(&self, tester: &Tester<'_>, guide: Option<Guide>) -> Trace {
        let (moments, digest) = Default::default();
        let mut walker = Walker { walk: self.clone(), guide, moments, digest };
        let scenario = self.scenario([StepKind::Play(0, None, Box::default())]);
        let outcome = tester.observe(&scenario, &mut walker);
        let Walker { mut walk, moments, mut digest, .. } = walker;
        walk.actions.truncate(moments.len());
        walk.picture = moments.first().map(|it| it.picture.clone()).or(walk.picture);
        (outcome.status() as u8).hash(&mut digest);
        Trace { walk, moments, digest: digest.finish(), outcome }
    }
}

impl Trace {
    /// Whether the engine played the game without a fault.
    pub(crate) fn is_sound(&self) -> bool {
        !self.moments.is_empty() && !matches!(self.outcome, Outcome::Failed(_) | Outcome::Error(_))
    }

    /// The game, which has failed, as a plain scenario.
    pub(crate) fn text(&self, name: &str) -> String {
        let evidence = self.outcome.evidence().expect("the game has failed");
        let played = evidence.log.iter().flat_map(|log| log.steps.clone());
        let unasked = Walk { question: None, ..self.walk.clone() };
        let mut scenario = unasked.scenario(played.map(|it| StepKind::Drawn(it.into())));
        // A `let` asks the question. A check that compares it with itself would get a warning.
        if let Some(question) = self.walk.question.clone() {
            let kind = StepKind::Let(scenario.kept.len(), question.into());
            scenario.steps.push(Step { span: scenario.head, kind });
            scenario.kept.push(unused_name(&scenario));
        }
        counterexample::text(&scenario, evidence, name)
    }
}

fn unused_name(scenario: &Scenario) -> String {
    let mut name = "asked".to_owned();
    let is_kept = |name: &str| scenario.kept.iter().any(|it| it.eq_ignore_ascii_case(name));
    while is_kept(&name) || scenario.game().reading(&name).is_some() {
        name.push('_');
    }
    name
}

/// Keeps the first actions of a scenario.
struct Sent(Vec<Action>);

impl Observer for Sent {
    fn before(&mut self, action: &Action, _: &PlayState<'_>) -> ControlFlow<()> {
        const MOST: usize = 1000;
        self.0.push(action.clone());
        if self.0.len() < MOST { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn tried_refusal(&mut self, _: Span, action: &Action, _: bool) {
        self.0.push(action.clone());
    }
}

struct Walker {
    walk: Walk,
    guide: Option<Guide>,
    moments: Vec<Observation>,
    digest: DefaultHasher,
}

impl Observer for Walker {
    fn steer(&mut self, state: &PlayState<'_>) -> Option<Action> {
        let (now, actions) = (state.observation(), &mut self.walk.actions);
        let played = self.moments.len();
        now.tick.hash(&mut self.digest);
        let is_same_tick = self.moments.last().is_some_and(|it| it.tick == now.tick);
        // An engine need not show its game with a refusal.
        let was_refused = is_same_tick && actions[played - 1].is_tick();
        if !was_refused {
            hash_picture(&now.picture, &mut self.digest);
            now.picture.body().hash(&mut self.digest);
            now.readings.iter().for_each(|(_, value)| hash_value(value, &mut self.digest));
        }
        if let Some(guide) = self.guide.as_mut().filter(|_| played == actions.len()) {
            actions.extend(guide.next(state.game(), &now, self.moments.last().zip(actions.last())));
        }
        self.moments.push(now);
        actions.get(played).cloned()
    }

    fn tried(&mut self, result: &CheckResult<'_>, state: &mut PlayState<'_>) {
        let question = self.walk.question.as_ref().filter(|_| result.watch.is_none());
        question.and_then(|it| state.value(it)).inspect(|it| hash_value(it, &mut self.digest));
    }
}

fn hash_picture(picture: &Picture, digest: &mut DefaultHasher) {
    (picture.size().rows, picture.size().cols).hash(digest);
    picture.marks().for_each(|mark| mark.hash(digest));
}

fn hash_value(value: &Value, digest: &mut DefaultHasher) {
    match value.picture() {
        Some(layer) => hash_picture(layer, digest),
        None => value.to_string().hash(digest),
    }
}
