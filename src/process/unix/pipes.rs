//! A child's input and output, used from the calling thread so that no other thread has to wake up.

use std::io::{ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, ioctl_fionbio};

use crate::process::deadline::{Deadline, Late};

pub(crate) struct Pipes {
    input: Option<ChildStdin>,
    output: ChildStdout,
}

impl Pipes {
    pub(crate) fn new(input: ChildStdin, output: ChildStdout) -> Self {
        // Otherwise a child that does not read could block a write forever.
        _ = ioctl_fionbio(&input, true);
        Self { input: Some(input), output }
    }

    /// Ignores a failed write, since the next read shows that the child has ended or hangs.
    pub(crate) fn send(&mut self, mut bytes: &[u8], deadline: Deadline) {
        let Some(input) = &mut self.input else { return };
        while !bytes.is_empty() {
            match input.write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error)
                    if error.kind() == ErrorKind::WouldBlock
                        && wait_for(input, PollFlags::OUT, deadline).is_ok() => {}
                Err(_) => return,
            }
        }
    }

    /// Adds what the child has written to `bytes`. Returns false once its output has closed.
    pub(crate) fn receive(
        &mut self,
        bytes: &mut Vec<u8>,
        deadline: Deadline,
    ) -> Result<bool, Late> {
        wait_for(&self.output, PollFlags::IN, deadline)?;
        let mut chunk = [0; 8 << 10];
        let length = self.output.read(&mut chunk).unwrap_or(0);
        bytes.extend(&chunk[..length]);
        Ok(length > 0)
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }
}

fn wait_for(pipe: &impl AsFd, event: PollFlags, deadline: Deadline) -> Result<(), Late> {
    loop {
        let time = deadline.left()?.try_into().ok();
        match poll(&mut [PollFd::new(pipe, event)], time.as_ref()) {
            Ok(1..) => return Ok(()),
            Err(Errno::INTR) => {}
            _ => return Err(Late),
        }
    }
}
