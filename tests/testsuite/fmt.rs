//! `scn fmt`. Its properties are tested beside it, in `src/edit/format/tests.rs`.

use crate::support::Folder;

const MESSY: &str = r#"

# About the file.
  game   2048
tags a,b-c ,d
# About the scenario.
scenario   "two  spaces # stay" # moves up
{ board {8,8, 2   # top

  128 . 16/ . . .}


	always -sum<0 and not(max==1+ -1)or tile( 1 , 2 )>=prev (max)
  place 2 at( 3,3 ) # one
  move left   # two
  repeat 2{move up } # after
  expect board{  }

  # last

}
scenario "table" {
input {2
2 1024
16 0 }
expect max==$n
examples { |n|이름|
|-|:-:|
# between
|1024|가나다|  # wide
|  1000  +  24|| } }"#;

const TIDY: &str = r#"# About the file.
game 2048
tags a, b-c, d

# About the scenario.
# moves up
scenario "two  spaces # stay" {
  board {
      8 8  2 # top
    128 . 16
      . .  .
  }

  always -sum < 0 and not (max == 1 + -1) or tile(1,2) >= prev(max)
  place 2 at (3,3) # one
  move left        # two
  repeat 2 {
    move up
  } # after
  expect board { }

  # last
}

scenario "table" {
  input {
    2
     2 1024
    16    0
  }
  expect max == $n
  examples {
    | n           | 이름   |
    | ----------- | :----: |
    # between
    | 1024        | 가나다 | # wide
    | 1000  +  24 |        |
  }
}
"#;

#[test]
fn standard_input_is_formatted_to_standard_output() {
    let formatted = |text: &str| Folder::new().scn_with_input(&["fmt", "-"], text).exits(0).stdout;
    assert_eq!(formatted(MESSY), TIDY);
    assert_eq!(formatted(TIDY), TIDY);
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(formatted(&windows(MESSY)), windows(TIDY));
    assert_eq!(
        formatted("game snake\nscenario \"a\"{map{>H#/..A} # walls\nexpect body(1,2)(1,1)}"),
        "game snake\n\nscenario \"a\" {\n  map { > H # / . . A } # walls\n  expect body (1,2) (1,1)\n}\n"
    );
    assert_eq!(formatted(""), "");
}

#[test]
fn every_operator_gets_a_space_on_each_side() {
    let text = |condition| {
        format!("game 2048\n\nscenario \"a\" {{\n  board {{ 2 }}\n  expect {condition}\n}}\n")
    };
    let messy = text("not(tile( 1,1 )==- 2)or(max*2)>=prev (max)");
    let output = Folder::new().scn_with_input(&["fmt", "-"], messy).exits(0);
    assert_eq!(output.stdout, text("not (tile(1,1) == -2) or (max * 2) >= prev(max)"));
}

#[test]
fn check_shows_a_diff_and_changes_nothing() {
    let folder = Folder::with(&[("a.scn", MESSY), ("b.scn", TIDY)]);
    let output = folder.scn(&["fmt", "--check"]).exits(1).says("1 of 2 files would change");
    assert!(
        output.stdout.contains("\n-  game   2048\n") && output.stdout.contains("\n+game 2048\n")
    );
    assert_eq!(folder.read("a.scn"), MESSY);
    folder.scn_with_input(&["fmt", "--check", "-"], MESSY).exits(1).says("--- <stdin>");
    folder.scn(&["fmt"]).exits(0).says("formatted a.scn").never_says("b.scn");
    assert_eq!(folder.read("a.scn"), TIDY);
    folder.scn(&["fmt", "--check"]).exits(0);
}

#[test]
fn an_invalid_file_is_untouched_and_the_others_are_formatted() {
    for invalid in [MESSY.replace("move left", "moev left"), MESSY.replace("max==$n", "mxa==$n")] {
        let folder = Folder::with(&[("a.scn", &invalid), ("b.scn", MESSY)]);
        folder.scn(&["fmt", "--check"]).exits(2);
        folder.scn(&["fmt"]).exits(2).says("did you mean");
        assert_eq!([folder.read("a.scn"), folder.read("b.scn")], [&invalid, TIDY]);
        assert_eq!(folder.scn_with_input(&["fmt", "-"], &invalid).exits(2).stdout, "");
    }
}

#[test]
fn nothing_to_format_is_no_success() {
    Folder::new().scn(&["fmt", "--check"]).exits(2).says("no .scn file");
    Folder::new().scn(&["fmt", "gone.scn"]).exits(2).says("can't be read");
}

#[test]
fn the_bundled_scenarios_and_the_starters_are_formatted() {
    let folder = Folder::new();
    folder.copy("scenarios");
    folder.scn(&["init"]).exits(0);
    folder.scn(&["fmt", "--check", "scenarios"]).exits(0);
}
