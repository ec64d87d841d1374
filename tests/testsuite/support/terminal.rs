//! Runs a command in a pseudo-terminal, which tmux provides and keeps the screen of.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{Folder, SCN, run};

/// What is printed after the command: its status, and whether the terminal's modes are as before.
const ENDED: &str = "ended with ";

/// A tmux server of its own, with one window of 80 x 24. Dropping it ends them.
pub struct Terminal {
    socket: PathBuf,
    _home: Folder,
}

impl Terminal {
    /// `command` is a line for `sh`, which finds `scn` on its path.
    pub fn start(folder: &Folder, command: &str) -> Self {
        let home = Folder::new();
        let path = std::env::var("PATH").unwrap();
        let script = r#"PATH=$1; modes=$(stty -g); sh -c "$2"; status=$?
            [ "$modes" = "$(stty -g)" ] && modes=restored; echo "$3$status, $modes"; read -r line"#;
        let mut tmux = folder.command("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"]).arg(home.path("socket"));
        tmux.args(["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", script, "sh"]);
        tmux.arg(format!("{}:{path}", Path::new(SCN).parent().unwrap().display()));
        run(tmux.args([command, ENDED]).env_remove("TMUX"), "").exits(0);
        Self { socket: home.path("socket"), _home: home }
    }

    /// Starts `scn play`, and waits until it takes keys.
    #[track_caller]
    pub fn play(folder: &Folder, args: &str) -> Self {
        let terminal = Self::start(folder, &format!("echo $$ > pid; exec scn play {args}"));
        terminal.shows("q quit");
        terminal
    }

    pub fn tmux(&self, args: &[&str]) -> String {
        run(std::process::Command::new("tmux").arg("-uS").arg(&self.socket).args(args), "").stdout
    }

    /// Keys with spaces between them, named as in tmux. Any other word is typed.
    pub fn press(&self, keys: &str) -> &Self {
        self.tmux(&[vec!["send-keys", "--"], keys.split(' ').collect()].concat());
        self
    }

    pub fn write(&self, text: &str) -> &Self {
        self.tmux(&["send-keys", "-l", "--", text]);
        self
    }

    /// Waits until the screen `fits`, and returns it.
    #[track_caller]
    pub fn wait(&self, what: &str, fits: impl Fn(&str) -> bool) -> String {
        let started = Instant::now();
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]);
            if fits(&screen) {
                return screen;
            }
            assert!(started.elapsed().as_secs() < 60, "no {what} on the screen:\n{screen}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Waits for `text`, wherever its lines are wrapped.
    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.wait(&format!("{text:?}"), |screen| words(screen).contains(&words(text)));
        self
    }

    /// Waits for the command to end with this status, and with the terminal as it was.
    #[track_caller]
    pub fn ends(&self, status: i32) -> &Self {
        let screen = self.wait("end", |screen| screen.contains(ENDED));
        assert!(screen.contains(&format!("{ENDED}{status}, restored")), "{screen}");
        let flags = self.tmux(&["display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}"]);
        assert_eq!(flags, "0 1 1\n", "the alternate screen, the cursor and wrapping");
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}
