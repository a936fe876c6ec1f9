//! Who sits where in a new game.

use super::BadOption;
use crate::game::Player;
use crate::rules::{Seat, Settings};

/// One player for each seat.
pub fn fill_seats(mut players: Vec<Player>, settings: Settings) -> Result<Vec<Player>, BadOption> {
    let kind = settings.kind();
    let seats = settings.seats().len();
    if players.len() > seats {
        let why = format!("players has {} entries, but {kind} takes at most {seats}.", players.len());
        return Err(BadOption::invalid("players", why));
    }
    players.resize(seats, Player::default());
    if players.iter().all(|player| player.bot.is_some()) {
        return Err(BadOption::invalid("players", format!("A game of {kind} needs a player who is not a bot.")));
    }
    Ok(players)
}

/// The player in the seat that the creator asks for, or else in the first that is not a bot's.
pub fn creators_player(
    players: &mut [Player],
    wanted: Option<Seat>,
    settings: Settings,
) -> Result<&mut Player, BadOption> {
    let mut choices = Vec::new();
    for (player, &seat) in players.iter_mut().zip(settings.seats()) {
        if player.bot.is_some() {
            continue;
        }
        if wanted.is_none_or(|wanted| wanted == seat) {
            return Ok(player);
        }
        choices.push(seat.to_string());
    }
    Err(BadOption::invalid("seat", format!("In this game, seat must be {}.", choices.join(" or "))))
}
