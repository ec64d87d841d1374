//! What each key does.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::edit::record::{Line, RecordError, Recording};
use crate::model::{Action, ActionSpec, Direction, GameSpec};
use crate::report::draw::Tone;

pub(super) struct Controls<'a> {
    pub recording: Recording<'a>,
    pub mode: Mode,
    /// About the latest key.
    pub message: Option<(Tone, String)>,
}

pub(super) enum Mode {
    Playing,
    /// With the index of the chosen entry.
    Menu(usize),
    /// With what has been typed.
    Typing(Question, String),
    Quitting,
}

#[derive(Clone)]
pub(super) enum Question {
    Name,
    Arguments(ActionSpec),
    Statement,
}

pub(super) enum End {
    /// With the id of the scenario.
    Saved(String),
    Discarded,
    /// Ctrl-C was pressed in place of an answer.
    Interrupted,
}

/// The declared actions that have no key of their own.
pub(super) fn menu(game: &GameSpec) -> Vec<&ActionSpec> {
    let has_key = |action: &ActionSpec| {
        let name = action.name.to_lowercase();
        game.is_declared() && ["move", "tick"].contains(&name.as_str()) && game.has(&name)
    };
    game.actions.iter().filter(|action| !has_key(action)).collect()
}

impl<'a> Controls<'a> {
    pub(super) fn new(recording: Recording<'a>, note: Option<String>) -> Self {
        Self { recording, mode: Mode::Playing, message: note.map(|note| (Tone::Warning, note)) }
    }

    /// The keys that work now, each with what it does.
    pub(super) fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let game = self.recording.game();
        match self.mode {
            Mode::Playing => {
                let keys = [
                    (game.has("move"), "arrows/wasd", "move"),
                    (game.has("tick"), "space", "tick"),
                    (!menu(game).is_empty(), "m", "menu"),
                    (true, "u", "back"),
                    (true, "c", "check"),
                    (true, ":", "type"),
                    (true, "enter", "save"),
                    (true, "q", "quit"),
                ];
                keys.into_iter().filter(|key| key.0).map(|(_, key, does)| (key, does)).collect()
            }
            Mode::Menu(_) => vec![("up/down", "choose"), ("enter/1-9", "do it"), ("esc", "close")],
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
            (Mode::Menu(chosen), _) => self.choose(chosen, code),
            (Mode::Typing(question, text), _) => return self.edit(question, text, typed),
            (Mode::Quitting, KeyCode::Char('n')) => return Some(End::Discarded),
            (Mode::Quitting, KeyCode::Char('y') | KeyCode::Enter) => self.ask(Question::Name),
            (Mode::Quitting, _) => self.mode = Mode::Quitting,
        }
        None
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
        let way = match code {
            KeyCode::Up | KeyCode::Char('w') => Some(Direction::Up),
            KeyCode::Left | KeyCode::Char('a') => Some(Direction::Left),
            KeyCode::Down | KeyCode::Char('s') => Some(Direction::Down),
            KeyCode::Right | KeyCode::Char('d') => Some(Direction::Right),
            _ => None,
        };
        match (way, code) {
            (Some(way), _) if game.has("move") => _ = self.add(Line::Action(Action::Move(way))),
            (_, KeyCode::Char(' ')) if game.has("tick") => _ = self.add(Line::Action(Action::Tick)),
            (_, KeyCode::Char('m')) if !menu(game).is_empty() => self.mode = Mode::Menu(0),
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

    fn choose(&mut self, chosen: usize, code: KeyCode) {
        let menu = menu(self.recording.game());
        let index = match code {
            KeyCode::Char('m' | 'q') => return,
            KeyCode::Enter => Some(chosen),
            KeyCode::Char(digit @ '1'..='9') => Some(digit as usize - '1' as usize),
            _ => None,
        };
        match (index.and_then(|index| menu.get(index)), code) {
            (Some(action), _) if action.takes.is_empty() => {
                self.add(Line::Action(Action::declared(&action.name, Vec::new())));
            }
            (Some(&action), _) => self.ask(Question::Arguments(action.clone())),
            (_, KeyCode::Up | KeyCode::Char('w')) => {
                self.mode = Mode::Menu((chosen + menu.len() - 1) % menu.len());
            }
            (_, KeyCode::Down | KeyCode::Char('s')) => {
                self.mode = Mode::Menu((chosen + 1) % menu.len());
            }
            _ => self.mode = Mode::Menu(chosen),
        }
    }

    /// An answer that is refused stays, to be put right.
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
                    Question::Arguments(action) => format!("do {} {answer}", action.name),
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

    /// Returns whether it was added.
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
