//! Records a game that is played by hand as a scenario. No terminal is used here.
//!
//! The recording is text, and each position comes from playing that text as `scn run` would. So
//! what is saved has been seen to pass, under the file's header and the engine's table.

mod destination;
mod line;
mod position;
mod recording;
mod start;

pub(crate) use destination::Destination;
pub(crate) use line::Line;
pub(crate) use recording::Recording;
pub(crate) use start::{Start, find, header_for};

use crate::edit::SaveError;
use crate::excerpt::Attachments;
use crate::model::{Rule, Size};
use crate::syntax::Diagnostic;
use crate::text::{all_of, quote};

const OTHER_FILE: &str = "name another file with `--out`";

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordError {
    #[error("{0} is not a plain file: {OTHER_FILE}")]
    NoFile(String),
    /// With the place of the error.
    #[error("nothing is added to a file that has an error: {0}: {1}")]
    BadFile(String, Diagnostic),
    #[error("the header of {file} is for {game}: {OTHER_FILE}")]
    OtherGame { file: String, game: String },
    #[error(
        "the header of {file} does not declare {game}: `use` the file that does, or {OTHER_FILE}"
    )]
    Undeclared { file: String, game: String },
    #[error("the header of {file} has `rule {rule}`, which that scenario lacks: {OTHER_FILE}")]
    OtherRule { file: String, rule: Rule },
    #[error("under `rule spawn` in {0} a recording would not be exact: {OTHER_FILE}")]
    Spawns(String),
    #[error("{file} has a scenario named {} already", quote(.name))]
    NameTaken { file: String, name: String },
    #[error("{0} was left as it is: {1}")]
    Unsaved(String, SaveError),

    #[error("no scenario of {game} has the id or the name {}; `scn list` prints the ids", quote(.id))]
    NoSuchScenario { game: String, id: String },
    #[error("several scenarios have that name: {}", all_of(.0))]
    SeveralScenarios(Vec<String>),
    #[error("that scenario can't be played to its end: {0}")]
    NoEnd(Box<RecordError>),
    #[error("no game can start from the end of that scenario: {0}")]
    NoStart(String),
    #[error("a new game does not fit on {0}")]
    TooSmall(Size),
    #[error("the engine opens no new game, so start with `--from ID`: {0}")]
    NoOpening(Box<RecordError>),
    #[error("the engine opens another game each time for the same seed, so start with `--from ID`")]
    UnseededOpening,

    #[error("{0}")]
    Invalid(Diagnostic),
    #[error("that is not one statement of a scenario")]
    NoStatement,
    #[error("`play` gives another game in each case, so a recording can't hold it")]
    RandomPlay,
    #[error("{0}")]
    Skipped(String),
    #[error("{message}")]
    Failed {
        message: String,
        attachments: Attachments,
        /// The engine's words, if it refused a step.
        refusal: Option<String>,
    },
    #[error(
        "the engine played the same steps in another way this time, so no recording would pass"
    )]
    Unrepeatable,
}

impl RecordError {
    /// What the engine was asked, and what it wrote.
    pub(crate) fn attachments(&self) -> &[(String, String)] {
        match self {
            Self::Failed { attachments, .. } => attachments,
            Self::NoOpening(cause) | Self::NoEnd(cause) => cause.attachments(),
            _ => &[],
        }
    }
}
