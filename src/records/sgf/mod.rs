//! Smart Game Format, as renju databases and editors write it.

mod syntax;

use self::syntax::Property;
use super::{BadRecord, OmokRecord, bad_line, board_size, rule_named, rule_title};
use crate::game::Game;
use crate::rules::omok::{Rule, SIZES, Settings};
use crate::rules::{Ending, Point, Reason, Side};

const COORDINATES: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLOURS: [&str; 2] = ["B", "W"];
const USUAL_SIZE: u8 = 15;
const MOVES_PER_LINE: usize = 12;

pub fn read(text: &str) -> Result<OmokRecord, BadRecord> {
    let mut record = OmokRecord { size: USUAL_SIZE, ..Default::default() };
    for property in syntax::main_line(text)? {
        take(&mut record, &property).map_err(|fault| bad_line(property.line, fault))?;
    }
    Ok(record)
}

fn take(record: &mut OmokRecord, property: &Property) -> Result<(), String> {
    let value = property.values[0].trim();
    let side = if property.name.ends_with('B') { Side::First } else { Side::Second };
    match property.name.as_str() {
        "SZ" if !value.is_empty() => record.size = board_size(value, ':')?,
        "RU" => record.rule = rule_in(value),
        "PB" | "PW" => record.names[side] = Some(value.into()),
        "B" | "W" if value.eq_ignore_ascii_case("resign") => {}
        "B" | "W" => {
            let played = record.set_up.iter().map(Vec::len).sum::<usize>() + record.moves.len();
            let number = played + 1;
            if side != Side::BOTH[played % 2] {
                return Err(format!(
                    "move {number} is out of turn. Turns alternate from black, set-up stones included."
                ));
            }
            let at = point(value).filter(|_| property.values.len() == 1);
            record.moves.push(at.ok_or(format!("move {number} is not one point, such as [hh]. There is no passing."))?);
        }
        "AB" | "AW" | "AE" => {
            for value in property.values.iter().map(|value| value.trim()).filter(|value| !value.is_empty()) {
                if property.name == "AE" || !record.moves.is_empty() {
                    return Err("stones are removed, or added after the first move. Moves cannot do that.".into());
                }
                record.set_up[side].extend(rectangle(value).ok_or("a set-up stone is not a point, such as [hh].")?);
                if record.set_up[side].len() > usize::from(*SIZES.end()).pow(2) {
                    return Err("there are more set-up stones than any board holds.".into());
                }
            }
        }
        _ => {}
    }
    Ok(())
}

/// Tournament managers write the rule's number in the Gomocup protocol.
fn rule_in(value: &str) -> Option<Rule> {
    value.parse().map_or_else(|_| rule_named(value), |bits: u32| Rule::from_gomocup(bits & 5))
}

fn point(text: &str) -> Option<Point> {
    let numbers: Vec<i64> =
        text.chars().map(|letter| Some(COORDINATES.find(letter)? as i64 + 1)).collect::<Option<_>>()?;
    numbers.try_into().ok().map(|[x, y]: [i64; 2]| Point { x, y })
}

/// One point, or two corners as in `aa:cb`.
fn rectangle(text: &str) -> Option<impl Iterator<Item = Point>> {
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let from = point(from)?;
    let to = point(to)?;
    let is_upright = from.x <= to.x && from.y <= to.y;
    is_upright.then(|| (from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| Point { x, y })))
}

pub fn write(game: &Game, settings: Settings) -> String {
    let mut sgf = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{}]RU[{}]", settings.size, rule_title(settings.rule));
    for (player, colour) in game.players().iter().zip(COLOURS) {
        if let Some(name) = &player.name {
            sgf += &format!("P{colour}[{}]", name.replace('\\', "\\\\").replace(']', "\\]"));
        }
    }
    if let Some(ending) = game.ending() {
        sgf += &format!("RE[{}]", result(ending));
    }
    let letter = |number: i64| char::from(COORDINATES.as_bytes()[number as usize - 1]);
    for (index, &cell) in game.board().played().iter().enumerate() {
        let Point { x, y } = game.setup().settings.grid().point(cell);
        let line_break = if index % MOVES_PER_LINE == 0 { "\n" } else { "" };
        sgf += &format!("{line_break};{}[{}{}]", COLOURS[index % 2], letter(x), letter(y));
    }
    sgf + ")\n"
}

fn result(ending: &Ending) -> String {
    match (ending.winner, ending.reason) {
        (Some(side), Reason::Resigned) => format!("{}+R", COLOURS[side]),
        (Some(side), Reason::Timeout) => format!("{}+T", COLOURS[side]),
        (Some(side), _) => format!("{}+", COLOURS[side]),
        (None, reason) if reason.is_void() => "Void".into(),
        (None, _) => "0".into(),
    }
}
