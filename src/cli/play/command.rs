//! What a player types.

use super::game::Game;
use crate::rules::Point;
use crate::rules::minesweeper::Mark;
use crate::rules::omok::swap2::Choice;

const LINE_GAME_HELP: &str =
    "Type a cell, such as c5 or (3,5), or hint, draw, takeback, accept, decline, abort, resign or quit.";
const MINESWEEPER_HELP: &str = "Type cells to open, such as c5 or (3,5), or f c5 to flag, or question, unmark or chord c5, or hint, resign or quit.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Places a stone, or opens a cell.
    Play(Point),
    /// With no mark, it goes on to the next.
    Mark(Point, Option<Mark>),
    Chord(Point),
    Choose(Choice),
    Draw,
    Takeback,
    Accept,
    Decline,
    Abort,
    Resign,
    Hint,
    Help,
    Quit,
}

pub fn help(game: &Game) -> &'static str {
    if game.is_minesweeper() { MINESWEEPER_HELP } else { LINE_GAME_HELP }
}

/// A verb with no cell applies to the `cursor`. `None` if the line means nothing.
pub fn parse(line: &str, cursor: Option<Point>) -> Option<Vec<Command>> {
    let line = line.trim().to_lowercase();
    let (verb, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic() && c != '?').unwrap_or(line.len()));
    if let Some(command) = word(&line).or(word(verb)) {
        return Some(vec![command]);
    }
    let action: Option<fn(Point) -> Command> = match verb {
        // `f5` is a cell.
        "f" if rest.starts_with(|c: char| c.is_ascii_digit()) => None,
        "f" | "flag" => Some(|at| Command::Mark(at, Some(Mark::Flag))),
        "question" => Some(|at| Command::Mark(at, Some(Mark::Question))),
        "unmark" | "unflag" => Some(|at| Command::Mark(at, Some(Mark::None))),
        "mark" => Some(|at| Command::Mark(at, None)),
        "chord" => Some(Command::Chord),
        "open" | "reveal" => Some(Command::Play),
        _ => None,
    };
    let targets = || if rest.is_empty() { cursor.map(|at| vec![at]) } else { cells(rest) };
    match action.zip(targets()) {
        Some((action, cells)) => Some(cells.into_iter().map(action).collect()),
        None if action.is_some() && verb != "f" => None,
        None => Some(cells(&line)?.into_iter().map(Command::Play).collect()),
    }
}

pub fn is_quit(line: &str) -> bool {
    parse(line, None).is_some_and(|commands| commands == [Command::Quit])
}

fn word(word: &str) -> Option<Command> {
    Some(match word {
        "black" | "choose black" => Command::Choose(Choice::Black),
        "white" | "choose white" => Command::Choose(Choice::White),
        "two" | "place two" | "place_two" | "choose place_two" => Command::Choose(Choice::PlaceTwo),
        "draw" => Command::Draw,
        "takeback" | "undo" => Command::Takeback,
        "accept" => Command::Accept,
        "decline" => Command::Decline,
        "abort" => Command::Abort,
        "resign" => Command::Resign,
        "hint" => Command::Hint,
        "help" | "?" => Command::Help,
        "quit" | "exit" => Command::Quit,
        _ => return None,
    })
}

/// Takes the runs of letters and of digits two by two, so any spelling of a cell can follow another.
fn cells(text: &str) -> Option<Vec<Point>> {
    if let Ok(cell) = text.parse() {
        return Some(vec![cell]);
    }
    let words = text.split(|c: char| c.is_whitespace() || "(),;".contains(c)).map(str::as_bytes);
    let runs: Vec<_> = words.flat_map(|word| word.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())).collect();
    let (pairs @ [_, ..], []) = runs.as_chunks::<2>() else { return None };
    pairs.iter().map(|pair| str::from_utf8(&pair.join(&b' ')).ok()?.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const A1: Point = Point { x: 1, y: 1 };
    const F5: Point = Point { x: 6, y: 5 };

    #[test]
    fn several_cells_may_be_spelt_in_any_way() {
        for line in ["f5 a1", "F5, A1", "f5a1", "(6,5) (1,1)", "f 5 a 1", "6 5; 1 a", "open f5 a1"] {
            assert_eq!(parse(line, None), Some(vec![Command::Play(F5), Command::Play(A1)]), "{line}");
        }
    }

    #[test]
    fn f_flags_unless_it_is_a_column() {
        let flag = |at| Some(vec![Command::Mark(at, Some(Mark::Flag))]);
        for line in ["f f5", "f 6 5", "F(6,5)", "flag f5", "f"] {
            assert_eq!(parse(line, Some(F5)), flag(F5), "{line}");
        }
        for line in ["f5", "f 5", "f,5"] {
            assert_eq!(parse(line, Some(A1)), Some(vec![Command::Play(F5)]), "{line}");
        }
    }

    #[test]
    fn a_line_with_any_fault_does_nothing() {
        for line in ["a1 b", "flag", "flag 5", "hello", "a1 3.5", "가5 a1", "()"] {
            assert_eq!(parse(line, None), None, "{line}");
        }
    }
}
