//! `scn fmt`

use std::path::PathBuf;

use rayon::prelude::*;

use super::{Exit, Fatal, Project};
use crate::check::File;
use crate::edit::{self, SaveError, diff};
use crate::report::draw::Tone;
use crate::text::count;

const EXAMPLES: &str = "\
Examples:
  scn fmt                  Format the paths of scn.toml, or this folder
  scn fmt --check          Show what would change, and fail if anything would
  scn fmt - < draft.scn    Print a formatted copy";

/// Indent scenario files, and line up their boards and tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Scenario files, folders of them, or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Change nothing: show a diff, and exit with 1 if there is one
    #[arg(long)]
    check: bool,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let is_filter = !args.check && args.paths.iter().any(|path| path.as_os_str() == "-");
    if is_filter && args.paths.len() > 1 {
        return Err("`-` prints the formatted text, so it takes no other path".into());
    }
    let suite = project.load(&args.paths);
    project.show_errors(&suite);
    let texts: Vec<_> = suite.files.par_iter().map(edit::format).collect();
    match (&suite.files[..], &texts[..]) {
        ([], _) => Err("nothing was formatted: no .scn file was found".into()),
        ([file], [Some(text)]) if is_filter => {
            let bytes = edit::encode(file, text).map_err(|why| refusal(file, &why))?;
            project.console.print(|out| out.write_all(&bytes)).map(|()| Exit::Success)
        }
        _ if is_filter => Ok(Exit::Trouble),
        (files, texts) => each_file(project, files, texts, args.check),
    }
}

fn each_file(
    project: &Project,
    files: &[File],
    texts: &[Option<String>],
    check: bool,
) -> Result<Exit, Fatal> {
    let console = project.console;
    let (mut changed, mut failed) = (0, 0);
    for (file, text) in files.iter().zip(texts) {
        match text {
            None => failed += 1,
            Some(text) if text == file.source.text() => {}
            Some(text) if check => {
                changed += 1;
                console.show(|screen| diff::draw(screen, &file.name, file.source.text(), text))?;
            }
            Some(text) => match edit::save(file, text) {
                Ok(()) => {
                    changed += 1;
                    console.line(Tone::Plain, &format!("formatted {}", file.name))?;
                }
                Err(why) => {
                    failed += 1;
                    console.error(&refusal(file, &why));
                }
            },
        }
    }
    let verb = if check { "would change" } else { "changed" };
    let mut summary = format!("{changed} of {} {verb}", count(files.len(), "file"));
    let (exit, tone) = match (failed, changed) {
        (1.., _) => {
            summary += &format!(", {failed} could not be formatted");
            (Exit::Trouble, Tone::Bad)
        }
        (_, 1..) if check => (Exit::Failure, Tone::Bad),
        _ => (Exit::Success, Tone::Good),
    };
    console.line(tone, &summary).map(|()| exit)
}

fn refusal(file: &File, why: &SaveError) -> String {
    format!("{} was not formatted: {why}", file.name)
}
