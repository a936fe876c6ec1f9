use std::process::Command;

use gridhall_test_support::*;

use crate::cable::Cable;

#[test]
#[ignore = "needs PostgreSQL"]
fn a_cut_link_gives_503_and_mends_with_no_answered_move_lost() {
    let database = Database::postgres();
    let cable = Cable::to(&database);
    let node = Process::start(&cable.url, "--rate-limit 0 --log-level debug");
    let game = node.tictactoe();
    let mut stream = game.stream("?after=0");
    let promises = Load::during([node.clone()], |load| {
        load.await_moves(300);
        cable.cut_or_mend();
        load.await_a_503();
        node.get("/readyz").refused(503, "storage_unavailable");
        node.get("/healthz").ok();
        cable.cut_or_mend();
        load.await_moves(300);
    });

    eventually("reads work", || (0..20).all(|_| node.get("/readyz").status == 200));
    promises.iter().for_each(Promise::check);
    game.by(&Process::start(&database.location, "")).play("a1").ok();
    assert_eq!(stream.next().unwrap()["version"], 1);
    assert!(!node.log().contains(database.password()));
}

#[test]
#[ignore = "needs PostgreSQL, and GRIDHALL_TEST_POSTGRES_CTL to stop and start it"]
fn a_database_crash_gives_503_and_mends_with_no_answered_move_lost() {
    let control = |order| {
        assert!(
            Command::new(std::env::var("GRIDHALL_TEST_POSTGRES_CTL").unwrap()).arg(order).status().unwrap().success()
        )
    };
    let database = Database::postgres();
    let nodes = [(); 2].map(|()| Process::start(&database.location, "--rate-limit 0"));
    let promises = Load::during([nodes[0].clone(), nodes[1].clone()], |load| {
        load.await_moves(300);
        control("crash");
        load.await_a_503();
        control("start");
        load.await_moves(300);
    });
    promises.iter().for_each(Promise::check);
}
