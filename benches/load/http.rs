//! An HTTP client that costs next to nothing, since it shares its cores with the server.

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub async fn open(address: &str) -> Self {
        let socket = TcpStream::connect(address).await.unwrap();
        socket.set_nodelay(true).unwrap();
        Self(BufReader::with_capacity(2048, socket))
    }

    pub async fn call(&mut self, method: &str, path: &str, body: &str) -> String {
        let mut reply = vec![0; self.begin(method, path, body).await];
        self.0.read_exact(&mut reply).await.unwrap();
        String::from_utf8(reply).unwrap()
    }

    /// Returns the new game's path.
    pub async fn create(&mut self, options: &str) -> String {
        let game = self.call("POST", "/v1/games", options).await;
        format!("/v1/games/{}", game.split('"').skip_while(|&part| part != "id").nth(2).unwrap())
    }

    /// Sends a request and reads the head of its reply, which must be a success. Returns the body's length.
    pub async fn begin(&mut self, method: &str, path: &str, body: &str) -> usize {
        let request =
            format!("{method} {path} HTTP/1.1\r\nhost: bench\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        self.0.write_all(request.as_bytes()).await.unwrap();
        let mut head = String::with_capacity(512);
        while !head.ends_with("\r\n\r\n") {
            assert!(self.0.read_line(&mut head).await.unwrap() > 0, "the server hung up");
        }
        assert!(head.starts_with("HTTP/1.1 20"), "{method} {path}: {head}");
        head.lines().find_map(|line| line.strip_prefix("content-length: ")).map_or(0, |length| length.parse().unwrap())
    }

    pub async fn next_event(&mut self) -> String {
        loop {
            let mut line = String::new();
            assert!(self.0.read_line(&mut line).await.unwrap() > 0, "the stream closed");
            if line.starts_with(r#"data: {"version""#) {
                return line;
            }
        }
    }
}
