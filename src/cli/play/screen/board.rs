//! Drawing the board. Every mark has a shape or a weight too, so none depends on colour.

use std::env;

use crossterm::style::{Color, ContentStyle, StyledContent, Stylize};

use super::viewport::{LEFT_MARGIN, Viewport};
use crate::cli::play::game::Game;
use crate::rules::{Kind, Point, column_letters};

const WOOD: Color = Color::AnsiValue(137);
const BLACK: Color = Color::AnsiValue(16);
const WHITE: Color = Color::AnsiValue(231);
const GRAIN: Color = Color::AnsiValue(94);
const WARNING: Color = Color::AnsiValue(124);
const WINNING: Color = Color::AnsiValue(34);
/// For 1 to 8, in the terminal's own colours, which suit its background.
const NUMBERS: [Color; 8] = [
    Color::Blue,
    Color::DarkGreen,
    Color::Red,
    Color::Magenta,
    Color::DarkYellow,
    Color::DarkCyan,
    Color::DarkMagenta,
    Color::DarkRed,
];

#[derive(Clone, Copy)]
pub struct Look {
    pub digits: bool,
    colour: bool,
}

impl Look {
    pub fn new(digits: bool) -> Self {
        Self { digits, colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) }
    }

    /// How a symbol of the API's board is drawn.
    pub fn piece(self, symbol: char, kind: Kind) -> StyledContent<char> {
        let piece = match symbol {
            'b' => if self.digits { '1' } else { '●' }.with(BLACK),
            'w' => if self.digits { '0' } else { '○' }.with(WHITE).bold(),
            'o' => 'O'.dark_cyan().bold(),
            'x' => 'X'.dark_yellow().bold(),
            '.' if kind == Kind::Omok => '·'.with(GRAIN),
            '.' => '·'.dim(),
            '#' => '■'.dark_grey(),
            '0' | ' ' => ' '.stylize(),
            '1'..='8' => symbol.with(NUMBERS[symbol as usize - '1' as usize]).bold(),
            'F' | '@' | 'X' => symbol.red().bold(),
            '×' => symbol.with(WARNING).bold(),
            '[' | ']' | '(' | ')' if kind == Kind::Omok => symbol.with(WHITE).bold(),
            '[' | ']' | '(' | ')' | '?' | '*' => symbol.bold(),
            _ => '\u{fffd}'.stylize(),
        };
        self.paint(if kind == Kind::Omok { piece.on(WOOD) } else { piece })
    }

    fn paint(self, mut piece: StyledContent<char>) -> StyledContent<char> {
        if !self.colour {
            *piece.style_mut() = ContentStyle { attributes: piece.style().attributes, ..ContentStyle::new() };
        }
        piece
    }
}

pub fn draw(game: &Game, viewport: &Viewport, look: Look, has_cursor: bool) -> Vec<String> {
    let Viewport { down, .. } = viewport;
    let mut lines: Vec<_> = (0..viewport.label_lines()).rev().map(|place| labels(viewport, place)).collect();
    for y in down.range() {
        let arrow = match y {
            _ if y == *down.range().start() && down.has_more_before() => " ↑",
            _ if y == *down.range().end() && down.has_more_after() => " ↓",
            _ => "",
        };
        let cells = row(game, viewport, look, y, has_cursor.then_some(viewport.cursor));
        lines.push(format!("{y:>width$} {cells}{arrow}", width = LEFT_MARGIN - 1));
    }
    lines
}

/// Each column's letter in one `place`, counted from the right.
fn labels(viewport: &Viewport, place: usize) -> String {
    let Viewport { across, .. } = viewport;
    let pitch = viewport.pitch();
    let letter = |x| column_letters(x).chars().nth_back(place).unwrap_or(' ');
    let letters: String = across.range().map(|x| format!("{:^pitch$}", letter(x))).collect();
    let before = if place == 0 && across.has_more_before() { '←' } else { ' ' };
    let after = if place == 0 && across.has_more_after() { " →" } else { "" };
    format!("{before:>LEFT_MARGIN$} {letters}{after}")
}

fn row(game: &Game, viewport: &Viewport, look: Look, y: i64, cursor: Option<Point>) -> String {
    let pitch = viewport.pitch();
    let piece = |symbol| look.piece(symbol, game.kind);
    let mut line = vec![piece(' '); viewport.across.range().count() * pitch + 1];
    let place = |at: Point| {
        let index = viewport.across.range().position(|x| at == Point { x, y })?;
        Some(index * pitch + pitch / 2)
    };
    for at in viewport.across.range().map(|x| Point { x, y }) {
        let symbol = if game.forbidden.contains(&at) { '×' } else { game.symbol(at).unwrap_or(' ') };
        line[place(at).expect("it is in sight")] = piece(symbol);
    }
    let mut enclose = |at: Option<Point>, left, right| {
        let place = place(at?)?;
        line[place - 1] = piece(left);
        line[place + 1] = piece(right);
        Some(place)
    };
    enclose(game.last_move.filter(|_| !game.is_minesweeper()), '(', ')');
    // On the last move, the cursor's highlight stands for it.
    let cursor_place = cursor.and_then(place);
    enclose(cursor.filter(|&at| Some(at) != game.last_move || game.is_minesweeper()), '[', ']');
    if let Some(place) = cursor_place {
        line[place] = line[place].reverse();
    }
    for place in game.result.iter().flat_map(|result| &result.cells).filter_map(|&at| place(at)) {
        let is_on_wood = game.kind == Kind::Omok && look.colour;
        line[place] = if is_on_wood { line[place].on(WINNING) } else { line[place].reverse() };
    }
    line.iter().map(ToString::to_string).collect()
}
