//! The scenarios of a file by name, with the rows of their tables.

use gen_lsp_types::{self as lsp, DocumentSymbol, SymbolKind};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::document::Document;
use crate::syntax::{self, Span, unquote};
use crate::text::printable;

pub(super) fn answer(document: &Document, _: lsp::DocumentSymbolParams) -> Value {
    let scenarios = scenarios(document);
    if document.client.nested_symbols {
        return json!(scenarios);
    }
    let flat = |symbol: &DocumentSymbol| {
        let location = lsp::Location::new(document.uri.clone(), symbol.range);
        json!({ "name": symbol.name, "kind": symbol.kind, "location": location })
    };
    let mut all = Vec::new();
    for scenario in &scenarios {
        all.push(flat(scenario));
        for mut row in scenario.children.iter().flatten().map(flat) {
            row["containerName"] = json!(scenario.name);
            all.push(row);
        }
    }
    all.into()
}

fn scenarios(document: &Document) -> Vec<DocumentSymbol> {
    let (source, scenarios) = (&document.source, &document.checked().file.scenarios);
    let of_part = |&part: &Span| {
        let tree = syntax::parse_scenario(source, part, &mut Vec::new())?;
        let name = tree.name.map(|name| unquote(&source[name])).unwrap_or_default();
        let own = scenarios[scenarios.partition_point(|it| it.head < tree.head)..].iter();
        let rows = own.take_while(|it| it.head == tree.head).filter_map(|it| {
            it.row.map(|row| symbol(document, &it.name, SymbolKind::Constant, row, row))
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
