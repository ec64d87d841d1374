//! Looks up the items of a `rule` statement in a game's description.

use super::attributes::belongs_elsewhere;
use super::scope::Scope;
use super::{Checked, Games};
use crate::model::{GameSpec, Rule, SPAWN};
use crate::syntax::tree::RuleItem;
use crate::syntax::{Diagnostic, Fragment, Source};
use crate::text::{all_of, quote};

pub(super) fn read(
    scope: &Scope<'_>,
    games: Games,
    game: &GameSpec,
    item: &RuleItem,
) -> Checked<Rule> {
    let typed = &scope.source[item.name];
    let error = |complaint: &str| {
        Diagnostic::new(item.name, format!("the rule {} {complaint}", quote(typed)))
    };
    let Some(rule) = game.rule(typed) else {
        if let Some(complaint) = belongs_elsewhere(games, game, |spec| spec.rule(typed).is_some()) {
            return Err(error(&complaint));
        }
        let names = game.rules.iter().map(|rule| rule.name);
        return Err(error("is unknown").suggest(typed, names).advise(match &game.rules[..] {
            [] => format!("{game} has no rules to choose"),
            [rule] => format!("{game} has one rule, as in `rule {}`", rule.example()),
            all => {
                format!("{game} has {}", all_of(all.iter().map(|it| format!("`{}`", it.example()))))
            }
        }));
    };
    let number = match (rule.number, &item.number) {
        (None, None) => None,
        (Some(wanted), Some(given)) => {
            Some(scope.number(given, wanted.what, wanted.least..=wanted.most)?)
        }
        (None, Some(_)) => return Err(error("takes no number")),
        (Some(wanted), None) => {
            let advice = format!("write it like `rule {}`", rule.example());
            return Err(error(&format!("needs {}", wanted.what)).advise(advice));
        }
    };
    Ok(Rule { name: rule.name, number })
}

/// Reads an engine's rules from a flag or a setting. They are written as after `rule`.
pub(crate) fn parse(text: &str, games: Games, game: &GameSpec) -> Checked<Vec<Rule>> {
    let source = Source::new(text);
    let items = Vec::<RuleItem>::parse(&source, source.trim(source.whole()))?;
    let of_an_engine = |item: &RuleItem| match read(&Scope::new(&source, None), games, game, item)?
    {
        rule if rule.name == SPAWN.name => Err(Diagnostic::new(
            item.name,
            "`spawn` is a rule of a scenario; for an engine, set `spawns` in its table",
        )),
        rule => Ok(rule),
    };
    items.iter().map(of_an_engine).collect()
}
