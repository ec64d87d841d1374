//! Holds the formatter to its promises, on one file that is laid out in many random ways.

use fastrand::Rng;

use super::format;
use crate::check::File;
use crate::fuzz::meaning;
use crate::syntax::Source;

/// Every kind of statement. `·` is where spaces may stand, a space where they must, `¶` where a
/// line must end, and `~` where one may. Lines end with `¦` or `¬` in a map, which has no comments.
const PATTERN: &str = r##"~layer hid·:·words·"a bb"¶option o·:·list of cell¶reading q·(·cell·,·-1·..·3·)·:·set of text¶
action put·(·number·,·cell·)¶seed 3¶symmetric left-right¶tags a·,·b-c 한글·,¶always time·>=·prev·(·time·)¶
scenario·"a # b  \" { $n"~{~game 2048¶xfail·“why # not”¶score 4¶rule win 2048¶
board~{~2·,·128 .¶0 4 16·/·2 2 2~}¶never·-·score·>·(·1·+·-·2·)·*·3 or not·(·max·!=·0·)¶
move left·,·UD $way¶place $n at·(·1·,·3·)¶repeat 2~{~repeat $n~{~move up~}¶expect board~{~}~}¶
expect board~{~$after~}¶at 1 expect tile·(·1·,·$n·)·==·_ and best·(·1·)·%·2·<=·$n¶
examples~{~|·n·|·way·|·after·|·메모·|¶|·-·|·:-·|·--:·|¶|·2·|·L  R·|·2  ? / 4 4·|·😀 # x·|¶
|·002·|·up·|·_·|·|~}~}¶
scenario "b"~{~game snake¶map~{¬>·H·#¦.·A·./.·.·#¬}¶heading down¶turns 3·D·,·5 left¶rule wrap¶
tick¶tick 2¶turn L¶run until head·==·(·1·,·2·)¶run¶expect body·(·1·,·2·)·(1,1)¶expect body _¶
at 0 expect map~{¬?·h·#¬}¶expect map~{·$m·}¶eventually over¶examples~{~|m|¶|·#·|~}~}¶
scenario "c"~{~game snake¶skip·"x"¶input~{~6¶1·,·3 4·/·1¶3 D~}¶expect answer·==·9~}¶
scenario "f"~{~game 2048¶board~{~2 4~}¶map hid~{¬a bb·/·bb a¬}¶set o·[·(·1·,·2·)·,·(1,1)·]¶let k·=·map hid¶
do put time·(·1·,·max·-·1·)¶do put·(·tile·(·1·,·1·+·1·)·*·2·)·,·(·1·,·1·)¶play 3 of put 1·(·1·,·1·)·,·move left until over¶
expect map hid·==·k and·"a"·not in q·(·(·1·,·1·)·,·time·)·and count·(·k·,·"bb"·)·in·[·1·,·-·2·]·and·[·]·!=·q·(·(1,1)·,·1·)~}¶
scenario "d"~{~game 2048¶input~{~2¶2 1024¶16 0~}¶expect over~}¶
scenario "e"~{~game snake¶size 4·x·7¶apples·(2,2)·,·(2,3)¶walls (3,3)¶expect alive~}~"##;

fn scrambled(rng: &mut Rng) -> String {
    let line_end = ["\n", "\r\n", "\r"][rng.usize(..3)];
    let mut text = String::new();
    let mut in_cell = false;
    for c in PATTERN.chars().filter(|&c| c != '\n') {
        in_cell = "|\"“".contains(c) || (in_cell && !"¶~".contains(c));
        let lines = match c {
            '¶' | '¦' => rng.usize(1..4),
            '~' | '¬' => rng.usize(..5).saturating_sub(2),
            '·' => 0,
            ' ' if !in_cell => {
                text.push(' ');
                0
            }
            _ => {
                text.push(c);
                continue;
            }
        };
        for line in 0..=lines {
            text.extend((0..rng.usize(..3)).map(|_| [' ', ' ', '\t', '\u{3000}'][rng.usize(..4)]));
            if line < lines && "¶~".contains(c) && rng.u8(..4) == 0 {
                text += &format!("#c{}; {{ \" }} $n # ", text.len());
            }
            text += if line < lines { line_end } else { "" };
        }
    }
    text
}

fn checked(text: &str) -> File {
    let file = crate::games::check("a.scn".to_owned(), None, Source::new(text));
    assert!(file.is_valid(), "{:?} in:\n{text}", file.errors);
    file
}

fn comments(text: &str) -> Vec<&str> {
    let from_each = text.match_indices("#c").map(|(at, _)| &text[at..]);
    from_each.filter_map(|rest| rest.split(['\n', '\r']).next()).map(str::trim_end).collect()
}

#[test]
fn any_layout_keeps_its_meaning_and_comments_and_settles_in_one_pass() {
    for seed in 0..300 {
        let text = scrambled(&mut Rng::with_seed(seed));
        let before = checked(&text);
        let formatted = format(&before).unwrap();
        let after = checked(&formatted);
        assert_eq!(meaning(&after), meaning(&before), "seed {seed}");
        assert_eq!(comments(&formatted), comments(&text), "seed {seed}");
        assert_eq!(format(&after).unwrap(), formatted, "seed {seed}");
        let is_tidy = |line: &str| line == line.trim_end() && !line.contains(['\t', '\u{3000}']);
        assert!(formatted.split(['\n', '\r']).all(is_tidy), "seed {seed}:\n{formatted}");
    }
}
