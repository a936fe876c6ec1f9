//! Piskvork's games: a header, `x,y,ms` for each move, then perhaps two names, `-1` and a league.

use super::reading::Reading;
use super::rule_names::{NamedRule, title_of};
use super::{BadRecord, Wishes, bad_line, board_size, choose_game, names};
use crate::game::{EventKind, Game};
use crate::rules::Point;
use crate::rules::omok::Settings;

/// Piskvork takes the two names for engines to load, unless they are these.
const PEOPLE: [&str; 2] = ["homo-1", "homo-2"];

const HEADER_ADVICE: &str = "a PSQ file begins like Piskvorky 15x15, 11:11, 0.";

/// A line's text and its number.
type Line<'a> = (&'a str, usize);

pub fn read(text: &str, wishes: Wishes) -> Result<Reading, BadRecord> {
    let lines =
        text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}'));
    let lines: Vec<_> = lines.zip(1..).filter(|(line, _)| !line.is_empty()).collect();
    if lines.is_empty() {
        return Err(bad_line(1, HEADER_ADVICE));
    }
    let games: Vec<_> = lines.chunk_by(|_, (next, _)| !is_header(next)).collect();
    let (game, more_games) = choose_game(&games, wishes)?;
    Ok(Reading { notes: more_games.into_iter().collect(), ..read_game(game)? })
}

fn read_game(lines: &[Line]) -> Result<Reading, BadRecord> {
    let mut lines = lines.iter().copied().peekable();
    let (header, number) = lines.next().unwrap_or(("", 1));
    if lines.peek().is_none() && header.matches(',').count() > 2 {
        return Err(bad_line(
            number,
            "the file has lost its line ends, as curl -d drops them. Use curl --data-binary @file.",
        ));
    }
    let mut record = Reading { size: size_in(header).map_err(|fault| bad_line(number, fault))?, ..Default::default() };

    while let Some(at) = lines.next_if_map(|line| move_in(line.0).ok_or(line)) {
        record.moves.push(at);
    }
    while record.moves.pop_if(|at| at.x == at.y && matches!(at.x, -1 | 0)).is_some() {
        record.passes += 1;
    }
    let trailer: Vec<_> = lines.collect();

    if let Some((_, number)) = trailer.first().filter(|_| trailer.iter().any(|(line, _)| looks_like_a_move(line))) {
        return Err(bad_line(*number, "this is not a move. A move is x,y,ms, such as 8,8,0."));
    }
    for (name, (line, _)) in record.names.iter_mut().zip(trailer.iter().take_while(|(line, _)| !is_data(line))) {
        let unquoted = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        *name = (!PEOPLE.contains(line)).then(|| unquoted.filter(|name| needs_quotes(name)).unwrap_or(line).into());
    }
    record.rule = trailer.last().and_then(|(line, _)| league_in(line)).map(NamedRule::of_field).unwrap_or_default();
    Ok(record)
}

pub fn write(game: &Game, settings: Settings) -> String {
    let size = settings.size;
    // The two numbers around the colon are the players' levels, where 0 is a person.
    let mut lines = vec![format!("Piskvorky {size}x{size}, 0:0, 0")];
    let mut before = game.setup().created_at;
    for event in game.events() {
        match event.kind {
            EventKind::Move(cell) => {
                let Point { x, y } = game.setup().settings.grid().point(cell);
                lines.push(format!("{x},{y},{}", event.time.ms_since(before)));
            }
            EventKind::Takeback { moves, .. } => lines.truncate(lines.len() - usize::from(moves)),
            EventKind::Join(_) => {}
            _ => continue,
        }
        before = event.time;
    }
    lines.extend(names(game).zip(PEOPLE).map(|(name, person)| match name {
        Some(name) if needs_quotes(&name) => format!("\"{name}\""),
        name => name.unwrap_or(person.into()),
    }));
    lines.extend(["-1".into(), format!("0,{}", title_of(settings.rule)), String::new()]);
    lines.join("\r\n")
}

fn size_in(header: &str) -> Result<u8, &'static str> {
    let title = header.split(',').next().unwrap_or_default().to_lowercase();
    let size = title.trim_start_matches(|c: char| !c.is_ascii_digit());
    if size.contains('x') { board_size(size, 'x') } else { Err(HEADER_ADVICE) }
}

fn is_header(line: &str) -> bool {
    line.starts_with("Piskvorky ") && line.contains(':') && size_in(line).is_ok()
}

fn move_in(line: &str) -> Option<Point> {
    let numbers: Vec<i64> = line.split(',').map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [x, y] | [x, y, _] => Some(Point { x, y }),
        _ => None,
    }
}

/// What follows the comma, in a line that begins with a number and a comma.
fn after_number(line: &str) -> Option<&str> {
    line.split_once(',').filter(|(first, _)| first.trim().parse::<i64>().is_ok()).map(|(_, rest)| rest.trim())
}

fn league_in(line: &str) -> Option<&str> {
    after_number(line).filter(|rest| rest.starts_with(char::is_alphabetic) && !rest.contains(','))
}

fn looks_like_a_move(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    let is_only_numbers = numbers >= 2 && !line.contains(|c: char| c.is_alphabetic() || c == '"');
    is_only_numbers || (after_number(line).is_some() && league_in(line).is_none())
}

fn is_data(line: &str) -> bool {
    let is_status = line.parse::<i8>().is_ok_and(|status| status.to_string() == line);
    is_status || looks_like_a_move(line) || league_in(line).is_some()
}

/// PSQ has no escapes, so a name that would read as data is written in quotes.
fn needs_quotes(name: &str) -> bool {
    let bare = name.trim_matches('"');
    bare.is_empty() || is_data(bare) || is_header(bare) || PEOPLE.contains(&bare)
}
