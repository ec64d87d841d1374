//! Gives a scenario file a new text, or leaves it exactly as it is.

use std::fs;
use std::io;
use std::path::Path;

use crate::check::File;
use crate::files::Draft;
use crate::syntax::Source;
use crate::text::cause;

/// `text` as `file` was saved. Refused if it would not be read back as a valid file.
pub(crate) fn encode(file: &File, text: &str) -> Result<Vec<u8>, String> {
    let bytes = file.source.encode(text).ok_or(NOT_EXACT)?;
    let invalid = |error: &dyn std::fmt::Display| format!("it would become invalid: {error}");
    let source = Source::read(&bytes[..]).map_err(|error| invalid(&error))?;
    let new = File::check(file.name.clone(), file.path.clone(), source);
    new.errors.first().map_or(Ok(bytes), |error| Err(invalid(error)))
}

/// Replaces `file` in one step. An error says why it was left as it is.
pub(crate) fn save(file: &File, text: &str) -> Result<(), String> {
    let path = file.path.as_deref().ok_or("it is not a file")?;
    let bytes = encode(file, text)?;
    let unwritable = |error: io::Error| format!("it can't be written: {}", cause(&error));
    ensure_replaceable(path).map_err(unwritable)?;
    let draft = Draft::write(path, |out| out.write_all(&bytes)).map_err(unwritable)?;
    // This comes last, to leave an editor the least time to save in between.
    let now = fs::read(path).map_err(unwritable)?;
    if file.source.encode(file.source.text()).as_ref() == Some(&now) {
        return draft.commit().map_err(unwritable);
    }
    let same_text = Source::read(&now[..]).is_ok_and(|now| now.text() == file.source.text());
    Err(if same_text { NOT_EXACT } else { "it has changed since it was read" }.to_owned())
}

const NOT_EXACT: &str = "its encoding can't be written back exactly; save it as UTF-8";

/// A rename asks nothing of the file that it replaces, so that is asked here.
fn ensure_replaceable(path: &Path) -> io::Result<()> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    #[cfg(unix)]
    {
        if std::os::unix::fs::MetadataExt::nlink(&metadata) > 1 {
            return Err(io::Error::other("a new file would part it from its other hard links"));
        }
        rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?;
    }
    #[cfg(not(unix))]
    if metadata.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_has_changed_since_it_was_read_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.scn");
        let file = File::check("a.scn".to_owned(), Some(path.clone()), Source::new("# old\n"));
        fs::write(&path, "# new\n").unwrap();
        assert_eq!(save(&file, "# ours\n").unwrap_err(), "it has changed since it was read");
        assert_eq!(fs::read_to_string(&path).unwrap(), "# new\n");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
