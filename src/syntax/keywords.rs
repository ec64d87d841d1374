//! The meaning of each statement, and where it may stand. The grammar alone decides what parses.

use crate::text::leading_word;

#[derive(Debug)]
pub(crate) struct Keyword {
    pub name: &'static str,
    pub example: &'static str,
    pub place: Place,
    pub meaning: &'static str,
}

/// Where a statement may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// Outside any scenario.
    Top,
    /// Before the first scenario.
    Header,
    /// In the header, or before a scenario's first step.
    Shared,
    /// Before a scenario's first step.
    Opening,
    /// After the set-up, also inside `repeat`.
    Step,
    /// In a scenario, but not inside `repeat`.
    Scenario,
    /// In the header or in a scenario, but not inside `repeat`.
    Anywhere,
}

impl Place {
    pub(crate) fn fits_header(self) -> bool {
        matches!(self, Self::Header | Self::Shared | Self::Anywhere)
    }
}

const fn keyword(
    name: &'static str,
    example: &'static str,
    place: Place,
    meaning: &'static str,
) -> Keyword {
    Keyword { name, example, place, meaning }
}

/// The more common of two similar words comes first, so that it wins a tie for "did you mean".
#[rustfmt::skip]
pub(crate) const KEYWORDS: &[Keyword] = &[
    keyword("scenario", "scenario \"a name\" {", Place::Top, "Begins a scenario: a set-up, then steps and checks."),
    keyword("expect", "expect time == 2", Place::Step, "Checks a condition, a picture or a body at this point of the scenario."),
    keyword("move", "move left, up", Place::Step, "Plays one tick for each direction: `up`, `down`, `left`, `right`, or runs such as `LLUR`."),
    keyword("game", "game NAME", Place::Shared, "Says which game is played."),
    keyword("board", "board { 2 2 / . 4 }", Place::Opening, "Draws the tiles. `.` is an empty cell, and in a check `?` matches any. `board new` is the engine's own opening, and `board random 4 x 4` a generated one."),
    keyword("map", "map { > H . A }", Place::Opening, "Draws the board, with a character for each cell. `map new` is the engine's own opening, `map random 8 x 8` a generated one, and `map \"FILE\"` a level of a declared game."),
    keyword("size", "size 4 x 7", Place::Opening, "Sets up an empty board, rows by columns. In a game with a head, that is at (1,1)."),
    keyword("input", "input \"case.in\"", Place::Opening, "Sets the game up from the judge's format, in a file or between braces."),
    keyword("tick", "tick 5", Place::Step, "Plays one tick, or that many."),
    keyword("run", "run until length == 3", Place::Step, "Plays until the game ends, or `until` a condition holds."),
    keyword("turn", "turn left", Place::Step, "Turns the heading left or right now. It takes no tick."),
    keyword("turns", "turns 3 D, 15 L", Place::Opening, "Lists the turns that are due after these ticks: `L` is left, and `D` or `R` right."),
    keyword("place", "place 2 at (1,4)", Place::Step, "Puts a tile, or an `apple`, on an empty cell. It takes no tick."),
    keyword("play", "play 50", Place::Step, "Plays up to this many random ticks. It ends early when the game is over, or `until` a condition holds. `of` lists the actions or steps to draw from."),
    keyword("repeat", "repeat 10 {", Place::Step, "Repeats the steps and `expect` lines inside it."),
    keyword("always", "always time < 10", Place::Anywhere, "Checks that a condition is true after the set-up and after every tick."),
    keyword("never", "never over", Place::Anywhere, "Checks that a condition is false after the set-up and after every tick."),
    keyword("eventually", "eventually over", Place::Scenario, "Checks that a condition is true after the set-up or after at least one tick."),
    keyword("at", "at 3 expect time == 3", Place::Scenario, "Tries an `expect` right after that tick. Tick 0 is the set-up."),
    keyword("examples", "examples {", Place::Scenario, "Holds a table. Its first row names the `$columns`, and each further row is a scenario."),
    keyword("tags", "tags smoke, two-words", Place::Shared, "Gives labels, which `--tag` and `--skip-tag` select by."),
    keyword("rule", "rule wrap", Place::Shared, "Turns on optional rules of the game."),
    keyword("score", "score 10", Place::Opening, "Sets the score to start from."),
    keyword("body", "body (1,3) (1,2)", Place::Opening, "Lists the cells of the body, head first."),
    keyword("apples", "apples (3,4) (2,5)", Place::Opening, "Puts apples on these cells."),
    keyword("walls", "walls (2,2)", Place::Opening, "Puts walls on these cells."),
    keyword("heading", "heading down", Place::Opening, "Sets the direction in which the head starts."),
    keyword("skip", "skip \"the reason\"", Place::Opening, "Skips the scenario. scn still checks it for errors."),
    keyword("symmetric", "symmetric", Place::Shared, "Plays the scenario in all eight turnings and mirrorings of its board, or only its `rotations`, or its mirror `left-right` or `up-down`."),
    keyword("cases", "cases 200", Place::Shared, "Says how often a random scenario is played. The default is 100."),
    keyword("xfail", "xfail \"the reason\"", Place::Opening, "Says that the scenario is known to fail. If it does not, this line fails."),
    keyword("do", "do feed 3", Place::Step, "Asks the engine to perform a declared action. It takes a tick."),
    keyword("set", "set health 7", Place::Opening, "Gives an option its value, or a declared reading its first one."),
    keyword("seed", "seed 7", Place::Shared, "Gives the engine this seed in the first case, whatever `--seed` says."),
    keyword("use", "use \"team.scn\"", Place::Header, "Brings in the header of another file, with its set-ups. The path is relative to this file."),
    keyword("setup", "setup crowded {", Place::Header, "Names a set-up, which may go on with steps and checks, for `given` to put into scenarios."),
    keyword("given", "given crowded", Place::Step, "Puts the lines of a `setup` in its place."),
    keyword("reading", "reading health: number", Place::Header, "Declares a value that the engine reports: a `number`, `decimal`, `bool`, `text`, `cell` or `direction`, or a `list of` or `set of` one of them. One with arguments is asked for when a check needs it."),
    keyword("action", "action feed(number)", Place::Header, "Declares an action that the engine performs, with the types of its arguments. A range such as `1..7` is a number that `play` can draw."),
    keyword("symbols", "symbols \".#@\"", Place::Header, "Declares a game of your own by the characters of its maps, the empty cell first, or as `symbols numbers` or `symbols words`."),
    keyword("let", "let before = time", Place::Step, "Keeps a value, or with `map` or `board` the picture, for later checks."),
    keyword("layer", "layer hidden: numbers", Place::Header, "Declares a further picture that the engine reports. `board NAME { … }` or `map NAME { … }` sets it up and checks it."),
    keyword("option", "option lives: number", Place::Header, "Declares a value that `set` gives the engine at the start, and that is never reported."),
];

pub(crate) fn find(word: &str) -> Option<&'static Keyword> {
    KEYWORDS.iter().find(|keyword| keyword.name.eq_ignore_ascii_case(word))
}

/// The keyword that `statement` starts with.
pub(super) fn leading(statement: &str) -> Option<&'static Keyword> {
    find(leading_word(statement))
}
