//! Random numbers that a seed repeats in every release. `docs/minesweeper.md` specifies them.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

pub struct SeededRng(ChaCha20Rng);

impl SeededRng {
    /// The purpose keeps the key apart from the seed's bare hash, which is public as the commitment.
    pub fn new(purpose: &str, seed: &str) -> Self {
        let key = Sha256::digest(format!("gridhall {purpose}:{seed}"));
        Self(ChaCha20Rng::from_seed(key.into()))
    }

    /// A number from 0 to `bound - 1`, each equally likely.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let fair_range = (1 << 32) / bound * bound;
        loop {
            let word = u64::from(self.0.next_u32());
            if word < fair_range {
                return (word % bound) as usize;
            }
        }
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }
}
