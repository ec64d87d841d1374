//! Takes readings from a game, and works out conditions.

use crate::check::{Claim, Expr, ExprKind, FirstValue, Scenario, StepKind};
use crate::engine::Session;
use crate::model::{Action, Budget, EngineError, Fault, Picture, Reading, ReadingKind, Value};
use crate::syntax::tree::Operator;

/// A game in progress, with all that a condition can ask of it.
pub(super) struct Evaluator<'a> {
    pub scenario: &'a Scenario,
    pub game: Session<'a>,
    pub budget: Budget,
    answer: Answer,
    /// The remembered readings, from just before the latest tick. Empty until there has been one.
    previous: Vec<Result<Value, Fault>>,
    /// The earlier values of `previous`. A refused tick brings them back.
    spare: Vec<Result<Value, Fault>>,
    /// What searches have found since the game last changed.
    searched: Vec<(Reading, Value)>,
    /// What each `let` has kept.
    kept: Vec<Option<Value>>,
    /// The questions that the second engine has yet to answer too. None if there is no such engine.
    pub asked: Option<Vec<Asked>>,
}

/// A question, with its arguments and the first engine's answer.
pub(super) type Asked = (Reading, Vec<Value>, Value);

/// The judge's answer, and the steps that it took, which count once a check reads it.
pub(super) type Answer = (Result<u64, Fault>, u64);

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        scenario: &'a Scenario,
        game: Session<'a>,
        budget: Budget,
        answer: Answer,
    ) -> Self {
        Self {
            scenario,
            game,
            budget,
            answer,
            previous: Vec::new(),
            spare: Vec::new(),
            searched: Vec::new(),
            kept: vec![None; scenario.kept.len()],
            asked: None,
        }
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, action: &Action) -> Result<(), Fault> {
        if action.is_tick() {
            self.budget.spend(1)?;
            if !self.scenario.remembered.is_empty() {
                self.game.prepare(action);
                self.remember();
            }
        } else {
            self.budget.check_clock()?;
        }
        self.game.apply(action)?;
        self.forget_searches();
        Ok(())
    }

    /// Sends the engine an action that it should refuse.
    pub(super) fn offer(&mut self, action: &Action) -> Result<(), Fault> {
        self.budget.check_clock()?;
        if action.is_tick() && !self.scenario.remembered.is_empty() {
            self.remember();
        }
        self.game.offer(action)
    }

    /// Call this when the engine has refused the `action` that was applied, so that `prev` stays as it was.
    pub(super) fn take_back_tick(&mut self, action: &Action) {
        if action.is_tick() {
            std::mem::swap(&mut self.previous, &mut self.spare);
        }
    }

    /// The action of a step that is an `Act` or a `Do`.
    pub(super) fn action(&mut self, step: &StepKind) -> Result<Action, Fault> {
        match step {
            StepKind::Act(action) => Ok(action.clone()),
            StepKind::Do(call) => {
                let args = self.values(&call.args)?;
                Ok(Action::declared(&self.scenario.game().actions[call.action].name, args))
            }
            _ => Err(Fault::no_such_step()),
        }
    }

    /// The step `let`. A value that can't be read on this engine ends the play.
    pub(super) fn keep(&mut self, index: usize, value: &Expr) -> Result<(), Fault> {
        let value = Some(self.value(value)?);
        if std::mem::replace(&mut self.kept[index], value) != self.kept[index] {
            let Scenario { remembered, kept, .. } = self.scenario;
            let all = self.previous.iter_mut().zip(remembered);
            for (previous, _) in all.filter(|(_, it)| self.scenario.reads_kept(it, index)) {
                *previous = Err(Fault::Error(format!(
                    "`{0}` got its value after the latest tick, so `prev` can't use it: put its `let` \
                     before that tick, or read the old picture, as in `symbol(prev({1}), CELL)`",
                    kept[index],
                    self.scenario.game().picture_keyword()
                )));
            }
        }
        self.budget.check_clock()
    }

    /// Checks that the engine starts with the value of a `set`. An engine that ignored it would be
    /// tested on another position than the scenario's.
    pub(super) fn shows(&mut self, set: &FirstValue) -> Result<(), Fault> {
        let FirstValue { reading, value, .. } = set;
        match self.read(reading)? {
            shown if shown.equals(value) => Ok(()),
            shown => {
                let name = self.scenario.game().spell(*reading);
                let message = match value.picture() {
                    Some(_) => format!(
                        "the engine's reply to the start does not show the layer `{name}` that it got"
                    ),
                    None => format!(
                        "the engine starts with `{name}` at {}, not {}",
                        shown.brief(),
                        value.brief()
                    ),
                };
                Err(EngineError::broken(message).into())
            }
        }
    }

    /// Call this just before a tick. A reading that fails is no fault until `prev` asks for it.
    #[cold]
    fn remember(&mut self) {
        // A reading's cell may itself come from `prev`, so the old values stay until all are read.
        self.spare.clear();
        for reading in &self.scenario.remembered {
            let value = self.operand(reading);
            self.spare.push(value);
        }
        std::mem::swap(&mut self.previous, &mut self.spare);
    }

    /// Call this when the game has changed.
    #[inline(always)]
    fn forget_searches(&mut self) {
        if !self.searched.is_empty() {
            self.searched.clear();
        }
    }

    /// Whether `expr` can be worked out without starting a search.
    pub(super) fn is_cheap(&self, expr: &Expr) -> bool {
        expr.leaves().iter().all(|leaf| match leaf.kind {
            ExprKind::Read(reading) if reading.kind == ReadingKind::Search => {
                self.searched.iter().any(|(known, _)| *known == reading)
            }
            _ => true,
        })
    }

    #[inline(always)]
    pub(super) fn read(&mut self, reading: &Reading) -> Result<Value, Fault> {
        match reading.kind {
            ReadingKind::Plain => self.game.read(reading),
            ReadingKind::Time => Value::number(self.game.time()),
            _ => self.read_rarer(reading),
        }
    }

    #[inline(never)]
    fn read_rarer(&mut self, reading: &Reading) -> Result<Value, Fault> {
        match reading.kind {
            ReadingKind::Answer => self.answer(),
            ReadingKind::Search => self.search(reading),
            _ => self.game.read(reading),
        }
    }

    fn answer(&mut self) -> Result<Value, Fault> {
        self.budget.spend(std::mem::take(&mut self.answer.1))?;
        Value::number(self.answer.0.clone()?)
    }

    fn search(&mut self, reading: &Reading) -> Result<Value, Fault> {
        if let Some((_, value)) = self.searched.iter().find(|(known, _)| known == reading) {
            return Ok(value.clone());
        }
        let value = self.game.search(reading.moves, &self.budget)?;
        self.searched.push((*reading, value.clone()));
        self.budget.check_clock().map(|()| value)
    }

    #[inline(always)]
    pub(super) fn claim_holds(&mut self, claim: &Claim) -> Result<bool, Fault> {
        match claim {
            Claim::Condition(condition) => self.holds(condition),
            _ => self.looks_like(claim),
        }
    }

    /// The picture of a layer, or without one that of the board.
    pub(super) fn picture(&self, layer: Option<&Reading>) -> Result<Picture, Fault> {
        let layer = layer.map(|layer| self.game.read(layer)).transpose()?;
        Ok(layer.and_then(|layer| layer.picture().cloned()).unwrap_or_else(|| self.game.picture()))
    }

    fn looks_like(&mut self, claim: &Claim) -> Result<bool, Fault> {
        let holds = match claim {
            Claim::Picture { expected, layer, .. } => {
                let actual = self.picture(layer.as_ref())?;
                expected.as_ref().is_some_and(|it| actual.matches(&it.completed(&actual)))
            }
            Claim::Body { expected: Some(expected), .. } => self.game.picture().body() == expected,
            _ => false,
        };
        // On a large board these take long enough to matter.
        self.budget.check_clock().map(|()| holds)
    }

    /// The usual watch, a reading or a comparison, is worked out in the play loop itself.
    #[inline(always)]
    pub(super) fn holds(&mut self, condition: &Expr) -> Result<bool, Fault> {
        match &condition.kind {
            ExprKind::Binary(operator, sides) if operator.compares() => {
                self.compare(*operator, sides)
            }
            _ => match self.operand(condition) {
                Ok(Value::Truth(truth)) => Ok(truth),
                other => other.map(|_| false),
            },
        }
    }

    /// The usual comparison, of a reading with a number, takes no call but that for the reading.
    #[inline(always)]
    fn compare(&mut self, operator: Operator, sides: &[Expr; 2]) -> Result<bool, Fault> {
        if let (ExprKind::Read(reading), &ExprKind::Value(Value::Number(b))) =
            (&sides[0].kind, &sides[1].kind)
            && reading.kind == ReadingKind::Plain
            && let Ok(Value::Number(a)) = self.game.read(reading)
        {
            return Ok(operator.accepts(Some(a.cmp(&b))));
        }
        self.compare_any(operator, sides)
    }

    #[inline(never)]
    fn compare_any(
        &mut self,
        operator: Operator,
        [left, right]: &[Expr; 2],
    ) -> Result<bool, Fault> {
        // The values are looked at where they lie: moving them would take a quarter of a tick.
        let a = self.operand(left);
        if let Err(fault) = a {
            return Err(fault);
        }
        let b = self.operand(right);
        let order = match (&a, &b) {
            (Ok(Value::Number(a)), Ok(Value::Number(b))) => Some(a.cmp(b)),
            _ => a?.order(&b?),
        };
        Ok(operator.accepts(order))
    }

    /// A watch comes here on every tick, mostly with a reading or a number, so those take no call.
    #[inline(always)]
    fn operand(&mut self, expr: &Expr) -> Result<Value, Fault> {
        match &expr.kind {
            &ExprKind::Value(Value::Number(number)) => Ok(Value::Number(number)),
            ExprKind::Read(reading) => self.read(reading),
            &ExprKind::Prev(index)
                if let Some(&Ok(Value::Number(number))) = self.previous.get(index) =>
            {
                Ok(Value::Number(number))
            }
            _ => self.value(expr),
        }
    }

    /// Not inlined, so that a level of a deep condition takes little stack.
    #[inline(never)]
    fn part_holds(&mut self, part: &Expr) -> Result<bool, Fault> {
        self.holds(part)
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Value, Fault> {
        match &expr.kind {
            ExprKind::Value(value) => Ok(value.clone()),
            ExprKind::Read(reading) => self.read(reading),
            ExprKind::Prev(index) => match self.previous.get(*index) {
                Some(value) => value.clone(),
                None => self.value(&self.scenario.remembered[*index]),
            },
            ExprKind::Call(reading, args) => self.call(reading, args),
            ExprKind::Board => Ok(self.board()),
            ExprKind::Kept(index) => self.kept[*index].clone().ok_or_else(|| {
                Fault::Error(format!(
                    "`{}` has no value: its `let` was not played",
                    self.scenario.kept[*index]
                ))
            }),
            ExprKind::List(items) => Ok(Value::List(self.values(items)?.into())),
            ExprKind::Pair(parts) => self.cell(parts),
            ExprKind::Negate(inner) => {
                calculate(&Value::Number(0), Operator::Subtract, &self.value(inner)?)
            }
            ExprKind::Not(inner) => Ok(Value::Truth(!self.part_holds(inner)?)),
            ExprKind::Blank { reading, .. } => self.value(reading).map(|_| Value::Truth(false)),
            ExprKind::Binary(operator, sides) => {
                let [left, right] = &**sides;
                Ok(Value::Truth(match operator {
                    Operator::And => self.part_holds(left)? && self.part_holds(right)?,
                    Operator::Or => self.part_holds(left)? || self.part_holds(right)?,
                    Operator::In | Operator::NotIn => {
                        let item = self.value(left)?;
                        self.value(right)?.has(&item) == (*operator == Operator::In)
                    }
                    _ if operator.compares() => self.part_holds(expr)?,
                    _ => return calculate(&self.operand(left)?, *operator, &self.operand(right)?),
                }))
            }
        }
    }
}

fn calculate(left: &Value, operator: Operator, right: &Value) -> Result<Value, Fault> {
    operator.calculate(left, right).ok_or_else(|| arithmetic_error(left, operator, right))
}

#[cold]
fn arithmetic_error(a: &Value, operator: Operator, b: &Value) -> Fault {
    let sum = format!("{a} {} {b}", operator.symbol());
    Fault::Error(if b.decimal() == Some(0.0) {
        format!("division by zero in {sum}")
    } else {
        format!("overflow: {sum} does not fit in 64 bits")
    })
}
