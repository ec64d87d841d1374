//! The processes of one engine, and the use of one of them for a game.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::child::{EngineProcess, NoReply};
use crate::engine::{Channel, Disorder, Duplex, Launcher};
use crate::excerpt::{self, Attachments, attachments};
use crate::model::{EngineError, ErrorKind};
use crate::process::CommandLine;

/// A process has this many times as long to start its first game, since a JVM or `cargo run` starts slowly.
const FIRST_REPLY_FACTOR: u32 = 6;
/// A pool gives up after this many `start` requests in a row that got no reply.
const MOST_UNANSWERED: u32 = 3;

/// A pool has as many processes as there are games in progress.
pub(crate) struct Pool {
    command: CommandLine,
    /// Where the command is run.
    folder: PathBuf,
    reply_timeout: Duration,
    idle: Mutex<Vec<EngineProcess>>,
    /// The `start` requests in a row that got no reply.
    unanswered: AtomicU32,
    /// How many unanswered requests make the pool give up, if the last one was a crash.
    /// None if unanswered requests never make it give up.
    most_crashes: Option<u32>,
    /// Whether a first reply has missed even its longer time. No later process gets that time.
    has_waited_in_vain: AtomicBool,
    /// In bytes, for each process.
    most_memory: Option<u64>,
    gave_up: OnceLock<EngineError>,
    /// The first [`Disorder`] of each kind.
    extra_reply: OnceLock<EngineError>,
    bad_exit: OnceLock<String>,
}

impl Pool {
    /// No process is started yet.
    pub(crate) fn new(command: CommandLine, folder: PathBuf, reply_timeout: Duration) -> Self {
        Self {
            command,
            folder,
            reply_timeout,
            idle: Mutex::default(),
            unanswered: AtomicU32::new(0),
            most_crashes: Some(MOST_UNANSWERED),
            has_waited_in_vain: false.into(),
            most_memory: None,
            gave_up: OnceLock::new(),
            extra_reply: OnceLock::new(),
            bad_exit: OnceLock::new(),
        }
    }

    /// For a search, which tries on purpose the set-ups that the engine can't start.
    pub(crate) fn patient(mut self) -> Self {
        self.most_crashes = None;
        self
    }

    /// For the probe, since many engines crash on every size but their own.
    pub(crate) fn enduring(mut self, crashes: u32) -> Self {
        self.most_crashes = Some(crashes);
        self
    }

    pub(crate) fn within_memory(mut self, bytes: u64) -> Self {
        self.most_memory = Some(bytes);
        self
    }

    fn connection(&self) -> Connection<'_> {
        let process = self.idle.lock().pop();
        // What the process wrote until now belongs to other games.
        process.iter().for_each(|process| _ = process.stderr.take());
        Connection { pool: self, process, request: String::new(), reply: String::new() }
    }

    fn start(&self) -> Result<EngineProcess, EngineError> {
        if let Some(why) = self.gave_up() {
            return Err(EngineError::of(ErrorKind::Crashed, why));
        }
        let mut command = self.command.command(&self.folder);
        command.current_dir(&self.folder);
        // The protocol is in UTF-8, but Python would use the locale's encoding for a pipe.
        command.env("PYTHONIOENCODING", "utf-8");
        let process = EngineProcess::start(command).map_err(|why| {
            let why = format!("the engine can't be started: {why}");
            self.gave_up.get_or_init(|| EngineError::of(ErrorKind::Crashed, why)).clone()
        })?;
        self.most_memory.inspect(|&bytes| process.group.limit_memory(bytes));
        Ok(process)
    }

    /// Closes the input of `process`, and returns an error if it still gives a reply.
    fn drain(&self, process: &mut EngineProcess) -> Option<EngineError> {
        let attachments =
            attachments([("the reply that was left", excerpt::start(&process.leftover_reply()?))]);
        let message = "the engine gave a reply too many: answer each request with exactly one line, \
                       and write none when the input closes";
        let error = EngineError { attachments, ..EngineError::of(ErrorKind::Crashed, message) };
        _ = self.extra_reply.set(error.clone());
        Some(error)
    }

    /// Ends a process that is in no game.
    fn retire(&self, mut process: EngineProcess) {
        let since = Instant::now();
        self.drain(&mut process);
        let Some(how) = process.bad_exit(since) else { return };
        let said = match excerpt::end(&process.stderr.take()).trim() {
            "" => String::new(),
            words => format!("; its standard error ends with:\n{words}"),
        };
        _ = self.bad_exit.set(format!("the engine {how} when its input was closed{said}"));
    }

    /// Counts a `start` request. `unanswered` is its error, if it got no reply.
    fn count_start(&self, unanswered: Option<&EngineError>) {
        let Some(why) = unanswered else { return self.unanswered.store(0, Relaxed) };
        let Some(most_crashes) = self.most_crashes else { return };
        let most = if why.kind == ErrorKind::Crashed { most_crashes } else { MOST_UNANSWERED };
        if self.unanswered.fetch_add(1, Relaxed) + 1 >= most {
            let message = format!("{most} `start` requests in a row went unanswered: {why}");
            _ = self.gave_up.set(EngineError { message, ..why.clone() });
        }
    }
}

impl Launcher for Pool {
    fn command(&self) -> String {
        self.command.to_string()
    }

    fn connect(&self) -> Box<dyn Channel + '_> {
        Box::new(self.connection())
    }

    fn duplex(&self) -> Option<Box<dyn Duplex + '_>> {
        Some(Box::new(self.connection()))
    }

    fn gave_up(&self) -> Option<&EngineError> {
        self.gave_up.get()
    }

    fn fresh(&self) -> Option<Box<dyn Launcher>> {
        // The new process takes the place of an idle one, so that `--jobs` still bounds their number.
        let idle = self.idle.lock().pop();
        idle.into_iter().for_each(|process| self.retire(process));
        let pool = Self::new(self.command.clone(), self.folder.clone(), self.reply_timeout);
        pool.has_waited_in_vain.store(self.has_waited_in_vain.load(Relaxed), Relaxed);
        Some(Box::new(pool.patient()))
    }

    fn finish(&self) -> Disorder {
        let processes = std::mem::take(&mut *self.idle.lock());
        std::thread::scope(|scope| {
            processes.into_iter().for_each(|process| _ = scope.spawn(|| self.retire(process)))
        });
        Disorder {
            extra_reply: self.extra_reply.get().cloned(),
            bad_exit: self.bad_exit.get().cloned(),
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.finish();
    }
}

/// The error for a `line` that is not a reply, such as what a library prints when it is loaded.
fn banner(line: &str) -> Option<EngineError> {
    (!line.starts_with('{')).then(|| {
        let line = excerpt::start(line);
        EngineError::broken(format!(
            "the engine printed `{line}` instead; all but replies must go to standard error, \
             as in the adapters of `scn init`"
        ))
    })
}

/// Dropping a connection gives its process back to the pool, unless the engine broke.
struct Connection<'a> {
    pool: &'a Pool,
    process: Option<EngineProcess>,
    /// The latest request, and what came in reply.
    request: String,
    reply: String,
}

impl Channel for Connection<'_> {
    fn ask(&mut self, request: String, starts: bool) -> Result<&str, EngineError> {
        if let Some(mut process) = self.process.take_if(|it| it.has_extra_reply())
            && let Some(error) = self.pool.drain(&mut process).filter(|_| !starts)
        {
            return Err(error);
        }
        let process = match &mut self.process {
            Some(process) => process,
            empty => empty.insert(self.pool.start()?),
        };
        process.is_starting &= starts;
        let may_be_slow = process.is_starting && !self.pool.has_waited_in_vain.load(Relaxed);
        let factor = if may_be_slow { FIRST_REPLY_FACTOR } else { 1 };
        let answer = process.ask(&request, self.pool.reply_timeout.saturating_mul(factor));
        self.request = request;
        match answer {
            Ok(reply) => {
                starts.then(|| self.pool.count_start(banner(&reply).as_ref()));
                self.reply = reply;
                Ok(&self.reply)
            }
            Err(NoReply { why, instead, kind, is_endless }) => {
                self.reply = instead;
                let waited_in_vain = may_be_slow && kind == ErrorKind::Hung;
                self.pool.has_waited_in_vain.fetch_or(waited_in_vain, Relaxed);
                let error = self.explain(EngineError::of(kind, why));
                starts.then(|| self.pool.count_start((!is_endless).then_some(&error)));
                Err(error)
            }
        }
    }

    fn explain(&mut self, mut error: EngineError) -> EngineError {
        if error.attachments.is_empty() {
            let [request, reply] = [&self.request, &self.reply].map(|line| excerpt::start(line));
            error.attachments = attachments([("request", request), ("reply", reply)]);
            error.attachments.extend(self.attachments());
        }
        // An impossible game may be the reply to an earlier request.
        if let Some(mut process) = self.process.take_if(|_| error.is_fatal())
            && error.kind == ErrorKind::Broken
        {
            self.pool.drain(&mut process);
        }
        error
    }

    fn attachments(&self) -> Attachments {
        let stderr = self.process.as_ref().map(|it| it.stderr.take()).unwrap_or_default();
        attachments([("standard error", excerpt::end(&stderr))])
    }
}

impl Duplex for Connection<'_> {
    fn send(&mut self, lines: &str) {
        self.process.iter_mut().for_each(|process| process.send(lines, self.pool.reply_timeout));
    }

    fn next_reply(&mut self) -> Option<&str> {
        self.reply = self.process.as_mut()?.next_reply(self.pool.reply_timeout)?;
        Some(&self.reply)
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        self.pool.idle.lock().extend(self.process.take());
    }
}
