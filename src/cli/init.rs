//! `scn init`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::game::GameArg;
use super::{Exit, Fatal, Project, config};
use crate::games;
use crate::report::draw::Tone;
use crate::text::cause;

static SUITES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
const SETTINGS: &[u8] = include_bytes!("starter/settings.toml");

const EXAMPLES: &str = "\
Examples:
  scn init                    Start a suite here, with a scenario for each game
  scn init qa --suite snake   Put the whole bundled suite for Snake into qa/";

/// Write a starter scn.toml and scenarios, overwriting nothing
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Where to write them [default: the current directory]
    dir: Option<PathBuf>,

    /// Write the whole bundled suite of this game in place of the starters (repeatable)
    #[arg(long, value_name = "GAME", ignore_case = true)]
    suite: Vec<GameArg>,
}

pub(super) fn execute(args: &Args, project: &Project) -> Result<Exit, Fatal> {
    let bundled =
        args.suite.iter().filter_map(|game| SUITES.get_dir(game.name())).flat_map(Dir::files);
    let mut scenarios: Vec<_> =
        bundled.map(|file| (file.path().to_owned(), file.contents())).collect();
    if args.suite.is_empty() {
        let starters = games::ALL.iter().filter_map(|game| Some((game.spec(), game.starter()?)));
        scenarios
            .extend(starters.map(|(game, text)| (format!("{game}.scn").into(), text.as_bytes())));
    }
    let scenarios =
        scenarios.into_iter().map(|(path, text)| (Path::new("scenarios").join(path), text));

    for (path, text) in [(PathBuf::from(config::FILE_NAME), SETTINGS)].into_iter().chain(scenarios)
    {
        let path = args.dir.as_deref().unwrap_or(Path::new("")).join(path);
        let (tone, word, remark) = match create(&path, text) {
            Ok(true) => (Tone::Good, "wrote", ""),
            Ok(false) => (Tone::Warning, "kept ", " (it exists already)"),
            Err(error) => {
                return Err(
                    format!("{} can't be written: {}", path.display(), cause(&error)).into()
                );
            }
        };
        project.console.show(|screen| {
            _ = screen.put(tone, word).line(Tone::Plain, &format!(" {}{remark}", path.display()))
        })?;
    }
    let place = args.dir.as_ref().map(|dir| format!(" in {}", dir.display())).unwrap_or_default();
    project.console.show(|screen| {
        _ = screen.end_line().line(Tone::Plain, &format!("Next: `scn run`{place}"))
    })?;
    Ok(Exit::Success)
}

/// Returns whether the file is new.
fn create(path: &Path, text: &[u8]) -> io::Result<bool> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
    match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        // A second try would keep half a file, so it must not stay.
        file => file?.write_all(text).map(|()| true).inspect_err(|_| _ = fs::remove_file(path)),
    }
}
