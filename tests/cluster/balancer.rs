//! Two nodes behind real nginx, configured by the file that the compose cluster uses.

use std::fs;
use std::process::{Child, Command};

use gridhall_test_support::*;
use rustix::process::{Pid, Signal, kill_process};

struct Nginx(Child);

impl Drop for Nginx {
    fn drop(&mut self) {
        stop(&mut self.0);
    }
}

fn stop(child: &mut Child) {
    kill_process(Pid::from_child(child), Signal::TERM).unwrap();
    child.wait().unwrap();
}

fn free_address() -> String {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
}

#[test]
#[ignore = "needs PostgreSQL and nginx"]
fn a_rolling_restart_under_load_loses_no_move() {
    // Starting a server in this process raises its limit on open files.
    drop(Hall::start());
    let database = Database::postgres();
    let [front, first, second] = [(); 3].map(|()| free_address());
    let node = |address| {
        Process::spawn(gridhall(&["--listen", address, "--database", &database.location, "--rate-limit", "0"]))
    };
    let mut nodes = [node(&first), node(&second)];
    let config = include_str!("../../examples/balancer.conf").replace("listen 80", &format!("listen {front}"));
    fs::write(database.beside("nginx.conf"), config.replace("node-1:8080", &first).replace("node-2:8080", &second))
        .unwrap();
    let log = database.beside("nginx.log");
    let mut command = Command::new("/usr/sbin/nginx");
    command.arg("-c").arg(database.beside("nginx.conf")).stderr(fs::File::create(&log).unwrap());
    command.args(["-e", "stderr", "-g", &format!("daemon off; pid {};", database.beside("pid").display())]);
    let _nginx = Nginx(command.spawn().unwrap());
    let client = Client::new(&front);
    eventually("nginx answers", || client.try_send("GET", "/readyz", "").is_ok());

    let game = client.tictactoe();
    let request = format!("GET {} HTTP/1.1\r\nhost: x\r\n\r\n", game.path("stream"));
    let _streams: Vec<_> = (0..2000).map(|_| client.raw(&request)).collect();
    eventually("all are watching", || nodes.iter().map(|node| node.metric("watchers")).sum::<f64>() == 2000.0);

    let mut unanswered = 0;
    let promises = Load::during([client.clone()], |load| {
        for node in &mut nodes {
            load.await_moves(300);
            stop(&mut node.child);
            load.await_moves(100);
            node.restart();
        }
        load.await_moves(300);
        unanswered = load.unanswered();
    });
    promises.iter().for_each(Promise::check);
    // A request that meets a node just as it stops cannot be sent again safely. Each player has one in flight.
    println!("{unanswered} requests went unanswered");
    assert!(unanswered <= 2 * Load::PLAYERS, "{unanswered} requests went unanswered");
    assert!(!fs::read_to_string(log).unwrap().contains("/v1/games/"));
}
