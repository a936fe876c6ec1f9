//! `gridhall play` in a pseudo-terminal of 80×24, read by a terminal emulator.

use std::io::{Read, Write};
use std::process::Child;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use gridhall_test_support::{TIMEOUT, eventually};
use pty_process::Size;
use pty_process::blocking::{Command, Pts, Pty};
use rustix::termios::{LocalModes, tcgetattr};
use vt100::{MouseProtocolMode, Parser, Screen};

pub struct Terminal {
    pub child: Child,
    pty: Arc<Pty>,
    /// Held open, so that its modes can be read after the program has gone.
    pts: Pts,
    parser: Arc<Mutex<Parser>>,
}

impl Terminal {
    pub fn play(arguments: &str) -> Self {
        Self::play_with(arguments, &[])
    }

    pub fn play_with(arguments: &str, variables: &[(&str, &str)]) -> Self {
        // A background job ignores Ctrl-C, and its children would too. A handler, though, is not inherited.
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, Arc::new(true.into())).unwrap();
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let command = Command::new(env!("CARGO_BIN_EXE_gridhall")).arg("play").args(arguments.split(' '));
        let mut command = command.env("TERM", "xterm-256color").env_remove("NO_COLOR").envs(variables.iter().copied());
        let child = command.spawn_borrowed(&pts).unwrap();
        // Its size is 80×24 too.
        let terminal = Self { child, pty: Arc::new(pty), pts, parser: Arc::default() };
        let pty = terminal.pty.clone();
        let parser = terminal.parser.clone();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = (&*pty).read(&mut bytes) {
                parser.lock().unwrap().process(&bytes[..count]);
            }
        });
        terminal
    }

    pub fn press(&self, keys: &str) -> &Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Button 0 is the left and 2 the right. Places count from 0.
    pub fn click(&self, button: u8, (row, column): (u16, u16)) -> &Self {
        let report = format!("\x1b[<{button};{};{}", column + 1, row + 1);
        self.press(&format!("{report}M{report}m"))
    }

    pub fn resize(&self, rows: u16, columns: u16) -> &Self {
        self.parser.lock().unwrap().screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.pty.resize(Size::new(rows, columns)).unwrap();
        self
    }

    pub fn screen(&self) -> Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        let began = Instant::now();
        while !self.screen().contents().contains(text) {
            assert!(began.elapsed() < TIMEOUT, "{text:?} is not in\n{}", self.screen().contents());
            thread::sleep(Duration::from_millis(10));
        }
        self
    }

    /// Where the screen has a cell, going by the labels that a player sees.
    pub fn place(&self, letter: char, number: u8) -> (u16, u16) {
        let rows: Vec<_> = self.screen().rows(0, 80).collect();
        let row = rows.iter().position(|row| row.starts_with(&format!("{number:>3} "))).unwrap();
        let labels = rows.iter().find(|row| row.split_whitespace().take(3).eq(["a", "b", "c"])).unwrap();
        (row as u16, labels.find(letter).unwrap() as u16)
    }

    /// Waits for the exit, and checks that the terminal is as it was.
    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("it exits", || self.child.try_wait().unwrap().is_some());
        eventually("the screen is restored", || {
            let screen = self.screen();
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.mouse_protocol_mode() == MouseProtocolMode::None
        });
        assert!(tcgetattr(&self.pts).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON));
        self.child.wait().unwrap().code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
