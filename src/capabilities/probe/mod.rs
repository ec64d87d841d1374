//! Plays small games on an engine to find out what it plays, and writes that as a `[plays]` table.

mod compare;
mod found;
mod sizes;
mod spawns;
mod trials;
mod write;

pub(crate) use super::table::meaning;
pub(crate) use compare::objections;
pub(crate) use found::Found;
pub(crate) use sizes::{MOST_CRASHES, NoBoard, SIZE_ADVICE};
pub(crate) use write::merged;

use std::collections::BTreeMap;

use crate::engine::{Case, Launcher, SendRules};
use crate::model::{
    Bound, Capabilities, Chance, Demand, GameSpec, Limit, LimitSpec, Rule, Size, Sizes,
};
use crate::powers::probe::{Probe, Prober, Question};
use crate::text::{all_of, count, quote};
use found::{Line, Note};
use trials::{Departure, Trials};

/// How often a probe that seems to have met a limit is played again.
const REPEATS: usize = 2;

pub(crate) fn probe(
    launcher: &dyn Launcher,
    game: &GameSpec,
    prober: &dyn Prober,
    suggested: &[Size],
) -> Result<Found, NoBoard> {
    let trials = Trials { launcher, breakdowns: 0.into(), left_out: Default::default() };
    let (sizes, line) = sizes::find(&trials, game, prober, suggested)?;
    let size = board(&sizes, prober.room());
    let (known, found) = (
        Capabilities { sizes, ..Capabilities::default() },
        Found { lines: vec![line], ..Found::default() },
    );
    let (rule_notes, usual, lacks) = Default::default();
    let mut survey = Survey { trials, known, found, rule_notes, usual, lacks };
    if size.rows.min(size.cols) < 2 {
        // Such a size would rule out nearly every scenario.
        let line = &mut survey.found.lines[0];
        line.notes.push("that board has no room for the other probes".to_owned());
        line.is_doubtful = true;
    } else {
        survey.ask(prober, size);
    }
    Ok(survey.conclude(prober.openings(size).first()))
}

/// The smallest of the engine's boards that has `room`, or else its largest.
fn board(sizes: &Sizes, room: Size) -> Size {
    let Sizes::Listed(sizes) = sizes else { return room };
    let roomy = sizes.iter().find(|size| size.rows >= room.rows && size.cols >= room.cols);
    *roomy.or(sizes.last()).unwrap_or(&room)
}

struct Survey<'a> {
    trials: Trials<'a>,
    known: Capabilities,
    found: Found,
    rule_notes: Vec<Note>,
    /// The probes of rules that the engine played in the usual way.
    usual: Vec<Probe>,
    /// The names that go into `lacks`, each with its evidence.
    lacks: BTreeMap<String, Note>,
}

fn listed(rules: &[Rule]) -> String {
    all_of(rules.iter().map(|rule| format!("`{rule}`")))
}

impl Survey<'_> {
    fn ask(&mut self, prober: &dyn Prober, size: Size) {
        let mut spawning = Vec::new();
        for question in prober.questions() {
            match question(size, &self.known) {
                Question::Misreading { game, shows, advice } => {
                    let mut pictures = Vec::new();
                    _ = self.trials.watch(&game, (&[], SendRules::Never), |state| {
                        pictures.push(state.game().picture())
                    });
                    if shows(&pictures) {
                        self.found.misreading = Some(advice);
                        return self.found.remarks.push(advice.to_owned());
                    }
                }
                Question::Rules(probes) => self.rules(probes),
                Question::Spawns(probe) => {
                    self.uncalled_spawns(&probe);
                    spawning.push(probe);
                }
                Question::Limit(spec, probes) => self.limit(spec, &probes),
            }
        }
        self.settle_rules(&spawning);
        let (games, rules) = (prober.spawning(size, &self.known), self.always_on());
        spawns::find(&self.trials, &games, &rules, prober, &mut self.found);
        for game in prober.endings(size) {
            _ = self.trials.watch(&game, (&rules, SendRules::Never), |_| {});
        }
    }

    /// Adds `lacks`, also if it is empty, so that a later probe can tell what the engine has lost.
    fn conclude(mut self, any_game: Option<&Case>) -> Found {
        let opening = any_game.map(|it| {
            Case::new(it.setup.with_chance(Chance { opens: true, ..Chance::default() }), [])
        });
        match opening
            .map(|it| self.trials.watch(&it, (&self.always_on(), SendRules::Never), |_| {}))
        {
            Some(Err(how)) if how.is_declined() => {
                _ = self.lacks.insert(Capabilities::NEW.to_owned(), how.told("`new`"))
            }
            Some(Err(how)) => self.found.remarks.push(how.told("`new`")),
            _ => {}
        }
        for name in self.trials.left_out.take() {
            self.lacks.insert(name.clone(), format!("it does not report `{name}`"));
        }
        let names: Vec<_> = self.lacks.keys().map(|name| format!("\"{name}\"")).collect();
        let mut notes: Vec<_> = self.lacks.into_values().collect();
        notes.extend(
            notes
                .is_empty()
                .then(|| "it was not seen to lack a reading, a rule or `new`".to_owned()),
        );
        self.found.lines.push(Line::new("lacks", format!("[{}]", names.join(", ")), notes));
        self.found
    }

    fn always_on(&self) -> Vec<Rule> {
        self.known.rules.clone().unwrap_or_default()
    }

    fn play(&self, probe: &Probe, more: &[Rule], sent: SendRules) -> Result<(), Departure> {
        self.trials.compare(probe, (&[&self.always_on(), more].concat(), sent), &mut |_| {})
    }

    fn rules(&mut self, probes: Vec<Probe>) {
        for probe in probes {
            let departure = match self.play(&probe, &[], SendRules::Never) {
                Ok(()) => {
                    self.usual.push(probe);
                    continue;
                }
                Err(Departure::Declined(_)) => continue,
                Err(departure) => departure,
            };
            let explains = |more: &&Vec<Rule>| self.play(&probe, more, SendRules::Never).is_ok();
            match probe.variants.iter().find(explains) {
                Some(more) => {
                    self.rule_notes.push(format!("{} went as under {}", probe.what, listed(more)));
                    self.known.rules.get_or_insert_default().extend(more);
                }
                None => self
                    .found
                    .remarks
                    .push(format!("{}, which no known rule explains", departure.told(&probe.what))),
            }
            return;
        }
    }

    /// How the game ends, be it by a fault, is left to the other probes.
    fn uncalled_spawns(&mut self, probe: &Probe) {
        let (more, mut spawns, mut ticks) = (&probe.variants[0], 0, 0);
        let rules = [&self.always_on()[..], more].concat();
        _ = self.trials.watch(&probe.game, (&rules, SendRules::Never), |state| {
            spawns += usize::from(!state.game().spawned().is_empty());
            ticks = state.tick();
        });
        if spawns > 0 {
            let (ticks, what) = (count(ticks, "tick"), &probe.what);
            self.rule_notes.push(format!(
                "it spawned on {spawns} of {ticks} {what}, as under {}",
                listed(more)
            ));
            self.known.rules = Some(rules);
        }
    }

    /// The key is left out only for an engine that has no rule of its own, obeys some that it is
    /// sent, and declines the rest.
    fn settle_rules(&mut self, spawning: &[Probe]) {
        if self.known.rules.is_none() {
            let (mut obeyed, mut declined, mut ignored) = (Vec::new(), Vec::new(), None);
            for probe in &self.usual {
                for more in &probe.variants {
                    match self.play(probe, more, SendRules::Always) {
                        Ok(()) => obeyed.extend(more.iter().map(|rule| rule.name)),
                        Err(how) if how.is_declined() => declined.push((more, how)),
                        Err(_) => _ = ignored.get_or_insert((listed(more), &probe.what)),
                    }
                }
            }
            for (probe, more) in spawning.iter().map(|it| (it, &it.variants[0])) {
                let departure = self.play(probe, more, SendRules::Always).err();
                declined.extend(departure.filter(Departure::is_declined).map(|how| (more, how)));
            }
            obeyed.sort();
            obeyed.dedup();
            self.rule_notes.push(match ignored {
                Some((rules, what)) => {
                    format!("it ignores rules that it is sent: it took {rules}, but did not keep to it with {what}")
                }
                None if self.usual.is_empty() => {
                    "it played no game in the usual way, so it was sent no rule".to_owned()
                }
                None if obeyed.is_empty() => "it declined every rule that it was sent".to_owned(),
                None => {
                    let remark = format!("it obeys {} when sent, so `rules` is left out", all_of(obeyed.iter().map(|it| quote(it))));
                    for (rules, how) in declined {
                        // Of several rules that are declined together, one that it obeys is not the cause.
                        for rule in rules.iter().filter(|it| rules.len() == 1 || !obeyed.contains(&it.name)) {
                            self.lacks.entry(rule.name.to_owned()).or_insert(how.told(&listed(rules)));
                        }
                    }
                    return self.found.remarks.push(remark);
                }
            });
        }
        let (value, notes) = (Rule::list(&self.always_on()), std::mem::take(&mut self.rule_notes));
        self.found.lines.insert(1, Line::new("rules", value, notes));
    }

    fn limit(&mut self, spec: &'static LimitSpec, probes: &[Probe]) {
        let rules = self.always_on();
        // The most that the engine was seen to play.
        let mut reached = None;
        for (probe, earlier) in probes.iter().zip(0..) {
            let (before, mut last_asked) = (reached, None);
            let mut watch = |game: Demand<'_>| {
                let asked = *last_asked.insert((spec.measure)(game));
                let further = if spec.bound == Bound::AtLeast { u64::min } else { u64::max };
                if game.next.is_none() {
                    reached = Some(reached.map_or(asked, |so_far| further(so_far, asked)));
                }
            };
            let departure = match self.trials.compare(probe, (&rules, SendRules::Never), &mut watch)
            {
                Ok(()) => continue,
                Err(Departure::Differed(_) | Departure::Misplayed(_)) if !probe.may_go_wrong => {
                    return;
                }
                Err(departure) => departure,
            };
            // A limit is met in the same way every time, unlike a fault that comes by chance.
            let recurs =
                |_| self.play(probe, &[], SendRules::Never).is_err_and(|it| it.is_like(&departure));
            let value = match spec.bound {
                _ if !(0..REPEATS).all(recurs) => None,
                Bound::Switch => (last_asked != Some(0)).then_some(0),
                // What fails on the least demanding probe has not met a limit.
                _ if earlier == 0 => None,
                _ if reached == last_asked => before,
                _ => reached,
            };
            let notes = vec![departure.told(&probe.what)];
            let Some(value) = value else { return self.found.remarks.extend(notes) };
            let limit = Limit { spec, value };
            self.known.limits.push(limit);
            let is_doubtful = !departure.is_declined();
            return self
                .found
                .lines
                .push(Line { is_doubtful, ..Line::new(spec.key, limit.written(), notes) });
        }
    }
}
