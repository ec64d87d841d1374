//! An engine whose own game loop is tested, and the scenarios that show a flaw in that loop.

use std::fmt::Write;

use crate::check::File;
use crate::counterexample::{Judgement, SAVED};
use crate::interpreter::{self, Outcome};
use crate::model::real_loop::RealLoop;
use crate::model::script::{self, Range, ScriptSetup};
use crate::model::{Action, Backend, GameSpec, Limits, Mark, Picture};
use crate::plays::OwnRules;
use crate::process::engine::{Pool, PooledEngine};
use crate::syntax::Source;
use crate::{edit, games};

pub(super) struct OwnLoop<'a> {
    pub game: &'a GameSpec,
    pub real_loop: &'a dyn RealLoop,
    pub range: &'a Range,
    pub pool: &'a Pool,
    pub seed: u64,
    /// Where a scenario is to be saved.
    pub path: &'a str,
}

pub(super) struct Flaw {
    pub verdict: Judgement,
    pub message: String,
    /// A scenario that shows it, if one could be made, and how that went on the engine.
    pub shown: Option<Box<(File, Outcome)>>,
}

impl Flaw {
    pub(super) fn of(engine: &PooledEngine<'_>, message: String) -> Self {
        let verdict = engine.run_error().map_or(Judgement::WrongAnswer, Judgement::from);
        Self { verdict, message, shown: None }
    }
}

impl<'a> OwnLoop<'a> {
    pub(super) fn channel<'e>(&self, engine: &'e PooledEngine<'_>) -> OwnRules<'e>
    where
        'a: 'e,
    {
        OwnRules::new(engine, Some(&self.range.plays))
    }

    /// The lines of a scenario that plays `step` from `position`, and hold whatever is spawned.
    pub(super) fn one_tick(&self, position: &dyn ScriptSetup, step: Action) -> String {
        let mut game = script::start(position);
        let before = game.picture();
        let mut text = format!("rule spawn\n{}", position.lines());
        if let Some(Action::Move(direction)) = script::play(&mut *game, step) {
            _ = writeln!(text, "\nmove {direction}");
        }
        if self.real_loop.may_end(&*game) {
            return text + "expect time == 1\n";
        }
        if self.real_loop.must_spawn(position, &before, &*game) {
            text.push_str("expect spawned > 0\n");
        }
        let after = game.picture();
        let any_cell = after.size().cells().map(|cell| (cell, Mark::Any));
        let after = Picture::new(after.size(), after.marks().iter().copied().chain(any_cell));
        let keyword = self.game.picture_keyword();
        _ = writeln!(text, "expect {keyword} {{\n{after}\n}}");
        for name in position.compared(game.ending().is_some()) {
            let value = script::read(position, &*game, name);
            if let Some(value) = value.filter(|_| !self.real_loop.left_to_chance().contains(name)) {
                _ = writeln!(text, "expect {name} == {value}");
            }
        }
        text
    }

    /// Plays a scenario of these `lines` until it fails. Each name gives it another seed.
    pub(super) fn show(&self, lines: &str) -> Option<Flaw> {
        const TRIES: usize = 20;
        (1..=TRIES).find_map(|number| self.try_once(number, lines).err())
    }

    /// Returns whether the scenario was played.
    fn try_once(&self, number: usize, lines: &str) -> Result<bool, Flaw> {
        let rules: String = self.range.rules.iter().map(|rule| format!("rule {rule}\n")).collect();
        let text = format!(
            "{SAVED}scenario \"plays its own game loop, try {number}\" {{\ngame {}\n{rules}{lines}}}\n",
            self.game
        );
        let text = edit::format(&games::check_text(&*text)).unwrap_or(text);
        let (file, engine) =
            (games::check(self.path.to_owned(), None, Source::new(text)), self.pool.lend());
        let Some(scenario) = file.scenarios.first() else { return Ok(false) };
        let mut outcome = interpreter::run(
            scenario,
            Backend::Process(&self.channel(&engine)),
            Limits::default(),
            1,
        );
        let Some(evidence) = outcome.evidence_mut().filter(|_| !engine.declined()) else {
            return Ok(!engine.declined());
        };
        evidence.attachments = engine.attachments();
        Err(Flaw { shown: Some(Box::new((file, outcome))), ..Flaw::of(&engine, String::new()) })
    }

    /// Returns whether the engine answers `new`. An adapter that has never heard of it may crash.
    pub(super) fn open(&self) -> Result<bool, Flaw> {
        const OPENINGS: usize = 10;
        let (keyword, condition) = (self.game.picture_keyword(), self.real_loop.opening());
        for number in 1..=OPENINGS {
            match self.try_once(number, &format!("{keyword} new\nexpect {condition}\n")) {
                Ok(true) => {}
                Err(flaw) if flaw.verdict == Judgement::WrongAnswer => return Err(flaw),
                Ok(false) | Err(_) => return Ok(false),
            }
        }
        Ok(true)
    }
}
