//! Chooses where the next game of a declared game begins.

use std::collections::BTreeSet;

use super::guide::Guide;
use super::news::News;
use super::vary;
use super::walk::{Trace, Walk};
use crate::check::{Expr, ExprKind};
use crate::engine::draw_value;
use crate::model::rng::CaseRng;
use crate::model::{Action, Chance, Mark, ReadingKind};

/// What the games so far have shown.
pub(super) struct Planner<'a> {
    games: &'a [Trace],
    /// The games of the suite that the engine plays.
    starts: Vec<&'a Walk>,
    news: &'a News,
    /// The suite's actions whose arguments can't be drawn.
    actions: Vec<Action>,
    /// What the board may hold.
    marks: Vec<Mark>,
    /// The marks that every start has once, and that most actions move. A position has one of each.
    players: Vec<Mark>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(games: &'a [Trace], starts: &[usize], news: &'a News) -> Self {
        let starts: Vec<_> = starts.iter().map(|&at| &games[at].walk).collect();
        let undrawn = starts.iter().flat_map(|walk| {
            let game = walk.start.game();
            let can_be_drawn =
                |name: &str| game.action(name).is_none_or(|at| game.actions[at].can_be_drawn());
            walk.actions
                .iter()
                .filter(move |it| matches!(it, Action::Do(call) if !can_be_drawn(&call.name)))
        });
        let boards = || starts.iter().filter_map(|walk| walk.picture.as_ref());
        let drawn = boards().flat_map(|it| it.marks().map(|it| it.1));
        let marks = BTreeSet::from_iter(drawn.chain(news.marks()).chain([Mark::Empty]));
        let is_player =
            |&mark: &Mark| news.is_always_moving(mark) && boards().all(|it| it.count(mark) == 1);
        let players = marks.iter().copied().filter(is_player).collect();
        let (actions, marks) = (undrawn.cloned().collect(), Vec::from_iter(marks));
        Self { games, starts, news, actions, marks, players }
    }

    /// `share` is the percentage of games that are varied.
    pub(super) fn plan(&self, mut rng: CaseRng, share: usize) -> (Walk, Guide) {
        let lead = self.news.lead(&mut rng).map(|it| (&self.games[it.game].walk, it.actions));
        let lead = lead.filter(|it| rng.percent(65) && (share > 0 || !it.0.is_varied));
        let mut walk = lead.map_or(rng.pick(&self.starts), |it| it.0).clone();
        let all = walk.actions.len();
        walk.actions.truncate(match lead {
            Some((_, actions)) => actions.saturating_sub(rng.pick(&[0, 0, 0, 1, 2])),
            None => [0, all, rng.within(0..=all)][rng.within(0..=2)],
        });
        if lead.is_none() && rng.percent(if walk.actions.is_empty() { 80 } else { 30 }) {
            walk = walk.with_seed(rng.within(0..=Chance::LARGEST_SEED as usize) as u64);
        }
        if rng.percent(share) {
            walk = (0..5).find_map(|_| self.varied(&mut rng, &walk)).unwrap_or(walk);
        }
        // A right engine may break on a question, or on an action after the end.
        let goes_further = rng.percent(share / 2);
        walk.question = goes_further.then(|| question(&mut rng, &walk)).flatten();
        walk.is_varied |= goes_further;
        let mut guide = Guide::new(rng, &walk.start.spec, &self.actions);
        guide.past_end = if goes_further { 3 } else { 0 };
        (walk, guide)
    }

    pub(super) fn has_players(&self, walk: &Walk) -> bool {
        walk.picture.iter().all(|it| self.players.iter().all(|&mark| it.count(mark) == 1))
    }

    /// `walk` with a change to its board or to one of its layers.
    fn varied(&self, rng: &mut CaseRng, walk: &Walk) -> Option<Walk> {
        let pictures: Vec<_> = walk.pictures().collect();
        let index = rng.within(0..=pictures.len().checked_sub(1)?);
        let layers = walk.start.first_values.iter().filter(|it| it.value.picture().is_some());
        let layer = index.checked_sub(1).and_then(|at| layers.map(|it| it.reading.index).nth(at));
        let marks = match walk.start.game().layer(layer).cells.alphabet().map(|it| &it.listed[..]) {
            Some(listed @ [_, ..]) => [&listed[1..], &[Mark::Empty]].concat(),
            _ if index == 0 => self.marks.clone(),
            _ => pictures[index].marks().map(|it| it.1).chain([Mark::Empty]).collect(),
        };
        let picture =
            Some(vary::varied(rng, pictures[index], &marks)).filter(|it| it != pictures[index])?;
        let walk = Walk { is_varied: true, ..walk.redrawn(index, picture)? };
        Some(walk).filter(|it| self.has_players(it))
    }
}

/// A reading with arguments that can be drawn, if the game has one.
fn question(rng: &mut CaseRng, Walk { start, picture, .. }: &Walk) -> Option<Expr> {
    let mut readings: Vec<_> = start.game().each_reading().collect();
    readings.retain(|(it, _)| {
        it.kind == ReadingKind::Question && it.takes.iter().all(|it| it.can_be_drawn())
    });
    let (spec, reading) = (!readings.is_empty()).then(|| rng.pick(&readings))?;
    let size = picture.as_ref()?.size();
    let expr = |kind| Expr { span: start.head, kind };
    let args = spec.takes.iter().map(|&it| expr(ExprKind::Value(draw_value(rng, it, size))));
    Some(expr(ExprKind::Call(reading, args.collect())))
}
