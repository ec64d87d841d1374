//! An engine whose own game loop is tested, and the scenarios that show a flaw in that loop.

use std::fmt::Write;

use crate::capabilities::OwnRules;
use crate::check::File;
use crate::interpreter::{self, Outcome};
use crate::model::protocol::Channel;
use crate::model::real_loop::RealLoop;
use crate::model::script::{self, Range, ScriptSetup};
use crate::model::{Action, Backend, GameSpec, Limits, Mark, Picture};
use crate::process::engine::{Pool, PooledEngine};
use crate::search::{Judgement, SAVED};
use crate::syntax::Source;
use crate::{edit, games};

const DECLINES_NEW: &str = "It does not answer `new`, so its opening was not tested.";
const BREAKS_ON_NEW: &str = "It breaks on `new`, so its opening was not tested. That would be a \
    failure if it answered `unsupported` to requests that it does not know.";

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
        let verdict = engine.run_error().unwrap_or(Judgement::WrongAnswer);
        Self { verdict, message, shown: None }
    }
}

impl<'a> OwnLoop<'a> {
    pub(super) fn channel<'e>(&self, engine: &'e PooledEngine<'_>) -> OwnRules<'e>
    where
        'a: 'e,
    {
        OwnRules::new(engine, self.game, Some(&self.range.plays))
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

    /// Returns why the opening was not tested, if it was not.
    pub(super) fn open(&self) -> Result<Option<&'static str>, Flaw> {
        const OPENINGS: usize = 10;
        let checks = self.real_loop.opening().iter().map(|it| format!("expect {it}\n"));
        let lines = format!("{} new\n{}", self.game.picture_keyword(), checks.collect::<String>());
        for number in 1..=OPENINGS {
            match self.try_once(number, &lines) {
                Ok(true) => {}
                Ok(false) => return Ok(Some(DECLINES_NEW)),
                // An adapter that has never heard of `new` may break on it.
                Err(flaw)
                    if number == 1
                        && flaw.verdict != Judgement::WrongAnswer
                        && !self.declines_the_unknown() =>
                {
                    return Ok(Some(BREAKS_ON_NEW));
                }
                Err(flaw) => return Err(flaw),
            }
        }
        Ok(None)
    }

    fn declines_the_unknown(&self) -> bool {
        let engine = self.pool.lend();
        <dyn Channel>::ask_unknown(&engine, &self.game.name).is_err() && engine.declined()
    }
}
