//! The four rules: what wins, and what is forbidden.

use crate::rules::{Side, words};

words! {
    #[derive(Default)]
    pub enum Rule {
        #[default]
        Standard,
        Freestyle,
        Renju,
        Korean,
    }
}

impl Rule {
    /// Gomocup's programs give the rule as a bitmask. Its other bits are for caro, and for playing on after a five.
    pub fn from_gomocup(bits: u32) -> Option<Self> {
        match bits {
            0 => Some(Self::Freestyle),
            1 => Some(Self::Standard),
            4 | 5 => Some(Self::Renju),
            _ => None,
        }
    }

    pub fn default_size(self) -> u8 {
        if self == Self::Renju { 15 } else { 30 }
    }

    /// Whether six or more in a row wins, as five does.
    pub fn overline_wins(self, side: Side) -> bool {
        matches!((self, side), (Self::Freestyle, _) | (Self::Renju, Side::Second))
    }

    pub fn bans_double_three(self, side: Side) -> bool {
        matches!((self, side), (Self::Korean, _) | (Self::Renju, Side::First))
    }

    pub fn bans_double_four_and_overline(self, side: Side) -> bool {
        matches!((self, side), (Self::Renju, Side::First))
    }
}
