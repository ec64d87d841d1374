//! The environment that a program and its compiler start in, and their sandbox.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::paths::canonical;
use crate::process::{CommandLine, ProcessError, Sandbox};

/// Variables that say where a toolchain is. A `*` stands for the rest of a name.
const LOCATING: &str = "PATH PATHEXT HOME USERPROFILE APPDATA LOCALAPPDATA PROGRAM* SYSTEM* WINDIR \
    COMSPEC XDG_* LD_LIBRARY_PATH DYLD_* LIBRARY_PATH COMPILER_PATH GCC_EXEC_PREFIX SDKROOT \
    DEVELOPER_DIR INCLUDE LIB JAVA_HOME KOTLIN_HOME PYTHONHOME CARGO_HOME RUSTUP_* PYENV_* JENV_* \
    NODENV_* ASDF_* MISE_* VOLTA_HOME CONDA_PREFIX CONDA_BUILD_SYSROOT NIX_*";

/// Variables that change what a runtime does or prints.
const DISTURBING: &str = "FORCE_COLOR NO_COLOR CLICOLOR* COLORTERM TERM GCC_COLORS LANG LANGUAGE \
    LC_* NODE_* PYTHON* PYPY* JAVA_TOOL_OPTIONS _JAVA_* JDK_JAVA* RUST_* MALLOC_* GLIBC_TUNABLES \
    ASAN_OPTIONS UBSAN_OPTIONS";

#[derive(Default)]
pub(super) struct Environment {
    /// The folder that the path of a command is relative to.
    pub home: PathBuf,
    /// Whether the command is the user's own, and so may need variables that scn does not know.
    pub is_custom: bool,
    pub variables: Vec<(&'static str, OsString)>,
    /// In a sandbox: what may be read, besides the system.
    pub readable: Option<Vec<PathBuf>>,
}

#[derive(PartialEq)]
pub(super) enum Role {
    Compiler,
    Program,
}

impl Environment {
    /// The command runs in `folder`, and keeps its temporary files there.
    pub(super) fn command(
        &self,
        line: &CommandLine,
        folder: &Path,
        role: Role,
    ) -> Result<Command, ProcessError> {
        let mut command = line.command(&self.home);
        for (name, _) in std::env::vars_os() {
            if !self.passes_on(&name.to_string_lossy().to_ascii_uppercase()) {
                command.env_remove(name);
            }
        }
        command.current_dir(folder).envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
        // Without a UTF-8 locale, Java finds no class that has a Korean name.
        command.env("LC_ALL", "C.UTF-8").envs(self.variables.iter().cloned());
        if let Some(readable) = &self.readable {
            let may_set_modes = role == Role::Compiler;
            Sandbox { readable, writable: folder, may_set_modes }.confine(&mut command)?;
        }
        Ok(command)
    }

    fn passes_on(&self, name: &str) -> bool {
        let fits = |it: &str| it.strip_suffix('*').map_or(name == it, |it| name.starts_with(it));
        let is_in = |list: &str| list.split(' ').any(fits);
        is_in(LOCATING) || (self.is_custom && self.readable.is_none() && !is_in(DISTURBING))
    }
}

/// The paths that `command` must be able to read in a sandbox. For `/opt/jdk/bin/java` that is all
/// of `/opt/jdk`. A folder that also holds the user's own files is never included.
pub(super) fn installation(command: &CommandLine, home: &Path) -> Vec<PathBuf> {
    let user = std::env::home_dir().unwrap_or_default();
    let own =
        [user.join(".local"), std::env::current_dir().unwrap_or_default(), std::env::temp_dir()];
    let own = own.map(|path| canonical(&path).unwrap_or(path));
    let is_private = |folder: &Path| {
        let folder = canonical(folder).unwrap_or_else(|_| folder.to_owned());
        folder.ends_with(".cargo") || own.iter().any(|own| own.starts_with(&folder))
    };
    let widen = |file: PathBuf| {
        let bin =
            file.parent().filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"));
        let prefix = bin.and_then(Path::parent).filter(|prefix| !is_private(prefix));
        prefix.unwrap_or(&file).to_owned()
    };
    let found = command.locate(home);
    let real = found.as_ref().and_then(|path| canonical(path).ok());
    found.into_iter().chain(real).map(widen).collect()
}
