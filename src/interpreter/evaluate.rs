//! Takes readings from a game, and works out conditions.

use crate::games::{Budget, Fault, Play, Reading, Value};
use crate::scenario::{Claim, Expr, ExprKind, Scenario};
use crate::syntax::tree::Operator;

/// A game in progress, with all that a condition can ask of it.
pub(super) struct Gauge<'a> {
    pub scenario: &'a Scenario,
    pub game: Box<dyn Play + 'a>,
    pub budget: Budget,
    answer: Answer,
    /// The remembered readings, from just before the latest tick. Empty until there has been one.
    previous: Vec<Result<Value, Fault>>,
    /// What searches have found since the game last changed.
    searched: Vec<(u32, Value)>,
}

/// The judge's answer, and the steps that it took, which count once a check reads it.
pub(super) type Answer = (Result<u64, Fault>, u64);

impl<'a> Gauge<'a> {
    pub(super) fn new(
        scenario: &'a Scenario,
        game: Box<dyn Play + 'a>,
        budget: Budget,
        answer: Answer,
    ) -> Self {
        Self { scenario, game, budget, answer, previous: Vec::new(), searched: Vec::new() }
    }

    /// Call this just before a tick. A reading that fails is no fault until `prev` asks for it.
    #[inline]
    pub(super) fn remember(&mut self) {
        self.previous.clear();
        for &reading in &self.scenario.remembered {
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
            ExprKind::Read(Reading::Best(moves)) => {
                self.searched.iter().any(|&(known, _)| known == moves)
            }
            _ => true,
        })
    }

    #[inline]
    pub(super) fn read(&mut self, reading: Reading) -> Result<Value, Fault> {
        match reading {
            Reading::Answer => self.answer(),
            Reading::Best(moves) => self.best(moves),
            _ => self.game.read(reading, &self.budget),
        }
    }

    fn answer(&mut self) -> Result<Value, Fault> {
        self.budget.spend(std::mem::take(&mut self.answer.1))?;
        Value::number(self.answer.0.clone()?)
    }

    fn best(&mut self, moves: u32) -> Result<Value, Fault> {
        if let Some(&(_, value)) = self.searched.iter().find(|&&(known, _)| known == moves) {
            return Ok(value);
        }
        let value = self.game.read(Reading::Best(moves), &self.budget)?;
        self.searched.push((moves, value));
        self.budget.check_clock().map(|()| value)
    }

    #[inline]
    pub(super) fn claim_holds(&mut self, claim: &Claim) -> Result<bool, Fault> {
        let holds = match claim {
            Claim::Condition(condition) => return self.holds(condition),
            Claim::Picture { expected, .. } => {
                expected.as_ref().is_some_and(|expected| self.game.picture().matches(expected))
            }
            Claim::Body { expected, .. } => {
                expected.as_ref().is_some_and(|expected| self.game.body() == *expected)
            }
        };
        // On a large board these take long enough to matter.
        self.budget.check_clock().map(|()| holds)
    }

    #[inline]
    pub(super) fn holds(&mut self, condition: &Expr) -> Result<bool, Fault> {
        Ok(matches!(self.value(condition)?, Value::Truth(true)))
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Value, Fault> {
        match &expr.kind {
            ExprKind::Value(value) => Ok(*value),
            ExprKind::Read(reading) => self.read(*reading),
            ExprKind::Prev(index) => match self.previous.get(*index) {
                Some(value) => value.clone(),
                None => self.read(self.scenario.remembered[*index]),
            },
            ExprKind::Blank { reading, .. } => self.value(reading).map(|_| Value::Truth(false)),
            ExprKind::Not(inner) => Ok(Value::Truth(!self.holds(inner)?)),
            ExprKind::Negate(inner) => {
                apply(Operator::Subtract, Value::Number(0), self.value(inner)?)
            }
            ExprKind::Binary(Operator::And, sides) => {
                Ok(Value::Truth(self.holds(&sides[0])? && self.holds(&sides[1])?))
            }
            ExprKind::Binary(Operator::Or, sides) => {
                Ok(Value::Truth(self.holds(&sides[0])? || self.holds(&sides[1])?))
            }
            ExprKind::Binary(operator, sides) => {
                apply(*operator, self.value(&sides[0])?, self.value(&sides[1])?)
            }
        }
    }
}

#[inline]
fn apply(operator: Operator, left: Value, right: Value) -> Result<Value, Fault> {
    let (Value::Number(a), Value::Number(b)) = (left, right) else {
        // Only numbers have more than `==` and `!=`.
        return Ok(Value::Truth((left == right) == (operator == Operator::Equal)));
    };
    let number = match operator {
        Operator::Equal => return Ok(Value::Truth(a == b)),
        Operator::NotEqual => return Ok(Value::Truth(a != b)),
        Operator::Less => return Ok(Value::Truth(a < b)),
        Operator::AtMost => return Ok(Value::Truth(a <= b)),
        Operator::Greater => return Ok(Value::Truth(a > b)),
        Operator::AtLeast => return Ok(Value::Truth(a >= b)),
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => a.checked_div(b),
        Operator::Remainder => (b != 0).then(|| a.wrapping_rem(b)),
        Operator::And | Operator::Or => unreachable!("`and` and `or` take no numbers"),
    };
    number.map(Value::Number).ok_or_else(|| no_value(a, operator, b))
}

#[cold]
fn no_value(a: i64, operator: Operator, b: i64) -> Fault {
    let sum = format!("{a} {} {b}", operator.symbol());
    Fault::Error(if b == 0 {
        format!("division by zero in {sum}")
    } else {
        format!("overflow: {sum} does not fit in 64 bits")
    })
}
