//! A leaderboard worked out afresh from the results.

use std::collections::BTreeMap;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::{Client, Value, json};

/// Each player's rating and number of games, by public id.
pub type Recount = BTreeMap<String, (Glicko2Rating, u32)>;

pub fn recount(results: &[Value]) -> Recount {
    let mut players = Recount::new();
    for game in results.iter().filter(|game| game["rated"] == true && game["result"]["outcome"] != "none") {
        let ids = [0, 1].map(|seat| game["players"][seat]["id"].as_str().unwrap().to_owned());
        let [first, second] = ids.clone().map(|id| players.entry(id).or_default().0);
        let outcome = match &game["result"]["winner"] {
            Value::Null => Outcomes::DRAW,
            winner if *winner == game["players"][0]["seat"] => Outcomes::WIN,
            _ => Outcomes::LOSS,
        };
        let after: [_; 2] = glicko2(&first, &second, &outcome, &Glicko2Config::new()).into();
        for (id, rating) in ids.into_iter().zip(after) {
            players.entry(id).and_modify(|player| *player = (rating, player.1 + 1));
        }
    }
    players
}

/// The entries that the leaderboard should have.
pub fn ranked(players: &Recount) -> Vec<Value> {
    let shown = |rating: &Glicko2Rating| [rating.rating, rating.deviation].map(|number| number.round() as i64);
    let worth = |rating: &Glicko2Rating| shown(rating)[0] - 2 * shown(rating)[1];
    let entry = |(id, (rating, games)): (&String, &(Glicko2Rating, u32))| {
        let rank = 1 + players.values().filter(|(other, _)| worth(other) > worth(rating)).count();
        let [rating, deviation] = shown(rating);
        json!({"rank": rank, "player": id, "name": null, "games": games, "rating": rating, "deviation": deviation})
    };
    let mut entries: Vec<_> = players.iter().map(entry).collect();
    entries.sort_by_key(|entry| entry["rank"].as_u64());
    entries
}

impl Client {
    /// Every entry, read in pages of this size.
    pub fn leaderboard(&self, name: &str, limit: usize) -> Vec<Value> {
        let mut entries = Vec::new();
        let mut cursor = String::new();
        loop {
            let page = self.get(&format!("/v1/leaderboards/{name}?limit={limit}{cursor}")).ok();
            entries.extend_from_slice(page["entries"].as_array().unwrap());
            let Some(next) = page["next"].as_str() else { return entries };
            cursor = format!("&cursor={next}");
        }
    }
}
