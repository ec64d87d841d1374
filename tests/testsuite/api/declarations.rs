//! Declarations on Rust engines, and a report as data.

use crate::support::Folder;
use scn_runner::declared::{self, Grid};
use scn_runner::snake::{self, Fate};
use scn_runner::{Cell, Direction, EngineError, EngineValue, Report, Runner, Status, game2048};

struct Lights {
    rows: Vec<Vec<char>>,
    presses: i64,
}

impl Lights {
    fn start(setup: &declared::Setup) -> Result<Self, EngineError> {
        let rows = setup.symbols().iter().map(|row| row.chars().collect()).collect();
        Ok(Self {
            rows,
            presses: setup.value("presses").and_then(|it| it.as_number()).unwrap_or(0),
        })
    }

    fn press(&mut self, at: Cell) -> Result<(), &'static str> {
        assert!(at.row <= self.rows.len(), "no such row");
        if !self.rows.concat().contains(&'O') {
            return Err("the puzzle is solved");
        }
        for (cells, row) in self.rows.iter_mut().zip(1..) {
            for (cell, col) in cells.iter_mut().zip(1..) {
                if at.row.abs_diff(row) + at.col.abs_diff(col) <= 1 {
                    *cell = if *cell == 'O' { '.' } else { 'O' };
                }
            }
        }
        self.presses += 1;
        Ok(())
    }
}

impl declared::Engine for Lights {
    fn perform(&mut self, _action: &str, args: &[EngineValue]) -> Result<(), EngineError> {
        self.press(args[0].as_cell().unwrap()).map_err(EngineError::new)
    }

    fn grid(&self) -> Grid {
        Grid::Symbols(self.rows.iter().map(String::from_iter).collect())
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        (name == "presses").then(|| self.presses.into())
    }
}

/// The report on a file with a scenario for each of these bodies.
fn report(header: &str, bodies: &[&str], engines: fn(Runner) -> Runner) -> Report {
    let scenario = |(index, body)| format!("scenario \"{index}\" {{\n{body}\n}}\n");
    let text: String = bodies.iter().enumerate().map(scenario).collect();
    let folder = Folder::with(&[("a.scn", &format!("{header}\n{text}"))]);
    engines(Runner::new(folder.path("a.scn"))).run().unwrap_or_else(|report| report)
}

fn statuses(report: &Report) -> Vec<Status> {
    report.results().iter().map(|result| result.status).collect()
}

const LIGHTS: &str = "game lights\nsymbols \".O\"\naction press(cell)\nreading presses: number";

#[test]
fn a_declared_game_is_played_and_its_results_are_data() {
    let bodies = [
        "map { O O . }\nexpect presses == 1",
        "map { O O . }\nset presses 6\ndo press (1,1)\nexpect presses == 7 and count(\".\") == 3\n\
         expect refused \"solved\" do press (1,1)",
        "map { O }\nexpect refused do press (2,1)",
        "map { O }\nexpect over",
    ];
    let report = report(LIGHTS, &bodies, |runner| runner.declared("lights", Lights::start));
    let expected = [Status::Failed, Status::Passed, Status::Failed, Status::Skipped];
    assert_eq!(statuses(&report), expected, "{report}");
    let [wrong, _, panics, skipped] = report.results() else { panic!("{report}") };
    assert!(wrong.id.ends_with("a.scn::0"));
    let failure = &wrong.failures[0];
    assert_eq!((failure.line, failure.tick), (7, 0));
    assert_eq!((failure.expected.as_deref(), failure.actual.as_deref()), (Some("1"), Some("0")));
    assert!(panics.failures[0].message.contains("no such row"));
    assert!(skipped.skip_reason.as_ref().unwrap().contains("`over`"));
}

#[test]
fn an_engine_plays_only_the_game_of_its_name() {
    let engines = |runner: Runner| runner.declared("sokoban", Lights::start);
    assert_eq!(statuses(&report(LIGHTS, &["map { O }\nexpect moved"], engines)), [Status::Skipped]);
    assert_eq!(report(LIGHTS, &["map { x }\nexpect moved"], engines).invalid_files().len(), 1);
}

/// One cell, whose tile an action multiplies. Past 8 it refuses, but too late.
struct Tile(u64);

impl game2048::Engine for Tile {
    fn slide(&mut self, _: Direction) -> Result<(), EngineError> {
        Err(EngineError::new("stuck"))
    }

    fn place(&mut self, _: Cell, _: u64) -> Result<(), EngineError> {
        Err(EngineError::new("full"))
    }

    fn tile(&self, _: Cell) -> u64 {
        self.0
    }

    fn value(&self, _: &str) -> Option<EngineValue> {
        Some((self.0 as f64 / 8.0).into())
    }

    fn perform(&mut self, _: &str, args: &[EngineValue]) -> Result<(), EngineError> {
        self.0 *= args[0].as_number().unwrap().unsigned_abs();
        if self.0 > 8 { Err(EngineError::new("too large")) } else { Ok(()) }
    }
}

#[test]
fn a_check_sees_what_a_refused_step_left_behind() {
    let bodies = [
        "board { 2 }\ndo times 2\nexpect refused \"stuck\" move up\nexpect share == 0.5 and time == 1",
        "board { 2 }\nexpect refused do times 8\nexpect board { 2 }",
        "board { 2 }\nset share 1\nexpect max == 2",
    ];
    let header = "game 2048\nreading share: decimal\naction times(number)";
    let report = report(header, &bodies, |runner| runner.game2048(|_| Ok(Tile(2))));
    assert_eq!(statuses(&report), [Status::Passed, Status::Failed, Status::Failed], "{report}");
}

/// It takes every step and changes nothing, and panics when it is asked for a declared reading.
struct Careless;

impl game2048::Engine for Careless {
    fn slide(&mut self, _: Direction) -> Result<(), EngineError> {
        Ok(())
    }

    fn place(&mut self, _: Cell, _: u64) -> Result<(), EngineError> {
        Ok(())
    }

    fn tile(&self, _: Cell) -> u64 {
        2
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        panic!("no {name} here")
    }

    fn opening(_: u32) -> Result<Vec<Vec<u64>>, EngineError> {
        Ok(vec![vec![2]])
    }
}

fn failure_of_careless(header: &str, body: &str) -> String {
    let report = report(header, &[body], |runner| runner.game2048(|_| Ok(Careless)));
    assert_eq!(statuses(&report), [Status::Failed], "{report}");
    report.results()[0].failures[0].message.clone()
}

#[test]
fn a_panic_in_a_declared_reading_is_the_engines_failure() {
    let header = "game 2048\nreading coins: number";
    let message = failure_of_careless(header, "board { 2 }\nexpect coins == 1");
    assert!(message.contains("the engine panicked: no coins here"), "{message}");
}

#[test]
fn an_engine_that_takes_a_tile_off_its_own_board_has_not_refused() {
    let message = failure_of_careless("game 2048", "board new\nexpect refused place 2 at (3,3)");
    assert!(message.contains("did not refuse"), "{message}");
}

/// It dies on every tick, and any action revives it.
struct Frail(Option<EngineValue>);

impl snake::Engine for Frail {
    fn advance(&mut self, _: Direction) -> Result<Fate, EngineError> {
        Ok(Fate::Dead(None))
    }

    fn place_apple(&mut self, _: Cell) -> Result<(), EngineError> {
        Err(EngineError::new("no apples here"))
    }

    fn length(&self) -> usize {
        1
    }

    fn segment(&self, _: usize) -> Cell {
        Cell::new(1, 1)
    }

    fn apples(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        self.0.clone().filter(|_| name == "way")
    }

    fn perform(&mut self, _: &str, _: &[EngineValue]) -> Result<Fate, EngineError> {
        Ok(Fate::Alive)
    }
}

#[test]
fn a_snake_gets_its_first_values_and_may_be_revived() {
    let body = "size 2\nset way up\ntick\nexpect over\ndo revive\nexpect alive and way == up";
    let header = "game snake\nreading way: direction\naction revive";
    let report =
        report(header, &[body], |runner| runner.snake(|setup| Ok(Frail(setup.value("way")))));
    assert_eq!(statuses(&report), [Status::Passed], "{report}");
}

/// Cups in a row, under one of which the seed hides a coin.
struct Cups {
    lifted: Vec<bool>,
    coins: Vec<i64>,
}

impl declared::Engine for Cups {
    fn perform(&mut self, _: &str, args: &[EngineValue]) -> Result<(), EngineError> {
        let cup = &mut self.lifted[args[0].as_number().unwrap() as usize - 1];
        if std::mem::replace(cup, true) { Err(EngineError::new("lifted already")) } else { Ok(()) }
    }

    fn grid(&self) -> Grid {
        Grid::Words(vec![
            self.lifted.iter().map(|&up| if up { "up" } else { "cup" }.into()).collect(),
        ])
    }

    fn value(&self, name: &str) -> Option<EngineValue> {
        Some(if name == "coins" {
            Grid::Numbers(vec![self.coins.clone()]).into()
        } else {
            self.lifted.clone().into()
        })
    }

    fn ask(&self, _: &str, args: &[EngineValue]) -> Result<EngineValue, EngineError> {
        Ok(self.coins[args[0].as_cell().unwrap().col - 1].into())
    }

    fn legal(&self) -> Option<Vec<(String, Vec<EngineValue>)>> {
        let down = (1..=self.lifted.len()).filter(|cup| !self.lifted[cup - 1]);
        Some(down.map(|cup| ("lift".to_owned(), vec![cup.into()])).collect())
    }

    fn opening_for(setup: &declared::Setup) -> Result<Grid, EngineError> {
        let cups = setup.option("cups").and_then(|cups| cups.as_number()).unwrap();
        Ok(Grid::Words(vec![vec!["cup".to_owned(); cups as usize]]))
    }
}

#[test]
fn a_rust_engine_has_words_layers_options_questions_and_legal_actions() {
    let text = "game cups\nsymbols words\nlayer coins: numbers\noption cups: number\naction lift(number)\n\
        reading lifted: list of bool\nreading under(cell): number\n\
        scenario \"dealt\" {\nseed 5\nmap new\nset cups 3\nexpect board coins { . . 1 }\nplay 9\n\
        expect map { up up up }\nexpect time == 3\n}\n\
        scenario \"drawn\" {\nmap { up cup }\nboard coins { 7 . }\n\
        expect under(1,1) == 7 and lifted == [true, false] and legal == [\"lift 2\"]\n}\n";
    let folder = Folder::with(&[("a.scn", text)]);
    let start = |setup: &declared::Setup| {
        let lifted: Vec<_> = setup.words()[0].iter().map(|word| word == "up").collect();
        let dealt = (0..lifted.len())
            .map(|cup| i64::from(setup.is_new() && cup == setup.seed() as usize % lifted.len()));
        let coins = match setup.value("coins").and_then(|layer| layer.as_grid()) {
            Some(Grid::Numbers(mut rows)) => rows.remove(0),
            _ => dealt.collect(),
        };
        Ok(Cups { lifted, coins })
    };
    let run = || Runner::new(folder.path("a.scn")).declared("cups", start).run();
    // Only the first case has the seed that hides the coin under the third cup.
    assert!(run().unwrap_err().to_string().contains("differ in `coins`"));
    folder.write("a.scn", text.replace("seed 5", "seed 5\ncases 1"));
    run().unwrap();
}
