//! A command as a user writes it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

use super::{system, words};
use crate::text::is_word_part;

/// A command, split into words as a shell would, to be run without one. It has at least one word.
#[derive(Clone, Debug)]
pub(crate) struct CommandLine(Vec<String>);

impl FromStr for CommandLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = words::split(text).map_err(|why| why.to_string())?;
        if words.is_empty() { Err("the command is empty".into()) } else { Ok(Self(words)) }
    }
}

/// Shows the command without its secrets.
impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = self.map(without_secret).0;
        for (flag, value) in self.0.iter().zip(&mut shown[1..]) {
            if takes_a_secret(flag) && !flag.contains('=') && !value.starts_with('-') {
                HIDDEN.clone_into(value);
            }
        }
        f.write_str(&words::join(&shown))
    }
}

const HIDDEN: &str = "***";

/// Whether `text` ends in a flag such as `--token` or `--api-key`.
fn takes_a_secret(text: &str) -> bool {
    let flag = text.split_whitespace().next_back().unwrap_or_default().to_lowercase();
    let ends = ["token", "secret", "password", "key"];
    flag.starts_with('-') && ends.iter().any(|end| flag.ends_with(end))
}

/// Hides all of `word` after its first `NAME=`, since in a script for `sh -c` only a shell can tell
/// where the value ends. A path does not count as a name, and a flag only if it takes a secret.
pub(super) fn without_secret(word: &str) -> String {
    let ends_a_name = |&at: &usize| {
        let before = word[..at].trim_end_matches(is_word_part);
        let is_variable = before.len() < at && !before.ends_with(['-', ':', '/', '\\']);
        is_variable || takes_a_secret(&word[..at])
    };
    let sign = word.match_indices('=').map(|(at, _)| at).find(ends_a_name);
    let space = word.match_indices(' ').map(|(at, _)| at).find(|&at| takes_a_secret(&word[..at]));
    let end = sign.into_iter().chain(space).min();
    end.map_or_else(|| word.to_owned(), |at| format!("{}{HIDDEN}", &word[..=at]))
}

impl CommandLine {
    pub(crate) fn of(program: &Path) -> Self {
        Self(vec![program.display().to_string()])
    }

    pub(crate) fn words(&self) -> &[String] {
        &self.0
    }

    pub(crate) fn program(&self) -> &str {
        &self.0[0]
    }

    pub(crate) fn map(&self, fill: impl Fn(&str) -> String) -> Self {
        Self(self.0.iter().map(|word| fill(word)).collect())
    }

    pub(crate) fn with_arguments(mut self, arguments: &[impl ToString]) -> Self {
        self.0.extend(arguments.iter().map(ToString::to_string));
        self
    }

    /// The file that [`Self::command`] would start.
    pub(crate) fn locate(&self, home: &Path) -> Option<PathBuf> {
        let program = PathBuf::from(self.command(home).get_program());
        // An absolute path takes the place of the folder that it is joined to.
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let mut paths = std::env::split_paths(&folders).map(|folder| folder.join(&program));
        paths.find(|path| path.is_file() && system::is_executable(path))
    }

    /// A program that is given by a path, and not just by name, is relative to `home`.
    pub(crate) fn command(&self, home: &Path) -> Command {
        let program = PathBuf::from(self.program());
        let by_path = program.components().count() > 1;
        let program = if by_path { home.join(program) } else { program };
        #[cfg(windows)]
        let program = system::program_file(program);
        let mut command = Command::new(program);
        command.args(&self.0[1..]);
        command
    }
}

#[cfg(test)]
mod tests {
    use super::{CommandLine, without_secret};

    #[test]
    fn a_flag_for_a_secret_is_shown_without_its_value() {
        let line = "./e --token=a --API-Key b -Dpassword=c --key -v --keys wasd token d";
        let shown = line.parse::<CommandLine>().unwrap().to_string();
        assert_eq!(
            shown.replace('\'', ""),
            "./e --token=*** --API-Key *** -Dpassword=*** --key -v --keys wasd token d"
        );
    }

    #[test]
    fn only_the_value_of_a_name_is_hidden() {
        assert_eq!(without_secret("API_KEY=a=b c"), "API_KEY=***");
        assert_eq!(without_secret("cd x && KEY='a b' ./e"), "cd x && KEY=***");
        assert_eq!(without_secret("./e --token a b"), "./e --token ***");
        assert_eq!(without_secret("--env=KEY=a"), "--env=KEY=***");
        for word in ["--size=4", "-XX:TieredStopAtLevel=1", "runs/n=4/e.py", "=", "e.py"] {
            assert_eq!(without_secret(word), word);
        }
    }
}
