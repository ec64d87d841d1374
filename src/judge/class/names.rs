//! The names of the files in a download.

use std::ffi::OsStr;

use crate::syntax::encoding::decode;

/// Whether a file or a folder is hidden, or was made by a tool.
pub(super) fn is_passed_over(name: &OsStr) -> bool {
    const TOOLS: &str =
        "__pycache__ __MACOSX venv site-packages node_modules CMakeFiles Thumbs.db desktop.ini";
    name.as_encoded_bytes().starts_with(b".") || TOOLS.split(' ').any(|it| name == it)
}

/// Names that are not UTF-8 are decoded together, since one name is too short to show the encoding.
pub(super) fn readable(names: Vec<Vec<u8>>) -> Vec<String> {
    let legacy = names.iter().filter(|name| str::from_utf8(name).is_err());
    let lines = legacy.flat_map(|name| name.iter().filter(|&&byte| byte != b'\n').chain(b"\n"));
    let (text, _) = decode(lines.copied().collect());
    let mut decoded = text.split('\n').map(str::to_owned);
    let text = |name| String::from_utf8(name).ok().or_else(|| decoded.next());
    names.into_iter().map(text).map(Option::unwrap_or_default).collect()
}
