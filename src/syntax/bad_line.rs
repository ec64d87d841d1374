//! Says, in the user's words, what is wrong with a line that the grammar does not take.

use super::grammar::{self, Rule, Stuck};
use super::keywords::{self, KEYWORDS};
use super::{Diagnostic, Source, Span};
use crate::text::{either, is_line_end, is_space, quote};

/// Explaining a line means parsing it again. Past this many errors nobody will read the result.
const WORTH_EXPLAINING: usize = 100;

/// What people type by habit from other languages, and what to type here.
const USUAL_FIXES: [(&str, &str); 14] = [
    ("===", "=="),
    ("!==", "!="),
    ("=>", ">="),
    ("=<", "<="),
    ("=", "=="),
    ("&&", "and"),
    ("||", "or"),
    ("!", "not "),
    ("//", "#"),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("−", "-"),
    ("–", "-"),
];

pub(super) fn explain(source: &Source, line: Span, part: Span, errors_so_far: usize) -> Diagnostic {
    let line = source.trim(line);
    if errors_so_far > WORTH_EXPLAINING {
        return Diagnostic::new(line, "this line can't be read");
    }
    let rest = line.to(part);
    let Err(stuck) = grammar::parse(Rule::good_line, source, rest) else {
        return Diagnostic::new(line, "a statement starts on a line of its own");
    };
    if source[line].starts_with('|') {
        return Diagnostic::new(line, "a table row must end with `|`");
    }
    let first = token_at(source, rest, line.start());
    let Some(keyword) = keywords::find(&source[first]) else {
        return unknown_statement(source, first);
    };
    if stuck.wanted.contains(&Rule::close) {
        return never_closed(line.end() + source.text()[line.end()..].find('{').unwrap_or(0));
    }
    unexpected(source, rest, &stuck).advise(format!("write it like `{}`", keyword.example))
}

pub(super) fn never_closed(brace: usize) -> Diagnostic {
    Diagnostic::new(Span::new(brace..brace + 1), "this `{` is never closed")
        .advise("add a `}` where the block ends")
}

fn unknown_statement(source: &Source, first: Span) -> Diagnostic {
    let typed = &source[first];
    let error = Diagnostic::new(first, format!("unknown statement {}", quote(typed)));
    let names = || KEYWORDS.iter().map(|keyword| keyword.name);
    let glued = names().filter_map(|name| {
        let (start, rest) = typed.split_at_checked(name.len())?;
        let argument = rest.len() > 1 || rest.starts_with(|c: char| c.is_ascii_digit());
        (start.eq_ignore_ascii_case(name) && argument).then(|| format!("{start} {rest}"))
    });
    let error = match glued.max_by_key(|fix| fix.find(' ')) {
        Some(fix) if typed.len() < 40 => error.replace_with(fix),
        _ => error.suggest(typed, names()),
    };
    with_usual_fix(error, source)
}

/// "expected this, found that", for a parse of `text` that got stuck.
pub(super) fn unexpected(source: &Source, text: Span, stuck: &Stuck) -> Diagnostic {
    // A `{` may follow on a later line, but it is missed at the end of this one.
    let at = match stuck.wanted.contains(&Rule::open) {
        true => stuck
            .at
            .min(text.start() + source[text].find(is_line_end).unwrap_or(source[text].len())),
        false => stuck.at,
    };
    let token = token_at(source, text, at);
    let found = &source[token];
    if stuck.wanted.contains(&Rule::string) && found.starts_with(['"', '“', '”']) {
        return Diagnostic::new(token, "this string is never closed")
            .advise("a string ends on its line, with a quote that matches the first");
    }
    let mut wanted: Vec<_> = stuck.wanted.iter().filter_map(|&rule| in_words(rule)).collect();
    if wanted.contains(&"a value") {
        wanted = vec!["a value"];
    }
    // What would go on with the statement comes before what would end it.
    wanted.sort_by_key(|&words| (words == END, words));
    wanted.dedup();
    let found = if found.is_empty() { "nothing".to_owned() } else { quote(found) };
    let message = match wanted.is_empty() {
        true => format!("unexpected {found}"),
        false => format!("expected {}, found {found}", either(wanted)),
    };
    let error = Diagnostic::new(token, message);
    match stuck
        .wanted
        .iter()
        .any(|rule| matches!(rule, Rule::operator | Rule::prefix | Rule::condition))
    {
        true => with_usual_fix(error, source),
        false => error,
    }
}

const END: &str = "the end of the line";

fn in_words(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::number | Rule::score | Rule::size | Rule::repeat | Rule::at => "a number",
        Rule::cell | Rule::body | Rule::apples | Rule::walls => "a cell",
        Rule::direction | Rule::moves | Rule::heading => "a direction",
        Rule::side | Rule::turn => "`left` or `right`",
        Rule::timed_turn | Rule::turns => "a time and a turn",
        Rule::string => "text in double quotes",
        Rule::name => "a name",
        Rule::rule_name => "a rule",
        Rule::place => "a tile or `apple`",
        Rule::word | Rule::reading => "a reading",
        Rule::condition | Rule::expect => "a condition",
        Rule::prefix => "a value",
        Rule::operator => "an operator",
        Rule::open => "`{`",
        Rule::open_paren => "`(`",
        Rule::close_paren => "`)`",
        Rule::comma => "`,`",
        Rule::until => "`until`",
        Rule::at_word => "`at`",
        Rule::expect_word => "`expect`",
        Rule::end => END,
        _ => return None,
    })
}

/// Adds a hint if the error's text starts with a habit from another language.
pub(super) fn with_usual_fix(error: Diagnostic, source: &Source) -> Diagnostic {
    let Some(span) = error.span else { return error };
    match USUAL_FIXES.iter().find(|(habit, _)| source[span].starts_with(habit)) {
        Some((habit, fix)) => {
            Diagnostic { span: Some(span.part(0..habit.len())), ..error }.replace_with(*fix)
        }
        None => error,
    }
}

/// The word, the run of operator signs or the single character at `at`; empty at a line's end.
fn token_at(source: &Source, text: Span, at: usize) -> Span {
    let rest = source.text()[at..text.end()].trim_start_matches(is_space);
    let start = text.end() - rest.len();
    let run = |alike: fn(char) -> bool| rest.len() - rest.trim_start_matches(alike).len();
    let length = match rest.chars().next() {
        None | Some('\n' | '\r') => 0,
        Some(first) => first
            .len_utf8()
            .max(run(|c| c.is_alphanumeric() || c == '_'))
            .max(run(|c| "=!<>&|/".contains(c))),
    };
    Span::new(start..start + length)
}
