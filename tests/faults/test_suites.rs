use gridhall_test_support::*;

#[test]
fn a_test_clock_stands_still_until_it_is_moved() {
    let server = Process::start(":memory:", "--test-clock");
    let games = at_once(20, |_| server.tictactoe().after("a1 b1"));
    let advance = |ms: u32| server.post("/v1/test/clock", json!({"advance_ms": ms})).ok()["now"].take();
    assert_eq!(advance(0), games[0].first["created_at"]);
    advance(299_999);
    assert_eq!(server.metric("live_games"), 20.0);
    assert_eq!((advance(1), server.metric("live_games")), (games[0].first["expires_at"].clone(), 0.0));
    assert!(server.log().contains("--test-clock"));
}

#[test]
fn a_database_in_memory_goes_with_its_server() {
    let mut server = Process::start(":memory:", "--cache-mib 0 --rate-limit 0");
    Load::during([server.clone()], |load| load.await_moves(500)).iter().for_each(Promise::check);
    let game = server.tictactoe();
    server.post("/v1/test/clock", json!({"advance_ms": 1})).refused(404, "route_not_found");
    server.restart();
    game.get("").refused(404, "game_not_found");
    assert!(!std::path::Path::new(":memory:").exists());
}
