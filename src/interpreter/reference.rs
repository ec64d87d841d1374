//! The second engine of a play: it takes every step too, and must show the same.

use super::evaluate::Asked;
use super::{Cause, Disagreement};
use crate::engine::Session;
use crate::model::{
    Action, Difference, EngineError, ErrorKind, Fault, GameSpec, Observation, ReadingSpec, Value,
};

pub(super) struct Reference<'a> {
    pub game: Session<'a>,
    /// The names of the readings that are compared. None for all of them.
    pub compared: Option<&'a [&'a str]>,
    /// Whether what the first engine spawns stays, and so is placed here.
    pub copies_spawns: bool,
    /// The judge's answer as each engine gives it, the first engine's first.
    pub answers: Option<[u64; 2]>,
}

/// Two engines that met one action in different ways.
pub(super) struct Parting {
    pub fault: Fault,
    pub disagreement: Disagreement,
    /// Whether the engine whose game is expected refused the action.
    pub refused: bool,
}

/// Two engines that show different games.
type Mismatch = Box<(Cause, Disagreement)>;

/// Sends an action to a game: `Session::apply` or `Session::offer`.
pub(super) type Send = for<'s> fn(&mut Session<'s>, &Action) -> Result<(), Fault>;

impl Reference<'_> {
    fn observe(&self, game: &Session<'_>) -> Observation {
        // This engine is given the spawns, so it has none of its own.
        game.observe(|name| name != "spawned" && self.compared.is_none_or(|it| it.contains(&name)))
    }

    pub(super) fn expecting(&self, sound: &Session<'_>) -> Disagreement {
        Disagreement { expected: self.observe(sound), difference: None }
    }

    /// Takes the `action` to which the `first` engine gave this `answer`.
    pub(super) fn follow(
        &mut self,
        (first, answer): (&Session<'_>, &Result<(), Fault>),
        action: &Action,
        send: Send,
    ) -> Result<(), Box<Parting>> {
        if matches!(answer, Err(Fault::Error(_) | Fault::Untried(_) | Fault::LeftOut(_))) {
            return Ok(());
        }
        let mut own = send(&mut self.game, action);
        if answer.is_ok() && own.is_ok() && action.is_tick() && self.copies_spawns {
            own = self.place_spawns_of(first);
        }
        let is_sound = |it: &Result<(), Fault>| it.as_ref().err().is_none_or(Fault::is_refusal);
        let fault = match (answer, &own) {
            (Ok(()), Ok(())) => return Ok(()),
            (Err(_), Err(_)) if is_sound(answer) == is_sound(&own) => return Ok(()),
            (Err(Fault::Engine(refusal)), Ok(())) if refusal.kind == ErrorKind::Refused => {
                let message = format!("{refusal}, but the other engine takes this step");
                EngineError { message, ..(**refusal).clone() }.into()
            }
            (Err(fault), _) if !is_sound(answer) => fault.clone(),
            (_, other) => of_reference(other.clone().expect_err("one of the two has a fault")),
        };
        let (sound, said) = if is_sound(&own) { (&self.game, &own) } else { (first, answer) };
        Err(Box::new(Parting {
            fault,
            disagreement: self.expecting(sound),
            refused: said.is_err(),
        }))
    }

    /// Asks this engine a question, and returns the mismatch if the first engine answered otherwise.
    #[inline(never)]
    pub(super) fn ask(
        &mut self,
        game: &GameSpec,
        (question, args, first): Asked,
    ) -> Result<Option<Mismatch>, Fault> {
        let second = match self.game.ask(&question, &args) {
            Ok(second) if !second.equals(&first) => second,
            Ok(_) | Err(Fault::Untried(_)) => return Ok(None),
            Err(fault) => return Err(of_reference(fault)),
        };
        let name = crate::printer::question(&game.spell(question), &args);
        let message =
            format!("`{name}` is {}, but {} on the other engine", first.brief(), second.brief());
        let mut expected = self.observe(&self.game);
        expected.readings.push((name.clone(), second));
        let disagreement = Disagreement { expected, difference: Some(Difference::Answer(name)) };
        Ok(Some(Box::new((Cause::Message(message), disagreement))))
    }

    fn place_spawns_of(&mut self, first: &Session<'_>) -> Result<(), Fault> {
        for (cell, mark) in first.spawned() {
            // A cell that is taken here shows as a difference of the pictures.
            if self.game.goes_on() && !self.game.is_taken(cell) {
                self.game.apply(&Action::Place(mark, cell))?;
            }
        }
        Ok(())
    }

    /// Compares the `first` engine's game with this one. A built-in engine takes the place of checks,
    /// so beside it a reading that `first` leaves out is an untried check. Returns such readings.
    pub(super) fn compare(&mut self, first: &Session<'_>) -> Result<Vec<Fault>, Mismatch> {
        let (mut actual, mut expected) = (self.observe(first), self.observe(&self.game));
        for (game, answer) in
            [&mut actual, &mut expected].into_iter().zip(self.answers.take().into_iter().flatten())
        {
            game.readings.extend(Value::number(answer).map(|it| ("answer".to_owned(), it)));
        }
        let stands_for_checks = !self.game.engine.is_users();
        let may_lack = |name: &str| {
            stands_for_checks || name == ReadingSpec::LEGAL || self.game.engine.lacks(name)
        };
        let Some(difference) = actual.difference(&expected, &may_lack) else {
            let faults = actual.unread.into_iter().map(|(_, fault)| fault);
            return Ok(faults
                .filter(|it| stands_for_checks && matches!(it, Fault::LeftOut(_)))
                .collect());
        };
        expected.spawned = std::mem::take(&mut actual.spawned);
        let cause = match &difference {
            Difference::Picture => Cause::Picture(Some(expected.picture.clone())),
            Difference::Body => Cause::Body {
                expected: Some(expected.picture.body().to_vec()),
                actual: actual.picture.body().to_vec(),
                drawn: None,
            },
            Difference::Reading(name)
                if let [Some(own), Some(other)] =
                    [&actual, &expected].map(|it| it.reading(name)?.picture()) =>
            {
                Cause::Layer {
                    name: name.clone(),
                    expected: Some(other.clone()),
                    actual: own.clone(),
                }
            }
            Difference::Reading(name) | Difference::Answer(name) => {
                let [first, second] = [&actual, &expected]
                    .map(|game| game.reading(name).map_or("not given".to_owned(), Value::brief));
                let unread = actual.unread.iter().chain(&expected.unread).find(|it| it.0 == *name);
                let remedy = match (actual.reading(name).zip(expected.reading(name)), unread) {
                    (Some((own, other)), _) => {
                        own.contrast(other).map(|it| format!(": {it}")).unwrap_or_default()
                    }
                    (None, Some((_, Fault::Engine(error)))) => format!(": {error}"),
                    (None, _) => {
                        format!(" (`lacks = [\"{name}\"]` in the `[plays]` table accepts that)")
                    }
                };
                Cause::Message(format!(
                    "`{name}` is {first}, but {second} on the other engine{remedy}"
                ))
            }
        };
        Err(Box::new((cause, Disagreement { expected, difference: Some(difference) })))
    }
}

/// Says that `fault` is the second engine's.
pub(super) fn of_reference(fault: Fault) -> Fault {
    let message = format!("on the other engine: {fault}");
    match fault {
        Fault::Engine(error) => {
            let attachments = of_other_engine(error.attachments).collect();
            EngineError { message, attachments, ..*error }.into()
        }
        Fault::NotAllowed(_) => Fault::NotAllowed(message),
        Fault::Untried(_) | Fault::LeftOut(_) | Fault::Error(_) => fault,
    }
}

pub(super) fn of_other_engine(
    attachments: Vec<(String, String)>,
) -> impl Iterator<Item = (String, String)> {
    attachments.into_iter().map(|(title, text)| (format!("{title} of the other engine"), text))
}
