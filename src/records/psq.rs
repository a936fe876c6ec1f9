//! Piskvork's games: a header, `x,y,ms` for each move, then perhaps two names, `-1` and a league.

use super::{BadRecord, OmokRecord, bad_line, board_size, rule_named, rule_title};
use crate::game::{EventKind, Game};
use crate::rules::Point;
use crate::rules::omok::Settings;

pub fn read(text: &str) -> Result<OmokRecord, BadRecord> {
    let lines = text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || c.is_control()));
    let mut lines = lines.zip(1..).filter(|(line, _)| !line.is_empty()).peekable();
    let (header, number) = lines.next().unwrap_or(("", 1));
    if lines.peek().is_none() && header.matches(',').count() > 2 {
        return Err(bad_line(
            number,
            "the file has lost its line ends, as curl -d drops them. Use curl --data-binary @file.",
        ));
    }
    let mut record =
        OmokRecord { size: size_in(header).map_err(|fault| bad_line(number, fault))?, ..Default::default() };

    while let Some(at) = lines.next_if_map(|line| move_in(line.0).ok_or(line)) {
        record.moves.push(at);
    }
    let trailer: Vec<_> = lines.collect();

    if let Some((_, number)) = trailer.first().filter(|_| trailer.iter().any(|(line, _)| looks_like_a_move(line))) {
        return Err(bad_line(*number, "this is not a move. A move is x,y,ms, such as 8,8,0."));
    }
    for (name, (line, _)) in record.names.iter_mut().zip(trailer.iter().take_while(|(line, _)| !is_data(line))) {
        let unquoted = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        *name = Some(unquoted.filter(|name| needs_quotes(name)).unwrap_or(line).into());
    }
    record.rule = trailer.last().and_then(|(line, _)| rule_named(league_in(line)?));
    Ok(record)
}

pub fn write(game: &Game, settings: Settings) -> String {
    let size = settings.size;
    let centre = settings.size / 2 + 1;
    let mut lines = vec![format!("Piskvorky {size}x{size}, {centre}:{centre}, 0")];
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
    let names = game.players().iter().map(|player| player.name.clone().unwrap_or_default());
    if names.clone().any(|name| !name.is_empty()) {
        lines.extend(names.map(|name| if needs_quotes(&name) { format!("\"{name}\"") } else { name }));
    }
    lines.extend(["-1".into(), format!("0,{}", rule_title(settings.rule)), String::new()]);
    lines.join("\r\n")
}

fn size_in(header: &str) -> Result<u8, &'static str> {
    let title = header.split(',').next().unwrap_or_default().to_lowercase();
    let size = title.trim_start_matches(|c: char| !c.is_ascii_digit());
    if size.contains('x') { board_size(size, 'x') } else { Err("a PSQ file begins like Piskvorky 15x15, 11:11, 0.") }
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

/// PSQ has no escapes, so a missing name, or one that would read as data, is written in quotes.
fn needs_quotes(name: &str) -> bool {
    let bare = name.trim_matches('"');
    bare.is_empty() || is_data(bare)
}
