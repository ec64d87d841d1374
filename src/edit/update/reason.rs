//! Why `--update` leaves a failed check as it is.

use crate::check::When;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Reason {
    #[error("the scenario is `xfail`, so it is meant to fail")]
    Xfail,
    #[error("the scenario is random, so each case has its own value")]
    Random,
    #[error("`{}` states a rule, not a value", keyword(.0))]
    Watch(When),
    #[error("the condition states a rule: only `READING == VALUE` is rewritten")]
    Condition,
    #[error("the rounds of `repeat` would need different values")]
    Rounds,
    #[error("the rows of the table would need different values; give it a column")]
    Rows,
    #[error("another line uses the same column; give it one of its own")]
    SharedColumn,
    #[error("the value is put together from columns; give it just one")]
    BuiltFromColumns,
    #[error("the line belongs to a `setup`, which scenarios share; change it by hand")]
    SharedLine,
    #[error("play stops before this blank")]
    Unreached,
    #[error("the engine's value has a character that can't be written there")]
    Unwritable,
    #[error("the two engines differ in this scenario")]
    EnginesDiffer,
    #[error("a fresh process gives other values, so they depend on an earlier game or on chance")]
    EarlierGame,
    #[error("under `--watch` only blanks are filled in: make the value a blank")]
    Written,
}

fn keyword(watch: &When) -> &'static str {
    match watch {
        When::Never => "never",
        When::Eventually => "eventually",
        _ => "always",
    }
}
