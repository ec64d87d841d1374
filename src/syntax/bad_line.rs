//! Says, in the user's words, what is wrong with a line that the grammar does not take.

use super::grammar::{self, Rule, Stuck};
use super::keywords::{self, KEYWORDS, Keyword};
use super::{Diagnostic, Source, Span};
use crate::text::{either, is_line_end, is_space, is_word_part, look_up, quote, unquoted};

/// Explaining a line means parsing it again. Past this many errors nobody will read the result.
const WORTH_EXPLAINING: usize = 100;

/// Operators that people type by habit from other languages, and what to type here.
const USUAL_FIXES: [(&str, &str); 17] = [
    ("=", "=="),
    ("===", "=="),
    ("is", "=="),
    ("!==", "!="),
    ("<>", "!="),
    ("=>", ">="),
    ("=<", "<="),
    ("&&", "and"),
    ("&", "and"),
    ("||", "or"),
    ("!", "not "),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
];

/// Words that other test tools and games have for our keywords.
const SYNONYMS: [(&str, &str); 9] = [
    ("import", "use"),
    ("include", "use"),
    ("assert", "expect"),
    ("check", "expect"),
    ("test", "scenario"),
    ("grid", "board"),
    ("swipe", "move"),
    ("slide", "move"),
    ("step", "tick"),
];

/// Returns why `line` can't be read, and whether it lacks the `{` of a block. `errors` is the
/// number of errors so far.
pub(super) fn explain(
    source: &Source,
    line: Span,
    part: Span,
    errors: usize,
) -> (Diagnostic, bool) {
    let plain = |error| (error, false);
    let line = source.trim(line);
    if errors > WORTH_EXPLAINING {
        return plain(Diagnostic::new(line, "this line can't be read"));
    }
    let rest = line.to(part);
    let Err(stuck) = grammar::parse(Rule::good_line, source, rest) else {
        return plain(Diagnostic::new(line, "a statement starts on a line of its own"));
    };
    if source[line].starts_with('|') {
        return plain(Diagnostic::new(line, "a table row must end with `|`"));
    }
    let first = token_at(source, rest, line.start());
    let Some(keyword) = keywords::find(&source[first]) else {
        return plain(unknown_statement(source, first, line));
    };
    if stuck.wanted.contains(&Rule::close) {
        let brace = line.end() + source.around(line).1.find('{').unwrap_or(0);
        return plain(never_closed(brace));
    }
    let error = unexpected(source, rest, &stuck).advise(advice(keyword, &source[line]));
    (error, stuck.wanted.contains(&Rule::open))
}

/// Shows the form of the statement that `line` seems to be.
fn advice(keyword: &Keyword, line: &str) -> String {
    let has = |wanted: &str| {
        line.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case(wanted))
    };
    let checks = ["expect", "at", "always", "never", "eventually", "run"].contains(&keyword.name);
    let subject = ["board", "map", "body"].into_iter().find(|subject| checks && has(subject));
    match subject.and_then(keywords::find) {
        Some(subject) => format!("write it like `expect {}`", subject.example),
        None if checks && has("refused") => {
            "write it like `expect refused \"nothing to undo\" do undo`".to_owned()
        }
        None if checks && line.contains('[') => {
            "the items of a list are separated by commas, as in `[1, 2]`".to_owned()
        }
        None if keyword.name == "do" && unquoted(line, &['+', '*', '/', '%']).next().is_some() => {
            "an argument with an operator goes in parentheses, as in `do feed (time + 1)`"
                .to_owned()
        }
        None if checks && has("prev") => "`prev` takes one reading, as in `prev(time)`".to_owned(),
        None if !checks && keyword.name != "let" && line.contains("==") => A_CHECK.to_owned(),
        None => format!("write it like `{}`", keyword.example),
    }
}

const A_CHECK: &str = "a check starts with `expect`";

pub(super) fn never_closed(brace: usize) -> Diagnostic {
    Diagnostic::new(Span::new(brace..brace + 1), "this `{` is never closed")
        .advise("add a `}` where the block ends")
}

fn unknown_statement(source: &Source, first: Span, line: Span) -> Diagnostic {
    let (typed, after) =
        (&source[first], &source[Span::new(first.end().min(line.end())..line.end())]);
    if typed.starts_with("//") {
        return not_a_comment(first);
    }
    let error = Diagnostic::new(first, format!("unknown statement {}", quote(typed)));
    let names = || KEYWORDS.iter().map(|keyword| keyword.name);
    let parses = |start: &String| {
        let line = Source::new(format!("{start}{after}"));
        grammar::parse(Rule::good_line, &line, line.whole()).is_ok()
    };
    let glued = names().filter_map(|name| {
        let (start, rest) = typed.split_at_checked(name.len())?;
        let argument = rest.len() > 1 || rest.starts_with(|c: char| c.is_ascii_digit());
        (start.eq_ignore_ascii_case(name) && argument).then(|| format!("{start} {rest}"))
    });
    let unglued = glued.filter(|fix| fix.len() < 40 && parses(fix)).max_by_key(|fix| fix.find(' '));
    match unglued.or_else(|| look_up(typed, &SYNONYMS).map(str::to_owned)) {
        Some(fix) => error.replace_with(fix),
        None if after.trim_start_matches(is_space).starts_with(['=', '<', '>', '!']) => {
            error.advise(A_CHECK)
        }
        None if declares_action(source, typed) => error.replace_with(format!("do {typed}")),
        None => error.suggest(typed, names()).advise(
            "a line starts with a keyword, such as `game`, `board`, `map`, `move` or `expect`",
        ),
    }
}

/// Searches the text, because the declarations have not been checked yet.
fn declares_action(source: &Source, name: &str) -> bool {
    source.texts().flat_map(str::lines).any(|line| {
        let mut words = line.split(|c| is_space(c) || c == '(').filter(|word| !word.is_empty());
        ["action", name]
            .iter()
            .all(|it| words.next().is_some_and(|word| word.eq_ignore_ascii_case(it)))
    })
}

fn not_a_comment(slashes: Span) -> Diagnostic {
    Diagnostic::new(slashes.part(0..2), "`//` does not start a comment").replace_with("#")
}

/// The error "expected …, found …" for a parse of `text` that got stuck.
pub(super) fn unexpected(source: &Source, text: Span, stuck: &Stuck) -> Diagnostic {
    // A `{` may follow on a later line, but it is missed at the end of this one.
    let line_end = || text.start() + source[text].find(is_line_end).unwrap_or(source[text].len());
    let at = if stuck.wanted.contains(&Rule::open) { stuck.at.min(line_end()) } else { stuck.at };
    let token = token_at(source, text, at);
    let (found, wants) = (&source[token], |rule| stuck.wanted.contains(&rule));
    if wants(Rule::string) && found.starts_with(['"', '“', '”']) {
        return Diagnostic::new(token, "this string is never closed")
            .advise("a string ends on its line, with a quote that matches the first");
    }
    if found.starts_with("//") {
        return not_a_comment(token);
    }
    if [Rule::operator, Rule::prefix, Rule::condition].into_iter().any(wants)
        && let Some(error) = foreign_operator(source, text, token.start())
    {
        return error;
    }
    let mut wanted: Vec<_> = stuck.wanted.iter().filter_map(|&rule| in_words(rule)).collect();
    if wanted.contains(&"a value") {
        wanted = vec!["a value"];
    }
    // "the end of the line" is listed last.
    wanted.sort_by_key(|&words| (words == END, words));
    wanted.dedup();
    let shown = if found.is_empty() { "nothing".to_owned() } else { quote(found) };
    let error = match wanted.is_empty() {
        true => Diagnostic::new(token, format!("unexpected {shown}")),
        false => Diagnostic::new(token, format!("expected {}, found {shown}", either(wanted))),
    };
    let (before, after) = source.around(token);
    let digit = |c: char| c.is_ascii_digit();
    match found {
        "'" if wants(Rule::prefix) => error.advise("text goes in double quotes"),
        "." if wants(Rule::operator) && after.starts_with('.') => {
            error.advise("a check has no ranges; write `x >= 1 and x <= 7`, or `x in [1, 2]`")
        }
        "." if wants(Rule::operator) && before.ends_with(digit) && after.starts_with(digit) => {
            error.advise("numbers are whole, and are written with digits alone")
        }
        "" => error,
        _ if before.ends_with('"') => error.advise("a quote inside a string is written `\\\"`"),
        _ if wants(Rule::end) && (found == ";" || keywords::find(found).is_some()) => {
            error.advise("write one statement a line, with nothing after it")
        }
        _ => error,
    }
}

const END: &str = "the end of the line";

fn in_words(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::number | Rule::score | Rule::size | Rule::repeat | Rule::at => "a number",
        Rule::play | Rule::cases | Rule::seed => "a number",
        Rule::cell | Rule::body | Rule::apples | Rule::walls => "a cell",
        Rule::direction | Rule::moves | Rule::heading => "a direction",
        Rule::side | Rule::turn => "`left` or `right`",
        Rule::timed_turn | Rule::turns => "a time and a turn",
        Rule::string => "text in double quotes",
        Rule::input => "`{` or a path in double quotes",
        Rule::name | Rule::own_name | Rule::new_reading | Rule::new_action => "a name",
        Rule::new_layer | Rule::new_option | Rule::keep => "a name",
        Rule::set | Rule::perform | Rule::setup | Rule::given => "a name",
        Rule::turning => "`rotations`, `left-right`, `up-down`",
        Rule::equals => "`=`",
        Rule::close_list => "`]`",
        Rule::type_name | Rule::type_of => "a type",
        Rule::choices => "`of`",
        Rule::choice => "an action",
        Rule::dots => "`..`",
        Rule::symbols => "`numbers`, `words` or the symbols in double quotes",
        Rule::refused | Rule::refused_step => "`do`, `move`, `tick` or `place`",
        Rule::rule_name => "a rule",
        Rule::place => "a tile or `apple`",
        Rule::word | Rule::reading => "a reading",
        Rule::condition | Rule::expect => "a condition",
        Rule::prefix | Rule::literal | Rule::nested => "a value",
        Rule::operator => "an operator",
        Rule::open => "`{`",
        Rule::open_paren => "`(`",
        Rule::close_paren => "`)`",
        Rule::comma => "`,`",
        Rule::colon => "`:`",
        Rule::until => "`until`",
        Rule::at_word => "`at`",
        Rule::expect_word => "`expect`",
        Rule::end => END,
        _ => return None,
    })
}

/// An error for the operator at `at`, if it is one from another language.
pub(super) fn foreign_operator(source: &Source, text: Span, at: usize) -> Option<Diagnostic> {
    let token = token_at(source, text, at);
    let fix = look_up(&source[token], &USUAL_FIXES)?;
    let message = format!("unknown operator {}", quote(&source[token]));
    Some(Diagnostic::new(token, message).replace_with(fix))
}

/// The word, the run of operator signs or the single character at `at`; empty at a line's end.
fn token_at(source: &Source, text: Span, at: usize) -> Span {
    let is_sign = |c| "=!<>&|/".contains(c);
    let mut start =
        text.end() - source[Span::new(at..text.end())].trim_start_matches(is_space).len();
    // Go back to the first sign: in `===` the grammar gets stuck only at the third.
    if source[Span::new(start..text.end())].starts_with(is_sign) {
        start =
            text.start() + source[Span::new(text.start()..start)].trim_end_matches(is_sign).len();
    }
    let rest = &source[Span::new(start..text.end())];
    let run = |alike: fn(char) -> bool| rest.len() - rest.trim_start_matches(alike).len();
    let length = match rest.chars().next() {
        None | Some('\n' | '\r') => 0,
        Some(first) => first.len_utf8().max(run(is_word_part)).max(run(is_sign)),
    };
    Span::new(start..start + length)
}
