//! Small changes to a user's source file. They need no parser: comments and strings are blanked
//! out, the rest is cut into tokens, and a change that a compiler rejects is only `unviable`.

mod changes;
mod imports;
mod language;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use changes::{Change, changes};
pub(crate) use imports::{Imports, Module};
pub(crate) use language::Language;
pub(crate) use trial::Trial;
