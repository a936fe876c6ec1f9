//! Fits the omok engine's weights to its own matches, and prints a new `weights.rs`.
//!
//! `cargo bench --features internals --bench tune -- GAMES NODES SEED > weights.rs`

use engine::omok::budget::Budget;
use engine::omok::pattern::Pattern;
use engine::omok::position::{Position, Spot};
use engine::omok::search::{FORCED, plain_win};
use engine::omok::shape::{Shape, Threat};
use engine::omok::{fours, moves, searched_move, weights};
use gridhall::internals::{engine, rules};
use rules::omok::Rule;
use rules::{Grid, Point, SeededRng, Side, Stones};
use strum::VariantArray;

const PATTERNS: usize = Pattern::VARIANTS.len();
const TEMPO: usize = 2 * PATTERNS * PATTERNS;
/// The score at which the odds of winning are e to 1.
const SCORE_SCALE: f32 = 200.0;
/// The priority by which one move is e times as likely as another to be best.
const PRIORITY_SCALE: f32 = 100.0;

/// Which weights apply, and how many times each.
type Features = Vec<(u16, f32)>;

/// A position, and the chance that the side to move wins it.
struct Outlook(Features, f32);

/// Some moves, of which the search chose the first.
struct Preference(Vec<Features>);

fn main() {
    let numbers: Vec<u64> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let [games, nodes, seed] = numbers[..] else {
        return eprintln!("Give the number of games, the nodes for a move and a seed.");
    };
    let rng = &mut SeededRng::new("tuning", &seed.to_string());
    let mut outlooks = Vec::new();
    let mut preferences = Vec::new();
    for game in 0..games {
        let rule = if game % 3 == 0 { Rule::Standard } else { Rule::Freestyle };
        play(rule, nodes, rng, &mut outlooks, &mut preferences);
    }
    eprintln!("{} positions and {} choices", outlooks.len(), preferences.len());

    let value_scale = SCORE_SCALE * weights::VALUE_SCALE as f32;
    let mut values = current(weights::VALUE, value_scale);
    values[TEMPO] = weights::TEMPO as f32 / value_scale;
    fit(&mut values, &outlooks, 0.002, rng, |weights, Outlook(features, chance)| {
        let error = sigmoid(dot(weights, features)) - chance;
        features.iter().map(|&(index, count)| (index, error * count)).collect()
    });
    let mut priorities = current(weights::PRIORITY, PRIORITY_SCALE);
    fit(&mut priorities, &preferences, 0.02, rng, |weights, Preference(moves)| {
        let odds: Vec<f32> = moves.iter().map(|features| dot(weights, features).exp()).collect();
        let total: f32 = odds.iter().sum();
        let errors = odds.iter().enumerate().map(|(rank, odds)| odds / total - f32::from(rank == 0));
        errors
            .zip(moves)
            .flat_map(|(error, features)| features.iter().map(move |&(index, count)| (index, error * count)))
            .collect()
    });

    println!("//! Weights for each pair of patterns on one cell. `benches/tune.rs` writes this file.\n");
    println!("/// A row for the stronger pattern, and a column for the weaker.");
    println!("pub type PairWeights = [&'static [i16]; {PATTERNS}];\n");
    println!("pub const VALUE_SCALE: i32 = {};", weights::VALUE_SCALE);
    println!("pub const TEMPO: i32 = {:.0};", values[TEMPO] * value_scale);
    print_tables("For the side to move, and for the other.", "VALUE", &values, value_scale);
    print_tables("For making a shape, and for blocking it.", "PRIORITY", &priorities, PRIORITY_SCALE);
}

fn play(rule: Rule, nodes: u64, rng: &mut SeededRng, outlooks: &mut Vec<Outlook>, preferences: &mut Vec<Preference>) {
    let mut position = Position::new(rule, &opening(rng));
    let mut seen = Vec::new();
    let mut winner = None;
    while position.stones().played().len() < 120 {
        let side = position.turn();
        if plain_win(&position).is_some() || fours::quick_win(&mut position, &mut Budget::nodes(nodes)).is_some() {
            winner = Some(side);
            break;
        }
        let Some(choice) = searched_move(&mut position, Budget::nodes(nodes), rng) else { break };
        if position.threats(side.other(), Threat::Five) == 0 {
            seen.push((side, position_features(&position), sigmoid(choice.score as f32 / SCORE_SCALE)));
            if choice.score > -FORCED {
                let others = moves::candidates(&position).into_iter().filter(|&spot| spot != choice.spot);
                let spots = [choice.spot].into_iter().chain(others).take(48);
                preferences.push(Preference(spots.map(|spot| move_features(&position, spot)).collect()));
            }
        }
        position.play(choice.spot);
    }
    for (side, features, expected) in seen {
        let result = winner.map_or(0.5, |winner: Side| f32::from(winner == side));
        outlooks.push(Outlook(features, 0.3 * result + 0.7 * expected));
    }
}

/// A few stones close together, anywhere on the board.
fn opening(rng: &mut SeededRng) -> Stones {
    let grid = Grid::square(15);
    let mut stones = Stones::new(grid);
    let left = rng.below(9) as i64;
    let top = rng.below(9) as i64;
    for _ in 0..2 + rng.below(6) {
        let at = Point { x: left + 1 + rng.below(7) as i64, y: top + 1 + rng.below(7) as i64 };
        if let Some(cell) = grid.cell(at).ok().filter(|&cell| stones.owner(cell).is_none()) {
            stones.play(cell);
        }
    }
    stones
}

fn shape_features(shape: Shape, table: usize) -> impl Iterator<Item = usize> {
    // Cells far from any stone stay at zero, or a larger board would change every score.
    let pairs = shape.pairs().into_iter().filter(|&(stronger, _)| stronger >= Pattern::Two);
    pairs.map(move |(stronger, weaker)| (table * PATTERNS + stronger as usize) * PATTERNS + weaker as usize)
}

fn position_features(position: &Position) -> Features {
    let mut counts = vec![0.0; TEMPO + 1];
    counts[TEMPO] = 1.0;
    for spot in position.busy_spots().filter(|&spot| position.is_empty(spot)) {
        shape_features(position.shape(spot, position.turn()), 0).for_each(|index| counts[index] += 1.0);
        shape_features(position.shape(spot, position.turn().other()), 1).for_each(|index| counts[index] -= 1.0);
    }
    (0..).zip(counts).filter(|&(_, count)| count != 0.0).collect()
}

fn move_features(position: &Position, spot: Spot) -> Features {
    let own = shape_features(position.shape(spot, position.turn()), 0);
    own.chain(shape_features(position.shape(spot, position.turn().other()), 1))
        .map(|index| (index as u16, 1.0))
        .collect()
}

/// Gradient descent on batches drawn at random, with each weight's step scaled by its own history.
fn fit<T>(
    weights: &mut [f32],
    samples: &[T],
    rate: f32,
    rng: &mut SeededRng,
    gradient: impl Fn(&[f32], &T) -> Features,
) {
    const STEPS: usize = 8_000;
    let mut squares = vec![0.0_f32; weights.len()];
    for step in 0..STEPS {
        let mut slopes = vec![0.0; weights.len()];
        for _ in 0..256 {
            for (index, slope) in gradient(weights, &samples[rng.below(samples.len())]) {
                slopes[usize::from(index)] += slope;
            }
        }
        let rate = rate * (1.0 - step as f32 / STEPS as f32);
        for ((weight, square), slope) in weights.iter_mut().zip(&mut squares).zip(slopes) {
            *square += (slope * slope - *square) / (step + 1).min(200) as f32;
            *weight -= rate * slope / (square.sqrt() + 0.5);
        }
    }
}

fn current(tables: [weights::PairWeights; 2], scale: f32) -> Vec<f32> {
    let row = |row: &'static [i16]| {
        (0..PATTERNS).map(move |column| row.get(column).map_or(0.0, |&weight| f32::from(weight) / scale))
    };
    tables.into_iter().flatten().flat_map(row).chain([0.0]).collect()
}

fn print_tables(about: &str, name: &str, weights: &[f32], scale: f32) {
    println!("\n/// {about}\n#[rustfmt::skip]\npub const {name}: [PairWeights; 2] = [");
    for table in weights.chunks_exact(PATTERNS * PATTERNS) {
        println!("    [");
        for (row, pattern) in table.chunks(PATTERNS).zip(Pattern::VARIANTS) {
            let row: Vec<_> = row[..=*pattern as usize]
                .iter()
                .map(|weight| format!("{:4}", (weight * scale).round() as i16))
                .collect();
            println!("        /* {:9} */ &[{}],", format!("{pattern:?}"), row.join(", "));
        }
        println!("    ],");
    }
    println!("];");
}

fn dot(weights: &[f32], features: &Features) -> f32 {
    features.iter().map(|&(index, count)| weights[usize::from(index)] * count).sum()
}

fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}
