//! From a `file:` address to a path, and back.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// With its links resolved. None for a document that is in no file.
pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.0.strip_prefix("file:")?;
    let rest = percent_decode_str(rest.strip_prefix("//").unwrap_or(rest)).decode_utf8().ok()?;
    let path = match rest.split_at(rest.find('/')?) {
        // `/C:/…` on Windows.
        ("" | "localhost", path) => PathBuf::from(&path[usize::from(cfg!(windows))..]),
        _ => PathBuf::from(format!("//{rest}")),
    };
    Some(path.canonicalize().unwrap_or(path))
}

pub(super) fn uri_of(path: &Path) -> Uri {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');
    // Windows starts a resolved path with `\\?\`, and one on a network with `\\?\UNC\`.
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let rest = path.strip_prefix("//?/UNC/").or(path.strip_prefix("//?")).unwrap_or(&path);
    Uri(format!("file://{}", utf8_percent_encode(rest, ESCAPED)))
}
