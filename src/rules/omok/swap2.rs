//! Swap2: one player sets up three stones, and the other chooses a colour or adds two and passes the choice back.

use crate::rules::{Side, words};

pub const MIN_SIZE: u8 = 9;

words! {
    pub enum OpeningRule {
        Swap2,
    }
}

words! {
    #[schema(as = OpeningStep)]
    pub enum Step {
        PlaceThree,
        ChooseOrPlaceTwo,
        PlaceTwo,
        Choose,
    }
}

words! {
    pub enum Choice {
        Black,
        White,
        PlaceTwo,
    }
}

impl Step {
    /// The seat that takes this step, whatever the colours of its stones.
    pub fn seat(self) -> Side {
        match self {
            Self::PlaceThree | Self::Choose => Side::First,
            Self::ChooseOrPlaceTwo | Self::PlaceTwo => Side::Second,
        }
    }

    pub fn places_stones(self) -> bool {
        matches!(self, Self::PlaceThree | Self::PlaceTwo)
    }

    pub fn allows(self, choice: Choice) -> bool {
        self == Self::ChooseOrPlaceTwo || (self == Self::Choose && choice != Choice::PlaceTwo)
    }

    /// The next step, if this one is done once the board has so many stones.
    pub fn after_placing(self, stones: usize) -> Option<Self> {
        match (self, stones) {
            (Self::PlaceThree, 3) => Some(Self::ChooseOrPlaceTwo),
            (Self::PlaceTwo, 5) => Some(Self::Choose),
            _ => None,
        }
    }
}

impl Choice {
    pub fn colour(self) -> Option<Side> {
        match self {
            Self::Black => Some(Side::First),
            Self::White => Some(Side::Second),
            Self::PlaceTwo => None,
        }
    }
}
