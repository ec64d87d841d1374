//! Writes down the seed on which new values depend. One that comes from the id changes with the name.

use crate::check::Scenario;
use crate::edit::layout::{self, INDENT};
use crate::syntax::tree::{Kind, Row};
use crate::syntax::{self, Outline, Source, Span};
use crate::text::{is_line_end, is_space, width};

/// Text to put in at a place.
pub(crate) type Insertion = (Span, String);

/// What gives the `rows` of one scenario the seeds that they have now. None if they need no `seed`.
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
    let index = outline.scenarios.partition_point(|part| part.end() < rows[0].head.end());
    let tree = syntax::parse_scenario(source, outline.scenarios[index], &mut Vec::new())?;
    let (mut value, mut cells) = (seeds[0].clone(), Vec::new());
    for statement in tree.statements.iter().filter(|_| seeds.iter().any(|it| *it != seeds[0])) {
        if let Kind::Examples(table) = &statement.kind {
            (value, cells) = column(source, table, &seeds);
        }
    }
    let first = tree.statements.first()?.span;
    let before = &source.text()[..first.start()];
    let indent = match before.trim_end_matches(is_space) {
        earlier if earlier.ends_with(is_line_end) => &before[earlier.len()..],
        _ => INDENT,
    };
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
    let cell = |(row, text): (&Row, _)| {
        (Span::new(row.span.end()..row.span.end()), format!(" {text:widest$} |"))
    };
    (format!("${name}"), table.iter().zip(texts).map(cell).collect())
}
