//! The requests and replies of a declared game.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Setup;
use crate::engine::{Codec, Terms};
use crate::model::{DeclaredAction, EngineError, EngineValue, GameSpec, MOST_ITEMS, Picture};
use crate::text::{count, quote};

/// What the fields must hold depends on the game's declaration, so they are kept as JSON here.
#[derive(Deserialize)]
pub(crate) struct Reply {
    pub(super) grid: Value,
    pub(super) over: Option<bool>,
    pub(super) legal: Option<Value>,
}

pub(super) fn picture(grid: &Value, game: &GameSpec) -> Result<Picture, EngineError> {
    Picture::from_json(grid, game)
        .map_err(|flaw| EngineError::broken(format!("the engine's `grid` {flaw}")))
}

pub(super) fn legal(listed: Value, game: &GameSpec) -> Result<Vec<DeclaredAction>, EngineError> {
    const FORM: &str =
        r#"each entry is a list of an action's name and its arguments, such as ["undo"]"#;
    let action = |entry: &Value| {
        let (name, args) = entry.as_array().and_then(|it| it.split_first()).ok_or(FORM)?;
        let action = game.action(name.as_str().ok_or(FORM)?).ok_or("no such action is declared")?;
        let spec = &game.actions[action];
        if args.len() != spec.takes.len() {
            return Err(format!("`{spec}` takes {}", count(spec.takes.len(), "argument")));
        }
        let args =
            args.iter().zip(&spec.takes).map(|(arg, &of)| EngineValue(arg.clone()).typed(of));
        let args =
            args.collect::<Result<_, _>>().map_err(|_| format!("it is declared as `{spec}`"))?;
        Ok(DeclaredAction { name: spec.name.clone(), args })
    };
    let read = |entry: &Value| {
        action(entry).map_err(|why| format!("has {}, but {why}", quote(&entry.to_string())))
    };
    let actions = match listed.as_array() {
        Some(entries) if entries.len() > MOST_ITEMS => {
            Err(format!("is past the limit of {MOST_ITEMS} actions"))
        }
        Some(entries) => entries.iter().map(read).collect(),
        None => Err(format!("must be a list, in which {FORM}")),
    };
    actions.map_err(|flaw| EngineError::broken(format!("the engine's `legal` {flaw}")))
}

impl Codec for Setup {
    type Reply = Reply;

    const CELLS: &str = "grid";

    fn terms(&self) -> Terms<'_> {
        Terms { game: &self.spec, chance: self.chance, values: &self.values }
    }

    fn position_fields(&self) -> impl Serialize {
        json!({ "grid": self.picture.to_json(self.spec.cells.notation()) })
    }

    fn rule_fields(&self) -> impl Serialize {}

    fn without_rules(&self) -> Self {
        self.clone()
    }
}
