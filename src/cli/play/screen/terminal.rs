//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, IsTerminal, Write};
use std::{env, panic, process};

use crossterm::cursor::MoveTo;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

/// As a shell reports a death by a signal.
const SIGNALLED: i32 = 128;
const SIGINT: i32 = 2;

pub fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

impl Size {
    /// A serial line may not know its size.
    pub fn now() -> Self {
        let (columns, rows) = terminal::size().ok().filter(|&(columns, _)| columns > 0).unwrap_or((80, 24));
        Self { columns: columns.into(), rows: rows.into() }
    }
}

/// Dropping it gives the terminal back.
pub struct Terminal {
    shown: Vec<String>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        // Before the message is printed, or it would be lost with the screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        restore_on_signals()?;
        let terminal = Self { shown: Vec::new() };
        take_over()?;
        Ok(terminal)
    }

    /// Writes only what has changed. The terminal's own cursor is left at the end of the last line.
    pub fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        if lines == self.shown {
            return Ok(());
        }
        let mut output = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            if self.shown.get(row) != Some(line) || row + 1 == lines.len() {
                queue!(output, MoveTo(0, row as u16), Clear(ClearType::CurrentLine), Print(line))?;
            }
        }
        queue!(output, Clear(ClearType::FromCursorDown))?;
        self.shown = lines;
        let mut stdout = io::stdout().lock();
        // A signal may just have given the terminal back.
        if terminal::is_raw_mode_enabled()? {
            stdout.write_all(&output)?;
        }
        stdout.flush()
    }

    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// Returns when the shell brings the program back.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        self.forget();
        take_over()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// In raw mode Ctrl-C is a key like any other.
pub fn interrupt() -> ! {
    exit_by(SIGINT)
}

/// On the ordinary screen.
pub fn print(lines: &[String]) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)
}

fn restore() {
    let mut stdout = io::stdout().lock();
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        execute!(stdout, DisableMouseCapture, EnableLineWrap, LeaveAlternateScreen).ok();
        terminal::disable_raw_mode().ok();
    }
}

fn exit_by(signal: i32) -> ! {
    restore();
    process::exit(SIGNALLED + signal)
}

#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || signals.forever().next().map(exit_by));
    Ok(())
}

#[cfg(not(unix))]
fn restore_on_signals() -> io::Result<()> {
    Ok(())
}
