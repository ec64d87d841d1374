//! A real browser for the tests.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::Folder;

/// Chromium, driven over its DevTools pipe: a JSON message and a zero byte at a time.
pub struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    pub events: Vec<Value>,
    _profile: Folder,
}

impl Browser {
    pub fn start() -> Self {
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

    pub fn call(&mut self, method: &str, params: Value) -> Value {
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

    pub fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.replies.read_until(0, &mut bytes).unwrap();
        assert_eq!(bytes.pop(), Some(0), "Chromium has ended");
        serde_json::from_slice(&bytes).unwrap()
    }

    pub fn heard(&self, method: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["method"] == method).collect()
    }

    pub fn open(&mut self, folder: &Folder) {
        self.visit(&format!("file://{}", folder.path("r.html").display()));
    }

    pub fn resize(&mut self, width: u32) {
        let screen =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 600});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    pub fn click(&mut self, selector: &str) {
        let at = self.ask(&format!("(e => (e.scrollIntoView({{block: 'center'}}), (r => [r.x + 5, r.y + 5])(e.getBoundingClientRect())))($('{selector}'))"));
        for kind in ["mousePressed", "mouseReleased"] {
            let click =
                json!({"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", click);
        }
    }

    /// The first cell in view on each board.
    pub fn corners(&mut self) -> Vec<[i64; 2]> {
        serde_json::from_value(self.ask(r"$$('figure > svg').map(e => e.ariaLabel.match(/\((\d+),(\d+)\)$/).slice(1).map(Number))")).unwrap()
    }

    pub fn visit(&mut self, url: &str) {
        self.events.clear();
        self.call("Page.navigate", json!({"url": url}));
        while self.heard("Page.loadEventFired").is_empty() {
            let event = self.receive();
            self.events.push(event);
        }
    }

    /// `$` and `$$` find one element and all, as in the browser's console.
    pub fn ask(&mut self, expression: &str) -> Value {
        let params = json!({
            "expression": expression, "returnByValue": true, "awaitPromise": true, "includeCommandLineAPI": true
        });
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// The text of each visible match.
    pub fn texts(&mut self, selector: &str) -> Value {
        self.ask(&format!(
            "$$('{selector}').filter(e => e.checkVisibility()).map(e => e.textContent)"
        ))
    }

    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            " " => (32, key),
            "ArrowRight" => (39, ""),
            "/" => (191, key),
            _ => (0, ""),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    pub fn tab_to(&mut self, selector: &str) {
        let reached = (0..30).any(|_| {
            self.press("Tab");
            self.ask(&format!("document.activeElement.matches('{selector}')")) == true
        });
        assert!(reached, "Tab never comes to {selector}");
    }

    /// Nothing went wrong in the page, and it asked for no other file.
    pub fn assert_quiet(&self) {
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
