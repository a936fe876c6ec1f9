//! A game's opening, in which a player may place stones of both colours, and the two may change seats.

use super::{Decision, Event, EventKind, Game, Refusal, Timestamp};
use crate::rules::Side;
use crate::rules::omok::swap2::{Choice, OpeningRule, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    step: Option<Step>,
    /// How many stones it has placed.
    stones: u8,
    has_swapped: bool,
}

impl Opening {
    pub fn under(rule: Option<OpeningRule>) -> Self {
        Self { step: rule.map(|OpeningRule::Swap2| Step::PlaceThree), stones: 0, has_swapped: false }
    }
}

impl Game {
    pub fn opening_step(&self) -> Option<Step> {
        self.opening.step.filter(|_| self.end.is_none())
    }

    /// The seat that the player now in `side` began in. Given a starting seat, it gives the present one.
    pub fn starting_side(&self, side: Side) -> Side {
        if self.opening.has_swapped { side.other() } else { side }
    }

    /// The seat that acts next, if the game goes on.
    pub(super) fn side_to_act(&self) -> Side {
        self.opening.step.map_or_else(|| self.board.turn(), Step::seat)
    }

    pub(super) fn moves_since_opening(&self) -> usize {
        self.board.played().len() - usize::from(self.opening.stones)
    }

    pub(super) fn check_stone_is_due(&self) -> Result<(), Refusal> {
        match self.opening.step {
            Some(step) if !step.places_stones() => Err(Refusal::WrongStep(Some(step))),
            _ => Ok(()),
        }
    }

    pub(super) fn choose(&self, caller: Option<Side>, choice: Choice, now: Timestamp) -> Result<Decision, Refusal> {
        let step = self.opening.step.ok_or(Refusal::WrongStep(None))?;
        let side = self.check_turn(caller)?;
        if !step.allows(choice) {
            return Err(Refusal::WrongStep(Some(step)));
        }
        Ok(Decision::Record(Event::new(now, Some(side), EventKind::Choose(choice))))
    }

    /// Call it once a stone is on the board. It says whether that was all that its player had to do.
    pub(super) fn note_stone_in_opening(&mut self) -> bool {
        let Some(step) = self.opening.step else { return true };
        self.opening.stones += 1;
        let next = step.after_placing(self.opening.stones.into());
        self.opening.step = next.or(Some(step));
        next.is_some()
    }

    pub(super) fn note_choice(&mut self, chooser: Side, choice: Choice) {
        self.opening.step = (choice == Choice::PlaceTwo).then_some(Step::PlaceTwo);
        if choice.colour() == Some(chooser.other()) {
            self.opening.has_swapped = true;
            self.players.reverse();
            self.clocks.iter_mut().for_each(|clocks| clocks.swap());
        }
    }
}
