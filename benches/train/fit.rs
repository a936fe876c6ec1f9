//! Gradient descent, with Adam.

use std::f32::consts::PI;
use std::thread;

use gridhall::internals::engine::omok::network::window::Window;
use gridhall::internals::engine::omok::network::{CHANNELS, MAX_WEIGHT, WEIGHT_ONE};

use crate::game::Game;
use crate::model::{Layers, Loss, Model, add, learn};
use crate::sample::{Sample, samples};
use crate::windows::{PARTS, Windows};

const BATCH: usize = 1024;
const THREADS: usize = 2;
const RATE: f32 = 0.004;
/// Draws each row's own part towards zero, so that a rare window is judged by those that are like it.
const OWN_PART_DECAY: f32 = 0.3;
const DECAY: f32 = 0.01;
/// One game in so many is kept out of the training, to measure the loss on.
const HELD_OUT: usize = 40;

pub fn fit(games: &[Game], epochs: usize) -> Model {
    let mut trainer = Trainer::new();
    let samples_of = |held_out: bool| -> Vec<Sample> {
        let games = games.iter().enumerate().filter(|(index, _)| index.is_multiple_of(HELD_OUT) == held_out);
        games.flat_map(|(_, game)| samples(game, &trainer.windows)).collect()
    };
    let (mut training, held_out) = (samples_of(false), samples_of(true));
    eprintln!("{} games, {} positions to learn from", games.len(), training.len());

    let batches = training.len() / BATCH;
    for epoch in 0..epochs {
        fastrand::shuffle(&mut training);
        for (index, batch) in training.chunks_exact(BATCH).enumerate() {
            let step = (epoch * batches + index) as f32;
            let warm_up = (step / 200.0).min(1.0);
            let cool_down = (1.0 + (PI * step / (epochs * batches) as f32).cos()) / 2.0;
            trainer.step(batch, RATE * warm_up * cool_down);
        }
        let [seen, unseen] = [&training[..held_out.len()], &held_out].map(|samples| trainer.mean_loss(samples));
        eprintln!("epoch {}: {seen}; held out: {unseen}", epoch + 1);
    }
    trainer.model
}

struct Trainer {
    windows: Windows,
    parts: Vec<[f32; CHANNELS]>,
    /// Its rows are worked out from the parts.
    model: Model,
    /// One for each number in the parts, and then in the layers.
    moments: Vec<Moments>,
}

/// Running means of a gradient and of its square.
#[derive(Clone, Copy, Default)]
struct Moments(f32, f32);

impl Trainer {
    fn new() -> Self {
        let random = |spread: f32| spread * (2.0 * fastrand::f32() - 1.0);
        let part = |index| std::array::from_fn(|_| if index < Window::ROWS { 0.0 } else { random(0.1) });
        let mut model = Model { layers: Layers::new(|| random(0.15)), ..Model::zero() };
        let moments = vec![Moments::default(); PARTS * CHANNELS + model.layers.numbers().count()];
        let mut trainer = Self { windows: Windows::new(), parts: (0..PARTS).map(part).collect(), model, moments };
        trainer.assemble_rows();
        trainer
    }

    fn step(&mut self, batch: &[Sample], rate: f32) {
        let mut gradients: Vec<Model> = thread::scope(|scope| {
            let shares = batch.chunks(BATCH / THREADS).map(|share| scope.spawn(|| gradient(&self.model, share).0));
            shares.collect::<Vec<_>>().into_iter().map(|thread| thread.join().expect("it does not panic")).collect()
        });
        let mut by_parts = vec![[0.0; CHANNELS]; PARTS];
        let mut by_layers = Layers::new(|| 0.0);
        for Model { rows, layers } in &mut gradients {
            by_layers.numbers().zip(layers.numbers()).for_each(|(sum, slope)| *sum += *slope);
            for (row, parts) in self.windows.parts.iter().enumerate() {
                for &part in parts {
                    add(&mut by_parts[part], &rows[row][..CHANNELS], 1.0);
                    add(&mut by_parts[part], &rows[usize::from(self.windows.swapped[row])][CHANNELS..], 1.0);
                }
            }
        }

        let (for_parts, for_layers) = self.moments.split_at_mut(PARTS * CHANNELS);
        for (index, moments) in for_parts.chunks_exact_mut(CHANNELS).enumerate() {
            let decay = if index < Window::ROWS { OWN_PART_DECAY } else { DECAY };
            for ((weight, slope), moments) in self.parts[index].iter_mut().zip(by_parts[index]).zip(moments) {
                moments.descend(weight, slope, rate, decay);
            }
        }
        for ((weight, slope), moments) in self.model.layers.numbers().zip(by_layers.numbers()).zip(for_layers) {
            moments.descend(weight, *slope, rate, DECAY);
        }
        self.assemble_rows();
    }

    fn assemble_rows(&mut self) {
        for (row, parts) in self.windows.parts.iter().enumerate() {
            // A cell with no stone in sight must have no features, so that a board's size does not matter.
            if self.windows.is_bare(row as u16) {
                self.parts[row] = self.parts[row].map(|weight| weight.min(0.0));
            }
            let mut sum = [0.0; CHANNELS];
            parts.iter().for_each(|&part| add(&mut sum, &self.parts[part], 1.0));
            self.model.rows[row][..CHANNELS].copy_from_slice(&sum);
            self.model.rows[usize::from(self.windows.swapped[row])][CHANNELS..].copy_from_slice(&sum);
        }
    }

    fn mean_loss(&self, samples: &[Sample]) -> String {
        let Loss { value, policy } = gradient(&self.model, samples).1;
        format!("value {:.5}, policy {:.4}", value / samples.len() as f32, policy / samples.len() as f32)
    }
}

impl Moments {
    fn descend(&mut self, weight: &mut f32, slope: f32, rate: f32, decay: f32) {
        const LIMIT: f32 = (MAX_WEIGHT / WEIGHT_ONE) as f32;
        // The small terms keep an unused weight's numbers out of the range where the processor is slow.
        self.0 += 0.1 * (slope + 1e-12 - self.0);
        self.1 += 0.002 * (slope * slope + 1e-12 - self.1);
        *weight = (*weight - rate * (self.0 / (self.1.sqrt() + 0.002) + decay * *weight)).clamp(-LIMIT, LIMIT);
    }
}

fn gradient(model: &Model, samples: &[Sample]) -> (Model, Loss) {
    let (mut gradient, mut loss, mut features) = (Model::zero(), Loss::default(), Vec::new());
    for sample in samples {
        learn(model, sample, &mut gradient, &mut loss, &mut features);
    }
    (gradient, loss)
}
