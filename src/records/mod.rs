//! The files that players' other programs read and write.

mod mbf;
mod psq;
mod set_up;
mod sgf;

use crate::game::{Game, Refusal};
use crate::rules::minesweeper::Layout;
use crate::rules::omok::{self, Rule};
use crate::rules::{Board, Kind, Point, words};

words! {
    pub enum Format {
        Sgf,
        Psq,
        Mbf,
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Record {
    Omok(OmokRecord),
    Minesweeper(Layout),
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct OmokRecord {
    pub size: u8,
    pub rule: Option<Rule>,
    pub names: [Option<String>; 2],
    /// Black's and white's stones that are on the board before the first move, in no order.
    set_up: [Vec<Point>; 2],
    moves: Vec<Point>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadRecord(String);

pub fn read(format: Format, bytes: &[u8]) -> Result<Record, BadRecord> {
    let text = || encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    match format {
        Format::Sgf => sgf::read(&text()).map(Record::Omok),
        Format::Psq => psq::read(&text()).map(Record::Omok),
        Format::Mbf => mbf::read(bytes).map(Record::Minesweeper),
    }
}

pub fn write(format: Format, game: &Game) -> Result<Vec<u8>, Refusal> {
    let wrong_kind = |instead| Err(Refusal::WrongKind { kind: game.setup().settings.kind(), instead });
    match (game.board(), format) {
        (Board::Omok(omok), Format::Sgf) => Ok(sgf::write(game, omok.settings).into()),
        (Board::Omok(omok), Format::Psq) => Ok(psq::write(game, omok.settings).into()),
        (Board::Omok(_), Format::Mbf) => wrong_kind("Export it from /v1/games/{id}/record/sgf or /record/psq."),
        (Board::Minesweeper(_), Format::Mbf) if game.ending().is_none() => Err(Refusal::GameNotOver(game.way_out())),
        (Board::Minesweeper(field), Format::Mbf) => field.layout().map(mbf::write).ok_or(Refusal::NoBoard),
        (Board::Minesweeper(_), _) => wrong_kind("Export it from /v1/games/{id}/record/mbf."),
        (Board::Tictactoe(_), _) => wrong_kind("It has no record format. Read /v1/games/{id}/events instead."),
    }
}

impl Record {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Omok(_) => Kind::Omok,
            Self::Minesweeper(_) => Kind::Minesweeper,
        }
    }
}

impl OmokRecord {
    /// Every move, beginning with some that reach the set-up position.
    pub fn moves(&self, settings: omok::Settings) -> Result<Vec<Point>, BadRecord> {
        Ok([set_up::moves_reaching(&self.set_up, settings)?, self.moves.clone()].concat())
    }
}

fn bad_line(number: usize, fault: impl std::fmt::Display) -> BadRecord {
    BadRecord(format!("Line {number}: {fault}"))
}

/// Reads `15`, or a width and a height around `separator`.
fn board_size(text: &str, separator: char) -> Result<u8, &'static str> {
    let (width, height) = text.split_once(separator).unwrap_or((text, text));
    let size =
        width.trim().parse().ok().filter(|size| omok::SIZES.contains(size) && height.trim().parse() == Ok(*size));
    size.ok_or("the board must be square, with 5 to 30 cells a side.")
}

/// The rule in a name such as `Freestyle15_2` or `Renju (RIF)`.
fn rule_named(name: &str) -> Option<Rule> {
    const CLUES: [(Rule, &[&str]); 4] = [
        (Rule::Renju, &["renju", "rif", "soosyrv", "taraguchi", "yamaguchi", "sakata", "tarannikov"]),
        (Rule::Korean, &["korean"]),
        (Rule::Freestyle, &["free", "fastgame"]),
        (Rule::Standard, &["standard"]),
    ];
    let name = name.to_lowercase();
    CLUES.iter().find(|(_, clues)| clues.iter().any(|clue| name.contains(clue))).map(|&(rule, _)| rule)
}

fn rule_title(rule: Rule) -> String {
    let name = rule.to_string();
    name[..1].to_uppercase() + &name[1..]
}
