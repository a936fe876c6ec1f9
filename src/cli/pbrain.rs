//! `gridhall pbrain`: the omok engine over the Gomocup protocol. Cells count from 0.

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};

use crate::engine::omok::{prepare, timed_move};
use crate::rules::omok::{Rule, SIZES};
use crate::rules::{Cell, Grid, Point, Side, Stones};

/// A match's remaining time is shared out as if this many moves were left.
const MOVES_AHEAD: u64 = 15;
/// Kept back for reading the command, unwinding the search and answering.
const MARGIN_MS: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Brain,
    Opponent,
}

struct Brain {
    grid: Option<Grid>,
    stones: Vec<(Cell, Owner)>,
    rule: Rule,
    turn_ms: u64,
    /// Zero is no limit.
    match_ms: Option<u64>,
    left_ms: Option<u64>,
}

pub fn run() -> anyhow::Result<()> {
    let mut brain =
        Brain { grid: None, stones: Vec::new(), rule: Rule::Freestyle, turn_ms: 5000, match_ms: None, left_ms: None };
    // Managers send folder names in the system's own encoding.
    let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
    let mut lines =
        lines.map(|line| String::from_utf8_lossy(&line).trim().to_uppercase()).filter(|line| !line.is_empty());
    while let Some(line) = lines.next() {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let reply = match command {
            "END" => break,
            "INFO" => {
                brain.note(rest.trim());
                continue;
            }
            "ABOUT" => Ok(format!(r#"name="gridhall", version="{}""#, env!("CARGO_PKG_VERSION"))),
            "START" => brain.start(rest),
            "RESTART" => brain.restart(),
            "BEGIN" => brain.think(),
            "TURN" => brain.place(rest, Owner::Opponent).and_then(|()| brain.think()),
            "BOARD" => brain.set_up(&lines.by_ref().take_while(|line| line != "DONE").collect::<Vec<_>>()),
            "TAKEBACK" => brain.take_back(rest),
            _ => Ok("UNKNOWN command".into()),
        };
        writeln!(io::stdout(), "{}", reply.unwrap_or_else(|error| format!("ERROR {error}")))?;
    }
    Ok(())
}

impl Brain {
    fn note(&mut self, info: &str) {
        let Some((key, value)) = info.split_once(char::is_whitespace) else { return };
        let Ok(value) = value.trim().parse::<i64>().map(|value| value.clamp(0, u32::MAX.into()) as u64) else { return };
        match key {
            "TIMEOUT_TURN" => self.turn_ms = value,
            "TIMEOUT_MATCH" => self.match_ms = Some(value),
            "TIME_LEFT" => self.left_ms = Some(value),
            "RULE" => {
                self.rule = Rule::from_gomocup(value as u32);
                prepare(self.rule);
            }
            _ => {}
        }
    }

    fn start(&mut self, size: &str) -> anyhow::Result<String> {
        let size = size.trim().parse().ok().filter(|size| SIZES.contains(size)).context("the size must be 5 to 30")?;
        self.grid = Some(Grid::square(size));
        prepare(self.rule);
        self.restart()
    }

    fn restart(&mut self) -> anyhow::Result<String> {
        self.stones.clear();
        self.left_ms = None;
        self.grid().map(|_| "OK".into())
    }

    fn set_up(&mut self, lines: &[String]) -> anyhow::Result<String> {
        self.stones.clear();
        for line in lines {
            match line.rsplit_once(',').map(|(at, owner)| (at, owner.trim())) {
                Some((at, "1")) => self.place(at, Owner::Brain)?,
                Some((at, "2")) => self.place(at, Owner::Opponent)?,
                _ => bail!("each line of BOARD is x,y,1 or x,y,2"),
            }
        }
        self.think()
    }

    fn place(&mut self, at: &str, owner: Owner) -> anyhow::Result<()> {
        let cell = self.cell(at)?;
        ensure!(self.stones.iter().all(|&(taken, _)| taken != cell), "that cell is taken");
        self.stones.push((cell, owner));
        Ok(())
    }

    fn take_back(&mut self, at: &str) -> anyhow::Result<String> {
        let cell = self.cell(at)?;
        self.stones.remove(self.stones.iter().position(|&(taken, _)| taken == cell).context("that cell is empty")?);
        Ok("OK".into())
    }

    fn think(&mut self) -> anyhow::Result<String> {
        let began = Instant::now();
        let left_ms = self.left_ms.or(self.match_ms).filter(|_| self.match_ms != Some(0));
        let allowed_ms = left_ms.map_or(self.turn_ms, |left| self.turn_ms.min(left / MOVES_AHEAD));
        let deadline = began + Duration::from_millis((allowed_ms - allowed_ms / 20).saturating_sub(MARGIN_MS));

        // The protocol names no colours, but black moves when the number of stones is even.
        let own = Side::BOTH[self.stones.len() % 2];
        let mut stones = Stones::new(self.grid()?);
        for &(cell, owner) in &self.stones {
            stones.place(cell, if owner == Owner::Brain { own } else { own.other() });
        }
        let cell = timed_move(self.rule, &stones, deadline).context("no move is left")?;
        self.stones.push((cell, Owner::Brain));
        self.left_ms = left_ms.map(|left| left.saturating_sub(began.elapsed().as_millis() as u64));
        let Point { x, y } = stones.grid().point(cell);
        Ok(format!("{},{}", x - 1, y - 1))
    }

    fn cell(&self, at: &str) -> anyhow::Result<Cell> {
        let from_one = |text: &str| text.trim().parse::<u8>().ok().map(|number| i64::from(number) + 1);
        let point = at.split_once(',').and_then(|(x, y)| Some(Point { x: from_one(x)?, y: from_one(y)? }));
        self.grid()?.cell(point.context("a cell is x,y")?).map_err(|_| anyhow!("that cell is off the board"))
    }

    fn grid(&self) -> anyhow::Result<Grid> {
        self.grid.context("START comes first")
    }
}
