use gridhall_test_support::*;

#[test]
fn a_board_is_drawn_with_its_story() {
    let hall = Hall::start();
    let game = hall.create(json!({"kind": "omok", "size": 5, "players": ["Ann", "Bo"]})).after("c3");
    hall.pass_seconds(61);
    let expected = [
        "   a  b  c  d  e",
        "   1  2  3  4  5",
        "1  ·  ·  ·  ·  ·",
        "2  ·  ·  ·  ○  ·",
        "3  ·  ·  ●  ·  ·",
        "4  ·  ·  ·  ·  ·",
        "5  ·  ·  ·  ·  ·",
        "",
        "Bo (white ○) played d2 (4,2).",
        "Turn: Ann (black ●). Time left: 3:59.",
        &format!("id: {}\n", game.id),
    ];
    assert_eq!(game.at("moves?format=text", "d2").text(), expected.join("\n"));
    assert!(game.get("?format=text&stones=digits").text().contains("2  ·  ·  ·  0  ·\n3  ·  ·  1  ·  ·"));
    assert!(game.ask("resign?format=text").text().contains("Game over: Bo (white ○) won by resignation."));
}

#[test]
fn the_default_board_fits_a_terminal_with_every_column_labelled() {
    let hall = Hall::start();
    let text = hall.create(json!({"kind": "omok"})).after("ad1").get("?format=text").text();
    let end_of = |label: &str| text.lines().find_map(|line| line.ends_with(label).then(|| line.chars().count()));
    assert!(text.lines().all(|line| line.chars().count() <= 80));
    assert_eq!([end_of(" ad"), end_of(" 30"), end_of(" ●")], [Some(62); 3]);
    assert_eq!(text.lines().take(4).flat_map(str::split_whitespace).count(), 60);
}

#[test]
fn minesweeper_tells_the_mines_left_and_how_it_ended() {
    let hall = Hall::start();
    let game = hall.minefield(&[".*."]);
    assert!(game.at("reveal?format=text", "a1").text().contains("\nTime left: 5:00.\nMines left: 1."));
    hall.pass_seconds(12);
    assert!(game.at("reveal?format=text", "c1").text().contains("cleared in 12 seconds"));
    assert!(hall.minefield(&["*."]).at("reveal?format=text", "a1").text().contains("Game over: a mine went off."));
}

#[test]
fn accept_chooses_text_only_when_it_ranks_it_above_json() {
    let hall = Hall::start();
    let game = hall.tictactoe();
    let is_text = |accept| game.with("accept", accept).get("").header("content-type").starts_with("text/plain");
    assert_eq!(["text/plain", "application/json;q=0.5, text/*", "TEXT/PLAIN, */*;q=0.1"].map(is_text), [true; 3]);
    assert_eq!(
        ["*/*", "application/json, text/plain, */*", "text/html,*/*;q=0.8", "text/plain;q=0", ";;"].map(is_text),
        [false; 5]
    );
}

#[test]
fn errors_and_secrets_come_as_text_too() {
    let hall = Hall::start();
    let refused = hall.post("/v1/games?format=text", json!({"kind": "omok", "\u{1b}[2J": 1}));
    assert_eq!(refused.status, 422);
    assert!(refused.text().starts_with("Unknown field (unknown_field)\n\"\\u{1b}[2J\" is unknown"));
    let text = hall.post("/v1/games?format=text", json!({"kind": "omok", "mode": "online"})).text();
    let labels: Vec<_> = text.lines().rev().take(3).map(|line| line.split_once(": ").unwrap().0).collect();
    assert_eq!(labels, ["invite", "token", "id"]);
}

#[test]
fn a_list_tells_each_result() {
    let hall = Hall::start();
    let (ann, bo) = hall.duel(json!({"kind": "tictactoe"}));
    bo.ask("resign").ok();
    let text = hall.token(ANN).get("/v1/games?mine=true&format=text").text();
    assert!(text.starts_with(&ann.id) && text.ends_with(" won by resignation.\n"), "{text}");
}
