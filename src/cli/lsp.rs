//! `scn lsp`

use super::{Exit, Fatal, Project};
use crate::lsp::{self, Ending};

const EXAMPLES: &str = "\
Examples:
  scn lsp    The command to give an editor for .scn files";

/// Run the language server, on standard input and output
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Changes nothing; some editors always pass it
    #[arg(long = "stdio")]
    _stdio: bool,
}

pub(super) fn execute(_args: &Args, _project: &Project) -> Result<Exit, Fatal> {
    Ok(match lsp::serve()? {
        Ending::ShutDown => Exit::Success,
        Ending::Abandoned => Exit::Failure,
    })
}
