//! An engine in a process of its own, which speaks JSON Lines.

mod child;
mod pooled;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

pub(crate) use pooled::PooledEngine;

use super::CommandLine;
use crate::excerpt::Attachments;
use crate::model::EngineError;
use child::EngineProcess;

/// As many processes of one engine as there are threads that use it.
pub(crate) struct Pool {
    command: CommandLine,
    /// Where the command is run.
    folder: PathBuf,
    reply_timeout: Duration,
    idle: Mutex<Vec<EngineProcess>>,
    /// The `start` requests in a row that got no reply.
    unanswered: AtomicU32,
    /// Whether those are no reason to give up.
    patient: bool,
    gave_up: OnceLock<(String, Attachments)>,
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
            patient: false,
            gave_up: OnceLock::new(),
        }
    }

    /// For a search, which tries on purpose the set-ups that the engine can't start.
    pub(crate) fn patient(mut self) -> Self {
        self.patient = true;
        self
    }

    /// A process for one thread to play on, one game at a time.
    pub(crate) fn lend(&self) -> PooledEngine<'_> {
        let process = self.idle().pop();
        // What it wrote until now belongs to other games.
        process.iter().for_each(|process| _ = process.take_stderr());
        PooledEngine::new(self, process)
    }

    pub(crate) fn command(&self) -> String {
        self.command.to_string()
    }

    /// Why there is no point in playing on, once that is so.
    pub(crate) fn gave_up(&self) -> Option<&(String, Attachments)> {
        self.gave_up.get()
    }

    fn idle(&self) -> MutexGuard<'_, Vec<EngineProcess>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) -> Result<EngineProcess, EngineError> {
        if let Some((why, _)) = self.gave_up() {
            return Err(EngineError::broken(why));
        }
        let mut command = self.command.command(&self.folder);
        command.current_dir(&self.folder);
        // The protocol is in UTF-8, but Python would take a pipe to be in the locale's encoding.
        command.env("PYTHONIOENCODING", "utf-8");
        EngineProcess::start(command).map_err(|why| {
            let why = format!("the engine can't be started: {why}");
            EngineError::broken(&self.gave_up.get_or_init(|| (why, Vec::new())).0)
        })
    }

    fn start_answered(&self) {
        self.unanswered.store(0, Relaxed);
    }

    fn start_unanswered(&self, why: &EngineError, attachments: &Attachments) {
        const MOST: u32 = 3;
        if !self.patient && self.unanswered.fetch_add(1, Relaxed) + 1 >= MOST {
            let why = format!("{MOST} `start` requests in a row went unanswered: {why}");
            _ = self.gave_up.set((why, attachments.clone()));
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let mut processes = std::mem::take(&mut *self.idle());
        processes.iter_mut().for_each(EngineProcess::hang_up);
        std::thread::scope(|scope| {
            processes.into_iter().for_each(|process| _ = scope.spawn(|| process.wait_for_exit()))
        });
    }
}
