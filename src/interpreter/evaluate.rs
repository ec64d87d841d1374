//! Takes readings from a game, and works out conditions.

use std::cmp::Ordering;

use crate::check::{Claim, Expr, ExprKind, Scenario};
use crate::model::{Budget, Fault, Reading, ReadingKind, Session, Value};
use crate::syntax::tree::Operator;

/// A game in progress, with all that a condition can ask of it.
pub(super) struct Evaluator<'a> {
    pub scenario: &'a Scenario,
    pub game: Box<dyn Session + 'a>,
    pub budget: Budget,
    /// Whether the game takes more steps, as of its latest tick.
    pub goes_on: bool,
    answer: Answer,
    /// The remembered readings, from just before the latest tick. Empty until there has been one.
    previous: Vec<Result<Value, Fault>>,
    /// What searches have found since the game last changed.
    searched: Vec<(Reading, Value)>,
}

/// The judge's answer, and the steps that it took, which count once a check reads it.
pub(super) type Answer = (Result<u64, Fault>, u64);

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        scenario: &'a Scenario,
        game: Box<dyn Session + 'a>,
        budget: Budget,
        answer: Answer,
    ) -> Self {
        Self {
            scenario,
            game,
            budget,
            goes_on: true,
            answer,
            previous: Vec::new(),
            searched: Vec::new(),
        }
    }

    /// Call this just before a tick. A reading that fails is no fault until `prev` asks for it.
    #[cold]
    pub(super) fn remember(&mut self) {
        self.previous.clear();
        for reading in &self.scenario.remembered {
            let value = self.read(reading);
            self.previous.push(value);
        }
    }

    /// Call this when the game has changed.
    pub(super) fn forget_searches(&mut self) {
        self.searched.clear();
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
            ReadingKind::Answer => self.answer(),
            ReadingKind::Search => self.search(reading),
            ReadingKind::Time => Value::number(self.game.time()),
            ReadingKind::Plain | ReadingKind::AtCell => self.game.read(reading, &self.budget),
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
        let value = self.game.read(reading, &self.budget)?;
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

    fn looks_like(&mut self, claim: &Claim) -> Result<bool, Fault> {
        let holds = match claim {
            Claim::Picture { expected: Some(expected), .. } => {
                self.game.picture().matches(expected)
            }
            Claim::Body { expected: Some(expected), .. } => self.game.body() == *expected,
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
            _ => Ok(matches!(self.operand(condition)?, Value::Truth(true))),
        }
    }

    #[inline(always)]
    fn compare(&mut self, operator: Operator, [left, right]: &[Expr; 2]) -> Result<bool, Fault> {
        let order = match (self.operand(left)?, self.operand(right)?) {
            (Value::Number(a), Value::Number(b)) => a.cmp(&b),
            (a, b) => return Ok((a == b) == (operator == Operator::Equal)),
        };
        Ok(match order {
            Ordering::Less => {
                matches!(operator, Operator::Less | Operator::AtMost | Operator::NotEqual)
            }
            Ordering::Equal => {
                matches!(operator, Operator::Equal | Operator::AtMost | Operator::AtLeast)
            }
            Ordering::Greater => {
                matches!(operator, Operator::Greater | Operator::AtLeast | Operator::NotEqual)
            }
        })
    }

    /// A watch comes here on every tick, mostly with a reading or a number, so those take no call.
    #[inline(always)]
    fn operand(&mut self, expr: &Expr) -> Result<Value, Fault> {
        match &expr.kind {
            &ExprKind::Value(Value::Number(number)) => Ok(Value::Number(number)),
            ExprKind::Read(reading) => self.read(reading),
            _ => self.value(expr),
        }
    }

    /// Not inlined, so that a level of a deep condition takes little stack.
    #[inline(never)]
    fn part_holds(&mut self, part: &Expr) -> Result<bool, Fault> {
        self.holds(part)
    }

    fn number(&mut self, expr: &Expr) -> Result<i64, Fault> {
        match self.operand(expr)? {
            Value::Number(number) => Ok(number),
            other => Err(Fault::Error(format!("{other} is not a number"))),
        }
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Value, Fault> {
        match &expr.kind {
            ExprKind::Value(value) => Ok(value.clone()),
            ExprKind::Read(reading) => self.read(reading),
            ExprKind::Prev(index) => match self.previous.get(*index) {
                Some(value) => value.clone(),
                None => self.read(&self.scenario.remembered[*index]),
            },
            ExprKind::Negate(inner) => {
                let number = self.number(inner)?;
                number
                    .checked_neg()
                    .map(Value::Number)
                    .ok_or_else(|| arithmetic_error(0, Operator::Subtract, number))
            }
            ExprKind::Not(inner) => Ok(Value::Truth(!self.part_holds(inner)?)),
            ExprKind::Blank { reading, .. } => self.value(reading).map(|_| Value::Truth(false)),
            ExprKind::Binary(operator, sides) => {
                let [left, right] = &**sides;
                let calculate: fn(i64, i64) -> Option<i64> = match operator {
                    Operator::And => {
                        return Ok(Value::Truth(self.part_holds(left)? && self.part_holds(right)?));
                    }
                    Operator::Or => {
                        return Ok(Value::Truth(self.part_holds(left)? || self.part_holds(right)?));
                    }
                    Operator::Add => i64::checked_add,
                    Operator::Subtract => i64::checked_sub,
                    Operator::Multiply => i64::checked_mul,
                    Operator::Divide => i64::checked_div,
                    Operator::Remainder => |a, b| (b != 0).then(|| a.wrapping_rem(b)),
                    _ => return self.part_holds(expr).map(Value::Truth),
                };
                let (a, b) = (self.number(left)?, self.number(right)?);
                calculate(a, b).map(Value::Number).ok_or_else(|| arithmetic_error(a, *operator, b))
            }
        }
    }
}

#[cold]
fn arithmetic_error(a: i64, operator: Operator, b: i64) -> Fault {
    let sum = format!("{a} {} {b}", operator.symbol());
    Fault::Error(if b == 0 {
        format!("division by zero in {sum}")
    } else {
        format!("overflow: {sum} does not fit in 64 bits")
    })
}
