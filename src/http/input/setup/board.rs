//! The options that are particular to each kind of game.

use crate::http::Reply;
use crate::http::input::fields::field;
use crate::http::input::shapes::{Flag, List, Text, Whole, Word};
use crate::http::input::{Field, Fields, Table};
use crate::http::problem::Problem;
use crate::rules::minesweeper::{self, BadSettings, FirstClick, Layout, Level, SIDES};
use crate::rules::omok::{self, Rule, SIZES};
use crate::rules::tictactoe::{self, First};
use crate::rules::{Grid, Kind, Settings};

pub const SIZE: Field<Whole<u8>> = field("size", Whole(SIZES), "Cells a side; 30 by default, or 15 under renju.");
pub const RULE: Field<Word<Rule>> = field("rule", Word::ANY, "What wins and what is forbidden; standard by default.");
const FIRST: Field<Word<First>> = field("first", Word::ANY, "Who moves first; o by default.");
const LEVEL: Field<Word<Level>> = field("level", Word::ANY, "A classic board; beginner by default.");
const WIDTH: Field<Whole<u8>> = field("width", Whole(SIDES), "A custom board needs width, height and mines.");
const HEIGHT: Field<Whole<u8>> = field("height", Whole(SIDES), WIDTH.about);
const MINES: Field<Whole<u16>> = field("mines", Whole(1..=9999), WIDTH.about);
const FIRST_CLICK: Field<Word<FirstClick>> =
    field("first_click", Word::ANY, "How the first reveal is protected; open by default.");
const NO_GUESS: Field<Flag> = field("no_guess", Flag, "Lay the mines so that logic alone clears the board.");
const LAYOUT: Field<List<Text>> =
    field("layout", List(Text { longest: 100 }), "The mines themselves, as rows of * and . alike in length.");

pub fn options_of(kind: Kind) -> Table {
    match kind {
        Kind::Omok => &[&SIZE, &RULE],
        Kind::Tictactoe => &[&FIRST],
        Kind::Minesweeper => &[&LEVEL, &WIDTH, &HEIGHT, &MINES, &FIRST_CLICK, &NO_GUESS, &LAYOUT],
    }
}

pub struct BoardOptions {
    pub settings: Settings,
    pub layout: Option<Layout>,
}

impl BoardOptions {
    pub fn read(kind: Kind, fields: &Fields) -> Reply<Self> {
        let settings = match kind {
            Kind::Omok => {
                let rule = fields.get(&RULE)?.unwrap_or_default();
                Settings::Omok(omok::Settings { rule, size: fields.get(&SIZE)?.unwrap_or(rule.default_size()) })
            }
            Kind::Tictactoe => {
                Settings::Tictactoe(tictactoe::Settings { first: fields.get(&FIRST)?.unwrap_or_default() })
            }
            Kind::Minesweeper => match fields.get(&LAYOUT)? {
                Some(rows) => return Self::laid_out(Layout::from_rows(&rows).map_err(bad_layout)?, fields),
                None => Settings::Minesweeper(random_minefield(fields)?),
            },
        };
        Ok(Self { settings, layout: None })
    }

    pub fn laid_out(layout: Layout, fields: &Fields) -> Reply<Self> {
        let replaced =
            [LEVEL.name, WIDTH.name, HEIGHT.name, MINES.name, FIRST_CLICK.name, NO_GUESS.name, super::SEED.name];
        fields.refuse(&replaced, "a layout")?;
        Ok(Self { settings: Settings::Minesweeper(layout.settings().map_err(bad_layout)?), layout: Some(layout) })
    }
}

fn bad_layout(fault: impl ToString) -> Problem {
    Problem::invalid(LAYOUT.name, fault.to_string())
}

fn random_minefield(fields: &Fields) -> Reply<minesweeper::Settings> {
    let custom = [WIDTH.name, HEIGHT.name, MINES.name];
    let (grid, mines) = match fields.get(&LEVEL)? {
        None if custom.iter().any(|name| fields.has(name)) => {
            (Grid { width: fields.need(&WIDTH)?, height: fields.need(&HEIGHT)? }, fields.need(&MINES)?)
        }
        level => fields.refuse(&custom, LEVEL.name).map(|()| level.unwrap_or_default().grid_and_mines())?,
    };
    let (first_click, no_guess) =
        (fields.get(&FIRST_CLICK)?.unwrap_or_default(), fields.get(&NO_GUESS)?.unwrap_or(false));
    minesweeper::Settings::new(grid, mines.into(), first_click, no_guess).map_err(|fault| {
        let field = if matches!(fault, BadSettings::Mines { .. }) { MINES.name } else { NO_GUESS.name };
        Problem::invalid(field, fault.to_string())
    })
}
