use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use gridhall_test_support::*;

/// Carries a node's link to the database. While it is cut, bytes vanish without an error, and the
/// connections from before never work again.
struct Cable {
    url: String,
    /// Odd while it is cut.
    era: Arc<AtomicU32>,
}

impl Cable {
    fn to(database: &Database) -> Self {
        let target = database.location.split(['@', '/']).nth(3).unwrap().to_owned();
        let (listener, era) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<AtomicU32>::default());
        let cable = Self {
            url: database.location.replace(&target, &listener.local_addr().unwrap().to_string()),
            era: era.clone(),
        };
        thread::spawn(move || {
            for node in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(&target) else { continue };
                carry(node.try_clone().unwrap(), server.try_clone().unwrap(), era.clone());
                carry(server, node, era.clone());
            }
        });
        cable
    }

    fn cut_or_mend(&self) {
        self.era.fetch_add(1, Ordering::SeqCst);
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, era: Arc<AtomicU32>) {
    let born = era.load(Ordering::SeqCst);
    let is_sound = move || born.is_multiple_of(2) && era.load(Ordering::SeqCst) == born;
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            if is_sound() {
                to.write_all(&buffer[..length]).ok();
            }
        }
        if is_sound() {
            to.shutdown(Shutdown::Both).ok();
        }
    });
}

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
    assert!(!node.log().contains(password(&database)));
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

#[test]
#[ignore = "needs PostgreSQL"]
fn a_url_that_does_not_work_gives_one_line_without_its_password() {
    let database = Database::postgres();
    let (url, secret) = (&database.location, password(&database));
    for wrong in [
        url.replace(secret, &format!("{secret}x")),
        format!("{url}_missing"),
        url.replace('@', "/@"),
        format!("{url}?sslmode=verify-full"),
    ] {
        let (code, _, errors) = run(&["--listen", "127.0.0.1:0", "--database", &wrong], "");
        assert_eq!((code, errors.lines().count(), errors.contains(secret)), (1, 1, false), "{errors}");
    }
    Process::start(&format!("{url}?sslmode=require"), "").tictactoe();
}

fn password(database: &Database) -> &str {
    database.location.split([':', '@']).nth(2).unwrap()
}
