//! Finds the boards that an engine plays on.

use super::found::Line;
use super::trials::{Departure, Trials};
use crate::engine::SendRules;
use crate::interpreter::PlayState;
use crate::model::{Cell, GameSpec, Size, Sizes};
use crate::powers::probe::{Probe, Prober};
use crate::text::count;

const SQUARES: [usize; 18] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 16, 20, 25, 30, 32, 40];
const OBLONGS: [(usize, usize); 5] = [(1, 8), (8, 1), (3, 5), (6, 4), (9, 12)];
/// If none of those is played, common windows are cut into cells, all in pixels.
const WINDOWS: [(usize, usize); 7] =
    [(480, 640), (480, 720), (400, 600), (600, 800), (800, 800), (720, 1280), (768, 1024)];
const CELLS: [usize; 6] = [10, 16, 20, 25, 32, 40];
/// After them, every board up to this side is tried.
const LONGEST_TRIED: usize = 64;
/// An engine is given up after this many crashes in a row. One may crash on all common boards but one.
pub(crate) const MOST_CRASHES: u32 = 25;
pub(crate) const SIZE_ADVICE: &str = "If it plays only its own size, name that with `--size ROWSxCOLUMNS`, \
    and have the adapter answer `unsupported` to any other";
/// That search stops after this many crashes.
const MOST_BREAKDOWNS: usize = 200;

#[derive(Debug, thiserror::Error)]
#[error("the engine played no board of {game} that was tried: {first}. {SIZE_ADVICE}")]
pub(crate) struct NoBoard {
    game: String,
    first: String,
}

pub(super) fn find(
    trials: &Trials<'_>,
    game: &GameSpec,
    prober: &dyn Prober,
    suggested: &[Size],
) -> Result<(Sizes, Line), NoBoard> {
    let found = |sizes: Sizes, note: String, is_doubtful| {
        Ok((sizes.clone(), Line { is_doubtful, ..Line::new("size", sizes, vec![note]) }))
    };
    let sample = SQUARES.map(Size::square).into_iter();
    let sample = sample.chain(OBLONGS.map(|(rows, cols)| Size { rows, cols }));
    let sample = suggested.iter().copied().chain(sample.filter(|size| !suggested.contains(size)));
    let (mut played, mut refused) = (Vec::new(), Vec::new());
    for size in sample.take_while(|_| trials.launcher.gave_up().is_none()) {
        match opens(trials, prober, size) {
            Ok(()) => played.push(size),
            Err(departure) => refused.push((size, departure)),
        }
    }
    // Wrong play on every board is a rule or a bug, and says nothing of the size.
    if played.is_empty() {
        let wrong = refused.extract_if(.., |(_, how)| matches!(how, Departure::Differed(1..)));
        played.extend(wrong.map(|(size, _)| size));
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
    // The one board that an engine does not decline may be its own, even if it breaks there.
    let mut broke = None;
    if played.is_empty() {
        let lasts = |_: &Size| {
            trials.breakdowns.get() < MOST_BREAKDOWNS && trials.launcher.gave_up().is_none()
        };
        let others = others(departure, game.longest_side);
        for size in others.take_while(lasts) {
            match opens(trials, prober, size) {
                Ok(()) | Err(Departure::Differed(1..)) => {
                    played.push(size);
                    break;
                }
                // A board may be too small for any opening.
                Err(Departure::Differed(0)) => {}
                Err(how) if !is_doubtful && !how.is_declined() => {
                    broke = Some(how.told(&size.to_string()))
                }
                Err(_) => {}
            }
        }
    }
    played.sort_by_key(|size| size.area());
    match played.len() {
        0 => Err(NoBoard { game: game.to_string(), first: broke.unwrap_or(told) }),
        sizes => found(
            Sizes::Listed(played),
            format!("it played {}; {told}", count(sizes, "size")),
            is_doubtful,
        ),
    }
}

/// A game is compared in its moves, since an adapter may echo any start. The error is that of the
/// first opening.
fn opens(trials: &Trials<'_>, prober: &dyn Prober, size: Size) -> Result<(), Departure> {
    let mut first = None;
    for game in prober.openings(size) {
        match trials.compare(&Probe::new("", game), (&[], SendRules::Always), &mut |_| {}) {
            // A wrong spawn may come by chance.
            Ok(()) | Err(Departure::Misplayed(_)) => return Ok(()),
            Err(how @ (Departure::Failed(_) | Departure::Differed(1..))) => return Err(how),
            Err(departure) => _ = first.get_or_insert(departure),
        }
    }
    Err(first.unwrap_or(Departure::Differed(0)))
}

/// The sizes that the engine's own words suggest, then the windows, the squares and the rest.
fn others(refusal: &Departure, longest: usize) -> impl Iterator<Item = Size> {
    let words = if let Departure::Declined(why) | Departure::Failed(why) = refusal {
        why.as_str()
    } else {
        ""
    };
    let numbers = words.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
    let named: Vec<usize> = numbers.filter(|side| (1..=longest).contains(side)).take(6).collect();
    let pairs = |sides: Vec<usize>| -> Vec<_> {
        sides.iter().flat_map(|&rows| sides.iter().map(move |&cols| Size { rows, cols })).collect()
    };
    let sides = 1..=LONGEST_TRIED.min(longest);
    let cut = |(high, wide): (usize, usize)| {
        CELLS.map(|cell| Size { rows: high / cell, cols: wide / cell })
    };
    let windows = WINDOWS.into_iter().flat_map(cut).filter(move |size| size.cols <= longest);
    pairs(named)
        .into_iter()
        .chain(windows)
        .chain(sides.clone().map(Size::square))
        .chain(pairs(sides.collect()))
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
