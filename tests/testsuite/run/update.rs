//! `scn run --update`

use std::fs;

use crate::support::{Folder, Output, project};

/// Updates `marked`, in which `«old→new»` is what must change. A second pass must change nothing.
#[track_caller]
fn update(marked: &str, args: &[&str], status: i32) -> Output {
    let side = |index: usize| -> String {
        let parts = marked.split(['«', '»']).enumerate();
        parts.map(|(at, part)| part.split('→').nth(index * (at % 2)).unwrap()).collect()
    };
    let folder = Folder::with(&[("a.scn", &side(0))]);
    let args = [&["run", "--update"], args].concat();
    let first = folder.scn(&args);
    assert_eq!(folder.read("a.scn"), side(1), "{}{}", first.stdout, first.stderr);
    folder.scn(&args).exits(status).never_says("+++");
    assert_eq!(folder.read("a.scn"), side(1));
    first.exits(status)
}

fn scenario(game: &str, body: &str) -> String {
    format!("game {game}\nscenario \"a\" {{\n{body}\n}}\n")
}

#[test]
fn one_pass_mends_every_kind_of_value() {
    let body = "board { 2 2 / 8 8 }
  at 1 expect score == «_→20»
  move left
  expect board {«→
     4 .
    16 .
  »} # stays
  expect  max==«4→16»   and moved == ( «false→true» ) and tiles == 2
  expect prev(sum) == «-1→20»
  move right
  expect board { . «2→4» / ? «.→16» }
  expect best(1) == «_→16»";
    update(&scenario("2048", body), &[], 0)
        .says("-  at 1 expect score == _")
        .says("updated 7 values");

    let body = "map { > H A . }
  tick
  expect map {« → > > H . »}
  expect body «_→(1,3) (1,2) (1,1)»
  expect body «(1,1), (1,2)→(1,3), (1,2), (1,1)» # commas
  run
  expect map { «>>h.→.>>H» }
  expect head == «(1,1)→(1,4)» and heading == «up→right» and death == «_→wall»";
    update(&scenario("snake", body), &[], 0);
}

#[test]
fn a_picture_keeps_its_comments_wildcards_and_style() {
    let body = "board { 8 8 2 / 2 . . }
move left
expect board { # on the brace
  # above
  «8 8 ?→16 2 ?» # first

  «2 0 0→ 2 0 0»
}
expect board {«2→16»,  ?,. /
   2,«2→.»,.}
expect board { # too small
  «? # row→? 2 . # row
  2 . .»
}
expect board { «?→? 2 . / 2 . .» }";
    update(&scenario("2048", body), &[], 0);
}

#[test]
fn table_cells_are_filled_in() {
    let body = "board { $row }
move left
expect board { $after }
expect score == $points
expect time == «_→1»
expect $claim
examples {
  | row       | after | points | claim |
  | 2 2 / . 4 | «_→4 . / 4 .» | «_→4»   | max == «2→4» | # 한글
  | 4 4 4     | «4→8» ? . | «1→8»   | moved |
}";
    update(&scenario("2048", body), &[], 0);
}

#[test]
fn a_table_inside_repeat_keeps_a_column_that_sets_the_game_up() {
    let body = "board { $row }\nmove left\nrepeat 1 {\nexpect board { $row }\nexamples {\n| row |\n| 2 2 |\n}\n}";
    update(&scenario("2048", body), &[], 1).says("another line uses the same column");
}

#[test]
fn rules_are_left_alone_and_still_fail() {
    let table = "\nexamples {\n| n |\n| 2 |\n| 4 |\n}";
    for (body, why) in [
        ("board { 2 }\nalways max == 4", "`always` states a rule"),
        ("board { 2 }\nnever max == 2", "`never` states a rule"),
        ("board { 2 }\neventually max == 4", "`eventually` states a rule"),
        ("board { 2 }\nexpect max > 4", "the condition states a rule"),
        ("board { 2 }\nexpect max == 2 * 2", "the condition states a rule"),
        ("board { 2 }\nexpect max == tiles", "the condition states a rule"),
        ("board { 2 }\nexpect max == 4 or max == 8", "the condition states a rule"),
        ("board { 2 }\nrepeat 2 {\nmove up\nexpect time == _\n}", "rounds of `repeat`"),
        ("board { 2 }\nrepeat 2 {\nmove up\nexpect time == 1\n}", "rounds of `repeat`"),
        ("board { 2 . }\nrepeat 2 {\nexpect board { 2 . }\nmove right\n}", "rounds of `repeat`"),
        ("board { $n }\nexpect max == 2TABLE", "rows of the table"),
        ("board { $n }\nexpect tiles == $nTABLE", "same column"),
        ("board { 8 }\nexpect max == $n\nalways tiles < $NTABLE", "same column"),
        ("board { 8 }\nexpect max == $n\nexpect tiles == $nTABLE", "same column"),
    ] {
        update(&scenario("2048", &body.replace("TABLE", table)), &[], 1).says(why);
    }
    update(&scenario("snake", "size 2\ntick 5\nexpect map {}"), &[], 1).says("a.scn:5: play stops");
    let body = "size 5\nexpect head == (1,$n)\nexamples {\n| n |\n| 2 |\n}";
    update(&scenario("snake", body), &[], 1).says("put together from columns");
    update(&scenario("2048", "xfail \"x\"\nboard { 2 }\nexpect max == 4"), &[], 0).says("`xfail`");
}

#[test]
fn what_can_be_mended_is_mended_beside_what_cannot() {
    let body = "board { 2 2 }
always max == 2
repeat 3 {
  move left
  expect score == «_→4» and time == 1
}
expect max == $n and sum == $n
examples {
  | n |
  | «_→4» |
}";
    update(&scenario("2048", body), &[], 1).says("left alone a.scn:4").says("left alone a.scn:7");
}

#[test]
fn a_filter_limits_the_update_but_all_rows_have_a_say() {
    let body = "board { $n }
expect max == 2
expect sum == $sum
examples {
  | n | sum |
  | 2 | _ |
  | 4 | «_→4» |
}";
    update(&scenario("2048", body), &["-k", "[2]"], 1).says("rows of the table");
}

#[test]
fn a_file_is_never_made_invalid() {
    let text = "game 2048\nscenario \"$n\" {\nboard { 2 }\nexpect max == $n\nexamples {\n|n|\n|_|\n|2|\n}\n}";
    update(text, &[], 2).says("would become invalid: two scenarios are named `2`");
    update(&scenario("2048", "board { 2 }\nexpect max == _\nmoev left"), &[], 2);
}

#[test]
fn encoding_and_line_ends_stay() {
    let old = "# 한글 설명\nscenario \"a\" {\n\tgame 2048\n\tboard { 2 / 4 }\n\texpect board {}\n}";
    let new = old.replace("{}", "{\n\t\t2\n\t\t4\n\t}");
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        |text| text.replace('\n', "\r").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| encoding_rs::EUC_KR.encode(text).0.into_owned(),
    ];
    for save in savers {
        let folder = Folder::new();
        folder.write("a.scn", save(old));
        folder.scn(&["run", "--update"]).exits(0);
        assert_eq!(fs::read(folder.path("a.scn")).unwrap(), save(&new));
    }
}

#[test]
fn the_diff_stays_out_of_a_report_and_standard_input_is_refused() {
    let text = scenario("2048", "board { 2 }\nexpect max == _");
    let output = Folder::with(&[("a.scn", &text)]).scn(&["run", "--update", "--format", "json"]);
    assert_eq!(output.json()["summary"]["passed"], 1);
    assert!(output.stderr.contains("+expect max == 2"));
    Folder::new().scn_with_input(&["run", "--update", "-"], text).exits(2).says("rewrites files");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let text = scenario("2048", "board { 2 }\nexpect max == _");
    let folder = Folder::with(&[("real.txt", &text), ("b.scn", &text)]);
    fs::set_permissions(folder.path("real.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", folder.path("a.scn")).unwrap();
    fs::hard_link(folder.path("b.scn"), folder.path("twin.txt")).unwrap();
    folder.scn(&["run", "--update"]).exits(2).says("b.scn was not updated").says("hard links");
    assert!(folder.path("a.scn").is_symlink());
    assert_eq!(folder.read("real.txt"), text.replace('_', "2"));
    assert_eq!(folder.path("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(folder.read("b.scn"), text);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_halfway_loses_nothing() {
    use crate::support::{SCN, run};
    let text = scenario("snake", "size 100\nexpect map {}");
    // A limit on file size stands in for a full disk. Its signal kills, unless it is ignored.
    for (trap, status) in [("trap '' XFSZ;", Some(2)), ("", None)] {
        let folder = Folder::with(&[("a.scn", &text)]);
        let script = format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" run --update");
        let output = run(folder.command("sh").args(["-c", &script, SCN]), "");
        assert_eq!(output.status, status, "{}", output.stderr);
        assert_eq!(folder.read("a.scn"), text);
        assert!(status.is_none() || fs::read_dir(folder.path("")).unwrap().count() == 1);
    }
}

/// The bundled suites were written from the rules, so blanking their values must give them back.
#[test]
fn blanked_values_of_the_bundled_suites_come_back() {
    let folder = Folder::new();
    let mut blanks = 0;
    for name in [
        "2048/merging",
        "2048/sliding",
        "2048/score",
        "2048/directions",
        "2048/placing",
        "2048/win",
        "snake/apples",
        "snake/turning",
    ] {
        let whole = fs::read_to_string(project(&format!("scenarios/{name}.scn"))).unwrap();
        let blank = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["expect", reading, "==", value]
                if reading.chars().all(char::is_alphabetic) && value.parse::<u64>().is_ok() =>
            {
                format!("{}_\n", line.strip_suffix(value).unwrap())
            }
            _ => format!("{line}\n"),
        };
        let mut parts = whole.split("expect board {\n");
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let (inside, rest) = part.split_once('}').unwrap();
            let kept = if inside.contains(['?', '#', '$']) { &format!("\n{inside}") } else { "" };
            text += &format!("expect board {{{kept}}}{rest}");
        }
        let text: String = text.lines().map(blank).collect();
        blanks += text.matches("== _").count() + text.matches("{}").count();
        folder.write("a.scn", text);
        folder.scn(&["run", "--update"]).exits(0);
        assert_eq!(folder.read("a.scn"), whole, "{name}");
    }
    assert!(blanks > 30, "{blanks}");
}

#[test]
fn update_is_not_suggested_for_a_blank_that_it_has_just_left_alone() {
    let text =
        "game 2048\nscenario \"a\" {\nboard { 2 2 4 }\nrepeat 2 { move left\nexpect max == _ } }";
    let folder = Folder::with(&[("a.scn", text)]);
    folder.scn(&["run"]).exits(1).says("fills in blanks");
    let output =
        folder.scn(&["run", "--update", "--report=junit=r.xml"]).exits(1).says("left alone");
    assert!(!(output.stdout + &folder.read("r.xml")).contains("fills in blanks"));
}

#[test]
fn filled_blanks_are_counted_apart_from_replaced_values() {
    let checks = "expect max == «_→4» and score == «5→4»\nexpect board {« → 4 . »}";
    update(&scenario("2048", &format!("board {{ 2 2 }}\nmove left\n{checks}")), &[], 0)
        .says("2 blanks filled, 1 value replaced");
}

#[cfg(unix)]
#[test]
fn nothing_is_written_for_a_scenario_in_which_the_engines_differ() {
    // It slides a tile as it should, but loses the points of a merge.
    let engine = r#"while read -r request; do case $request in
*start*'[[2,2]]'*|*'[[2,2]]'*start*) echo '{"board":[[2,2]],"score":0,"over":false}';;
*start*) echo '{"board":[[0,4]],"score":0,"over":false}';;
*) echo '{"board":[[4,0]],"score":0,"over":false}';;
esac; done"#;
    let folder = Folder::with(&[("e.sh", engine)]);
    let against = format!("sh {}", folder.path("e.sh").display());
    let text = "game 2048
scenario \"alike\" {\nboard { . 4 }\nmove left\nexpect score == «_→0»\n}
scenario \"unlike\" {\nboard { 2 2 }\nmove left\nexpect score == 0\n}
scenario \"rows\" {\nboard { $b }\nmove left\nexpect score == _\nexamples {\n| b |\n| . 4 |\n| 2 2 |\n}\n}\n";
    update(text, &["--against", &against], 1).says("the two engines differ in this scenario");
}
