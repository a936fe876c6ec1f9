use gridhall_test_support::*;

#[test]
#[ignore = "needs PostgreSQL"]
fn games_move_to_postgresql_and_back_whole() {
    move_and_compare(true);
    move_and_compare(false);
}

fn move_and_compare(is_upgraded: bool) {
    let (file, server, back) = (Database::sqlite(), Database::postgres(), Database::sqlite());
    std::fs::write(&file.location, include_bytes!("../released/format-1.sqlite")).unwrap();
    if is_upgraded {
        drop(Process::start(&file.location, ""));
    }
    let copy = |from: &Database, to: &Database| run(&["backup", "--database", &from.location, &to.location], "");

    assert_eq!([copy(&file, &server).0, copy(&server, &back).0], [0, 0]);
    assert!(copy(&file, &server).2.contains("has games already"));

    let everything = |database: &Database| {
        let node = Process::start(&database.location, &format!("--api-key {API_KEY}"));
        let games = include_str!("../released/format-1.jsonl")
            .lines()
            .map(|line| Game::new(&node, line.parse::<Value>().unwrap()["game"].take()));
        let games: Vec<_> = games.map(|game| json!([game.state(), game.events()])).collect();
        node.tictactoe().play("a1").ok();
        let shown = json!([games, node.token(ANN).get("/v1/games?mine=true").ok(), node.results(&mut "0".into())]);
        // Each copy of a first release's database makes up its own public ids for players.
        without(&shown, if is_upgraded { &["now"] } else { &["now", "id"] })
    };
    let original = everything(&file);
    assert_eq!([&everything(&server), &everything(&back)], [&original; 2]);
}
