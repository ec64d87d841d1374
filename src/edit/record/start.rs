//! The set-up with which a recording begins.

use std::path::Path;

use super::RecordError;
use super::destination::Destination;
use super::line::Line;
use super::position::Position;
use crate::check::File;
use crate::files::real;
use crate::games;
use crate::model::rng::CaseRng;
use crate::model::{
    Chance, GameSpec, Observation, Picture, Playable, ReadingKind, Rule, Size, Sizes, Value,
};
use crate::powers::real_loop::RealLoop;
use crate::printer;
use crate::runner::{Case, Engine, Suite, relative};
use crate::syntax::Span;
use crate::text::{all_of, composed, quote};

/// What a game begins with.
pub(crate) struct Start<'a> {
    /// The scenario at whose end it begins. Without one the game is new.
    pub from: Option<Case<'a>>,
    pub size: Option<Size>,
    pub rules: Vec<Rule>,
    pub seed: u64,
    /// Whether what is spawned stays.
    pub spawns: bool,
}

/// The scenario of `game` with this id or name.
pub(crate) fn find<'a>(suite: &'a Suite, game: &str, id: &str) -> Result<Case<'a>, RecordError> {
    let wanted = composed(id);
    let name = wanted.split_once("::").map(|(_, name)| name);
    let of_game = || suite.cases().filter(|case| case.scenario.game().name == game);
    let named = |name| of_game().filter(move |case| composed(&case.scenario.name) == name);
    let by_id = of_game().find(|case| composed(&case.id()) == wanted);
    // The path in an id may also be typed from another folder than that of the settings.
    let is_in_file = |case: &Case<'_>| {
        id.split_once("::").is_some_and(|(path, _)| case.file.path == Some(real(Path::new(path))))
    };
    let by_path = || named(name?).find(is_in_file);
    match (by_id.or_else(by_path), &named(&*wanted).collect::<Vec<_>>()[..]) {
        (Some(case), _) | (None, &[case]) => Ok(case),
        (None, []) => Err(RecordError::NoSuchScenario { game: game.into(), id: id.into() }),
        (None, all) => Err(RecordError::SeveralScenarios(all.iter().map(Case::id).collect())),
    }
}

/// The header of a new file at `out`. It gives `game` the declarations of the `model` file.
pub(crate) fn header_for(game: &str, model: Option<&File>, out: &Path) -> String {
    let plain = format!("game {game}\n");
    let Some(File { declarations, source, path: Some(path), .. }) = model else { return plain };
    let Some(symbols) = declarations.symbols.filter(|_| games::named(game).is_none()) else {
        // A `use` would bring in that file's rules too.
        return plain
            + &declarations.game(game).map(|it| it.spec.declaring_lines()).unwrap_or_default();
    };
    // The file with the `symbols` will do if it declares all the rest too.
    let file_of = |span: Span| source.used_file(span).map_or(path, |used| &used.path);
    let names = declarations.readings.iter().map(|it| it.0);
    let names = names.chain(declarations.options.iter().map(|it| it.0));
    let mut names = names.chain(declarations.actions.iter().map(|it| it.0));
    let has_all = names.all(|name| file_of(name) == file_of(symbols));
    let used = if has_all { file_of(symbols) } else { path };
    format!("use {}\n", Value::Text(relative(used, &real(out).with_file_name("")).into()))
}

pub(super) fn real_loop(game: &GameSpec) -> Option<&'static dyn RealLoop> {
    games::named(&game.name)?.real_loop()
}

pub(super) struct Opening {
    pub lines: Vec<Line>,
    /// A message for the player, if one is needed.
    pub note: Option<String>,
}

/// Writes the set-up of one [`Start`].
pub(super) struct Opener<'a> {
    pub start: &'a Start<'a>,
    pub to: &'a Destination,
    pub engine: &'a Engine,
    pub name: &'a str,
}

impl Opener<'_> {
    pub(super) fn open(&self) -> Result<Opening, RecordError> {
        let Self { start, to, engine, .. } = *self;
        let plays = engine.plays.of(&to.game);
        let own = || start.from.map_or(start.rules.clone(), |case| case.scenario.setup.rules());
        let rules = plays.and_then(|plays| plays.rules.clone()).unwrap_or_else(own);
        if let Some(case) = start.from {
            return self.resume(case, &rules);
        }
        let Some(real_loop) = real_loop(&to.game) else {
            // Only the engine knows all that is in its new game, such as a stack of tiles to come.
            return self.kept_new(&rules);
        };
        let mut note = None;
        if engine.pool.is_some() && start.size.is_none() {
            match self.opened(&rules) {
                Ok(new) => {
                    return self
                        .drawn(&new, &rules)
                        .or_else(|why| self.kept_new(&rules).or(Err(why)));
                }
                Err(why) => note = Some(format!("scn has drawn the first board, since {why}")),
            }
        }
        let playable = Playable { size: start.size, ..Playable::of(plays) };
        let usual = real_loop.usual_size();
        let size = start.size.unwrap_or(match &playable.table.sizes {
            Sizes::Listed(sizes) if !sizes.contains(&usual) => sizes[0],
            _ => usual,
        });
        let picture = real_loop.new_game(&mut CaseRng::for_case(start.seed, 0), size, &playable);
        Ok(Opening {
            lines: self.set_up(&picture.ok_or(RecordError::TooSmall(size))?, &rules)?,
            note,
        })
    }

    fn resume(&self, case: Case<'_>, rules: &[Rule]) -> Result<Opening, RecordError> {
        let end = Position::after_steps(case, self.engine)
            .map_err(|why| RecordError::NoEnd(Box::new(why)))?;
        if let Some(ending) = end.ending {
            return Err(RecordError::NoStart(ending));
        }
        let in_force = self.in_force(&self.set_up(&end.picture, rules)?)?;
        let overruled = self.engine.plays.of(&self.to.game).is_some_and(|it| it.rules.is_some());
        match in_force.into_iter().find(|rule| !overruled && !rules.contains(rule)) {
            Some(rule) => Err(RecordError::OtherRule { file: self.to.name.clone(), rule }),
            None => self.drawn(&end, rules),
        }
    }

    /// `board new` or `map new`, after its seed.
    fn new_lines(&self, rules: &[Rule]) -> Result<Vec<Line>, RecordError> {
        let new = Line::Text(format!("{} new", self.to.game.picture_keyword()));
        let seed = Line::seed(Chance { seed: self.start.seed, ..Chance::default() });
        Ok([vec![seed], self.with_rules(new, rules)?].concat())
    }

    fn opened(&self, rules: &[Rule]) -> Result<Observation, RecordError> {
        self.after(&self.new_lines(rules)?)
    }

    fn after(&self, lines: &[Line]) -> Result<Observation, RecordError> {
        Position::after_steps(self.to.unfinished(self.name, lines)?.case(), self.engine)
    }

    /// The engine's own opening, with a check that shows it to the reader.
    fn kept_new(&self, rules: &[Rule]) -> Result<Opening, RecordError> {
        let open = || self.opened(rules).map_err(|why| RecordError::NoOpening(Box::new(why)));
        let picture = open()?.picture;
        if open()?.picture != picture {
            return Err(RecordError::UnseededOpening);
        }
        let mut lines = self.new_lines(rules)?;
        lines.push(Line::expect_picture(&self.to.game, &picture));
        Ok(Opening { lines, note: None })
    }

    /// The picture of `wanted`, and a line for each reading that does not follow from that.
    fn drawn(&self, wanted: &Observation, rules: &[Rule]) -> Result<Opening, RecordError> {
        let game = &self.to.game;
        let mut lines = self.set_up(&wanted.picture, rules)?;
        let from = self.start.from.filter(|_| game.is_declared()).map(|it| it.scenario);
        let seeded = from.filter(|it| it.depends_on_seed());
        lines.splice(..0, seeded.map(|it| Line::seed(it.setup.chance())));
        let options = self.start.from.iter().flat_map(|case| &case.scenario.options);
        lines.extend(options.map(|(name, value)| Line::Text(printer::set(name, value))));
        let mut now = self.after(&lines).or_else(|_| {
            // The picture may depend on a layer, such as one of hidden things that its numbers count.
            let layers = wanted.readings.iter().filter(|(_, value)| value.picture().is_some());
            lines.extend(layers.map(|(name, layer)| Line::Text(printer::set(name, layer))));
            self.after(&lines)
        })?;
        let mut lost = Vec::new();
        if now.picture.body() != wanted.picture.body() {
            return Err(RecordError::NoStart("a picture does not show all of the body".to_owned()));
        }
        for (name, value) in &wanted.readings {
            let line = match game.reading(name).map(|(spec, _)| spec.kind) {
                _ if now.reading(name) == Some(value) => continue,
                _ if game.single_extras.contains(&name.as_str()) => format!("{name} {value}"),
                Some(ReadingKind::Declared) => printer::set(name, value),
                _ => continue,
            };
            let longer = [&lines[..], &[Line::Text(line)]].concat();
            match self.after(&longer) {
                Ok(position) => (lines, now) = (longer, position),
                Err(_) => lost.push(quote(name)),
            }
        }
        let note =
            (!lost.is_empty()).then(|| format!("the engine can't be given {}", all_of(lost)));
        Ok(Opening { lines, note })
    }

    fn set_up(&self, picture: &Picture, rules: &[Rule]) -> Result<Vec<Line>, RecordError> {
        self.with_rules(Line::picture(&self.to.game, picture), rules)
    }

    /// `board`, after a line for each of the rules that the header lacks.
    fn with_rules(&self, board: Line, rules: &[Rule]) -> Result<Vec<Line>, RecordError> {
        // A board may be invalid without its rules, and then all of them are written.
        let given = self.in_force(std::slice::from_ref(&board)).unwrap_or_default();
        let missing = rules.iter().filter(|rule| !given.contains(rule));
        let lines: Vec<_> =
            missing.map(|rule| Line::Text(format!("rule {rule}"))).chain([board]).collect();
        self.in_force(&lines).map(|_| lines)
    }

    fn in_force(&self, lines: &[Line]) -> Result<Vec<Rule>, RecordError> {
        Ok(self.to.unfinished(self.name, lines)?.case().scenario.setup.rules())
    }
}
