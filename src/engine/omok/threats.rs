//! Threat search beyond fours: a win in which every move is a three, or would win by fours if it were ignored.
//! It finds the quiet-looking wins that alpha-beta prunes.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::budget::Budget;
use super::layout::Spot;
use super::network::{Evaluator, Network};
use super::pattern::Pattern;
use super::position::Position;
use super::shape::Threat;
use super::{fours, moves};

/// Before the closing run of fours.
const MAX_THREATS: u8 = 8;

/// The first move of the win that takes the fewest threats.
pub fn shortest_win(position: &mut Position, budget: &mut Budget) -> Option<Spot> {
    let evaluator = Evaluator::new(Network::built_in(), position);
    let mut attack = Attack { position, budget, evaluator, known: HashMap::new() };
    (1..=MAX_THREATS).find_map(|threats| attack.winning_threat(threats))
}

struct Attack<'a> {
    position: &'a mut Position,
    budget: &'a mut Budget,
    evaluator: Evaluator,
    /// With the attacker to move: the most threats that were allowed, and whether they won.
    known: HashMap<u64, (u8, bool)>,
}

impl Attack<'_> {
    fn attacker_wins(&mut self, threats: u8) -> bool {
        let hash = self.position.hash();
        let wins = match self.known.get(&hash).copied() {
            Some((tried, won)) if won || tried >= threats => return won,
            None if self.wins_by_fours() => true,
            _ => self.winning_threat(threats).is_some(),
        };
        self.known.insert(hash, (threats, wins));
        wins
    }

    fn winning_threat(&mut self, threats: u8) -> Option<Spot> {
        let attacker = self.position.turn();
        if let Some(block) = self.position.find(attacker.other(), Threat::Five) {
            // It uses up no threat: the one before it may still stand.
            return (self.position.allows(block) && self.after(block, |attack| attack.defender_loses(threats)))
                .then_some(block);
        }
        let threats = threats.checked_sub(1)?;
        let mut spots = moves::candidates(self.position);
        spots.retain(|&spot| self.position.shape(spot, attacker).lines_from(Pattern::Two) > 0);
        self.best_first(spots).into_iter().find(|&spot| self.after(spot, |attack| attack.defender_loses(threats)))
    }

    fn defender_loses(&mut self, threats: u8) -> bool {
        let defender = self.position.turn();
        if moves::plain_win(self.position).is_some() {
            return false;
        }
        if !self.position.has(defender.other(), Threat::Five) {
            self.position.pass();
            let is_threatened = self.wins_by_fours();
            self.position.pass();
            if !is_threatened {
                return false;
            }
        }
        let defences = self.best_first(moves::candidates(self.position));
        defences.into_iter().all(|spot| self.after(spot, |attack| attack.attacker_wins(threats)))
    }

    fn wins_by_fours(&mut self) -> bool {
        fours::quick_win(self.position, self.budget).is_some()
    }

    /// Nothing is proven once the budget is spent.
    fn after(&mut self, spot: Spot, is_won: impl FnOnce(&mut Self) -> bool) -> bool {
        if self.budget.is_spent() {
            return false;
        }
        self.budget.spend();
        self.position.play(spot);
        let is_won = is_won(self);
        self.position.undo();
        is_won
    }

    fn best_first(&mut self, spots: Vec<Spot>) -> Vec<Spot> {
        let mut appeals = Vec::new();
        self.evaluator.appeals(self.position, &spots, &mut appeals);
        let mut rated: Vec<_> = appeals.into_iter().zip(spots).collect();
        rated.sort_by_key(|&(appeal, _)| Reverse(appeal));
        rated.into_iter().map(|(_, spot)| spot).collect()
    }
}
