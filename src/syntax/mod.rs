//! From bytes to a syntax tree. Nothing here knows the rules of a game.

mod bad_line;
mod blocks;
mod condition;
mod diagnostic;
pub(crate) mod encoding;
mod givens;
mod grammar;
pub(crate) mod keywords;
mod lines;
mod outline;
pub(crate) mod picture;
mod site;
mod source;
mod span;
mod statement;
mod tokens;
pub(crate) mod tree;
mod values;

pub(crate) use blocks::{parse_header, parse_scenario};
pub(crate) use condition::OperatorCount;
pub(crate) use diagnostic::{Diagnostic, Hint};
pub(crate) use givens::Givens;
pub(crate) use outline::Outline;
pub(crate) use site::{Block, Site};
pub(crate) use source::{LARGEST_FILE, Source, too_large, unreadable};
pub(crate) use span::Span;
pub(crate) use tokens::{Role, Token, tokens};
pub(crate) use values::{Fragment, unquote};

/// The deepest nesting: of `use`, of `repeat` with `given`, and of parentheses with `not` and `-`.
pub(crate) const DEEPEST: usize = 64;
