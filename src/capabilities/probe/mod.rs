//! Plays small games on an engine to find out what it plays, and writes that as a `[plays]` table.

mod compare;
mod found;
mod sizes;
mod spawns;
mod trials;
mod write;

pub(crate) use compare::objections;
pub(crate) use found::Found;
pub(crate) use sizes::{MOST_CRASHES, SIZE_ADVICE};
pub(crate) use write::merged;

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::{Case, Launcher, SendRules};
use crate::model::{
    Action, Bound, Capabilities, Chance, Demand, GameSpec, Limit, LimitSpec, Rule, Size, Sizes,
};
use crate::powers::probe::{Probe, Prober, Question};
use crate::text::{all_of, count, quote};
use found::{Line, Note};
use trials::{Departure, Moment, Trials};

/// How often a probe that seems to have met a limit is played again.
const REPEATS: usize = 2;

pub(crate) fn probe(
    launcher: &dyn Launcher,
    game: &GameSpec,
    prober: &dyn Prober,
    suggested: &[Size],
) -> Result<Found, String> {
    let trials = Trials { launcher, breakdowns: 0.into(), left_out: Default::default() };
    let (sizes, line) = sizes::find(&trials, game, prober, suggested)?;
    let size = board(&sizes, prober.room());
    let known = Capabilities { sizes, ..Capabilities::default() };
    let found = Found { lines: vec![line], ..Found::default() };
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
                    let (moments, _) = self.trials.watch(&game, &[]);
                    if shows(&Vec::from_iter(moments.into_iter().map(|it| it.game.picture))) {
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
        // These games are played only to see which readings the engine leaves out at the end.
        for game in prober.endings(size) {
            _ = self.trials.watch(&game, &rules);
        }
    }

    /// Adds `lacks`, also if it is empty, so that a later probe can tell what the engine has lost.
    fn conclude(mut self, any_game: Option<&Case>) -> Found {
        if let Some(game) = any_game {
            let setup = game.setup.with_chance(Chance { opens: true, ..Chance::default() });
            match self.trials.watch(&Case::new(setup, []), &self.always_on()).1 {
                Err(how) if how.is_declined() => {
                    self.lacks.insert(Capabilities::NEW.to_owned(), how.told("`new`"));
                }
                Err(how) => self.found.remarks.push(how.told("`new`")),
                Ok(()) => {}
            }
        }
        for name in self.trials.left_out.take() {
            self.lacks.insert(name.clone(), format!("it does not report `{name}`"));
        }
        let names: Vec<_> = self.lacks.keys().map(|name| format!("\"{name}\"")).collect();
        let mut notes: Vec<_> = self.lacks.into_values().collect();
        if notes.is_empty() {
            notes.push("it was not seen to lack a reading, a rule or `new`".to_owned());
        }
        self.found.lines.push(Line::new("lacks", format!("[{}]", names.join(", ")), notes));
        self.found
    }

    fn always_on(&self) -> Vec<Rule> {
        self.known.rules.clone().unwrap_or_default()
    }

    fn play(&self, probe: &Probe, more: &[Rule], sent: SendRules) -> Result<(), Departure> {
        self.trials.compare(probe, &[&self.always_on(), more].concat(), sent).1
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
            if let Some(more) = probe.variants.iter().find(explains) {
                self.rule_notes.push(format!("{} went as under {}", probe.what, listed(more)));
                self.known.rules.get_or_insert_default().extend(more);
            } else {
                let told = departure.told(&probe.what);
                self.found.remarks.push(format!("{told}, which no known rule explains"));
            }
            return;
        }
    }

    /// Looks for spawns in ticks that call for none. Any fault in this game is left to other probes.
    fn uncalled_spawns(&mut self, probe: &Probe) {
        let more = &probe.variants[0];
        let rules = [&self.always_on()[..], more].concat();
        let (moments, _) = self.trials.watch(&probe.game, &rules);
        let spawns = moments.iter().filter(|it| !it.game.spawned.is_empty()).count();
        if let Some(last) = moments.last().filter(|_| spawns > 0) {
            let (ticks, what, more) = (count(last.game.tick, "tick"), &probe.what, listed(more));
            self.rule_notes
                .push(format!("it spawned on {spawns} of {ticks} {what}, as under {more}"));
            self.known.rules = Some(rules);
        }
    }

    /// Adds the key `rules`, unless the engine has no rule of its own and plays those that it is sent.
    fn settle_rules(&mut self, spawning: &[Probe]) {
        if self.known.rules.is_none() {
            let Err(note) = self.send_rules(spawning) else { return };
            self.rule_notes.push(note);
        }
        let (value, notes) = (Rule::list(&self.always_on()), std::mem::take(&mut self.rule_notes));
        self.found.lines.insert(1, Line::new("rules", value, notes));
    }

    /// Sends the engine each rule. It must obey some and decline the rest, or the error says what it did.
    fn send_rules(&mut self, spawning: &[Probe]) -> Result<(), Note> {
        let (mut obeyed, mut declined, mut ignored) = (BTreeSet::new(), Vec::new(), None);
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
        if let Some((rules, what)) = ignored {
            return Err(format!(
                "it ignores rules that it is sent: it took {rules}, but did not keep to it with {what}"
            ));
        } else if self.usual.is_empty() {
            return Err("it played no game in the usual way, so it was sent no rule".to_owned());
        } else if obeyed.is_empty() {
            return Err("it declined every rule that it was sent".to_owned());
        }
        for (rules, how) in declined {
            // If several rules are declined together, one that the engine obeys is not the cause.
            for rule in rules.iter().filter(|it| rules.len() == 1 || !obeyed.contains(it.name)) {
                self.lacks.entry(rule.name.to_owned()).or_insert(how.told(&listed(rules)));
            }
        }
        let obeyed = all_of(obeyed.into_iter().map(quote));
        self.found.remarks.push(format!("it obeys {obeyed} when sent, so `rules` is left out"));
        Ok(())
    }

    fn limit(&mut self, spec: &'static LimitSpec, probes: &[Probe]) {
        let measure = |Moment { game, .. }: &Moment, next: Option<&Action>| {
            (spec.measure)(Demand { picture: &game.picture, tick: game.tick, next })
        };
        let further = if spec.bound == Bound::AtLeast { u64::min } else { u64::max };
        // The most that the engine was seen to play.
        let mut reached = None;
        for (probe, earlier) in probes.iter().zip(0..) {
            let (mut moments, result) =
                self.trials.compare(probe, &self.always_on(), SendRules::Never);
            // The engines are known to agree at a moment only if play went on from there.
            moments.retain(|it| it.next.is_some() || result.is_ok());
            let before = reached;
            reached = moments.iter().map(|it| measure(it, None)).chain(before).reduce(further);
            let last_asked = moments.last().map(|it| measure(it, it.next.as_ref()));
            let departure = match result {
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
            let line = Line::new(spec.key, limit.written(), notes);
            return self.found.lines.push(Line { is_doubtful: !departure.is_declined(), ..line });
        }
    }
}
