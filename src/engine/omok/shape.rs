//! What a new stone would make along all four lines, and what that is worth.

use std::sync::OnceLock;

use strum::VariantArray;

use super::pattern::{self, Pattern};
use super::weights;
use crate::rules::Side;
use crate::rules::omok::Rule;

/// Four patterns, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape(u16);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Threat {
    /// In line with no stone that could help.
    #[default]
    Remote,
    Quiet,
    OpenThree,
    DoubleThree,
    Four,
    FourThree,
    /// Two ways to five at once, in one line or in two.
    OpenFour,
    Five,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ShapeScore {
    pub threat: Threat,
    /// The rule may forbid the move. Only the referee's own check can say.
    pub suspect: bool,
    /// What the cell adds to its side's position: on that side's turn, and on the other's.
    pub value: [i16; 2],
    /// How soon to try the cell: for its own side, and as a block.
    pub priority: [i16; 2],
}

/// Everything that can be worked out ahead for one side under one rule.
pub struct ShapeTables {
    patterns: Vec<Pattern>,
    scores: Vec<ShapeScore>,
}

impl Shape {
    pub fn with(self, direction: usize, pattern: Pattern) -> Self {
        let shift = 4 * direction;
        Self(self.0 & !(0xf << shift) | (pattern as u16) << shift)
    }

    pub fn patterns(self) -> [Pattern; 4] {
        let known = |bits: u16| Pattern::VARIANTS.get(usize::from(bits & 0xf)).copied();
        [0, 4, 8, 12].map(|shift| known(self.0 >> shift).unwrap_or(Pattern::Dead))
    }

    /// The six pairs of its lines, stronger first. Weights belong to pairs, as crossing lines win games.
    pub fn pairs(self) -> [(Pattern, Pattern); 6] {
        let lines = self.patterns();
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(|(a, b)| (lines[a].max(lines[b]), lines[a].min(lines[b])))
    }

    fn score(self, rule: Rule, side: Side) -> ShapeScore {
        let lines = self.patterns();
        let fours = lines.iter().filter(|line| matches!(line, Pattern::Four | Pattern::OpenFour)).count();
        let threes = lines.iter().filter(|line| line.is_open_three()).count();
        let five = lines.contains(&Pattern::Five);
        let foul = rule.bans_double_four_and_overline(side) && (fours >= 2 || lines.contains(&Pattern::Foul));
        let suspect = !five && (foul || (rule.bans_double_three(side) && threes >= 2));

        let threat = match (fours, threes) {
            _ if five => Threat::Five,
            (1.., _) if suspect && !foul => Threat::Four,
            _ if suspect => Threat::Quiet,
            (2.., _) => Threat::OpenFour,
            (1, _) if lines.contains(&Pattern::OpenFour) => Threat::OpenFour,
            (1, 1..) => Threat::FourThree,
            (1, 0) => Threat::Four,
            (0, 2..) => Threat::DoubleThree,
            (0, 1) => Threat::OpenThree,
            _ if lines.iter().any(|&line| line >= Pattern::Two) => Threat::Quiet,
            _ => Threat::Remote,
        };
        let pairs = self.pairs();
        let weigh = |table: weights::PairWeights| {
            let sum = pairs.iter().map(|&(stronger, weaker)| table[stronger as usize][weaker as usize]).sum();
            if suspect { 0 } else { sum }
        };
        ShapeScore { threat, suspect, value: weights::VALUE.map(weigh), priority: weights::PRIORITY.map(weigh) }
    }
}

impl ShapeTables {
    pub fn of(rule: Rule, side: Side) -> &'static Self {
        static TABLES: [[OnceLock<ShapeTables>; 2]; Rule::VARIANTS.len()] =
            [const { [const { OnceLock::new() }; 2] }; _];
        TABLES[rule as usize][side].get_or_init(|| Self {
            patterns: pattern::patterns(rule, side),
            scores: (0..=u16::MAX).map(|bits| Shape(bits).score(rule, side)).collect(),
        })
    }

    pub fn pattern(&self, line: u16) -> Pattern {
        self.patterns[usize::from(line)]
    }

    pub fn score(&self, shape: Shape) -> &ShapeScore {
        &self.scores[usize::from(shape.0)]
    }
}
