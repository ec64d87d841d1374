//! Reads a child's stream as it comes, so that the child never blocks, and keeps a part of it.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use parking_lot::Mutex;

use super::system::{self, Handle};

pub(crate) const MOST_OUTPUT_MIB: usize = 1;

#[derive(Clone, Copy)]
pub(crate) enum Keep {
    /// The first [`MOST_OUTPUT_MIB`].
    Start,
    /// The last few thousand bytes.
    End,
}

pub(super) struct Capture(Arc<Shared>);

struct Shared {
    stream: File,
    keep: Keep,
    /// Locked during each read, so that [`Capture::take`] misses no bytes that were just read.
    kept: Mutex<Vec<u8>>,
    overflowed: AtomicBool,
}

impl Capture {
    pub(super) fn new(stream: Option<impl Into<Handle>>, keep: Keep) -> Self {
        let stream = File::from(stream.expect("the stream is piped").into());
        let shared =
            Arc::new(Shared { stream, keep, kept: Mutex::default(), overflowed: false.into() });
        let reader = Arc::clone(&shared);
        // Never joined: a process that has left its group could keep the stream open forever.
        thread::spawn(move || while reader.read_next() {});
        Self(shared)
    }

    pub(super) fn overflowed(&self) -> bool {
        self.0.overflowed.load(Relaxed)
    }

    /// Returns the text that was kept since the last call.
    pub(super) fn take(&self) -> String {
        // Enough reads to empty a pipe, but bounded in case the child keeps writing.
        const MOST_READS: usize = 16;
        let mut kept = self.0.kept.lock();
        _ = (0..MOST_READS).all(|_| system::has_input(&self.0.stream) && self.0.read(&mut kept));
        String::from_utf8_lossy(&std::mem::take(&mut *kept)).into_owned()
    }
}

impl Shared {
    /// Waits for input and reads it. Returns whether more may come.
    fn read_next(&self) -> bool {
        system::await_input(&self.stream);
        let mut kept = self.kept.lock();
        !system::has_input(&self.stream) || self.read(&mut kept)
    }

    fn read(&self, bytes: &mut Vec<u8>) -> bool {
        let mut chunk = [0; 1 << 16];
        match (&self.stream).read(&mut chunk) {
            Ok(length @ 1..) => bytes.extend(&chunk[..length]),
            ended => return ended.is_err_and(|error| error.kind() == io::ErrorKind::Interrupted),
        }
        let length = bytes.len();
        match self.keep {
            Keep::Start => bytes.truncate(MOST_OUTPUT_MIB << 20),
            Keep::End => _ = bytes.drain(..length.saturating_sub(8 << 10)),
        }
        self.overflowed.fetch_or(bytes.len() < length, Relaxed);
        true
    }
}
