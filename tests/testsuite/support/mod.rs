//! Runs the binary as a user would, in a folder of its own.

// Some of this is used only by the tests of one system.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

#[cfg(unix)]
pub mod terminal;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const SCN: &str = env!("CARGO_BIN_EXE_scn");

/// The header of the game that `tests/engines/boxes.py` plays.
pub const BOXES: &str = "game boxes\nsymbols \"_.#@$\"\naction move(direction)\n\
    reading pushes: number\nreading player: cell\nreading note: text\n";

/// A path in the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether a test that needs `programs` can run. Without one it says that it was skipped, but in
/// CI it fails. `import:NAME` stands for a package of Python.
pub fn have(programs: &[&str]) -> bool {
    let imports = |name: String| {
        let python = Command::new("python3").args(["-c", &format!("import {name}")]).output();
        python.is_ok_and(|it| it.status.success())
    };
    let is_there = |it: &str| {
        it.strip_prefix("import:").map_or_else(|| locate(it).is_some(), |it| imports(it.to_owned()))
    };
    let missing = programs.iter().find(|program| !is_there(program));
    missing.inspect(|program| skip(program)).is_none()
}

/// Windows comes with a `bash` and a `python3` that only offer to install the real ones.
fn locate(program: &str) -> Option<PathBuf> {
    let has_stubs = |folder: &PathBuf| {
        let name = folder.file_name().unwrap_or_default();
        ["System32", "WindowsApps"].iter().any(|it| name.eq_ignore_ascii_case(it))
    };
    let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path).filter(|folder| !has_stubs(folder));
    folders.map(|folder| folder.join(&file)).find(|path| path.is_file())
}

/// Says that the current test was skipped for want of `what`, or fails it in CI.
pub fn skip(what: &str) {
    assert!(std::env::var_os("CI").is_none(), "{what} is missing, and in CI every test must run");
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    // Not `eprintln!`, whose output the test harness hides when a test passes.
    _ = writeln!(std::io::stderr(), "skipped {test}: it needs {what}");
}

/// Keeps the caller's terminal and CI settings out of a test.
pub fn neutral(command: &mut Command) -> &mut Command {
    let settings = ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS", "GITHUB_WORKSPACE"];
    settings.iter().fold(command, |command, name| command.env_remove(name))
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        // On macOS the path leads through a link, and on Windows it may have short names.
        let parent = std::env::temp_dir().canonicalize().unwrap();
        let parent = parent.to_str().unwrap().trim_start_matches(r"\\?\");
        Self(tempfile::Builder::new().prefix("scn-test-").tempdir_in(parent).unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[cfg(unix)]
    pub fn write_script(&self, name: &str, body: &str) {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        self.make_executable(name);
    }

    #[cfg(unix)]
    pub fn make_executable(&self, name: &str) {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a file or a folder of the project here, under the same path.
    pub fn copy(&self, path: &str) {
        match fs::read_dir(project(path)) {
            Ok(entries) => entries.for_each(|entry| {
                self.copy(&format!("{path}/{}", entry.unwrap().file_name().display()))
            }),
            Err(_) => self.write(path, fs::read(project(path)).unwrap()),
        }
    }

    /// Any program, to be run in this folder.
    pub fn command(&self, program: &str) -> Command {
        // Windows would look in its own folders before those of the `PATH`.
        let located = if cfg!(windows) { locate(program) } else { None };
        let mut command = Command::new(located.unwrap_or_else(|| program.into()));
        neutral(&mut command).current_dir(self.0.path());
        command
    }

    pub fn scn(&self, args: &[&str]) -> Output {
        self.scn_with_input(args, "")
    }

    pub fn scn_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> Output {
        // Only Linux has a sandbox, and without one a class is not judged unasked.
        let is_unconfined = !cfg!(target_os = "linux") && args.first() == Some(&"judge");
        run(self.command(SCN).args(args).args(is_unconfined.then_some("--no-sandbox")), input)
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Output {
        status: output.status.code(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

#[derive(Debug)]
pub struct Output {
    /// None if a signal ended the process.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Either stream holds `text`, wherever its lines were wrapped.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.holds(text), "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.holds(text), "{text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    fn holds(&self, text: &str) -> bool {
        let words = |text: &str| {
            // Windows has its own slashes in paths, and its own quotes in commands.
            let text =
                if cfg!(windows) { &text.replace('\\', "/").replace('"', "'") } else { text };
            text.split_whitespace().filter(|&word| word != "|").collect::<Vec<_>>().join(" ")
        };
        words(&self.stdout).contains(&words(text)) || words(&self.stderr).contains(&words(text))
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}\n{}\n{}", self.stdout, self.stderr))
    }
}
