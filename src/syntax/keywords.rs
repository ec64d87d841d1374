//! What each statement is for, to give hints with. The grammar alone decides what parses.

pub(crate) struct Keyword {
    pub name: &'static str,
    pub example: &'static str,
}

const fn keyword(name: &'static str, example: &'static str) -> Keyword {
    Keyword { name, example }
}

/// The more common of two similar words comes first, so that it wins a tie for "did you mean".
pub(crate) const KEYWORDS: &[Keyword] = &[
    keyword("scenario", "scenario \"a name\" {"),
    keyword("expect", "expect time == 2"),
    keyword("move", "move left, up"),
    keyword("game", "game 2048"),
    keyword("board", "board { 2 2 / . 4 }"),
    keyword("map", "map { > H . A }"),
    keyword("size", "size 4 x 7"),
    keyword("input", "input \"case.in\""),
    keyword("tick", "tick 5"),
    keyword("run", "run until length == 3"),
    keyword("turn", "turn left"),
    keyword("turns", "turns 3 D, 15 L"),
    keyword("place", "place 2 at (1,4)"),
    keyword("repeat", "repeat 10 {"),
    keyword("always", "always time < 10"),
    keyword("never", "never over"),
    keyword("eventually", "eventually over"),
    keyword("at", "at 3 expect time == 3"),
    keyword("examples", "examples {"),
    keyword("tags", "tags smoke, two-words"),
    keyword("rule", "rule wrap"),
    keyword("score", "score 10"),
    keyword("body", "body (1,3) (1,2)"),
    keyword("apples", "apples (3,4) (2,5)"),
    keyword("walls", "walls (2,2)"),
    keyword("heading", "heading down"),
    keyword("skip", "skip \"the reason\""),
    keyword("xfail", "xfail \"the reason\""),
];

pub(crate) fn find(word: &str) -> Option<&'static Keyword> {
    KEYWORDS.iter().find(|keyword| keyword.name.eq_ignore_ascii_case(word))
}
