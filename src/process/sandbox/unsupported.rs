//! On other systems there is no sandbox.

use std::process::Command;

use super::Sandbox;

#[derive(Debug, thiserror::Error)]
#[error("it needs Linux on x86-64 or AArch64")]
pub(crate) struct SandboxError;

impl Sandbox<'_> {
    pub(crate) fn check() -> Result<(), SandboxError> {
        Err(SandboxError)
    }

    pub(crate) fn confine(&self, _: &mut Command) -> Result<(), SandboxError> {
        _ = (self.readable, self.writable, self.may_set_modes);
        Err(SandboxError)
    }
}
