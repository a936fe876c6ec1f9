//! Leaderboards as tables.

use crate::http::style::Style;
use crate::service::{Entry, LeaderboardPage, Profile, ScoreView};

pub fn leaderboard(page: &LeaderboardPage, _: Style) -> String {
    let mut lines: Vec<_> = page.entries.iter().map(line).collect();
    if lines.is_empty() {
        lines.push("No players yet.".into());
    }
    lines.extend(page.next.iter().map(|cursor| format!("next: {cursor}")));
    lines.join("\n") + "\n"
}

pub fn profile(profile: &Profile, _: Style) -> String {
    let places = profile.leaderboards.iter().map(|(name, entry)| format!("{name:<33}{}\n", line(entry)));
    format!("id: {}\n{}", profile.id, places.collect::<String>())
}

/// The name comes last, since its width on a terminal is not known.
fn line(Entry { rank, player, name, games, score }: &Entry) -> String {
    let score = match score {
        ScoreView::Rating { rating, deviation } => format!("{rating} ± {deviation:<3}"),
        ScoreView::BestTime { best_ms, .. } => format!("{:.3} s", *best_ms as f64 / 1000.0),
    };
    let unit = if *games == 1 { "game " } else { "games" };
    format!("{rank:>4}. {score:>11} {games:>5} {unit}  {}", name.as_ref().unwrap_or(player))
}
