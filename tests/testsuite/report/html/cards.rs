//! What a card shows, at any size, and how it is found again.

use serde_json::json;

use super::browser::Browser;
use super::{GAMES, report};
use crate::support::{Folder, have};

/// A picture with `cell(row, column)` in each place.
pub fn grid(side: usize, cell: impl Fn(usize, usize) -> String) -> String {
    let row = |row| (1..=side).map(|col| cell(row, col)).collect::<Vec<_>>().join(" ");
    (1..=side).map(row).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_link_opens_its_card_and_the_filter_survives_a_reload_and_back() {
    if !have(&["chromium"]) {
        return;
    }
    let rows: String = (1..=14).map(|n| format!("| {} |\n", 2 * n + 1)).collect();
    let text = format!(
        "{GAMES}scenario \"two  spaces $n\" {{\ngame 2048\nboard {{ 2 }}\nexpect max == $n\nexamples {{\n| n |\n{rows}}}\n}}"
    );
    let (folder, mut browser) = (report(&text, 1), Browser::start());
    browser.open(&folder);
    browser.click("[value=passed]");
    let link = browser.ask("$('.card:last-of-type .link').href");
    let state = "[$('.card:last-of-type').open, (r => r.top >= 0 && r.top < innerHeight)($('.card:last-of-type').getBoundingClientRect()), $('[value=passed]').checked, $('.row').hidden]";
    assert_eq!(browser.ask(state), json!([false, false, false, true]));
    browser.visit("about:blank");
    browser.visit(link.as_str().unwrap());
    assert_eq!(browser.ask(state), json!([true, true, false, true]));
    assert_eq!(browser.ask("$('.card:last-of-type .name').innerText"), "two  spaces 29");
    assert_eq!(browser.texts(".card:last-of-type .source li")[4], "… 1 line not shown");
    assert_eq!(browser.texts(".card:last-of-type .source li")[5], "| n |");

    browser.press("/");
    browser.call("Input.insertText", json!({"text": "a.scn:10"}));
    assert_eq!(browser.texts(".name"), json!(["eats"]));
    browser.visit("about:blank");
    browser.events.clear();
    // Without the timer, the page may be gone before it has answered.
    browser.ask("setTimeout(() => history.back())");
    while browser.heard("Page.frameNavigated").is_empty() {
        let event = browser.receive();
        browser.events.push(event);
    }
    browser.ask(
        "new Promise(done => setInterval(() => document.readyState == 'complete' && done(), 20))",
    );
    assert_eq!(browser.ask("$('[type=search]').value"), "a.scn:10");
    assert_eq!(browser.texts(".name"), json!(["eats"]));
}

#[test]
fn large_tiles_can_be_read_at_any_width_and_in_both_themes() {
    if !have(&["chromium"]) {
        return;
    }
    let tile = |row: usize, col: usize| (2_u64 << ((row * 7 + col) % 19)).to_string();
    let wrong = grid(
        20,
        |row, col| if row == col && row % 9 == 0 { ".".to_owned() } else { tile(row, col) },
    );
    let text = format!(
        "scenario \"a\" {{\ngame 2048\nboard {{\n{}\n}}\nexpect board {{\n{wrong}\n}}\n}}",
        grid(20, tile)
    );
    let (folder, mut browser) = (report(&text, 1), Browser::start());
    for (width, scheme) in [(1280, "light"), (1280, "dark"), (360, "light"), (360, "dark")] {
        browser.resize(width);
        browser.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        browser.open(&folder);
        let smallest =
            browser.ask("Math.min(...$$('.tile text').map(e => 20 * e.getScreenCTM().a))");
        assert!(smallest.as_f64().unwrap() >= 11.0, "digits of {smallest} px at {width}");
        // The contrast ratio as WCAG 2 defines it.
        let contrast = browser.ask(r"{
            const light = e => getComputedStyle(e).fill.match(/[\d.]+/g).map(c => c / 255)
                .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
                .reduce((sum, c, at) => sum + c * [0.2126, 0.7152, 0.0722][at], 0.05);
            Math.min(...$$('.tile').map(e => light(e) / light(e.firstChild)).map(it => Math.max(it, 1 / it)))
        }");
        assert!(contrast.as_f64().unwrap() >= 4.5, "a contrast of {contrast}");
        assert_eq!(
            browser.ask("document.documentElement.scrollWidth"),
            browser.ask("document.documentElement.clientWidth")
        );
    }
    let colours = "[e => e.textContent, e => getComputedStyle(e.firstChild).fill].map(f => new Set($$('.tile').map(f)).size)";
    assert_eq!(browser.ask(colours), json!([19, 19]));
    let lowest = "Math.min(...$$('button').filter(e => e.checkVisibility()).flatMap(e => [e.offsetWidth, e.offsetHeight]))";
    assert_eq!(browser.ask(lowest), 44);
    let tiles = |browser: &mut Browser| browser.ask("$$('.tile').length").as_u64();
    let before = tiles(&mut browser);
    browser.click("[aria-label=\"Zoom out\"]");
    assert!(tiles(&mut browser) > before);
    let source = browser.texts(".source li");
    assert_eq!(source.as_array().unwrap().last().unwrap(), "… 9 lines not shown");
    browser.assert_quiet();
}

#[test]
fn every_place_on_a_large_map_is_listed_and_a_click_away() {
    if !have(&["chromium"]) {
        return;
    }
    let cell = |row, col| match (row, col) {
        (1, 1) => "H",
        (3, 3) | (90, 90) | (95, 95) => "A",
        _ => ".",
    };
    let map = grid(100, |row, col| cell(row, col).to_owned());
    let mut browser = Browser::start();
    browser.resize(1280);
    browser.open(&report(
        &format!("scenario \"a\" {{\ngame snake\nsize 100\nexpect map {{\n{map}\n}}\n}}"),
        1,
    ));
    let listed = ["(3,3)", "(90,90)", "(95,95)"].map(|cell| format!("{cell} is empty, expected A"));
    assert_eq!(browser.texts(".cells button"), json!(listed));
    assert_eq!(browser.ask("$$('.actual .ring').length"), 1);
    browser.click("[data-cell=\"90,90\"]");
    assert_eq!(
        browser.ask("[$$('.actual .ring').length, $$('.expected .apple').length]"),
        json!([2, 2])
    );

    let far = "scenario \"a\" {\ngame snake\nsize 100\nbody (100,50)\nexpect head == (50,50)\n}";
    browser.open(&report(far, 1));
    assert_eq!(browser.texts(".cells button"), json!(["(50,50) expected", "(100,50) actual"]));
    assert_eq!(
        browser.ask("['.expected .ring', '.actual .ring', '.actual .head'].map(s => $$(s).length)"),
        json!([1, 1, 1])
    );
    let before = browser.corners();
    browser.click("[aria-label=\"Pan up\"]");
    let moved: Vec<_> =
        before.iter().zip(browser.corners()).map(|(old, new)| old[0] - new[0]).collect();
    assert!(moved[0] > 0 && moved[0] == moved[1], "{moved:?}");
    browser.assert_quiet();
}

#[test]
fn a_card_shows_all_that_failed_and_only_what_ran() {
    if !have(&["chromium"]) {
        return;
    }
    let mut browser = Browser::start();
    let mut open = |lines: &str| {
        browser.open(&report(&format!("scenario \"a\" {{\n{lines}\n}}"), 1));
        let parts = [
            ".source li",
            "figcaption",
            ".cells button",
            ".causes dd",
            ".moment",
            ".causes .faint",
        ];
        parts.map(|part| browser.texts(part))
    };
    let [source, ..] = open(&format!(
        "game 2048\nboard {{ 2 2 }}\nnever max == 4\nmove left\n{}",
        "move right\n".repeat(40)
    ));
    assert_eq!(
        source,
        json!(["scenario \"a\" {", "game 2048", "board { 2 2 }", "never max == 4", "move left"])
    );

    let [_, captions, cells, ..] = open(
        "game 2048\nboard { 2 4 8 }\nexpect board { . 4 8 }\nexpect board { 2 2 8 }\nexpect tile(1,3) == 2",
    );
    assert_eq!(
        captions,
        json!(["Expected (line 4)", "Actual", "Expected (line 5)", "Actual", "Actual"])
    );
    assert_eq!(
        cells,
        json!(["(1,1) is 2, expected empty", "(1,2) is 4, expected 2", "(1,3) is 8"])
    );

    let body =
        |odd| (1..=100).map(|at| format!("({},{at})", 1 + u8::from(at == odd))).collect::<String>();
    let [_, _, _, facts, ..] =
        open(&format!("game snake\nsize 100\nbody {}\nexpect body {}", body(0), body(91)));
    assert!(facts[0].as_str().unwrap().contains("(1,90) (2,91) (1,92)"), "{facts}");
    assert!(facts[1].as_str().unwrap().contains("(1,90) (1,91) (1,92)"), "{facts}");

    let [.., moment, notes] = open("game snake\nsize 5\nturns 2 D\nexpect answer == 3");
    assert_eq!(moment, json!(["Tick 7 · tick · stops here"]));
    assert_eq!(
        notes[1],
        "answer is a game of its own, in which the snake died at tick 7, going down from (5,3) into a wall"
    );
    browser.click(".source li");
    browser.press("ArrowLeft");
    assert_eq!(browser.texts(".moment"), json!(["Tick 6 · tick"]));
}

#[test]
fn a_head_faces_its_heading_and_what_it_hit_is_marked() {
    if !have(&["chromium"]) {
        return;
    }
    let text = "scenario \"a\" {\ngame snake\nmap { . # . / . H < }\nmove up\nexpect alive\n}";
    let mut browser = Browser::start();
    browser.open(&report(text, 1));
    assert_eq!(browser.ask("$$('.eye').map(e => e.cy.baseVal.value < -0.1)"), json!([true, true]));
    assert_eq!(browser.ask("$('.hit').parentNode.getAttribute('transform')"), "translate(1 0)");

    // A caret stands under the same character as in a terminal.
    let folder = Folder::with(&[("a.scn", "scenario \"한글한글\" x {\n}")]);
    folder.scn(&["run", "--report", "html=r.html"]).exits(2);
    browser.open(&folder);
    let left = |letter: &str| {
        format!(
            "(r => (r.setStart($('pre').lastChild, $('pre').lastChild.data.indexOf('{letter}')), r.getBoundingClientRect().x))((r => (r.selectNode($('pre').firstChild), r))(new Range()))"
        )
    };
    let [letter, caret] = ["x", "^"].map(|it| browser.ask(&left(it)).as_f64().unwrap());
    assert!((letter - caret).abs() < 1.0, "{letter} and {caret}");
}

#[test]
fn a_baseline_gives_its_words_to_the_filters_and_badges() {
    let one = |name: &str, lines: &str| {
        format!("scenario \"{name}\" {{\ngame 2048\nboard {{ 2 }}\n{lines}\n}}\n")
    };
    let (good, bad) = ("expect max == 2", "expect max == 4");
    let folder = Folder::with(&[(
        "a.scn",
        &[
            one("a", good),
            one("b", good),
            one("c", good),
            one("d", bad),
            one("e", good),
            one("f", good),
        ]
        .concat(),
    )]);
    folder.scn(&["run", "--report", "json=old.json"]).exits(1);
    folder.write(
        "a.scn",
        [
            one("a", bad),
            one("c", &format!("skip \"no\"\n{good}")),
            one("d", good),
            one("e", &format!("xfail \"later\"\n{bad}")),
            one("f", good),
        ]
        .concat(),
    );
    folder.scn(&["run", "--baseline", "old.json", "--report", "html=r.html"]).exits(1);
    let page = folder.read("r.html");
    assert!(page.contains("3 passed") && page.contains("Other passes <b>1</b>"));
    for word in ["Regressed", "Gone", "Newly skipped", "Mended", "Newly xfailed"] {
        assert!(page.contains(&format!("{word} <b>1</b>")), "{word}");
        assert!(page.contains(&format!(" {}</b>", word.to_lowercase())), "{word}");
    }
}
