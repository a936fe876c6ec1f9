//! What the engine keeps up to date as stones come and go must equal what it would work out afresh.

use strum::VariantArray;

use crate::engine::omok::moves;
use crate::engine::omok::network::{Evaluator, Network};
use crate::engine::omok::position::Position;
use crate::engine::omok::shape::{ShapeTables, Threat};
use crate::rules::omok::Rule;
use crate::rules::{Grid, SeededRng, Side, Stones};

/// Plays at random until the board is nearly full, now and then taking stones back.
fn wander(rule: Rule, size: u8, mut check: impl FnMut(&Position)) {
    let mut rng = SeededRng::new("test", &format!("{rule} {size}"));
    let mut position = Position::new(rule, &Stones::new(Grid::square(size)));
    while let Some(spot) = rng.pick(&moves::legal(&position)) {
        position.play(spot);
        if rng.below(6) == 0 {
            (0..rng.below(4)).for_each(|_| position.undo());
        }
        check(&position);
    }
}

#[test]
fn threats_follow_the_stones() {
    for (&rule, size) in Rule::VARIANTS.iter().flat_map(|rule| (5..=13).map(move |size| (rule, size))) {
        wander(rule, size, |position| {
            for side in Side::BOTH {
                let empty = position.layout().inside().filter(|&spot| position.is_empty(spot));
                let threats: Vec<_> =
                    empty.map(|spot| (spot, ShapeTables::of(rule, side).threat(position.shape(spot, side)))).collect();
                assert!(threats.iter().all(|&(spot, threat)| position.threat(spot, side) == threat), "{rule} {size}");
                let fours = threats.iter().filter(|(_, threat)| *threat >= Threat::Four).map(|&(spot, _)| spot);
                assert!(position.fours(side).eq(fours));
                for &kind in &Threat::VARIANTS[1..] {
                    let count = threats.iter().filter(|&&(_, threat)| threat == kind).count();
                    assert_eq!(usize::from(position.count(side, kind)), count);
                }
            }
        });
    }
}

#[test]
fn the_network_follows_the_stones_and_sees_a_turned_board_alike() {
    let grid = Grid::square(9);
    let mut evaluator = Evaluator::new(Network::built_in(), &Position::new(Rule::Standard, &Stones::new(grid)));
    wander(Rule::Standard, grid.width, |position| {
        let mut turned = Stones::new(grid);
        for stone in position.played() {
            let mut at = grid.point(position.cell(stone.spot).unwrap());
            (at.x, at.y) = (at.y, 10 - at.x);
            turned.play(grid.cell(at).unwrap());
        }
        let turned = Position::new(Rule::Standard, &turned);
        assert_eq!(evaluator.value(position), Evaluator::new(Network::built_in(), &turned).value(&turned));
    });
}
