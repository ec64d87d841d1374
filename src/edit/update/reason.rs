//! Why `--update` leaves a failed check as it is.

use std::fmt;

use crate::check::When;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Xfail,
    Random,
    Watch(When),
    Condition,
    /// Two tries of one check want two values.
    Rounds,
    Rows,
    /// A table's cell is used by more than this check.
    SharedColumn,
    BuiltFromColumns,
    /// The value stands in a `setup`.
    SharedLine,
    Unreached,
    /// The engine's value has a character that would break the line or the table.
    Unwritable,
    /// The scenario goes differently on the engine of `--against`.
    EnginesDiffer,
    /// A fresh process gives other values.
    EarlierGame,
    /// It is no blank, and only those are to be filled in.
    Written,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Xfail => "the scenario is `xfail`, so it is meant to fail",
            Self::Random => "the scenario is random, so each case has its own value",
            Self::Watch(When::Never) => "`never` states a rule, not a value",
            Self::Watch(When::Eventually) => "`eventually` states a rule, not a value",
            Self::Watch(_) => "`always` states a rule, not a value",
            Self::Condition => "the condition states a rule: only `READING == VALUE` is rewritten",
            Self::EnginesDiffer => "the two engines differ in this scenario",
            Self::EarlierGame => {
                "a fresh process gives other values, so they depend on an earlier game or on chance"
            }
            Self::Written => "under `--watch` only blanks are filled in: make the value a blank",
            Self::Unreached => "play stops before this blank",
            Self::Unwritable => "the engine's value has a character that can't be written there",
            Self::Rounds => "the rounds of `repeat` would need different values",
            Self::Rows => "the rows of the table would need different values; give it a column",
            Self::SharedColumn => "another line uses the same column; give it one of its own",
            Self::SharedLine => {
                "the line belongs to a `setup`, which scenarios share; change it by hand"
            }
            Self::BuiltFromColumns => "the value is put together from columns; give it just one",
        })
    }
}
