//! Draws and takebacks. Only two people online need each other's consent.

use super::{Decision, Event, EventKind, Game, OfferType, Refusal, Timestamp};
use crate::rules::{Ending, Reason, Side};

impl Game {
    pub(super) fn make_offer(&self, side: Option<Side>, offer: OfferType, now: Timestamp) -> Result<Decision, Refusal> {
        let Some(side) = side.filter(|_| self.is_between_two_online()) else {
            let bot_declines = side.is_some() && offer == OfferType::Draw;
            return if bot_declines { Ok(Decision::Unchanged) } else { self.grant(offer, side, side, now) };
        };
        match self.offered_by(offer) {
            Ok(asker) if asker == side => return Ok(Decision::Unchanged),
            Ok(asker) => return self.grant(offer, Some(asker), Some(side), now),
            Err(_) => {}
        }
        if offer == OfferType::Takeback {
            self.moves_to_take_back(Some(side))?;
        }
        if self.offered_this_move[side] {
            return Err(Refusal::OfferLimit);
        }
        Ok(Decision::Record(Event::new(now, Some(side), EventKind::Offer(offer))))
    }

    pub(super) fn accept_offer(
        &self,
        side: Option<Side>,
        offer: OfferType,
        now: Timestamp,
    ) -> Result<Decision, Refusal> {
        let asker = Some(self.offered_by(offer)?);
        if asker == side { Err(Refusal::NoOffer(offer)) } else { self.grant(offer, asker, side, now) }
    }

    pub(super) fn offered_by(&self, offer: OfferType) -> Result<Side, Refusal> {
        self.offer.filter(|&(open, _)| open == offer).map(|(_, side)| side).ok_or(Refusal::NoOffer(offer))
    }

    fn grant(
        &self,
        offer: OfferType,
        asker: Option<Side>,
        by: Option<Side>,
        now: Timestamp,
    ) -> Result<Decision, Refusal> {
        Ok(Decision::Record(match offer {
            OfferType::Draw => Event::new(now, by, EventKind::Draw).ending(Ending::new(Reason::Agreed, None)),
            OfferType::Takeback => {
                let moves = self.moves_to_take_back(asker)?;
                Event::new(now, by, EventKind::Takeback { moves, lost_ms: self.increments_to_lose_ms(moves, now) })
            }
        }))
    }

    /// A takeback undoes one move of a side at most.
    fn increments_to_lose_ms(&self, moves: u8, now: Timestamp) -> [u32; 2] {
        let mut lost_ms = [0; 2];
        let Some(clocks) = self.clocks else { return lost_ms };
        let undone = (0..self.board.played().len()).rev().take(moves.into());
        for side in undone.filter(|&index| self.earned_increment(index)).map(|index| self.board.mover(index)) {
            lost_ms[side] = clocks.increment_to_lose_ms(side, now);
        }
        lost_ms
    }

    /// As many as return to the asker's last turn. With no asker, one.
    fn moves_to_take_back(&self, asker: Option<Side>) -> Result<u8, Refusal> {
        let moves = if asker == Some(self.board.turn()) { 2 } else { 1 };
        if self.moves_since_opening() < usize::from(moves) { Err(Refusal::NothingToTakeBack) } else { Ok(moves) }
    }
}
