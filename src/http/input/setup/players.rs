//! Who sits where.

use serde_json::Value;

use crate::game::{Player, TokenHash};
use crate::http::Reply;
use crate::http::input::fields::{NAME, field};
use crate::http::input::shapes::{List, Whole, Word};
use crate::http::input::{Field, Fields, Given, Shape, Table, object_schema};
use crate::http::problem::Problem;
use crate::rules::{Seat, Settings};

pub const PLAYERS: Field<List<Entrant>> = field("players", List(Entrant), "In seat order. At most one is a bot.");
pub const SEAT: Field<Word<Seat>> =
    field("seat", Word::ANY, "Online, the creator's seat; by default the first that is not a bot's.");
const BOT: Field<Whole<u8>> = field("bot", Whole(1..=5), "A bot's level.");

pub struct Entrant;

impl Entrant {
    const FIELDS: Table = &[&NAME, &BOT];
}

impl Shape for Entrant {
    type Value = Player;

    fn read(&self, given: &Given) -> Reply<Player> {
        if given.is_null() {
            return Ok(Player::default());
        } else if given.string().is_some() {
            return Ok(Player { name: Some(NAME.shape.read(given)?), ..Player::default() });
        }
        let fields = Fields::inside(given, Self::FIELDS, r#"a player, such as {"name":"Ann"}, {"bot":3} or {}"#)?;
        Ok(Player { name: fields.get(&NAME)?, bot: fields.get(&BOT)?, ..Player::default() })
    }

    fn schema(&self) -> Value {
        object_schema(&[Self::FIELDS])
    }
}

/// One player for each seat, none of them seated yet.
pub fn read(fields: &Fields, settings: Settings) -> Reply<Vec<Player>> {
    let (mut players, seats) = (fields.get(&PLAYERS)?.unwrap_or_default(), settings.seats().len());
    if players.len() > seats {
        let detail = format!("players has {} entries, but {} takes at most {seats}.", players.len(), settings.kind());
        return Err(Problem::invalid(PLAYERS.name, detail));
    }
    players.resize(seats, Player::default());
    if players.iter().all(|player| player.bot.is_some()) {
        return Err(Problem::invalid(
            PLAYERS.name,
            format!("A game of {} needs a player who is not a bot.", settings.kind()),
        ));
    }
    Ok(players)
}

pub fn creator_seat(fields: &Fields, settings: Settings, players: &[Player]) -> Reply<usize> {
    let human_seats = || settings.seats().iter().zip(0..).filter(|&(_, index)| players[index].bot.is_none());
    let wanted = fields.get(&SEAT)?;
    let found = human_seats().find(|&(&seat, _)| wanted.is_none_or(|wanted| wanted == seat));
    found.map(|(_, index)| index).ok_or_else(|| {
        let choices: Vec<_> = human_seats().map(|(seat, _)| seat.to_string()).collect();
        Problem::invalid(SEAT.name, format!("In this game, seat must be {}.", choices.join(" or ")))
    })
}

/// Seats the bot and the creator. With no creator, as in a local game, it seats everyone.
pub fn seat(players: &mut [Player], creator: Option<(usize, TokenHash)>) {
    for (index, player) in players.iter_mut().enumerate() {
        player.token = creator.filter(|&(seat, _)| seat == index).map(|(_, token)| token);
        player.taken = creator.is_none() || player.bot.is_some() || player.token.is_some();
    }
}
