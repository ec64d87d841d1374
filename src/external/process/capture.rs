//! Reads a child's stream as it comes, so that the child never blocks, and keeps a part of it.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

pub(crate) struct Capture {
    kept: Arc<Mutex<Kept>>,
    /// Hangs up when the stream has ended.
    reading: Receiver<()>,
}

#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    /// Whether there was more.
    cut: bool,
}

impl Capture {
    /// Keeps the first `most` bytes.
    pub(crate) fn start_of(stream: impl Read + Send + 'static, most: usize) -> Self {
        Self::new(stream, most, |bytes, most| bytes.truncate(most))
    }

    /// Keeps the last few thousand bytes.
    pub(crate) fn end_of(stream: impl Read + Send + 'static) -> Self {
        Self::new(stream, 8 << 10, |bytes, most| _ = bytes.drain(..bytes.len() - most))
    }

    fn new(
        mut stream: impl Read + Send + 'static,
        most: usize,
        shorten: fn(&mut Vec<u8>, usize),
    ) -> Self {
        let (alive, reading) = mpsc::channel();
        let kept = Arc::new(Mutex::new(Kept::default()));
        let shared = Arc::clone(&kept);
        // Never joined: a process that has left its group could keep the stream open for good.
        thread::spawn(move || {
            let (_alive, mut chunk) = (alive, [0; 1 << 14]);
            loop {
                let length = match stream.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => return,
                    Ok(length) => length,
                };
                let mut kept = shared.lock().unwrap_or_else(PoisonError::into_inner);
                kept.bytes.extend(&chunk[..length]);
                if kept.bytes.len() > most {
                    kept.cut = true;
                    shorten(&mut kept.bytes, most);
                }
            }
        });
        Self { kept, reading }
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn overflowed(&self) -> bool {
        self.kept().cut
    }

    /// All that was kept, once the writers are gone.
    pub(crate) fn finish(&self) -> String {
        _ = self.reading.recv_timeout(Duration::from_secs(2));
        String::from_utf8_lossy(&self.kept().bytes).into_owned()
    }
}
