//! Checks a syntax tree, and turns it into scenarios that can't be ill-formed.

mod attributes;
mod calls;
mod cannot_fail;
mod choices;
mod condition;
mod context;
mod declarations;
mod drawing;
mod expand;
mod file;
mod findings;
mod first_values;
mod game;
mod given;
mod growth;
mod kept;
mod legal;
mod level;
mod operators;
mod part;
mod pasted;
mod random;
mod reading;
mod rules;
mod scenario;
mod scope;
mod setup;
mod setup_lines;
mod steps;
mod table;
mod uses;

pub(crate) use file::{File, OnChecked};
pub(crate) use game::{Game, Games, Templates};
pub(crate) use rules::parse as parse_rules;
pub(crate) use scenario::{
    Call, Check, Claim, Draft, Expr, ExprKind, FirstValue, Random, Refusal, Scenario, Step,
    StepKind, Watch, When,
};
pub(crate) use scope::{Empty, LARGEST, Scope};
pub(crate) use setup_lines::SetupLines;

/// Each statement is checked on its own, and stops at its first error.
pub(crate) type Checked<T> = Result<T, crate::syntax::Diagnostic>;
