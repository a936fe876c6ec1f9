//! Noticing when the system clock jumps, by comparing it with the monotonic one. All times are in milliseconds.

const MIN_STEP: i64 = 1000;
/// A step that lasts this long is a correction, or the end of a sleep, and is believed.
const TRIAL: i64 = 10_000;

#[derive(Debug)]
pub struct StepFilter {
    /// What the system clock read when the monotonic one read zero, as far as it is believed.
    origin: i64,
    /// When the step that is now on trial began.
    doubted_since: Option<i64>,
    /// When each forward step was believed, and its size.
    forward_steps: Vec<(i64, i64)>,
}

impl StepFilter {
    pub fn new(origin: i64) -> Self {
        Self { origin, doubted_since: None, forward_steps: Vec::new() }
    }

    /// The time `span` ago. Time that a step skipped does not count as having passed.
    pub fn ago(&mut self, span: i64, monotonic: i64, wall: i64) -> i64 {
        let now = self.now(monotonic, wall);
        let recent = self.forward_steps.iter().rev().take_while(|&&(at, _)| monotonic - at < span);
        now - span - recent.map(|&(_, size)| size).sum::<i64>()
    }

    fn now(&mut self, monotonic: i64, wall: i64) -> i64 {
        let step = wall - monotonic - self.origin;
        if step.abs() < MIN_STEP {
            if self.doubted_since.take().is_some() {
                tracing::warn!("the system clock stepped back to where it was");
            }
            return wall;
        }
        let since = *self.doubted_since.get_or_insert_with(|| {
            tracing::warn!(seconds = step / 1000, "the system clock stepped; games will follow it if that lasts");
            monotonic
        });
        if monotonic - since < TRIAL {
            return self.origin + monotonic;
        }
        tracing::warn!(seconds = step / 1000, "the system clock's step has lasted, and games now follow it");
        self.origin += step;
        self.doubted_since = None;
        if step > 0 {
            self.forward_steps.push((monotonic, step));
        }
        wall
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: i64 = 3_600_000;

    #[test]
    fn a_short_step_is_ignored() {
        for step in [2 * HOUR, -2 * HOUR] {
            let mut filter = StepFilter::new(0);
            let readings = [(1000, 1000 + step), (2000, 2000 + step), (3000, 3000), (60_000, 60_000 + step)];
            assert_eq!(readings.map(|(monotonic, wall)| filter.ago(0, monotonic, wall)), [1000, 2000, 3000, 60_000]);
        }
    }

    #[test]
    fn a_lasting_step_is_followed_but_makes_nothing_older() {
        let mut filter = StepFilter::new(0);
        let mut ago = |span, monotonic| filter.ago(span, monotonic, monotonic + 2 * HOUR);
        assert_eq!([ago(0, 0), ago(0, TRIAL)], [0, TRIAL + 2 * HOUR]);
        assert_eq!(ago(HOUR, TRIAL + HOUR - 1), TRIAL - 1);
        assert_eq!(ago(HOUR, TRIAL + HOUR), TRIAL + 2 * HOUR);
    }
}
