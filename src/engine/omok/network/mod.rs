//! The neural network that judges positions and ranks moves. `benches/train` makes its weights.
//!
//! Each empty cell adds up the weights of its four windows, and clips them: those are its features. Their sum over the
//! board goes through a hidden layer, which gives the position's value, and the weights that turn a cell's features
//! into its appeal as a move. All of it is in integers, so that every machine gets the same numbers.

mod evaluator;
pub mod window;

use std::array::from_fn;
use std::sync::LazyLock;

use strum::VariantArray;

pub use self::evaluator::Evaluator;
use self::window::Window;
use crate::rules::Side;
use crate::rules::omok::Rule;

/// A cell's features as one side sees it.
pub const CHANNELS: usize = 32;
/// The same weights give them for each side in turn.
pub const FEATURES: usize = 2 * CHANNELS;
pub const HIDDEN: usize = 32;
/// The hidden layer has a bias for each rule and side to move.
pub const CONTEXTS: usize = 2 * Rule::VARIANTS.len();

/// The integers that stand for 1: in features, in the layers' inputs and biases, and in their weights.
pub const FEATURE_ONE: i32 = 128;
pub const SIGNAL_ONE: i32 = 256;
pub const WEIGHT_ONE: i32 = 1024;
/// These limits keep every sum within its integer.
pub const MAX_FEATURE: i32 = 4 * FEATURE_ONE;
pub const MAX_SIGNAL: i32 = 16 * SIGNAL_ONE;
#[cfg(feature = "internals")]
pub const MAX_WEIGHT: i32 = 4 * WEIGHT_ONE;
/// What the features' sums over the board are divided by.
pub const POOLING: i32 = 16;

/// The value at which the odds of winning are e to 1.
#[cfg(feature = "internals")]
pub const VALUE_ONE: i32 = SIGNAL_ONE;
/// The appeal by which one move is twice as likely as another to be best.
pub const APPEAL_ONE: i32 = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Features([i16; FEATURES]);

struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    weights: [[i16; INPUTS]; OUTPUTS],
    biases: [i16; OUTPUTS],
}

pub struct Network {
    /// Black's channels, and then white's.
    windows: Box<[Features; Window::INDEXES]>,
    contexts: [[i16; HIDDEN]; CONTEXTS],
    hidden: Layer<FEATURES, HIDDEN>,
    value: Layer<HIDDEN, 1>,
    policy: Layer<HIDDEN, FEATURES>,
}

impl Network {
    /// Unpacked when it is first needed, so that a server without bots pays nothing for it.
    pub fn built_in() -> &'static Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));
        &NETWORK
    }

    /// Reads the fields in order, as little-endian 16-bit numbers. Windows are stored by row, as black sees them.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut numbers = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next = || numbers.next().expect("the weights fit the network");
        let rows: Vec<[i16; CHANNELS]> = (0..Window::ROWS).map(|_| from_fn(|_| next())).collect();
        let mut windows = vec![Features([0; _]); Window::INDEXES];
        for window in Window::all() {
            let views = [rows[window.row()], rows[window.with_colours_swapped().row()]];
            windows[window.index()].0.copy_from_slice(views.as_flattened());
        }
        Self {
            windows: windows.try_into().ok().expect("there is one for each index"),
            contexts: from_fn(|_| from_fn(|_| next())),
            hidden: Layer::read(&mut next),
            value: Layer::read(&mut next),
            policy: Layer::read(&mut next),
        }
    }

    #[inline(always)]
    fn weights(&self, window: Window) -> &[i16; FEATURES] {
        &self.windows[window.index()].0
    }
}

pub fn context(rule: Rule, mover: Side) -> usize {
    2 * rule as usize + mover as usize
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    fn read(next: &mut impl FnMut() -> i16) -> Self {
        Self { weights: from_fn(|_| from_fn(|_| next())), biases: from_fn(|_| next()) }
    }

    #[inline(always)]
    fn output(&self, index: usize, inputs: &[i16; INPUTS]) -> i32 {
        (dot(&self.weights[index], inputs) >> WEIGHT_ONE.ilog2()) + i32::from(self.biases[index])
    }
}

#[inline(always)]
fn dot<const LENGTH: usize>(left: &[i16; LENGTH], right: &[i16; LENGTH]) -> i32 {
    let mut sum = 0_i32;
    for index in 0..LENGTH {
        sum = sum.wrapping_add(i32::from(left[index]) * i32::from(right[index]));
    }
    sum
}
