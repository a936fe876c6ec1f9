//! Scores as stored.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Result, from_json, to_json};
use crate::game::{Rating, Score};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredScore {
    /// The rating, its deviation and its volatility.
    Glicko(f64, f64, f64),
    Time {
        ms: i64,
        game: Uuid,
    },
}

pub fn write_score(score: Score) -> String {
    to_json(&match score {
        Score::Rating(Rating { rating, deviation, volatility }) => StoredScore::Glicko(rating, deviation, volatility),
        Score::BestTime { ms, game } => StoredScore::Time { ms, game },
    })
}

pub fn read_score(json: &str) -> Result<Score> {
    Ok(match from_json(json)? {
        StoredScore::Glicko(rating, deviation, volatility) => Score::Rating(Rating { rating, deviation, volatility }),
        StoredScore::Time { ms, game } => Score::BestTime { ms, game },
    })
}
