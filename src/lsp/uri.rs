//! From a `file:` address to a path, and back.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use url::Url;

use crate::paths::canonical;

/// The path has its links resolved. None for a document that is in no file.
pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let path = Url::parse(&uri.0).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()?;
    Some(canonical(&path).unwrap_or(path))
}

/// None for a relative path.
pub(super) fn uri_of(path: &Path) -> Option<Uri> {
    Some(Uri(Url::from_file_path(path).ok()?.into()))
}
