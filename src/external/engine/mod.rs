//! An engine in a process of its own, which speaks JSON Lines.

mod game2048;
mod lease;
mod link;
mod protocol;
mod snake;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

pub(crate) use lease::Lease;

use super::{CommandLine, Exhibits};
use crate::games::{EngineError, ErrorKind};
use link::Link;

/// As many processes of one engine as there are threads that use it.
pub(crate) struct Pool {
    command: CommandLine,
    /// Where the command is run.
    folder: PathBuf,
    reply_timeout: Duration,
    idle: Mutex<Vec<Link>>,
    /// The `start` requests in a row that got no reply.
    unanswered: AtomicU32,
    gave_up: OnceLock<(String, Exhibits)>,
}

impl Pool {
    /// Starts nothing yet.
    pub(crate) fn new(command: CommandLine, folder: PathBuf, reply_timeout: Duration) -> Self {
        Self {
            command,
            folder,
            reply_timeout,
            idle: Mutex::default(),
            unanswered: AtomicU32::new(0),
            gave_up: OnceLock::new(),
        }
    }

    /// A process for one thread to play on, one game at a time.
    pub(crate) fn lease(&self) -> Lease<'_> {
        let link = self.idle().pop();
        // What it wrote until now belongs to other games.
        link.iter().for_each(|link| _ = link.take_stderr());
        Lease::new(self, link)
    }

    pub(crate) fn command(&self) -> String {
        self.command.to_string()
    }

    /// Why there is no point in playing on, once that is so.
    pub(crate) fn gave_up(&self) -> Option<&(String, Exhibits)> {
        self.gave_up.get()
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Link>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) -> Result<Link, EngineError> {
        if let Some((why, _)) = self.gave_up() {
            return Err(broken(why));
        }
        let mut command = self.command.command(&self.folder);
        command.current_dir(&self.folder);
        Link::start(command).map_err(|why| {
            let why = format!("the engine can't be started: {why}");
            broken(&self.gave_up.get_or_init(|| (why, Vec::new())).0)
        })
    }

    fn start_answered(&self) {
        self.unanswered.store(0, Relaxed);
    }

    fn start_unanswered(&self, why: &EngineError, exhibits: &Exhibits) {
        const MOST: u32 = 3;
        if self.unanswered.fetch_add(1, Relaxed) + 1 >= MOST {
            let why = format!("{MOST} `start` requests in a row went unanswered: {why}");
            _ = self.gave_up.set((why, exhibits.clone()));
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let mut links = std::mem::take(&mut *self.idle());
        links.iter_mut().for_each(Link::hang_up);
        std::thread::scope(|scope| {
            links.into_iter().for_each(|link| _ = scope.spawn(|| link.see_off()))
        });
    }
}

/// The engine made no sense, so the next game gets a fresh process.
fn broken(message: impl std::fmt::Display) -> EngineError {
    EngineError::of_kind(ErrorKind::Broken, message)
}

/// The engine said no, or broke a rule of the game.
fn failed(message: String) -> EngineError {
    EngineError::new(message)
}
