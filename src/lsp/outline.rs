//! The scenarios of a file by name, with the rows of their tables.

use gen_lsp_types::{self as lsp, DocumentSymbol, SymbolKind};
use rayon::prelude::*;

use super::document::Document;
use crate::syntax::{self, Span, unquote};
use crate::text::printable;

pub(super) fn answer(document: &Document, _: lsp::DocumentSymbolParams) -> Vec<DocumentSymbol> {
    let (source, scenarios) = (&document.source, &document.checked().file.scenarios);
    let of_part = |&part: &Span| {
        let tree = syntax::parse_scenario(source, part, &mut Vec::new())?;
        let name = tree.name.map(|name| unquote(&source[name])).unwrap_or_default();
        let own = scenarios[scenarios.partition_point(|it| it.head < tree.head)..].iter();
        let rows = own.take_while(|it| it.head == tree.head).filter_map(|it| {
            it.row.map(|row| symbol(document, &it.name, SymbolKind::EnumMember, row, row))
        });
        let whole = source.trim(part);
        let head = tree.name.unwrap_or(source.trim(tree.head));
        let scenario = symbol(document, &name, SymbolKind::Function, whole, head);
        Some(DocumentSymbol { children: Some(rows.collect()), ..scenario })
    };
    document.outline().scenarios.par_iter().filter_map(of_part).collect()
}

fn symbol(
    document: &Document,
    name: &str,
    kind: SymbolKind,
    whole: Span,
    head: Span,
) -> DocumentSymbol {
    // The protocol allows no empty name.
    let name = if name.trim().is_empty() { "(no name)".into() } else { printable(name) };
    let (whole, head) = (document.range(whole), document.range(head));
    DocumentSymbol::new(name.into_owned(), None, kind, None, None, whole, head, None)
}
