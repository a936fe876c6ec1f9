use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use super::{Client, Game, Value, eventually, json};

/// No five is made in the first four rows when they are filled in reading order.
const CELLS: usize = 60;
pub const PRESET_MOVES: usize = 3;

/// A game, and how many of its moves the server has answered for.
pub struct Promise(pub Game, pub usize);

/// Players who keep playing while a test does its worst, and note what they were told.
#[derive(Default)]
pub struct Load {
    moves: AtomicUsize,
    refusals: AtomicUsize,
    unanswered: AtomicUsize,
    is_over: AtomicBool,
}

impl Load {
    pub const PLAYERS: usize = 12;

    pub fn during<const N: usize>(clients: [Client; N], work: impl FnOnce(&Self)) -> Vec<Promise> {
        struct EndsEvenOnPanic<'a>(&'a Load);
        impl Drop for EndsEvenOnPanic<'_> {
            fn drop(&mut self) {
                self.0.is_over.store(true, Ordering::SeqCst);
            }
        }
        let load = &Self::default();
        thread::scope(|scope| {
            let end = EndsEvenOnPanic(load);
            let players: Vec<_> = clients
                .iter()
                .cycle()
                .take(Self::PLAYERS)
                .map(|client| scope.spawn(move || load.play(client)))
                .collect();
            work(load);
            drop(end);
            players.into_iter().flat_map(|player| player.join().unwrap()).collect()
        })
    }

    pub fn await_moves(&self, more: usize) {
        let goal = self.moves.load(Ordering::SeqCst) + more;
        eventually("moves are answered", || self.moves.load(Ordering::SeqCst) >= goal);
    }

    pub fn await_a_503(&self) {
        let before = self.refusals.load(Ordering::SeqCst);
        eventually("a move gets 503", || self.refusals.load(Ordering::SeqCst) > before);
    }

    pub fn unanswered(&self) -> usize {
        self.unanswered.load(Ordering::SeqCst)
    }

    fn play(&self, client: &Client) -> Vec<Promise> {
        let options = json!({"kind": "omok", "size": 15, "ttl_seconds": 86400, "moves": (0..PRESET_MOVES).map(cell).collect::<Vec<_>>()});
        let mut promises = Vec::new();
        while !self.is_over.load(Ordering::SeqCst) {
            let Some(first) = self.post(client, "/v1/games", &options) else { continue };
            let game = Game::new(client, first);
            let answered =
                (PRESET_MOVES..CELLS).map_while(|index| self.post(client, &game.path("moves"), &cell(index))).count();
            promises.push(Promise(game, PRESET_MOVES + answered));
        }
        promises
    }

    fn post(&self, client: &Client, path: &str, body: &Value) -> Option<Value> {
        let answer = client.try_send("POST", path, body.to_string());
        match answer {
            Ok(answer) if answer.status < 300 => {
                self.moves.fetch_add(1, Ordering::SeqCst);
                return Some(answer.json);
            }
            Ok(answer) if answer.status != 502 => {
                answer.refused(503, "storage_unavailable");
                self.refusals.fetch_add(1, Ordering::SeqCst);
            }
            _ => drop(self.unanswered.fetch_add(1, Ordering::SeqCst)),
        }
        thread::sleep(std::time::Duration::from_millis(5));
        None
    }
}

impl Promise {
    /// Every answered move is there. The one that went unanswered may be too.
    pub fn check(&self) {
        let Self(game, answered) = self;
        let played: Vec<Value> = game.events().iter().map(|event| json!({"x": event["x"], "y": event["y"]})).collect();
        assert!(
            (*answered..=answered + 1).contains(&played.len()),
            "{answered} were answered, and {} stored",
            played.len()
        );
        assert_eq!(played, (0..played.len()).map(cell).collect::<Vec<_>>());
    }
}

fn cell(index: usize) -> Value {
    json!({"x": index % 15 + 1, "y": index / 15 + 1})
}
