//! The file that a recording is added to. Its header counts for the recording too.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::RecordError;
use super::line::{Line, statements};
use crate::check::File;
use crate::edit::{self, SaveError, layout};
use crate::files::{is_stream, real, write_whole};
use crate::games;
use crate::model::{GameSpec, Value};
use crate::runner::{Case, relative};
use crate::syntax::tree::game_name;
use crate::syntax::{Outline, Source};
use crate::text::{composed, is_blank};

pub(crate) struct Destination {
    /// The path with its links resolved.
    path: PathBuf,
    /// The path as ids give it.
    pub name: String,
    /// The game, with what the header declares.
    pub game: Arc<GameSpec>,
    /// The header to write if the file has no statement yet.
    new_header: String,
    header: String,
    header_names_game: bool,
}

impl Destination {
    pub(crate) fn open(
        typed: &Path,
        root: &Path,
        game: &str,
        new_header: String,
    ) -> Result<Self, RecordError> {
        if typed.as_os_str() == "-" || typed.is_dir() || is_stream(typed) {
            return Err(RecordError::NoFile(typed.display().to_string()));
        }
        let path = real(typed);
        Self::of(&read(relative(&path, root), &path)?, path, game, new_header)
    }

    fn of(file: &File, path: PathBuf, game: &str, new_header: String) -> Result<Self, RecordError> {
        let name = file.name.clone();
        let header = match is_bare(file) {
            true => new_header.clone(),
            false => file.source[Outline::of(&file.source).header].to_owned(),
        };
        let alone = valid(games::check(name.clone(), Some(path.clone()), Source::new(&header)))?;
        let named = game_name(&alone.header.statements).map(|name| &alone.source[name]);
        if let Some(other) = named.filter(|named| !named.eq_ignore_ascii_case(game)) {
            return Err(RecordError::OtherGame { file: name, game: other.to_owned() });
        }
        let Some(game) = alone.declarations.game(game).map(|game| game.spec.clone()) else {
            return Err(RecordError::Undeclared { file: name, game: game.to_owned() });
        };
        Ok(Self { path, name, game, new_header, header, header_names_game: named.is_some() })
    }

    /// The `wanted` name, or without one a name that is free.
    pub(crate) fn free_name(&self, wanted: Option<&str>) -> Result<String, RecordError> {
        let file = read(self.name.clone(), &self.path)?;
        let is_taken =
            |name: &str| file.scenarios.iter().any(|it| composed(&it.name) == composed(name));
        let mut numbered = (1..).map(|number| format!("recording {number}"));
        match wanted.map(str::to_owned) {
            Some(name) if is_taken(&name) => Err(RecordError::NameTaken { file: file.name, name }),
            Some(name) => Ok(name),
            None => Ok(numbered.find(|name| !is_taken(name)).unwrap_or_default()),
        }
    }

    /// As [`Self::draft`], but adds a check that always holds, since a scenario needs one.
    pub(super) fn unfinished(&self, name: &str, lines: &[Line]) -> Result<Draft, RecordError> {
        self.draft(name, &[lines, &[Line::Text("expect true".to_owned())]].concat())
    }

    pub(super) fn draft(&self, name: &str, lines: &[Line]) -> Result<Draft, RecordError> {
        let game = (!self.header_names_game).then(|| format!("game {}\n", self.game));
        let text = format!(
            "{}\nscenario {} {{\n{}{}\n}}\n",
            self.header,
            Value::Text(name.into()),
            game.unwrap_or_default(),
            statements(&self.game, lines).join("\n")
        );
        let file = games::check(self.name.clone(), Some(self.path.clone()), Source::new(text));
        match (file.errors.first(), &file.scenarios[..]) {
            (Some(error), _) => Err(RecordError::Invalid(error.clone())),
            (None, [one]) if one.setup.chance().spawns => Err(RecordError::Spawns(file.name)),
            (None, [_]) => Ok(Draft(file)),
            (None, _) => Err(RecordError::NoStatement),
        }
    }

    /// Adds the scenario if it `passes` under the header as that is now, since the file may have
    /// been edited during the game. The file's old text stays as it is.
    pub(super) fn append(
        &self,
        name: &str,
        lines: &[Line],
        passes: impl FnOnce(Case<'_>) -> Result<(), RecordError>,
    ) -> Result<(), RecordError> {
        let file = read(self.name.clone(), &self.path)?;
        let now = Self::of(&file, self.path.clone(), &self.game.name, self.new_header.clone())?;
        let draft = now.draft(&self.free_name(Some(name))?, lines)?;
        passes(draft.case())?;
        let added = draft.formatted(is_bare(&file));
        write(&file, &self.path, &joined(file.source.text(), &added))
            .map_err(|why| RecordError::Unsaved(self.name.clone(), why))
    }
}

/// The header and one scenario, checked as if they were all that the file holds.
pub(super) struct Draft(File);

impl Draft {
    pub(super) fn case(&self) -> Case<'_> {
        Case { file: &self.0, scenario: &self.0.scenarios[0] }
    }

    /// The scenario in the standard layout, with the header or without.
    pub(super) fn formatted(&self, with_header: bool) -> String {
        let whole =
            Source::new(edit::format(&self.0).unwrap_or_else(|| self.0.source.text().to_owned()));
        let start = if with_header { 0 } else { Outline::of(&whole).header.end() };
        whole.text()[start..].replace("\r\n", "\n").replace('\r', "\n")
    }
}

/// `added` after `old` and an empty line, with the line ends of `old`.
fn joined(old: &str, added: &str) -> String {
    let end = layout::line_end(old);
    let content = old.trim_end_matches(is_blank);
    let ends_there = old[content.len()..].matches(end).count();
    let missing = if content.is_empty() { 0 } else { 2_usize.saturating_sub(ends_there) };
    format!("{old}{}{}", end.repeat(missing), added.replace('\n', end))
}

fn write(file: &File, path: &Path, text: &str) -> Result<(), SaveError> {
    let bytes = edit::encode(file, text)?;
    // More text can change the guess at an encoding, and with it what the old bytes mean.
    if !Source::read(&bytes[..]).is_ok_and(|again| again.text() == text) {
        return Err(SaveError::Encoding);
    }
    match path.exists() {
        true => edit::save(file, text),
        false => Ok(write_whole(path, |out| out.write_all(&bytes))?),
    }
}

/// A file that does not exist is empty.
fn read(name: String, path: &Path) -> Result<File, RecordError> {
    let source =
        Source::open_or_empty(path).map_err(|error| RecordError::BadFile(name.clone(), error))?;
    valid(games::check(name, Some(path.to_owned()), source))
}

fn valid(file: File) -> Result<File, RecordError> {
    let Some(error) = file.errors.first() else { return Ok(file) };
    let line =
        error.span.map(|span| format!(":{}", file.source.line_of(file.source.own_place(span))));
    Err(RecordError::BadFile(file.name.clone() + &line.unwrap_or_default(), error.clone()))
}

/// Whether `file` holds nothing but comments.
fn is_bare(file: &File) -> bool {
    let File { header, scenarios, setups, uses, .. } = file;
    header.statements.is_empty() && scenarios.is_empty() && setups.all.is_empty() && uses.is_empty()
}
