//! Finds the boards that an engine plays on.

use super::found::Line;
use super::trials::{Departure, Trials};
use crate::engine::SendRules;
use crate::interpreter::PlayState;
use crate::model::{Cell, GameSpec, Size, Sizes};
use crate::powers::probe::Prober;
use crate::text::count;

const SQUARES: [usize; 18] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 16, 20, 25, 30, 32, 40];
const OBLONGS: [(usize, usize); 5] = [(1, 8), (8, 1), (3, 5), (6, 4), (9, 12)];
/// If none of those is played, every board up to this side is tried.
const LONGEST_TRIED: usize = 64;
/// That search stops after this many crashes.
const MOST_BREAKDOWNS: usize = 200;

#[derive(Debug, thiserror::Error)]
#[error("the engine played no board of {game} that was tried: {first}")]
pub(crate) struct NoBoard {
    game: String,
    first: String,
}

pub(super) fn find(
    trials: &Trials<'_>,
    game: &GameSpec,
    prober: &dyn Prober,
) -> Result<(Sizes, Line), NoBoard> {
    let found = |sizes: Sizes, note: String, is_doubtful| {
        Ok((sizes.clone(), Line { is_doubtful, ..Line::new("size", sizes, vec![note]) }))
    };
    let sample = SQUARES.map(Size::square).into_iter();
    let sample = sample.chain(OBLONGS.map(|(rows, cols)| Size { rows, cols }));
    let (mut played, mut refused) = (Vec::new(), Vec::new());
    for size in sample.take_while(|_| trials.launcher.gave_up().is_none()) {
        match opens(trials, prober, size) {
            Ok(()) => played.push(size),
            Err(departure) => refused.push((size, departure)),
        }
    }
    // A board on which the engine broke says more than one that it declined.
    let telling = refused.iter().max_by_key(|(size, how)| (!how.is_declined(), size.area()));
    let Some((size, departure)) = telling else {
        return match ignores_size(trials, game, prober) {
            Some(size) => {
                let note = format!("it takes any size, but its board always ends at {size}");
                found(Sizes::Listed(vec![size]), note, true)
            }
            None => found(
                Sizes::Any,
                format!("it played all {} that were tried", count(played.len(), "size")),
                false,
            ),
        };
    };
    let is_doubtful = !departure.is_declined();
    let told = departure.told(&size.to_string());
    let is_square = |size: &Size| size.rows == size.cols;
    if played.iter().all(is_square) && !refused.iter().any(|(size, _)| is_square(size)) {
        return found(
            Sizes::Squares,
            format!("it played every square that was tried; {told}"),
            is_doubtful,
        );
    }
    if played.is_empty() {
        let lasts = |_: &Size| {
            trials.breakdowns.get() < MOST_BREAKDOWNS && trials.launcher.gave_up().is_none()
        };
        let others = others(departure, game.longest_side);
        played.extend(others.take_while(lasts).find(|&size| opens(trials, prober, size).is_ok()));
    }
    played.sort_by_key(|size| size.area());
    match played.len() {
        0 => Err(NoBoard { game: game.to_string(), first: told }),
        sizes => found(
            Sizes::Listed(played),
            format!("it played {}; {told}", count(sizes, "size")),
            is_doubtful,
        ),
    }
}

/// The error is that of the first opening.
fn opens(trials: &Trials<'_>, prober: &dyn Prober, size: Size) -> Result<(), Departure> {
    let mut first = None;
    for game in prober.openings(size) {
        match trials.watch(&game, (&[], SendRules::Always), |_| {}) {
            Ok(()) => return Ok(()),
            Err(departure) => _ = first.get_or_insert(departure),
        }
    }
    Err(first.unwrap_or(Departure::Differed(0)))
}

/// The sizes that the engine's own words suggest, then the squares, then the rest.
fn others(refusal: &Departure, longest: usize) -> impl Iterator<Item = Size> {
    let words = if let Departure::Declined(why) = refusal { why.as_str() } else { "" };
    let numbers = words.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
    let named: Vec<usize> = numbers.filter(|side| (1..=longest).contains(side)).take(6).collect();
    let pairs = |sides: Vec<usize>| -> Vec<_> {
        sides.iter().flat_map(|&rows| sides.iter().map(move |&cols| Size { rows, cols })).collect()
    };
    let sides = 1..=LONGEST_TRIED.min(longest);
    pairs(named).into_iter().chain(sides.clone().map(Size::square)).chain(pairs(sides.collect()))
}

/// The one board of an engine that ignores the size it is given. Two sizes are given, since
/// an edge that is merely off by one moves with them.
fn ignores_size(trials: &Trials<'_>, game: &GameSpec, prober: &dyn Prober) -> Option<Size> {
    let measure = |side: usize| {
        let given = Size::square(side.min(game.longest_side));
        let farthest = |game, along: fn(Cell) -> usize| {
            let mut reached = 0;
            let see = |it: &PlayState<'_>| {
                reached = reached.max(it.game().picture().player().map_or(0, along))
            };
            trials.watch(game, (&[], SendRules::Always), see).ok().map(|()| reached)
        };
        let [down, right] = &prober.to_the_edges(given)?;
        let size = Size { rows: farthest(down, |it| it.row)?, cols: farthest(right, |it| it.col)? };
        Some(size).filter(|&size| size != given)
    };
    let found = measure(90)?;
    (measure(96) == Some(found)).then_some(found)
}
