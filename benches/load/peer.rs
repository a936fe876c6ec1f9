//! boardgame.io, serving the same game. Its server and its players are the scripts in `peer/`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::players::{MEASURED, PLAYERS, Speed, WARM_UP};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/load/peer");

pub struct Peer {
    pub child: Child,
    url: String,
}

impl Peer {
    /// Installs it first, if need be.
    pub fn start() -> Self {
        if !Path::new(FOLDER).join("node_modules").exists() {
            let install = Command::new("npm").args(["ci", "--silent", "--ignore-scripts"]).current_dir(FOLDER).status();
            assert!(install.expect("the peer needs Node and npm").success());
        }
        let mut child = node("server.js").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let url = lines.find_map(|line| line.strip_prefix("listening on ").map(String::from)).unwrap();
        Self { child, url }
    }

    pub fn measure(&self) -> Speed {
        let report = self.run_players(&format!("play {PLAYERS} {} {}", WARM_UP.as_millis(), MEASURED.as_millis()));
        let (moves_per_second, p99_ms) = report.trim().split_once(' ').unwrap();
        Speed { moves_per_second: moves_per_second.parse().unwrap(), p99_ms: p99_ms.parse().unwrap() }
    }

    pub fn create_games(&self, count: usize) {
        self.run_players(&format!("create {count}"));
    }

    fn run_players(&self, task: &str) -> String {
        let output = node("players.js").arg(&self.url).args(task.split(' ')).stderr(Stdio::inherit()).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn node(script: &str) -> Command {
    let mut command = Command::new("node");
    command.arg(script).current_dir(FOLDER).env("NODE_ENV", "production");
    command
}
