//! The engine's network in floating point, with its gradients.

use std::array::from_fn;
use std::f32::consts::LN_2;

use gridhall::internals::engine::omok::network::window::Window;
use gridhall::internals::engine::omok::network::{
    CHANNELS, CONTEXTS, FEATURE_ONE, FEATURES, HIDDEN, MAX_FEATURE, MAX_SIGNAL, POOLING, SIGNAL_ONE, WEIGHT_ONE,
};
use multiversion::multiversion;

use crate::sample::{Sample, sigmoid};

const FEATURE_CAP: f32 = (MAX_FEATURE / FEATURE_ONE) as f32;
const SIGNAL_CAP: f32 = (MAX_SIGNAL / SIGNAL_ONE) as f32;
/// How much a wrong move counts, against a wrong value.
const POLICY_SHARE: f32 = 0.15;

type Features = [f32; FEATURES];

#[derive(Clone)]
pub struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    weights: [[f32; INPUTS]; OUTPUTS],
    biases: [f32; OUTPUTS],
}

#[derive(Clone)]
pub struct Layers {
    contexts: [[f32; HIDDEN]; CONTEXTS],
    hidden: Layer<FEATURES, HIDDEN>,
    value: Layer<HIDDEN, 1>,
    policy: Layer<HIDDEN, FEATURES>,
}

/// Holds either weights or their gradients.
#[derive(Clone)]
pub struct Model {
    /// The mover's channels, and then the opponent's.
    pub rows: Vec<Features>,
    pub layers: Layers,
}

/// Sums over samples.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub value: f32,
    pub policy: f32,
}

impl Model {
    pub fn zero() -> Self {
        Self { rows: vec![[0.0; _]; Window::ROWS], layers: Layers::new(|| 0.0) }
    }

    /// In the order that the engine reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Layers { contexts, hidden, value, policy } = &self.layers;
        let rows = self.rows.iter().map(|row| (&row[..CHANNELS], FEATURE_ONE));
        let contexts = [(contexts.as_flattened(), SIGNAL_ONE)];
        let fields = rows.chain(contexts).chain(hidden.fields()).chain(value.fields()).chain(policy.fields());
        let numbers = fields.flat_map(|(numbers, one)| numbers.iter().map(move |number| number * one as f32));
        numbers.flat_map(|number| (number.round() as i16).to_le_bytes()).collect()
    }
}

impl Layers {
    pub fn new(mut weight: impl FnMut() -> f32) -> Self {
        Self {
            contexts: [[0.0; _]; _],
            hidden: Layer::new(&mut weight),
            value: Layer::new(&mut weight),
            policy: Layer::new(&mut weight),
        }
    }

    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let layers = self.hidden.numbers().chain(self.value.numbers()).chain(self.policy.numbers());
        self.contexts.iter_mut().flatten().chain(layers)
    }
}

/// Runs a sample through the model, and adds to the gradient and the loss.
#[multiversion(targets("x86_64+avx2"))]
pub fn learn(model: &Model, sample: &Sample, gradient: &mut Model, loss: &mut Loss, features: &mut Vec<Features>) {
    let (layers, slopes) = (&model.layers, &mut gradient.layers);
    let mut pooled = [0.0; FEATURES];
    features.clear();
    for rows in &sample.cells {
        let mut cell = [0.0; FEATURES];
        for &row in rows {
            add(&mut cell, &model.rows[usize::from(row)], 1.0);
        }
        clip(&mut cell, FEATURE_CAP);
        add(&mut pooled, &cell, 1.0 / POOLING as f32);
        features.push(cell);
    }
    clip(&mut pooled, SIGNAL_CAP);
    let mut hidden = layers.hidden.forward(&pooled);
    add(&mut hidden, &layers.contexts[sample.context], 1.0);
    clip(&mut hidden, SIGNAL_CAP);

    let chance = sigmoid(layers.value.forward(&hidden)[0]);
    loss.value += (chance - sample.chance).powi(2);
    let mut by_hidden = layers.value.backward(&hidden, &[chance - sample.chance], &mut slopes.value);

    let taste = layers.policy.forward(&hidden);
    let mut errors = Vec::with_capacity(sample.candidates);
    for cell in &features[..sample.candidates] {
        errors.push(dot(cell, &taste) * LN_2);
    }
    softmax(&mut errors);
    loss.policy -= errors[0].max(1e-9).ln();
    errors[0] -= 1.0;
    let mut by_taste = [0.0; FEATURES];
    for (error, cell) in errors.iter_mut().zip(features.iter()) {
        *error *= POLICY_SHARE;
        add(&mut by_taste, cell, *error);
    }
    add(&mut by_hidden, &layers.policy.backward(&hidden, &by_taste, &mut slopes.policy), 1.0);

    unclip(&mut by_hidden, &hidden, SIGNAL_CAP);
    add(&mut slopes.contexts[sample.context], &by_hidden, 1.0);
    let mut by_pooled = layers.hidden.backward(&pooled, &by_hidden, &mut slopes.hidden);
    unclip(&mut by_pooled, &pooled, SIGNAL_CAP);
    for (index, (rows, cell)) in sample.cells.iter().zip(features.iter()).enumerate() {
        let mut by_cell = [0.0; FEATURES];
        add(&mut by_cell, &by_pooled, 1.0 / POOLING as f32);
        if let Some(&error) = errors.get(index) {
            add(&mut by_cell, &taste, error);
        }
        unclip(&mut by_cell, cell, FEATURE_CAP);
        for &row in rows {
            add(&mut gradient.rows[usize::from(row)], &by_cell, 1.0);
        }
    }
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    fn new(weight: &mut impl FnMut() -> f32) -> Self {
        Self { weights: from_fn(|_| from_fn(|_| weight())), biases: from_fn(|_| weight().abs()) }
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.iter_mut().flatten().chain(&mut self.biases)
    }

    /// Each with the integer that stands for 1 in it.
    fn fields(&self) -> [(&[f32], i32); 2] {
        [(self.weights.as_flattened(), WEIGHT_ONE), (&self.biases, SIGNAL_ONE)]
    }

    #[inline(always)]
    fn forward(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        let mut outputs = self.biases;
        for (output, weights) in outputs.iter_mut().zip(&self.weights) {
            *output += dot(weights, inputs);
        }
        outputs
    }

    /// Turns the loss's slope by each output into its slope by each input, and adds to the layer's own gradient.
    #[inline(always)]
    fn backward(&self, inputs: &[f32; INPUTS], by_outputs: &[f32; OUTPUTS], gradient: &mut Self) -> [f32; INPUTS] {
        let mut by_inputs = [0.0; INPUTS];
        add(&mut gradient.biases, by_outputs, 1.0);
        for (output, &slope) in by_outputs.iter().enumerate() {
            add(&mut gradient.weights[output], inputs, slope);
            add(&mut by_inputs, &self.weights[output], slope);
        }
        by_inputs
    }
}

#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32], times: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * times;
    }
}

/// In eight lanes, since the compiler may not reorder a sum of floats to use vector instructions.
#[inline(always)]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    lanes.iter().sum()
}

#[inline(always)]
fn clip(numbers: &mut [f32], cap: f32) {
    for number in numbers {
        *number = number.clamp(0.0, cap);
    }
}

/// A number that was clipped passes no slope back.
#[inline(always)]
fn unclip(slopes: &mut [f32], clipped: &[f32], cap: f32) {
    for (slope, &number) in slopes.iter_mut().zip(clipped) {
        *slope = if (number > 0.0) & (number < cap) { *slope } else { 0.0 };
    }
}

fn softmax(logits: &mut [f32]) {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    // The floor keeps products of tiny numbers out of the range where the processor is slow.
    logits.iter_mut().for_each(|logit| *logit = (*logit - top).max(-20.0).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|odds| *odds /= total);
}
