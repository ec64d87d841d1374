//! Reads the cause and the line of a crash from what a runtime or a sanitizer printed.

use std::fmt;

use crate::excerpt;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Crash {
    pub cause: Option<String>,
    pub line: Option<u32>,
}

/// " at line 5: IndexError: …", or as much of that as is known.
impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, " at line {line}"))?;
        self.cause.iter().try_for_each(|cause| write!(f, ": {}", excerpt::start(cause)))
    }
}

impl Crash {
    /// `file` is the name of the source, as a stack trace has it.
    pub(super) fn in_stderr(stderr: &str, file: Option<&str>) -> Self {
        let cause = failed_check(stderr).or_else(|| uncaught(stderr));
        Self { cause, line: file.and_then(|file| line_in(stderr, file)) }
    }
}

/// The innermost line of the source in a stack trace. Python lists it last, and others list it first.
fn line_in(stderr: &str, file: &str) -> Option<u32> {
    let number = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    let after = |text: String| {
        let starts = stderr.match_indices(&text).map(|(at, _)| at);
        let whole = starts.filter(|&at| !stderr[..at].ends_with(char::is_alphanumeric));
        whole.filter_map(|at| number(&stderr[at + text.len()..])).collect::<Vec<_>>()
    };
    after(format!("{file}\", line ")).pop().or_else(|| after(format!("{file}:")).first().copied())
}

/// The exception, panic or failed `assert` that ended the program.
fn uncaught(stderr: &str) -> Option<String> {
    let lines: Vec<_> = stderr.lines().collect();
    let cause = |(index, line): (usize, &&str)| {
        let next = lines.get(index + 1).map_or("", |next| next.trim());
        if let Some(thread) = line.strip_prefix("Exception in thread \"") {
            Some(thread.split_once("\" ")?.1.to_owned())
        } else if line.starts_with("thread '") && line.contains(" panicked at ") {
            Some(next.to_owned())
        } else if let Some((_, class)) = line.split_once("after throwing an instance of ") {
            let what = next.strip_prefix("what():").map(|what| format!(": {}", what.trim()));
            Some(format!("{}{}", class.trim_matches('\''), what.unwrap_or_default()))
        } else if let Some(at) = line.find("Assertion ").filter(|_| line.contains("failed")) {
            Some(line[at..].trim_end_matches('.').to_owned())
        } else {
            let class = line.split([':', ' ']).next()?;
            let is_class = ["Error", "Exception", "Iteration"].iter().any(|it| class.ends_with(it));
            let ends_trace =
                index > 0 && lines[index - 1].starts_with("  ") && stderr.contains("Traceback (");
            (is_class || (ends_trace && !class.is_empty())).then(|| (*line).to_owned())
        }
    };
    lines.iter().enumerate().rev().find_map(cause).filter(|cause| !cause.is_empty())
}

pub(super) const STACK_OVERFLOW: &str = "the stack overflows";

/// What a sanitizer or an assertion of the C++ library found, in plain words.
pub(super) fn failed_check(stderr: &str) -> Option<String> {
    let after = |text| stderr.lines().find_map(|line| Some(line.split_once(text)?.1));
    // The library of GCC quotes with `'`, and a program's own `assert` with a backtick.
    if let Some(condition) = after(": Assertion '").or_else(|| after(": assertion ")) {
        let condition = condition.split(" failed").next()?.trim_end_matches('\'');
        return Some(match condition {
            _ if condition.contains("empty()") => {
                "an element is taken from an empty container".to_owned()
            }
            _ if condition.contains("size()") => "an index is outside its container".to_owned(),
            _ => format!("the library's assertion `{condition}` fails"),
        });
    }
    if let Some(found) = after(": runtime error: ") {
        return Some(found.to_owned());
    }
    let plain = match after("ERROR: AddressSanitizer: ")?.split([' ', ':']).next()? {
        "ABRT" => return None,
        "stack-overflow" => STACK_OVERFLOW,
        "SEGV" | "BUS" => "a bad index or pointer is used",
        "FPE" => "a number is divided by zero",
        kind if kind.ends_with("flow") => "memory outside an array is read or written",
        kind if kind.contains("use-after") => "memory is used after its life has ended",
        kind => kind,
    };
    Some(plain.to_owned())
}
