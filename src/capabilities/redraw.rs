//! Draws the failure of a fitted scenario on the engine's board.

use crate::interpreter::{Cause, Evidence};
use crate::model::{Cell, MarkRules, Picture, Transform};

/// Leaves the boards alone if a picture of another size was expected, which has no place there.
pub(super) fn on_engines_board(evidence: &mut Evidence, transform: &Transform, marks: &MarkRules) {
    let misfits = |cause: &Cause| match cause {
        Cause::Picture(Some(expected)) => expected.size() != transform.from,
        _ => false,
    };
    if evidence.failures.iter().any(|failure| misfits(&failure.cause)) {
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
                expected
                    .iter_mut()
                    .chain([actual])
                    .for_each(|layer| *layer = transform.layer(layer));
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
    say_where(transform, evidence);
}

fn say_where(transform: &Transform, evidence: &mut Evidence) {
    let Transform { from, orientation, corner, to } = *transform;
    if from.area() == to.area() {
        let how = orientation.in_words().unwrap_or_default();
        let text = format!(
            "The engine's board is the scenario's, {how}.\nOnly conditions count cells as the scenario does."
        );
        return evidence.attachments.insert(0, ("orientation".to_owned(), text));
    }
    let turned = orientation.in_words().map(|how| format!(", {how}")).unwrap_or_default();
    let far = transform.far_corner();
    let text = format!(
        "The scenario's {from} board is {corner} to {far} of the engine's {to}{turned}.\n\
         `-` is outside it. Only conditions count cells as the scenario does."
    );
    evidence.attachments.insert(0, ("fitted".to_owned(), text));
}
