//! Builds one statement of the tree from its match.

use super::condition::atom;
use super::grammar::{Node, Nodes, Rule};
use super::tree::{Arg, Choice, Drawing, Expectation, Expr, Kind, List, Size, Statement, Symbols};
use super::values::arg;
use super::{Diagnostic, Fragment, keywords};

/// A `repeat`, `examples` or `setup` comes back empty: its lines follow it.
pub(super) fn build(node: Node<'_>) -> Result<Statement, Diagnostic> {
    let (span, text) = (node.span(), node.text());
    let word = &text[..text.bytes().take_while(u8::is_ascii_alphabetic).count()];
    let keyword = keywords::find(word).expect("every statement of the grammar has a keyword");
    Ok(Statement { span, keyword, kind: kind(node.child())? })
}

fn kind(node: Node<'_>) -> Result<Kind, Diagnostic> {
    Ok(match node.rule() {
        Rule::game => Kind::Game(node.span()),
        Rule::skip => Kind::Skip(node.span()),
        Rule::xfail => Kind::Xfail(node.span()),
        Rule::symmetric => {
            Kind::Symmetric(node.children().next().map(|it| it.span()).unwrap_or_default())
        }
        Rule::symbols => Kind::Symbols(symbols(node)),
        Rule::map_file => Kind::MapFile(node.span()),
        Rule::rules => Kind::Rule(Vec::build(node)),
        Rule::board => Kind::Board(drawing(node)),
        Rule::map => Kind::Map(drawing(node)),
        Rule::opening => Kind::New,
        Rule::size => Kind::Size(size(node)),
        Rule::body => Kind::Body(List::build(node)),
        Rule::apples => Kind::Apples(List::build(node)),
        Rule::walls => Kind::Walls(List::build(node)),
        Rule::turns => Kind::Turns(List::build(node)),
        Rule::moves => Kind::Move(List::build(node)),
        Rule::expect => Kind::Expect(expectation(node)?),
        Rule::examples => Kind::Examples(Vec::new()),
        Rule::use_file => Kind::Use(node.span()),
        Rule::given => Kind::Given(node.span()),
        rule => return kind_of_parts(rule, node.children()),
    })
}

/// The statements that are built from the children of their match.
fn kind_of_parts(rule: Rule, mut parts: Nodes<'_>) -> Result<Kind, Diagnostic> {
    let span = |node: Node<'_>| node.span();
    let until = |mut parts: Nodes<'_>| parts.nth(1).map(Expr::build).transpose();
    Ok(match rule {
        Rule::tags => Kind::Tags(parts.map(span).collect()),
        Rule::cases => Kind::Cases(arg(parts.take_one())),
        Rule::seed => Kind::Seed(arg(parts.take_one())),
        Rule::new_layer => Kind::Layer(parts.take_one().span(), symbols(parts.take_one())),
        Rule::new_option => Kind::Option(parts.take_one().span(), parts.take_one().span()),
        Rule::new_reading => {
            let (name, mut types) = (parts.take_one().span(), Vec::from_iter(parts.map(span)));
            let gives = types.pop().expect("the grammar requires a type");
            Kind::Reading(name, types, gives)
        }
        Rule::new_action => Kind::Action(parts.take_one().span(), parts.map(span).collect()),
        Rule::setup => Kind::Setup(parts.take_one().span(), Vec::new()),

        Rule::random => Kind::Random(size(parts.take_one())),
        Rule::input => match parts.take_one() {
            path if path.rule() == Rule::string => Kind::InputFile(path.span()),
            inside => Kind::Input(Drawing { inside: inside.span(), corner: None, layer: None }),
        },
        Rule::score => Kind::Score(arg(parts.take_one())),
        Rule::heading => Kind::Heading(arg(parts.take_one())),
        Rule::set => Kind::Set(parts.take_one().span(), atom(parts.take_one())?),
        Rule::keep => Kind::Let(parts.take_one().span(), Expr::build(parts.take_one())?),

        Rule::place => Kind::Place(arg(parts.take_one()), arg(parts.take_one())),
        Rule::tick => Kind::Tick(parts.next().map(arg)),
        Rule::turn => Kind::Turn(arg(parts.take_one())),
        Rule::run => Kind::Run(until(parts)?),
        Rule::play => play(parts)?,
        Rule::repeat => Kind::Repeat(arg(parts.take_one()), Vec::new()),
        Rule::perform => {
            Kind::Do(parts.take_one().span(), parts.map(atom).collect::<Result<_, _>>()?)
        }
        Rule::refused => match (parts.take_one(), parts.next()) {
            (text, Some(step)) => Kind::Refused(Some(atom(text)?), Box::new(build(step)?)),
            (step, None) => Kind::Refused(None, Box::new(build(step)?)),
        },

        Rule::always => Kind::Always(Expr::build(parts.take_one())?),
        Rule::never => Kind::Never(Expr::build(parts.take_one())?),
        Rule::eventually => Kind::Eventually(Expr::build(parts.take_one())?),
        Rule::at => Kind::At(arg(parts.take_one()), expectation(parts.take_one())?),
        other => unreachable!("{other:?} is no statement"),
    })
}

fn play(mut parts: Nodes<'_>) -> Result<Kind, Diagnostic> {
    let (ticks, mut parts) = (arg(parts.take_one()), parts.peekable());
    let choices =
        parts.next_if(|it| it.rule() == Rule::choices).into_iter().flat_map(Node::children);
    let choice = |mut it: Nodes<'_>| {
        Ok(Choice { name: it.take_one().span(), args: it.map(atom).collect::<Result<_, _>>()? })
    };
    let choices = choices.map(Node::children).map(choice).collect::<Result<_, _>>()?;
    Ok(Kind::Play(ticks, parts.nth(1).map(Expr::build).transpose()?, choices))
}

fn symbols(node: Node<'_>) -> Symbols {
    let mut parts = node.children();
    match parts.take_one() {
        first if first.rule() == Rule::string => Symbols::Characters(first.span()),
        first if first.rule() == Rule::words => Symbols::Words(parts.next().map(|it| it.span())),
        _ => Symbols::Numbers,
    }
}

fn size(node: Node<'_>) -> Arg<Size> {
    match Size::build(node) {
        Size { rows: Arg::Column(whole), cols: None } => Arg::Column(whole),
        size => Arg::Given(size),
    }
}

fn expectation(expect: Node<'_>) -> Result<Expectation, Diagnostic> {
    let node = expect.child();
    Ok(match node.rule() {
        Rule::board => Expectation::Board(drawing(node)),
        Rule::map => Expectation::Map(drawing(node)),
        Rule::body | Rule::blank => Expectation::Body(List::build(node)),
        _ => Expectation::Condition(Expr::build(node)?),
    })
}

fn drawing(node: Node<'_>) -> Drawing {
    let mut drawing = Drawing { inside: node.span(), corner: None, layer: None };
    for part in node.children() {
        match part.rule() {
            Rule::layer => drawing.layer = Some(part.span()),
            Rule::cell | Rule::column => drawing.corner = Some(part.span()),
            _ => drawing.inside = part.span(),
        }
    }
    drawing
}
