//! Threat search: a win by fours alone, each of which leaves the defender one reply.

use std::collections::HashMap;

use super::budget::Budget;
use super::position::{Position, Spot};
use super::shape::Threat;

#[derive(Clone, Copy)]
pub struct Win {
    pub first: Spot,
    /// Moves by both sides, the five included.
    pub plies: i32,
}

/// Looks only at fours that build on the one before: cheap enough for every leaf of a search.
pub fn quick_win(position: &mut Position, budget: &mut Budget) -> Option<Win> {
    Attack { position, budget, failures: None }.win(10, None)
}

/// Looks at every order of fours, the shortest wins first.
pub fn shortest_win(position: &mut Position, budget: &mut Budget) -> Option<Win> {
    let mut attack = Attack { position, budget, failures: Some(HashMap::new()) };
    (0..=40).find_map(|fours| attack.win(fours, None))
}

struct Attack<'a> {
    position: &'a mut Position,
    budget: &'a mut Budget,
    /// For a full search: positions, and the most fours with which each is known not to win.
    failures: Option<HashMap<u64, u8>>,
}

impl Attack<'_> {
    fn win(&mut self, fours: u8, previous: Option<Spot>) -> Option<Win> {
        let position = &*self.position;
        let attacker = position.turn();
        let hash = position.hash();
        if let Some(first) = position.find(attacker, Threat::Five) {
            return Some(Win { first, plies: 1 });
        }
        if let Some(block) = position.find(attacker.other(), Threat::Five) {
            let keeps_initiative = position.threats(attacker.other(), Threat::Five) == 1
                && position.shape_score(block, attacker).threat >= Threat::Four;
            return keeps_initiative.then(|| self.strike(block, fours))?;
        }
        if let Some(first) = position.find(attacker, Threat::OpenFour) {
            return Some(Win { first, plies: 3 });
        }
        if fours == 0
            || self.budget.is_spent()
            || self.failures.as_ref().is_some_and(|known| known.get(&hash) >= Some(&fours))
        {
            return None;
        }

        let thorough = self.failures.is_some();
        let worth_trying = |&spot: &Spot| thorough || builds_on(position, previous, spot);
        let mut spots: Vec<Spot> = position.forcing(attacker).filter(worth_trying).collect();
        spots.sort_by_key(|&spot| -position.shape_score(spot, attacker).priority[0]);
        let win = spots.into_iter().find_map(|spot| self.strike(spot, fours));
        if let (None, Some(known)) = (win, &mut self.failures) {
            known.insert(hash, fours);
        }
        win
    }

    /// Plays a four and its forced reply, and goes on from there.
    fn strike(&mut self, spot: Spot, fours: u8) -> Option<Win> {
        if fours == 0 || !self.position.allows(spot) {
            return None;
        }
        let attacker = self.position.turn();
        self.budget.spend();
        self.position.play(spot);
        let block = self.position.find(attacker, Threat::Five);
        let plies = match block
            .filter(|&block| self.position.threats(attacker, Threat::Five) == 1 && self.position.allows(block))
        {
            None => Some(3),
            Some(block) => {
                self.budget.spend();
                self.position.play(block);
                let rest = self.win(fours - 1, Some(spot));
                self.position.undo();
                rest.map(|rest| rest.plies + 2)
            }
        };
        self.position.undo();
        plies.map(|plies| Win { first: spot, plies })
    }
}

/// Whether a four is in line with the one before, and starts something in another line.
fn builds_on(position: &Position, previous: Option<Spot>, spot: Spot) -> bool {
    let in_line = |previous: Spot| {
        let distance = previous.abs_diff(spot) as isize;
        position.strides().iter().any(|&stride| distance <= 4 * stride && distance % stride == 0)
    };
    let lines = position.shape(spot, position.turn()).patterns();
    let leads_on = lines.iter().filter(|&&line| line >= super::pattern::Pattern::Two).count() >= 2;
    // Where the block itself may be forbidden, even a lone four can win.
    (leads_on || position.rule().bans_double_three(position.turn().other())) && previous.is_none_or(in_line)
}
