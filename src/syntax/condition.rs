//! Builds a condition's tree from its flat tokens by precedence, and checks its size and depth.

use std::iter::Peekable;

use super::grammar::{Node, Nodes, Rule};
use super::tree::{Binding, Cell, Expr, ExprKind, Number, Operator};
use super::values::parse_whole;
use super::{DEEPEST, Diagnostic, Fragment, Source, Span};
use crate::text::{leading_word, look_up, quote};

const MOST_OPERATORS: usize = 1000;

/// Counts the operators of one condition, and fails past the limit.
#[derive(Default)]
pub(crate) struct OperatorCount(usize);

impl OperatorCount {
    pub(crate) fn add(&mut self, at: Span) -> Result<(), Diagnostic> {
        self.0 += 1;
        if self.0 > MOST_OPERATORS {
            return Err(Diagnostic::past_limit(at, "this condition", MOST_OPERATORS, "operators"));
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
            Some(extra) => Err(stray(&extra)),
            None => Ok(expr),
        }
    }

    /// One value, or a row and a column.
    pub(crate) fn in_parentheses(span: Span, mut items: Vec<Self>) -> Result<Self, Diagnostic> {
        let too_many = |_| {
            Diagnostic::new(span, "a cell has a row and a column")
                .advise("a list is written `[1, 2, 3]`")
        };
        let kind = match items.len() {
            1 => items.remove(0).kind,
            _ => ExprKind::Pair(items.try_into().map_err(too_many)?),
        };
        Ok(Self { span, kind })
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
            let compares = operator.binding() == Binding::Comparison;
            if compared && compares {
                return Err(Diagnostic::new(at, "comparisons can't be chained")
                    .advise("join two with `and`, as in `0 < max and max < 4`"));
            }
            compared = compares;
            let right = self.tighter_than(operator.binding(), depth)?;
            left = Expr {
                span: left.span.to(right.span),
                kind: ExprKind::Binary(operator, Box::new([left, right])),
            };
        }
        Ok(left)
    }

    fn next_operator(&mut self, floor: Binding) -> Option<(Operator, Span)> {
        let text = self.tokens.peek()?.text();
        let is_denial =
            || leading_word(text).eq_ignore_ascii_case("not").then_some(Operator::NotIn);
        let operator = look_up(text, &Operator::SYMBOLS).or_else(is_denial)?;
        let token = self.tokens.next_if(|_| operator.binding() > floor)?;
        Some((operator, token.span()))
    }

    fn operand(&mut self, depth: usize) -> Result<Expr, Diagnostic> {
        let token = self.tokens.next().expect("the grammar puts an operand after every operator");
        let at = token.span();
        if token.rule() != Rule::prefix {
            let operand = atom(token)?;
            let is_name = operand.bare_name().is_some();
            let Some(open) = self.tokens.next_if(|next| is_name && next.text() == "(") else {
                return Ok(operand);
            };
            let (args, close) = self.items(&open, depth)?;
            return Ok(Expr { span: at.to(close), kind: ExprKind::Name(at, args.into()) });
        }
        let (floor, wrap): (_, fn(_) -> _) = match token.text() {
            "-" => (Binding::Operand, ExprKind::Negate),
            text if text.ends_with(['(', '[']) => return self.group(&token, depth),
            _ => (Binding::Not, ExprKind::Not),
        };
        self.operators.add(at)?;
        let inner = self.tighter_than(floor, deeper(at, depth)?)?;
        Ok(Expr { span: at.to(inner.span), kind: wrap(Box::new(inner)) })
    }

    /// A list, a `prev`, a cell, or a value in parentheses.
    fn group(&mut self, open: &Node<'_>, depth: usize) -> Result<Expr, Diagnostic> {
        let (mut items, close) = self.items(open, depth)?;
        let span = open.span().to(close);
        match open.text() {
            "[" => Ok(Expr { span, kind: ExprKind::List(items.into()) }),
            "(" => Expr::in_parentheses(span, items),
            _ if items.len() == 1 => {
                Ok(Expr { span, kind: ExprKind::Prev(Box::new(items.remove(0))) })
            }
            _ => Err(Diagnostic::new(span, "`prev` takes one reading, as in `prev(time)`")),
        }
    }

    /// The items after the bracket `open`, and the place of the closing bracket.
    fn items(&mut self, open: &Node<'_>, depth: usize) -> Result<(Vec<Expr>, Span), Diagnostic> {
        let (at, depth) = (open.span(), deeper(open.span(), depth)?);
        let (sign, closing) = if open.text() == "[" { ('[', "]") } else { ('(', ")") };
        let mut items = Vec::new();
        loop {
            items.push(self.tighter_than(Binding::Nothing, depth)?);
            match self.tokens.next() {
                Some(comma) if comma.text() == "," => {}
                Some(close) if close.text() == closing => return Ok((items, close.span())),
                Some(other) if other.rule() == Rule::operator => return Err(stray(&other)),
                _ => {
                    let place = Span::new(at.end() - 1..at.end());
                    return Err(Diagnostic::new(place, format!("this `{sign}` is never closed")));
                }
            }
        }
    }
}

fn deeper(at: Span, depth: usize) -> Result<usize, Diagnostic> {
    let message = || format!("parentheses, `not` and `-` nest past the limit of {DEEPEST}");
    (depth < DEEPEST).then_some(depth + 1).ok_or_else(|| Diagnostic::new(at, message()))
}

/// The error for a misplaced comma or bracket. The grammar accepts these after any operand.
fn stray(sign: &Node<'_>) -> Diagnostic {
    let (at, quoted) = (sign.span(), quote(sign.text()));
    let unexpected = || Diagnostic::new(at, format!("expected an operator, found {quoted}"));
    match sign.text() {
        "," => unexpected()
            .advise("a number is written with digits alone, and conditions are joined by `and`"),
        "(" => unexpected().advise("the items of a list are separated by commas"),
        _ => Diagnostic::new(at, format!("this {quoted} closes nothing")),
    }
}

/// Builds an operand or an argument, such as `3`, `-3`, `head` or `(time + 1)`.
pub(super) fn atom(node: Node<'_>) -> Result<Expr, Diagnostic> {
    let span = node.span();
    let kind = match node.rule() {
        Rule::literal => return atom(node.child()),
        Rule::nested => return Expr::build(node),
        Rule::number => ExprKind::Number(Number(span)),
        Rule::decimal => ExprKind::Decimal(span),
        Rule::negative => ExprKind::Negate(Box::new(atom(node.child())?)),
        Rule::string => ExprKind::Text(span),
        Rule::cell => ExprKind::Cell(Cell::build(node)),
        Rule::column => ExprKind::Column(span),
        Rule::blank => ExprKind::Blank,
        Rule::no_items => ExprKind::List(Box::default()),
        Rule::picture => ExprKind::Picture(node.children().next().map(|layer| layer.span())),
        _ => {
            let mut parts = node.children();
            let (name, argument) = (parts.take_one().span(), parts.next().map(atom).transpose()?);
            ExprKind::Name(name, argument.into_iter().collect())
        }
    };
    Ok(Expr { span, kind })
}
