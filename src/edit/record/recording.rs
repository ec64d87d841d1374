//! A recording in progress: lines are added and taken back, and at last it is saved.

use super::RecordError;
use super::destination::Destination;
use super::line::{Line, statements};
use super::position::Position;
use super::start::{Opener, Opening, Start, real_loop};
use crate::model::rng::CaseRng;
use crate::model::{
    Action, Cell, DeclaredAction, GameSpec, LimitSpec, Mark, Observation, Spawns, Value,
};
use crate::printer;
use crate::runner::{Case, Engine};

pub(crate) struct Recording<'a> {
    to: Destination,
    engine: &'a Engine,
    name: String,
    seed: u64,
    spawns: bool,
    lines: Vec<Line>,
    /// An entry for the set-up, and one for each thing that the player has done.
    entries: Vec<Entry>,
}

struct Entry {
    /// How many lines there were after it.
    lines: usize,
    position: Position,
    /// What was spawned and placed.
    placed: Vec<(Cell, Mark)>,
    /// Whether the engine has spawned by itself, here or earlier.
    engine_spawns: bool,
}

/// A message for the player, if one is needed.
type Note = Option<String>;

impl<'a> Recording<'a> {
    pub(crate) fn begin(
        start: &Start<'_>,
        to: Destination,
        name: String,
        engine: &'a Engine,
    ) -> Result<(Self, Note), RecordError> {
        let Opening { lines, note } = Opener { start, to: &to, engine, name: &name }.open()?;
        let position = Position::after(to.unfinished(&name, &lines)?.case(), engine, None)?;
        let first =
            Entry { lines: lines.len(), position, placed: Vec::new(), engine_spawns: false };
        let takes_place = engine.plays.of(&to.game).and_then(|it| it.limit(&LimitSpec::PLACE));
        let spawns = start.spawns && takes_place != Some(0);
        Ok((Self { to, engine, name, seed: start.seed, spawns, lines, entries: vec![first] }, note))
    }

    pub(crate) fn game(&self) -> &GameSpec {
        &self.to.game
    }

    pub(crate) fn file(&self) -> &str {
        &self.to.name
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Whether the player has done nothing.
    pub(crate) fn is_empty(&self) -> bool {
        self.entries.len() == 1
    }

    fn last(&self) -> &Entry {
        &self.entries[self.entries.len() - 1]
    }

    pub(crate) fn position(&self) -> &Observation {
        &self.last().position.shown
    }

    /// The actions that the engine lists as legal now, if it lists them.
    pub(crate) fn legal(&self) -> Option<&[DeclaredAction]> {
        self.last().position.legal.as_deref()
    }

    /// The position before the latest thing that was done.
    pub(crate) fn previous(&self) -> Option<&Observation> {
        self.entries.iter().rev().nth(1).map(|entry| &entry.position.shown)
    }

    pub(crate) fn placed(&self) -> &[(Cell, Mark)] {
        &self.last().placed
    }

    pub(crate) fn statements(&self) -> Vec<String> {
        statements(self.game(), &self.lines)
    }

    /// The readings that a check may hold.
    pub(crate) fn readings(&self) -> impl Iterator<Item = &(String, Value)> {
        let position = self.position();
        let is_checked = |name| self.game().is_usually_checked(name, position.ending.is_some());
        position.readings.iter().filter(move |(name, _)| is_checked(name))
    }

    /// Where the recording would end with `more` lines.
    fn with(&self, more: &[Line]) -> Result<Position, RecordError> {
        let draft = self.to.unfinished(&self.name, &[&self.lines, more].concat())?;
        if draft.case().scenario.has_random_actions() {
            return Err(RecordError::RandomPlay);
        }
        Position::after(draft.case(), self.engine, Some(&self.last().position))
    }

    fn push(&mut self, lines: Vec<Line>, position: Position) -> &mut Entry {
        let engine_spawns = self.last().engine_spawns;
        self.lines.extend(lines);
        self.entries.push_mut(Entry {
            lines: self.lines.len(),
            position,
            placed: Vec::new(),
            engine_spawns,
        })
    }

    /// Adds `line` and a `place` for all that it spawns, or nothing if the scenario would not pass.
    pub(crate) fn add(&mut self, line: Line) -> Result<Note, RecordError> {
        let mut position = match self.with(std::slice::from_ref(&line)) {
            Ok(position) => position,
            Err(error) => return self.add_refusal(line, error),
        };
        let spawns = self.spawns && position.shown.tick > self.position().tick;
        let by_engine = spawns && !position.shown.spawned.is_empty();
        let placed = if !spawns || position.shown.ending.is_some() {
            Vec::new()
        } else if by_engine {
            position.shown.spawned.clone()
        } else {
            Vec::from_iter(self.own_spawn(&position))
        };
        let places = placed.iter().map(|&(cell, mark)| Line::Action(Action::Place(mark, cell)));
        let lines: Vec<_> = [line].into_iter().chain(places).collect();
        if !placed.is_empty() {
            position = self.with(&lines)?;
        }
        let stands_in = self.engine.pool.is_some() && !by_engine && !placed.is_empty();
        let is_first = self.entries.iter().all(|entry| entry.placed.is_empty());
        let entry = self.push(lines, position);
        (entry.placed, entry.engine_spawns) = (placed, entry.engine_spawns || by_engine);
        Ok((stands_in && is_first)
            .then(|| "the engine spawns nothing here, so scn does".to_owned()))
    }

    /// What the built-in game would spawn, for an engine that leaves spawning to its caller.
    fn own_spawn(&self, position: &Position) -> Option<(Cell, Mark)> {
        let stated = self.engine.plays.of(self.game()).and_then(|plays| plays.spawns.as_ref());
        // No rule says what a declared action spawns.
        let (after, is_declared) = (&position.shown, position.follows_declared_action);
        // An engine may spawn nothing while a piece is left on the board, or once the game is won.
        let has_piece = |(_, piece)| after.picture.count(piece) > 0;
        let may_wait = self.engine.pool.is_some() && self.game().pieces().any(has_piece);
        if is_declared || may_wait || self.last().engine_spawns || stated == Some(&Spawns::No) {
            return None;
        }
        let mut rng = CaseRng::for_case(self.seed, after.tick as usize);
        real_loop(self.game())?.spawn(&mut rng, &self.position().picture, &after.picture)
    }

    /// A step that the engine answers with an error is recorded as one that it must refuse.
    fn add_refusal(&mut self, step: Line, error: RecordError) -> Result<Note, RecordError> {
        let RecordError::Failed { message, refusal: Some(words), .. } = &error else {
            return Err(error);
        };
        let step = statements(self.game(), &[step]).concat();
        // Words that a scenario can't hold, or that differ each time, are left out.
        for words in [words.as_str(), ""] {
            let line = vec![Line::Text(printer::expect_refused(words, &step))];
            let Ok(position) = self.with(&line) else { continue };
            if !self.lines.ends_with(&line) {
                self.push(line, position);
            }
            return Ok(Some(format!("{message}; recorded as `expect refused`")));
        }
        Err(error)
    }

    /// Whether the reading of this name has had another value since the latest check, or the start.
    fn has_changed(&self, name: &str, now: &Value) -> bool {
        let ends_in_check =
            |entry: &Entry| self.lines[..entry.lines].last().is_some_and(Line::is_check);
        let checked = self.entries.iter().rposition(ends_in_check).unwrap_or(0);
        self.entries[checked..].iter().any(|entry| entry.position.shown.reading(name) != Some(now))
    }

    /// A check of the picture and of the readings, without those that can't be written or fail.
    fn checks(&self) -> Result<(Vec<Line>, Note), RecordError> {
        let picture = Line::expect_picture(self.game(), &self.position().picture);
        // A declared game may have many readings, most of which have nothing to do with these steps.
        let is_news = |(name, value): &&(String, Value)| {
            !self.game().is_declared() || self.has_changed(name, value)
        };
        let readings = self
            .readings()
            .filter(is_news)
            .map(|(name, value)| Line::Check(printer::expect_reading(name, value)));
        let mut lines: Vec<_> = [picture].into_iter().chain(readings).collect();
        let Err(error) = self.with(&lines) else { return Ok((lines, None)) };
        lines.retain(|line| self.with(std::slice::from_ref(line)).is_ok());
        match lines.is_empty() {
            true => Err(error),
            false => Ok((lines, Some(format!("a part of the check is left out: {error}")))),
        }
    }

    pub(crate) fn check(&mut self) -> Result<Note, RecordError> {
        let (lines, note) = self.checks()?;
        let mut latest = self.lines.iter().rev().take_while(|line| line.is_check());
        if self.lines.ends_with(&lines)
            || (lines.len() == 1 && latest.any(|line| *line == lines[0]))
        {
            return Ok(Some("this position has its check already".to_owned()));
        }
        self.push(lines, self.last().position.clone());
        Ok(note)
    }

    /// Takes back the latest thing that was done, if there is one.
    pub(crate) fn take_back(&mut self) -> bool {
        let any = !self.is_empty();
        self.entries.truncate(self.entries.len() - usize::from(any));
        self.lines.truncate(self.last().lines);
        any
    }

    /// Returns the id of the new scenario. Steps at the end that nothing checks get a check.
    pub(crate) fn save(&self, name: &str) -> Result<String, RecordError> {
        let is_checked = self.lines.last().is_some_and(Line::is_check);
        let last = if is_checked { Vec::new() } else { self.checks()?.0 };
        self.to.append(name, &[&self.lines[..], &last].concat(), |case| {
            Position::after(case, self.engine, Some(&self.last().position)).map(drop)
        })?;
        Ok(Case::id_of(self.file(), name))
    }

    /// The scenario so far, for when it can't be saved. The engine is not asked.
    pub(crate) fn text(&self) -> String {
        let mut lines = self.lines.clone();
        if !lines.last().is_some_and(Line::is_check) {
            lines.push(Line::expect_picture(self.game(), &self.position().picture));
        }
        match self.to.draft(&self.name, &lines) {
            Ok(draft) => draft.formatted(false),
            Err(_) => statements(self.game(), &lines).join("\n"),
        }
    }
}
