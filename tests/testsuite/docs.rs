//! Runs every example in the README and under `docs/`, and follows every link.
//!
//! A page is played from top to bottom in a folder that starts with a copy of `scenarios/` and
//! `examples/`. The words after a fence say what to do with its block:
//!
//! - `file=NAME` saves it under that name.
//! - `scn`, without a file, runs it. It must pass.
//! - `console` runs each `$ ` line in `sh` and compares the output, in which `...` stands for any
//!   text in a line, or alone for any lines. `$ echo $?` shows the status of the line before;
//!   without it that status must be 0. `needs=a,b` names the programs that the block needs.
//!   A line that is only `cd FOLDER` counts for the later commands and files of the page.
//!   `sandboxed` says that it needs the sandbox, which only Linux has.
//! - `keys=a,b` starts the block's `$ ` line in a terminal, or without one goes on in the last
//!   terminal. It presses these keys, and waits for a screen that shows the block's other lines.
//! - `tested=PATH` says that the test or CI step at that path runs it.
//! - `text` is no example, but a figure or a format.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::terminal::Terminal;
use crate::support::{Folder, SCN, have, project, run, skip};
use rayon::prelude::*;

struct Block<'a> {
    line: usize,
    words: Vec<&'a str>,
    text: String,
}

impl Block<'_> {
    fn value(&self, key: &str) -> Option<&str> {
        self.words.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let mut lines = page.lines().zip(1..);
    let mut blocks = Vec::new();
    while let Some((fence, line)) = lines.find(|(text, _)| text.trim_start().starts_with("```")) {
        let (indent, words) = fence.split_once("```").unwrap();
        let inside = lines.by_ref().map(|(text, _)| text).take_while(|text| text.trim() != "```");
        let text =
            inside.map(|text| format!("{}\n", text.strip_prefix(indent).unwrap_or(text))).collect();
        blocks.push(Block { line, words: words.split_whitespace().collect(), text });
    }
    blocks
}

fn line_fits(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else { return pattern == line };
    line.strip_prefix(start).is_some_and(|line| {
        (0..=line.len()).filter_map(|at| line.get(at..)).any(|end| line_fits(rest, end))
    })
}

fn lines_fit(patterns: &[&str], lines: &[&str]) -> bool {
    match patterns {
        [] => lines.is_empty(),
        ["...", rest @ ..] => (0..=lines.len()).any(|at| lines_fit(rest, &lines[at..])),
        [first, rest @ ..] => {
            lines.first().is_some_and(|line| line_fits(first, line)) && lines_fit(rest, &lines[1..])
        }
    }
}

/// Keeps the caller's settings for git out of the examples, and gives a commit its author.
const GIT: [(&str, &str); 5] = [
    ("GIT_CONFIG_GLOBAL", "/dev/null"),
    ("GIT_AUTHOR_NAME", "Reader"),
    ("GIT_AUTHOR_EMAIL", "reader@example.invalid"),
    ("GIT_COMMITTER_NAME", "Reader"),
    ("GIT_COMMITTER_EMAIL", "reader@example.invalid"),
];

/// `here` is the reader's place in the folder: empty, or a path that ends with `/`.
fn console(folder: &Folder, here: &mut String, block: &Block<'_>, place: &str) {
    let path = format!(
        "{}:{}",
        Path::new(SCN).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let session = format!("\n{}", block.text);
    let turns =
        session.split("\n$ ").skip(1).map(|turn| turn.split_once('\n').unwrap_or((turn, "")));
    let mut turns = turns.peekable();
    assert!(turns.peek().is_some(), "{place}: no command");
    while let Some((command, expected)) = turns.next() {
        let script = format!("exec 2>&1; {command}");
        let mut sh = folder.command("sh");
        sh.args(["-c", &script]).current_dir(folder.path(here)).env("PATH", &path).envs(GIT);
        let output = run(&mut sh, "");
        if let Some(name) = command.strip_prefix("cd ").filter(|name| !name.contains(' ')) {
            *here += &format!("{name}/");
        }
        let status = turns
            .next_if(|&(next, _)| next == "echo $?")
            .map_or(0, |(_, status)| status.trim().parse().unwrap());
        let [expected, actual] =
            [expected, &output.stdout].map(|text| text.trim_end().lines().collect::<Vec<_>>());
        assert!(lines_fit(&expected, &actual), "{place}: `{command}` printed:\n{}", output.stdout);
        assert_eq!(output.status, Some(status), "{place}: the status of `{command}`");
    }
}

fn in_terminal(terminal: &mut Option<Terminal>, folder: &Folder, block: &Block<'_>, place: &str) {
    let mut lines = block.text.lines().peekable();
    if let Some(command) = lines.next_if(|line| line.starts_with("$ ")) {
        terminal.insert(Terminal::start(folder, &command[2..])).shows("q quit");
    }
    let expected: Vec<_> = ["..."].into_iter().chain(lines).chain(["..."]).collect();
    let terminal = terminal.as_ref().unwrap_or_else(|| panic!("{place}: no command"));
    let keys = block.value("keys").unwrap_or_default().split(',').filter(|key| !key.is_empty());
    keys.for_each(|key| _ = terminal.press(key));
    terminal.wait(place, |screen| lines_fit(&expected, &screen.lines().collect::<Vec<_>>()));
}

fn play(page: &Path) {
    let folder = Folder::new();
    folder.copy("scenarios");
    folder.copy("examples");
    let (mut terminal, mut here) = (None, String::new());
    for block in blocks(&fs::read_to_string(page).unwrap()) {
        let place = format!("{}:{}", page.display(), block.line);
        if block
            .value("needs")
            .is_some_and(|programs| !have(&programs.split(',').collect::<Vec<_>>()))
        {
            return;
        }
        if block.words.contains(&"sandboxed") && !cfg!(target_os = "linux") {
            return skip("the sandbox");
        }
        match (block.value("file"), block.value("tested"), block.words.first().copied()) {
            (Some(name), ..) => folder.write(&format!("{here}{name}"), &block.text),
            (_, Some(test), _) => assert!(project(test).exists(), "{place}: there is no {test}"),
            _ if block.value("keys").is_some() => {
                in_terminal(&mut terminal, &folder, &block, &place)
            }
            (.., Some("console")) => console(&folder, &mut here, &block, &place),
            (.., Some("scn")) => {
                let output = folder.scn_with_input(&["run", "-"], &block.text);
                assert_eq!(output.status, Some(0), "{place}\n{}{}", output.stdout, output.stderr);
            }
            (.., Some("text")) => {}
            _ => panic!("{place}: nothing runs this example"),
        }
    }
}

fn pages() -> Vec<PathBuf> {
    let files = ignore::WalkBuilder::new(project("docs")).standard_filters(false).build();
    let files = files.map(|entry| entry.unwrap().into_path());
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([project("README.md")]).collect()
}

/// Set `DOC` to a part of a page's name to play that page alone.
#[test]
fn every_example_in_the_docs_works() {
    let wanted = std::env::var("DOC").unwrap_or_default();
    let mut pages = pages();
    pages.retain(|path| path.to_string_lossy().contains(&wanted));
    assert!(!pages.is_empty());
    pages.par_iter().with_max_len(1).for_each(|page| play(page));
}

/// A page without its fenced blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchors that GitHub gives to the headings of a page.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = prose(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let has_anchor = || anchors(&target).iter().any(|it| it == anchor);
            if !(target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
