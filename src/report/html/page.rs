//! The shell that all HTML pages share, and the ways to show a user's text in them.

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};
use unicode_width::UnicodeWidthChar;

use crate::games;
use crate::text::{printable, shorten};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Writes a whole page. Its own `style` and `script` follow those that draw the boards.
pub(super) fn write(
    out: &mut dyn Write,
    title: &str,
    style: &'static str,
    script: &'static str,
    body: Markup,
) -> io::Result<()> {
    let (painters, game_styles): (String, String) =
        games::ALL.iter().filter_map(|game| game.painter()).map(<(_, _)>::from).unzip();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped([include_str!("report.css"), &game_styles, style].concat())) }
            }
            body {
                (body)
                script { (PreEscaped([include_str!("board.js"), &painters, script].concat())) }
            }
        }
    };
    writeln!(out, "{}", page.0)
}

/// A section with no content is left out.
pub(super) fn section(title: &str, content: Markup) -> Markup {
    html! { @if !content.0.is_empty() { section { h2 { (title) } (content) } } }
}

/// One line without control characters, cut short if it is long.
pub(super) fn text(line: &str) -> String {
    const LONGEST: usize = 400;
    printable(&shorten(line, LONGEST)).into_owned()
}

/// One line in which a wide character takes two columns, as in a terminal. Few fonts do that by
/// themselves.
pub(super) fn columns(line: &str) -> Markup {
    html! {
        @for c in text(line).chars() {
            @if c.width() == Some(2) { span.wide { (c) } } @else { (c) }
        }
    }
}

/// The lines inside a `<pre>`, cut short if there are many.
pub(super) fn block(lines: &str) -> Markup {
    const MOST_LINES: usize = 200;
    html! {
        @for (index, line) in lines.lines().enumerate().take(MOST_LINES + 1) {
            @if index > 0 { "\n" }
            @if index < MOST_LINES { (columns(line)) } @else { "…" }
        }
    }
}

/// A message, whose words in backticks are code if the backticks pair up.
pub(super) fn sentence(message: &str) -> Markup {
    let message = text(message);
    html! {
        @if message.matches('`').count() % 2 == 1 { (message) } @else {
            @for (index, part) in message.split('`').enumerate() {
                @if index % 2 == 1 { code { (part) } } @else { (part) }
            }
        }
    }
}
