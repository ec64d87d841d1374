//! Names for scenarios and files that do not clash.

use std::collections::HashMap;

/// Hands out each name once, ignoring letter case, as some file systems do.
#[derive(Default)]
pub(crate) struct Names {
    /// For each name that is taken, the last number that was tried after it.
    taken: HashMap<String, usize>,
}

impl Names {
    /// `name`, or else `name-2`, `name-3` and so on.
    pub(crate) fn claim(&mut self, name: &str) -> String {
        let mut candidate = name.to_owned();
        while self.taken.contains_key(&candidate.to_lowercase()) {
            let number = self.taken.entry(name.to_lowercase()).or_default();
            *number += 1;
            candidate = format!("{name}-{number}");
        }
        self.taken.insert(candidate.to_lowercase(), 1);
        candidate
    }
}

/// The letters and digits of `name`, as a short file name that is safe on any system.
pub(crate) fn file_stem(name: &str) -> String {
    const LONGEST: usize = 100;
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.collect::<Vec<_>>().join("-").to_lowercase();
    let stem = stem[..stem.floor_char_boundary(LONGEST)].trim_end_matches('-');
    match stem {
        "" => "case".to_owned(),
        _ if DEVICES.contains(&stem.trim_end_matches(char::is_numeric)) => format!("{stem}-case"),
        _ => stem.to_owned(),
    }
}
