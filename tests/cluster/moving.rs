use gridhall_test_support::*;

#[test]
#[ignore = "needs PostgreSQL"]
fn games_move_to_postgresql_and_back_whole() {
    let (file, server, back) = (Database::sqlite(), Database::postgres(), Database::sqlite());
    std::fs::write(&file.location, include_bytes!("../released/format-1.sqlite")).unwrap();
    let copy = |from: &Database, to: &Database| run(&["backup", "--database", &from.location, &to.location], "");

    assert_eq!([copy(&file, &server).0, copy(&server, &back).0], [0, 0]);
    assert!(copy(&file, &server).2.contains("has games already"));

    let everything = |database: &Database| {
        let node = Process::start(&database.location, "");
        let games = include_str!("../released/format-1.jsonl")
            .lines()
            .map(|line| Game::new(&node, line.parse::<Value>().unwrap()["game"].take()));
        let games: Vec<_> = games.map(|game| json!([game.state(), game.events()])).collect();
        node.tictactoe().play("a1").ok();
        without(&json!([games, node.token(ANN).get("/v1/games?mine=true").ok()]), &["now"])
    };
    let original = everything(&file);
    assert_eq!([&everything(&server), &everything(&back)], [&original; 2]);
}
