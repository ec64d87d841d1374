//! Landlock guards files and other processes. A seccomp filter refuses what Landlock does not cover.

use std::collections::BTreeMap;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::Sandbox;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SandboxError {
    #[error("it needs Linux 6.2 or later, with Landlock turned on")]
    NoLandlock,
    #[error(transparent)]
    Landlock(#[from] RulesetError),
    #[error(transparent)]
    Seccomp(#[from] BackendError),
    #[error("it needs `/proc`, with its lists of children")]
    NoProc,
}

const SYSTEM: [&str; 13] = [
    "/bin",
    "/sbin",
    "/usr",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/nix/store",
    "/proc",
    "/sys",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

impl Sandbox<'_> {
    /// Says why this machine has no sandbox, if it has none.
    pub(crate) fn check() -> Result<(), SandboxError> {
        let sandbox =
            Sandbox { readable: &[], writable: "/dev/null".as_ref(), may_set_modes: false };
        sandbox.confine(&mut Command::new("true"))
    }

    /// After this `command` starts in the sandbox, or fails to start.
    pub(crate) fn confine(&self, command: &mut Command) -> Result<(), SandboxError> {
        let (mut files, calls, tasks) = (Some(files(self)?), calls(self)?, task_limit()?);
        let enter = move || {
            setrlimit(Resource::Nproc, tasks)?;
            // Without capabilities, even root must obey file permissions, and can't manage the machine.
            let entered = caps::clear(None, caps::CapSet::Permitted).is_ok()
                && files.take().is_some_and(|files| files.restrict_self().is_ok())
                && seccompiler::apply_filter(&calls).is_ok();
            if entered { Ok(()) } else { Err(io::Error::last_os_error()) }
        };
        #[allow(unsafe_code)]
        // SAFETY: all that `enter` needs is made beforehand. It takes no lock, and only makes system calls.
        unsafe {
            command.pre_exec(enter);
        }
        Ok(())
    }
}

fn files(sandbox: &Sandbox<'_>) -> Result<RulesetCreated, SandboxError> {
    // The third version is the first that keeps a file from being truncated.
    let (needed, wanted) = (ABI::V3, ABI::V6);
    let (read, all) = (AccessFs::from_read(wanted), AccessFs::from_all(wanted));
    Ok(Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(needed))
        .map_err(|_| SandboxError::NoLandlock)?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(all)?
        .scope(Scope::from_all(wanted))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM, read))?
        .add_rules(path_beneath_rules(sandbox.readable, read))?
        .add_rules(path_beneath_rules([sandbox.writable, "/dev/null".as_ref()], all))?)
}

/// A backstop for a child that multiplies faster than it is counted. The kernel applies this limit
/// to all the tasks of the user together, so it lies well above the number on the whole machine.
fn task_limit() -> Result<Rlimit, SandboxError> {
    let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let now = load.split([' ', '/']).nth(4).and_then(|tasks| tasks.parse::<u64>().ok());
    let now = now.filter(|_| std::path::Path::new("/proc/thread-self/children").exists());
    let wanted = now.ok_or(SandboxError::NoProc)? + 8 * Sandbox::MOST_TASKS as u64;
    let most = Some(getrlimit(Resource::Nproc).current.map_or(wanted, |it| it.min(wanted)));
    Ok(Rlimit { current: most, maximum: most })
}

/// Calls that have one number on every architecture, and no name in `libc` on some.
const FCHMODAT2: i64 = 452;
const SETXATTRAT: i64 = 463;
const REMOVEXATTRAT: i64 = 466;

const REFUSED: &[&[i64]] = &[
    // The network. With io_uring, a child could open a socket without calling `socket`.
    &[libc::SYS_socket, libc::SYS_io_uring_setup],
    // Leaving the process group, which one signal ends as a whole.
    &[libc::SYS_setsid, libc::SYS_setpgid],
    // What is shared with the user's other processes, or outlasts the run.
    &[libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl, libc::SYS_mq_open, libc::SYS_mq_unlink],
    &[libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl],
    &[libc::SYS_semget, libc::SYS_semop, libc::SYS_semtimedop, libc::SYS_semctl],
    &[libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl],
    // The owners and attributes of files.
    &[libc::SYS_fchown, libc::SYS_fchownat, SETXATTRAT, REMOVEXATTRAT],
    &[libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr],
    &[libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr],
    #[cfg(target_arch = "x86_64")]
    &[libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat],
];

const SETTING_MODES: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

fn calls(sandbox: &Sandbox<'_>) -> Result<BpfProgram, BackendError> {
    /// On x86-64 each call has a second number, with this bit set.
    const X32: i64 = 1 << 30;
    let when = |argument, test, value| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Qword,
            test,
            value,
        )?])
    };
    let of_type = |kind: i32| when(1, SeccompCmpOp::MaskedEq(0xf), kind as u64);
    let modes = SETTING_MODES.iter().filter(|_| !sandbox.may_set_modes);
    let always = REFUSED.iter().copied().flatten().chain(modes).map(|&call| (call, Vec::new()));
    let sometimes = [
        // Runtimes use a pair of stream sockets as a pipe. A datagram could go to any local address.
        (libc::SYS_socketpair, vec![of_type(libc::SOCK_DGRAM)?, of_type(libc::SOCK_RAW)?]),
        // The times of a file that is named by its path.
        (libc::SYS_utimensat, vec![when(1, SeccompCmpOp::Ne, 0)?]),
    ];
    let both_numbers = |(call, rules): (i64, Vec<_>)| [(call | X32, rules.clone()), (call, rules)];
    let rules: BTreeMap<_, _> = always.chain(sometimes).flat_map(both_numbers).collect();
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    SeccompFilter::new(rules, SeccompAction::Allow, refuse, std::env::consts::ARCH.try_into()?)?
        .try_into()
}
