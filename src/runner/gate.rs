//! Runs a suite, and decides whether the run is green. `scn run` and the Rust API both come here.

use super::baseline::Baseline;
use super::select::unused_tags;
use super::{
    About, Case, EngineSkips, Problem, Run, Selection, Suite, Tested, UnderTest, Verdict, Warning,
};
use crate::interpreter::{Cause, Outcome, SkipCause};
use crate::model::GameSpec;
use crate::search::up_to_first;
use crate::settings::Settings;
use crate::text::count;

/// The rules of a run. The default selects everything, and excuses nothing.
#[derive(Default)]
pub(crate) struct Gate {
    pub selection: Selection,
    pub baseline: Option<Baseline>,
    /// How many skips the engine may cause, beside those of the baseline. On the command line, this
    /// also limits the skips of all causes together.
    pub max_skipped: Option<usize>,
    pub allow_gone: bool,
    pub allow_empty: bool,
    /// Whether a tag to skip may be one that no scenario has.
    pub allow_unused_skip_tags: bool,
    pub fail_fast: bool,
    /// False in the Rust API, where a message must not name a flag as the remedy.
    pub is_command_line: bool,
}

impl Gate {
    /// The cases that get a result in this run.
    pub(crate) fn cases<'a>(&self, suite: &'a Suite) -> Vec<Case<'a>> {
        let end = suite.invalid().next().filter(|_| self.fail_fast);
        let reached = suite.cases().filter(|case| end.is_none_or(|end| case.file.name < end.name));
        reached.filter(|case| self.selection.selects(case) || self.is_dropped(case)).collect()
    }

    /// Plays one case with `play`, and compares the outcome with the baseline.
    fn test<'a>(&self, case: Case<'a>, play: impl FnOnce(Case<'a>) -> Outcome) -> Tested<'a> {
        let mut outcome = match self.is_dropped(&case) {
            true => Outcome::Skipped(
                "its new tags or game leave it out of this run".to_owned(),
                SkipCause::User,
            ),
            false => play(case),
        };
        let change =
            self.baseline.as_ref().and_then(|baseline| baseline.change(&case, &mut outcome));
        Tested { change, ..Tested::new(case, outcome) }
    }

    /// Tests the [`cases`](Self::cases) on all threads. `stops` learns whether each result fails the
    /// run, and returns true to end the run there.
    pub(crate) fn run<'a>(
        &self,
        suite: &'a Suite,
        cases: &[Case<'a>],
        settings: &Settings,
        about: About,
        play: impl Fn(Case<'a>) -> Outcome + Sync,
        stops: impl Fn(bool) -> bool + Sync,
    ) -> Run<'a> {
        let test = |case| self.test(case, &play);
        let mut run = Run {
            about: Some(about),
            invalid: suite.invalid().take(if self.fail_fast { 1 } else { usize::MAX }).collect(),
            results: up_to_first(
                cases.len(),
                |at| test(cases[at]),
                |tested| {
                    let red = tested.verdict() != Verdict::Success;
                    stops(red) || red && self.fail_fast
                },
            ),
            ..Run::default()
        };
        self.check_selection(suite, &mut run);
        run.warnings.extend(suite.warnings(settings));
        let is_whole = run.invalid.is_empty() && run.results.len() == cases.len();
        if is_whole && !run.results.iter().any(Tested::ran) {
            run.problems.extend(self.empty_run(suite, cases.len(), test));
        }
        run.problems.extend(self.too_many_skips(run.summary().skipped).map(Problem::failure));
        run.problems.extend(self.untested(&run.results).into_iter().map(Problem::failure));
        self.check_baseline(suite, &mut run);
        run.warnings.extend(run.results.iter().filter_map(Tested::warning));
        run
    }

    /// A sentence for each kind of skip that the engine caused in `results`. Empty if the baseline or
    /// `max_skipped` accepts those skips.
    pub(crate) fn untested(&self, results: &[Tested<'_>]) -> Vec<String> {
        let mut skips = EngineSkips::default();
        for Tested { case, outcome, .. } in results {
            if let Outcome::Skipped(_, cause) = outcome
                && !self.baseline.as_ref().is_some_and(|baseline| baseline.has_as_skipped(case))
            {
                skips.add(case.scenario.game(), cause);
            }
        }
        let with_remedy = |(game, sentence): (&GameSpec, String)| {
            let was_played =
                results.iter().any(|it| it.ran() && it.case.scenario.game().name == game.name);
            match self.is_command_line && !was_played {
                true => format!("{sentence}. To leave this game out, pick another with `--game`"),
                false => sentence,
            }
        };
        let untested = skips.beyond(self.max_skipped, "scenario", self.is_command_line);
        untested.into_iter().map(with_remedy).collect()
    }

    /// Whether a run of `suite` leaves out nothing that the baseline has, and so may replace it.
    pub(crate) fn covers_baseline(&self, suite: &Suite) -> bool {
        self.selection.is_everything()
            && self.baseline.as_ref().is_some_and(|baseline| baseline.lies_within(suite))
    }

    pub(crate) fn nothing_ran(&self, suite: &Suite, skipped: usize) -> String {
        let remedy = if self.is_command_line { "; `--allow-empty` accepts that" } else { "" };
        format!("no scenario ran: {}{remedy}", suite.why_nothing_ran(skipped))
    }

    fn is_dropped(&self, case: &Case<'_>) -> bool {
        self.baseline.as_ref().is_some_and(|baseline| baseline.is_dropped(case, &self.selection))
    }

    /// The problem of a run in which nothing ran. An empty shard is fine if another shard has work. A
    /// user's engine may skip all of that work, so this plays the other shards' scenarios until one
    /// runs.
    fn empty_run<'a>(
        &self,
        suite: &'a Suite,
        skipped: usize,
        test: impl Fn(Case<'a>) -> Tested<'a>,
    ) -> Option<Problem> {
        let mut elsewhere = self.selection.in_all_shards(suite);
        elsewhere.retain(|case| !self.selection.selects(case));
        let Some(tried) = elsewhere.iter().copied().map(test).find(Tested::ran) else {
            let message = self.nothing_ran(suite, skipped + elsewhere.len());
            return (!self.allow_empty).then(|| Problem::trouble(message));
        };
        let Outcome::Failed(evidence) = tried.outcome else { return None };
        match (&evidence.now, &evidence.failures.first()?.cause) {
            (None, Cause::Message(why)) => {
                Some(Problem::trouble(format!("the engine starts no game: {why}")))
            }
            _ => None,
        }
    }

    fn too_many_skips(&self, skipped: usize) -> Option<String> {
        let most = self.max_skipped.filter(|&most| self.is_command_line && skipped > most)?;
        Some(format!("{} skipped, and `--max-skipped` allows {most}", count(skipped, "scenario")))
    }

    /// A mistyped `--tag` would silently leave scenarios out, so it is an error. A mistyped
    /// `--skip-tag` only adds scenarios, so it is a warning.
    fn check_selection(&self, suite: &Suite, run: &mut Run<'_>) {
        // What an invalid file holds is not known.
        if suite.invalid().next().is_some() {
            return;
        }
        for unused in self.selection.unused(suite) {
            match self.allow_empty {
                true => run.warnings.push(Warning::OfRun(unused)),
                false => run.problems.push(Problem::trouble(format!(
                    "{unused} (`--allow-empty` makes this a warning)"
                ))),
            }
        }
        if !self.allow_unused_skip_tags {
            run.warnings.extend(unused_tags(&self.selection.skip_tags, suite).map(Warning::OfRun));
        }
    }

    fn check_baseline(&self, suite: &Suite, run: &mut Run<'_>) {
        let Some(baseline) = &self.baseline else { return };
        if run.invalid.is_empty() && !baseline.shares_an_id_with(suite) {
            run.problems.push(Problem::trouble("the baseline shares no id with this suite: was it made from other files, or in another folder?"));
        }
        let is_built_in = matches!(run.about, Some(About { subject: UnderTest::BuiltIn, .. }));
        if baseline.tested_own_code && is_built_in {
            run.problems.push(Problem::trouble(
                "the baseline tested your own code, but this run tests the built-in engines: \
                 give `--engine` or `--program`, or another baseline",
            ));
        }
        run.has_baseline = true;
        let gone = if self.allow_gone { &mut run.gone_on_purpose } else { &mut run.gone };
        *gone = baseline.gone(suite, &self.selection);
    }
}
