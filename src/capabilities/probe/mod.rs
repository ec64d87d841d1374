//! Plays small games on an engine to find out what it plays, and writes that as a `[plays]` table.

mod found;
mod sizes;
mod spawns;
mod trials;
mod write;

pub(crate) use found::Found;
pub(crate) use sizes::NoBoard;
pub(crate) use write::merged;

use crate::engine::{Launcher, SendRules};
use crate::model::{Bound, Capabilities, Demand, GameSpec, Limit, LimitSpec, Rule, Size, Sizes};
use crate::powers::probe::{Probe, Prober, Question};
use crate::text::{all_of, count};
use found::{Line, Note};
use trials::{Departure, Trials};

/// How often a probe that seems to have met a limit is played again.
const REPEATS: usize = 2;

pub(crate) fn probe(
    launcher: &dyn Launcher,
    game: &GameSpec,
    prober: &dyn Prober,
) -> Result<Found, NoBoard> {
    let trials = Trials { launcher, breakdowns: 0.into() };
    let (sizes, note) = sizes::find(&trials, game, prober)?;
    let size = board(&sizes, prober.room());
    let mut found = Found::default();
    found.lines.push(Line { key: "size", value: sizes.to_string(), notes: vec![note] });
    if size.rows.min(size.cols) < 2 {
        found.remarks.push("its board has no room for the other probes".to_owned());
        return Ok(found);
    }
    let known = Capabilities { sizes, ..Capabilities::default() };
    let mut survey = Survey { trials, known, found, rule_notes: Vec::new(), usual: Vec::new() };
    for question in prober.questions() {
        match question(size, &survey.known) {
            Question::Rules(probes) => survey.rules(probes),
            Question::Spawns(probe) => survey.uncalled_spawns(&probe),
            Question::Limit(spec, probes) => survey.limit(spec, &probes),
        }
    }
    survey.settle_rules();
    let games = prober.spawning(size, &survey.known);
    spawns::find(&survey.trials, &games, &survey.always_on(), prober.chances(), &mut survey.found);
    Ok(survey.found)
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
}

fn listed(rules: &[Rule]) -> String {
    all_of(rules.iter().map(|rule| format!("`{rule}`")))
}

impl Survey<'_> {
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
    fn settle_rules(&mut self) {
        if self.known.rules.is_none() {
            let (mut obeyed, mut ignored) = (Vec::new(), None);
            for probe in &self.usual {
                for more in &probe.variants {
                    match self.play(probe, more, SendRules::Always) {
                        Ok(()) => obeyed.extend(more.iter().map(|rule| format!("`{}`", rule.name))),
                        Err(Departure::Declined(_)) => {}
                        Err(_) => _ = ignored.get_or_insert((listed(more), &probe.what)),
                    }
                }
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
                    let remark = format!("it obeys {} when sent, so `rules` is left out", all_of(obeyed));
                    return self.found.remarks.push(remark);
                }
            });
        }
        let (value, notes) = (Rule::list(&self.always_on()), std::mem::take(&mut self.rule_notes));
        self.found.lines.insert(1, Line { key: "rules", value, notes });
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
            return self.found.lines.push(Line { key: spec.key, value: limit.written(), notes });
        }
    }
}
