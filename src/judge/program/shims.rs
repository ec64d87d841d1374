//! Supplies what a source expects from the judge's machine, and this machine may lack.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::source::{Prepared, is_module};

/// With this flag `bits/stdc++.h` has only the headers that the source seems to need. That halves
/// the compile time, but the source may then fail to compile.
pub(super) const FEW_HEADERS: &str = "-DSCN_FEW_HEADERS";

pub(super) fn includes_all_headers(source: &Prepared) -> bool {
    source.mentions("stdc++.h")
}

/// Only GCC's library has `bits/stdc++.h`. This text replaces that header where it is missing.
fn all_headers(source: &str) -> String {
    const USUAL: &str = "algorithm cassert climits cmath cstdio cstdlib cstring iostream";
    const HEADERS: &str = "algorithm any array bit bitset cassert cctype cfloat charconv chrono \
        cinttypes climits cmath complex cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque \
        exception forward_list fstream functional initializer_list iomanip iostream iterator limits \
        list map memory numeric optional queue random ranges regex set span sstream stack stdexcept \
        string string_view tuple type_traits unordered_map unordered_set utility valarray variant \
        vector";
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let each: String = HEADERS.split(' ').map(include).collect();
    let named = HEADERS.split(' ').filter(|&name| source.contains(name));
    let few: String = USUAL.split(' ').chain(named).map(include).collect();
    format!(
        "#ifdef SCN_FEW_HEADERS\n{few}\
         #elif __has_include_next(<bits/stdc++.h>)\n#include_next <bits/stdc++.h>\n#else\n{each}#endif\n"
    )
}

/// Makes Node say that it runs on Linux, and read `/dev/stdin` on any system.
const NODE_ON_LINUX: &str = r#"const fs = require("fs"), read = fs.readFileSync;
fs.readFileSync = (path, ...rest) => read(/(^|\/)dev\/stdin$/.test(path) ? 0 : path, ...rest);
Object.defineProperty(process, "platform", { value: "linux" });
"#;

/// Writes what `source` needs into the folder of its build. Returns the variables that point there.
pub(super) fn add_to_build(
    source: &Prepared,
    language: Option<&str>,
    folder: &Path,
) -> io::Result<Vec<(&'static str, OsString)>> {
    source.modules.iter().try_for_each(|it| write(&folder.join(&it.name), &it.text))?;
    // A source may look for its input in its own folder. Only a link there can serve every run.
    #[cfg(unix)]
    add_to_run(source, "", folder)?;
    if language == Some("javascript") && source.modules.iter().any(|it| is_module(&it.text)) {
        write(&folder.join("package.json"), r#"{"type": "module"}"#)?;
    }
    Ok(match language {
        Some("cpp") if includes_all_headers(source) => {
            let (name, include) = ("CPLUS_INCLUDE_PATH", folder.join("include"));
            write(&include.join("bits/stdc++.h"), &all_headers(&source.text))?;
            let others = std::env::var_os(name);
            let all = [include].into_iter().chain(others.iter().flat_map(std::env::split_paths));
            vec![(name, std::env::join_paths(all).map_err(io::Error::other)?)]
        }
        Some("javascript") if source.mentions("platform") || source.mentions("dev/stdin") => {
            let script = folder.join("linux.cjs");
            write(&script, NODE_ON_LINUX)?;
            let quoted = serde_json::Value::from(script.display().to_string());
            vec![("NODE_OPTIONS", format!("--require {quoted}").into())]
        }
        _ => Vec::new(),
    })
}

/// On the judge the relative path `dev/stdin` is standard input too. Windows gets a copy there.
pub(super) fn add_to_run(source: &Prepared, input: &str, folder: &Path) -> io::Result<()> {
    if !source.mentions("dev/stdin") {
        return Ok(());
    }
    let path = folder.join("dev/stdin");
    std::fs::create_dir_all(folder.join("dev"))?;
    _ = input;
    std::cfg_select! {
        unix => std::os::unix::fs::symlink("/dev/stdin", path),
        _ => std::fs::write(path, input),
    }
}

/// Writes a file, and makes the folders that lead to it.
pub(super) fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(path, text)
}
