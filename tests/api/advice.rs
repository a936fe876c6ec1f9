//! What a refusal advises must itself be accepted.

use gridhall_test_support::*;

/// Does what the refusal says, and returns whether it said anything.
fn follow(refusal: &Answer, game: &Game, before: Option<&Game>) -> bool {
    let detail = refusal["detail"].as_str().unwrap();
    let advised = if detail.contains("Resign") {
        game.ask("resign")
    } else if detail.contains("DELETE …/rematch") {
        before.unwrap().delete("rematch")
    } else if detail.contains("DELETE /v1/games/{id}") {
        game.delete("")
    } else if detail.contains("Ask for a rematch") {
        game.ask("rematch")
    } else if detail.contains("Join it") {
        game.post("join", json!({"invite": game.first["invite"]}))
    } else {
        return false;
    };
    assert!(advised.status < 300, "{detail} But then: {}", advised.text());
    true
}

#[test]
fn advice_works_in_every_state_of_a_game() {
    let hall = Hall::with_flags(&format!("--api-key {API_KEY} --rate-limit 0"));
    let waiting = || hall.token(ANN).create(json!({"kind": "omok", "mode": "online"}));
    let playing = || hall.duel(json!({"kind": "omok"})).0;
    let ended = |game: Game, by: Client, how| game.by(&by).ask(how).ok()["result"].is_object().then_some(game).unwrap();
    let finished = || ended(playing(), hall.token(ANN), "resign");
    let rematch = || {
        let before = finished();
        (Game::new(&before.client, before.ask("rematch").expect(201)), Some(before))
    };
    let states: [&dyn Fn() -> (Game, Option<Game>); 6] = [
        &|| (waiting(), None),
        &|| (playing(), None),
        &|| (finished(), None),
        &|| (ended(waiting(), hall.key(), "abort"), None),
        &rematch,
        &|| (ended(rematch().0, hall.key(), "abort"), None),
    ];
    let requests: [fn(&Game) -> Answer; 6] = [
        |game| game.delete(""),
        |game| game.ask("abort"),
        |game| game.ask("rematch"),
        |game| game.ask("resign"),
        |game| game.play("h8"),
        |game| game.delete("rematch"),
    ];

    let mut followed = 0;
    for state in states {
        for request in requests {
            for token in [ANN, STRANGER] {
                let (game, before) = state();
                let game = game.by(&hall.token(token));
                let answer = request(&game);
                followed += usize::from(answer.status >= 400 && follow(&answer, &game, before.as_ref()));
            }
        }
    }
    assert!(followed >= 15, "only {followed} refusals gave advice");
}
