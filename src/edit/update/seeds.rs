//! Writes down the seed on which new values depend. Without that, a new name would change the seed.

use crate::check::Scenario;
use crate::edit::layout::{self, INDENT};
use crate::syntax::tree::Row;
use crate::syntax::{self, Outline, Source, Span};
use crate::text::width;

/// Text to put in at a place.
pub(crate) type Insertion = (Span, String);

/// The insertions that write down the seeds of one scenario's `rows`. None if they need no `seed`.
pub(super) fn pin(
    source: &Source,
    outline: &Outline,
    rows: &[Scenario],
    on_users: bool,
) -> Option<Vec<Insertion>> {
    let seed = |row: &Scenario| {
        let (chance, seed) = (row.setup.chance(), row.setup.chance().engine_seed());
        // The built-in engines use all the bits of a `--seed` that is too large for the statement.
        let is_exact = on_users || chance.seed == u64::from(seed);
        (row.own_seed.is_none() && chance.plays_a_part() && is_exact).then(|| seed.to_string())
    };
    let seeds: Vec<_> = rows.iter().map(seed).collect::<Option<_>>()?;
    let part = outline.scenario_at(rows[0].head.start())?;
    let tree = syntax::parse_scenario(source, part, &mut Vec::new())?;
    let (value, cells) = match tree.tables().next() {
        Some((_, table)) if seeds.iter().any(|it| *it != seeds[0]) => column(source, table, &seeds),
        _ => (seeds[0].clone(), Vec::new()),
    };
    let first = tree.statements.first()?.span;
    let indent = source.indent_of(first).unwrap_or(INDENT);
    let line = format!("seed {value}{}{indent}", layout::line_end(source.text()));
    Some([(first.part(0..0), line)].into_iter().chain(cells).collect())
}

/// The `$name` of a new column that holds the `seeds`, and its cell for each row.
fn column(source: &Source, table: &[Row], seeds: &[String]) -> (String, Vec<Insertion>) {
    let is_free = |name: &String| {
        table[0].cells.iter().all(|&cell| !source[source.trim(cell)].eq_ignore_ascii_case(name))
    };
    let names = std::iter::successors(Some("seed".to_owned()), |name| Some(format!("{name}_")));
    let name = names.into_iter().find(is_free).unwrap_or_default();
    let widest = seeds.iter().chain([&name]).map(|it| width(it)).max().unwrap_or(0);
    let dashes = (table.len() > seeds.len() + 1).then(|| "-".repeat(widest));
    let texts = [&name].into_iter().chain(&dashes).chain(seeds);
    let cell = |(row, text): (&Row, _)| (Span::at(row.span.end()), format!(" {text:widest$} |"));
    (format!("${name}"), table.iter().zip(texts).map(cell).collect())
}
