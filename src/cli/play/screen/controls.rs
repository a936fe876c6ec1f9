//! Keys and the mouse.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::viewport::Viewport;
use crate::cli::play::command::{self, Command};
use crate::cli::play::game::Game;
use crate::cli::play::session::Session;
use crate::rules::Point;
use crate::rules::minesweeper::Mark;

const PAGE: i64 = 10;
const WHEEL: i64 = 3;
const MAX_LINE: usize = 200;

pub enum Intent {
    Order(Vec<Command>),
    Say(String),
    Redraw,
    Suspend,
    Interrupt,
    Quit,
}

#[derive(Default)]
pub struct Controls {
    /// What has been typed so far.
    pub line: String,
}

pub fn help(session: &Session) -> &'static str {
    if session.is_watching {
        "You are watching. Arrows move the view. Type quit to leave."
    } else if session.game.is_minesweeper() {
        "Arrows move. Enter or a click opens, or chords a number. Space or a right click flags. \
         Or type c5, f c5, hint, resign or quit."
    } else {
        "Arrows move. Enter or a click plays. Or type c5, (3,5), hint, draw, takeback, resign or quit."
    }
}

impl Controls {
    pub fn handle(&mut self, event: &Event, game: &Game, viewport: &mut Viewport) -> Option<Intent> {
        match event {
            Event::Key(key) if !key.is_release() => self.press(key, game, viewport),
            Event::Mouse(mouse) => point(mouse, game, viewport),
            Event::Resize(..) => Some(Intent::Redraw),
            _ => None,
        }
    }

    fn press(&mut self, key: &KeyEvent, game: &Game, viewport: &mut Viewport) -> Option<Intent> {
        let cursor = viewport.cursor;
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Char('c'), true) => return Some(Intent::Interrupt),
            (KeyCode::Char('d'), true) => return Some(Intent::Quit),
            (KeyCode::Char('l'), true) => return Some(Intent::Redraw),
            (KeyCode::Char('z'), true) => return Some(Intent::Suspend),
            // A pasted line may end in a line feed, which is Ctrl-J.
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) if !self.line.is_empty() => {
                return Some(self.submit(game, viewport));
            }
            (KeyCode::Enter, _) => return Some(main_action(game, cursor)),
            (KeyCode::Char(' '), _) if self.line.is_empty() => {
                return Some(flag(game, cursor).unwrap_or(main_action(game, cursor)));
            }
            (KeyCode::Esc, _) | (KeyCode::Char('u'), true) => self.line.clear(),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(self.line.pop()),
            (KeyCode::Char(symbol), false) if self.line.len() < MAX_LINE && !symbol.is_control() => {
                self.line.push(symbol)
            }
            (KeyCode::Left, _) => viewport.move_by(-1, 0),
            (KeyCode::Right, _) => viewport.move_by(1, 0),
            (KeyCode::Up, _) => viewport.move_by(0, -1),
            (KeyCode::Down, _) => viewport.move_by(0, 1),
            (KeyCode::Home, _) => viewport.move_by(-PAGE, 0),
            (KeyCode::End, _) => viewport.move_by(PAGE, 0),
            (KeyCode::PageUp, _) => viewport.move_by(0, -PAGE),
            (KeyCode::PageDown, _) => viewport.move_by(0, PAGE),
            _ => {}
        }
        None
    }

    fn submit(&mut self, game: &Game, viewport: &mut Viewport) -> Intent {
        let Some(commands) = command::parse(&std::mem::take(&mut self.line), Some(viewport.cursor)) else {
            return Intent::Say(format!("That is not a cell. {}", command::help(game)));
        };
        match commands.last() {
            Some(Command::Quit) => return Intent::Quit,
            Some(&(Command::Play(at) | Command::Mark(at, _) | Command::Chord(at))) if game.symbol(at).is_some() => {
                viewport.move_to(at);
            }
            _ => {}
        }
        Intent::Order(commands)
    }
}

fn point(mouse: &MouseEvent, game: &Game, viewport: &mut Viewport) -> Option<Intent> {
    match mouse.kind {
        MouseEventKind::ScrollUp => viewport.move_by(0, -WHEEL),
        MouseEventKind::ScrollDown => viewport.move_by(0, WHEEL),
        MouseEventKind::Down(button) => {
            // Not by `move_to`, since the board must not slide under the mouse.
            viewport.cursor = viewport.cell_at(mouse.column, mouse.row)?;
            return match button {
                MouseButton::Right => flag(game, viewport.cursor),
                MouseButton::Left | MouseButton::Middle => Some(main_action(game, viewport.cursor)),
            };
        }
        _ => {}
    }
    None
}

fn main_action(game: &Game, at: Point) -> Intent {
    let is_number = matches!(game.symbol(at), Some('1'..='8'));
    Intent::Order(vec![if is_number { Command::Chord(at) } else { Command::Play(at) }])
}

/// Sets a flag, or lifts any mark.
fn flag(game: &Game, at: Point) -> Option<Intent> {
    let mark = if game.symbol(at) == Some('#') { Mark::Flag } else { Mark::None };
    game.is_minesweeper().then(|| Intent::Order(vec![Command::Mark(at, Some(mark))]))
}
