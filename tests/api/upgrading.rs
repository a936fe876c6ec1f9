//! A database as the first release's schema has it, on whichever kind of database the run uses.

use gridhall_test_support::*;
use sqlx::Row;

#[test]
fn older_games_get_their_results_and_pools_and_an_older_node_can_no_longer_write() {
    let mut hall = Hall::start();
    hall.stop();
    hall.database = Database::of_this_run();
    hall.database.make_schema_1();
    let released = Database::sqlite();
    std::fs::write(&released.location, include_bytes!("../released/format-1.sqlite")).unwrap();
    for (table, columns) in [
        ("games", "id, uuid, format, setup, kind, pool, lobby, status, version, wake_at, ended_at"),
        ("events", "game, version, event"),
    ] {
        let quoted =
            columns.split(", ").map(|column| format!("quote({column})")).collect::<Vec<_>>().join(" || ',' || ");
        let rows: Vec<String> =
            released.run(&format!("SELECT '(' || {quoted} || ')' FROM {table}")).iter().map(|row| row.get(0)).collect();
        hall.database.run(&format!("INSERT INTO {table} ({columns}) VALUES {}", rows.join(",")));
    }
    let ended = released.run("SELECT uuid FROM games WHERE ended_at IS NOT NULL ORDER BY ended_at, id");
    let ended: Vec<String> = ended.iter().map(|row| row.get(0)).collect();
    hall.database.run(&format!(r#"UPDATE games SET setup = '"pool":"{{' WHERE uuid = '{}'"#, ended[1]));

    hall.restart(&format!("--api-key {API_KEY} --max-ttl 4000000000"));

    let results: Vec<_> = hall.results(&mut "0".into()).iter().map(|game| game["id"].clone()).collect();
    assert_eq!(results, [&ended[..1], &ended[2..]].concat());
    assert_eq!(hall.key().get("/v1/games?all=true&pool=lasting").ok()["games"][0]["players"][0]["name"], "Public");
    // Every write of the first release names one of these columns, or follows a read that does.
    for sql in ["SELECT event FROM events", "SELECT ended_at FROM games"] {
        assert!(hall.database.try_run(sql).is_err());
    }
}
