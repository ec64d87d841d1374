//! What the editor says that it can do.

use gen_lsp_types::{Documentation, MarkupContent, MarkupKind};
use serde_json::Value;

use crate::text::look_up;

#[derive(Clone, Copy)]
pub(super) struct Client {
    pub encoding: Encoding,
    markdown_hovers: bool,
    markdown_documentation: bool,
    pub nested_symbols: bool,
    /// Whether a quick fix may hold its edit. If not, it has to be a command.
    pub literal_fixes: bool,
    pub shows_disabled_fixes: bool,
    pub shows_preferred_fixes: bool,
    /// Whether the editor applies an edit that the server asks for.
    pub applies_edits: bool,
    pub watches_files: bool,
}

impl Client {
    pub(super) fn of(capabilities: &Value) -> Self {
        let list = |path| {
            let items = capabilities.pointer(path).and_then(Value::as_array);
            items.into_iter().flatten().filter_map(Value::as_str)
        };
        // A list of formats is in the order of preference.
        let markdown = |path| list(path).next() == Some("markdown");
        let has = |path| capabilities.pointer(path) == Some(&Value::Bool(true));
        Self {
            encoding: list("/general/positionEncodings")
                .find_map(|name| look_up(name, &Encoding::NAMED))
                .unwrap_or(Encoding::Utf16),
            markdown_hovers: markdown("/textDocument/hover/contentFormat"),
            markdown_documentation: markdown(
                "/textDocument/completion/completionItem/documentationFormat",
            ),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            literal_fixes: capabilities["textDocument"]["codeAction"]["codeActionLiteralSupport"]
                .is_object(),
            shows_disabled_fixes: has("/textDocument/codeAction/disabledSupport"),
            shows_preferred_fixes: has("/textDocument/codeAction/isPreferredSupport"),
            applies_edits: has("/workspace/applyEdit"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
        }
    }

    pub(super) fn hover(self, value: String) -> MarkupContent {
        let kind = if self.markdown_hovers { MarkupKind::Markdown } else { MarkupKind::PlainText };
        MarkupContent { kind, value }
    }

    /// `text` as it is in a hover. In Markdown the fence is longer than any run of backticks in it.
    pub(super) fn verbatim(self, text: &str) -> String {
        let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        if self.markdown_hovers { format!("{fence}text\n{text}\n{fence}") } else { text.to_owned() }
    }

    pub(super) fn documentation(self, text: &str) -> Documentation {
        match self.markdown_documentation {
            true => MarkupContent { kind: MarkupKind::Markdown, value: text.to_owned() }.into(),
            false => text.to_owned().into(),
        }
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

    pub(super) fn units(self, c: char) -> usize {
        match self {
            Self::Utf8 => c.len_utf8(),
            Self::Utf16 => c.len_utf16(),
            Self::Utf32 => 1,
        }
    }

    pub(super) fn length(self, text: &str) -> usize {
        text.chars().map(|c| self.units(c)).sum()
    }
}
