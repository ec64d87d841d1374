//! Plays the games of a tour a round at a time. Each round is planned only from those before it, so
//! the games do not depend on the number of threads.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::news::{self, News};
use super::plan::Planner;
use super::walk::{Trace, Walk};
use crate::capabilities::Tester;
use crate::check::{File, Scenario};
use crate::engine::{Backend, Launcher, Link};
use crate::excerpt::Attachments;
use crate::games;
use crate::model::rng::CaseRng;
use crate::model::{ErrorKind, GameSpec, LimitSpec, Playable};
use crate::search::{EngineGames, USUAL_CASES, up_to_first};
use crate::text::{all_of, count, quote};

/// The default number of games of a declared game.
const USUAL_GAMES: usize = 3000;
const ROUND: usize = 50;
/// Each hang costs a wait. After half of these nothing more is varied, and after all the tour ends.
const MOST_HANGS: usize = 6;

#[derive(Default)]
pub(crate) struct Tour {
    pub game: String,
    /// None for a declared game.
    pub generated: Option<EngineGames>,
    playable: Playable,
    seed: u64,
    pub wanted: usize,
    /// Whether positions may be varied. That needs a second engine, which will replay the games.
    pub varies: bool,
    /// The first games: those of the suite, or some generated ones.
    pub(super) openings: Vec<Walk>,
    /// The games so far, but for varied ones that the engine can't play. Each keeps only its first moment.
    pub games: Vec<Trace>,
    /// The indices in `games` of the openings that the engine plays.
    starts: Vec<usize>,
    news: News,
    pub planned: usize,
    /// How often the engine took each action that it got.
    taken: BTreeMap<String, usize>,
    /// How many varied games ended the engine's process, and how many games hung.
    crashes: usize,
    hangs: usize,
}

impl Tour {
    /// `suite` are the scenarios of the game, which `engine` plays to show their actions.
    pub(crate) fn new(
        name: &str,
        playable: Playable,
        suite: &[(&File, &Scenario)],
        engine: &dyn Launcher,
        seed: u64,
        cases: Option<usize>,
    ) -> Self {
        let generated =
            games::named(name).and_then(|it| EngineGames::new(it, seed, playable.clone()));
        let wanted = cases.unwrap_or(if generated.is_some() { USUAL_CASES } else { USUAL_GAMES });
        let mut tour =
            Self { game: name.to_owned(), generated, playable, seed, wanted, ..Self::default() };
        let mut suite = suite.to_vec();
        suite.retain(|(_, it)| it.skip.is_none() && it.xfail.is_none());
        CaseRng::for_case(seed, usize::MAX).shuffle(&mut suite);
        suite.truncate(wanted.div_ceil(2));
        let of_suite = |at: usize| Walk::of(suite[at].0, suite[at].1, &tour.tester(engine));
        tour.openings = match &tour.generated {
            Some(games) => {
                (0..wanted.min(ROUND)).map(|index| Walk::of_case(games.whole_case(index))).collect()
            }
            None => {
                let walks = up_to_first(suite.len(), of_suite, |it| it.1.is_a_hang());
                walks.into_iter().map(|it| it.0).collect()
            }
        };
        tour
    }

    pub(crate) fn tester<'a>(&'a self, engine: &'a dyn Launcher) -> Tester<'a> {
        let table = Some(&self.playable.table);
        Tester::for_search(Backend::users(Link::Process(engine), table), table)
    }

    /// Plays on `tested`, and compares it with `sound` after every step.
    pub(crate) fn beside<'a>(
        &'a self,
        tested: &'a dyn Launcher,
        sound: &'a dyn Launcher,
    ) -> Tester<'a> {
        self.tester(tested).against(self.tester(sound).interpreter.engine)
    }

    /// Plays `game` again on `engine`, unless it has failed. Returns that play if it is different.
    pub(crate) fn different_replay(&self, game: &Trace, engine: &dyn Launcher) -> Option<Trace> {
        let again = game.is_sound().then(|| game.walk.play(&self.tester(engine)));
        again.filter(|it| it.digest != game.digest)
    }

    /// What `engine` does in the first games, which is enough to tell whether it works.
    pub(crate) fn sample<'a>(&'a self, engine: &'a dyn Launcher) -> impl Iterator<Item = Trace> {
        self.openings.iter().take(ROUND).map(move |walk| walk.play(&self.tester(engine)))
    }

    pub(crate) fn is_declined_by(&self, engine: &dyn Launcher) -> bool {
        self.sample(engine).all(|it| it.moments.is_empty() && it.outcome.evidence().is_none())
    }

    /// What `engine` said, if it starts none of the first games.
    pub(crate) fn why_no_start(&self, engine: &dyn Launcher) -> Option<Attachments> {
        /// Each may cost a process, or a wait.
        const TRIES: usize = 3;
        let mut said = Attachments::new();
        let played = self
            .sample(engine)
            .filter(|it| !it.moments.is_empty() || it.outcome.evidence().is_some());
        for game in played.take(TRIES) {
            said = game.outcome.evidence().filter(|_| game.moments.is_empty())?.of_engine();
        }
        Some(said)
    }

    /// Plays the next round on `engine`, and returns where its games are. None at the end.
    pub(crate) fn advance(&mut self, engine: &dyn Launcher) -> Option<Range<usize>> {
        let (first, tester) = (self.games.len(), self.tester(engine));
        let openings = self.openings.len().saturating_sub(self.planned);
        let count = if openings > 0 { openings } else { ROUND.min(self.wanted - self.planned) };
        let is_stuck = openings == 0 && self.starts.is_empty();
        if count == 0 || is_stuck || self.hangs >= MOST_HANGS || engine.gave_up().is_some() {
            return None;
        }
        // Each crash costs a new process.
        let may_vary = self.varies && self.hangs < MOST_HANGS / 2;
        let share = if may_vary { 50_usize.saturating_sub(self.crashes / 4) } else { 0 };
        let most_ticks = self.playable.table.limit(&LimitSpec::MAX_TICKS).unwrap_or(u64::MAX);
        let planner = self.planner();
        let play = |at: usize| {
            let index = self.planned + at;
            let (walk, guide) = match (self.openings.get(index), &self.generated) {
                (Some(walk), _) => (walk.clone(), None),
                (None, Some(games)) => (Walk::of_case(games.whole_case(index)), None),
                (None, None) => {
                    let (walk, mut guide) =
                        planner.plan(CaseRng::for_case(self.seed, index), share);
                    guide.most_ticks = most_ticks;
                    (walk, Some(guide))
                }
            };
            let mut trace = walk.play_on(&tester, guide);
            let events = news::events(&trace);
            trace.moments.truncate(1);
            (trace, events)
        };
        for (trace, events) in up_to_first(count, play, |it| it.0.outcome.is_a_hang()) {
            self.planned += 1;
            self.hangs += usize::from(trace.outcome.is_a_hang());
            if trace.is_sound() {
                self.starts.extend((openings > 0).then_some(self.games.len()));
                self.news.add(self.games.len(), &events);
            } else if trace.walk.is_varied {
                self.crashes += usize::from(trace.outcome.ends_in(ErrorKind::Crashed));
                continue;
            }
            for event in events {
                *self.taken.entry(event.action).or_default() += usize::from(event.is_taken);
            }
            self.games.push(trace);
        }
        Some(first..self.games.len())
    }

    pub(super) fn planner(&self) -> Planner<'_> {
        Planner::new(&self.games, &self.starts, &self.news)
    }

    /// Says how much was played, and which actions the engine never took.
    pub(crate) fn account(&self) -> String {
        let actions: usize = self.games.iter().map(|it| it.walk.actions.len()).sum();
        let games = count(self.games.len(), "game");
        let mut text = format!("The search played {games} with {}.", count(actions, "action"));
        if let left_out @ 1.. = self.planned - self.games.len() {
            let games = count(left_out, "varied game");
            text += &format!(" It left out {games}, which the other engine does not play.");
        }
        let names: BTreeSet<_> =
            self.specs().flat_map(|it| &it.actions).map(|it| &it.name).collect();
        for (times, what) in [
            (Some(&0), "The engine never accepted"),
            (None, "No scenario, range or `legal` list gave arguments for"),
        ] {
            let those = names.iter().filter(|&&name| self.taken.get(name) == times);
            if those.clone().next().is_some() {
                text += &format!(" {what} {}.", all_of(those.map(|name| quote(name))));
            }
        }
        text
    }

    /// Whether the game has actions, and the engine took none.
    pub(crate) fn is_idle(&self) -> bool {
        self.specs().any(|it| !it.actions.is_empty())
            && self.taken.values().all(|&times| times == 0)
    }

    fn specs(&self) -> impl Iterator<Item = &GameSpec> {
        self.openings.iter().map(|walk| walk.start.game())
    }
}
