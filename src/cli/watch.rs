//! `scn run --watch`
//!
//! It polls the files. So it sees exactly what a run would read, however an editor saves, and also
//! on the mounts of WSL, containers and networks, which send no change events.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use clap::Command;

use super::project::with_threads;
use super::stamps::{Stamps, stamp, take_own_writes};
use super::{Config, Exit, Fatal, Project, config};
use crate::report::draw::Tone;
use crate::runner::{Origin, Suite, discover, relative};

const PAUSE: Duration = Duration::from_millis(100);

/// Calls `once` with the command line without `--watch`, and again on every change.
pub(super) fn forever(
    project: &Project,
    typed: &[PathBuf],
    program: Option<&Path>,
    scn: &Command,
    once: fn(Vec<OsString>) -> Exit,
) -> Result<Exit, Fatal> {
    if typed.iter().any(|path| path.as_os_str() == "-") {
        return Err("`--watch` can't watch standard input".to_owned().into());
    }
    let words: Vec<_> = std::env::args_os().filter(|word| word != "--watch").collect();
    let console = project.console;
    loop {
        let mut watched = Watched::find(scn.clone(), &words, project, typed)?;
        watched.files.extend(program.map(Path::to_owned));
        let mut known = watched.stamps();
        let suite = with_threads(None, || Ok(Suite::load(&watched.paths, &watched.root)))?;
        let inputs: Vec<_> = suite.files.into_iter().flat_map(|file| file.inputs).collect();
        known.extend(inputs.iter().cloned().map(stamp));
        watched.files.extend(inputs);

        once(words.clone());
        known.extend(take_own_writes());
        console.remark(|screen| {
            screen.end_line().line(Tone::Faint, "watching for changes; Ctrl-C ends it");
        });

        let changed = watched.wait(&known);
        if io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
        {
            console.print(|out| out.write_all(b"\x1b[H\x1b[2J"))?;
        }
        let name = relative(&std::path::absolute(&changed).unwrap_or(changed), &watched.root);
        console
            .remark(|screen| _ = screen.line(Tone::Faint, &format!("{name} changed")).end_line());
    }
}

struct Watched {
    root: PathBuf,
    /// Searched for scenario files.
    paths: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Watched {
    /// Reads the settings anew, since they may name other paths by now.
    fn find(
        mut scn: Command,
        words: &[OsString],
        first: &Project,
        typed: &[PathBuf],
    ) -> Result<Self, Fatal> {
        let flags = scn.try_get_matches_from_mut(words)?;
        let named = flags.get_one::<PathBuf>("config");
        let mut files = match (named, std::env::current_dir()) {
            (None, Ok(here)) => here.ancestors().map(|it| it.join(config::FILE_NAME)).collect(),
            _ => Vec::from_iter(named.cloned()),
        };
        // The run itself reports what is wrong with the settings.
        let profile = flags.get_one::<String>("profile").map(String::as_str);
        let config = Config::load(named.map(PathBuf::as_path), profile, &scn).ok();
        let latest = config.map(|config| Project { config, console: first.console });
        let project = latest.as_ref().unwrap_or(first);

        let mut words = words.to_vec();
        project.config.add_flags(&mut words, &scn, &flags);
        let programs = words.iter().filter_map(|word| word.to_str()?.strip_prefix("--program="));
        files.extend(programs.map(PathBuf::from));
        Ok(Self { root: project.config.root.clone(), paths: project.paths(typed), files })
    }

    fn stamps(&self) -> Stamps {
        let found = discover(&self.paths, &self.root).into_iter();
        let scenarios = found.filter_map(|found| match found.origin {
            Origin::Path(path) => Some(path),
            Origin::Stdin | Origin::Unreadable(_) => None,
        });
        scenarios.chain(self.files.iter().cloned()).map(stamp).collect()
    }

    /// Returns a file that differs from `known`, once two polls agree: a save can take a few steps.
    fn wait(&self, known: &Stamps) -> PathBuf {
        let mut last = None;
        loop {
            let started = Instant::now();
            let now = self.stamps();
            let differs = |path: &&PathBuf| now.get(*path) != known.get(*path);
            if let Some(path) = now.keys().chain(known.keys()).find(differs)
                && last.as_ref() == Some(&now)
            {
                return path.clone();
            }
            last = Some(now);
            // However large the tree, polling takes a small share of one core.
            sleep(PAUSE.max(10 * started.elapsed()));
        }
    }
}
