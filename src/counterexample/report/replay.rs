//! How the right answer comes about, in pictures.

use crate::counterexample::script::{read, start};
use crate::games::game2048::{self, Board, search};
use crate::games::snake::Death;
use crate::games::{Cell, Mark, Picture, Reading, Setup, Value};
use crate::report::draw::boards::{self, Panel};
use crate::report::draw::{Screen, Tone};
use crate::text::count;

struct Still {
    title: String,
    picture: Picture,
    marked: Vec<Cell>,
}

/// `printed` is the program's answer, if it gave one.
pub(super) fn draw(screen: &mut Screen, setup: &Setup, depth: u32, printed: Option<u64>) {
    let (story, stills) = match setup {
        Setup::Game2048(setup) => best_moves(&setup.board, depth),
        Setup::Snake(_) => last_ticks(setup, printed),
    };
    screen.spaces(2).wrapped(Tone::Plain, &story, 2, |screen| _ = screen.spaces(2));
    let panels = stills
        .iter()
        .map(|Still { title, picture, marked }| Panel { marked, ..Panel::plain(title, picture) });
    let focus = stills
        .iter()
        .rev()
        .flat_map(|still| still.marked.iter().copied().chain(still.picture.head()));
    boards::draw(screen.end_line(), &panels.collect::<Vec<_>>(), &focus.collect::<Vec<_>>());
}

fn best_moves(board: &Board, depth: u32) -> (String, Vec<Still>) {
    let answer = crate::counterexample::cases::best(board, depth);
    let way = search::shortest_way(board, answer, depth, &|| false).unwrap_or_default();
    let still = |title: String, board: &Board| Still {
        title,
        picture: game2048::picture(board),
        marked: board.size().cells().filter(|&cell| board[cell] == answer).collect(),
    };
    let mut board = board.clone();
    let mut stills = vec![still("start".to_owned(), &board)];
    for &direction in &way {
        game2048::slide(&mut board, direction);
        stills.push(still(direction.to_string(), &board));
    }
    let how = match way.len() {
        0 => "is there from the start".to_owned(),
        moves => format!("takes {}", count(moves, "move")),
    };
    (
        format!("The {answer} {how}, and nothing larger can be made in {}:", count(depth, "move")),
        stills,
    )
}

/// Up to the end of the game, or to where the program ended it if that is sooner.
fn last_ticks(setup: &Setup, printed: Option<u64>) -> (String, Vec<Still>) {
    const SHOWN: usize = 4;
    let mut game = start(setup);
    let mut stills = Vec::new();
    let story = loop {
        let (time, heading) = (game.time(), read(&*game, Reading::Heading));
        let title = if time == 0 { "start".to_owned() } else { format!("second {time}") };
        stills.push(Still { title, picture: game.picture(), marked: Vec::new() });
        stills.drain(..stills.len().saturating_sub(SHOWN));
        if printed == Some(time) && time > 0 {
            break format!("The program ends the game at second {time}, but the snake lives on");
        }
        let head = game.body()[0];
        if matches!(game.tick(), Ok(true)) {
            continue;
        }
        let Value::Direction(heading) = heading else { unreachable!("a heading is a direction") };
        let target = setup.size().next(head, heading, false);
        let obstacle = match read(&*game, Reading::Death) {
            Value::Death(Some(Death::Wall)) => "the wall",
            _ if target.as_ref() == game.body().last() => "its tail, which has not left yet",
            _ => "its own body",
        };
        if let Some(last) = stills.last_mut() {
            last.marked = vec![target.unwrap_or(head)];
        }
        let time = game.time();
        break format!("In second {time} the snake goes {heading} from {head} into {obstacle}");
    };
    let has_apples =
        stills.iter().flat_map(|still| still.picture.marks()).any(|(_, mark)| *mark == Mark::Apple);
    let key = if has_apples { " (H is its head, A an apple):" } else { " (H is its head):" };
    (story + key, stills)
}
