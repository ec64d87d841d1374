//! Other people's code and data: judge solutions, engines, and the judge's test files.

pub(crate) mod cases;
pub(crate) mod engine;
pub(crate) mod excerpt;
mod process;
pub(crate) mod program;

pub(crate) use process::CommandLine;

/// Pieces of text from outside, each with a title.
pub(crate) type Exhibits = Vec<(String, String)>;

/// Those of `pieces` that hold any text.
fn exhibits<const N: usize>(pieces: [(&str, String); N]) -> Exhibits {
    let shown = pieces.into_iter().filter(|(_, text)| !text.is_empty());
    shown.map(|(title, text)| (title.to_owned(), text)).collect()
}
