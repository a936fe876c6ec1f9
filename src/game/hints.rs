//! Who may have a hint, and about which position.

use super::{BadOption, Caller, Event, Game, Refusal};
use crate::rules::Board;
use crate::rules::omok::swap2::Step;

/// A position to advise on, apart from its game.
pub enum Question {
    Present(Board, Option<Step>),
    /// The game at its start, and the events that lead to the position.
    Past(Box<Game>, Vec<Event>),
}

impl Question {
    /// A replay can be long, so this is for another thread.
    pub fn into_position(self) -> (Board, Option<Step>) {
        match self {
            Self::Present(board, step) => (board, step),
            Self::Past(mut game, events) => {
                events.into_iter().for_each(|event| game.apply(event));
                let step = game.opening_step();
                (game.board, step)
            }
        }
    }
}

impl Game {
    /// For the person to move.
    pub fn ask_for_hint(&self, caller: Caller) -> Result<Question, Refusal> {
        let side = self.acting_side(caller)?;
        if self.is_between_two_online() {
            return Err(Refusal::HintNotAllowed);
        }
        if !self.setup.hints && self.end.is_none() {
            return Err(Refusal::HintsOff);
        }
        self.check_playing()?;
        self.check_turn(side)?;
        Ok(Question::Present(self.board.clone(), self.opening_step()))
    }

    /// For anyone, once nothing that it says can change the result.
    pub fn ask_for_review(&self, version: u32) -> Result<Question, Refusal> {
        if self.end.is_none() {
            return Err(match (self.is_between_two_online(), self.setup.hints) {
                (true, _) => Refusal::HintNotAllowed,
                (false, false) => Refusal::HintsOff,
                (false, true) => Refusal::GameNotOver("For a hint about the position now, leave version out."),
            });
        }
        let past_the_end = || {
            BadOption::invalid(
                "version",
                format!("version must be 0 to {}, which is this game's last.", self.version()),
            )
        };
        let events = self.events.get(..version as usize).ok_or_else(past_the_end)?;
        // A resignation, or a clock, ends a game and leaves its position as it was.
        let (played, ended) = events.split_at(events.iter().take_while(|event| event.ending.is_none()).count());
        if ended.first().is_some_and(|event| event.kind.cell().is_some()) {
            return Err(Refusal::NoMoveLeft { last: played.len() });
        }
        Ok(Question::Past(Box::new(Self::new(self.id, self.setup.clone())), played.to_vec()))
    }
}
