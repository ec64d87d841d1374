//! One version of an open file, and places in it as the editor counts them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gen_lsp_types::{Location, MarkupContent, MarkupKind, Position, Range, TextEdit, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::drafts;
use crate::check::File;
use crate::syntax::{Diagnostic, LARGEST_FILE, Outline, Source, Span};
use crate::text::look_up;

/// The editor's capabilities.
#[derive(Clone, Copy)]
pub(super) struct Client {
    pub encoding: Encoding,
    pub markdown: bool,
    pub shows_disabled_fixes: bool,
}

impl Client {
    pub(super) fn of(capabilities: &Value) -> Self {
        let list = |path| {
            let items = capabilities.pointer(path).and_then(Value::as_array);
            items.into_iter().flatten().filter_map(Value::as_str)
        };
        let mut encodings = list("/general/positionEncodings");
        Self {
            encoding: encodings
                .find_map(|name| look_up(name, &Encoding::NAMED))
                .unwrap_or(Encoding::Utf16),
            markdown: list("/textDocument/hover/contentFormat").any(|kind| kind == "markdown"),
            shows_disabled_fixes: capabilities["textDocument"]["codeAction"]["disabledSupport"]
                == true,
        }
    }

    pub(super) fn markup(self, value: String) -> MarkupContent {
        let kind = if self.markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        MarkupContent { kind, value }
    }
}

/// The unit in which columns are counted.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    const NAMED: [(&str, Self); 3] =
        [("utf-8", Self::Utf8), ("utf-16", Self::Utf16), ("utf-32", Self::Utf32)];

    pub(super) fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    fn units(self, c: char) -> usize {
        match self {
            Self::Utf8 => c.len_utf8(),
            Self::Utf16 => c.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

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
    checked: OnceLock<Checked>,
}

pub(super) struct Checked {
    /// Its `scenarios` include the playable start of each draft.
    pub file: File,
    /// The errors of the file, with those inside a scenario that lacks its last `}`.
    pub errors: Vec<Diagnostic>,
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

    pub(super) fn checked(&self) -> &Checked {
        self.checked.get_or_init(|| {
            // Used files are then named by the way from its folder.
            let path = self.path();
            let name =
                path.as_deref().and_then(Path::file_name).unwrap_or_default().display().to_string();
            let mut file = if self.too_large {
                let message = format!("the file is past the limit of {} MiB", LARGEST_FILE >> 20);
                File::unreadable(name, Diagnostic::of_file(message))
            } else {
                crate::games::check(name, path, Source::new(self.source.text()))
            };
            let errors = drafts::add_scenarios(&mut file, self.outline());
            Checked { file, errors }
        })
    }

    /// The same text, to be checked anew, if it uses the file at `path` or may yet turn out to.
    pub(super) fn renewed_for(&self, path: &Path) -> Option<Self> {
        let is_it = |used: &Path| used.canonicalize().is_ok_and(|used| used == path);
        let uses_it = |it: &Checked| it.file.uses.iter().any(|(_, used)| is_it(used));
        let renewed =
            || Self::new(self.uri.clone(), self.version, self.source.text().into(), self.client);
        (!self.too_large && self.checked.get().is_none_or(uses_it)).then(renewed)
    }

    /// Where it is saved, which is what the paths of `input` and `use` start from.
    pub(super) fn path(&self) -> Option<PathBuf> {
        let rest = self.uri.0.strip_prefix("file://")?;
        let rest = percent_encoding::percent_decode_str(rest).decode_utf8().ok()?;
        let path = match rest.split_at(rest.find('/')?) {
            // `/C:/…` on Windows.
            ("" | "localhost", path) => PathBuf::from(&path[usize::from(cfg!(windows))..]),
            _ => PathBuf::from(format!("//{rest}")),
        };
        Some(path.canonicalize().unwrap_or(path))
    }

    pub(super) fn whole(&self) -> Span {
        Span::new(0..self.source.text().len())
    }

    /// A position past the end of its line or of the text means that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        let end = self.whole().end();
        let number = position.line as usize + 1;
        if number > self.source.line_of(Span::new(end..end)) {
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

    /// `span` may lie in a used file.
    pub(super) fn location(&self, span: Span) -> Location {
        let source = &self.checked().file.source;
        let uri =
            source.used_file(span).map_or_else(|| self.uri.clone(), |used| uri_of(&used.path));
        Location::new(uri, self.range_in(source, span))
    }

    fn range_in(&self, source: &Source, span: Span) -> Range {
        let position = |offset: usize| {
            let at = Span::new(offset..offset);
            let (number, before) = (source.line_of(at), &source[source.line_at(at).to(at)]);
            let units: usize = before.chars().map(|c| self.client.encoding.units(c)).sum();
            Position::new(number as u32 - 1, units as u32)
        };
        Range::new(position(span.start()), position(span.end()))
    }

    pub(super) fn edit(&self, span: Span, text: &str) -> TextEdit {
        TextEdit::new(self.range(span), text.to_owned())
    }
}

fn uri_of(path: &Path) -> Uri {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');
    // Windows starts a resolved path with `\\?\`, and one on a network with `\\?\UNC\`.
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let rest = path.strip_prefix("//?/UNC/").or(path.strip_prefix("//?")).unwrap_or(&path);
    Uri(format!("file://{}", utf8_percent_encode(rest, ESCAPED)))
}
