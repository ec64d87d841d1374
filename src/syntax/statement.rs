//! Builds one statement of the tree from its match.

use super::condition::atom;
use super::grammar::{Node, Rule};
use super::tree::{Arg, Drawing, Expectation, Expr, Kind, List, Piece, Size, Statement};
use super::values::arg;
use super::{Diagnostic, Fragment};

/// A `repeat`, `examples` or `setup` comes back empty: its lines follow it.
pub(super) fn build(node: Node<'_>) -> Result<Statement, Diagnostic> {
    let span = node.span();
    let keyword = span.part(0..node.text().bytes().take_while(u8::is_ascii_alphabetic).count());
    Ok(Statement { span, keyword, kind: kind(node.child())? })
}

fn kind(node: Node<'_>) -> Result<Kind, Diagnostic> {
    Ok(match node.rule() {
        Rule::game => Kind::Game(node.span()),
        Rule::tags => Kind::Tags(node.children().map(|tag| tag.span()).collect()),
        Rule::skip => Kind::Skip(node.span()),
        Rule::xfail => Kind::Xfail(node.span()),
        Rule::symmetric => Kind::Symmetric,
        Rule::cases => Kind::Cases(arg(node.child())?),
        Rule::rules => Kind::Rule(Vec::build(node)?),

        Rule::symbols => {
            let listed = node.child();
            Kind::Symbols((listed.rule() == Rule::string).then(|| listed.span()))
        }
        Rule::new_reading => {
            let mut parts = node.children();
            Kind::Reading(parts.take_one().span(), parts.take_one().span())
        }
        Rule::new_action => {
            let mut parts = node.children();
            Kind::Action(parts.take_one().span(), parts.map(|part| part.span()).collect())
        }

        Rule::board => Kind::Board(drawing(node)),
        Rule::map => Kind::Map(drawing(node)),
        Rule::opening => Kind::New,
        Rule::random => Kind::Random(size(node.child())?),
        Rule::input => match node.child() {
            path if path.rule() == Rule::string => Kind::InputFile(path.span()),
            inside => Kind::Input(Drawing(inside.span(), None)),
        },
        Rule::score => Kind::Score(arg(node.child())?),
        Rule::size => Kind::Size(size(node)?),
        Rule::body => Kind::Body(List::build(node)?),
        Rule::apples => Kind::Apples(List::build(node)?),
        Rule::walls => Kind::Walls(List::build(node)?),
        Rule::heading => Kind::Heading(arg(node.child())?),
        Rule::turns => Kind::Turns(List::build(node)?),
        Rule::set => {
            let mut parts = node.children();
            Kind::Set(parts.take_one().span(), atom(parts.take_one())?)
        }

        Rule::moves => Kind::Move(List::build(node)?),
        Rule::place => {
            let mut parts = node.children();
            let piece = match parts.take_one() {
                word if word.rule() == Rule::word => Piece::Named(word.span()),
                tile => Piece::Tile(arg(tile)?),
            };
            Kind::Place(piece, arg(parts.take_one())?)
        }
        Rule::tick => Kind::Tick(node.children().next().map(arg).transpose()?),
        Rule::turn => Kind::Turn(arg(node.child())?),
        Rule::run => Kind::Run(node.children().nth(1).map(Expr::build).transpose()?),
        Rule::play => {
            let mut parts = node.children();
            Kind::Play(arg(parts.take_one())?, parts.nth(1).map(Expr::build).transpose()?)
        }
        Rule::repeat => Kind::Repeat(arg(node.child())?, Vec::new()),
        Rule::perform => {
            let mut parts = node.children();
            Kind::Do(parts.take_one().span(), parts.map(atom).collect::<Result<_, _>>()?)
        }
        Rule::expect => Kind::Expect(expectation(node)?),
        Rule::refused => {
            let mut parts = node.children();
            match (parts.take_one(), parts.next()) {
                (text, Some(step)) => Kind::Refused(Some(atom(text)?), Box::new(build(step)?)),
                (step, None) => Kind::Refused(None, Box::new(build(step)?)),
            }
        }

        Rule::always => Kind::Always(Expr::build(node.child())?),
        Rule::never => Kind::Never(Expr::build(node.child())?),
        Rule::eventually => Kind::Eventually(Expr::build(node.child())?),
        Rule::at => {
            let mut parts = node.children();
            Kind::At(arg(parts.take_one())?, expectation(parts.take_one())?)
        }

        Rule::examples => Kind::Examples(Vec::new()),

        Rule::use_file => Kind::Use(node.span()),
        Rule::setup => Kind::Setup(node.child().span(), Vec::new()),
        Rule::given => Kind::Given(node.span()),
        other => unreachable!("{other:?} is no statement"),
    })
}

fn size(node: Node<'_>) -> Result<Arg<Size>, Diagnostic> {
    Ok(match Size::build(node)? {
        Size { rows: Arg::Column(whole), cols: None } => Arg::Column(whole),
        size => Arg::Given(size),
    })
}

fn expectation(expect: Node<'_>) -> Result<Expectation, Diagnostic> {
    let node = expect.child();
    Ok(match node.rule() {
        Rule::board => Expectation::Board(drawing(node)),
        Rule::map => Expectation::Map(drawing(node)),
        Rule::body => Expectation::Body(List::build(node)?),
        Rule::blank => Expectation::BlankBody(node.span()),
        _ => Expectation::Condition(Expr::build(node)?),
    })
}

fn drawing(node: Node<'_>) -> Drawing {
    let mut parts = node.children();
    match (parts.take_one().span(), parts.next()) {
        (corner, Some(inside)) => Drawing(inside.span(), Some(corner)),
        (inside, None) => Drawing(inside, None),
    }
}
