//! `scn stress` on an engine whose table has `spawns`: the example engines, with a slip put in.

use std::fs;

use crate::support::{Folder, Output, have, project};

const TILES: &str = "size = \"4x4\"\nspawns = { 2 = 0.9, 4 = 0.1 }";
const SNAKES: &str = "rules = []\nmin-length = 3\nmax-apples = 1\nspawns = true";

struct Engine {
    game: &'static str,
    folder: Folder,
}

impl Engine {
    /// Each of `slips` replaces some text of the game or its adapter.
    fn of(game: &'static str, table: &str, slips: &[(&str, &str)]) -> Option<Self> {
        let (language, program, files) = match game {
            "2048" => ("python", "python3", ["adapter.py", "game.py"]),
            _ => ("javascript", "node", ["adapter.mjs", "game.mjs"]),
        };
        let path = |name| project(&format!("examples/engines/{language}/{name}"));
        let mut texts = files.map(|name| fs::read_to_string(path(name)).unwrap());
        for (right, wrong) in slips {
            let text = texts.iter_mut().find(|text| text.contains(right)).expect(right);
            *text = text.replace(right, wrong);
        }
        let settings = format!("engine = \"{program} {}\"\n[plays.{game}]\n{table}\n", files[0]);
        let folder =
            Folder::with(&[(files[0], &texts[0]), (files[1], &texts[1]), ("scn.toml", &settings)]);
        have(&[program]).then_some(Self { game, folder })
    }

    /// One generated case is too few to show any of these slips.
    fn stress(&self) -> Output {
        self.folder.scn(&[
            "stress",
            self.game,
            "--seed",
            "1",
            "--cases",
            "1",
            "--reply-timeout",
            "30",
        ])
    }

    /// The saved scenario passes on the built-in engine, and fails on this one.
    fn is_shown(&self, message: &str) {
        self.stress().exits(1).says(message);
        self.folder.scn(&["run", "scn-failures"]).exits(1).says(message);
        fs::remove_file(self.folder.path("scn.toml")).unwrap();
        self.folder.scn(&["run", "scn-failures"]).exits(0);
    }
}

fn tiles(right: &str, wrong: &str) -> Option<Engine> {
    Engine::of("2048", TILES, &[(right, wrong)])
}

#[test]
fn right_engines_pass() {
    let seeded_alike = [(r#"random.seed(request.get("seed"))"#, "random.seed(1)")];
    let without_new = [(r#"in ("start", "new")"#, r#"== "start""#)];
    let odd_board = format!("{SNAKES}\nsize = \"7x9\"");
    for (game, table, slips, said) in [
        ("2048", TILES, &seeded_alike[..], "8 whole games, and 3000 spawns passed"),
        ("2048", "spawns = true\nlacks = [\"new\"]", &without_new, "It does not answer `new`"),
        ("snake", SNAKES, &[], "4 whole games"),
        ("snake", &odd_board, &[], "1 whole game"),
    ] {
        Engine::of(game, table, slips).map(|engine| engine.stress().exits(0).says(said));
    }
}

#[test]
fn unfair_spawns_are_found() {
    for (right, wrong, said) in [
        ("random.random() < 0.1", "True", "3000 of 3000 spawns were a 4"),
        ("random.random() < 0.1", "random.random() < 0.5", "of 3000 spawns were a 4"),
        ("random.random() < 0.1", "random.random() < 0.05", "of 3000 spawns were a"),
        ("random.choice(", "min(", "3000 of 3000 spawns were on the first free cell"),
        (
            "r, c = random.choice([",
            "r, c = random.choice([(0, 0)] * 9 * (not self.board[0][0]) + [",
            "spawns were on",
        ),
        (
            "r, c = random.choice([",
            "at = random.randrange(16)\n        r, c = \
             (lambda free: min(free, key=lambda it: (it[0] * 4 + it[1] - at) % 16))([",
            "spawns were right after a taken cell, going by rows",
        ),
    ] {
        tiles(right, wrong)
            .map(|engine| engine.stress().exits(1).says(said).never_says("compiler"));
    }
    let only_twos = Engine::of("2048", "spawns = { 2 = 1 }", &[]);
    only_twos.map(|engine| engine.stress().exits(1).says("a 4, which `spawns` gives no chance"));

    let first_free = "const n = [...Array(this.width * this.height).keys()].find((n) => \
        !taken.some(at({ x: n % this.width, y: Math.floor(n / this.width) })));\n\
        const [x, y] = [n % this.width, Math.floor(n / this.width)]; //";
    let snake = Engine::of("snake", SNAKES, &[("const [x, y] =", first_free)]);
    snake.map(|engine| engine.stress().exits(1).says("were on the first free cell"));
}

#[test]
fn an_engine_that_never_spawns_fails_only_if_its_table_says_that_it_does() {
    let silent = [
        ("self.spawn() if self.board != before else None", "None"),
        (r#"reply["spawned"] ="#, "_ ="),
    ];
    Engine::of("2048", TILES, &silent).inspect(|engine| engine.is_shown("table has `spawns`"));
    Engine::of("2048", "spawns = false", &silent).map(|engine| engine.stress().exits(0));
    let starved = Engine::of("snake", SNAKES, &[("return this.growApple()", "return []")]);
    starved.inspect(|engine| engine.is_shown("table has `spawns`"));
}

#[test]
fn a_fault_that_takes_a_whole_game_to_show_is_saved_with_all_its_moves() {
    let tiring = [
        ("self.goal = goal\n", "self.goal = goal\n        self.moves = 0\n"),
        (
            "        if self.stops_at_goal",
            "        self.moves += 1\n        self.score += self.moves == 30\n        if self.stops_at_goal",
        ),
    ];
    Engine::of("2048", TILES, &tiring).inspect(|engine| {
        engine.stress().says("at tick 30,");
        engine.is_shown("`score` is");
    });
}

#[test]
fn wrong_play_late_in_the_test_of_chance_is_found() {
    let late = "        self.score += len(self.history) == 2000\n        if self.stops_at_goal";
    let engine = tiles("        if self.stops_at_goal", late);
    engine.inspect(|engine| engine.is_shown("`score` is 1, expected 0"));
    // The whole games have at most 40 meals.
    let stunted = "{ if ((this.meals = (this.meals ?? 0) + 1) === 100) this.snake.pop(); \
        return this.growApple(); }";
    Engine::of("snake", SNAKES, &[("return this.growApple()", stunted)]).map(|engine| {
        engine.stress().exits(1).says("at tick 100,").says("`length` is 102, expected 103")
    });
}

#[test]
fn the_opening_and_the_end_of_a_game_are_played() {
    let empty = tiles("        game.spawn()\n", "");
    empty.inspect(|engine| engine.is_shown("`tiles` is 0"));
    let endless = tiles("all(map(all, self.board)) and not has_pair", "False");
    endless.inspect(|engine| engine.is_shown("`over` is false, expected true"));
    let full = "if (taken.length >= this.width * this.height) throw Error(\"no room\");\nwhile (";
    let crashing = Engine::of("snake", SNAKES, &[("while (", full)]);
    crashing.inspect(|engine| engine.is_shown("no room"));
}

#[test]
fn an_opening_that_breaks_or_has_no_possible_board_fails() {
    let opening = r#"Game.new(request.get("win"))"#;
    tiles(opening, "Game.old()").inspect(|engine| engine.is_shown("AttributeError"));
    let three = tiles(opening, "Game([[3, 0, 0, 0]] + [[0] * 4] * 3, 0, None)");
    three.inspect(|engine| engine.is_shown("has a 3 at (1,1)"));
    let over = tiles("over=game.is_over()", r#"over=game.is_over() or request["op"] == "new""#);
    over.inspect(|engine| engine.is_shown("not over"));
    let misspelt = Engine::of("snake", SNAKES, &[("Game.opening()", "Game.opens()")]);
    misspelt.inspect(|engine| engine.is_shown("TypeError"));

    let never_heard_of_it =
        [(r#"in ("start", "new")"#, r#"== "start""#), (r#"in ("place", "remove")"#, r#"!= """#)];
    Engine::of("2048", TILES, &never_heard_of_it).inspect(|engine| engine.is_shown("KeyError"));

    let second_time = [
        (opening, "Game.new(None) if (opened := opened + 1) < 2 else Game.old()"),
        ("for line in sys.stdin:", "opened = 0\nfor line in sys.stdin:"),
        (r#"in ("place", "remove")"#, r#"!= """#),
    ];
    let engine = Engine::of("2048", TILES, &second_time);
    engine.map(|engine| engine.stress().exits(1).says("AttributeError"));
}

#[test]
fn a_game_that_is_declined_halfway_does_not_count_as_played() {
    let tiring = [
        ("        game.stops_at_goal =", "        moves = 0\n        game.stops_at_goal ="),
        (
            r#"    elif request["op"] == "move":"#,
            r#"    elif request["op"] == "move" and (moves := moves + 1) > 20:
        reply["unsupported"] = "the history is full"
    elif request["op"] == "move":"#,
        ),
    ];
    Engine::of("2048", TILES, &tiring).map(|engine| {
        engine.stress().exits(1).says("played 0 whole games").says("turned down 9 more cases")
    });
}
