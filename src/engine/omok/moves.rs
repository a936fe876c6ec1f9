//! Which moves are worth a look.

use std::cmp::Reverse;

use super::pattern::{Pattern, REACH};
use super::position::{Position, Spot};
use super::shape::Threat;

/// The legal moves that do not lose at once, the most promising first.
pub fn candidates(position: &Position) -> Vec<Spot> {
    let mover = position.turn();
    let opponent = position.turn().other();
    let spots = if let Some(block) = position.find(opponent, Threat::Five) {
        vec![block]
    } else if let Some(threat) = position.find(opponent, Threat::OpenFour) {
        let mut spots = defences(position, threat);
        spots.extend(position.forcing(mover));
        spots
    } else {
        let near_stones = |&spot: &Spot| {
            position.is_empty(spot)
                && [mover, opponent].iter().any(|&side| position.shape_score(spot, side).threat > Threat::Remote)
        };
        position.busy_spots().filter(near_stones).collect()
    };
    let legal = spots.into_iter().filter(|&spot| position.allows(spot));
    let mut ranked: Vec<_> = legal.map(|spot| (Reverse(position.priority(spot)), spot as u16)).collect();
    ranked.sort_unstable();
    ranked.dedup();
    ranked.into_iter().map(|(_, spot)| spot.into()).collect()
}

/// The spots that might stop the opponent making an open four on `threat`.
fn defences(position: &Position, threat: Spot) -> Vec<Spot> {
    let opponent = position.turn().other();
    let makes_four = |spot, direction: usize| position.shape(spot, opponent).patterns()[direction] >= Pattern::Four;
    let mut spots = vec![threat];
    for (direction, stride) in position.strides().into_iter().enumerate() {
        if makes_four(threat, direction) {
            let line = (1 - REACH..REACH).map(|steps| threat.wrapping_add_signed(steps * stride));
            // Where the rule bans a shape, the stone that completes a five may not make a four alone.
            spots.extend(line.filter(|&spot| {
                position.is_empty(spot) && (makes_four(spot, direction) || position.shape_score(spot, opponent).suspect)
            }));
        }
    }
    spots
}
