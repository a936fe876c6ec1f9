//! A player's place on one leaderboard, and how a result changes it.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use uuid::Uuid;

use super::{Merit, RatedResult};
use crate::rules::Side;

pub type Rating = Glicko2Rating;

const NEW_PLAYER: Rating = Rating { rating: 1500.0, deviation: 350.0, volatility: 0.06 };
const GLICKO: Glicko2Config = Glicko2Config { tau: 0.5, convergence_tolerance: 0.000_001 };

#[derive(Clone, Debug)]
pub struct Standing {
    /// The public id.
    pub player: String,
    pub name: Option<String>,
    pub games: i64,
    pub score: Score,
}

#[derive(Clone, Copy, Debug)]
pub enum Score {
    Rating(Rating),
    BestTime { ms: i64, game: Uuid },
}

impl Score {
    /// Lower is better. A rating is rounded as it is shown, so that anyone can check the order.
    pub fn sort_key(self) -> i64 {
        match self {
            Self::Rating(Rating { rating, deviation, .. }) => (2.0 * deviation.round() - rating.round()) as i64,
            Self::BestTime { ms, .. } => ms,
        }
    }
}

impl RatedResult {
    /// The players' standings after this result, given those that they had, in the same order.
    pub fn apply(&self, before: &[Option<Standing>]) -> Vec<Standing> {
        let score = |index: usize| Some(before.get(index)?.as_ref()?.score);
        let scores = match (self.merit, score(0)) {
            (Merit::Duel { winner }, first) => {
                rate(rating_in(first), rating_in(score(1)), winner).map(Score::Rating).into()
            }
            (Merit::Clearing { ms, .. }, Some(best)) if best.sort_key() <= ms => vec![best],
            (Merit::Clearing { ms, game }, _) => vec![Score::BestTime { ms, game }],
        };
        let mut after = Vec::new();
        for (((player, name), before), score) in self.players.iter().zip(before).zip(scores) {
            after.push(Standing {
                player: player.clone(),
                name: name.clone().or_else(|| before.as_ref()?.name.clone()),
                games: 1 + before.as_ref().map_or(0, |before| before.games),
                score,
            });
        }
        after
    }
}

fn rating_in(score: Option<Score>) -> Rating {
    if let Some(Score::Rating(rating)) = score { rating } else { NEW_PLAYER }
}

fn rate(first: Rating, second: Rating, winner: Option<Side>) -> [Rating; 2] {
    let outcome = match winner {
        Some(Side::First) => Outcomes::WIN,
        Some(Side::Second) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    };
    glicko2(&first, &second, &outcome, &GLICKO).into()
}
