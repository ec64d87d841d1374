//! The protocol loops of `scn init`, in every language.

use serde_json::{Value, json};

use crate::support::{Folder, have, run};

/// A language, with the changes to its starter that make a game which is as noisy as can be.
struct Noisy {
    name: &'static str,
    programs: &'static [&'static str],
    file: &'static str,
    command: &'static [&'static str],
    /// What takes the place of the line with each text.
    lines: &'static [(&'static str, &'static str)],
}

fn speaks_the_whole_protocol(language: &Noisy) {
    if !have(language.programs) {
        return;
    }
    for game in ["2048", "snake"] {
        let folder = Folder::new();
        folder.scn(&["init", "--adapter", language.name, "--game", game]).exits(0);
        folder.scn(&["run"]).exits(1).says(&format!("() in {}", language.file)).says("0 skipped");
    }
    let folder = Folder::new();
    folder.scn(&["init", "--adapter", language.name, "--game", "maze"]).exits(0);
    let mut adapter = folder.read(language.file);
    for (text, code) in language.lines {
        let line = adapter.lines().find(|line| line.contains(text)).expect(text);
        adapter = adapter.replace(line.trim(), code);
    }
    folder.write(language.file, adapter);
    folder.scn(&["run", "-k", "starts from a map"]).exits(0);

    let grid = ["@\"\\\t\u{1}é😀"];
    let requests = [
        json!({"op": "start", "game": "maze", "grid": grid, "seed": 1, "values": {"steps": -3, "x": [[], {}, true, 1e-7]}}),
        json!({"op": "do", "action": "move", "args": ["left"]}),
        json!({"op": "ask", "reading": "row", "args": [[7, 2], -0.5]}),
        json!({"op": "dance"}),
        json!({"op": "new", "game": "chess", "seed": 1}),
        json!({"op": "new", "game": "maze", "seed": 1, "rules": ["wrap"]}),
    ];
    let input: String = requests.iter().map(|it| format!("{it}\n")).collect();
    let own = folder.path(language.command[0]);
    let program = if own.exists() { own.to_str().unwrap() } else { language.command[0] };
    let output = run(folder.command(program).args(&language.command[1..]), input).exits(0);
    assert!(output.stderr.contains("loaded"), "{}", output.stderr);
    let replies: Vec<Value> =
        output.stdout.lines().map(|it| serde_json::from_str(it).expect(it)).collect();
    assert_eq!(replies.len(), requests.len());
    assert_eq!(replies[0], json!({"grid": grid, "values": {"steps": -3}, "over": false}));
    assert_eq!((&replies[1]["error"], &replies[1]["grid"]), (&json!("left"), &json!(grid)));
    assert_eq!(replies[2]["value"], -3.5);
    assert!(replies[3..].iter().all(|reply| reply["unsupported"].is_string()), "{replies:?}");
}

#[test]
fn python() {
    speaks_the_whole_protocol(&Noisy {
        name: "python",
        programs: &["python3"],
        file: "adapter.py",
        command: &["python3", "adapter.py"],
        lines: &[
            ("import your game", "import os; print('loaded'); os.system('echo child')"),
            ("fill in do", "raise scn.Refused(args[0])"),
            ("fill in ask", "return args[0][0] * args[1]"),
        ],
    });
}

#[test]
fn javascript() {
    speaks_the_whole_protocol(&Noisy {
        name: "javascript",
        programs: &["node"],
        file: "adapter.mjs",
        command: &["node", "adapter.mjs"],
        lines: &[
            (
                "import your game",
                "import 'data:text/javascript,console.log(`loaded`); setInterval(() => {}, 99)'; \
                 import { execSync } from 'node:child_process'; execSync('echo child', { stdio: 'inherit' });",
            ),
            ("fill in do", "throw new scn.Refused(args[0]);"),
            ("fill in ask", "return args[0][0] * args[1];"),
        ],
    });
}

#[cfg(unix)]
#[test]
fn java() {
    speaks_the_whole_protocol(&Noisy {
        name: "java",
        programs: &["javac"],
        file: "Adapter.java",
        command: &["java", "-cp", "target/scn", "Adapter"],
        lines: &[
            ("long steps;", "long steps; static { System.out.println(\"loaded\"); }"),
            (
                "fill in perform",
                "new ProcessBuilder(\"echo\", \"child\").inheritIO().start().waitFor(); \
                 throw new Refused(args.get(0).text());",
            ),
            ("fill in ask", "return args.get(0).ints()[0] * args.get(1).decimal();"),
        ],
    });
}

#[cfg(unix)]
#[test]
fn c() {
    speaks_the_whole_protocol(&Noisy {
        name: "c",
        programs: &["cc"],
        file: "adapter.c",
        command: &["scn-adapter"],
        lines: &[
            (
                "include your game",
                "__attribute__((constructor)) void load(void) { puts(\"loaded\"); system(\"echo child\"); }",
            ),
            (
                "for `ask`",
                "const Json *args = scn_get(request, \"args\"); \
                 scn_decimal(\"value\", scn_at(scn_at(args, 0), 0)->number * scn_at(args, 1)->decimal);",
            ),
            ("fill in step", "scn_refuse(scn_at(scn_get(request, \"args\"), 0)->text);"),
        ],
    });
}

#[test]
fn an_exception_in_a_javascript_adapter_is_a_crash_and_no_hang() {
    if !have(&["node"]) {
        return;
    }
    let folder = Folder::new();
    folder.scn(&["init", "--adapter", "javascript", "--game", "dot"]).exits(0);
    let adapter = "import { serve } from './scn_protocol.mjs';\n\
        await serve('dot', () => ({ start: () => null.grid }));";
    folder.write("adapter.mjs", adapter);
    folder.scn(&["run"]).says("exited with status 1").says("TypeError").never_says("no reply");
}

#[cfg(unix)]
#[test]
fn a_refusal_without_a_message_in_java_is_still_a_refusal() {
    if !have(&["javac"]) {
        return;
    }
    let folder = Folder::new();
    folder.scn(&["init", "--adapter", "java", "--game", "dot"]).exits(0);
    let adapter = folder.read("Adapter.java");
    let line = adapter.lines().find(|line| line.contains("fill in perform")).unwrap();
    folder.write("Adapter.java", adapter.replace(line, "throw new Refused(null);"));
    let scenario = "game dot\nsymbols \".@\"\naction rest\nscenario \"a\" {\nmap { @ }\nexpect refused do rest\n}";
    folder.write("a.scn", scenario);
    folder.scn(&["run", "a.scn"]).exits(0);
}
