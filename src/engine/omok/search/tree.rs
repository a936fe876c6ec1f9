//! The walk through the tree of moves. A score outside a node's window is only a bound.

use super::node::{Node, is_defending};
use super::order::{Candidate, MoveList};
use super::{Choice, Search};
use crate::engine::omok::layout::Spot;
use crate::engine::omok::score::{WIN, later};
use crate::engine::omok::shape::Threat;
use crate::engine::omok::table::{Bound, Entry};
use crate::engine::omok::{fours, moves};

impl Search<'_> {
    fn score(&mut self, node: Node) -> i32 {
        let mover = self.position.turn();
        if let Some(plies) = moves::plain_win(self.position) {
            self.refutation = self.position.find(mover, Threat::FourThree);
            return node.win_in(plies);
        }
        if let Some(block) = self.position.find(mover.other(), Threat::Five) {
            let score = self.block(node, block);
            self.refutation = None;
            return score;
        }
        // Any quicker win would be a plain one.
        if node.alpha >= node.win_in(5) {
            return node.alpha;
        }

        let hash = self.position.hash();
        let known = self.table.get(hash);
        self.refutation = known.and_then(|entry| entry.best());
        if let Some(score) = known.and_then(|entry| node.settled_by(entry)) {
            return score;
        }
        let mut entry = known.unwrap_or_else(|| Entry::judged(self.value()));
        let estimate = entry.estimate();
        if node.is_far_ahead(estimate, self.position) {
            self.table.put(hash, entry);
            return estimate;
        }
        if entry.is_only_judged() {
            let win = fours::quick_win(self.position, &mut self.budget);
            entry.settle(win.map(|win| (win.first, WIN - win.plies)));
            // A threat search that was cut short has shown nothing.
            if !self.budget.is_spent() {
                self.table.put(hash, entry);
            }
            if let Some(win) = win {
                self.refutation = Some(win.first);
                return node.win_in(win.plies);
            }
        }
        if node.is_leaf() || node.is_far_behind(estimate) { estimate } else { self.try_moves(node, entry) }
    }

    /// The answer to a four is no choice, and so costs no depth.
    fn block(&mut self, node: Node, spot: Spot) -> i32 {
        if self.position.count(self.position.turn().other(), Threat::Five) > 1 || !self.position.allows(spot) {
            return -node.win_in(2);
        }
        self.budget.spend();
        self.position.play(spot);
        let score = -self.score(node.child(node.depth, node.beta, !node.expects_cut));
        self.position.undo();
        score
    }

    pub(super) fn try_moves(&mut self, mut node: Node, mut entry: Entry) -> i32 {
        let remembered = entry.best().filter(|&spot| self.position.is_empty(spot));
        let mut list = None;
        let mut best = -WIN;
        entry.bound = Bound::AtMost;
        self.refutation = None;
        for rank in 0.. {
            let candidate = match remembered {
                // It is often enough, and then no others need be listed.
                Some(spot) if rank == 0 => Candidate { spot, surprise: 0 },
                _ if let Some(candidate) = self.next_candidate(node, &mut list, remembered) => candidate,
                _ => break,
            };
            if rank > 0
                && let Some(score) = node.gives_up_at(candidate, self.position, entry.value.into(), best)
            {
                best = score;
                break;
            }
            let score = self.try_move(node, candidate, rank);
            if self.budget.is_spent() {
                return 0;
            }
            best = best.max(score);
            if score > node.alpha {
                node.alpha = score;
                entry.set_best(candidate.spot);
                entry.bound = if score >= node.beta { Bound::AtLeast } else { Bound::Exact };
                if node.ply == 0 {
                    self.choice = Some(Choice { spot: candidate.spot, score });
                }
            }
            if score >= node.beta {
                self.order.reward(self.position, candidate.spot, list.as_ref(), node.depth);
                break;
            }
        }
        list.into_iter().for_each(|list| self.order.close(list));
        if best == -WIN {
            // There was no move: the board is full, or every defence is forbidden.
            return if is_defending(self.position) { -node.win_in(4) } else { 0 };
        }
        self.refutation = entry.best().filter(|_| entry.bound != Bound::AtMost);
        entry.score = later(best, node.ply) as i16;
        entry.depth = node.depth as i16;
        self.table.put(self.position.hash(), entry);
        best
    }

    fn next_candidate(&mut self, node: Node, list: &mut Option<MoveList>, tried: Option<Spot>) -> Option<Candidate> {
        let roots = (node.ply == 0).then_some(self.roots.as_slice());
        let list = list.get_or_insert_with(|| self.order.list(self.position, &mut self.evaluator, roots, tried));
        self.order.next(list, self.refutation)
    }

    /// A later move is expected to fail, so it must pass cheaper searches before it gets a full one.
    fn try_move(&mut self, node: Node, candidate: Candidate, rank: usize) -> i32 {
        let depth = node.depth_after(candidate, self.position);
        let reduction = node.reduction(candidate, rank, self.position);
        self.budget.spend();
        self.position.play(candidate.spot);
        let mut score;
        if rank == 0 {
            score = -self.score(node.child(depth, node.beta, !node.is_principal() && !node.expects_cut));
        } else {
            score = -self.score(node.child(depth - reduction, node.alpha + 1, true));
            if score > node.alpha && reduction > 0 && depth > 0 {
                score = -self.score(node.child(depth, node.alpha + 1, !node.expects_cut));
            }
            if score > node.alpha && score < node.beta {
                score = -self.score(node.child(depth, node.beta, false));
            }
        }
        self.position.undo();
        score
    }
}
