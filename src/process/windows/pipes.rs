//! A child's input and output. Threads do the writing and the reading, since either may block forever.

use std::io::{Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use crate::process::deadline::{Deadline, Late};

pub(crate) struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub(crate) fn new(mut input: ChildStdin, mut output: ChildStdout) -> Self {
        let (to_write, waiting) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || waiting.iter().try_for_each(|bytes| input.write_all(&bytes)));
        // Bounded, so that a child that never stops writing can't fill the memory.
        let (read, chunks) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let mut chunk = [0; 8 << 10];
            while let Ok(length @ 1..) = output.read(&mut chunk)
                && read.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        Self { input: Some(to_write), output: chunks }
    }

    /// Ignores a failed write, since the next read shows that the child has ended or hangs.
    pub(crate) fn send(&mut self, bytes: &[u8], _: Deadline) {
        self.input.iter().for_each(|input| _ = input.send(bytes.to_vec()));
    }

    /// Adds what the child has written to `bytes`. Returns false once its output has closed.
    pub(crate) fn receive(
        &mut self,
        bytes: &mut Vec<u8>,
        deadline: Deadline,
    ) -> Result<bool, Late> {
        match self.output.recv_timeout(deadline.left()?) {
            Ok(chunk) => bytes.extend(chunk),
            Err(RecvTimeoutError::Disconnected) => return Ok(false),
            Err(RecvTimeoutError::Timeout) => return Err(Late),
        }
        Ok(true)
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }
}
