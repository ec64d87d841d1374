//! Gives the flat tokens of a condition their precedence, and holds them to the limits.

use std::iter::Peekable;

use super::grammar::{Node, Nodes, Rule};
use super::tree::{Binding, Cell, Expr, ExprKind, Number, Operator};
use super::values::parse_whole;
use super::{DEEPEST, Diagnostic, Fragment, Source, Span};
use crate::text::look_up;

const MOST_OPERATORS: usize = 1000;

/// Holds the operators of one condition to their limit.
#[derive(Default)]
pub(crate) struct OperatorCount(usize);

impl OperatorCount {
    pub(crate) fn add(&mut self, at: Span) -> Result<(), Diagnostic> {
        self.0 += 1;
        if self.0 > MOST_OPERATORS {
            let message = format!("this condition is past the limit of {MOST_OPERATORS} operators");
            return Err(Diagnostic::new(at, message));
        }
        Ok(())
    }
}

impl Expr {
    /// Reads the condition in a table's cell.
    pub(crate) fn parse(source: &Source, cell: Span) -> Result<Self, Diagnostic> {
        Self::build(parse_whole(Rule::condition, source, cell)?)
    }

    pub(super) fn build(node: Node<'_>) -> Result<Self, Diagnostic> {
        let mut reader = Reader { tokens: node.children().peekable(), operators: OperatorCount(0) };
        let expr = reader.tighter_than(Binding::Nothing, 0)?;
        match reader.tokens.next() {
            Some(extra) => Err(Diagnostic::new(extra.span(), "this `)` closes nothing")),
            None => Ok(expr),
        }
    }
}

struct Reader<'a> {
    tokens: Peekable<Nodes<'a>>,
    operators: OperatorCount,
}

impl Reader<'_> {
    fn tighter_than(&mut self, floor: Binding, depth: usize) -> Result<Expr, Diagnostic> {
        let mut left = self.operand(depth)?;
        let mut compared = false;
        while let Some((operator, at)) = self.next_operator(floor) {
            self.operators.add(at)?;
            if compared && operator.compares() {
                return Err(Diagnostic::new(at, "comparisons can't be chained")
                    .advise("join two with `and`, as in `0 < max and max < 4`"));
            }
            compared = operator.compares();
            let right = self.tighter_than(operator.binding(), depth)?;
            left = Expr {
                span: left.span.to(right.span),
                kind: ExprKind::Binary(operator, Box::new([left, right])),
            };
        }
        Ok(left)
    }

    fn next_operator(&mut self, floor: Binding) -> Option<(Operator, Span)> {
        let operator = look_up(self.tokens.peek()?.text(), &Operator::SYMBOLS)?;
        let token = self.tokens.next_if(|_| operator.binding() > floor)?;
        Some((operator, token.span()))
    }

    fn operand(&mut self, depth: usize) -> Result<Expr, Diagnostic> {
        let token = self.tokens.next().expect("the grammar puts an operand after every operator");
        if token.rule() != Rule::prefix {
            return Ok(atom(token));
        }
        let at = token.span();
        if depth == DEEPEST {
            return Err(Diagnostic::new(
                at,
                format!("parentheses, `not` and `-` nest past the limit of {DEEPEST}"),
            ));
        }
        let (floor, wrap): (_, fn(_) -> _) = match token.text() {
            "(" => return self.group(at, depth + 1),
            "-" => (Binding::Operand, ExprKind::Negate),
            _ => (Binding::Not, ExprKind::Not),
        };
        self.operators.add(at)?;
        let inner = self.tighter_than(floor, depth + 1)?;
        Ok(Expr { span: at.to(inner.span), kind: wrap(Box::new(inner)) })
    }

    fn group(&mut self, open: Span, depth: usize) -> Result<Expr, Diagnostic> {
        let inner = self.tighter_than(Binding::Nothing, depth)?;
        let close =
            self.tokens.next().ok_or_else(|| Diagnostic::new(open, "this `(` is never closed"))?;
        Ok(Expr { span: open.to(close.span()), kind: inner.kind })
    }
}

/// A value without operators, but for the sign of a number.
pub(super) fn atom(node: Node<'_>) -> Expr {
    let span = node.span();
    let boxed = |node| Box::new(atom(node));
    let kind = match node.rule() {
        Rule::literal => return atom(node.child()),
        Rule::number => ExprKind::Number(Number(span)),
        Rule::decimal => ExprKind::Decimal(span),
        Rule::negative => ExprKind::Negate(boxed(node.child())),
        Rule::string => ExprKind::Text(span),
        Rule::cell => ExprKind::Cell(Cell::build(node)),
        Rule::column => ExprKind::Column(span),
        Rule::blank => ExprKind::Blank,
        Rule::prev | Rule::prev_name => ExprKind::Prev(boxed(node.child())),
        _ => {
            let mut parts = node.children();
            ExprKind::Name(parts.take_one().span(), parts.next().map(boxed))
        }
    };
    Expr { span, kind }
}
