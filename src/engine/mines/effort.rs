//! How much work and memory one stage of a hint may take.

/// About a tenth of a second.
const STEPS: usize = 20_000_000;
/// As counted, which leaves out what vectors keep in reserve.
const BYTES: usize = 6 << 20;

pub struct Effort {
    steps: usize,
    bytes: usize,
}

impl Effort {
    pub fn new() -> Self {
        Self { steps: STEPS, bytes: BYTES }
    }

    pub fn spend(&mut self, steps: usize) -> Option<()> {
        take(&mut self.steps, steps)
    }

    pub fn allocate(&mut self, bytes: usize) -> Option<()> {
        take(&mut self.bytes, bytes)
    }

    /// Says that all that was allocated has been dropped.
    pub fn free(&mut self) {
        self.bytes = BYTES;
    }
}

fn take(left: &mut usize, amount: usize) -> Option<()> {
    let rest = left.checked_sub(amount);
    *left = rest.unwrap_or(0);
    rest.map(drop)
}
