//! Real editors, with the set-up that `docs/guides/editors.md` gives.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Folder, SCN, have, project, run};

/// The first block of the page in this language.
fn from_the_page(language: &str) -> String {
    let page = fs::read_to_string(project("docs/guides/editors.md")).unwrap();
    let block = page.split("```").find(|block| block.starts_with(&format!("{language} "))).unwrap();
    block.split_once('\n').unwrap().1.to_owned()
}

/// An editor that has `scn` on its path, and no settings but those in `folder`.
fn editor(folder: &Folder, program: &str) -> Command {
    let bin = Path::new(SCN).parent().unwrap().display();
    let mut command = folder.command(program);
    command.env("PATH", format!("{bin}:{}", std::env::var("PATH").unwrap()));
    for kind in ["CONFIG", "DATA", "STATE", "CACHE"] {
        command.env(format!("XDG_{kind}_HOME"), folder.path(&kind.to_lowercase()));
    }
    command
}

#[test]
fn neovim_shows_completes_and_mends_a_scenario() {
    if !have(&["nvim"]) {
        return;
    }
    let folder = Folder::with(&[("config/nvim/init.lua", &from_the_page("lua"))]);
    folder.copy("tests/editors/neovim.lua");
    let mut neovim = editor(&folder, "nvim");
    // The script quits by itself, unless it fails.
    neovim.args(["--headless", "-S", "tests/editors/neovim.lua", "-c", "cquit"]);
    run(&mut neovim, "").exits(0).says("all steps done");
    folder.scn(&["run", "한 글.scn"]).exits(0).says("1 passed");
    folder.scn(&["fmt", "--check", "한 글.scn"]).exits(0);
}

#[test]
fn helix_finds_the_server_and_the_colours() {
    if !have(&["hx", "tree-sitter", "cc"]) {
        return;
    }
    let folder = Folder::with(&[("config/helix/languages.toml", &from_the_page("toml"))]);
    folder.copy("grammar/tree-sitter");
    run(editor(&folder, "sh").args(["-ec", &from_the_page("sh")]), "").exits(0);
    let health = run(editor(&folder, "hx").args(["--health", "scn"]), "").exits(0).says(SCN);
    for part in ["Tree-sitter parser", "Highlight queries"] {
        let line = health.stdout.lines().find(|line| line.contains(part));
        assert!(line.is_some_and(|line| line.contains('✓')), "{}", health.stdout);
    }
}
