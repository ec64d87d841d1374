//! Checks a syntax tree, and turns it into scenarios that can't be ill-formed.

mod attributes;
mod condition;
mod drawing;
mod expand;
mod file;
mod model;
mod scope;
mod setup;
mod snake;
mod steps;
mod table;

pub(crate) use file::{Draft, File};
pub(crate) use model::{Action, Check, Claim, Expr, ExprKind, Scenario, Step, Watch, When};

/// Each statement is checked on its own, and stops at its first error.
type Checked<T> = Result<T, crate::syntax::Diagnostic>;
