use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use super::Value;

pub const WEBHOOK_SECRET: &str = "whsec_MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIz";

#[derive(Clone, Copy, PartialEq)]
pub enum Behaviour {
    Accept,
    Refuse,
    Redirect,
    Hang,
    HangUp,
}

/// A webhook's receiver, on loopback.
pub struct Receiver {
    address: String,
    state: Arc<Mutex<State>>,
}

struct State {
    behaviour: Behaviour,
    /// Each post's `webhook-id`, its body, and whether it was accepted.
    posts: Vec<(String, Value, bool)>,
}

impl Receiver {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let state = Arc::new(Mutex::new(State { behaviour: Behaviour::Accept, posts: Vec::new() }));
        let receiver = Self { address: listener.local_addr().unwrap().to_string(), state: state.clone() };
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let state = state.clone();
                thread::spawn(move || answer(socket, &state));
            }
        });
        receiver
    }

    pub fn flags(&self) -> String {
        format!("--webhook-url http://{}/hook?secret-path --webhook-secret {WEBHOOK_SECRET}", self.address)
    }

    pub fn behave(&self, behaviour: Behaviour) {
        self.state.lock().unwrap().behaviour = behaviour;
    }

    pub fn attempts(&self) -> usize {
        self.state.lock().unwrap().posts.len()
    }

    /// The games that it has accepted, without those that came twice running under one id.
    pub fn games(&self) -> Vec<Value> {
        let mut accepted = self.state.lock().unwrap().posts.clone();
        accepted.retain(|&(.., is_accepted)| is_accepted);
        accepted.dedup_by(|a, b| a.0 == b.0);
        accepted.into_iter().map(|(_, mut body, _)| body["data"].take()).collect()
    }
}

fn answer(socket: TcpStream, state: &Mutex<State>) -> Option<()> {
    let mut reader = BufReader::new(socket);
    let head: Vec<_> = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |name| head.iter().find_map(|line| line.strip_prefix(name));
    let mut body = vec![0; header("content-length: ").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).ok()?;

    let mut state = state.lock().unwrap();
    // A redirect that is followed is accepted, and so shows up as a stray result.
    let behaviour = if head.first()?.contains("/elsewhere") { Behaviour::Accept } else { state.behaviour };
    let body = serde_json::from_slice(&body).unwrap_or_default();
    state.posts.push((header("webhook-id: ").unwrap_or_default().into(), body, behaviour == Behaviour::Accept));
    drop(state);
    let status = match behaviour {
        Behaviour::Accept => "204 No Content",
        Behaviour::Refuse => "500 Internal Server Error",
        Behaviour::Redirect => "302 Found\r\nlocation: /elsewhere",
        Behaviour::Hang => return reader.read_to_end(&mut Vec::new()).ok().map(drop),
        Behaviour::HangUp => return None,
    };
    write!(reader.get_mut(), "HTTP/1.1 {status}\r\ncontent-length: 0\r\nconnection: close\r\n\r\n").ok()
}
