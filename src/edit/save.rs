//! Gives a scenario file a new text, or leaves it exactly as it is.

use std::fs;
use std::io;
use std::path::Path;

use crate::check::File;
use crate::files::{draft, write_whole};
use crate::syntax::{Diagnostic, Source};
use crate::text::cause;

/// Why a file was left as it is.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("it is not a file")]
    NoFile,
    #[error("its encoding can't be written back exactly; save it as UTF-8")]
    Encoding,
    #[error("it would become invalid: {0}")]
    Invalid(Diagnostic),
    #[error("it can't be written: {}", cause(.0))]
    Unwritable(#[from] io::Error),
    #[error("it has changed since it was read")]
    Changed,
}

/// `text` in the encoding of `file`. Fails if it would not be read back as a valid file.
pub(crate) fn encode(file: &File, text: &str) -> Result<Vec<u8>, SaveError> {
    let bytes = file.source.encode(text).ok_or(SaveError::Encoding)?;
    let source = Source::read(&bytes[..]).map_err(SaveError::Invalid)?;
    let new = crate::games::check(file.name.clone(), file.path.clone(), source);
    new.errors.into_iter().next().map_or(Ok(bytes), |error| Err(SaveError::Invalid(error)))
}

/// Replaces `file` in one step.
pub(crate) fn save(file: &File, text: &str) -> Result<(), SaveError> {
    let path = file.path.as_deref().ok_or(SaveError::NoFile)?;
    let bytes = encode(file, text)?;
    ensure_replaceable(path)?;
    let draft = draft(path, |out| out.write_all(&bytes))?;
    draft.sync_all()?;
    // This comes last, to leave an editor the least time to save in between.
    let now = fs::read(path)?;
    if file.source.encode(file.source.text()).as_ref() == Some(&now) {
        return Ok(draft.commit()?);
    }
    let same_text = Source::read(&now[..]).is_ok_and(|now| now.text() == file.source.text());
    Err(if same_text { SaveError::Encoding } else { SaveError::Changed })
}

/// Writes `text` at `path` in the encoding of `old`, which was read from there.
pub(crate) fn rewrite(path: &Path, old: &Source, text: &str) -> Result<(), SaveError> {
    let bytes = old.encode(text).ok_or(SaveError::Encoding)?;
    Ok(write_whole(path, |out| out.write_all(&bytes))?)
}

/// A rename would also replace a read-only file, or break a hard link, so those are refused here.
fn ensure_replaceable(path: &Path) -> io::Result<()> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    #[cfg(unix)]
    {
        if std::os::unix::fs::MetadataExt::nlink(&metadata) > 1 {
            return Err(io::Error::other("replacing it would break its hard links"));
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
        let file =
            crate::games::check("a.scn".to_owned(), Some(path.clone()), Source::new("# old\n"));
        fs::write(&path, "# new\n").unwrap();
        assert!(matches!(save(&file, "# ours\n"), Err(SaveError::Changed)));
        assert_eq!(fs::read_to_string(&path).unwrap(), "# new\n");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
