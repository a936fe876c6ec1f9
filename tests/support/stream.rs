use std::io::{BufRead, BufReader, Lines};

use ureq::http::Response;
use ureq::{Body, BodyReader};

use super::Value;

/// The unnamed messages of an event stream, until it closes.
pub struct Stream {
    pub status: u16,
    pub lines: Lines<BufReader<BodyReader<'static>>>,
}

impl Stream {
    pub fn new(response: Response<Body>) -> Self {
        Self { status: response.status().as_u16(), lines: BufReader::new(response.into_body().into_reader()).lines() }
    }
}

impl Iterator for Stream {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let id = self.lines.find_map(|line| Some(line.unwrap().strip_prefix("id: ")?.to_owned()))?;
        let message: Value = self.lines.next()?.unwrap().strip_prefix("data: ").unwrap().parse().unwrap();
        assert_eq!(message["version"].to_string(), id);
        Some(message)
    }
}
