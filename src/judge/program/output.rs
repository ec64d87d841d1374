//! What a program printed, seen as the judge sees it.

use crate::excerpt;
use crate::text::diff_lines;

/// `output` without what the judge ignores: spaces at the end of a line, and empty lines at
/// the end. Two outputs are the same to the judge if this makes them equal.
pub(crate) fn tidy(output: &str) -> String {
    let lines = output.trim_ascii_end().lines().map(str::trim_ascii_end);
    lines.collect::<Vec<_>>().join("\n")
}

/// Reads a tidy output that is a single number, with no sign or leading zero.
pub(crate) fn answer(output: &str) -> Option<u64> {
    let number = output.parse::<i64>().ok().filter(|number| number.to_string() == output)?;
    number.try_into().ok()
}

/// The lines of two tidy outputs: `-` before one that is missing, `+` before one too many.
pub(crate) fn diff(expected: &str, actual: &str) -> String {
    let [expected, actual] = [expected, actual].map(|text| text.lines().collect::<Vec<_>>());
    let diff = diff_lines(&expected, &actual);
    let changes = diff.iter().flat_map(|op| op.iter_changes(&expected, &actual));
    let lines = changes.map(|it| format!("{} {}\n", it.tag(), it.value()));
    excerpt::both_ends(&lines.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trailing_spaces_and_line_ends_are_passed_over() {
        for output in ["16", "16\n", "16 \t\r\n", "16\n\n \n"] {
            assert_eq!(answer(&tidy(output)), Some(16), "{output:?}");
        }
        for output in ["", " 16", "\n16", "016", "+16", "-1", "16.0", "16 16", "x\n16", "16\n0"] {
            assert_eq!(answer(&tidy(output)), None, "{output:?}");
        }
    }
}
