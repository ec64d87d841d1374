//! A place in a document: the word there, what may stand there, and the game that it is about.

use super::document::Document;
use crate::games;
use crate::model::GameSpec;
use crate::syntax::tree::{Kind, game_name, nested};
use crate::syntax::{self, Role, Site, Span};
use crate::text::is_word_part;

pub(super) struct Cursor<'a> {
    pub offset: usize,
    /// The word that the cursor touches, with a leading `$`. The span may be empty.
    pub word: Span,
    /// What may stand at the start of the word.
    pub site: Site,
    /// The scenario's game, or every game if it names none yet. They have the file's declarations.
    pub games: Vec<&'a GameSpec>,
    /// The text of its scenario. None in the header.
    pub part: Option<Span>,
    /// The names that the scenario's `let` lines give before the cursor, each at its first `let`.
    pub kept: Vec<Span>,
}

impl<'a> Cursor<'a> {
    pub(super) fn at(document: &'a Document, offset: usize) -> Self {
        let (source, part) = (&document.source, document.outline().scenario_at(offset));
        let (text, header) = (source.text(), document.header());
        let start = text[..offset].trim_end_matches(is_word_part).len();
        let site = Site::after(source, Span::new(part.unwrap_or_default().start()..start));
        // A dash is part of these names. Elsewhere it is a minus.
        let dashes = matches!(site.role, Some(Role::Game | Role::Tag | Role::Rule | Role::Setup));
        let rest = text[offset..].trim_start_matches(|c| is_word_part(c) || (dashes && c == '-'));
        let begun = if dashes { site.begun } else { usize::from(text[..start].ends_with('$')) };

        let own = part.and_then(|part| syntax::parse_scenario(source, part, &mut Vec::new()));
        let mut kept: Vec<Span> = Vec::new();
        for statement in own.iter().flat_map(|own| nested(&own.statements)) {
            if let Kind::Let(name, _) = statement.kind
                && name.start() <= offset
                && !kept.iter().any(|&known| source[known].eq_ignore_ascii_case(&source[name]))
            {
                kept.push(name);
            }
        }
        let shared_name = game_name(&header.header.statements).map(|name| &header.source[name]);
        let name = shared_name.or_else(|| Some(&source[game_name(&own?.statements)?]));
        let games = match name.and_then(|name| header.declarations.game(name)) {
            Some(game) => vec![&*game.spec],
            None => header.declarations.games.iter().map(|game| &*game.spec).collect(),
        };
        let word = Span::new(start - begun..text.len() - rest.len());
        Self { offset, word, site, games, part, kept }
    }

    /// False for a statement that only other games have.
    pub(super) fn allows(&self, keyword: &str) -> bool {
        let is_shared = !games::ALL.iter().any(|game| game.spec().has(keyword));
        is_shared || self.games.iter().any(|game| game.has(keyword))
    }

    pub(super) fn is_in(&self, statement: &str) -> bool {
        self.site.keyword().is_some_and(|keyword| keyword.name == statement)
    }

    /// The word before the cursor's own, in lower case.
    pub(super) fn word_before(&self) -> String {
        let mut words = self.site.before.rsplit(|c| !is_word_part(c));
        words.find(|word| !word.is_empty()).unwrap_or_default().to_lowercase()
    }
}
