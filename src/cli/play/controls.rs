//! What each key does.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::arguments::{Begun, menu};
use crate::edit::record::{Line, RecordError, Recording};
use crate::model::{Action, Cell, Direction, Type, Value};
use crate::report::draw::Tone;

pub(super) struct Controls<'a> {
    pub recording: Recording<'a>,
    pub mode: Mode,
    /// The cell that is pointed at. The cursor stays there from one action to the next.
    pub cursor: Cell,
    /// The response to the latest key.
    pub message: Option<(Tone, String)>,
}

pub(super) enum Mode {
    Playing,
    /// With the index of the chosen entry.
    Menu(usize),
    /// The next argument is the cell under the cursor.
    Pointing(Begun),
    /// The next argument is the entry of a list with this index.
    Choosing(Begun, usize),
    /// With what has been typed.
    Typing(Question, String),
    Quitting,
}

pub(super) enum Question {
    Name,
    Arguments(Begun),
    Statement,
}

pub(super) enum End {
    /// With the id of the scenario.
    Saved(String),
    Discarded,
    /// Ctrl-C was pressed in place of an answer.
    Interrupted,
}

impl<'a> Controls<'a> {
    pub(super) fn new(recording: Recording<'a>, note: Option<String>) -> Self {
        Self {
            recording,
            mode: Mode::Playing,
            cursor: Cell::new(1, 1),
            message: note.map(|note| (Tone::Warning, note)),
        }
    }

    /// The keys that work now, each with what it does.
    pub(super) fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let game = self.recording.game();
        match self.mode {
            Mode::Playing => {
                let keys = [
                    (game.has("move"), "arrows/wasd", "move"),
                    (game.has("tick"), "space", "tick"),
                    (!menu(&self.recording).is_empty(), "m", "menu"),
                    (true, "u", "back"),
                    (true, "c", "check"),
                    (true, ":", "type"),
                    (true, "enter", "save"),
                    (true, "q", "quit"),
                ];
                keys.into_iter().filter(|key| key.0).map(|(_, key, does)| (key, does)).collect()
            }
            Mode::Pointing(_) => {
                let next = self.recording.legal().map(|_| ("tab", "next legal"));
                let last = [
                    ("enter", "choose"),
                    ("m", "menu"),
                    ("u", "back"),
                    ("c", "check"),
                    ("esc", "close"),
                ];
                [("arrows/wasd", "point")].into_iter().chain(next).chain(last).collect()
            }
            Mode::Menu(_) | Mode::Choosing(..) => {
                vec![("up/down", "choose"), ("enter/1-9", "do it"), ("esc", "close")]
            }
            Mode::Typing(Question::Name, _) => vec![("enter", "save and quit"), ("esc", "play on")],
            Mode::Typing(..) => vec![("enter", "add"), ("esc", "play on")],
            Mode::Quitting => vec![
                ("y", "save"),
                ("n", "throw it away"),
                ("ctrl-c", "print it"),
                ("esc", "play on"),
            ],
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Option<End> {
        self.message = None;
        // On Windows a character that is typed with AltGr comes with both Ctrl and Alt.
        let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        let typed = match (key.code, held == KeyModifiers::CONTROL) {
            (KeyCode::Char('c'), true) if matches!(self.mode, Mode::Quitting) => {
                return Some(End::Interrupted);
            }
            (KeyCode::Char('c' | 'd'), true) => return self.quit(),
            (KeyCode::Char('h'), true) => KeyCode::Backspace,
            (KeyCode::Char('j'), true) => KeyCode::Enter,
            (KeyCode::Char(_), true) => return None,
            (code, _) => code,
        };
        let code = typed.as_char().map_or(typed, |it| KeyCode::Char(it.to_ascii_lowercase()));
        match (std::mem::replace(&mut self.mode, Mode::Playing), code) {
            (Mode::Playing, KeyCode::Char('q') | KeyCode::Esc) => return self.quit(),
            (Mode::Playing, _) => self.play(code),
            (_, KeyCode::Esc) => {}
            (Mode::Menu(chosen), _) => {
                let mut menu = menu(&self.recording);
                match step_in_list(chosen, menu.len(), code) {
                    InList::Taken(index) => self.go_on(menu.swap_remove(index)),
                    InList::At(index) => self.mode = Mode::Menu(index),
                    InList::Closed => {}
                }
            }
            (Mode::Choosing(mut begun, chosen), _) => {
                let mut values = begun.choices(&self.recording);
                match step_in_list(chosen, values.len(), code) {
                    InList::Taken(index) => {
                        begun.args.push(values.swap_remove(index));
                        self.go_on(begun);
                    }
                    InList::At(index) => self.mode = Mode::Choosing(begun, index),
                    InList::Closed => {}
                }
            }
            (Mode::Pointing(begun), _) => self.point(begun, code),
            (Mode::Typing(question, text), _) => return self.edit(question, text, typed),
            (Mode::Quitting, KeyCode::Char('n')) => return Some(End::Discarded),
            (Mode::Quitting, KeyCode::Char('y') | KeyCode::Enter) => self.ask(Question::Name),
            (Mode::Quitting, _) => self.mode = Mode::Quitting,
        }
        None
    }

    pub(super) fn is_over(&self) -> bool {
        self.recording.position().reading("over") == Some(&Value::Truth(true))
    }

    fn quit(&mut self) -> Option<End> {
        self.mode = Mode::Quitting;
        self.recording.is_empty().then_some(End::Discarded)
    }

    fn ask(&mut self, question: Question) {
        self.mode = Mode::Typing(question, String::new());
    }

    fn play(&mut self, code: KeyCode) {
        let game = self.recording.game();
        match (way(code), code) {
            (Some(way), _) if game.has("move") => self.step(Action::Move(way)),
            (_, KeyCode::Char(' ')) if game.has("tick") => self.step(Action::Tick),
            (_, KeyCode::Char('m')) if !menu(&self.recording).is_empty() => {
                self.mode = Mode::Menu(0)
            }
            (_, KeyCode::Char('u') | KeyCode::Backspace) => {
                let is_start = !self.recording.take_back();
                self.tell(Ok(is_start.then(|| "there is nothing to take back".to_owned())));
            }
            (_, KeyCode::Char('c')) => {
                let checked = self.recording.check();
                self.tell(checked);
                self.message.get_or_insert((Tone::Good, "added a check".to_owned()));
            }
            (_, KeyCode::Char(':')) => self.ask(Question::Statement),
            (_, KeyCode::Enter) => self.ask(Question::Name),
            _ => {}
        }
    }

    /// Plays a step that has a key of its own.
    fn step(&mut self, step: Action) {
        let listed = self.recording.legal().zip(self.recording.game().as_declared(&step));
        match listed.filter(|(legal, call)| !legal.contains(call)) {
            Some((_, call)) => self.tell(Ok(Some(format!("`{call}` is not legal here")))),
            None => _ = self.add(Line::Action(step)),
        }
    }

    /// Asks for the next argument, or plays the action if it has them all.
    fn go_on(&mut self, begun: Begun) {
        match begun.next() {
            Some(Type::Cell) => self.show_cursor(begun),
            Some(_) if begun.choices(&self.recording).is_empty() => {
                self.ask(Question::Arguments(begun))
            }
            Some(_) => self.mode = Mode::Choosing(begun, 0),
            None => {
                self.add(Line::Action(Action::declared(&begun.action.name, begun.args)));
                self.point_again(&begun.action.name);
            }
        }
    }

    /// An action that begins with a cell is mostly played many times in a row.
    fn point_again(&mut self, action: &str) {
        let again = menu(&self.recording).into_iter().find(|it| it.action.name == action);
        if let Some(begun) = again.filter(|it| it.next() == Some(Type::Cell) && !self.is_over()) {
            self.show_cursor(begun);
        }
    }

    /// The cursor goes to the nearest cell that can be chosen.
    fn show_cursor(&mut self, begun: Begun) {
        let size = self.recording.position().picture.size();
        let cursor = Cell::new(self.cursor.row.min(size.rows), self.cursor.col.min(size.cols));
        let legal = begun.cells(&self.recording).into_iter().flatten();
        self.cursor = legal.min_by_key(|&cell| cursor.distance(cell)).unwrap_or(cursor);
        self.mode = Mode::Pointing(begun);
    }

    fn point(&mut self, mut begun: Begun, code: KeyCode) {
        let (size, legal) =
            (self.recording.position().picture.size(), begun.cells(&self.recording));
        match (way(code), code) {
            (Some(way), _) => {
                self.cursor = size.next(self.cursor, way, false).unwrap_or(self.cursor)
            }
            (_, KeyCode::Tab) => {
                let cells = legal.unwrap_or_default();
                let next = cells.iter().find(|&&it| it > self.cursor).or(cells.first());
                self.cursor = next.copied().unwrap_or(self.cursor);
            }
            (_, KeyCode::Enter | KeyCode::Char(' '))
                if legal.as_ref().is_some_and(|it| !it.contains(&self.cursor)) =>
            {
                self.tell(Ok(Some(format!("`{}{}` is not legal here", begun.text(), self.cursor))));
            }
            (_, KeyCode::Enter | KeyCode::Char(' ')) => {
                begun.args.push(Value::Cell(self.cursor));
                return self.go_on(begun);
            }
            (_, KeyCode::Char('u' | 'c') | KeyCode::Backspace) => {
                self.play(code);
                return self.point_again(&begun.action.name);
            }
            (_, KeyCode::Char('m' | 'q' | ':')) => return self.play(code),
            _ => {}
        }
        self.mode = Mode::Pointing(begun);
    }

    /// Handles a key while the user types. A refused answer stays on the screen, so that the user can
    /// correct it.
    fn edit(&mut self, question: Question, mut text: String, code: KeyCode) -> Option<End> {
        let answer = text.trim();
        match (code, &question) {
            (KeyCode::Enter, Question::Name) => {
                let name = if answer.is_empty() { self.recording.name() } else { answer };
                match self.recording.save(name) {
                    Ok(id) => return Some(End::Saved(id)),
                    Err(error) => self.tell(Err(error)),
                }
            }
            (KeyCode::Enter, Question::Statement) if answer.is_empty() => return None,
            (KeyCode::Enter, _) => {
                let line = match &question {
                    Question::Arguments(begun) => begun.text() + answer,
                    _ => answer.to_owned(),
                };
                if self.add(Line::typed(line)) {
                    return None;
                }
            }
            (KeyCode::Backspace, _) => _ = text.pop(),
            (KeyCode::Char(letter), _) if !letter.is_control() => text.push(letter),
            _ => {}
        }
        self.mode = Mode::Typing(question, text);
        None
    }

    /// Returns whether the recording accepted the line.
    fn add(&mut self, line: Line) -> bool {
        let added = self.recording.add(line);
        let is_added = added.is_ok();
        self.tell(added);
        if let Some((Tone::Bad, message)) = &mut self.message {
            message.insert_str(0, "not recorded: ");
        }
        is_added
    }

    fn tell(&mut self, result: Result<Option<String>, RecordError>) {
        self.message = match result {
            Ok(note) => note.map(|note| (Tone::Warning, note)),
            Err(error) => {
                // A program that crashes mostly says why in its last line.
                let written = error.attachments().iter().find(|it| it.0 == "standard error");
                let last = written.and_then(|(_, text)| text.lines().last());
                let last = last.map(|line| format!("; it wrote: {}", line.trim()));
                Some((Tone::Bad, format!("{error}{}", last.unwrap_or_default())))
            }
        };
    }
}

fn way(code: KeyCode) -> Option<Direction> {
    match code {
        KeyCode::Up | KeyCode::Char('w') => Some(Direction::Up),
        KeyCode::Left | KeyCode::Char('a') => Some(Direction::Left),
        KeyCode::Down | KeyCode::Char('s') => Some(Direction::Down),
        KeyCode::Right | KeyCode::Char('d') => Some(Direction::Right),
        _ => None,
    }
}

/// What a key does in a list. The number is the index of an entry.
enum InList {
    At(usize),
    Taken(usize),
    Closed,
}

fn step_in_list(chosen: usize, length: usize, code: KeyCode) -> InList {
    match (way(code), code) {
        (_, KeyCode::Char('m' | 'q')) => InList::Closed,
        (_, KeyCode::Enter) => InList::Taken(chosen),
        (_, KeyCode::Char(digit))
            if let Some(number) = digit.to_digit(10)
                && (1..=length).contains(&(number as usize)) =>
        {
            InList::Taken(number as usize - 1)
        }
        (Some(Direction::Up), _) => InList::At((chosen + length - 1) % length),
        (Some(Direction::Down), _) => InList::At((chosen + 1) % length),
        _ => InList::At(chosen),
    }
}
