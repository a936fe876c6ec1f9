use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::thread;

use gridhall_test_support::*;

use crate::play::play;

#[test]
fn a_host_and_a_guest_play_online() {
    let hall = Hall::start();
    let mut host =
        gridhall(&["play", "tictactoe", "--host", "--name", "Ann", "--server", &hall.address()]).spawn().unwrap();
    host.stdin.take().unwrap().write_all(b"a1\nb1\n").unwrap();
    let mut screen = BufReader::new(host.stdout.take().unwrap());
    let invitation = screen.by_ref().lines().map(Result::unwrap).find(|line| line.contains("--invite")).unwrap();

    let guest = play(&format!("{} --name Bo", invitation.split_once("gridhall play ").unwrap().1), "a2\nresign\n");

    for (output, player) in [(guest, "Bo (X)"), (io::read_to_string(screen).unwrap(), "Ann (O)")] {
        assert!(output.contains(&format!("You are {player}.")), "{output}");
        assert!(output.ends_with("Game over: Ann (O) won by resignation.\n"), "{output}");
    }
    assert!(host.wait().unwrap().success());
}

#[test]
fn leaving_a_match_that_has_not_started_withdraws_it() {
    let hall = Hall::start();
    for is_killed in [false, true] {
        let arguments = ["play", "omok", "--match", "--pool", "club", "--server", &hall.address()];
        let mut seeker = gridhall(&arguments).spawn().unwrap();
        eventually("it is in the lobby", || hall.list("pool=club").len() == 1);
        if is_killed {
            seeker.kill().unwrap();
        } else {
            seeker.stdin.as_ref().unwrap().write_all(b"quit\n").unwrap();
        }
        eventually("it has left", || seeker.try_wait().unwrap().is_some() && hall.list("pool=club").is_empty());
        assert_eq!(seeker.wait().unwrap().success(), !is_killed);
    }
}

#[test]
fn a_rated_match_ends_with_the_new_rating() {
    let hall = Hall::start();
    let arguments = format!("tictactoe --match --rated --clock 60 --server {}", hall.address());
    let outputs = at_once(2, |index| {
        eventually("the first is waiting", || index == 0 || hall.list("").len() == 1);
        play(&arguments, ["a1\na2\na3\n", "b1\nb2\n"][index])
    });
    assert!(outputs[0].contains("Game over: O won.") && outputs[0].contains("1662"), "{}", outputs[0]);
    assert!(outputs[1].contains("1338"), "{}", outputs[1]);
}

#[test]
fn a_local_game_on_a_server_can_be_returned_to_and_watched() {
    let hall = Hall::start();
    let first = play(&format!("tictactoe --expiry idle --server {}", hall.address()), "a1 b1\nquit\n");
    let way_back = first.lines().find_map(|line| line.strip_prefix("To return to this game: gridhall play ")).unwrap();
    thread::scope(|scope| {
        let watcher = scope.spawn(|| play(&way_back.replace("--join", "--watch"), "c3\n"));
        eventually("it is watching", || hall.metric("watchers") == 1.0);
        assert!(play(way_back, "a2 b2 a3\n").ends_with("Game over: O won.\n"));
        let seen = watcher.join().unwrap();
        assert!(seen.ends_with("Game over: O won.\n") && !seen.contains('>'), "{seen}");
    });
}

#[test]
fn a_redirect_says_which_address_to_use() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        socket.read_exact(&mut [0; 4]).unwrap();
        socket
            .write_all(b"HTTP/1.1 308 Moved\r\nlocation: https://hall.test/v1/games\r\ncontent-length: 0\r\n\r\n")
            .unwrap();
        io::copy(&mut socket, &mut io::sink()).ok();
    });
    let (code, _, errors) = run(&["play", "omok", "--server", &address], "");
    assert!(code == 1 && errors.ends_with("has moved: use --server https://hall.test\n"), "{errors}");
}
