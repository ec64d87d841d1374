//! The screen: a title, the board with the readings and the recording beside it, and the keys.

use super::arguments::menu;
use super::controls::{Controls, Mode, Question};
use crate::model::{Cell, Mark, Size, Value};
use crate::report::draw::boards::around;
use crate::report::draw::{Screen, Tone};
use crate::text::{printable, width};

/// The pieces of one line.
type Row = Vec<(Tone, String)>;

/// The columns between the board and what stands beside it.
const GAP: usize = 4;
/// The columns that a large board leaves for the menu and the readings.
const NARROWEST_SIDE: usize = 20;

pub(super) fn draw(
    mut screen: Screen,
    size: Size,
    controls: &Controls<'_>,
    engine: &str,
) -> String {
    let recording = &controls.recording;
    let title = vec![
        (Tone::Strong, recording.game().to_string()),
        (Tone::Plain, " into ".to_owned()),
        (Tone::Strong, recording.file().to_owned()),
        (Tone::Plain, format!(", on {engine}")),
    ];
    let foot = foot(controls, size.cols);
    let rows = size.rows.saturating_sub(1 + foot.len());
    let cols = size.cols.saturating_sub(NARROWEST_SIDE + GAP).max(size.cols / 2);
    let mut body = board(controls, Size { rows, cols });
    let indent = body.first().map_or(0, row_width) + GAP;
    body.resize(rows, Row::new());
    for (row, beside) in body.iter_mut().zip(side(controls, rows)) {
        row.push((Tone::Plain, " ".repeat(indent - row_width(row))));
        row.extend(beside);
    }
    let all: Vec<_> = [title].into_iter().chain(body).chain(foot).collect();
    // In a very low terminal the keys matter most.
    for row in &all[all.len().saturating_sub(size.rows)..] {
        let mut room = size.cols;
        for (tone, text) in row {
            let text = printable(text);
            let fitting = cut(&text, room);
            screen.put(*tone, fitting);
            room = if fitting.len() < text.len() { 0 } else { room - width(fitting) };
        }
        screen.end_line();
    }
    screen.take()
}

fn row_width(row: &Row) -> usize {
    row.iter().map(|(_, text)| width(&printable(text))).sum()
}

/// As much of the start of `text` as fits in `room` columns.
fn cut(text: &str, room: usize) -> &str {
    let ends = text.char_indices().map(|(at, letter)| at + letter.len_utf8());
    &text[..ends.take_while(|&end| width(&text[..end]) <= room).last().unwrap_or(0)]
}

/// The board, with numbered rows and columns. A board that is too large is cropped to where something
/// happens.
fn board(controls: &Controls<'_>, room: Size) -> Vec<Row> {
    let recording = &controls.recording;
    let (cursor, legal) = match &controls.mode {
        Mode::Pointing(begun) => {
            (Some(controls.cursor), begun.cells(recording).unwrap_or_default())
        }
        _ => (None, Vec::new()),
    };
    let (picture, game) = (&recording.position().picture, recording.game());
    let size = picture.size();
    let changed = recording.previous().map(|it| picture.differences(&it.picture));
    let changed = changed.unwrap_or_default();
    let focus = cursor.or(picture.player()).or(changed.first().copied()).unwrap_or(Cell::new(1, 1));

    let gutter = size.rows.to_string().len() + 1;
    let widest = picture.marks().map(|(_, mark)| mark.width()).max().unwrap_or(1);
    // Numbers get room to grow, so that the board keeps its place. Empty lines make the cells square.
    let has_numbers = game.picture_keyword() == "board";
    let is_roomy = has_numbers && 2 * size.rows < room.rows && gutter + 5 * size.cols <= room.cols;
    let pitch = 1 + if is_roomy { widest.max(4) } else { widest };
    let rows = around(focus.row, size.rows, room.rows.saturating_sub(1));
    let cols = around(focus.col, size.cols, room.cols.saturating_sub(gutter) / pitch);

    let label = |col: usize| if pitch > 2 { col % 100 } else { col % 10 };
    let ruler: String = cols.clone().map(|col| format!("{:>pitch$}", label(col))).collect();
    let mut lines = vec![vec![(Tone::Faint, " ".repeat(gutter) + &ruler)]];
    for row in rows {
        let mut line = vec![(Tone::Faint, format!("{row:>gutter$}"))];
        for cell in cols.clone().map(|col| Cell::new(row, col)) {
            let mark = picture.mark(cell);
            let tone = match mark {
                _ if legal.binary_search(&cell).is_ok() => Tone::Good,
                Mark::Empty => Tone::Faint,
                _ if picture.is_player(mark) => Tone::Good,
                _ if recording.placed().contains(&(cell, mark)) => Tone::Warning,
                _ if game.pieces().any(|(_, piece)| piece == mark) => Tone::Warning,
                _ if changed.binary_search(&cell).is_ok() => Tone::Strong,
                _ => Tone::Plain,
            };
            // The brackets of the cursor take the place of the spaces around its cell.
            let mut gap = " ".repeat(pitch - mark.width());
            if cursor == Some(cell) {
                gap.replace_range(gap.len() - 1.., "[");
            } else if cursor == Some(Cell::new(row, cell.col - 1)) {
                gap.replace_range(..1, "]");
            }
            line.extend([(Tone::Warning, gap), (tone, mark.to_string())]);
        }
        line.extend(
            (cursor == Some(Cell::new(row, *cols.end()))).then(|| (Tone::Warning, "]".to_owned())),
        );
        lines.extend(is_roomy.then(Row::new));
        lines.push(line);
    }
    lines
}

/// The menu or the values of an argument, or else the readings and as much of the end of the recording as fits.
fn side(controls: &Controls<'_>, rows: usize) -> Vec<Row> {
    let recording = &controls.recording;
    let list: Option<(Vec<_>, _)> = match &controls.mode {
        Mode::Menu(chosen) => Some((
            menu(recording).iter().map(|it| format!("{} {}", it.action.name, it.rest())).collect(),
            chosen,
        )),
        Mode::Choosing(begun, chosen) => {
            Some((begun.choices(recording).iter().map(Value::brief).collect(), chosen))
        }
        _ => None,
    };
    if let Some((entries, chosen)) = list {
        let entry = |number: usize| {
            let (tone, mark) =
                if number == chosen + 1 { (Tone::Good, '>') } else { (Tone::Plain, ' ') };
            vec![(tone, format!("{mark} {number} {}", entries[number - 1]))]
        };
        return around(chosen + 1, entries.len(), rows).map(entry).collect();
    }
    let tick = ("tick".to_owned(), Value::Number(recording.position().tick as i64));
    let readings: Vec<_> = [&tick]
        .into_iter()
        .chain(recording.readings().filter(|it| it.1.picture().is_none()))
        .take(rows / 2)
        .collect();
    let pad = readings.iter().map(|(name, _)| width(name)).max().unwrap_or(0);
    let reading = |(name, value): &(String, Value)| {
        vec![(Tone::Plain, format!("{name:pad$}  ")), (Tone::Strong, value.brief())]
    };
    let mut lines: Vec<_> = readings.into_iter().map(reading).chain([Row::new()]).collect();
    let statements = recording.statements();
    let hidden = statements.len().saturating_sub(rows.saturating_sub(lines.len()));
    lines.extend(statements[hidden..].iter().map(|statement| {
        let tone = if statement.starts_with("expect") { Tone::Frame } else { Tone::Plain };
        let short = statement.split_once('\n').map(|(first, _)| format!("{first} … }}"));
        vec![(tone, short.unwrap_or_else(|| statement.clone()))]
    }));
    lines
}

/// The message, the question and the keys.
fn foot(controls: &Controls<'_>, cols: usize) -> Vec<Row> {
    const LONGEST_MESSAGE: usize = 4;
    let position = controls.recording.position();
    let ending =
        position.ending.clone().or(controls.is_over().then(|| "the game is over".to_owned()));
    let ending = ending.filter(|_| matches!(controls.mode, Mode::Playing));
    let message = controls.message.clone().or(ending.map(|ending| (Tone::Warning, ending)));
    let words = message.iter().flat_map(|(tone, text)| {
        text.split_whitespace().map(|word| vec![(*tone, word.to_owned())])
    });
    let mut lines = flowed(words, " ", cols);
    lines.truncate(LONGEST_MESSAGE);
    lines.extend(question(controls, cols));
    // The board does not move when a message comes.
    lines.resize(lines.len().max(1), Row::new());
    let key = |(key, does): (&str, _)| {
        vec![(Tone::Frame, key.to_owned()), (Tone::Plain, format!(" {does}"))]
    };
    lines.extend(flowed(controls.keys().into_iter().map(key), "  ", cols));
    lines
}

fn question(controls: &Controls<'_>, cols: usize) -> Option<Row> {
    let (question, typed) = match &controls.mode {
        Mode::Playing | Mode::Menu(_) => return None,
        Mode::Choosing(begun, _) => {
            return Some(vec![(Tone::Strong, begun.text()), (Tone::Faint, begun.rest())]);
        }
        Mode::Pointing(begun) => {
            return Some(vec![
                (Tone::Strong, begun.text()),
                (Tone::Plain, controls.cursor.to_string()),
            ]);
        }
        Mode::Quitting => {
            return Some(vec![(Tone::Strong, "Save the recording first?".to_owned())]);
        }
        Mode::Typing(question, typed) => (question, typed),
    };
    let (label, example) = match question {
        Question::Name => ("Name: ".to_owned(), controls.recording.name().to_owned()),
        Question::Arguments(begun) => (begun.text(), begun.rest()),
        Question::Statement => (": ".to_owned(), "any step or check".to_owned()),
    };
    let room = cols.saturating_sub(width(&label) + 1);
    let end = typed.char_indices().map(|(at, _)| &typed[at..]).find(|end| width(end) <= room);
    let example = if typed.is_empty() { example } else { String::new() };
    Some(vec![
        (Tone::Strong, label),
        (Tone::Plain, end.unwrap_or_default().to_owned()),
        (Tone::Good, "█".to_owned()),
        (Tone::Faint, example),
    ])
}

/// Wraps `items` into lines of `cols` columns, without splitting an item.
fn flowed(items: impl Iterator<Item = Row>, gap: &str, cols: usize) -> Vec<Row> {
    let mut lines: Vec<Row> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if row_width(line) + gap.len() + row_width(&item) <= cols => {
                line.push((Tone::Plain, gap.to_owned()));
                line.extend(item);
            }
            _ => lines.push(item),
        }
    }
    lines
}
