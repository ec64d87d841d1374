//! Takes readings from a game, and works out conditions.

use crate::check::{Claim, Expr, ExprKind, Scenario};
use crate::games::{Budget, Fault, Play, Reading, Value};
use crate::syntax::tree::Operator;

/// A game in progress, with all that a condition can ask of it.
pub(super) struct Evaluator<'a> {
    pub scenario: &'a Scenario,
    pub game: Box<dyn Play + 'a>,
    pub budget: Budget,
    /// Whether the game takes more steps, as of its latest tick.
    pub goes_on: bool,
    answer: Answer,
    /// The remembered readings, from just before the latest tick. Empty until there has been one.
    previous: Vec<Result<Value, Fault>>,
    /// What searches have found since the game last changed.
    searched: Vec<(u32, Value)>,
}

/// The judge's answer, and the steps that it took, which count once a check reads it.
pub(super) type Answer = (Result<u64, Fault>, u64);

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        scenario: &'a Scenario,
        game: Box<dyn Play + 'a>,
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

    #[inline(always)]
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
                Ok(compare(*operator, self.key(&sides[0])?, self.key(&sides[1])?))
            }
            ExprKind::Read(_) | ExprKind::Value(_) | ExprKind::Prev(_) => {
                Ok(self.key(condition)? == Value::Truth(true).key())
            }
            _ => self.compound_holds(condition),
        }
    }

    fn compound_holds(&mut self, condition: &Expr) -> Result<bool, Fault> {
        match &condition.kind {
            ExprKind::Binary(Operator::And, sides) => {
                Ok(self.part_holds(&sides[0])? && self.part_holds(&sides[1])?)
            }
            ExprKind::Binary(Operator::Or, sides) => {
                Ok(self.part_holds(&sides[0])? || self.part_holds(&sides[1])?)
            }
            ExprKind::Not(inner) => Ok(!self.part_holds(inner)?),
            ExprKind::Blank { reading, .. } => self.value(reading).map(|_| false),
            other => unreachable!("{other:?} is no compound condition"),
        }
    }

    /// Not inlined, so that a level of a deep condition takes little stack.
    #[inline(never)]
    fn part_holds(&mut self, part: &Expr) -> Result<bool, Fault> {
        self.holds(part)
    }

    /// The [`Value::key`] of `expr`. A watch comes here on every tick, mostly with a plain reading
    /// or a number, so those take no further call.
    #[inline(always)]
    fn key(&mut self, expr: &Expr) -> Result<i64, Fault> {
        let value = match &expr.kind {
            &ExprKind::Value(Value::Number(number)) => return Ok(number),
            ExprKind::Read(reading) => self.read(*reading),
            _ => self.value(expr),
        };
        match value {
            Ok(Value::Number(number)) => Ok(number),
            Ok(ref value) => Ok(value.key()),
            Err(fault) => Err(fault),
        }
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Value, Fault> {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        match &expr.kind {
            ExprKind::Value(value) => Ok(*value),
            ExprKind::Read(reading) => self.read(*reading),
            ExprKind::Prev(index) => match self.previous.get(*index) {
                Some(value) => value.clone(),
                None => self.read(self.scenario.remembered[*index]),
            },
            ExprKind::Negate(inner) => calculate(Subtract, 0, self.key(inner)?),
            ExprKind::Binary(
                operator @ (Add | Subtract | Multiply | Divide | Remainder),
                sides,
            ) => calculate(*operator, self.key(&sides[0])?, self.key(&sides[1])?),
            ExprKind::Binary(..) | ExprKind::Not(_) | ExprKind::Blank { .. } => {
                self.part_holds(expr).map(Value::Truth)
            }
        }
    }
}

#[inline(always)]
fn compare(operator: Operator, a: i64, b: i64) -> bool {
    match operator {
        Operator::Equal => a == b,
        Operator::NotEqual => a != b,
        Operator::Less => a < b,
        Operator::AtMost => a <= b,
        Operator::Greater => a > b,
        Operator::AtLeast => a >= b,
        other => unreachable!("{other:?} gives no truth"),
    }
}

fn calculate(operator: Operator, a: i64, b: i64) -> Result<Value, Fault> {
    let number = match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => a.checked_div(b),
        Operator::Remainder => (b != 0).then(|| a.wrapping_rem(b)),
        other => unreachable!("{other:?} gives no number"),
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
