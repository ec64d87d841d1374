//! Draws the failure of a fitted scenario on the engine's board.

use crate::interpreter::{Cause, Evidence};
use crate::model::{Cell, MarkRules, Picture, Transform};

/// Leaves the boards alone if a picture of another size was expected, or an action has changed the
/// size. Such a picture has no place there.
pub(super) fn on_engines_board(evidence: &mut Evidence, transform: &Transform, marks: &MarkRules) {
    let misfits = |cause: &Cause| match cause {
        Cause::Picture(Some(expected)) => expected.size() != transform.from,
        _ => false,
    };
    let mut sizes = evidence.now.iter().chain(&evidence.history).map(|it| it.picture.size());
    let was_resized = transform.is_whole() && sizes.any(|size| size != transform.from);
    if was_resized || evidence.failures.iter().any(|failure| misfits(&failure.cause)) {
        return;
    }
    let redraw = |picture: &mut Picture| {
        // A game that has left the scenario's part is on the engine's board already.
        if picture.size() == transform.from {
            *picture = transform.picture(picture, marks);
        }
        picture.set_part(transform.corner, transform.far_corner());
    };
    let move_all = |cells: &mut Vec<Cell>| {
        let on_board = cells.iter_mut().filter(|cell| transform.from.contains(**cell));
        on_board.for_each(|cell| *cell = transform.cell(*cell));
    };
    let of_answer = evidence.answer_game.iter_mut().flat_map(|game| &mut game.frames);
    for frame in evidence.now.iter_mut().chain(&mut evidence.history).chain(of_answer) {
        redraw(&mut frame.picture);
        for (_, value) in &mut frame.readings {
            *value = transform.value(value).unwrap_or_else(|| value.clone());
        }
        frame.direction = frame.direction.map(|way| transform.orientation.direction(way));
    }
    for failure in &mut evidence.failures {
        match &mut failure.cause {
            Cause::Picture(expected) => expected.iter_mut().for_each(redraw),
            Cause::Layer { expected, actual, .. } => {
                for layer in expected.iter_mut().chain([actual]) {
                    *layer = transform.layer(layer);
                }
            }
            Cause::Body { expected, actual, drawn } => {
                expected.iter_mut().chain([actual]).for_each(move_all);
                drawn.iter_mut().for_each(redraw);
            }
            Cause::Condition { cells, .. } => {
                cells.retain(|&cell| transform.from.contains(cell));
                move_all(cells);
            }
            Cause::Message(_) => {}
        }
    }
    evidence.placement = Some(Box::new(*transform));
    evidence.attachments.insert(0, note(transform));
}

/// A title and a text that say how the two boards relate.
fn note(transform: &Transform) -> (String, String) {
    const CELLS: &str = "Conditions still name the scenario's cells.";
    let Transform { from, orientation, corner, to } = *transform;
    let turned = orientation.in_words().map(|how| format!(", {how}")).unwrap_or_default();
    if transform.is_whole() {
        let text = format!("The engine's board is the scenario's{turned}.\n{CELLS}");
        return ("orientation".to_owned(), text);
    }
    let far = transform.far_corner();
    let place = format!("The scenario's {from} board is {corner} to {far} of the engine's {to}");
    ("fitted".to_owned(), format!("{place}{turned}.\n`-` is outside it. {CELLS}"))
}
