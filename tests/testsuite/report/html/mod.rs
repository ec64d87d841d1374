//! The HTML report, as a file and in Chromium.
#![cfg(unix)]

mod browser;
mod cards;
mod replays;

use crate::support::{Folder, have};
use browser::Browser;
use serde_json::json;

const GAMES: &str = r#"scenario "merges" {
  game 2048
  tags smoke
  board { 2 2 4 . }
  move left
  move right
  expect board { . . 4 4 }
}

scenario "eats" {
  game snake
  map { > H A . # }
  tick 2
  expect body (1,4) (1,3)
}

scenario "passes" {
  game 2048
  board { 2 }
  expect max == 2
}
"#;

fn report(text: &str, status: i32) -> Folder {
    let folder = Folder::with(&[("a.scn", text)]);
    folder.scn(&["run", "-q", "--report", "html=r.html"]).exits(status);
    folder
}

#[test]
fn a_failure_is_replayed_by_keys_and_by_the_slider() {
    if !have(&["chromium"]) {
        return;
    }
    let (folder, mut browser) = (report(GAMES, 1), Browser::start());
    browser.open(&folder);
    let first = |part: &str| format!(".card:first-of-type {part}");
    assert_eq!(browser.texts(&first(".expected .tile")), json!(["4", "4"]));
    assert_eq!(browser.texts(&first(".actual .tile")), json!(["8"]));
    assert_eq!(browser.texts(&first(".actual .ring")), json!(["", ""]));
    assert_eq!(browser.texts(&first(".wrong")), json!(["  expect board { . . 4 4 }"]));

    browser.tab_to("summary");
    browser.press("ArrowLeft");
    assert_eq!(browser.texts(&first(".actual .tile")), json!(["4", "4"]));
    assert_eq!(browser.texts(&first(".now")), json!(["  move left"]));
    browser.press("Home");
    assert_eq!(browser.texts(&first(".actual .tile")), json!(["2", "2", "4"]));
    browser.tab_to("[type=range]");
    browser.press("ArrowRight");
    assert_eq!(browser.texts(&first(".moment")), json!(["Tick 1 · move left (line 5)"]));

    // A click at the far end of the slider.
    let at = browser.ask("(r => [r.right - 3, r.y + r.height / 2])((document.activeElement.scrollIntoView(), document.activeElement.getBoundingClientRect()))");
    for kind in ["mousePressed", "mouseReleased"] {
        let click =
            json!({"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1});
        browser.call("Input.dispatchMouseEvent", click);
    }
    assert_eq!(browser.texts(&first(".actual .tile")), json!(["8"]));

    let snake = "['.head', '.chevron', '.apple', '.wall'].map(s => $$('.card:last-of-type .actual ' + s).length)";
    assert_eq!(browser.ask(snake), json!([1, 2, 0, 1]));
    browser.tab_to(".card:last-of-type .play");
    browser.press("Home");
    assert_eq!(browser.ask(snake), json!([1, 1, 1, 1]));
    browser.press("Enter");
    browser.ask("(play => new Promise(done => setInterval(() => play.textContent == 'Play' && done(), 20)))(document.activeElement)");
    assert_eq!(browser.ask(snake), json!([1, 2, 0, 1]));
    browser.assert_quiet();
}

#[test]
fn the_page_filters_follows_the_theme_and_keeps_text_as_text() {
    if !have(&["chromium"]) {
        return;
    }
    let (folder, mut browser) = (report(GAMES, 1), Browser::start());
    browser.open(&folder);
    browser.press("/");
    browser.call("Input.insertText", json!({"text": "SMOKE a.scn::mer"}));
    assert_eq!(browser.texts(".name"), json!(["merges"]));
    browser.open(&folder);
    browser.tab_to("[value=failed]");
    browser.press(" ");
    assert_eq!(browser.texts(".name"), json!(["passes"]));

    let backgrounds = ["light", "dark"].map(|scheme| {
        let features = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        browser.call("Emulation.setEmulatedMedia", features);
        browser.ask(r"Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)) > 128")
    });
    assert_eq!(backgrounds, [true, false]);

    let name = r#"</script><img src=x onerror="console.log(1)"> &amp; '한글' `<i>` <!--"#;
    let quoted = name.replace('"', "\\\"");
    let text = format!(
        "game 2048\nscenario \"{quoted}\" {{\nboard {{ 2 }} # {name}\nmove left\nexpect max == 4\n}}\n\
         scenario \"b\" {{\nskip \"{quoted}\"\nboard {{ 2 }}\nexpect over\n}}\n"
    );
    let folder = Folder::with(&[("<u>\".scn", &text), ("invalid.scn", name)]);
    folder.scn(&["run", "--report", "html=r.html"]).exits(2);
    browser.open(&folder);
    assert_eq!(browser.texts(".name"), json!(["an invalid file", name, "b"]));
    assert_eq!(browser.texts(".row .place"), json!(["<u>\".scn:7"]));
    assert_eq!(browser.ask("[$$('img, i, u').length, $$('script').length]"), json!([0, 1]));
    browser.assert_quiet();

    browser.call("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    browser.open(&report(GAMES, 1));
    let boards = browser.texts(".replay")[0].as_str().unwrap().to_owned();
    assert!(boards.contains(" . [4][4]") && boards.contains(" . [.][8]"), "{boards}");
}

#[test]
fn a_long_game_on_a_huge_board_makes_a_small_file() {
    let text =
        "scenario \"a\" {\ngame snake\nsize 4096\nrule wrap\ntick 100000\nexpect time == 1\n}";
    let page = report(text, 1).read("r.html");
    assert!(page.len() < 200_000, "{}", page.len());
    // 100,000 is 24 laps and 1,696 cells, so the head is in column 1,697.
    assert!(page.contains("1696 H "));
}

#[test]
fn a_large_suite_makes_a_bounded_file_that_says_what_it_leaves_out() {
    let rows = "| 2 |\n| 4 |\n".repeat(8000);
    let text = format!(
        "scenario \"a\" {{\ngame 2048\nboard {{ 2 . }}\nmove RLRL\nexpect max == $n\nexamples {{\n| n |\n{rows}}}\n}}"
    );
    let page = report(&text, 1).read("r.html");
    assert!(page.len() < 4_400_000, "{}", page.len());
    assert!(page.contains("8000 passed, 8000 failed"));
    let notes = page.split(r#"<p class="left-out">"#).skip(1);
    let left_out: usize =
        notes.map(|it| it.split(' ').next().unwrap().parse::<usize>().unwrap()).sum();
    assert!(left_out > 0);
    assert_eq!(page.matches(r#"class="entry "#).count() + left_out, 16000);
}

#[test]
fn the_verdict_is_that_of_the_exit_status() {
    let folder = Folder::with(&[("a.scn", GAMES)]);
    let page = |args: &[&str], status| {
        folder.scn(&[&["run", "--report", "html=r.html"], args].concat()).exits(status);
        folder.read("r.html")
    };
    assert!(page(&["--report", "json=old.json"], 1).contains("This run failed"));
    let known = page(&["--baseline", "old.json"], 0);
    assert!(known.contains("This run passed") && known.contains("2 known failures"));
    folder.write("a.scn", GAMES.replace("passes", "renamed"));
    let gone = page(&["--baseline", "old.json"], 1);
    assert!(gone.contains("This run failed") && gone.contains("and is gone"));
    assert!(page(&["--baseline", "old.json", "--allow-gone"], 0).contains("a.scn::passes"));
    let empty = page(&["-k", "nothing"], 2);
    assert!(empty.contains("This run has errors") && empty.contains("no scenario ran"));
}
