//! `scn run --watch`
//!
//! The files are polled. Polling sees exactly what a run would read, however an editor saves, and also
//! on the mounts of WSL, containers and networks, which send no change events.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::project::with_threads;
use super::run::Args;
use super::stamps::{Stamps, stamp, take_own_writes};
use super::{Exit, Fatal, Project};
use crate::report::draw::Tone;
use crate::runner::{Suite, discover, relative};
use crate::settings::SETTINGS_FILE;

const PAUSE: Duration = Duration::from_millis(100);

/// Calls `carry_out` now, and again after every change. `config` is the value of `--config`. `reload`
/// reads the settings anew, since they may name other paths by then.
pub(super) fn forever(
    mut args: Args,
    mut project: Project,
    config: Option<&Path>,
    reload: impl Fn() -> Option<(Args, Project)>,
    carry_out: impl Fn() -> Exit,
) -> Result<Exit, Fatal> {
    if args.paths.iter().any(|path| path.as_os_str() == "-") {
        return Err("`--watch` can't watch standard input".into());
    }
    let console = project.console;
    loop {
        let mut watched = Watched::new(&args, &project, config);
        let mut known = watched.stamps();
        let suite = with_threads(None, || Ok(Suite::load(&watched.paths, &watched.root)))?;
        let inputs: Vec<_> = suite.files.into_iter().flat_map(|file| file.inputs).collect();
        known.extend(inputs.iter().cloned().map(stamp));
        watched.files.extend(inputs);

        carry_out();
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
        // The run itself reports what is wrong with the settings.
        (args, project) = reload().unwrap_or((args, project));
    }
}

struct Watched {
    root: PathBuf,
    /// Searched for scenario files.
    paths: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Watched {
    fn new(args: &Args, project: &Project, config: Option<&Path>) -> Self {
        let mut files = match (config, std::env::current_dir()) {
            (None, Ok(here)) => here.ancestors().map(|it| it.join(SETTINGS_FILE)).collect(),
            _ => Vec::from_iter(config.map(Path::to_owned)),
        };
        files.extend(args.subject.source().map(Path::to_owned));
        Self { root: project.settings.root.clone(), paths: project.paths(&args.paths), files }
    }

    fn stamps(&self) -> Stamps {
        let scenarios = discover(&self.paths, &self.root).into_iter().filter_map(|it| it.path());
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
