//! Checks a syntax tree, and turns it into scenarios that can't be ill-formed.

mod attributes;
mod calls;
mod cannot_fail;
mod condition;
mod context;
mod declarations;
mod drawing;
mod expand;
mod file;
mod game;
mod given;
mod growth;
mod part;
mod random;
mod reading;
mod rules;
mod scenario;
mod scope;
mod setup;

mod steps;
mod table;
mod uses;

pub(crate) use attributes::misplaced;
pub(crate) use file::{File, OnChecked};
pub(crate) use game::Templates;
pub(crate) use game::{Game, Games};
pub(crate) use rules::parse as parse_rules;
pub(crate) use scenario::{
    Call, Check, Claim, Draft, Expr, ExprKind, FirstValue, Random, Refusal, Request, Scenario,
    Step, StepKind, Watch, When,
};
pub(crate) use scope::{Empty, LARGEST, Scope};
pub(crate) use setup::SetupLines;

/// Each statement is checked on its own, and stops at its first error.
pub(crate) type Checked<T> = Result<T, crate::syntax::Diagnostic>;
