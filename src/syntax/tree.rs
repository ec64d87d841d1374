//! The syntax tree. It holds spans and no text, so every node knows where it was written.

use super::keywords::Keyword;
use super::{Diagnostic, Source, Span};

/// The statements before the first scenario.
#[derive(Debug, Default)]
pub(crate) struct Header {
    pub statements: Vec<Statement>,
    /// A line could not be read, so what seems missing may only be mistyped.
    pub damaged: bool,
}

#[derive(Debug)]
pub(crate) struct Scenario {
    /// `scenario "NAME" {`
    pub head: Span,
    /// With its quotes.
    pub name: Option<Span>,
    pub statements: Vec<Statement>,
    /// A line could not be read, so what seems missing may only be mistyped.
    pub damaged: bool,
    /// Its braces don't pair up, so its lines may belong anywhere.
    pub left_open: bool,
}

impl Scenario {
    /// Each `examples` statement with its rows. A valid scenario has at most one.
    pub(crate) fn tables(&self) -> impl Iterator<Item = (&Statement, &[Row])> {
        nested(&self.statements).filter_map(|statement| match &statement.kind {
            Kind::Examples(rows) => Some((statement, rows.as_slice())),
            _ => None,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    /// For `repeat`, `examples` and `setup` this ends at the `{`.
    pub span: Span,
    pub keyword: &'static Keyword,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Game(Span),
    Tags(Vec<Span>),
    Skip(Span),
    Xfail(Span),
    /// The word after `symmetric`. The span is empty if there is none.
    Symmetric(Span),
    Cases(Arg<Number>),
    Seed(Arg<Number>),
    Rule(Vec<RuleItem>),

    Symbols(Symbols),
    Layer(Span, Symbols),
    /// Its name and its type.
    Option(Span, Span),
    /// Its name, the types of its arguments, and the type of its value.
    Reading(Span, Vec<Span>, Span),
    /// Its name and the types of its arguments.
    Action(Span, Vec<Span>),

    Board(Drawing),
    Map(Drawing),
    MapFile(Span),
    /// `board new` or `map new`
    New,
    /// `board random` or `map random`
    Random(Arg<Size>),
    Input(Drawing),
    InputFile(Span),
    Score(Arg<Number>),
    Size(Arg<Size>),
    Body(List<Cell>),
    Apples(List<Cell>),
    Walls(List<Cell>),
    Heading(Arg<Word>),
    Turns(List<TimedTurn>),
    Set(Span, Expr),

    Move(List<Word>),
    /// A tile or the name of a piece, and its cell.
    Place(Arg<Word>, Arg<Cell>),
    Tick(Option<Arg<Number>>),
    Turn(Arg<Word>),
    Run(Option<Expr>),
    /// The ticks, the condition after `until`, and what stands after `of`.
    Play(Arg<Number>, Option<Expr>, Vec<Choice>),
    Repeat(Arg<Number>, Vec<Statement>),
    Do(Span, Vec<Expr>),
    Let(Span, Expr),
    Expect(Expectation),
    /// `expect refused`: the text that the refusal must hold, and the step.
    Refused(Option<Expr>, Box<Statement>),

    Always(Expr),
    Never(Expr),
    Eventually(Expr),
    At(Arg<Number>, Expectation),

    Examples(Vec<Row>),

    /// The string that holds the path.
    Use(Span),
    /// Its name and its lines.
    Setup(Span, Vec<Statement>),
    Given(Span),
}

/// `statements`, and those in the `repeat` blocks among them.
pub(crate) fn nested(statements: &[Statement]) -> impl Iterator<Item = &Statement> {
    depth_first(statements, |statement| match &statement.kind {
        Kind::Repeat(_, body) => Some(body),
        _ => None,
    })
}

/// Each of the `items`, followed by all that is in its `body`.
pub(crate) fn depth_first<T>(
    items: &[T],
    body: impl Fn(&T) -> Option<&[T]>,
) -> impl Iterator<Item = &T> {
    let (mut current, mut outer) = (items.iter(), Vec::new());
    std::iter::from_fn(move || {
        loop {
            let Some(item) = current.next() else {
                current = outer.pop()?;
                continue;
            };
            if let Some(body) = body(item) {
                outer.push(std::mem::replace(&mut current, body.iter()));
            }
            return Some(item);
        }
    })
}

/// The name in the first `game` statement.
pub(crate) fn game_name(statements: &[Statement]) -> Option<Span> {
    statements.iter().find_map(|statement| match statement.kind {
        Kind::Game(name) => Some(name),
        _ => None,
    })
}

/// A value that is written out, or a `$name` that a table's column fills in.
#[derive(Clone, Debug)]
pub(crate) enum Arg<T> {
    Given(T),
    Column(Span),
}

/// A list in a statement. One `$column` in it may stand for several items.
#[derive(Clone, Debug)]
pub(crate) struct List<T> {
    pub span: Span,
    pub items: Vec<Arg<T>>,
}

/// A `board`, a `map` or an `input`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drawing {
    /// What stands between the braces.
    pub inside: Span,
    /// The cell after `at`.
    pub corner: Option<Span>,
    pub layer: Option<Span>,
}

impl Statement {
    pub(crate) fn keyword_span(&self) -> Span {
        self.span.part(0..self.keyword.name.len())
    }

    /// An error at the keyword. Its message is the keyword, and then the `complaint`.
    pub(crate) fn error(&self, complaint: &str) -> Diagnostic {
        Diagnostic::new(self.keyword_span(), format!("`{}` {complaint}", self.keyword.name))
    }

    pub(crate) fn given_twice(&self, first: Span) -> Diagnostic {
        self.error("is given twice").also(first, "first given here")
    }

    /// The step after `expect refused`, or else the statement itself.
    pub(crate) fn step(&self) -> &Self {
        if let Kind::Refused(_, step) = &self.kind { step } else { self }
    }

    /// The picture that the statement sets up or checks, and whether that is a `board` or a `map`.
    pub(crate) fn drawing(&self) -> Option<(&'static str, Drawing)> {
        use Expectation::{Board, Map};
        match self.kind {
            Kind::Board(it) | Kind::Expect(Board(it)) | Kind::At(_, Board(it)) => {
                Some(("board", it))
            }
            Kind::Map(it) | Kind::Expect(Map(it)) | Kind::At(_, Map(it)) => Some(("map", it)),
            _ => None,
        }
    }
}

/// What the cells of a game or a layer hold, with the string that lists them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Symbols {
    Numbers,
    Characters(Span),
    Words(Option<Span>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Number(pub Span);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word(pub Span);

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub span: Span,
    pub row: Arg<Number>,
    pub col: Arg<Number>,
}

#[derive(Clone, Debug)]
pub(crate) struct Size {
    pub rows: Arg<Number>,
    pub cols: Option<Arg<Number>>,
}

#[derive(Clone, Debug)]
pub(crate) struct TimedTurn {
    pub time: Arg<Number>,
    pub side: Arg<Word>,
}

/// An action that `play` may draw, with its arguments or without.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub name: Span,
    pub args: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) struct RuleItem {
    pub name: Span,
    pub number: Option<Arg<Number>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Expectation {
    Condition(Expr),
    Board(Drawing),
    Map(Drawing),
    /// The list of `expect body _` has no items.
    Body(List<Cell>),
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub span: Span,
    /// From bar to bar, with their padding.
    pub cells: Vec<Span>,
}

impl Row {
    /// Whether it looks like the line that Markdown draws under a table's header.
    pub(crate) fn is_dashes(&self, source: &Source) -> bool {
        let dashes = |cell: &str| {
            cell.contains('-') && cell.trim_matches(':').bytes().all(|byte| byte == b'-')
        };
        self.cells.iter().all(|&cell| dashes(&source[source.trim(cell)]))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    /// With the parentheses around it, if it has any.
    pub span: Span,
    pub kind: ExprKind,
}

impl Expr {
    /// The name, if the expression is a name without arguments.
    pub(crate) fn bare_name(&self) -> Option<Span> {
        match &self.kind {
            ExprKind::Name(name, args) if args.is_empty() => Some(*name),
            _ => None,
        }
    }

    pub(crate) fn is_numeral(&self) -> bool {
        matches!(self.kind, ExprKind::Number(_) | ExprKind::Decimal(_))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Number(Number),
    Decimal(Span),
    /// With its quotes.
    Text(Span),
    Cell(Cell),
    Column(Span),
    Blank,
    /// A reading with its arguments, a kept value, or a value such as `left`.
    Name(Span, Box<[Expr]>),
    /// `board` or `map`, with the name of a layer or without.
    Picture(Option<Span>),
    List(Box<[Expr]>),
    /// A cell whose row or column is worked out.
    Pair(Box<[Expr; 2]>),
    Prev(Box<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// How tightly a part of a condition binds, the loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Binding {
    Nothing,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Operand,
}

impl Operator {
    pub(crate) const SYMBOLS: [(&str, Self); 15] = [
        ("==", Self::Equal),
        ("and", Self::And),
        ("or", Self::Or),
        ("!=", Self::NotEqual),
        ("<", Self::Less),
        ("<=", Self::AtMost),
        (">", Self::Greater),
        (">=", Self::AtLeast),
        ("in", Self::In),
        ("not in", Self::NotIn),
        ("+", Self::Add),
        ("-", Self::Subtract),
        ("*", Self::Multiply),
        ("/", Self::Divide),
        ("%", Self::Remainder),
    ];

    pub(crate) fn symbol(self) -> &'static str {
        Self::SYMBOLS
            .iter()
            .find(|&&(_, operator)| operator == self)
            .map_or("", |(symbol, _)| symbol)
    }

    pub(crate) fn binding(self) -> Binding {
        match self {
            Self::Or => Binding::Or,
            Self::And => Binding::And,
            Self::Add | Self::Subtract => Binding::Sum,
            Self::Multiply | Self::Divide | Self::Remainder => Binding::Product,
            _ => Binding::Comparison,
        }
    }

    /// Whether the operator is `==`, `!=`, `<`, `<=`, `>` or `>=`.
    pub(crate) fn compares(self) -> bool {
        self.binding() == Binding::Comparison && !matches!(self, Self::In | Self::NotIn)
    }
}
