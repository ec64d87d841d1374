//! Plays a scenario, and keeps the position at its end.

use std::ops::ControlFlow;

use super::RecordError;
use crate::check::{Check, Claim, Expr, ExprKind, Scenario, Step, StepKind};
use crate::interpreter::{Cause, CheckResult, Observer, Outcome, PlayState};
use crate::model::{Action, DeclaredAction, ErrorKind, Limits, Observation, Value};
use crate::runner::{Case, Engine};
use crate::syntax::Span;
use crate::wording;

#[derive(Clone)]
pub(crate) struct Position {
    /// How many changes led to this position.
    index: u64,
    pub shown: Observation,
    /// The actions that the engine lists, if it does.
    pub legal: Option<Vec<DeclaredAction>>,
    /// Whether the latest change was a declared action.
    pub follows_declared_action: bool,
}

impl Position {
    /// Fails unless the scenario passes, and goes through the `earlier` position on its way.
    pub(super) fn after(
        case: Case<'_>,
        engine: &Engine,
        earlier: Option<&Self>,
    ) -> Result<Self, RecordError> {
        let mut scenario = case.scenario.clone();
        // A last check that always holds tells the observer when the end has come.
        let span = Span::default();
        let claim = Claim::Condition(Expr { span, kind: ExprKind::Value(Value::Truth(true)) });
        scenario.steps.push(Step { span, kind: StepKind::Expect(Check { span, claim }.into()) });
        let mut seen = Seen { earlier, differs: false, is_declared_action: false, end: None };
        let mut outcome = engine.observe(&scenario, Limits::default(), &mut seen);
        // An observer sees only one orientation.
        if scenario.symmetric.is_on()
            && matches!(outcome, Outcome::Passed { .. } | Outcome::Played(_))
        {
            outcome = engine.run(case.scenario, Limits::default(), 0);
        }
        match outcome {
            _ if seen.differs => Err(RecordError::Unrepeatable),
            Outcome::Passed { .. } | Outcome::Played(_) => seen.end.ok_or(RecordError::NoStatement),
            Outcome::Skipped(why, _) => Err(RecordError::Skipped(why)),
            Outcome::Failed(evidence) | Outcome::XFailed(evidence) | Outcome::Error(evidence) => {
                // Line numbers would be those of a text that nobody sees.
                let source = &case.file.source;
                let said = evidence.failures.iter().take(1).map(|failure| {
                    let what = wording::complaints(source, &evidence, failure).join("; ");
                    match failure.cause {
                        Cause::Condition { watch: Some(_), .. } => {
                            format!("`{}` fails: {what}", &source[failure.span])
                        }
                        _ => what,
                    }
                });
                let turned =
                    evidence.orientation.iter().map(|how| format!(", with the board {how}"));
                let refusal =
                    evidence.engine_error.as_ref().filter(|it| it.kind == ErrorKind::Refused);
                Err(RecordError::Failed {
                    message: said.chain(turned).collect(),
                    attachments: evidence.attachments.clone(),
                    refusal: refusal.map(|error| error.words.clone()),
                })
            }
        }
    }

    /// Where the steps of a scenario lead, whatever its checks say.
    pub(super) fn after_steps(case: Case<'_>, engine: &Engine) -> Result<Observation, RecordError> {
        let bare = case.scenario.without_checks();
        let scenario = Scenario { skip: None, xfail: None, symmetric: Default::default(), ..bare };
        Self::after(Case { scenario: &scenario, ..case }, engine, None)
            .map(|position| position.shown)
    }
}

struct Seen<'a> {
    earlier: Option<&'a Position>,
    differs: bool,
    is_declared_action: bool,
    end: Option<Position>,
}

impl Observer for Seen<'_> {
    fn before(&mut self, action: &Action, _: &PlayState<'_>) -> ControlFlow<()> {
        self.is_declared_action = matches!(action, Action::Do(_));
        ControlFlow::Continue(())
    }

    fn changed(&mut self, state: &mut PlayState<'_>) -> ControlFlow<()> {
        if let Some(earlier) = self.earlier.take_if(|earlier| earlier.index == state.index) {
            self.differs = earlier.shown.picture != state.game().picture();
        }
        ControlFlow::Continue(())
    }

    fn tried(&mut self, result: &CheckResult<'_>, state: &mut PlayState<'_>) {
        if result.check.span.is_empty() {
            let (index, follows_declared_action) = (state.index, self.is_declared_action);
            self.end = Some(Position {
                index,
                shown: state.observation(),
                legal: state.game().legal(),
                follows_declared_action,
            });
        }
    }
}
