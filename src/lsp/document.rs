//! One version of an open file, and places in it as the editor counts them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gen_lsp_types::{Location, Position, Range, TextEdit, Uri};

use super::client::Client;
use super::drafts;
use super::uri::{path_of, uri_of};
use crate::check::File;
use crate::paths::canonical;
use crate::runner::{Engine, relative};
use crate::settings::{FileError, Settings};
use crate::syntax::{self, Diagnostic, LARGEST_FILE, Outline, Source, Span};

pub(super) struct Document {
    pub uri: Uri,
    pub version: i32,
    pub client: Client,
    /// Empty if the text is past the limit.
    pub source: Source,
    too_large: bool,
    outdated: AtomicBool,
    // Made on first use, so a version that is outdated before its turn costs nothing.
    outline: OnceLock<Outline>,
    settings: OnceLock<Result<Option<Settings>, FileError>>,
    header: OnceLock<File>,
    checked: OnceLock<Checked>,
}

pub(super) struct Checked {
    /// Its `scenarios` include the playable start of each draft.
    pub file: File,
    /// The errors of the file, with those inside a scenario that lacks its last `}`.
    pub errors: Vec<Diagnostic>,
    /// A faulty line of the header that could change every game.
    pub faulty_header: Option<Span>,
}

impl Document {
    pub(super) fn new(uri: Uri, version: i32, text: String, client: Client) -> Self {
        let too_large = text.len() > LARGEST_FILE;
        Self {
            uri,
            version,
            client,
            source: Source::new(if too_large { String::new() } else { text }),
            too_large,
            outdated: AtomicBool::new(false),
            outline: OnceLock::new(),
            settings: OnceLock::new(),
            header: OnceLock::new(),
            checked: OnceLock::new(),
        }
    }

    pub(super) fn outdate(&self) {
        self.outdated.store(true, Relaxed);
    }

    pub(super) fn is_outdated(&self) -> bool {
        self.outdated.load(Relaxed)
    }

    pub(super) fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(&self.source))
    }

    /// The nearest settings above the file, if there are any.
    fn settings(&self) -> Result<Option<&Settings>, &FileError> {
        let read = || self.path().map_or(Ok(None), |path| Settings::nearest(&path));
        self.settings.get_or_init(read).as_ref().map(Option::as_ref)
    }

    fn setting<'a, T>(&'a self, read: impl FnOnce(&'a Settings) -> Option<T>) -> Option<T> {
        read(self.settings().ok()??)
    }

    pub(super) fn settings_error(&self) -> Option<String> {
        self.settings().err().map(ToString::to_string)
    }

    /// The built-in engine, under the `[plays]` tables. It has no process to start.
    pub(super) fn engine(&self) -> Engine {
        let plays = self.setting(|settings| Some(settings.plays.clone())).unwrap_or_default();
        Engine { plays, ..Engine::default() }
    }

    /// Whether `scn run` plays on the user's engine, whose results can't be known here.
    pub(super) fn has_own_engine(&self) -> bool {
        self.setting(|settings| settings.flag("engine")).is_some()
    }

    /// The file without its scenarios: all that it declares and uses, and quick to check.
    pub(super) fn header(&self) -> &File {
        self.header.get_or_init(|| self.check(self.outline().header))
    }

    pub(super) fn checked(&self) -> &Checked {
        self.checked.get_or_init(|| {
            let mut file = self.check(self.source.whole());
            if let Some(seed) = self.setting(Settings::seed) {
                let drafts = file.drafts.iter_mut().map(|draft| &mut draft.scenario);
                drafts.chain(&mut file.scenarios).for_each(|scenario| scenario.seed(seed));
            }
            let faulty_header = drafts::faulty_header(&file, self.outline());
            let errors = drafts::add_scenarios(&mut file, self.outline(), faulty_header.is_some());
            Checked { file, errors, faulty_header }
        })
    }

    fn check(&self, start: Span) -> File {
        // A scenario's seed comes from its id, so the file has the name that `scn run` gives it.
        let path = self.path();
        let root = self.setting(|settings| Some(settings.root.as_path()));
        let name = |path: &Path| Some(relative(path, root.or(path.parent())?));
        let name = path.as_deref().and_then(name).unwrap_or_default();
        if self.too_large {
            return File::unreadable(name, syntax::too_large());
        }
        crate::games::check(name, path, Source::new(&self.source[start]))
    }

    /// Whether a check that fails here is sure to fail in `scn run`.
    pub(super) fn is_judged(&self) -> bool {
        !self.has_own_engine() && self.settings().is_ok() && self.checked().faulty_header.is_none()
    }

    /// Whether the document uses the file at `path`, or may yet turn out to.
    pub(super) fn may_use(&self, path: &Path) -> bool {
        let is_it = |used: &Path| canonical(used).is_ok_and(|used| used == path);
        self.checked.get().is_none_or(|it| it.file.uses.iter().any(|(_, used)| is_it(used)))
    }

    /// A copy of the document that has not been checked yet.
    pub(super) fn renewed(&self) -> Self {
        let text = self.source.text().into();
        Self {
            too_large: self.too_large,
            ..Self::new(self.uri.clone(), self.version, text, self.client)
        }
    }

    /// Where the document is saved, which is what the paths of `input` and `use` start from.
    pub(super) fn path(&self) -> Option<PathBuf> {
        path_of(&self.uri)
    }

    /// A position past the end of its line or of the text means that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        let end = self.source.whole().end();
        let number = position.line as usize + 1;
        if number > self.source.line_of(Span::at(end)) {
            return end;
        }
        let (line, mut passed) = (self.source.line(number), 0);
        let here = self.source[line].char_indices().find(|&(_, c)| {
            passed += self.client.encoding.units(c);
            passed > position.character as usize
        });
        here.map_or(line.end(), |(at, _)| line.start() + at)
    }

    pub(super) fn range(&self, span: Span) -> Range {
        self.range_in(&self.source, span)
    }

    /// `span` may lie in a file that `file` uses.
    pub(super) fn location(&self, file: &File, span: Span) -> Location {
        let source = &file.source;
        let used = source.used_file(span).and_then(|used| uri_of(&used.path));
        Location::new(used.unwrap_or_else(|| self.uri.clone()), self.range_in(source, span))
    }

    fn range_in(&self, source: &Source, span: Span) -> Range {
        let position = |offset: usize| {
            let at = Span::at(offset);
            let (number, before) = (source.line_of(at), &source[source.line_at(at).to(at)]);
            Position::new(number as u32 - 1, self.client.encoding.length(before) as u32)
        };
        Range::new(position(span.start()), position(span.end()))
    }

    pub(super) fn edit(&self, span: Span, text: &str) -> TextEdit {
        TextEdit::new(self.range(span), text.to_owned())
    }
}
