//! The HTML report, as a file and in Chromium.
#![cfg(unix)]

mod support;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};
use support::{Folder, have};

/// Chromium, driven over its DevTools pipe: a JSON message and a zero byte at a time.
struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    events: Vec<Value>,
    _profile: Folder,
}

impl Browser {
    fn start() -> Self {
        let profile = Folder::new();
        let mut command = profile.command("sh");
        command.args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >&2"#, "sh", "--headless"]);
        command.args(["--remote-debugging-pipe", "--disable-gpu", "--disable-quic"]);
        command.args(["--no-first-run", "--disable-background-networking", "--disable-sync"]);
        command.args(["--disable-component-update", "--user-data-dir=profile"]);
        // Its sandbox does not start as root.
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = piped.spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser =
            Self { child, replies, session: None, events: Vec::new(), _profile: profile };
        let page = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let target = json!({"targetId": page["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", target)["sessionId"].take());
        for domain in ["Page", "Runtime", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.child.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == 1 {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.replies.read_until(0, &mut bytes).unwrap();
        assert_eq!(bytes.pop(), Some(0), "Chromium has ended");
        serde_json::from_slice(&bytes).unwrap()
    }

    fn heard(&self, method: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["method"] == method).collect()
    }

    fn open(&mut self, folder: &Folder) {
        self.events.clear();
        let url = format!("file://{}", folder.path("r.html").display());
        self.call("Page.navigate", json!({"url": url}));
        while self.heard("Page.loadEventFired").is_empty() {
            let event = self.receive();
            self.events.push(event);
        }
    }

    /// `$` and `$$` find one element and all, as in the browser's console.
    fn ask(&mut self, expression: &str) -> Value {
        let params = json!({
            "expression": expression, "returnByValue": true, "awaitPromise": true, "includeCommandLineAPI": true
        });
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// The text of each visible match.
    fn texts(&mut self, selector: &str) -> Value {
        self.ask(&format!(
            "$$('{selector}').filter(e => e.checkVisibility()).map(e => e.textContent)"
        ))
    }

    fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            " " => (32, key),
            "/" => (191, key),
            _ => (0, ""),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    fn tab_to(&mut self, selector: &str) {
        let reached = (0..30).any(|_| {
            self.press("Tab");
            self.ask(&format!("document.activeElement.matches('{selector}')")) == true
        });
        assert!(reached, "Tab never comes to {selector}");
    }

    /// Nothing went wrong in the page, and it asked for no other file.
    fn assert_quiet(&self) {
        for method in ["Runtime.exceptionThrown", "Log.entryAdded", "Runtime.consoleAPICalled"] {
            assert_eq!(self.heard(method), Vec::<&Value>::new());
        }
        assert_eq!(self.heard("Network.requestWillBeSent").len(), 1);
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It ends, with all its processes, when the pipe closes.
        drop(self.child.stdin.take());
        _ = self.child.wait();
    }
}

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
    assert_eq!(browser.texts(".replay")[0], "expected\n. . 4 4\n\nactual\n. . . 8");
}

#[test]
fn a_long_game_on_a_huge_board_makes_a_small_file() {
    let text =
        "scenario \"a\" {\ngame snake\nsize 4096\nrule wrap\ntick 100000\nexpect time == 1\n}";
    let page = report(text, 1).read("r.html");
    assert!(page.len() < 200_000, "{}", page.len());
    // 100,000 is 24 laps and 1,696 cells, so the head is in column 1,697, ten into the view.
    assert!(page.contains("actual, from (1,1687)\n. . . . . . . . . . H . "));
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
