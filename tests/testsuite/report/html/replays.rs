//! A failure of a user's engine is understood from its replay alone.

use serde_json::{Value, json};

use super::browser::Browser;
use super::cards::grid;
use super::report;
use crate::support::{BOXES, Folder, have};

const ROOM: &str = "map {\n_ _ _ _\n_ _ _ _\n_ _ $ _\n@ $ _ _\n_ _ . #\n}";

fn browser() -> Option<Browser> {
    have(&["chromium", "python3"]).then(Browser::start)
}

/// The report of a failing scenario on `boxes.py`, which gets `arguments`.
fn boxes(lines: &str, arguments: &str) -> Folder {
    with_header("", lines, arguments)
}

fn with_header(more: &str, lines: &str, arguments: &str) -> Folder {
    let text = format!("{BOXES}{more}scenario \"a\" {{\n{lines}\n}}");
    let folder = Folder::with(&[("a.scn", &text)]);
    folder.copy("tests/engines/boxes.py");
    let engine = format!("python3 tests/engines/boxes.py {arguments}");
    let patience = if arguments.starts_with("hang") { "3" } else { "60" };
    let flags = ["--engine", &engine, "--reply-timeout", patience, "--report", "html=r.html"];
    folder.scn(&[&["run"], &flags[..]].concat()).exits(1);
    folder
}

/// What `look` sees at each frame, from the first.
fn each_frame(browser: &mut Browser, look: impl Fn(&mut Browser) -> Value) -> Vec<Value> {
    browser.click(".causes");
    browser.press("Home");
    let last = browser.ask("Number($('[type=range]').max)").as_u64().unwrap();
    (0..=last).map(|_| (look(browser), browser.press("ArrowRight")).0).collect()
}

/// The cell of the board that each match is drawn on.
fn cells(browser: &mut Browser, selector: &str) -> Value {
    browser.ask(&format!(
        r"$$('{selector}').map(e => {{
            const [top, left] = e.closest('figure > svg').ariaLabel.match(/(\d+),(\d+)\)$/).slice(1).map(Number);
            const {{ e: x, f: y }} = e.parentNode.transform.baseVal[0].matrix;
            return `${{e.textContent}}(${{top + y}},${{left + x}})`;
        }})"
    ))
}

#[test]
fn each_tick_has_its_readings_and_those_that_changed_are_marked() {
    let Some(mut browser) = browser() else { return };
    browser.open(&boxes(&format!("{ROOM}\nmove RRUL\nexpect pushes == 3"), ""));
    let pushes = each_frame(&mut browser, |it| {
        it.ask("(e => [e.lastChild.textContent, e.className])($$('.readings div').find(e => e.firstChild.textContent == 'pushes'))")
    });
    let expected = json!([
        ["0", ""],
        ["0 → 1", "changed"],
        ["1 → 2", "changed"],
        ["2 → 4", "changed"],
        ["4", ""]
    ]);
    assert_eq!(json!(pushes), expected);
    assert_eq!(browser.texts(".changed"), json!(["player(3,3) → (3,2)"]));
    assert_eq!(browser.texts(".readings dt"), json!(["moved", "pushes", "player", "note"]));
    assert_eq!(browser.texts(".readings dd")[3], "\"<b>&\"");
    browser.assert_quiet();

    browser
        .open(&report("scenario \"a\" {\ngame 2048\nboard { 2 2 }\nmove left\nexpect over\n}", 1));
    assert_eq!(browser.texts(".changed")[0], "score0 → 4");
}

#[test]
fn a_layer_is_drawn_at_each_tick_with_its_changes_ringed() {
    let Some(mut browser) = browser() else { return };
    let lines = "map { @ _ # }\nmove RRLR\nexpect board trail { 1 1 . }";
    browser.open(&with_header("layer trail: numbers\n", lines, ""));
    let seen = each_frame(&mut browser, |it| {
        json!([
            it.texts(".layer figcaption")[0],
            cells(it, ".layer .symbol"),
            cells(it, ".layer .ring")
        ])
    });
    let expected = json!([
        ["trail", [], []],
        ["trail, 1 changed", ["1(1,2)"], ["(1,2)"]],
        ["trail", ["1(1,2)"], []],
        ["trail, 1 changed", ["1(1,1)", "1(1,2)"], ["(1,1)"]],
        ["trail, 1 changed", ["1(1,1)", "2(1,2)"], ["(1,2)"]],
    ]);
    assert_eq!(json!(seen), expected);
    assert_eq!(browser.texts(".readings dt"), json!(["moved", "pushes", "player", "note"]));
    browser.assert_quiet();
}

#[test]
fn the_first_symbol_is_blank_and_a_dot_is_drawn() {
    let Some(mut browser) = browser() else { return };
    browser.open(&boxes("map { @ _ . # }\nexpect map { @ . _ # }", ""));
    assert_eq!(cells(&mut browser, ".actual .symbol"), json!(["@(1,1)", ".(1,3)", "#(1,4)"]));
    assert_eq!(cells(&mut browser, ".expected .symbol"), json!(["@(1,1)", ".(1,2)", "#(1,4)"]));
    let listed = json!(["(1,2) is empty, expected “.”", "(1,3) is “.”, expected empty"]);
    assert_eq!(browser.texts(".cells button"), listed);
}

#[test]
fn an_engine_that_breaks_down_leaves_the_ticks_before() {
    let Some(mut browser) = browser() else { return };
    for how in ["refuse", "crash", "hang"] {
        let lines = "map { @ _ }\nmove RLRLR\nmove left\nmove right\nexpect pushes == 0";
        browser.open(&boxes(lines, &format!("{how} 7")));
        let moments = each_frame(&mut browser, |it| it.texts(".moment")[0].take());
        assert_eq!(moments.len(), 7, "{how}");
        assert_eq!(moments[0], "Tick 0 · set-up");
        assert_eq!(moments[6], "Tick 6 · move left (line 10) · stops here");
        assert_eq!(browser.texts(".source .wrong"), json!(["move right"]));
    }

    let lines = "map { @ _ }\nmove right\nexpect refused move left\nexpect pushes == 0";
    browser.open(&boxes(lines, "spoil 2"));
    assert_eq!(
        browser.texts(".moment"),
        json!(["Tick 1 · expect refused move left (line 10) · stops here"])
    );
    assert_eq!(browser.texts(".changed"), json!(["pushes0 → 1"]));
}

#[test]
fn rings_and_readings_are_those_of_the_board_that_is_drawn() {
    let Some(mut browser) = browser() else { return };
    // The first orientation with a push upward has the player at the bottom, and one column.
    let lines = "symmetric\nmap { @ $ _ _ }\nmove right\nexpect pushes == 1 or player == (1,1)";
    browser.open(&boxes(lines, ""));
    assert_eq!(cells(&mut browser, ".actual .symbol"), json!(["$(2,1)", "@(3,1)"]));
    assert_eq!(cells(&mut browser, ".actual .ring"), json!(["(4,1)"]));
    assert_eq!(browser.texts(".changed dd")[2], "(4,1) → (3,1)");

    // Only in the far corner does this snake die as it would on its own board.
    let text = "scenario \"a\" {\ngame snake\nmap { . . . / . . H }\nmove down\n\
        expect head == (1,2)\n}";
    let folder = Folder::with(&[("a.scn", text), ("scn.toml", "[plays.snake]\nsize = \"20x20\"")]);
    folder.scn(&["run", "--report", "html=r.html"]).exits(1);
    browser.open(&folder);
    assert_eq!(cells(&mut browser, ".expected .ring"), json!(["(19,2)"]));
    assert_eq!(cells(&mut browser, ".actual .ring"), json!(["(20,3)"]));
    assert_eq!(cells(&mut browser, ".actual .head"), json!(["(20,3)"]));
    let listed = json!(["(19,2) expected", "(20,3) actual"]);
    assert_eq!(browser.texts(".cells button"), listed);
}

#[test]
fn the_view_follows_what_changes_and_ends_at_the_failure() {
    let Some(mut browser) = browser() else { return };
    let level = grid(30, |row, col| match (row, col) {
        (26, 25) => "@".to_owned(),
        (1 | 30, _) | (_, 1 | 30) => "#".to_owned(),
        _ => ".".to_owned(),
    });
    let walk = format!("map {{\n{level}\n}}\nmove {}{}", "U".repeat(23), "L".repeat(26));
    for width in [1280, 360] {
        browser.resize(width);
        browser.open(&boxes(&format!("{walk}\nexpect pushes == 1"), ""));
        let seen = each_frame(&mut browser, |it| {
            it.ask("$$('.actual .symbol').filter(e => e.textContent == '@').length")
        });
        assert_eq!(seen, vec![1; 50]);

        browser.open(&boxes(&format!("{walk}\nexpect player == (29,29)"), ""));
        let before = browser.corners();
        browser.click(".causes");
        browser.press("Home");
        assert_ne!(browser.corners(), before);
        browser.press("End");
        assert_eq!(cells(&mut browser, ".ring"), json!(["(29,29)", "(3,2)"]));
    }
    browser.assert_quiet();
}

#[test]
fn no_button_names_a_cell_that_a_board_lacks() {
    let Some(mut browser) = browser() else { return };
    browser.open(&boxes("map { @ _ }\nexpect map { @ # $ }", ""));
    let listed = json!(["(1,2) is empty, expected “#”"]);
    assert_eq!(browser.texts(".cells button"), listed);
}

#[test]
fn a_wide_source_scrolls_by_keys_and_a_phone_hears_of_no_keys() {
    let Some(mut browser) = browser() else { return };
    let wide = "wide ".repeat(60);
    let folder = report(
        &format!("scenario \"a\" {{\ngame snake\nsize 99 # {wide}\ntick\nexpect over\n}}"),
        1,
    );
    browser.resize(1280);
    browser.open(&folder);
    assert!(browser.texts(".hint")[0].as_str().unwrap().contains("Home and End"));
    browser.tab_to(".source");
    browser.press("ArrowRight");
    browser.ask("(e => new Promise(done => setInterval(() => e.scrollLeft > 0 && done(), 20)))($('.source'))");
    browser.press("ArrowLeft");
    assert_eq!(browser.texts(".moment"), json!(["Tick 1 · tick (line 4) · stops here"]));

    browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
    browser.open(&folder);
    assert_eq!(browser.texts(".hint"), json!(["The arrow buttons pan."]));
}

#[test]
fn a_link_to_a_failure_that_is_gone_says_so() {
    let Some(mut browser) = browser() else { return };
    let folder = report("scenario \"a\" {\ngame 2048\nboard { 2 }\nexpect max == 4\n}", 1);
    browser.open(&folder);
    let link = browser.ask("$('.link').href");
    for (max, status, notes) in [("8", 1, 0), ("2", 0, 1)] {
        folder.write(
            "a.scn",
            format!("scenario \"a\" {{\ngame 2048\nboard {{ 2 }}\nexpect max == {max}\n}}"),
        );
        folder.scn(&["run", "--report", "html=r.html"]).exits(status);
        browser.visit("about:blank");
        browser.visit(link.as_str().unwrap());
        browser.ask("new Promise(requestAnimationFrame)");
        assert_eq!(browser.texts("#lost").as_array().unwrap().len(), notes);
    }
}
