//! Runs Windows programs in a Wine of the tests' own, with no display.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use crate::support::{Folder, Output, have, project, run, skip};

const COMPILER: &str = "x86_64-w64-mingw32-gcc";

pub struct Wine {
    scn: String,
    /// Holds the drive `C:`, and the programs that were built.
    home: PathBuf,
    /// Keeps Wine running until the tests end and its input closes. If each command started Wine
    /// anew, Wine's services would hold that command's output open.
    _shell: Option<Child>,
}

impl Wine {
    /// None if the test is to be skipped.
    pub fn get() -> Option<&'static Self> {
        const SCN: &str = "SCN_FOR_WINDOWS";
        static WINE: LazyLock<Wine> = LazyLock::new(|| Wine::start(std::env::var(SCN).unwrap()));
        if std::env::var_os(SCN).is_none() {
            skip("SCN_FOR_WINDOWS, which .ci/steps/80-windows.sh sets");
            return None;
        }
        have(&["wine", COMPILER]).then(|| &*WINE)
    }

    fn start(scn: String) -> Self {
        let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine");
        fs::create_dir_all(&home).unwrap();
        // nextest starts a process for each test.
        let turn = fs::File::create(home.join("lock")).unwrap();
        turn.lock().unwrap();
        let (wine, folder) = (Self { scn, home, _shell: None }, Folder::new());
        let silent = |words: &[&str]| {
            let mut command = wine.command(&folder, words);
            command.current_dir(&wine.home).stdout(Stdio::null()).stderr(Stdio::null());
            command.stdin(Stdio::piped()).spawn().unwrap()
        };
        let boot = || assert!(silent(&["cmd", "/c", "exit"]).wait().unwrap().success());
        boot();
        let shell = silent(&["cmd"]);
        boot();
        wine.compile("random.c", "drive_c/windows/system32/bcryptprimitives.dll", &["-shared"]);
        wine.compile("engine.c", "engine.exe", &[]);
        wine.compile("actor.c", "actor.exe", &[]);
        wine.compile("parent.c", "parent.exe", &["-lshlwapi"]);
        wine.compile("../mistakes/snake.c", "snake.exe", &[r#"-DMISTAKE="""#, "-w"]);
        let mistake = r#"-DMISTAKE="rows-and-columns-swapped""#;
        wine.compile("../mistakes/snake.c", "wrong-snake.exe", &[mistake, "-w"]);
        Self { _shell: Some(shell), ..wine }
    }

    fn compile(&self, source: &str, name: &str, flags: &[&str]) {
        let draft = self.home.join("draft").with_extension(Path::new(name).extension().unwrap());
        let mut compiler = Command::new(COMPILER);
        compiler.args(["-Wall", "-Werror"]).arg(project("tests/windows").join(source)).args(flags);
        run(compiler.arg("-o").arg(&draft), "").exits(0);
        fs::rename(draft, self.home.join(name)).unwrap();
    }

    /// Puts a program that was built into `folder`, as `name`.
    pub fn install(&self, program: &str, folder: &Folder, name: &str) {
        folder.write(name, fs::read(self.home.join(program)).unwrap());
    }

    /// The folder that is the drive `C:`. Every other path of Linux is on `Z:`.
    pub fn drive_c(&self) -> PathBuf {
        self.home.join("drive_c")
    }

    pub fn command(&self, folder: &Folder, words: &[&str]) -> Command {
        // Wine is not to download .NET or a browser, write menus, or debug a crash.
        const TURNED_OFF: &str = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=";
        let mut command = folder.command("wine");
        command.args(words).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env("WINEPREFIX", &self.home).env("WINEDLLOVERRIDES", TURNED_OFF);
        command.env("WINEDEBUG", "-all").env("LC_ALL", "C.UTF-8");
        command
    }

    /// Its status comes by way of `parent.c`, which says why.
    pub fn scn_command(&self, folder: &Folder, args: &[&str]) -> Command {
        let [parent, scn] = [&self.home.join("parent.exe"), Path::new(&self.scn)].map(windows_path);
        self.command(folder, &[&[&*parent, &scn], args].concat())
    }

    /// With no parent in between, so that a signal reaches scn.
    pub fn bare_scn_command(&self, folder: &Folder, args: &[&str]) -> Command {
        self.command(folder, &[&[&*self.scn], args].concat())
    }

    pub fn scn(&self, folder: &Folder, args: &[&str]) -> Output {
        run(&mut self.scn_command(folder, args), "")
    }

    /// Has `cmd` run a command that starts with `scn`.
    pub fn paste(&self, folder: &Folder, line: &str) -> Output {
        let own_folder = Path::new(&self.scn).parent().unwrap();
        folder.write("pasted.cmd", format!("@{line}\r\n"));
        let mut command = self.command(folder, &["cmd", "/c", "pasted.cmd"]);
        run(command.env("WINEPATH", windows_path(own_folder)), "")
    }
}

pub fn windows_path(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', r"\")
}
