//! The inside of a failure's card: what went wrong, the source, and the replay.

use maud::{Markup, html};

use super::listing;
use super::page::{block, sentence, text};
use super::replay::{self, Comparison, comparisons};
use crate::interpreter::{Cause, Evidence, Failure};
use crate::model::{Mark, Picture};
use crate::report::draw::{self, Screen};
use crate::runner::Case;
use crate::syntax::Source;
use crate::wording;

const MOST_FAILURES: usize = 20;

pub(super) fn inside(case: &Case<'_>, evidence: &Evidence) -> Markup {
    let source = &case.file.source;
    let (failures, others) = evidence.failures.split_at(evidence.failures.len().min(MOST_FAILURES));
    let now = evidence.now.as_ref().filter(|_| !evidence.is_only_about_answer());
    let mut compared = now.map(|now| comparisons(case, evidence, &now.picture)).unwrap_or_default();
    compared.truncate(MOST_FAILURES);
    let blank = case.scenario.game().cells.empty();
    let layers = Screen::plain(|screen| draw::layers(screen, evidence));
    html! {
        ul.causes {
            @for failure in failures { (cause(source, evidence, failure)) }
            @if !others.is_empty() { li { "and " (others.len()) " more" } }
            @for note in draw::notes(source, evidence) { li.faint { (sentence(&note)) } }
        }
        @if let Some(now) = now { @for it in &compared { (cells(it, &now.picture, blank)) } }
        @if !layers.is_empty() { pre tabindex="0" { (block(layers.trim_matches('\n'))) } }
        .scene {
            @if let Some(now) = now {
                @let data = replay::data(case, &replay::frames(evidence, now), &compared, false);
                (player(&data, |screen| draw::pictures(screen, source, evidence, now)))
            }
            @if let Some(game) = &evidence.answer_game {
                @let data = replay::data(case, &Vec::from_iter(&game.frames), &[Comparison::default()], true);
                (player(&data, |screen| draw::answer_game(screen, game)))
            }
            (listing::lines(case, evidence, failures))
        }
        @for (title, attachment) in &evidence.attachments {
            h3 { (text(title)) }
            pre tabindex="0" { (block(attachment)) }
        }
        @if let Some(found) = &evidence.counterexample {
            h3 { (text(&wording::counterexample(found))) }
            pre tabindex="0" { (block(&found.text)) }
        }
    }
}

fn cause(source: &Source, evidence: &Evidence, failure: &Failure) -> Markup {
    let what = wording::complaints(source, evidence, failure).join("; ");
    let is_said = |name: &str| what.contains(&format!("`{name}` is "));
    let fact = |name: &str, value: &str| html! { div { dt { (text(name)) } dd { (text(value)) } } };
    html! {
        li {
            span.place { (text(&source.line_in_words(failure.span))) } " " (sentence(&what))
            dl {
                @if let Cause::Body { expected, actual, .. } = &failure.cause {
                    @let (expected, actual) = wording::bodies(expected.as_deref(), actual);
                    @if let Some(expected) = expected { (fact("expected", &expected)) }
                    (fact("actual", &actual))
                }
                @if let Cause::Condition { readings, .. } = &failure.cause {
                    @let unsaid = readings.iter().filter(|(name, _)| !is_said(name));
                    @for (name, value) in unsaid.take(MOST_FAILURES) {
                        (fact(name, &value.brief()))
                    }
                }
            }
        }
    }
}

/// Each cell that differs or that a check names. The script makes the buttons bring it into view.
fn cells(
    Comparison { expected, marked, .. }: &Comparison<'_>,
    actual: &Picture,
    blank: Mark,
) -> Markup {
    const MOST: usize = 200;
    let [wanted, found] = marked;
    let mut all = if wanted == found { found.clone() } else { marked.concat() };
    // Boards of two sizes are compared only where both have a cell.
    all.retain(|&cell| expected.iter().chain([&actual]).all(|it| it.size().contains(cell)));
    let mark = |picture: &Picture, cell| match picture.mark(cell) {
        mark if mark == blank => html! { "empty" },
        mark if mark.to_string().ends_with(char::is_alphanumeric) => {
            html! { b { (text(&mark.to_string())) } }
        }
        // Bare, it would read as the sentence's own punctuation.
        mark => html! { "“" b { (text(&mark.to_string())) } "”" },
    };
    let describe = |cell| match expected {
        Some(expected) if wanted == found => {
            html! { "is " (mark(actual, cell)) ", expected " (mark(expected, cell)) }
        }
        Some(_) => html! { @if wanted.contains(&cell) { "expected" } @else { "actual" } },
        None => html! { "is " (mark(actual, cell)) },
    };
    html! {
        @if !all.is_empty() {
            .cells {
                @for &cell in all.iter().take(MOST) {
                    button type="button" data-cell={ (cell.row) "," (cell.col) } disabled {
                        b { (cell) } " " (describe(cell))
                    }
                }
                @if all.len() > MOST { "and " (all.len() - MOST) " more" }
            }
        }
    }
}

/// The script puts the replay in place of the boards as a terminal shows them.
fn player(data: &serde_json::Value, draw: impl FnOnce(&mut Screen)) -> Markup {
    html! { .replay data-replay=(data) { pre { (block(Screen::plain(draw).trim_matches('\n'))) } } }
}
