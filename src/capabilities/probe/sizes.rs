//! Finds the boards that an engine plays on.

use super::found::Line;
use super::trials::{Departure, Trials};
use crate::engine::SendRules;
use crate::model::{Cell, GameSpec, Size, Sizes};
use crate::powers::probe::{Probe, Prober};
use crate::text::count;

const SQUARES: [usize; 18] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 16, 20, 25, 30, 32, 40];
const OBLONGS: [(usize, usize); 5] = [(1, 8), (8, 1), (3, 5), (6, 4), (9, 12)];
/// If the engine plays none of those, these window sizes are divided by these cell sizes, in pixels.
const WINDOWS: [(usize, usize); 7] =
    [(480, 640), (480, 720), (400, 600), (600, 800), (800, 800), (720, 1280), (768, 1024)];
const CELLS: [usize; 6] = [10, 16, 20, 25, 32, 40];
/// After them, every board up to this side is tried.
const LONGEST_TRIED: usize = 64;
/// The probe gives up after this many crashes in a row. An engine may crash on all common boards but one.
pub(crate) const MOST_CRASHES: u32 = 25;
pub(crate) const SIZE_ADVICE: &str = "If it plays only its own size, name that with `--size ROWSxCOLUMNS`, \
    and have the adapter answer `unsupported` to any other";
/// The search through all boards stops after this many crashes.
const MOST_BREAKDOWNS: usize = 200;

pub(super) fn find(
    trials: &Trials<'_>,
    game: &GameSpec,
    prober: &dyn Prober,
    suggested: &[Size],
) -> Result<(Sizes, Line), String> {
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
        if let Some(size) = ignores_size(trials, game, prober) {
            let note = format!("it takes any size, but its board always ends at {size}");
            return found(Sizes::Listed(vec![size]), note, true);
        }
        let note = format!("it played all {} that were tried", count(played.len(), "size"));
        return found(Sizes::Any, note, false);
    };
    let is_doubtful = !departure.is_declined();
    let told = departure.told(&size.to_string());
    let is_square = |size: &Size| size.rows == size.cols;
    if played.iter().all(is_square) && !refused.iter().any(|(size, _)| is_square(size)) {
        let note = format!("it played every square that was tried; {told}");
        return found(Sizes::Squares, note, is_doubtful);
    }
    // The one board that an engine does not decline may be its own, even if it breaks there.
    let mut broke = None;
    if played.is_empty() {
        let lasts = |_: &Size| {
            trials.breakdowns.get() < MOST_BREAKDOWNS && trials.launcher.gave_up().is_none()
        };
        for size in others(departure, game.longest_side).take_while(lasts) {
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
    if played.is_empty() {
        let why = broke.unwrap_or(told);
        return Err(format!(
            "the engine played no board of {game} that was tried: {why}. {SIZE_ADVICE}"
        ));
    }
    played.sort_by_key(|size| size.area());
    let note = format!("it played {}; {told}", count(played.len(), "size"));
    found(Sizes::Listed(played), note, is_doubtful)
}

/// Whether the engine plays one of the openings of this size. Moves are compared too, since an
/// adapter may echo any start.
fn opens(trials: &Trials<'_>, prober: &dyn Prober, size: Size) -> Result<(), Departure> {
    let mut first = None;
    for game in prober.openings(size) {
        match trials.compare(&Probe::new("", game), &[], SendRules::Always).1 {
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
    let words = match refusal {
        Departure::Declined(why) | Departure::Failed(why) => why.as_str(),
        _ => "",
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
    let squares = sides.clone().map(Size::square);
    pairs(named).into_iter().chain(windows).chain(squares).chain(pairs(sides.collect()))
}

/// The one board of an engine that ignores the size it is given. Two sizes are tried, so that an
/// edge which is only off by one is not taken for a fixed board.
fn ignores_size(trials: &Trials<'_>, game: &GameSpec, prober: &dyn Prober) -> Option<Size> {
    let measure = |side: usize| {
        let given = Size::square(side.min(game.longest_side));
        let farthest = |game, along: fn(Cell) -> usize| {
            let (moments, result) = trials.play(game, &[], SendRules::Always, None);
            let cells = moments.iter().filter_map(|it| it.game.picture.player());
            result.ok().map(|()| cells.map(along).max().unwrap_or(0))
        };
        let [down, right] = &prober.to_the_edges(given)?;
        let size = Size { rows: farthest(down, |it| it.row)?, cols: farthest(right, |it| it.col)? };
        Some(size).filter(|&size| size != given)
    };
    let found = measure(90)?;
    (measure(96) == Some(found)).then_some(found)
}
