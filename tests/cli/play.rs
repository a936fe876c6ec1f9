use std::io::{self, BufRead, BufReader, Read, Write};

use gridhall_test_support::*;

fn play(arguments: &str, input: &str) -> String {
    let arguments: Vec<_> = ["play"].into_iter().chain(arguments.split(' ')).collect();
    let (code, output, errors) = run(&arguments, input);
    assert_eq!(code, 0, "{errors}");
    output
}

#[test]
fn two_players_are_asked_by_name_and_again_after_a_bad_cell() {
    let output = play("tictactoe --name Ann --name Bo", "\u{feff}a1\r\n(1,1)\n\nz9\nhello\n2 2\nA2\n1 b\na3");
    assert!(output.contains("Bo> (1,1)\na1 (1,1) is already taken. Choose an empty cell.\nBo> z9\nx is 26"));
    assert!(output.ends_with("Game over: Ann (O) won.\n"));
}

#[test]
fn a_pipe_waits_for_the_bot() {
    let output = play("omok --size 9 --bot 2 --second --digits", "a1\nhint\ndraw\na9\nresign\n");
    assert_eq!(output.matches("Level 2 bot (black 1) played").count(), 4);
    assert!(output.contains("The bot declines."));
    assert!(!output.contains("turn.") && output.ends_with("won by resignation.\n"));
}

#[test]
fn minesweeper_takes_flags_and_chords() {
    let output = play(
        "minesweeper --width 6 --height 4 --mines 5 --seed 42",
        "a1\nflag d2\nFLAG(4,3)\nchord c2\nd2\nunmark d2\nd2\n",
    );
    assert!(output.contains("Mines left: 3.") && output.contains("d2 (4,2) is marked."));
    assert!(output.ends_with("Game over: a mine went off.\n"));
}

#[test]
fn it_ends_by_itself_when_the_game_expires_at_the_prompt() {
    let mut child = gridhall(&["play", "omok", "--ttl", "1"]).spawn().unwrap();
    let _keyboard = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stdout.ends_with(b"Game over: time ran out.\n"));
}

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
fn bad_options_and_missing_input_are_errors() {
    let fails = |arguments: &[&str]| Some(run(arguments, "a1\n")).filter(|run| run.0 == 1).unwrap().2;
    assert!(fails(&["play", "omok", "--size", "99"]).contains("from 5 to 30"));
    assert!(fails(&["play", "omok"]).contains("input ended"));
}
