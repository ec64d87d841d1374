//! Reads the `[plays.GAME]` tables of the settings.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Spanned, Value};

use crate::check::{Game, parse_rules};
use crate::games;
use crate::model::{
    Bound, Capabilities, Cells, GameSpec, Limit, LimitSpec, Rule, Size, Sizes, Spawns,
};
use crate::syntax::{Diagnostic, Span};
use crate::text::{all_of, closest, is_word_part, quote};

/// The table of each game that has one, by the game's name in lower case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables(BTreeMap<String, Capabilities>);

type Table = BTreeMap<Spanned<String>, Spanned<Value>>;

const EXPECTED_SIZE: &str =
    "expected a size such as \"4x4\" (rows first), a list of them, \"square\" or \"any\"";

impl Tables {
    /// Each of the `written` tables takes the place of an earlier one for the same game.
    pub(crate) fn add(
        &mut self,
        written: &BTreeMap<Spanned<String>, Table>,
    ) -> Result<(), Diagnostic> {
        for (name, table) in written {
            self.0.insert(name.as_ref().to_ascii_lowercase(), read(name, table)?);
        }
        Ok(())
    }

    pub(crate) fn of(&self, game: &GameSpec) -> Option<&Capabilities> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(&game.name)).map(|(_, it)| it)
    }

    /// A warning for each table whose name seems a misspelling of one of `games`. A table with any
    /// other name may be for a game that is declared in files which were not read.
    pub(crate) fn misspelt<'a>(&self, games: impl Iterator<Item = &'a GameSpec>) -> Vec<String> {
        let mut unknown: Vec<_> =
            self.0.keys().filter(|name| games::named(name).is_none()).collect();
        if unknown.is_empty() {
            return Vec::new();
        }
        let names: BTreeSet<_> = games.map(|game| game.name.as_str()).collect();
        unknown.retain(|name| !names.contains(name.as_str()));
        let warning = |typed: &String| {
            let without_table = names.iter().copied().filter(|&it| !self.0.contains_key(it));
            let meant = closest(typed, without_table)?;
            Some(format!("`[plays.{typed}]` is for no game here; did you mean `[plays.{meant}]`?"))
        };
        unknown.into_iter().filter_map(warning).collect()
    }
}

/// Any name that is not built in is taken for a declared game, whose table has fewer keys.
fn read(name: &Spanned<String>, table: &Table) -> Result<Capabilities, Diagnostic> {
    let game = games::named(name.as_ref());
    let limits = game.map_or(&[LimitSpec::MAX_TICKS][..], Game::limits);
    let mut plays = Capabilities::default();
    for (key, value) in table {
        let (at, key, given) = (Span::new(key.span()), key.as_ref().as_str(), value.as_ref());
        let read = match (key, game, limits.iter().find(|limit| limit.key == key)) {
            ("size", ..) => sizes(given, game).map(|sizes| plays.sizes = sizes),
            ("lacks", ..) => names(given).map(|names| plays.lacks = names),
            ("rules", Some(game), _) => rules(given, game.spec()).map(|it| plays.rules = Some(it)),
            ("spawns", Some(game), _) => {
                spawns(given, game.spec()).map(|it| plays.spawns = Some(it))
            }
            (.., Some(spec)) => limit(given, spec).map(|limit| plays.limits.push(limit)),
            (_, Some(game), None) => {
                let own = limits.iter().map(|limit| limit.key);
                let known: Vec<_> =
                    ["size", "rules", "spawns", "lacks"].into_iter().chain(own).collect();
                let message = format!("`[plays.{}]` has no key {}", game.spec(), quote(key));
                let advice = format!(
                    "its keys are {}; other settings go above the first table",
                    all_of(known.iter().map(|it| quote(it)))
                );
                return Err(Diagnostic::new(at, message).suggest(key, known).advise(advice));
            }
            (_, None, None) => {
                let (typed, key) = (name.as_ref(), quote(key));
                let message = format!("{} is no built-in game, so it has no {key}", quote(typed));
                return Err(Diagnostic::new(Span::new(name.span()), message)
                    .suggest(typed, games::ALL.iter().map(|game| game.spec().name.as_str()))
                    .advise("a declared game has the keys `size`, `max-ticks` and `lacks`"));
            }
        };
        read.map_err(|why| {
            Diagnostic::new(Span::new(value.span()), format!("invalid value for `{key}`: {why}"))
        })?;
    }
    // A skip names the first limit that is passed, so they go in the game's order.
    plays.limits.sort_by_key(|limit| limits.iter().position(|spec| spec.key == limit.spec.key));
    Ok(plays)
}

/// What `key = value` means in the table of this game, however it is written. None if it is invalid.
pub(super) fn meaning(game: &str, key: &str, value: &str) -> Option<Capabilities> {
    let table = toml::from_str(&format!("{key} = {value}")).ok()?;
    let mut plays = read(&Spanned::new(0..0, game.to_owned()), &table).ok()?;
    plays.rules.iter_mut().for_each(|rules| rules.sort_by_key(|rule| rule.name));
    plays.lacks.sort();
    Some(plays)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// Reads `4` or `10x20`. No side may be longer than `longest`.
pub(crate) fn parse_size(text: &str, longest: usize) -> Result<Size, String> {
    let side = |text: &str| match text.trim().parse() {
        Ok(side) if (1..=longest).contains(&side) => Ok(side),
        Ok(_) => Err(format!("a side is from 1 to {longest}")),
        Err(_) => Err(EXPECTED_SIZE.to_owned()),
    };
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok(Size { rows: side(rows)?, cols: side(cols)? })
}

fn sizes(value: &Value, game: Option<&dyn Game>) -> Result<Sizes, String> {
    let longest = game.map_or(usize::from(u16::MAX), |game| game.spec().longest_side);
    let size = |value: &Value| parse_size(value.as_str().unwrap_or(&value.to_string()), longest);
    match value.as_str() {
        Some("any") => Ok(Sizes::Any),
        Some("square") => Ok(Sizes::Squares),
        _ if items(value).is_empty() => Err(EXPECTED_SIZE.into()),
        _ => {
            let mut sizes = items(value).iter().map(size).collect::<Result<Vec<_>, _>>()?;
            sizes.sort_by_key(|size| (size.area(), size.rows));
            Ok(Sizes::Listed(sizes))
        }
    }
}

fn rules(value: &Value, game: &GameSpec) -> Result<Vec<Rule>, String> {
    const EXPECTED: &str = "expected a list of rules, each in quotes as it stands after `rule`";
    let mut rules = Vec::new();
    for item in items(value) {
        let text = item.as_str().ok_or(EXPECTED)?;
        rules.extend(parse_rules(text, games::ALL, game).map_err(|why| why.to_string())?);
    }
    Ok(rules)
}

fn names(value: &Value) -> Result<Vec<String>, String> {
    const EXPECTED: &str =
        "expected a list of names in quotes: readings, rules without their numbers, or \"new\"";
    let is_name =
        |text: &&str| !text.is_empty() && text.chars().all(|c| c == '-' || is_word_part(c));
    let name = |item: &Value| item.as_str().filter(is_name).map(str::to_owned);
    items(value).iter().map(name).collect::<Option<_>>().ok_or(EXPECTED.into())
}

fn limit(value: &Value, spec: &'static LimitSpec) -> Result<Limit, String> {
    let number = value.as_integer().and_then(|it| it.try_into().ok());
    let value = match spec.bound {
        Bound::Switch => value.as_bool().ok_or("expected true or false")?.into(),
        Bound::AtLeast | Bound::AtMost => number.ok_or("expected a whole number from 0 up")?,
    };
    Ok(Limit { spec, value })
}

fn spawns(value: &Value, game: &GameSpec) -> Result<Spawns, String> {
    const EXPECTED: &str =
        "expected true, false, or the chance of each number, as in { 2 = 0.9, 4 = 0.1 }";
    let (table, read, largest) = match (value, &game.cells) {
        (Value::Boolean(true), _) => return Ok(Spawns::Yes),
        (Value::Boolean(false), _) => return Ok(Spawns::No),
        (Value::String(word), _) if word == Spawns::UNIFORM => return Ok(Spawns::Uniform),
        (Value::Table(table), Cells::Numbers { read, largest }) => (table, read, *largest),
        (_, Cells::Numbers { .. }) => return Err(EXPECTED.into()),
        _ => return Err("expected true, false or \"uniform\"".into()),
    };
    let entry = |(number, chance): (&String, &Value)| {
        let number = read(number, largest).ok().filter(|&number| number > 0)?;
        let chance = chance.as_float().or(chance.as_integer().map(|whole| whole as f64))?;
        (chance > 0.0).then_some((number, chance))
    };
    let chances: Vec<_> = table.iter().map(entry).collect::<Option<_>>().ok_or(EXPECTED)?;
    match chances.iter().map(|(_, chance)| chance).sum::<f64>() {
        sum if (sum - 1.0).abs() < 1e-6 => Ok(Spawns::Numbers(chances)),
        sum => Err(format!("the chances add up to {sum:.3}, not to 1")),
    }
}
