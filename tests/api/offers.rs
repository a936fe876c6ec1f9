use gridhall_test_support::*;

#[test]
fn a_draw_online_needs_both_players() {
    let hall = Hall::start();
    let (ann, bo) = hall.duel(json!({"kind": "omok"}));
    bo.post("draw", json!({"accept": true})).refused(409, "no_offer");
    bo.delete("draw").refused(409, "no_offer");
    assert_eq!(ann.ask("draw").ok()["offer"], json!({"type": "draw", "seat": "black"}));
    ann.ask("draw").ok();
    bo.post("draw", json!({"accept": false})).refused(422, "invalid_value").saying("DELETE");
    assert_eq!(bo.delete("draw").ok()["offer"], Value::Null);
    ann.ask("draw").refused(409, "offer_limit");
    bo.post("draw", json!({"accept": false})).ok();
    assert_eq!(ann.play("h8").ok()["offer"], Value::Null);
    ann.ask("draw").ok();
    assert_eq!(bo.ask("draw").ok()["result"]["reason"], "agreed");
    assert_eq!(ann.event_types(), ["join", "offer", "decline", "offer", "move", "offer", "draw"]);
}

#[test]
fn a_takeback_returns_to_the_askers_last_turn() {
    let hall = Hall::start();
    let (ann, bo) = hall.duel(json!({"kind": "tictactoe"}));
    ann.play("a1").ok();
    bo.ask("takeback").refused(409, "nothing_to_take_back");
    bo.play("b1").ok();
    ann.ask("draw").ok();
    assert_eq!(bo.ask("takeback").ok()["offer"]["type"], "takeback");
    let back = ann.post("takeback", json!({"accept": true})).ok();
    assert_eq!([&back["board"][0], &back["turn"], &back["last_move"]["seat"]], ["o..", "x", "o"]);
}

#[test]
fn a_local_game_needs_no_consent() {
    let hall = Hall::start();
    let game = hall.tictactoe().after("a1 b1");
    assert_eq!(game.ask("takeback").ok()["move_count"], 1);
    assert_eq!(game.ask("draw").ok()["result"]["outcome"], "draw");
    hall.tictactoe().ask("takeback").refused(409, "nothing_to_take_back");
}
