//! Seeded requests, good and bad. The recording belongs to exactly these, so new ones need a recording of their own.

use fastrand::Rng;
use gridhall_test_support::*;

pub struct Request {
    pub method: &'static str,
    pub path: String,
    pub headers: Vec<(&'static str, &'static str)>,
    pub body: String,
}

/// Members of a JSON object, as text, so that they can be repeated or oddly spelt.
type Members = &'static [&'static str];

const BOARDS: Members = &[
    r#""kind":"tictactoe""#,
    r#""kind":" Tic-Tac-Toe ","first":"X""#,
    r#""kind":"tictactoe","first":null"#,
    r#""kind":"omok","size":5"#,
    r#""kind":"gomoku","size":"6","rule":"Korean""#,
    r#""kind":"omok","size":5.0,"rule":"renju""#,
    r#""kind":"minesweeper","layout":["*..",".*.","..."]"#,
    r#""kind":"minesweeper","width":4,"height":4,"mines":3,"first_click":"safe","seed":42"#,
    r#""kind":"minesweeper","level":"beginner","seed":"a""#,
];

const OPTIONS: Members = &[
    r#""players":["Ann"]"#,
    r#""players":[{"name":" 지민 "},null]"#,
    r#""ttl_seconds":"900","expiry":"IDLE""#,
    r#""time_control":{"initial_seconds":600,"increment_seconds":2}"#,
    r#""pool":"a pool""#,
    r#""pool":"","nothing":null"#,
];

const LOCAL_OPTIONS: Members = &[r#""moves":["a1",{"x":2,"y":2},{"at":"(3,1)"}]"#, r#""mode":"local","public":false"#];
const ONLINE_OPTIONS: Members = &[r#""public":"true""#, r#""public":true"#, r#""seat":"x""#, r#""seat":"white""#];

/// Each is wrong in one way, since which of two faults is named was never promised.
const BAD_GAMES: Members = &[
    r#""size":9"#,
    r#""knd":"omok""#,
    r#""kind":"chess""#,
    r#""kind":7"#,
    r#""kind":"omok","kind":"omok""#,
    r#""kind":"omok","size":null,"size":9"#,
    r#""kind":"omok","size":31"#,
    r#""kind":"omok","size":15.5"#,
    r#""kind":"omok","size":[15]"#,
    r#""kind":"omok","rule":"caro""#,
    r#""kind":"omok","mines":3"#,
    r#""kind":"omok","\u001b[2J":1"#,
    r#""kind":"tictactoe","size":3"#,
    r#""kind":"tictactoe","first":"black""#,
    r#""kind":"omok","ttl_seconds":0"#,
    r#""kind":"omok","ttl_seconds":86401"#,
    r#""kind":"omok","expiry":"never""#,
    r#""kind":"omok","mode":"remote""#,
    r#""kind":"omok","public":"yes""#,
    r#""kind":"omok","mode":"local","public":true"#,
    r#""kind":"omok","mode":"online","public":false,"seat":"o""#,
    r#""kind":"omok","seat":"north""#,
    r#""kind":"omok","pool":"a\nb""#,
    r#""kind":"omok","seed":{}"#,
    r#""kind":"omok","name":"""#,
    r#""kind":"omok","players":"Ann""#,
    r#""kind":"omok","players":[7]"#,
    r#""kind":"omok","players":[""]"#,
    r#""kind":"omok","players":[{},{},{}]"#,
    r#""kind":"omok","players":[{"bot":1},{"bot":2}]"#,
    r#""kind":"omok","players":[{},{"bot":0}]"#,
    r#""kind":"omok","players":[{"nick":"a"}]"#,
    r#""kind":"omok","players":[{"name":"a","name":"b"}]"#,
    r#""kind":"omok","mode":"online","seat":"white","players":[{},{"bot":1}]"#,
    r#""kind":"omok","time_control":60"#,
    r#""kind":"omok","time_control":{"initial_seconds":null}"#,
    r#""kind":"omok","time_control":{"initial_seconds":9,"increment_seconds":601}"#,
    r#""kind":"omok","time_control":{"initial_seconds":9,"delay":1}"#,
    r#""kind":"omok","moves":"a1""#,
    r#""kind":"omok","moves":["a1","a1"]"#,
    r#""kind":"omok","moves":["a1",null]"#,
    r#""kind":"omok","moves":["zz99"]"#,
    r#""kind":"omok","moves":["?"]"#,
    r#""kind":"omok","moves":[{"x":1}]"#,
    r#""kind":"omok","moves":[{"x":1,"at":"a1"}]"#,
    r#""kind":"omok","moves":[{"x":1,"y":1,"z":1}]"#,
    r#""kind":"minesweeper","seed":1,"moves":[]"#,
    r#""kind":"minesweeper","time_control":{"initial_seconds":9}"#,
    r#""kind":"minesweeper","players":[{"bot":1}]"#,
    r#""kind":"minesweeper","width":5,"mines":5"#,
    r#""kind":"minesweeper","width":5,"height":5,"mines":25"#,
    r#""kind":"minesweeper","width":101,"height":5,"mines":2"#,
    r#""kind":"minesweeper","level":"expert","height":5"#,
    r#""kind":"minesweeper","no_guess":true,"first_click":"any""#,
    r#""kind":"minesweeper","layout":["*."],"no_guess":false"#,
    r#""kind":"minesweeper","layout":["*."],"seed":1"#,
    r#""kind":"minesweeper","layout":["*.","x."]"#,
    r#""kind":"minesweeper","layout":[".."]"#,
    r#""kind":"minesweeper","layout":[null]"#,
];

const BAD_BODIES: &[&str] =
    &["{", "{x:1}", "[1,1]", "null", r#"{"col":1}"#, r#"{"version":1,"version":1}"#, r#"{"x":1,"y":1}trailing"#];

const BAD_CELLS: Members = &[
    "",
    r#""x":1"#,
    r#""y":"1""#,
    r#""x":0,"y":1"#,
    r#""x":1,"y":99"#,
    r#""x":1.5,"y":1"#,
    r#""x":true,"y":1"#,
    r#""x":18446744073709551616,"y":1"#,
    r#""at":"z99""#,
    r#""at":"here""#,
    r#""at":11"#,
    r#""at":"a1","y":1"#,
    r#""at":"a1","version":-1"#,
];

const READS: &[&str] = &[
    "",
    "/",
    "?wait=0",
    "?after=0&wait=0",
    "?format=TEXT&stones=digits",
    "?format=xml",
    "?stones=square",
    "?wait=soon",
    "?wait=0&wait=0&format=text",
    "?after=-1",
    "?colour=red",
    "/events",
    "/events?after=1&limit=2",
    "/events?after=99999999999",
    "/events?limit=1001",
    "/stream?after=x",
    "/record/SGF",
    "/record/mbf",
    "/record/pgn",
    "/moves",
    "/nothing",
];

const ELSEWHERE: &[(&str, &str)] = &[
    ("GET", "/v1/games?pool=a+pool&limit=2"),
    ("GET", "/v1/games?mine=TRUE&limit=2&kind=gomoku"),
    ("GET", "/v1/games/?status=playing&limit=1"),
    ("GET", "/v1/games?mine=maybe"),
    ("GET", "/v1/games?limit=201"),
    ("GET", "/v1/games?cursor=next"),
    ("GET", "/v1/games?status=lost"),
    ("GET", "/v1/games/not-an-id"),
    ("GET", "/v1/games/not-an-id?wait=soon"),
    ("GET", "/v1/games/00000000-0000-4000-8000-000000000000/hint"),
    ("POST", "/v1/games/not-an-id/resign"),
    ("POST", "/v1/games/not-an-id/moves"),
    ("PUT", "/v1/games"),
    ("OPTIONS", "/v1/match"),
    ("GET", "/v1/import/sgf"),
    ("GET", "/v2/games?format=text"),
    ("GET", "/v1//games"),
    ("GET", "/healthz?anything=1"),
    ("HEAD", "/readyz"),
    ("POST", "/healthz"),
    ("HEAD", "/"),
    ("DELETE", "/"),
    ("GET", "/app/nothing.js"),
    ("HEAD", "/docs/"),
];

const IMPORTS: &[(&str, &str)] = &[
    ("sgf", "(;SZ[9]RU[Renju]PB[Ann];B[aa];W[bb])"),
    ("PSQ?rule=korean&size=7&kind=omok&mode=local", "Piskvorky 15x15, 11:11, 0\n3,3,0\n"),
    ("sgf?players=%5B%22Cy%22%5D&time_control=%7B%22initial_seconds%22:600%7D&pool=p", "(;SZ[5]RU[0]PB[A]PW[B])"),
    ("sgf?players=null&ttl_seconds=900&expiry=idle&seed=1", "(;SZ[5]RU[1])"),
    ("mbf", "\x03\x02\0\x01\x01\x01"),
    ("mbf?size=9", "\x03\x02\0\x01\x01\x01"),
    ("mbf?seed=9", "\x03\x02\0\x01\x01\x01"),
    ("mbf?kind=omok", "\x03\x02\0\x01\x01\x01"),
    ("sgf?mode=online", "(;B[aa])"),
    ("sgf?players=Ann", "(;B[aa])"),
    ("sgf?public=true", "(;B[aa])"),
    ("sgf?size=5", "(;B[hh])"),
    ("sgf", "hello"),
    ("pgn", "(;B[aa])"),
];

pub struct Generator(pub Rng);

impl Generator {
    pub fn create(&mut self) -> Request {
        let mut members = vec![self.pick(BOARDS)];
        if self.0.bool() {
            members.push(r#""mode":"online""#);
            members.extend(self.sometimes(ONLINE_OPTIONS));
        } else {
            members.extend(self.sometimes(LOCAL_OPTIONS));
        }
        members.extend(self.sometimes(OPTIONS));
        let mut request = request("POST", "/v1/games".into(), object(&members));
        if self.0.u8(0..8) > 0 {
            request.headers.push(("authorization", "Bearer ann-token-0123456789abcdef"));
        }
        request
    }

    /// A request about `game`, which is the reply that created it, or now and then about something else.
    pub fn follow_up(&mut self, game: &Value) -> Request {
        let mut request = match self.0.u8(0..100) {
            0..55 => self.cell_action(game),
            55..72 => self.other_action(game),
            72..84 => request("GET", path(game, self.pick(READS)), String::new()),
            _ => self.unrelated(),
        };
        request.headers.extend(self.caller());
        if self.0.u8(0..10) == 0 {
            request.headers.push(self.pick(&[
                ("accept", "text/plain"),
                ("accept", "text/plain, application/json"),
                ("origin", "https://app.example"),
                ("idempotency-key", "one"),
                ("idempotency-key", "one"),
            ]));
        }
        request
    }

    fn cell_action(&mut self, game: &Value) -> Request {
        let fits_the_kind = self.0.u8(0..20) > 0;
        let route = if (game["kind"] == "minesweeper") == fits_the_kind {
            self.pick(&["/reveal", "/reveal", "/mark", "/chord"])
        } else {
            self.pick(&["/moves", "/moves", "/moves/", "/moves?wait=0"])
        };
        let [x, y] = [(); 2].map(|()| self.0.u8(1..=3));
        let cell = match self.0.u8(0..12) {
            0 => return request("POST", path(game, route), object(&[self.pick(BAD_CELLS)])),
            1 => format!(r#""at":" ({x}, {y})","x":null"#),
            2 => format!(r#""x":"{x}","y":{y}.0"#),
            3 => format!(r#""x":{x},"y":{y},"version":{}"#, self.0.u8(0..4)),
            4 => format!(r#""x":{x},"y":{y},{}"#, self.pick(&[r#""seat":"O""#, r#""mark":"Question""#])),
            _ => format!(r#""at":"{}{y}""#, char::from(b'a' + x - 1)),
        };
        request("POST", path(game, route), object(&[&cell]))
    }

    fn other_action(&mut self, game: &Value) -> Request {
        let invite = format!(r#"{{"name":"Bo","invite":{}}}"#, game.get("invite").unwrap_or(&Value::Null));
        let (method, route, body) = match self.0.u8(0..20) {
            0..6 => ("POST", "/join", &*invite),
            6 => ("POST", "/join", self.pick(&["", r#"{"invite":"guess"}"#, r#"{"name":"\t"}"#])),
            7..11 => {
                let body = self.pick(&["", r#"{"accept":true}"#, r#"{"accept":"False"}"#, r#"{"accept":1}"#]);
                ("POST", self.pick(&["/draw", "/takeback", "/takeback"]), body)
            }
            11..13 => ("DELETE", self.pick(&["/draw", "/takeback"]), ""),
            13 => ("POST", "/resign", ""),
            14..16 => ("POST", "/rematch", " "),
            16 if game["kind"] != "omok" => ("GET", "/hint", ""),
            17 if self.0.u8(0..4) == 0 => ("DELETE", "", ""),
            _ => ("POST", self.pick(&["/moves", "/resign", "/draw", "/join", "/mark"]), self.pick(BAD_BODIES)),
        };
        request(method, path(game, route), body.into())
    }

    fn unrelated(&mut self) -> Request {
        match self.0.u8(0..10) {
            0..4 => request("POST", "/v1/games".into(), object(&[self.pick(BAD_GAMES)])),
            4 => request("POST", "/v1/match".into(), object(&[self.pick(&BAD_GAMES[..25])])),
            5 => request("POST", "/v1/match".into(), object(&[self.pick(BOARDS), r#""name":"Cy","pool":"matches""#])),
            6 => {
                let (format, file) = self.pick(IMPORTS);
                request("POST", format!("/v1/import/{format}"), file.into())
            }
            _ => {
                let (method, path) = self.pick(ELSEWHERE);
                request(method, path.into(), String::new())
            }
        }
    }

    fn caller(&mut self) -> Option<(&'static str, &'static str)> {
        let header = match self.0.u8(0..20) {
            0..9 => "Bearer ann-token-0123456789abcdef",
            9..17 => "bearer  bo-token-0123456789abcdefg",
            17 => "Bearer short",
            _ => return None,
        };
        Some(("authorization", header))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.u32(..choices.len() as u32) as usize]
    }

    fn sometimes<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        (self.0.u8(0..3) > 0).then(|| self.pick(choices))
    }
}

fn request(method: &'static str, path: String, body: String) -> Request {
    Request { method, path, headers: Vec::new(), body }
}

fn path(game: &Value, rest: &str) -> String {
    format!("/v1/games/{}{rest}", game["id"].as_str().unwrap())
}

fn object(members: &[&str]) -> String {
    format!("{{{}}}", members.join(","))
}
