//! What the word at the cursor means.

use super::cursor::Cursor;
use super::definition;
use super::document::Document;
use crate::syntax::{Block, Role, Span, keywords};
use crate::text::{all_of, look_up, printable, quote};

/// A longer set-up is cut off in a hover.
const MOST_LINES: usize = 20;

pub(super) fn of(document: &Document, cursor: &Cursor<'_>) -> Option<String> {
    let (site, word) = (&cursor.site, document.source[cursor.word].to_lowercase());
    if site.block == Block::Table {
        return None;
    }
    if let Some(brought) = brought_in(document, cursor) {
        return Some(brought);
    }
    if let Some(name) = definition::declaration(document, cursor) {
        return Some(declared(document, cursor, name));
    }
    let mut games = cursor.games.iter();
    match site.role {
        Some(Role::Value) => match games.find_map(|game| game.reading(&word)) {
            Some((entry, _)) => Some(format!("`{word}` is {}. {}", entry.gives, entry.meaning)),
            None => keyword(cursor, &word),
        },
        Some(Role::Layer) => keyword(cursor, &word),
        Some(Role::Rule) => {
            let rule = games.find_map(|game| game.rule(&word))?;
            Some(format!("`{}`: {}", rule.example(), rule.meaning))
        }
        None if site.starts_statement() || site.fixed_words().contains(&&*word) => {
            keyword(cursor, &word)
        }
        _ => None,
    }
}

fn keyword(cursor: &Cursor<'_>, word: &str) -> Option<String> {
    let legend = match cursor.games[..] {
        [game] if word == "map" && !game.symbols().is_empty() => {
            format!(" Write {}.", game.legend())
        }
        _ => String::new(),
    };
    let inner = of_inner_word(word).filter(|_| !cursor.site.starts_statement());
    let meaning = inner.or_else(|| Some(keywords::find(word)?.meaning))?;
    Some(format!("`{word}`: {meaning}{legend}"))
}

/// What a word of the grammar means after the start of a statement.
pub(super) fn of_inner_word(word: &str) -> Option<&'static str> {
    const WORDS: [(&str, &str); 13] = [
        ("at", "Names a cell: the top left one of a part of the board, or the one to be filled."),
        ("in", "Holds if a list or a set has the item, or if text is a part of other text."),
        ("left-right", "Plays the scenario as it is written, and mirrored left to right."),
        ("up-down", "Plays the scenario as it is written, and mirrored top to bottom."),
        ("rotations", "Plays the scenario in the four turnings of its board."),
        ("words", "Makes each cell a word. A string may list them, the empty one first."),
        ("new", "Starts from the engine's own opening position."),
        ("numbers", "Makes the game's pictures boards of whole numbers, with `.` for 0."),
        ("of", "Lists the only actions, or the only steps, that `play` draws."),
        ("prev", "Gives a reading as it was just before the latest tick."),
        ("random", "Starts each case from a generated position of this size."),
        ("refused", "Checks that the engine refuses the step that follows. No tick passes."),
        ("until", "Stops as soon as the condition holds. The step fails if it never does."),
    ];
    look_up(word, &WORDS)
}

/// The declaration or the set-up of this name, as it is written.
fn declared(document: &Document, cursor: &Cursor<'_>, name: Span) -> String {
    let header = document.header();
    let source = &header.source;
    let setup =
        header.setups.named(&source[name]).filter(|_| cursor.site.role == Some(Role::Setup));
    let written = setup.map_or_else(|| source.trim(source.line_at(name)), |setup| setup.span);
    let mut lines: Vec<_> = source[written].lines().take(MOST_LINES + 1).map(printable).collect();
    if lines.len() > MOST_LINES {
        lines[MOST_LINES] = "  …".into();
    }
    // The span of a set-up ends with its last statement.
    let open =
        lines.concat().matches('{').count().saturating_sub(lines.concat().matches('}').count());
    lines.extend(setup.map(|_| "}".repeat(open).into()));
    lines.insert(0, format!("# {}", printable(&source.line_in_words(name))).into());
    document.client.verbatim(&lines.join("\n"))
}

/// What the file of a `use` declares, with the files that it uses in turn.
fn brought_in(document: &Document, cursor: &Cursor<'_>) -> Option<String> {
    let (header, path) = (document.header(), definition::used_file(document, cursor)?);
    let (source, declared) = (&header.source, &header.declarations);
    let comes_from_it = |name: &Span| {
        let mut places = source.uses_leading_to(*name).chain([*name]);
        places.any(|place| source.used_file(place).is_some_and(|file| file.path == path))
    };
    let kinds: [(_, Vec<_>); 4] = [
        ("options", declared.options.iter().map(|it| it.0).collect()),
        ("set-ups", header.setups.all.iter().map(|it| it.name).collect()),
        ("readings", declared.readings.iter().map(|it| it.0).collect()),
        ("actions", declared.actions.iter().map(|it| it.0).collect()),
    ];
    let mut lines = vec![printable(&path.display().to_string()).into_owned()];
    for (kind, names) in kinds {
        let names: Vec<_> =
            names.into_iter().filter(comes_from_it).map(|it| quote(&source[it])).collect();
        lines.extend((!names.is_empty()).then(|| format!("{kind}: {}", all_of(&names))));
    }
    Some(document.client.verbatim(&lines.join("\n")))
}
