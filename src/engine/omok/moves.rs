//! Which moves are worth a look, and which win with no need to look.

use super::layout::Spot;
use super::pattern::{Pattern, REACH};
use super::position::Position;
use super::shape::Threat;

/// Replaces `spots` with the legal moves that are near a stone, and do not lose at once.
pub fn find_candidates(position: &Position, spots: &mut Vec<Spot>) {
    let mover = position.turn();
    let opponent = mover.other();
    spots.clear();
    if let Some(block) = position.find(opponent, Threat::Five) {
        spots.push(block);
    } else if let Some(threat) = position.find(opponent, Threat::OpenFour) {
        spots.extend(defences(position, threat).filter(|&spot| position.threat(spot, mover) < Threat::Four));
        spots.extend(position.fours(mover));
    } else {
        // Stones lie too irregularly for a branch to be predicted, so every spot is written, and some are kept.
        spots.resize(position.layout().length(), 0);
        let mut kept = 0;
        for spot in position.layout().inside() {
            spots[kept] = spot;
            kept += usize::from(position.is_in_play(spot));
        }
        spots.truncate(kept);
    }
    if position.rule().bans_double_three(mover) {
        spots.retain(|&spot| position.allows(spot));
    }
}

pub fn candidates(position: &Position) -> Vec<Spot> {
    let mut spots = Vec::new();
    find_candidates(position, &mut spots);
    spots
}

/// The spots that might stop the opponent making an open four on `threat`.
fn defences(position: &Position, threat: Spot) -> impl Iterator<Item = Spot> {
    let opponent = position.turn().other();
    let makes_four =
        move |spot, direction: usize| position.shape(spot, opponent).patterns()[direction] >= Pattern::Four;
    // Where the rule bans a shape, the stone that completes a five may not make a four alone.
    let is_suspect = move |spot| position.shape(spot, opponent).is_suspect(position.rule(), opponent);
    let lines = position.layout().strides().into_iter().enumerate();
    let in_line =
        lines.filter(move |&(direction, _)| makes_four(threat, direction)).flat_map(move |(direction, stride)| {
            let line = (1 - REACH..REACH).map(move |steps| threat.wrapping_add_signed(steps * stride));
            line.filter(move |&spot| {
                spot != threat && position.is_empty(spot) && (makes_four(spot, direction) || is_suspect(spot))
            })
        });
    in_line.chain([threat])
}

/// Every legal move, from the centre outwards.
pub fn legal(position: &Position) -> Vec<Spot> {
    let layout = position.layout();
    let centre = i64::from(layout.grid.width / 2 + 1);
    let mut cells: Vec<_> = layout.grid.cells().collect();
    cells.sort_by_cached_key(|&cell| {
        let point = layout.grid.point(cell);
        (point.x - centre).pow(2) + (point.y - centre).pow(2)
    });
    let spots = cells.into_iter().map(|cell| layout.spot(cell));
    spots.filter(|&spot| position.is_empty(spot) && position.allows(spot)).collect()
}

/// For an empty board, a dead one, or a lost game whose only block is forbidden.
pub fn last_resort(position: &Position) -> Option<Spot> {
    let side = position.turn();
    let urgency = |spot| position.threat(spot, side).max(position.threat(spot, side.other()));
    legal(position).into_iter().min_by_key(|&spot| std::cmp::Reverse(urgency(spot)))
}

/// The moves to a win that the side to move has whatever the reply, if one shows without searching.
pub fn plain_win(position: &Position) -> Option<i32> {
    let mover = position.turn();
    let opponent = mover.other();
    if position.has(mover, Threat::Five) {
        Some(1)
    } else if position.has(opponent, Threat::Five) {
        None
    } else if position.has(mover, Threat::OpenFour) {
        Some(3)
    } else {
        // Under a ban a three may be false, so it has to be played out.
        let double_threat = position.has(mover, Threat::FourThree) || position.has(mover, Threat::DoubleThree);
        (double_threat && !position.can_make_four(opponent) && !position.rule().bans_double_three(mover)).then_some(5)
    }
}
