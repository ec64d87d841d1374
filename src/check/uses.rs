//! `use`: reads a header, with the headers of the files that it uses in their places.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::Checked;
use super::findings::Findings;
use crate::paths::canonical;
use crate::syntax::tree::{Header, Kind};
use crate::syntax::{self, DEEPEST, Diagnostic, LARGEST_FILE, Outline, Source, Span, unquote};
use crate::text::quote;

/// The string of a `use` statement, and the path that it names. There may be no such file.
pub(crate) type Use = (Span, PathBuf);

/// Reads the header at `part` of the file at `path`. The used headers are added to `source`.
pub(super) fn read_header(
    source: &mut Source,
    part: Span,
    path: Option<&Path>,
    name: &str,
    found: &mut Findings,
) -> (Header, Vec<Use>) {
    let mut reader = Reader {
        bytes: source.text().len(),
        source,
        found,
        header: Header::default(),
        uses: Vec::new(),
        open: vec![Place { path: path.map(Path::to_owned).unwrap_or_default(), name: name.into() }],
        done: HashSet::new(),
    };
    reader.header(part);
    reader.found.inputs.extend(reader.uses.iter().map(|(_, path)| path.clone()));
    (reader.header, reader.uses)
}

struct Place {
    /// The path with its links resolved. Empty for text that is in no file.
    path: PathBuf,
    name: String,
}

struct Reader<'a> {
    source: &'a mut Source,
    found: &'a mut Findings,
    header: Header,
    uses: Vec<Use>,
    /// The files that are being read, each used by the one before it.
    open: Vec<Place>,
    done: HashSet<PathBuf>,
    /// The total size of the files that were read.
    bytes: usize,
}

impl Reader<'_> {
    fn header(&mut self, part: Span) {
        let header = syntax::parse_header(self.source, part, &mut self.found.errors);
        self.header.damaged |= header.damaged;
        for statement in header.statements {
            let Kind::Use(string) = statement.kind else {
                self.header.statements.push(statement);
                continue;
            };
            if let Err(error) = self.follow(statement.span, string) {
                self.found.errors.push(error);
                self.header.damaged = true;
            }
        }
    }

    fn follow(&mut self, statement: Span, string: Span) -> Checked<()> {
        let typed = unquote(&self.source[string]);
        let error = |message: String| Diagnostic::new(string, message);
        let about_file = |what: Diagnostic| error(format!("{typed}: {what}"));
        let user = &self.open[self.open.len() - 1];
        let (path, name) =
            (user.path.with_file_name("").join(&typed), relative_name(&user.name, &typed));
        self.uses.push((string, path.clone()));

        let path = canonical(path).map_err(|cause| {
            about_file(syntax::unreadable(cause))
                .advise("the path is relative to the file that has this line")
        })?;
        if let Some(start) = self.open.iter().position(|open| open.path == path) {
            let names = self.open[start..].iter().chain([&self.open[start]]).map(|it| &*it.name);
            let circle = names.collect::<Vec<_>>().join(" → ");
            return Err(error(format!("`use` goes round in a circle: {circle}"))
                .advise("move what they share to a file of its own"));
        }
        if !self.done.insert(path.clone()) {
            return Ok(());
        }
        if self.open.len() > DEEPEST {
            return Err(error(format!("`use` nests past the limit of {DEEPEST}")));
        }
        // Reading a pipe or a terminal could wait for ever.
        let Some(metadata) = path.metadata().ok().filter(|it| it.is_file()) else {
            return Err(error(format!("{} is not a plain file", quote(&typed))));
        };
        if self.bytes as u64 + metadata.len() > LARGEST_FILE as u64 {
            return Err(error(format!(
                "with the files that it uses, the file is past the limit of {} MiB",
                LARGEST_FILE >> 20
            )));
        }
        let used = Source::open(&path).map_err(about_file)?;
        self.bytes += used.text().len();
        self.found.warnings.extend(used.warning().map(about_file));

        let header = &used[Outline::of(&used).header];
        let part = self.source.add_used(header, name.clone(), path.clone(), statement);
        self.open.push(Place { path, name });
        self.header(part);
        self.open.pop();
        Ok(())
    }
}

/// What reports call the file at `path`, which is relative to the file called `user`.
fn relative_name(user: &str, path: &str) -> String {
    let mut plain = PathBuf::new();
    for part in Path::new(user).with_file_name("").join(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
