//! The optional power of a game to make up games for an engine.
//!
//! A script is run as a scenario that expects what the built-in engine does.

use std::fmt::Write;
use std::sync::Arc;

use super::Mark;
use super::rng::CaseRng;
use super::shrink::Weight;
use super::shrink::{Crop, thinned};
use super::{
    Action, Backend, Budget, Capabilities, Cell, GameSpec, Limits, Picture, Rule, SPAWN, Session,
    Setup, Size, Sizes, Turn, Value,
};

pub(crate) type Start = Arc<dyn ScriptSetup>;

pub(crate) trait Generator: Sync {
    /// A game of about `length` steps on a board of this `size`.
    fn script(&self, rng: &mut CaseRng, size: Size, length: usize, range: &Range) -> Script;
}

/// A set-up that can be written as text, and made simpler.
pub(crate) trait ScriptSetup: Setup {
    /// The lines that give its position.
    fn lines(&self) -> String;

    /// The readings that a script checks, while the game goes on or after it has `ended`.
    fn compared(&self, _ended: bool) -> &'static [&'static str] {
        &[]
    }

    /// How many things are on the board, and how large they are.
    fn load(&self) -> [u64; 2] {
        [0, 0]
    }

    /// The same board with fewer or smaller things on it.
    fn lighter(&self) -> Vec<Start> {
        Vec::new()
    }

    /// Games that get to what `steps` do in fewer of them, on a board that is laid out for that.
    fn shortcuts(&self, _steps: &[Action]) -> Vec<Script> {
        Vec::new()
    }

    /// None if the crop would cut what must stay whole.
    fn cropped(&self, _crop: &Crop<'_>) -> Option<Start> {
        None
    }

    /// A set-up that begins where `game`, which began with this one, is now.
    fn resumed(&self, _game: &dyn Session) -> Option<Start> {
        None
    }
}

/// The key of a table that [`Range::max_tile`] comes from.
pub(crate) const MAX_TILE: &str = "max-tile";

/// What an engine plays.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    pub rules: Vec<Rule>,
    pub size: Option<Size>,
    /// No number on the board is ever larger.
    pub max_tile: u64,
    /// Its table. The fields above have what the table says of them, and what the flags say.
    pub plays: Capabilities,
}

impl Default for Range {
    fn default() -> Self {
        Self { rules: Vec::new(), size: None, max_tile: 1 << 17, plays: Capabilities::default() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub setup: Start,
    pub steps: Vec<Action>,
    /// If not, only the end is checked, which is easier to read.
    pub checks_every_step: bool,
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        (&self.steps, self.checks_every_step) == (&other.steps, other.checks_every_step)
            && (*self.setup).equals(&*other.setup)
    }
}

pub(crate) fn start(setup: &dyn Setup) -> Box<dyn Session + '_> {
    setup.start(Backend::BuiltIn).expect("a built-in engine plays any set-up")
}

/// None if the rules don't allow the step.
pub(crate) fn play(game: &mut dyn Session, step: Action) -> Option<Action> {
    (game.ending().is_none() && game.apply(&step).is_ok()).then_some(step)
}

pub(crate) fn read(setup: &dyn Setup, game: &dyn Session, name: &str) -> Option<Value> {
    game.read(&setup.game().reading(name)?.1, &Budget::new(Limits::default())).ok()
}

impl Script {
    pub(crate) fn new(setup: Start, steps: Vec<Action>) -> Self {
        Self { setup, steps, checks_every_step: true }
    }

    /// The game after this many steps. None if one of them is not allowed.
    pub(crate) fn played(&self, steps: usize) -> Option<Box<dyn Session + '_>> {
        let mut game = start(&*self.setup);
        self.steps[..steps].iter().all(|&step| play(&mut *game, step).is_some()).then_some(game)
    }

    /// The script that begins after this many steps, if the game goes on.
    pub(crate) fn after(&self, steps: usize) -> Option<Self> {
        let game = self.played(steps).filter(|game| game.ending().is_none())?;
        let setup = self.setup.resumed(&*game)?;
        Some(Self { setup, steps: self.steps[steps..].to_vec(), ..*self })
    }

    pub(crate) fn weight(&self) -> Weight {
        let ([things, sum], area) = (self.setup.load(), self.setup.size().area() as u64);
        [self.steps.len() as u64, area + things, sum, self.checks_every_step.into()]
    }

    /// Simpler scripts within `range`, the boldest changes first.
    pub(crate) fn simpler(&self, range: &Range) -> Vec<Self> {
        let mut scripts = self.changes(range);
        scripts.push(Self { checks_every_step: false, ..self.clone() });
        scripts.retain(|it| it.within(range).is_some_and(|kept| kept.steps == it.steps));
        scripts
    }

    /// The same, with those whose steps the rules or `range` don't allow.
    pub(crate) fn changes(&self, range: &Range) -> Vec<Self> {
        /// Further back than this, a long game is begun anew at only a few places.
        const RECENT: usize = 200;
        let length = self.steps.len();
        let starts = (0..length).filter(|&kept| kept < RECENT || kept.is_power_of_two());
        // Most faults show in one step, from the state just before it.
        let mut scripts: Vec<_> = starts.filter_map(|kept| self.after(length - kept)).collect();
        scripts.extend(thinned(&self.steps).map(|steps| Self { steps, ..self.clone() }));
        let (size, sizes) = (self.setup.size(), &range.plays.sizes);
        // A board that is fitted to the engine's may as well be smaller.
        if range.size.is_none() && (*sizes == Sizes::Any || !sizes.has(size)) {
            let [rows, cols] = &[size.rows, size.cols].map(|side| (1..=side).collect::<Vec<_>>());
            scripts
                .extend(thinned(rows).filter_map(|rows| self.cropped(&Crop { rows: &rows, cols })));
            scripts
                .extend(thinned(cols).filter_map(|cols| self.cropped(&Crop { rows, cols: &cols })));
        }
        scripts
            .extend(self.setup.lighter().into_iter().map(|setup| Self { setup, ..self.clone() }));
        scripts.extend(self.setup.shortcuts(&self.steps));
        scripts
    }

    /// Without the steps that the rules or `range` don't allow. None if its start is out of range.
    pub(crate) fn within(&self, range: &Range) -> Option<Self> {
        let mut game = Some(start(&*self.setup)).filter(|game| range.holds(&**game))?;
        let mut steps = Vec::new();
        for &step in &self.steps {
            if range.allows(&*game, Some(&step)) && play(&mut *game, step).is_some() {
                if !range.holds(&*game) {
                    break;
                }
                steps.push(step);
            }
        }
        Some(Self { steps, ..self.clone() })
    }

    fn cropped(&self, crop: &Crop<'_>) -> Option<Self> {
        let setup = (crop.size().area() > 0).then(|| self.setup.cropped(crop))??;
        let steps = self.steps.iter().filter_map(|&step| match step {
            Action::Place(piece, cell) => crop.cell(cell).map(|cell| Action::Place(piece, cell)),
            step => Some(step),
        });
        Some(Self { setup, steps: steps.collect(), ..*self })
    }

    /// As a scenario. The steps are allowed.
    pub(crate) fn text(&self, name: &str) -> String {
        let (spec, mut game) = (self.setup.game(), start(&*self.setup));
        let mut text = format!("game {spec}\n{}\n", opening_lines(&*self.setup, spec));
        for &step in &self.steps {
            if self.checks_every_step {
                self.checks(&mut text, &*game);
            }
            play(&mut *game, step);
            text += &step_line(spec, step);
        }
        self.checks(&mut text, &*game);
        format!("scenario \"{name}\" {{\n{}}}\n", indented(&text))
    }

    /// What an engine may leave out has a line of its own, so that the rest is tried all the same.
    fn checks(&self, text: &mut String, game: &dyn Session) {
        *text +=
            &block(&format!("expect {}", self.setup.game().picture_keyword()), &game.picture());
        for name in self.setup.compared(game.ending().is_some()) {
            if let Some(value) = read(&*self.setup, game, name) {
                _ = writeln!(text, "{}", expectation(name, &value));
            }
        }
    }
}

/// The statement that checks that `reading` has `value`.
pub(crate) fn expectation(reading: &str, value: &Value) -> String {
    match value {
        Value::Truth(true) => format!("expect {reading}"),
        Value::Truth(false) => format!("expect not {reading}"),
        _ => format!("expect {reading} == {value}"),
    }
}

impl Range {
    pub(crate) fn of(plays: Option<&Capabilities>) -> Self {
        let plays = plays.cloned().unwrap_or_default();
        let (usual, rules) = (Self::default(), plays.rules.clone().unwrap_or_default());
        let stated = plays.limits.iter().find(|limit| limit.spec.key == MAX_TILE);
        let max_tile = stated.map_or(usual.max_tile, |limit| limit.value.clamp(4, usual.max_tile));
        Self { rules, max_tile, plays, ..usual }
    }

    pub(crate) fn holds(&self, game: &dyn Session) -> bool {
        let too_large = |&(_, mark): &_| matches!(mark, Mark::Number(tile) if tile > self.max_tile);
        !game.picture().marks().iter().any(too_large) && self.allows(game, None)
    }

    /// Whether the table's limits let `game` be as it is, and go on with the `next` action.
    pub(crate) fn allows(&self, game: &dyn Session, next: Option<&Action>) -> bool {
        !self.plays.limits.iter().any(|limit| limit.is_exceeded(game, next))
    }
}

/// The rules and the position of a set-up.
pub(crate) fn opening_lines(setup: &dyn ScriptSetup, game: &GameSpec) -> String {
    let (chance, mut text) = (setup.chance(), String::new());
    let rules = setup.rules().into_iter().chain(chance.spawns.then(|| SPAWN.example()));
    rules.for_each(|rule| _ = writeln!(text, "rule {rule}"));
    text + &if chance.opens { format!("{} new\n", game.picture_keyword()) } else { setup.lines() }
}

pub(crate) fn step_line(game: &GameSpec, step: Action) -> String {
    match step {
        Action::Move(direction) => format!("move {direction}\n"),
        Action::Tick => "tick\n".to_owned(),
        Action::Turn(Turn::Left) => "turn left\n".to_owned(),
        Action::Turn(Turn::Right) => "turn right\n".to_owned(),
        Action::Place(mark, cell) => match game.pieces().find(|piece| piece.1 == mark) {
            Some((name, _)) => format!("place {name} at {cell}\n"),
            None => format!("place {mark} at {cell}\n"),
        },
    }
}

/// Nothing, if there are no cells.
pub(crate) fn cells_line(keyword: &str, cells: &[Cell]) -> String {
    let list: String = cells.iter().map(|cell| format!(" {cell}")).collect();
    if cells.is_empty() { list } else { format!("{keyword}{list}\n") }
}

/// A picture, or its part if it has one.
pub(crate) fn block(keyword: &str, picture: &Picture) -> String {
    let (size, part) = (picture.size(), picture.part());
    let [first, last] = part.unwrap_or([Cell::new(1, 1), Cell::new(size.rows, size.cols)]);
    let mut widths = vec![1; size.cols];
    for (cell, mark) in picture.marks() {
        widths[cell.col - 1] = mark.width().max(widths[cell.col - 1]);
    }
    let at = part.map(|_| format!(" at {first}")).unwrap_or_default();
    let mut text = format!("{keyword}{at} {{\n");
    for row in first.row..=last.row {
        text.push(' ');
        for (mark, width) in picture.row(row).zip(&widths).take(last.col).skip(first.col - 1) {
            _ = write!(text, " {}{mark}", " ".repeat(width.saturating_sub(mark.width())));
        }
        text.push('\n');
    }
    text + "}\n"
}

pub(crate) fn indented(lines: &str) -> String {
    let indent = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") };
    lines.lines().map(indent).collect()
}
