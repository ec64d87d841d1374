//! Reads a child's stream as it comes, so that the child never blocks, and keeps a part of it.

use std::fs::File;
use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::system::{self, Handle};

pub(crate) struct Capture(Arc<Shared>);

struct Shared {
    stream: File,
    most: usize,
    /// Cuts the bytes down to `most`.
    shorten: fn(&mut Vec<u8>, usize),
    /// Held while bytes are on their way from the stream to `kept`.
    reading: Mutex<()>,
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    /// Whether bytes were dropped.
    cut: bool,
}

impl Capture {
    /// Keeps the first `most` bytes.
    pub(crate) fn start_of(stream: impl Into<Handle>, most: usize) -> Self {
        Self::new(stream.into(), most, Vec::truncate)
    }

    /// Keeps the last few thousand bytes.
    pub(crate) fn end_of(stream: impl Into<Handle>) -> Self {
        Self::new(stream.into(), 8 << 10, |bytes, most| _ = bytes.drain(..bytes.len() - most))
    }

    fn new(stream: Handle, most: usize, shorten: fn(&mut Vec<u8>, usize)) -> Self {
        let (reading, kept) = Default::default();
        let shared = Arc::new(Shared { stream: stream.into(), most, shorten, reading, kept });
        let reader = Arc::clone(&shared);
        // Never joined: a process that has left its group could keep the stream open for good.
        thread::spawn(move || while reader.read_next() {});
        Self(shared)
    }

    pub(crate) fn overflowed(&self) -> bool {
        lock(&self.0.kept).cut
    }

    /// Returns the text that was kept since the last call.
    pub(crate) fn take(&self) -> String {
        // Enough reads to empty a pipe, but bounded in case the child keeps writing.
        const MOST_READS: usize = 16;
        let _reading = lock(&self.0.reading);
        _ = (0..MOST_READS).all(|_| system::has_input(&self.0.stream) && self.0.read());
        String::from_utf8_lossy(&std::mem::take(&mut lock(&self.0.kept).bytes)).into_owned()
    }
}

impl Shared {
    /// Waits for input and reads it. Returns whether more may come.
    fn read_next(&self) -> bool {
        system::await_input(&self.stream);
        let _reading = lock(&self.reading);
        !system::has_input(&self.stream) || self.read()
    }

    fn read(&self) -> bool {
        let mut chunk = [0; 1 << 16];
        let length = match (&self.stream).read(&mut chunk) {
            Ok(length @ 1..) => length,
            ended => return ended.is_err_and(|error| error.kind() == io::ErrorKind::Interrupted),
        };
        let mut kept = lock(&self.kept);
        kept.bytes.extend(&chunk[..length]);
        if kept.bytes.len() > self.most {
            kept.cut = true;
            (self.shorten)(&mut kept.bytes, self.most);
        }
        true
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
