//! The inside of a failure's card: what went wrong, the source, and the replay.

use super::listing;
use super::markup::{Html, block, escape, sentence, text};
use super::replay::{Comparison, Replay, comparisons};
use crate::interpreter::{Cause, Evidence, Failure};
use crate::model::{Cell, Picture};
use crate::report::draw::{self, Screen};
use crate::report::wording;
use crate::runner::Case;
use crate::syntax::Source;

const MOST_FAILURES: usize = 20;

pub(super) fn write(html: &mut Html, case: &Case<'_>, evidence: &Evidence) {
    let source = &case.file.source;
    let failures = &evidence.failures[..evidence.failures.len().min(MOST_FAILURES)];
    write!(html, r#"<ul class="causes">"#);
    for failure in failures {
        cause(html, source, evidence, failure);
    }
    if evidence.failures.len() > MOST_FAILURES {
        write!(html, "<li>and {} more</li>", evidence.failures.len() - MOST_FAILURES);
    }
    let rounds = evidence.rounds.iter().map(|round| wording::round(source, round));
    let time = failures.first().and_then(|first| wording::failure_time(source, evidence, first));
    let is_said = |note: &String| {
        failures.iter().any(|it| matches!(&it.cause, Cause::Message(said) if said == note))
    };
    let ending = evidence.ending.clone().filter(|ending| !is_said(ending));
    for note in time
        .map(|time| time.to_string())
        .into_iter()
        .chain(rounds)
        .chain(ending)
        .chain(wording::answer_game(evidence))
    {
        write!(html, r#"<li class="faint">{}</li>"#, sentence(&note));
    }
    write!(html, "</ul>");
    let now = evidence.now.as_ref().filter(|_| !evidence.is_only_about_answer());
    let compared = now.map(|now| (now, comparisons(case, evidence, &now.picture)));
    if let Some((now, all)) = &compared {
        all.iter().take(MOST_FAILURES).for_each(|it| cells(html, it, &now.picture));
    }
    write!(html, r#"<div class="scene">"#);
    if let Some((now, all)) = &compared {
        let frames: Vec<_> = evidence.history.iter().chain([*now]).collect();
        let data = Replay::of(case, &frames, &all[..all.len().min(MOST_FAILURES)], false);
        replay(html, &data, |screen| draw::pictures(screen, source, evidence, now));
    }
    if let Some(game) = &evidence.answer_game {
        let plain = Comparison { title: String::new(), expected: None, marked: Default::default() };
        let data = Replay::of(case, &game.frames.iter().collect::<Vec<_>>(), &[plain], true);
        replay(html, &data, |screen| draw::answer_game(screen, game));
    }
    listing::write(html, case, evidence, failures);
    write!(html, "</div>");
    for (title, attachment) in &evidence.attachments {
        write!(html, "<h3>{}</h3><pre>{}</pre>", text(title), block(attachment));
    }
    if let Some(found) = &evidence.counterexample {
        let title = wording::counterexample(found);
        write!(html, "<h3>{}</h3><pre>{}</pre>", text(&title), block(&found.text));
    }
}

fn cause(html: &mut Html, source: &Source, evidence: &Evidence, failure: &Failure) {
    let (line, what) = (
        source.line_in_words(failure.span),
        wording::complaints(source, evidence, failure).join("; "),
    );
    write!(html, r#"<li><span class="place">{}</span> {}<dl>"#, text(&line), sentence(&what));
    let mut fact = |name: &str, value: &str| {
        write!(html, "<div><dt>{}</dt><dd>{}</dd></div>", text(name), text(value));
    };
    match &failure.cause {
        Cause::Body { expected, actual, .. } => {
            let (expected, actual) = wording::bodies(expected.as_deref(), actual);
            expected.iter().for_each(|cells| fact("expected", cells));
            fact("actual", &actual);
        }
        Cause::Condition { readings, .. } => {
            let unsaid =
                readings.iter().filter(|(name, _)| !what.contains(&format!("`{name}` is ")));
            unsaid.take(MOST_FAILURES).for_each(|(name, value)| fact(name, &value.to_string()));
        }
        Cause::Picture(_) | Cause::Message(_) => {}
    }
    write!(html, "</dl></li>");
}

/// Each cell that differs or that a check names. The script makes the buttons bring it into view.
fn cells(html: &mut Html, comparison: &Comparison<'_>, actual: &Picture) {
    const MOST: usize = 200;
    let [wanted, found] = &comparison.marked;
    let shows = |picture: &Picture, cell| text(&picture.mark(cell).to_string());
    let describe = |&cell: &Cell| match comparison.expected {
        Some(_) if wanted != found => {
            (cell, if wanted.contains(&cell) { "expected" } else { "actual" }.to_owned())
        }
        Some(expected) => (
            cell,
            format!("is <b>{}</b>, expected <b>{}</b>", shows(actual, cell), shows(expected, cell)),
        ),
        None => (cell, format!("is <b>{}</b>", shows(actual, cell))),
    };
    let all = if wanted == found { found.clone() } else { [&wanted[..], found].concat() };
    if all.is_empty() {
        return;
    }
    write!(html, r#"<div class="cells">"#);
    for (cell @ Cell { row, col }, words) in all.iter().take(MOST).map(describe) {
        write!(
            html,
            r#"<button type="button" data-cell="{row},{col}" disabled><b>{cell}</b> {words}</button>"#
        );
    }
    if all.len() > MOST {
        write!(html, "and {} more", all.len() - MOST);
    }
    write!(html, "</div>");
}

/// The script puts the replay in place of the boards as a terminal shows them.
fn replay(html: &mut Html, replay: &Replay, draw: impl FnOnce(&mut Screen)) {
    let mut screen = Screen::new(false, Screen::USUAL_WIDTH);
    draw(&mut screen);
    let data = escape(&serde_json::to_string(replay).unwrap_or_default());
    let boards = block(screen.take().trim_matches('\n'));
    write!(html, r#"<div class="replay" data-replay="{data}"><pre>{boards}</pre></div>"#);
}
