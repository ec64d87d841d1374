//! `scn completions`

use clap::Command;
use clap_complete::{Generator, Shell};

use super::{Exit, Fatal, Project};

const EXAMPLES: &str = "\
Examples:
  source <(scn completions bash)                                In ~/.bashrc
  scn completions zsh > ~/.zfunc/_scn                           With ~/.zfunc in $fpath
  scn completions fish > ~/.config/fish/completions/scn.fish";

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Which shell it is for
    shell: Shell,
}

pub(super) fn execute(args: &Args, project: &Project, scn: Command) -> Result<Exit, Fatal> {
    let mut command = scn.bin_name("scn");
    command.build();
    project.console.print(|out| args.shell.try_generate(&command, out))?;
    Ok(Exit::Success)
}
